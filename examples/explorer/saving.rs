use std::{fs::File, io::Write};

use bevy::prelude::*;
use bevy_maze::format::{Format, WriteOptions};

use crate::{
    Notice,
    dials::{Dial, Dials},
};

pub fn plugin(app: &mut App) {
    app.add_observer(
        |save: On<Save>, dials: Res<Dials>, mut notice: ResMut<Notice>| {
            notice.0 = match write(save.0, &dials) {
                Ok(name) => format!("saved {name}"),
                Err(error) => format!("not saved: {error}"),
            };
        },
    );
}

#[derive(Event)]
pub struct Save(pub Format);

/// Writes to the current folder, using the first unused file name.
fn write(format: Format, dials: &Dials) -> Result<String, Box<dyn std::error::Error>> {
    let level = dials.settings()?.generate()?;
    let mut options = WriteOptions::default().with_heat_map(dials.get(Dial::HeatMap) == 1);
    if let Some(route) = level.solution().filter(|_| dials.get(Dial::Route) == 1) {
        options = options.with_route(&route);
    }
    let mut bytes = Vec::new();
    level.write(&mut bytes, format, &options)?;
    let extension = if format == Format::Ron {
        "maze.ron".into()
    } else {
        format.to_string()
    };
    let mut names = (1..).map(|number: u32| format!("level-{number}.{extension}"));
    let name = names
        .find(|name| !std::path::Path::new(name).exists())
        .ok_or("no name is free")?;
    File::create_new(&name)?.write_all(&bytes)?;
    Ok(name)
}
