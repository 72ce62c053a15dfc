//! Shortcuts, secret doors, levers, windows and held doors in play.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::LeverId,
    prelude::*,
    world::{
        DoorClosed, DoorHeld, DoorReleased, LeverPulled, SecretFound, ShortcutUnbarred, UseAtHand,
        Used,
    },
};

use super::game::{Engine, Game, chest};
use crate::gated::{self, KEY, LEVER, LOCKED, PLAIN, PORTCULLIS, SECRET, SHORTCUT, WINDOW, at};

/// A game of the level with every gate, and an explorer in it who is moved by hand.
#[derive(Deref, DerefMut)]
pub struct Tour {
    #[deref]
    pub game: Game,
    pub maze: Entity,
    pub hero: Entity,
}

impl Tour {
    pub fn new(mut game: Game) -> Self {
        let maze = game.build(gated::level());
        let hero = game.spawn((
            Explorer,
            Keyring(0),
            Transform::from_translation(chest(at(4, 1))),
        ));
        Self { game, maze, hero }
    }

    pub fn visit(&mut self, point: Vec3) {
        self.game.teleport(self.hero, point);
        self.frames(2);
    }

    /// Stands this far past the middle of a door, which may be negative.
    pub fn stand_by(&mut self, door: DoorId, metres: f32) {
        let door = self.get::<Dungeon>(self.maze).doors()[door.0 as usize];
        let middle = chest(door.between[0]).midpoint(chest(door.between[1]));
        self.visit(middle + door.facing().to_vec3() * metres);
    }

    pub fn use_in(&mut self, cell: Cell) {
        self.game.send(self.hero, UseAtHand);
        self.visit(chest(cell));
    }

    pub fn act(&mut self, action: DungeonAction) {
        self.game.send(self.maze, action);
        self.frames(2);
    }

    pub fn state(&self) -> &DungeonState {
        self.get(self.maze)
    }

    /// Whether the hero's routes lead through a door from each of its cells.
    fn passes(&mut self, door: DoorId) -> [bool; 2] {
        self.game.view(self.maze, move |view| {
            let (door, rule) = (
                view.dungeon().unwrap().doors()[door.0 as usize],
                view.door_rule(Some(Keyring(0))),
            );
            [
                rule(door.between[0], door.facing()),
                rule(door.between[1], door.facing().opposite()),
            ]
        })
    }
}

fn tour() -> Tour {
    Tour::new(Game::new(Engine::None))
}

#[test]
fn a_shortcut_opens_from_one_side_and_then_from_both() {
    let mut tour = tour();
    tour.stand_by(SHORTCUT, 0.8);
    tour.use_in(at(3, 2));
    assert_eq!(tour.state(), &DungeonState::default());
    assert_eq!(tour.passes(SHORTCUT), [true, false]);
    tour.stand_by(SHORTCUT, -0.8);
    assert!(tour.state().is_open(SHORTCUT));
    tour.visit(chest(at(4, 1)));
    tour.act(DungeonAction::CloseDoor(SHORTCUT));
    assert!(!tour.state().is_open(SHORTCUT) && tour.passes(SHORTCUT) == [true; 2]);
    tour.stand_by(SHORTCUT, 0.8);
    assert!(tour.state().is_open(SHORTCUT));
    let heard = tour
        .heard::<ShortcutUnbarred>()
        .iter()
        .map(|it| (it.door, it.explorer));
    assert_eq!(Vec::from_iter(heard), [(SHORTCUT, Some(tour.hero))]);
}

#[test]
fn a_secret_door_opens_only_when_its_own_wall_is_searched() {
    let mut tour = tour();
    tour.stand_by(SECRET, -0.8);
    tour.use_in(at(8, 2));
    assert!(!tour.state().is_found(SECRET) && tour.passes(SECRET) == [false; 2]);
    tour.use_in(at(8, 1));
    tour.use_in(at(8, 1));
    assert!(tour.state().is_open(SECRET) && tour.heard::<SecretFound>().len() == 1);
    tour.act(DungeonAction::CloseDoor(SECRET));
    assert!(tour.state().is_found(SECRET) && tour.passes(SECRET) == [true; 2]);
    let used = tour.heard::<Used>().iter().map(|it| it.cell);
    assert_eq!(Vec::from_iter(used), [at(8, 2), at(8, 1), at(8, 1)]);
}

#[test]
fn a_lever_opens_its_door_when_it_is_used() {
    let mut tour = tour();
    tour.visit(chest(LEVER));
    tour.stand_by(PORTCULLIS, -0.8);
    tour.use_in(at(7, 2));
    assert!(!tour.state().is_open(PORTCULLIS) && tour.passes(PORTCULLIS) == [false; 2]);
    tour.use_in(LEVER);
    tour.use_in(LEVER);
    assert!(tour.state().is_pulled(LeverId(0)) && tour.state().is_open(PORTCULLIS));
    let heard = tour
        .heard::<LeverPulled>()
        .iter()
        .map(|it| (it.door, it.explorer));
    assert_eq!(Vec::from_iter(heard), [(PORTCULLIS, Some(tour.hero))]);
    tour.act(DungeonAction::CloseDoor(PORTCULLIS));
    assert_eq!(tour.passes(PORTCULLIS), [true; 2]);
}

#[test]
fn a_held_door_shuts_once_it_is_clear_and_opens_for_nothing_until_released() {
    let mut tour = tour();
    tour.stand_by(PLAIN, 0.1);
    tour.act(DungeonAction::HoldDoor(PLAIN));
    assert!(tour.state().is_open(PLAIN) && tour.passes(PLAIN) == [false; 2]);
    tour.stand_by(PLAIN, 0.8);
    assert!(!tour.state().is_open(PLAIN));
    for door in [PORTCULLIS, LOCKED] {
        tour.act(DungeonAction::HoldDoor(door));
    }
    tour.use_in(LEVER);
    tour.visit(chest(KEY));
    tour.stand_by(LOCKED, -0.8);
    tour.act(DungeonAction::OpenDoor(PLAIN));
    assert_eq!(
        (
            tour.count::<With<DoorOpen>>(),
            tour.heard::<DoorOpened>().len()
        ),
        (0, 1)
    );

    tour.visit(chest(at(4, 1)));
    for door in [PLAIN, PORTCULLIS, LOCKED, LOCKED] {
        tour.act(DungeonAction::ReleaseDoor(door));
    }
    let open = [PLAIN, PORTCULLIS, LOCKED].map(|door| tour.state().is_open(door));
    assert_eq!(open, [true, true, false]);
    assert_eq!(
        (
            tour.heard::<DoorHeld>().len(),
            tour.heard::<DoorReleased>().len()
        ),
        (3, 3)
    );
}

/// Each action that a server would send for the events that it hears.
#[derive(Resource, Default)]
struct Outbox(Vec<DungeonAction>);

fn forward<E: Event>(game: &mut Game, action: fn(&E) -> DungeonAction) {
    game.add_observer(move |event: On<E>, mut out: ResMut<Outbox>| out.0.push(action(&event)));
}

#[test]
fn a_door_that_shuts_says_so_once_its_doorway_is_clear() {
    for shut in [DungeonAction::CloseDoor, DungeonAction::HoldDoor] {
        let mut tour = tour();
        tour.stand_by(PLAIN, 0.0);
        tour.act(shut(PLAIN));
        assert!(tour.heard::<DoorClosed>().is_empty());
        tour.visit(chest(at(4, 1)));
        tour.act(DungeonAction::CloseDoor(PLAIN));
        let heard = tour
            .heard::<DoorClosed>()
            .iter()
            .map(|it| (it.entity, it.door));
        assert_eq!(Vec::from_iter(heard), [(tour.maze, PLAIN)]);
    }
}

#[test]
fn a_client_follows_a_server_s_events_and_does_nothing_by_itself() {
    let (mut server, mut client) = (tour(), tour());
    client.game.insert(client.maze, DungeonAutomation::OFF);
    server.init_resource::<Outbox>();
    forward(&mut server, |it: &DoorOpened| {
        DungeonAction::OpenDoor(it.door)
    });
    forward(&mut server, |it: &KeyTaken| {
        DungeonAction::TakeKey(it.key, it.keyring)
    });
    forward(&mut server, |it: &LeverPulled| {
        DungeonAction::PullLever(it.lever)
    });
    forward(&mut server, |it: &SecretFound| {
        DungeonAction::FindSecret(it.door)
    });
    forward(&mut server, |it: &ShortcutUnbarred| {
        DungeonAction::UnbarShortcut(it.door)
    });
    forward(&mut server, |it: &DoorHeld| {
        DungeonAction::HoldDoor(it.door)
    });
    forward(&mut server, |it: &DoorReleased| {
        DungeonAction::ReleaseDoor(it.door)
    });
    for tour in [&mut server, &mut client] {
        tour.use_in(LEVER);
        tour.use_in(at(8, 1));
        tour.stand_by(SHORTCUT, -0.8);
        tour.visit(chest(KEY));
    }
    assert_eq!(
        (client.state(), client.heard::<Used>().len()),
        (&DungeonState::default(), 2)
    );
    for door in [SECRET, PORTCULLIS] {
        server.act(DungeonAction::HoldDoor(door));
    }
    server.act(DungeonAction::ReleaseDoor(SECRET));
    let sent = postcard::to_allocvec(&server.world().resource::<Outbox>().0).unwrap();
    let actions: Vec<DungeonAction> = postcard::from_bytes(&sent).unwrap();
    assert_eq!(actions.len(), 11);
    actions.into_iter().for_each(|action| client.act(action));
    assert_eq!(client.state(), server.state());
}

#[test]
fn an_action_or_an_edit_that_makes_no_sense_is_refused_by_name() {
    let mut tour = tour();
    let assert_refused = |tour: &mut Tour, cause: &str| {
        tour.update();
        let error = tour
            .heard::<EditFailed>()
            .last()
            .expect(cause)
            .error
            .to_string();
        assert!(error.contains(cause), "{error}");
    };
    for (action, cause) in [
        (DungeonAction::OpenDoor(WINDOW), "door 4 is a window"),
        (DungeonAction::HoldDoor(DoorId(6)), "the door's id is 6"),
        (DungeonAction::PullLever(LeverId(1)), "the lever's id is 1"),
        (DungeonAction::FindSecret(SHORTCUT), "must be secret"),
        (DungeonAction::UnbarShortcut(SECRET), "must be a shortcut"),
    ] {
        tour.act(action);
        assert_refused(&mut tour, cause);
    }
    assert_eq!(tour.state(), &DungeonState::default());

    // The lever's corner keeps one way in, and a door that is held counts as released.
    tour.act(DungeonAction::HoldDoor(PLAIN));
    tour.game
        .send(tour.maze, MazeEdit::Close(LEVER, Direction::West));
    for (edit, cause) in [
        (
            MazeEdit::Close(LEVER, Direction::South),
            "can be won without",
        ),
        (
            MazeEdit::Open(at(5, 3), Direction::North),
            "clear of windows",
        ),
        (
            MazeEdit::Shift(at(7, 1), Direction::Up),
            "(7, 1, 0), but must be clear of the space over",
        ),
        (
            MazeEdit::Open(Cell::new(6, 1, 1), Direction::West),
            "(6, 1, 1), but must be clear of the",
        ),
    ] {
        tour.game.send(tour.maze, edit);
        assert_refused(&mut tour, cause);
    }
    assert_eq!(tour.heard::<MazeEdited>().len(), 1);
}

#[test]
fn a_hold_does_not_let_an_edit_wall_an_explorer_in() {
    let mut tour = tour();
    tour.visit(chest(at(6, 0)));
    tour.act(DungeonAction::HoldDoor(PLAIN));
    tour.act(DungeonAction::HoldDoor(PORTCULLIS));
    for side in [Direction::East, Direction::South] {
        tour.game.send(tour.maze, MazeEdit::Close(at(6, 0), side));
    }
    tour.update();
    assert!(
        tour.heard::<EditFailed>()[0]
            .error
            .to_string()
            .contains("each explorer")
    );
}

#[test]
fn the_hint_leads_to_the_lever_and_on_from_there_once_it_is_pulled() {
    let mut tour = Tour::new(Game::with_art(Engine::None));
    tour.game.insert(tour.hero, Hint::default());
    let southmost_arrow = |tour: &Tour| {
        let mut children = tour.get::<Children>(tour.maze).iter();
        let mesh = children
            .find_map(|child| tour.world().get::<Mesh3d>(child))
            .unwrap();
        let mesh = tour.world().resource::<Assets<Mesh>>().get(mesh).unwrap();
        let points = mesh
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap();
        points.iter().map(|point| (point[2] / 3.0) as i32).max()
    };
    tour.frames(2);
    assert_eq!(southmost_arrow(&tour), Some(1));
    tour.use_in(LEVER);
    assert_eq!(southmost_arrow(&tour), Some(KEY.row));
}
