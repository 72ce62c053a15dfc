//! An authority and its replicas, with the changes carried by hand.

use bevy::prelude::*;
use bevy_maze::{geometry::WallLamp, prelude::*};
use serde_json::json;

use super::game::{Engine, Game, chest};
use crate::dice::Dice;

struct Peer {
    game: Game,
    maze: Entity,
    /// How many of its changes have been taken.
    taken: usize,
}

impl Peer {
    fn authority(level: impl Bundle) -> Self {
        let mut game = Game::new(Engine::None);
        let maze = game.build((level, LevelSync::Authority));
        Self {
            game,
            maze,
            taken: 0,
        }
    }

    fn replica(level: impl Bundle) -> Self {
        let mut game = Game::new(Engine::None);
        let maze = game.spawn((level, LevelSync::Replica));
        game.frames(3);
        Self {
            game,
            maze,
            taken: 0,
        }
    }

    /// Its new changes, as they come out of a network.
    fn changes(&mut self) -> Vec<LevelChange> {
        let all = self.game.heard::<LevelChanged>();
        let new = &all[std::mem::replace(&mut self.taken, all.len())..];
        new.iter()
            .map(|it| postcard::from_bytes(&postcard::to_allocvec(&it.change).unwrap()).unwrap())
            .collect()
    }

    fn act(&mut self, command: impl EntityCommand<Out = ()>) -> Vec<LevelChange> {
        self.game.send(self.maze, command);
        self.game.frames(2);
        self.changes()
    }

    /// Returns the errors.
    fn receive(&mut self, changes: &[LevelChange]) -> Vec<String> {
        let before = self.game.heard::<EditFailed>().len();
        changes
            .iter()
            .for_each(|it| self.game.send(self.maze, it.clone()));
        self.game
            .frames(2 + changes.iter().filter(|it| it.is_snapshot()).count());
        self.game.heard::<EditFailed>()[before..]
            .iter()
            .map(|it| it.error.to_string())
            .collect()
    }

    fn checksum(&mut self) -> u64 {
        self.game.view(self.maze, |it| it.checksum())
    }
}

fn keep(seed: u64) -> DungeonConfig {
    DungeonConfig::keep(20, 20)
        .with_levers(1)
        .with_secrets(1)
        .with_seed(seed)
}

#[test]
fn replicas_follow_any_mix_of_changes_however_late_they_join() {
    for seed in 0..3 {
        let (mut dice, mut server) = (
            Dice(seed),
            Peer::authority((keep(seed), Lighting::default())),
        );
        let mut replicas = vec![Peer::replica(Lighting::default())];
        let (dungeon, size) = (
            server.game.get::<Dungeon>(server.maze).clone(),
            keep(seed).size(),
        );
        let body = server.game.spawn((Explorer, Keyring(0)));
        let mut sums = std::collections::BTreeSet::new();
        for round in 0..120 {
            let (game, maze) = (&mut server.game, server.maze);
            for _ in 0..dice.below(4) {
                let door = dice.pick(dungeon.doors());
                let (cell, side) = (dice.cell(size), dice.pick(&Direction::HORIZONTAL));
                let actions = [
                    DungeonAction::OpenDoor(door.id),
                    DungeonAction::CloseDoor(door.id),
                    DungeonAction::HoldDoor(door.id),
                    DungeonAction::ReleaseDoor(door.id),
                    DungeonAction::PullLever(LeverId(0)),
                    DungeonAction::TakeKey(
                        dice.pick(dungeon.keys()).id,
                        Keyring(dice.between(0, 2)),
                    ),
                    DungeonAction::RemoveProp(PropId(dice.below(dungeon.props().len()) as u32)),
                ];
                match dice.below(12) {
                    0..3 => game.send(
                        maze,
                        dice.pick(&[MazeEdit::Open, MazeEdit::Close, MazeEdit::Shift])(cell, side),
                    ),
                    3 => game.teleport(
                        body,
                        chest(door.between[0]).lerp(chest(door.between[1]), 0.4),
                    ),
                    4 => {
                        let lamps = game.all::<WallLamp>();
                        game.get_mut::<LampLight>(lamps[dice.below(lamps.len())].0)
                            .intensity = dice.real(0.0, 2.0);
                    }
                    5 if round % 8 == 0 => game.insert(maze, DungeonState::default()),
                    _ => game.send(maze, dice.pick(&actions)),
                }
            }
            server.game.update();
            let changes = server.changes();
            for replica in &mut replicas {
                assert_eq!(replica.receive(&changes), [""; 0]);
                assert_eq!(
                    replica.checksum(),
                    server.checksum(),
                    "seed {seed}, round {round}"
                );
            }
            sums.insert(server.checksum());
            if round == 60 {
                let mut late = Peer::replica(Lighting::default());
                assert_eq!(
                    late.receive(&[server.game.view(server.maze, |it| it.snapshot().unwrap())]),
                    [""; 0]
                );
                replicas.push(late);
            }
        }
        assert!(sums.len() > 50, "{}", sums.len());
        let parts = |peer: &mut Peer| {
            peer.game.settle(peer.maze);
            let lamps = peer.game.all::<WallLamp>().into_iter().map(|(lamp, it)| {
                (
                    it.cell,
                    peer.game.get::<LampLight>(lamp).intensity.to_bits(),
                )
            });
            let lamps = std::collections::BTreeSet::from_iter(lamps);
            let counts = [
                peer.game.count::<With<Prop>>(),
                peer.game.count::<With<DoorOpen>>(),
                peer.game.count::<With<Key>>(),
            ];
            (
                peer.game.get::<Maze>(peer.maze).clone(),
                peer.game.get::<DungeonState>(peer.maze).clone(),
                lamps,
                counts,
            )
        };
        let own = parts(&mut server);
        assert!(replicas.iter_mut().all(|it| parts(it) == own));
    }
}

#[test]
fn a_replica_triggers_the_events_of_play_and_changes_nothing_by_itself() {
    let (mut server, mut client) = (Peer::authority(keep(1)), Peer::replica(()));
    client.receive(&server.changes());
    let (before, key) = (
        client.checksum(),
        client.game.get::<Dungeon>(client.maze).keys()[0],
    );
    client.game.spawn((
        Explorer,
        Keyring(0),
        Transform::from_translation(chest(key.cell)),
    ));
    client.act(DungeonAction::OpenDoor(DoorId(0)));
    assert_eq!(client.checksum(), before);
    assert!(
        client.game.heard::<EditFailed>()[0]
            .error
            .to_string()
            .contains("send it to the authority")
    );

    server
        .game
        .send(server.maze, DungeonAction::TakeKey(key.id, Keyring(2)));
    client.receive(&server.act(DungeonAction::PullLever(LeverId(0))));
    let game = &client.game;
    assert_eq!(
        (
            game.heard::<KeyTaken>()[0].keyring,
            game.heard::<LeverPulled>()[0].door
        ),
        (Keyring(2), game.heard::<DoorOpened>()[0].door)
    );
    assert!(game.heard::<LevelChanged>().is_empty());
}

#[test]
fn changes_that_are_repeated_stale_early_damaged_or_for_another_level_are_refused() {
    let (mut server, mut stranger) = (Peer::authority(keep(1)), Peer::authority(keep(2)));
    let snapshot = server.changes();
    stranger.changes();
    let open = |peer: &mut Peer, id| peer.act(DungeonAction::OpenDoor(DoorId(id)));
    let (first, second, foreign) = (
        open(&mut server, 0),
        open(&mut server, 1),
        open(&mut stranger, 0),
    );
    let refuses = |client: &mut Peer, change: &[LevelChange], part: &str| {
        let (before, errors) = (client.checksum(), client.receive(change));
        assert!(errors.len() == 1 && errors[0].contains(part), "{errors:?}");
        assert_eq!(client.checksum(), before);
    };
    let mut client = Peer::replica(());
    assert!(client.receive(&first)[0].contains("send it a snapshot"));
    assert_eq!(client.receive(&snapshot), [""; 0]);
    refuses(&mut client, &second, "one was missed");
    refuses(&mut client, &foreign, "for another level");
    let door = client.game.get::<Dungeon>(client.maze).doors()[0];
    for (write, part) in [
        (json!({"open": [900, true]}), "the door's id is 900"),
        (json!({"key": [900, 0]}), "the key's id"),
        (json!({"pulled": [900, true]}), "the lever's id"),
        (json!({"removed": [90000, true]}), "the prop's id"),
        (
            json!({"side": [[i32::MAX, 0, 0], "east", true]}),
            "2147483647",
        ),
        (
            json!({"side": [door.between[0], door.facing(), false]}),
            "clear of",
        ),
    ] {
        let mut damaged = json!(first[0]);
        damaged["content"]["writes"]
            .as_array_mut()
            .unwrap()
            .push(write);
        refuses(
            &mut client,
            &[serde_json::from_value(damaged).unwrap()],
            part,
        );
    }
    assert_eq!(client.receive(&first), [""; 0]);
    refuses(&mut client, &first, "repeated or stale");
    assert_eq!(client.receive(&second), [""; 0]);
    refuses(&mut client, &first, "repeated or stale");
    refuses(&mut client, &snapshot, "repeated or stale");
    refuses(&mut server, &second, "only a replica");
    assert_eq!(client.checksum(), server.checksum());
}

#[test]
fn a_replica_that_generated_the_same_seed_needs_no_snapshot() {
    let mut endless = [
        Peer::authority(EndlessMaze::new(5)),
        Peer::replica(EndlessMaze::new(5)),
    ];
    let [server, client] = &mut endless;
    server.changes();
    let (cell, before) = (Cell::new(-40, 900, 0), server.checksum());
    let edits = [MazeEdit::Open, MazeEdit::Close, MazeEdit::Open]
        .map(|it| server.act(it(cell, Direction::East)));
    server
        .game
        .send(server.maze, MazeEdit::Close(cell, Direction::South));
    let last = server.act(MazeEdit::Close(cell, Direction::East));
    assert_eq!(client.receive(&[edits.concat(), last].concat()), [""; 0]);
    assert!(client.checksum() == server.checksum() && server.checksum() != before);
}

#[test]
fn replicas_follow_a_run_down_and_up_and_their_players_with_it() {
    let run = RunConfig::default()
        .with_levels(DungeonConfig::new(14, 14), 2, 0)
        .with_seed(1);
    let (mut server, mut client) = (Peer::authority(run), Peer::replica(()));
    let player = client.game.spawn(StartsAtEntrance::default());
    let mut stale = Vec::new();
    for (depth, is_from_below) in [(0, false), (1, false), (0, true)] {
        server.game.send(server.maze, GoToDepth(depth));
        let maze = server.maze;
        server.game.until("it is there", |game| {
            game.view(maze, |it| it.depth().filter(|_| it.is_ready())) == Some(depth)
        });
        let changes = server.act(DungeonAction::TakeKey(
            KeyId(0),
            Keyring(depth + u32::from(is_from_below)),
        ));
        // A change to the last level, which arrives late.
        let errors = client.receive(&[&changes[..], &stale].concat());
        assert_eq!(errors.len(), stale.len(), "{errors:?}");
        stale = changes[1..].into();
        client.game.settle(client.maze);
        let squares = server.game.get::<Maze>(maze);
        let start = if is_from_below {
            squares.exits()[0]
        } else {
            squares.entrance()
        };
        assert_eq!(client.game.get::<Whereabouts>(player).cell(), Some(start));
        assert_eq!(
            client
                .game
                .view(client.maze, |it| (it.depth(), it.checksum())),
            (Some(depth), server.checksum())
        );
    }
}
