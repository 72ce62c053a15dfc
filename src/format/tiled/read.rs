//! From a `.tmx` or a `.tmj` to a level.

use bevy::math::DVec2;

use super::{
    element::Element,
    layers::{self, Layer},
    objects,
};
use crate::{
    format::{
        Level, ReadOptions, Reading, check_area,
        drawing::Drawing,
        options::option,
        tiles::{Tile, Tiles},
    },
    geometry::MazeLayout,
    grid::MazeError,
};

pub(in crate::format) fn read(text: &str, options: &ReadOptions) -> Result<Level, MazeError> {
    let map = Element::parse(text)?;
    check_kind(&map)?;
    let layers = Layer {
        element: &map,
        named_floor: None,
        offset: DVec2::ZERO,
    }
    .all_in()?;
    let (painted, doubts) = wall_tiles(&map, &layers::walls(&layers)?, options)?;
    let lattice = map.parsed::<bool>("lattice", "true or false")?;
    let snapped = (lattice == Some(true) && !options.tiles)
        .then(|| on_lattice(&painted))
        .transpose()?;
    let error = |x, y, reason: &str| MazeError::file(format!("tile {x}, {y}: {reason}"));
    let mut level = snapped
        .as_ref()
        .unwrap_or(&painted)
        .to_level(options.tiles || lattice == Some(false), error)?;
    doubts.iter().for_each(|doubt| level.warn(doubt));
    level.maze.seed = map.parsed("seed", "a whole number below 2^64")?;
    level.layout = map.parsed_by("layout", "a layout in JSON", |it| {
        serde_json::from_str::<MazeLayout>(it).ok()
    })?;
    level
        .layout
        .as_ref()
        .map_or(Ok(()), MazeLayout::check_plan)?;
    objects::add(&mut level, &map, &layers)?;
    if snapped.is_some() {
        warn_of_changed_tiles(&mut level, &painted);
    }
    Ok(level)
}

fn check_kind(map: &Element) -> Result<(), MazeError> {
    let orientation = map.text("orientation");
    if !matches!(orientation, "orthogonal" | "") {
        Err(MazeError::setting(
            "the map's orientation",
            format!("{orientation:?}"),
            "orthogonal",
        ))
    } else if matches!(map.text("infinite"), "true" | "1") {
        Err(MazeError::file(
            "the map is infinite: turn that off in Tiled's Map Properties",
        ))
    } else if let Some(name) = ["width", "height", "tilewidth", "tileheight"]
        .into_iter()
        .find(|it| !(1.0..1e9).contains(&map.number(it)))
    {
        Err(MazeError::setting(
            format!("the map's {name}"),
            format!("{:?}", map.text(name)),
            "a number from 1",
        ))
    } else {
        Ok(())
    }
}

/// The walls of every floor, and what was doubtful in them.
fn wall_tiles(
    map: &Element,
    layers: &[Layer],
    options: &ReadOptions,
) -> Result<(Tiles, Vec<String>), MazeError> {
    let [width, height] = ["width", "height"].map(|it| map.number(it) as usize);
    check_area("the map", width as u64, height as u64 * layers.len() as u64)?;
    let floors = layers
        .iter()
        .map(|it| it.floor() as usize + 1)
        .max()
        .unwrap_or(1);
    if let Some(floor) =
        (0..floors).find(|&floor| layers.iter().all(|it| it.floor() as usize != floor))
    {
        return Err(MazeError::file(format!(
            "no layer of walls has the property `floor` at {floor}"
        )));
    }
    let numbers = options
        .wall
        .as_str()
        .split([',', ' '])
        .filter(|it| !it.is_empty());
    let named: Result<Vec<u32>, _> = numbers.map(str::parse).collect();
    let named = named.map_err(|_| {
        MazeError::setting(
            option("wall"),
            format!("{:?}", options.wall),
            "tile numbers, such as 3,4",
        )
    })?;
    let (mut tiles, mut doubts) = (vec![Tile::Way; width * height * floors], Vec::new());
    for layer in layers {
        let (numbers, mut named) = (layer.tiles(width * height)?, named.clone());
        if named.is_empty() && !numbers.contains(&0) && numbers.iter().any(|&it| it != numbers[0]) {
            named.push(numbers[0]);
            doubts.push(format!(
                "{} has no empty tile, so only tile {}, as in its corner, is wall: name the walls' numbers with {}",
                layer.element.title(), numbers[0], option("wall")
            ));
        }
        for (tile, number) in tiles[width * height * layer.floor() as usize..]
            .iter_mut()
            .zip(numbers)
        {
            if named.contains(&number) || named.is_empty() && number != 0 {
                *tile = Tile::Wall;
            }
        }
    }
    Ok((
        Tiles {
            width,
            height,
            tiles,
        },
        doubts,
    ))
}

/// Adds the posts that a drawing on the lattice has, and the walls round its solid cells.
fn on_lattice(painted: &Tiles) -> Result<Tiles, MazeError> {
    let Tiles { width, height, .. } = *painted;
    if width % 2 == 0 || height % 2 == 0 || width.min(height) < 3 {
        let allowed = "odd and at least 3 each way, while the property `lattice` is true";
        return Err(MazeError::setting(
            "the map's size",
            format!("{width}x{height}"),
            allowed,
        ));
    }
    let mut tiles = painted.tiles.clone();
    for (at, tile) in painted.tiles.iter().enumerate() {
        match (at % width % 2, at / width % height % 2) {
            (0, 0) => tiles[at] = Tile::Wall,
            (1, 1) if tile.is_wall() => [at - 1, at + 1, at - width, at + width]
                .into_iter()
                .for_each(|side| tiles[side] = Tile::Wall),
            _ => {}
        }
    }
    Ok(Tiles {
        width,
        height,
        tiles,
    })
}

/// Thin walls have a post wherever they end and nowhere else, whatever was painted.
fn warn_of_changed_tiles(level: &mut Level, painted: &Tiles) {
    let (drawing, area) = (
        Drawing::new(&level.maze, Reading::Lattice).without_free_posts(),
        painted.width * painted.height,
    );
    let built = (0..painted.tiles.len() / area).flat_map(|floor| drawing.walls(floor));
    let mut changed = built
        .zip(&painted.tiles)
        .enumerate()
        .filter(|(_, (is_wall, tile))| *is_wall != tile.is_wall());
    if let Some((at, (is_wall, _))) = changed.next() {
        let (x, y, floor, others) = (
            at % painted.width,
            at % area / painted.width,
            at / area,
            changed.count(),
        );
        let read_as = if is_wall { "wall" } else { "way" };
        let others = match others {
            0 => String::new(),
            _ => format!(" ({} tiles differ from what was painted)", others + 1),
        };
        level.warn(format_args!(
            "the tile at {x}, {y} of floor {floor} is read as {read_as}{others}: \
             thin walls, their posts and stairs cannot stand so. {} makes a cell of every tile",
            option("tiles")
        ));
    }
}
