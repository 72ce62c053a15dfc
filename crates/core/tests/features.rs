//! Which formats each cargo feature gives. It passes with any set of features, so run it with few.

use bevy_maze_core::{
    format::{Format, ReadOptions, WriteOptions},
    prelude::*,
};

/// The feature that a format needs, if that feature is off.
fn missing_feature(format: Format) -> Option<&'static str> {
    let (feature, is_on) = match format {
        Format::Png | Format::Svg => ("`pictures`", cfg!(feature = "pictures")),
        Format::Ros | Format::MovingAi | Format::Gymnasium => {
            ("`planners`", cfg!(feature = "planners"))
        }
        Format::Tmj => ("`tiled`", cfg!(feature = "tiled")),
        Format::Glb | Format::Mjcf | Format::Sdf => ("`exports`", cfg!(feature = "exports")),
        _ => return None,
    };
    (!is_on).then_some(feature)
}

fn assert_works_or_names_feature<T>(format: Format, result: Result<T, MazeError>) {
    match (
        result.err().map(|it| it.to_string()),
        missing_feature(format),
    ) {
        (Some(error), Some(feature)) => assert!(error.contains(feature), "{error}"),
        (error, feature) => assert_eq!(error.as_deref(), feature, "{format}"),
    }
}

#[test]
fn a_format_is_written_or_the_error_names_its_feature() {
    let settings = bevy_maze_core::level::LevelSettings::from(MazeConfig::new(4, 4));
    let (level, options) = (settings.generate().unwrap(), WriteOptions::default());
    for &format in Format::ALL {
        assert_works_or_names_feature(format, settings.check_format(format, &options));
        assert_works_or_names_feature(format, level.write(Vec::new(), format, &options));
    }
}

#[test]
fn a_file_is_recognised_even_if_its_feature_is_off() {
    let files: [(Format, &[u8]); 3] = [
        (
            Format::Png,
            b"P5\n5 3\n255\n\0\0\0\0\0\xff\xff\xff\xff\xff\0\0\0\0\0",
        ),
        (
            Format::MovingAi,
            b"type octile\nheight 1\nwidth 2\nmap\n..\n",
        ),
        (Format::Text, b"#####\n#S G#\n#####\n"),
    ];
    for (format, bytes) in files {
        assert_works_or_names_feature(format, Level::read(bytes, &ReadOptions::default()));
    }
}
