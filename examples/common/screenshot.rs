use std::{path::PathBuf, time::Duration};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};
use bevy_maze::prelude::*;

#[derive(clap::Args, Clone)]
pub struct Screenshots {
    /// Save a screenshot of the window, and quit.
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// How long to play before taking the screenshot.
    #[arg(
        long,
        value_name = "SECONDS",
        requires = "screenshot",
        default_value_t = 0
    )]
    pub after: u32,
    /// Save this many screenshots, 1/15 s apart, with a number added to the file name.
    #[arg(
        long,
        value_name = "COUNT",
        requires = "screenshot",
        default_value_t = 1
    )]
    pub frames: u32,
}

/// Bevy's default plugins, plus the systems that take any requested screenshots.
pub fn open_window(app: &mut App, title: &str, flags: &Screenshots, assets: AssetPlugin) {
    let window = Window {
        title: title.into(),
        ..default()
    };
    // A screenshot must not catch a frame whose shaders are still compiling.
    let render = RenderPlugin {
        synchronous_pipeline_compilation: flags.screenshot.is_some(),
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(render)
            .set(assets),
    );
    if let Some(file) = flags.screenshot.clone() {
        let frame = FRAMES_A_SECOND
            .saturating_mul(flags.after)
            .saturating_add(6);
        app.insert_resource(Picture {
            file,
            frame,
            count: flags.frames.max(1),
        })
        .insert_resource(TimeUpdateStrategy::ManualDuration(
            Duration::from_secs(1) / FRAMES_A_SECOND,
        ))
        .add_systems(Update, take_screenshot);
    }
}

/// With a fixed time step, the same flags give the same screenshot on any machine.
const FRAMES_A_SECOND: u32 = 15;

#[derive(Resource)]
struct Picture {
    file: PathBuf,
    /// Counted from when the level is ready.
    frame: u32,
    count: u32,
}

fn take_screenshot(
    mut commands: Commands,
    cameras: Query<&mut Camera>,
    picture: Res<Picture>,
    mazes: Mazes,
    mut frames: Local<u32>,
) {
    *frames += u32::from(mazes.main().is_some_and(|maze| maze.is_ready()));
    // Skip rendering the frames that are not captured.
    for mut camera in cameras {
        camera.is_active = *frames + 6 >= picture.frame;
    }
    let Some(number) = (frames.checked_sub(picture.frame)).filter(|&it| it < picture.count) else {
        return;
    };
    let (mut file, is_last) = (picture.file.clone(), number + 1 == picture.count);
    if picture.count > 1 {
        file.set_extension(format!("{number:03}.png"));
    }
    let save = move |shot: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
        let save = || -> Result {
            Ok(shot
                .image
                .clone()
                .try_into_dynamic()?
                .to_rgb8()
                .save(&file)?)
        };
        if let Err(error) = save() {
            eprintln!("error: {}: {error}", file.display());
            exit.write(AppExit::from_code(2));
        } else if is_last {
            exit.write(AppExit::Success);
        }
    };
    commands.spawn(Screenshot::primary_window()).observe(save);
}
