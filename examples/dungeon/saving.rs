//! F5 saves the whole run to a file, and F9 loads it.

use std::{fs, io::Write};

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_maze::prelude::*;
use serde::{Deserialize, Serialize};

use crate::game::{Gold, News};

const FILE: &str = "descent.save.ron";

#[derive(Serialize, Deserialize)]
struct Save {
    run: SavedLevel,
    player: Transform,
    gold: u32,
}

pub fn plugin(app: &mut App) {
    let save = save.pipe(report).run_if(input_just_pressed(KeyCode::F5));
    let load = load.pipe(report).run_if(input_just_pressed(KeyCode::F9));
    app.add_systems(Update, (save, load).before(MazeSystems::Player));
}

type Outcome = Result<&'static str, Box<dyn std::error::Error + Send + Sync>>;

fn save(mazes: Mazes, player: Single<&Transform, With<Player>>, gold: Res<Gold>) -> Outcome {
    let run = mazes.main().ok_or("there is no level yet")?.save();
    let text = ron::to_string(&Save {
        run,
        player: **player,
        gold: gold.0,
    })?;
    // The old save stays until the new one is whole.
    let mut file = tempfile::NamedTempFile::new_in(".")?;
    file.write_all(text.as_bytes())?;
    file.persist(FILE)?;
    Ok("Saved")
}

fn load(
    mut generator: ResMut<MazeGenerator>,
    mut player: Single<&mut Transform, With<Player>>,
    mut gold: ResMut<Gold>,
) -> Outcome {
    let save: Save = ron::from_str(&fs::read_to_string(FILE)?)?;
    (**player, gold.0) = (save.player, save.gold);
    generator.restore(save.run);
    Ok("Loaded")
}

fn report(In(outcome): In<Outcome>, mut commands: Commands) {
    commands.trigger(News(
        outcome.map_or_else(|error| format!("{FILE}: {error}"), String::from),
    ));
}
