use std::time::Duration;

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use bevy_maze::prelude::*;
use bevy_replicon::test_app::ServerTestAppExt;

#[derive(Resource, Default)]
struct Heard {
    keys: usize,
    exits: usize,
}

fn finish(mut app: App) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
        60,
    )))
    .init_resource::<Heard>()
    .add_observer(|_: On<KeyTaken>, mut heard: ResMut<Heard>| heard.keys += 1)
    .add_observer(|_: On<ExitReached>, mut heard: ResMut<Heard>| heard.exits += 1)
    .add_observer(|it: On<EditFailed>| panic!("{}", it.error))
    .add_observer(|it: On<MazeFailed>| panic!("{}", it.error))
    .finish();
    app
}

fn checksum(app: &mut App) -> Option<u64> {
    let read = |mazes: Mazes| mazes.iter().next().map(|it| it.checksum());
    app.world_mut().run_system_once(read).unwrap()
}

fn play(server: &mut App, clients: &mut [&mut App], until: impl Fn(&Heard) -> bool) {
    for frame in 0..20_000 {
        server.update();
        for client in &mut *clients {
            server.exchange_with_client(client);
            client.update();
        }
        if frame > 5 && until(server.world().resource()) {
            return;
        }
    }
    panic!("the bots got no further");
}

#[test]
fn a_server_and_two_clients_one_of_them_late_play_a_level_and_have_equal_checksums() {
    for seed in 0..3 {
        let mut server = finish(bevy_maze_coop::server(seed));
        let [mut early, mut late] = [(); 2].map(|()| finish(bevy_maze_coop::client()));
        server.connect_client(&mut early);
        play(&mut server, &mut [&mut early], |it| it.keys == 1);
        let halfway = checksum(&mut server);

        // The server also breaks a wall and a prop before the second client comes.
        let world = server.world_mut();
        let (entity, maze, dungeon) = world
            .query::<(Entity, &Maze, &Dungeon)>()
            .single(world)
            .unwrap();
        let (cell, prop) = (maze.exits()[0], dungeon.props()[0].id);
        let walls = dungeon
            .room_at(cell)
            .unwrap()
            .cells()
            .flat_map(|it| Direction::HORIZONTAL.map(|side| (it, side)));
        let (cell, side) = { walls }
            .find(|&(it, side)| maze.is_solid(it.neighbor(side)))
            .unwrap();
        MazeEdit::Open(cell, side).apply(world.entity_mut(entity));
        DungeonAction::RemoveProp(prop).apply(world.entity_mut(entity));
        play(&mut server, &mut [&mut early], |_| true);
        assert_ne!(checksum(&mut server), halfway);

        assert_eq!(checksum(&mut late), None);
        server.connect_client(&mut late);
        play(&mut server, &mut [&mut early, &mut late], |it| {
            it.exits == 2
        });
        play(&mut server, &mut [&mut early, &mut late], |_| true);

        let own = checksum(&mut server);
        assert_eq!([checksum(&mut early), checksum(&mut late)], [own; 2]);
        let keys = [&server, &early, &late].map(|it| it.world().resource::<Heard>().keys);
        assert_eq!(keys, [2, 2, 1]);
    }
}
