//! Run `cargo run -- serve` in one terminal, and `cargo run -- join` in any number of others.

use std::{net::Ipv4Addr, time::Duration};

use bevy::{log::LogPlugin, prelude::*};
use bevy_maze::prelude::*;
use bevy_replicon_example_backend::{ExampleClient, ExampleServer, RepliconExampleBackendPlugins};
use clap::{Parser, ValueEnum};

/// Shares a dungeon between apps on this computer.
#[derive(Parser)]
struct Flags {
    role: Role,
    #[arg(long, default_value_t = 5000)]
    port: u16,
    /// The seed of the server's dungeon.
    #[arg(long, default_value_t = 7)]
    seed: u64,
}

#[derive(Clone, ValueEnum)]
enum Role {
    Serve,
    Join,
}

fn main() -> std::io::Result<()> {
    let flags = Flags::parse();
    let mut app = match flags.role {
        Role::Serve => bevy_maze_coop::server(flags.seed),
        Role::Join => bevy_maze_coop::client(),
    };
    match flags.role {
        Role::Serve => app.insert_resource(ExampleServer::new(flags.port)?),
        Role::Join => app.insert_resource(ExampleClient::new((Ipv4Addr::LOCALHOST, flags.port))?),
    };
    app.add_plugins((LogPlugin::default(), RepliconExampleBackendPlugins))
        .add_observer(|it: On<KeyTaken>| info!("key {} was taken", it.key.0))
        .add_observer(|it: On<LeverPulled>| info!("lever {} was pulled", it.lever.0))
        .add_observer(|it: On<DoorOpened>| info!("door {} opened", it.door.0))
        .add_observer(|_: On<ExitReached>| info!("a bot has reached the exit"))
        .add_systems(
            Last,
            (report, || std::thread::sleep(Duration::from_millis(15))),
        )
        .run();
    Ok(())
}

fn report(mazes: Mazes, mut last: Local<u64>) {
    for checksum in mazes.iter().map(|it| it.checksum()) {
        if std::mem::replace(&mut *last, checksum) != checksum {
            info!("the level's checksum is {checksum:016x}");
        }
    }
}
