//! From a `.tmx` or a `.tmj` to a level.

use super::{
    element::Element,
    layers::Layer,
    linked::Files,
    objects::{self, Object},
    walls,
};
use crate::{
    format::{
        Level, MapFrame, ReadOptions, Reading,
        drawing::Drawing,
        enclosure::Enclosure,
        ends,
        options::option,
        read::Linked,
        tiles::{Tile, Tiles},
    },
    geometry::MazeLayout,
    grid::MazeError,
};

pub(in crate::format) fn read(
    text: &str,
    options: &ReadOptions,
    linked: Linked,
) -> Result<Level, MazeError> {
    let (mut map, mut files) = (Element::parse(text)?, Files::new(linked));
    check_kind(&map)?;
    let sets = files.tile_sets(&mut map, "".as_ref());
    files.inherit(&mut map, &sets)?;
    let layers = Layer::all_in(&map)?;
    let mut walls = walls::read(&map, &layers, &sets, options)?;
    (walls.objects.iter_mut()).try_for_each(|it| files.inherit(&mut it.0, &sets))?;
    let tile = map.pair("tilewidth", "tileheight");
    let (mut objects, notes) = objects::find(&layers, &walls, tile);

    let (mut painted, lattice) = (
        walls.tiles.clone(),
        map.parsed::<bool>("lattice", "true or false")?,
    );
    // The level may be smaller than the map, unless it has objects outside its walls.
    let is_outside = |it: &Enclosure, object: &Object| {
        let [x, y] = object
            .shape
            .middle()
            .as_uvec2()
            .to_array()
            .map(|it| it as usize);
        x < painted.width
            && y < painted.height
            && !painted.get([x, y]).is_wall()
            && !it.contains(y * painted.width + x)
    };
    let enclosure = (lattice.is_none() && !options.tiles)
        .then(|| Enclosure::find(&painted, &painted.whole()))
        .flatten();
    let enclosure = enclosure.filter(|it| !objects.iter().any(|object| is_outside(it, object)));
    enclosure.iter().for_each(|it| it.apply(&mut painted));
    let snapped = (lattice == Some(true) && !options.tiles)
        .then(|| on_lattice(&painted))
        .transpose()?;
    let mut level = (snapped.as_ref().unwrap_or(&painted))
        .to_plain_level(options.tiles || lattice == Some(false))?;
    notes.iter().for_each(|note| level.warn(note));
    level.maze.seed = map.parsed("seed", "a whole number below 2^64")?;
    level.layout = map.parsed_by("layout", "a layout in JSON", |it| {
        serde_json::from_str(it).ok()
    })?;
    (level.layout.as_ref()).map_or(Ok(()), MazeLayout::check_plan)?;
    level.frame = map.parsed_by("frame", "a frame in JSON", |it| {
        serde_json::from_str::<MapFrame>(it).ok()?.checked().ok()
    })?;
    let gaps = match painted.tiles.contains(&Tile::Start) {
        true => [&[level.maze.entrance()], level.maze.exits()].concat(),
        false => ends::gap_cells(&level.maze),
    };
    (objects.iter_mut()).for_each(|it| it.is_on_lattice = level.reading == Some(Reading::Lattice));
    objects::add(&mut level, objects, &gaps)?;
    if snapped.is_some() {
        warn_of_changed_tiles(&mut level, &painted);
    }
    Ok(level)
}

fn check_kind(map: &Element) -> Result<(), MazeError> {
    let refuse = |name, allowed| {
        let (setting, found) = (format!("the map's {name}"), format!("{:?}", map.text(name)));
        Err(MazeError::setting(setting, found, allowed))
    };
    let mut sizes = ["width", "height", "tilewidth", "tileheight"].into_iter();
    if !matches!(map.text("orientation"), "orthogonal" | "") {
        refuse("orientation", "orthogonal")
    } else if matches!(map.text("infinite"), "true" | "1") {
        Err(MazeError::file(
            "the map is infinite: turn that off in Tiled's Map Properties",
        ))
    } else if let Some(name) = sizes.find(|it| !(1.0..1e9).contains(&map.number(it))) {
        refuse(name, "a number from 1")
    } else {
        Ok(())
    }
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
    Ok(Tiles::new([width, height], tiles))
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
        let ([x, y], floor) = (painted.place(at % area), at / area);
        let read_as = if is_wall { "wall" } else { "way" };
        let others = match changed.count() {
            0 => String::new(),
            others => format!(" ({} tiles differ from what was painted)", others + 1),
        };
        level.warn(format_args!(
            "the tile at {x}, {y} of floor {floor} is read as {read_as}{others}: \
             thin walls, their posts and stairs cannot stand so. {} makes a cell of every tile",
            option("tiles")
        ));
    }
}
