//! Reading a `.tmx` or a `.tmj` as a level.

use super::{Element, Layer, linked::Files, objects, walls};
use crate::format::{Drawing, Enclosure, Level, Linked, MapFrame, ReadOptions, Reading};
use crate::format::{Tile, Tiles, ends, option};
use crate::{geometry::MazeLayout, grid::MazeError};

pub(in crate::format) fn read(
    text: &str,
    options: &ReadOptions,
    linked: Linked,
) -> Result<Level, MazeError> {
    let (mut map, mut files) = (Element::parse(text)?, Files::default());
    check_kind(&map)?;
    let sets = files.tile_sets(&mut map, "".as_ref(), linked);
    files.inherit(&mut map, &sets, linked)?;
    let layers = Layer::all_in(&map, None);
    let mut walls = walls::read(&map, &layers, &sets, options)?;
    (walls.objects.iter_mut()).try_for_each(|it| files.inherit(&mut it.0, &sets, linked))?;
    let (objects, notes) = objects::find(&layers, &walls, map.pair("tilewidth", "tileheight"));

    // The level may be smaller than the map, unless it has objects outside its walls.
    let mut painted = walls.tiles.clone();
    let lattice = map.parsed::<bool>("lattice", "true or false")?;
    let lattice = if options.tiles { Some(false) } else { lattice };
    let find = || Enclosure::find(&painted, &painted.whole());
    let enclosure = lattice.is_none().then(find).flatten().filter(|it| {
        let mut places = objects
            .iter()
            .map(|it| it.shape.middle().to_array().map(|it| it as usize));
        places.all(|[x, y]| !painted.is_open([x, y]) || it.inside.get(x, y))
    });
    enclosure.inspect(|it| it.apply(&mut painted));
    let mut level = match lattice {
        Some(true) => on_lattice(&painted)?.to_plain_level(false),
        _ => painted.to_plain_level(lattice.is_some()),
    }?;
    notes.iter().for_each(|note| level.warn(note));
    level.square_maze_mut()?.seed = map.parsed("seed", "a whole number below 2^64")?;
    level.layout = map.json("layout")?;
    (level.layout.as_ref()).map_or(Ok(()), MazeLayout::check_plan)?;
    if let Some(frame) = map.json("frame")? {
        level.set_frame(MapFrame::checked(frame)?);
    }
    let gaps = match painted.tiles.contains(&Tile::Start) {
        true => [&[level.grid.entrance()], level.grid.exits()].concat(),
        false => ends::gap_cells(level.square_maze()?),
    };
    // Unlike the other properties, it has names whose case matters.
    let furnish = serde_json::from_str(map.property("furnish").unwrap_or("false"));
    let furnish = furnish.map_err(|it| MazeError::file(it).within("the property `furnish`"))?;
    let terrain = serde_json::from_str(map.property("terrain").unwrap_or("null"));
    let terrain = terrain.map_err(|it| MazeError::file(it).within("the property `terrain`"))?;
    level.theme = map.property("theme").map(String::from);
    let zoning = map.json("zones")?.unwrap_or_default();
    objects::add(&mut level, objects, &gaps, (furnish, terrain), zoning)?;
    if lattice == Some(true) {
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
        let reason = "the map is infinite: turn that off in Tiled's Map Properties";
        Err(MazeError::file(reason))
    } else if let Some(name) = sizes.find(|it| !(1.0..1e9).contains(&map.number(it))) {
        refuse(name, "at least 1")
    } else {
        Ok(())
    }
}

/// Adds the posts that a drawing on the lattice has, and the walls around its solid cells.
fn on_lattice(painted: &Tiles) -> Result<Tiles, MazeError> {
    let [width, height] = painted.size();
    if width % 2 == 0 || height % 2 == 0 || width.min(height) < 3 {
        let allowed = "odd and at least 3 on both axes, since the property `lattice` is true";
        let size = format!("{width}x{height}");
        return Err(MazeError::setting("the map's size", size, allowed));
    }
    let mut tiles = painted.clone();
    for (at, tile) in painted.tiles.iter().enumerate() {
        let walls: &[usize] = match (at % width % 2, at / width % height % 2) {
            (0, 0) => &[at],
            (1, 1) if tile.is_wall() => &[at - 1, at + 1, at - width, at + width],
            _ => &[],
        };
        walls.iter().for_each(|&at| tiles.tiles[at] = Tile::Wall);
    }
    Ok(tiles)
}

/// Thin walls have a post wherever they end and nowhere else, whatever was painted.
fn warn_of_changed_tiles(level: &mut Level, painted: &Tiles) {
    let Some(maze) = level.maze() else { return };
    let drawing = Drawing::new(maze, Reading::Lattice).without_free_posts();
    let built = (0..painted.floors()).flat_map(|floor| drawing.walls(floor));
    let differs = |&(at, is_wall): &(usize, bool)| painted.tiles[at].is_wall() != is_wall;
    let mut changed = built.enumerate().filter(differs);
    if let Some((at, is_wall)) = changed.next() {
        let [width, height] = painted.size();
        let (x, y, floor) = (at % width, at / width % height, at / width / height);
        let (read_as, count) = (if is_wall { "wall" } else { "open" }, 1 + changed.count());
        level.warn(format_args!(
            "the tile at {x}, {y} of floor {floor} is read as {read_as} ({count} differ in total), \
             to fit thin walls, corner posts and stairs. To read one cell per tile, use {}",
            option("tiles")
        ));
    }
}
