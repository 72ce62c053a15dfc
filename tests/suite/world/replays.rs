//! A run that is saved and restored at any frame ends as the unbroken run does, whatever the
//! level. `REPLAYS` sets how many runs are tried.

use bevy::prelude::*;
use bevy_maze::{
    dungeon::DungeonStyle,
    geometry::Maze2d,
    prelude::*,
    tiling::{Tiling, TilingConfig},
    world::{Chaser, OnFloor, SavedLevel, ShownFloor, StartsAtEntrance, UseAtHand},
};

use super::{
    dynamic::count_from,
    game::{Engine, Game},
    restoring::put_back,
};
use crate::dice::Dice;

const FRAMES: usize = 120;

#[derive(Clone, Debug)]
struct Case {
    source: MazeSource,
    /// A metre is one of its units.
    flat: Option<Maze2d>,
    engine: Engine,
}

impl Case {
    fn new(seed: u64) -> Self {
        let (kind, is_flat) = (seed as usize / 2 % 7, seed.is_multiple_of(2));
        let maze = MazeConfig::new(5, 5).with_floors(3).with_seed(seed);
        let keep = DungeonConfig::new(16, 16).with_style(DungeonStyle::Keep);
        let source = match kind {
            0 => maze.with_vertical(0.5).into(),
            1 => maze.with_stairs(true).into(),
            2 => keep.with_floors(2).with_seed(seed).into(),
            3 => DungeonConfig::new(12, 12).with_seed(seed).into(),
            _ => (TilingConfig::outlined(Tiling::all()[kind - 4], 2))
                .with_floors(3)
                .with_vertical(0.5)
                .with_seed(seed)
                .into(),
        };
        let flat = match kind {
            0 | 3 => Maze2d::tiles(2.7),
            _ => Maze2d::new(3.0),
        };
        // With an engine, a restore takes several frames.
        let has_engine = !is_flat && seed.is_multiple_of(3);
        Self {
            source,
            flat: is_flat.then_some(flat),
            engine: [Engine::None, Engine::Rapier][usize::from(has_engine)],
        }
    }

    fn generator(&self) -> MazeGenerator {
        let mut generator = MazeGenerator::new(self.source.clone());
        if let Some(flat) = self.flat {
            generator.set(flat);
            #[cfg(feature = "sprites")]
            generator.set(bevy_maze::sprites::FogOfWar::new(8.0));
        }
        generator
    }
}

#[derive(Deref, DerefMut)]
struct Run {
    #[deref]
    game: Game,
    maze: Entity,
    hero: Entity,
    monster: Entity,
}

/// All that a game would save.
#[derive(Debug, PartialEq)]
struct Moment {
    level: SavedLevel,
    /// The hero's and the monster's.
    places: [Vec3; 2],
    floors: [i32; 2],
}

impl Run {
    fn new(case: &Case, generator: MazeGenerator) -> Self {
        let mut game = Game::new(case.engine);
        game.insert_resource(generator);
        let hero = game.spawn((StartsAtEntrance::default(), Keyring(0)));
        let monster = game.spawn((Explorer, OnFloor::new(0).with_ladders(true)));
        let maze = Entity::PLACEHOLDER;
        Self {
            game,
            maze,
            hero,
            monster,
        }
    }

    fn wait_until_ready(&mut self) {
        let before = self.heard::<MazeReady>().len();
        self.until("it is ready", |game| {
            game.heard::<MazeReady>().len() > before
        });
        self.maze = self.heard::<MazeReady>()[before].entity;
    }

    fn moment(&mut self) -> Moment {
        let shown = self.world().get::<ShownFloor>(self.maze);
        Moment {
            floors: [
                shown.map_or(0, |it| it.0),
                self.get::<OnFloor>(self.monster).floor,
            ],
            places: [self.hero, self.monster].map(|it| self.position(it)),
            level: self.game.view(self.maze, |view| view.save()),
        }
    }

    /// Saves, and restores in a new app or over another level.
    fn interrupt(&mut self, case: &Case, dice: &mut Dice) {
        let Moment {
            level,
            places,
            floors,
        } = self.moment();
        let level: SavedLevel = match dice.below(3) {
            0 => postcard::from_bytes(&postcard::to_allocvec(&level).unwrap()).unwrap(),
            1 => serde_json::from_slice(&serde_json::to_vec(&level).unwrap()).unwrap(),
            _ => ron::from_str(&ron::to_string(&level).unwrap()).unwrap(),
        };
        if dice.below(3) == 0 {
            *self = Self::new(case, case.generator());
        } else {
            let mut generator = self.world_mut().resource_mut::<MazeGenerator>();
            generator.set_config(MazeConfig::new(2, 2).with_floors(2).with_seed(1));
            self.wait_until_ready();
        }
        let mut generator = self.world_mut().resource_mut::<MazeGenerator>();
        generator.restore(level);
        let [hero, monster] = places.map(Transform::from_translation);
        if dice.below(2) == 0 {
            put_back(&mut self.game, self.hero, hero);
        } else {
            self.game.world_mut().despawn(self.hero);
            self.hero = self.spawn((StartsAtEntrance::default(), Keyring(0), hero));
        }
        put_back(&mut self.game, self.monster, monster);
        self.game.get_mut::<OnFloor>(self.monster).floor = floors[1];
        self.wait_until_ready();
    }

    /// Sends an edit or an action for something near the hero, who may be in its way.
    fn command(&mut self, dice: &mut Dice) {
        let (maze, place) = (self.maze, self.position(self.hero));
        let (side, choice) = (dice.pick(&Direction::ALL), dice.below(12));
        let (cell, door) = self.game.view(maze, move |view| {
            let away = |door: &&Door| view.cell_center(door.between[0]).distance(place) as u32;
            let doors = view.dungeon().map_or(&[][..], Dungeon::doors);
            let door = doors.iter().min_by_key(away).map(|it| it.id);
            (view.cell_at(place).unwrap_or_default(), door)
        });
        match (choice, door) {
            (0, _) => self.send(maze, MazeEdit::Open(cell, side)),
            (1, _) => self.send(maze, MazeEdit::Shift(cell, side)),
            (2..5, _) => self.send(maze, MazeEdit::Close(cell, side)),
            (5, Some(door)) => self.send(maze, DungeonAction::OpenDoor(door)),
            (6 | 7, Some(door)) => self.send(maze, DungeonAction::CloseDoor(door)),
            (8, Some(door)) => self.send(maze, DungeonAction::HoldDoor(door)),
            (9, Some(door)) => self.send(maze, DungeonAction::ReleaseDoor(door)),
            _ => {}
        }
    }

    /// The hero stands still, or goes to a nearby ladder, doorway or cell. The monster follows.
    fn play(&mut self, dice: &mut Dice) {
        let [hero, monster] = [self.hero, self.monster].map(|it| self.position(it));
        let chaser = Chaser::new(0.3)
            .with_ladders(true)
            .with_floor(self.get::<OnFloor>(self.monster).floor);
        let ladders = self.all::<Ladder>();
        let (choice, nth) = (dice.below(6), dice.below(60));
        let (place, way) = self.game.view(self.maze, move |view| {
            let cell = view.cell_at(hero).unwrap();
            let mut next = match view.tiled() {
                Some(maze) => Vec::from_iter(maze.passages(cell)),
                None => (view.passages().open_sides(cell).iter())
                    .map(|side| cell.neighbor(side))
                    .filter(|&next| view.passages().contains(next))
                    .collect(),
            };
            next.push(cell);
            let next = next[nth % next.len()];
            let [from, to] = [cell, next].map(|it| view.cell_center(it));
            let ladder = (ladders.iter()).find(|it| it.1.cell == cell.min(next) && next != cell);
            let place = match (choice, ladder) {
                (0 | 1, _) => hero,
                (2 | 3, Some((_, ladder))) => ladder.foot.lerp(ladder.top, 0.5),
                (2 | 3, None) => from.lerp(to, 0.48),
                _ => to,
            };
            let place = view.cell_at(place).map_or(hero, |_| place);
            (place, view.direction_to(monster, hero, chaser))
        });
        self.game.teleport(self.hero, place);
        self.game
            .teleport(self.monster, monster + 0.4 * way.unwrap_or_default());
        if choice == 0 {
            self.game.send(self.hero, UseAtHand);
        }
        self.update();
    }
}

#[test]
fn a_run_that_is_saved_and_restored_at_any_frame_ends_as_the_unbroken_run_does() {
    let (mut floor_changes, mut waiting_saves, mut edits, mut doors) = (0, 0, 0, 0);
    for seed in 0..count_from("REPLAYS", 14) {
        let case = Case::new(seed);
        let [mut unbroken, mut broken] = [(); 2].map(|()| {
            let mut run = Run::new(&case, case.generator());
            run.wait_until_ready();
            let start = run.heard::<MazeReady>()[0].start.translation;
            run.game.teleport(run.monster, start);
            run.frames(2);
            run
        });
        let (mut scripts, mut breaks) = ([Dice(seed), Dice(seed)], Dice(!seed));
        let mut last = unbroken.moment();
        for frame in 0..FRAMES {
            // A save may come before a frame's commands, or while they are still to be applied.
            let when = breaks.below(24);
            if when == 0 {
                let text = serde_json::to_string(&last.level).unwrap();
                waiting_saves += usize::from(text.contains("Close"));
                broken.interrupt(&case, &mut breaks);
            }
            unbroken.command(&mut scripts[0]);
            broken.command(&mut scripts[1]);
            if when == 1 {
                broken.interrupt(&case, &mut breaks);
            }
            unbroken.play(&mut scripts[0]);
            broken.play(&mut scripts[1]);
            let (now, other) = (unbroken.moment(), broken.moment());
            assert_eq!(
                (now.floors, now.places),
                (other.floors, other.places),
                "seed {seed}, frame {frame}"
            );
            assert!(now.level == other.level, "seed {seed}, frame {frame}");
            floor_changes += usize::from(now.floors[0] != last.floors[0]);
            last = now;
        }
        edits += unbroken.heard::<MazeEdited>().len();
        doors += unbroken.heard::<DoorOpened>().len();
    }
    let counts = [floor_changes, waiting_saves, edits, doors];
    assert!(!counts.contains(&0), "the runs miss something: {counts:?}");
}
