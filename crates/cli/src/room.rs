use std::{path::PathBuf, process::ExitCode};

use bevy_maze_core::{
    dungeon::RoomModel,
    format::{RoomReport, WriteOptions},
};

use crate::{Failure, dimensions::Dimensions, note, sink};

#[derive(clap::Args)]
pub struct Args {
    /// The room's model, a .glb or .gltf file
    #[arg(value_name = "FILE")]
    model: PathBuf,
    /// Draw its floor map, doorways and markers as a .png, or as a .svg with labels
    #[arg(short = 'o', long = "output", value_name = "PICTURE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    dimensions: Dimensions,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    let mut inputs = Vec::new();
    let model = RoomModel::open_listing("room".into(), &args.model, &mut inputs)?;
    let layout = args.dimensions.layout_for(std::slice::from_ref(&model));
    let (report, usual) = (
        model.report(&layout)?,
        args.dimensions.layout_for(&[]).cell_size,
    );
    if layout.cell_size != usual {
        note(format_args!(
            "it fits cells of {} m, not {usual} m, so a level with it takes that grid and only such models. \
             --cell-size {usual} shows what to change",
            layout.cell_size
        ));
    }
    if let Some(path) = &args.picture {
        report.save_picture(path, &WriteOptions::default().with_inputs(inputs))?;
        note(RoomReport::LEGEND);
    }
    sink::print(None::<()>, |out| {
        write!(out, "{report}")?;
        if report.faults().is_empty() {
            writeln!(out, "every doorway and marker can be reached")?;
        }
        (report.faults().iter()).try_for_each(|it| writeln!(out, "fault: {it}"))
    })?;
    Ok(ExitCode::from(u8::from(!report.faults().is_empty())))
}
