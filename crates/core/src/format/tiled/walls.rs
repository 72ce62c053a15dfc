//! From a map's layers to its grid of walls.

use std::collections::{BTreeMap, BTreeSet};

use bevy_math::{DVec2, I64Vec2};

use super::choice::{self, Role};
use super::{Element, Layer, Shape, TileSets, class_of, element::MAX_ELEMENTS};
use crate::format::{MAX_PIXELS, ReadOptions, Tile, Tiles, ambiguous, check_area, check_limit};
use crate::grid::MazeError;

type Numbers = BTreeSet<u32>;

/// Stands for a tile of wall that no collision layer has.
const DRAWN: Tile = Tile::Door;

pub(super) struct Walls<'a> {
    pub(super) tiles: Tiles,
    /// The corner of the first tile, in pixels.
    pub(super) origin: DVec2,
    /// Of each layer.
    pub(super) roles: Vec<Role>,
    /// The painted tiles that stand for objects, such as a start.
    pub(super) objects: Vec<(Element, Layer<'a>)>,
}

pub(super) fn read<'a>(
    map: &Element,
    layers: &[Layer<'a>],
    sets: &TileSets,
    options: &ReadOptions,
) -> Result<Walls<'a>, MazeError> {
    let [width, height] = ["width", "height"].map(|it| map.number(it) as usize);
    let pixels = map.pair("tilewidth", "tileheight");
    let numbers = |wanted: &dyn Fn(&Element) -> bool| {
        Numbers::from_iter(sets.tiles.iter().filter(|it| wanted(it.1)).map(|it| *it.0))
    };
    let mut roles = choice::roles(layers, options)?;
    let best = roles.iter().copied().max().unwrap_or(Role::Art);
    // Tile sets often give only some tiles collision shapes, so those count only where no layer tells.
    let has_shapes = |tile: &Element| best == Role::Art && !tile.children.is_empty();
    let colliding = numbers(&|it| choice::collides(it) || has_shapes(it));
    let marks = numbers(&|it| !class_of(it).is_empty());
    let is_painted = |&at: &usize| layers[at].element.tag == "layer";
    let is_alone = (0..layers.len()).filter(is_painted).count() == 1;
    let counts = |it: Layer| it.is_visible || it.named_floor.is_some() || is_alone;
    let is_shown = |at: &usize| is_painted(at) && counts(layers[*at]);
    let is_guess = best == Role::Art && colliding.is_empty();
    if is_guess {
        let [only] = Vec::from_iter((0..layers.len()).filter(is_shown))[..] else {
            let unread = sets.sets.values().find_map(|it| it.as_ref().err());
            let unread = unread.map_or(String::new(), |error| format!(" ({error})"));
            let cause = "no layer is called walls or collision, and no tile has `collides` set";
            return Err(choice::layer_error(layers, format!("{cause}{unread}")));
        };
        roles[only] = Role::Walls;
    }
    // Art counts for its tiles that stand for objects, and unless layers were named for those that collide.
    let art = Some(colliding.clone()).filter(|_| options.wall_layer.is_empty());
    let art = art.unwrap_or_default();
    let is_read =
        |at: &usize| roles[*at] > Role::Art || is_shown(at) && art.len() + marks.len() > 0;
    let read = Vec::from_iter((0..layers.len()).filter(is_read));
    check_area("the map", width as u64, height as u64 * read.len() as u64)?;
    let floors = BTreeSet::from_iter(read.iter().map(|&at| usize::from(layers[at].floor())));
    if let Some(floor) = (0..floors.len().max(1)).find(|it| !floors.contains(it)) {
        let reason = format!("floor {floor} has no walls: set `floor` to {floor} on a wall layer");
        return Err(MazeError::file(reason));
    }
    let first = read.iter().rev().max_by_key(|&&at| roles[at]);
    let origin = first.map_or(DVec2::ZERO, |&at| layers[at].offset);
    let count = width * height * floors.len();
    let mut tiles = Tiles::new([width, height], vec![Tile::Way; count]);
    let (mut objects, mut work) = (Vec::new(), 0.0);
    for (layer, role) in read.iter().map(|&at| (layers[at], roles[at])) {
        let (offset, top) = (layer.offset - origin, height * usize::from(layer.floor()));
        let mut put = |I64Vec2 { x, y }| {
            if (0..width as i64).contains(&x) && (0..height as i64).contains(&y) {
                let at = [x as usize, top + y as usize];
                let is_solid = role == Role::Collision || tiles.get(at).is_wall();
                tiles.set(at, if is_solid { Tile::Wall } else { DRAWN });
            }
        };
        if layer.element.tag != "layer" {
            let shapes = layer.element.children.iter();
            for object in shapes.filter(|it| class_of(it).is_empty()) {
                let shape = Shape::of(object, offset, pixels);
                work += shape.work();
                check_limit(work as u64, MAX_PIXELS, "the map's shapes cover more tiles")?;
                shape.tiles().for_each(&mut put);
            }
            continue;
        }
        let walls = match role {
            Role::Art => Some(art.clone()),
            _ => wall_numbers(layer, [width, height], &colliding, options)?,
        };
        let is_wall = |it| walls.as_ref().map_or(it != 0, |all| all.contains(&it));
        let shift = (offset / pixels).round().as_ivec2().as_i64vec2();
        layer.visit_tiles(width * height, |at, number| {
            let at = I64Vec2::new((at % width) as i64, (at / width) as i64);
            if marks.contains(&number) && objects.len() <= MAX_ELEMENTS / 4 {
                let middle = (at.as_dvec2() + 0.5) * pixels;
                objects.push((Element::of_tile(number, middle), layer));
            } else if is_wall(number) {
                put(at + shift);
            }
        })?;
        check_limit(objects.len(), MAX_ELEMENTS / 4, "more tiles are objects")?;
    }
    // A collision layer overrides the drawn walls, unless it is so small that it only adds to them.
    for floor in tiles.tiles.chunks_mut(width * height) {
        let count = |tile| floor.iter().filter(|&&it| it == tile).count();
        let drawn = Tile::wall_if(count(DRAWN) > count(Tile::Wall));
        (floor.iter_mut().filter(|it| **it == DRAWN)).for_each(|it| *it = drawn);
    }
    let mut all = layers.iter().flat_map(|it| &it.element.children);
    let start = all.find(|it| class_of(it) == "start");
    let start = start.map(|it| {
        Shape::of(it, -origin, pixels)
            .middle()
            .to_array()
            .map(|it| it as usize)
    });
    let has_start = start.is_some_and(|it| tiles.is_open(it));
    if is_guess && options.wall.is_empty() && !has_start && tiles.walled_share() < 0.5 {
        // A floor is one connected area, unlike scattered obstacles.
        let painted = tiles.bitmap(Tile::is_wall);
        let all = painted.count(&painted.whole());
        if painted.blobs(0).any(|it| 10 * it.pixels > 9 * all) {
            let cause = "the painted tiles could be walls or floor: for floor, use --wall 0";
            return Err(choice::layer_error(layers, cause.into()));
        }
    }
    Ok(Walls {
        tiles,
        origin,
        roles,
        objects,
    })
}

/// The numbers of the tiles that are wall in a layer of walls, or `None` for all that are painted.
fn wall_numbers(
    layer: Layer,
    [width, height]: [usize; 2],
    colliding: &Numbers,
    options: &ReadOptions,
) -> Result<Option<Numbers>, MazeError> {
    if let Some(named) = options.wall.given().map(|it| it.as_str()) {
        let words = named.split([',', ' ']).filter(|it| !it.is_empty());
        let numbers: Result<Numbers, _> = words.map(str::parse).collect();
        let cause = format!("found {named:?}, but expected tile IDs such as 3,4 for");
        return numbers.map(Some).map_err(|_| ambiguous(cause, "wall"));
    }
    let (mut counts, mut corner) = (BTreeMap::<u32, usize>::new(), None);
    layer.visit_tiles(width * height, |_, number| {
        corner.get_or_insert(number);
        if counts.len() < 4096 || number == 0 {
            *counts.entry(number).or_default() += 1;
        }
    })?;
    let is_two_kinds = counts.values().filter(|&&count| count > 2).count() == 2;
    let solid: usize = colliding.iter().filter_map(|it| counts.get(it)).sum();
    let painted = counts.get(&0).map(|empty| width * height - empty);
    if 2 * solid > painted.unwrap_or(0) {
        Ok(Some(colliding.clone()))
    } else if painted.is_some() || counts.len() == 1 {
        Ok(None)
    } else if let Some(wall) = corner.filter(|it| is_two_kinds && counts[it] > width + height) {
        // A tile for wall and a tile for floor, and the corner is wall.
        Ok(Some([wall].into()))
    } else {
        let numbers = Vec::from_iter(counts.keys().take(40));
        let title = layer.element.title();
        let cause = format!("{title} is filled with the tiles {numbers:?}");
        Err(ambiguous(cause + ": list the wall tiles with", "wall"))
    }
}
