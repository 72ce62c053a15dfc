//! The `maze_map` of Gymnasium-Robotics.

use bevy_maze_core::format::{Format, Level, ReadOptions, WriteOptions};

use super::{DRAWING, dungeon, read, written};

#[test]
fn a_map_has_its_ends_and_a_closed_rim() {
    let (level, mut file) = (read("#####\n    #\n### #\n#    \n#####"), Vec::new());
    let report = level
        .write(&mut file, Format::Gymnasium, &WriteOptions::default())
        .unwrap();
    assert_eq!(
        str::from_utf8(&file).unwrap(),
        "[[1,1,1,1,1],\n [1,\"r\",0,0,1],\n [1,1,1,0,1],\n [1,0,0,\"g\",1],\n [1,1,1,1,1]]\n"
    );
    assert!(report.left_out[0].contains("gaps"));
    let back = read(written(&read(DRAWING), Format::Gymnasium));
    assert_eq!(back.solution(), read(DRAWING).solution());
}

#[test]
fn a_map_of_tiles_with_no_rim_gets_one() {
    let level = Level::read(b"S.#\n#.G", &ReadOptions::default().with_tiles(true)).unwrap();
    assert_eq!(
        written(&level, Format::Gymnasium),
        "[[1,1,1,1,1],\n [1,\"r\",0,1,1],\n [1,1,0,\"g\",1],\n [1,1,1,1,1]]\n"
    );
}

#[test]
fn floors_are_refused() {
    let error = dungeon(2, 1).write(Vec::new(), Format::Gymnasium, &WriteOptions::default());
    assert!(error.unwrap_err().to_string().contains("one floor"));
}
