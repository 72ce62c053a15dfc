use bevy_maze_core::{
    dungeon::{DungeonConfig, RoomKind},
    format::{Format, Level, WriteOptions},
    generate::MazeConfig,
    grid::{Cell, Direction, Passages},
};
use resvg::{
    tiny_skia::Pixmap,
    usvg::{self, roxmltree::Document},
};

use super::{DRAWING, bytes, dungeon, read, written};
use crate::squares::Squares;

const WHITE: [u8; 3] = [255; 3];

/// Draws the SVG, and gives the colour at an offset from the middle of a cell.
pub fn render(level: &Level, options: &WriteOptions) -> impl Fn(Cell, [i32; 2]) -> [u8; 3] + use<> {
    let file = bytes(level, Format::Svg, options);
    let tree = usvg::Tree::from_data(&file, &Default::default(), &Default::default()).unwrap();
    let size = tree.size().to_int_size();
    let mut picture = Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, usvg::Transform::identity(), &mut picture.as_mut());
    let pitch = level.squares().size().cols as i32 + 1;
    move |cell, [right, down]| {
        let (x, y) = (
            20 * (cell.floor * pitch + cell.col) + 30,
            20 * cell.row + 30,
        );
        let pixel = picture
            .pixel((x + right) as u32, (y + down) as u32)
            .unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }
}

#[test]
fn a_side_is_black_just_where_it_is_closed_and_ways_up_are_marked() {
    let config = MazeConfig::new(130, 5).with_floors(2).with_sparseness(0.3);
    let level = Level::from(config.with_vertical(1.0).with_seed(2).generate().unwrap());
    let (maze, color) = (level.squares(), render(&level, &WriteOptions::default()));
    for cell in maze.size().cells() {
        if maze.is_solid(cell) {
            assert_ne!(color(cell, [0, 0]), WHITE);
            continue;
        }
        let sides = [[0, -10], [10, 0], [0, 10], [-10, 0], [0, -3], [0, 2]];
        let drawn = sides.map(|offset| color(cell, offset) != WHITE);
        assert_eq!(
            drawn,
            Direction::ALL.map(|s| maze.is_open(cell, s) == s.is_vertical()),
            "{cell}"
        );
    }
}

#[test]
fn walls_in_line_are_one_line() {
    let file = written(&read(DRAWING), Format::Svg);
    let walls = file.lines().find(|line| line.contains("walls")).unwrap();
    assert_eq!(walls.matches('M').count(), 10);
}

#[test]
fn the_route_shows_on_request() {
    let level = read(DRAWING);
    let route = level
        .squares()
        .route_to_exit(level.squares().entrance())
        .unwrap();
    let plain = render(&level, &WriteOptions::default());
    let solved = render(&level, &WriteOptions::default().with_route(&route));
    for cell in level.squares().size().cells() {
        assert_eq!(plain(cell, [0, 0]), WHITE);
        assert_eq!(solved(cell, [0, 0]) != WHITE, route.cells().contains(&cell));
    }
}

#[test]
fn a_lock_and_its_key_share_the_colour_that_the_game_gives_them() {
    let level = dungeon(2, 4);
    let (color, parts) = (
        render(&level, &WriteOptions::default()),
        level.dungeon.unwrap(),
    );
    assert!(!parts.keys().is_empty());
    for key in parts.keys() {
        let door = parts
            .doors()
            .iter()
            .find(|door| door.lock == Some(key.lock))
            .unwrap();
        let side = door.facing().to_vec3() * 10.0;
        let at_door = color(door.between[0], [side.x as i32, side.z as i32]);
        assert!(at_door != WHITE && at_door == color(key.cell, [-5, 0]));
        #[cfg(feature = "color")]
        {
            use bevy_color::ColorToPacked;

            assert_eq!(at_door, key.lock.color().to_srgba().to_u8_array_no_alpha());
        }
    }
    assert!(
        parts
            .rooms()
            .iter()
            .all(|room| color(room.max, [-8, -8]) != WHITE)
    );
}

#[test]
fn the_name_of_a_room_stays_text() {
    let name = "</text><script>&amp; \"é\" ]]>";
    let config = DungeonConfig::new(24, 24).with_room_kind(RoomKind::new(format!("{name}\u{1}")));
    let file = written(&config.with_seed(1).generate().unwrap().into(), Format::Svg);
    let document = Document::parse(&file).unwrap();
    let mut texts = document.descendants().filter_map(|node| node.text());
    assert!(texts.any(|text| text.starts_with(name)));
    assert!(
        !document
            .descendants()
            .any(|node| node.has_tag_name("script"))
    );
}
