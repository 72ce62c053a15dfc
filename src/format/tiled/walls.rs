//! From a map's layers to its grid of walls.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::DVec2;

use super::{
    choice::{self, Role},
    element::{Element, MOST_ELEMENTS, class_of},
    layers::Layer,
    linked::TileSets,
    shape::Shape,
};
use crate::{
    format::{
        MAX_PIXELS, ReadOptions, check_area, check_limit,
        options::{ambiguous, option},
        tiles::{Tile, Tiles},
    },
    grid::MazeError,
};

pub(super) struct Walls<'a> {
    pub(super) tiles: Tiles,
    /// The corner of the first tile, in pixels.
    pub(super) origin: DVec2,
    pub(super) layers: Vec<Layer<'a>>,
    /// The painted tiles that stand for objects, such as a start.
    pub(super) objects: Vec<(Element, Layer<'a>)>,
}

pub(super) fn read<'a>(
    map: &Element,
    layers: &[Layer<'a>],
    sets: &TileSets,
    options: &ReadOptions,
) -> Result<Walls<'a>, MazeError> {
    let ([width, height], pixels) = (
        ["width", "height"].map(|it| map.number(it) as usize),
        map.pair("tilewidth", "tileheight"),
    );
    let numbers = |wanted: fn(&Element) -> bool| {
        BTreeSet::from_iter(sets.tiles.iter().filter(|it| wanted(it.1)).map(|it| *it.0))
    };
    let (colliding, marks) = (
        numbers(choice::collides),
        numbers(|it| !class_of(it).is_empty()),
    );
    let (mut chosen, role) = choice::wall_layers(layers, options)?;
    let mut painted: Vec<Layer> = layers
        .iter()
        .copied()
        .filter(|it| it.element.tag == "layer")
        .collect();
    if painted.len() > 1 {
        painted.retain(|it| it.is_visible || it.named_floor.is_some());
    }
    let is_guess = chosen.is_empty() && colliding.is_empty();
    if is_guess && painted.len() == 1 {
        chosen.clone_from(&painted);
    } else if is_guess {
        let unread = sets.sets.values().find_map(|it| it.as_ref().err());
        let unread = unread.map_or(String::new(), |error| format!(" ({error})"));
        return Err(choice::ask(
            layers,
            &format!(
                "no layer is called walls or collision, and no tile has the property `collides`{unread}"
            ),
        ));
    }
    // The other layers count only for their tiles that collide, or that stand for objects.
    painted.retain(|it| {
        (!marks.is_empty() || role < Role::Collision && !colliding.is_empty())
            && !chosen
                .iter()
                .any(|wall| std::ptr::eq(wall.element, it.element))
    });
    let all = || {
        chosen
            .iter()
            .map(|it| (it, true))
            .chain(painted.iter().map(|it| (it, false)))
    };
    check_area(
        "the map",
        width as u64,
        (height as u64).saturating_mul(all().count() as u64),
    )?;
    let floors = BTreeSet::from_iter(all().map(|it| usize::from(it.0.floor())));
    if let Some(floor) = (0..floors.len().max(1)).find(|it| !floors.contains(it)) {
        return Err(MazeError::file(format!(
            "no layer of walls has the property `floor` at {floor}"
        )));
    }
    let origin = all().next().map_or(DVec2::ZERO, |it| it.0.offset);
    let (mut tiles, mut objects, mut work) = (
        Tiles::new(
            [width, height],
            vec![Tile::Way; width * height * floors.len()],
        ),
        Vec::new(),
        0.0,
    );
    for (&layer, is_chosen) in all() {
        let (offset, top) = (layer.offset - origin, height * usize::from(layer.floor()));
        let mut put = |[x, y]: [i64; 2]| {
            if (0..width as i64).contains(&x) && (0..height as i64).contains(&y) {
                tiles.set([x as usize, top + y as usize], Tile::Wall);
            }
        };
        for object in layer
            .element
            .children
            .iter()
            .filter(|it| class_of(it).is_empty())
        {
            let shape = Shape::of(object, offset, pixels);
            work += shape.work();
            check_limit(
                work as u64,
                MAX_PIXELS,
                "the map's collision shapes cover more tiles",
            )?;
            let [min, max] = shape.inset(0.5).map(|it| it.floor().as_ivec2());
            let covered =
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| [x, y].map(i64::from)));
            (covered.filter(|it| shape.covers(DVec2::from(it.map(|it| it as f64 + 0.5)))))
                .for_each(&mut put);
        }
        if layer.element.tag != "layer" {
            continue;
        }
        let walls = match is_chosen {
            true => wall_numbers(layer, [width, height], &colliding, options)?,
            false if role < Role::Collision => Some(colliding.clone()),
            false => Some(BTreeSet::new()),
        };
        let shift = (offset / pixels).round().as_ivec2().as_i64vec2();
        layer.visit_tiles(width * height, |at, number| {
            let [x, y] = [at % width, at / width].map(|it| it as i64);
            if marks.contains(&number) && objects.len() <= MOST_ELEMENTS {
                objects.push((
                    Element::of_tile(number, DVec2::new(x as f64, y as f64) * pixels, pixels),
                    layer,
                ));
            } else if walls
                .as_ref()
                .map_or(number != 0, |it| it.contains(&number))
            {
                put([x + shift.x, y + shift.y]);
            }
        })?;
        check_limit(objects.len(), MOST_ELEMENTS, "the map has more objects")?;
    }
    let has_start = || {
        layers
            .iter()
            .flat_map(|it| &it.element.children)
            .any(|it| class_of(it) == "start")
    };
    if is_guess && options.wall.is_empty() && tiles.walled_share() < 0.5 && !has_start() {
        // Ways hang together, as scattered obstacles don't.
        let sizes = Vec::from_iter(
            tiles
                .regions(4, |at| tiles.tiles[at].is_wall())
                .map(|it| it.len()),
        );
        if sizes
            .iter()
            .any(|size| 10 * size > 9 * sizes.iter().sum::<usize>())
        {
            return Err(choice::ask(
                layers,
                "the painted tiles could be the walls, or the floor: for the floor, use --wall 0",
            ));
        }
    }
    Ok(Walls {
        tiles,
        origin,
        layers: chosen,
        objects,
    })
}

/// The numbers of the tiles that are wall in a layer of walls, or `None` for all that are painted.
fn wall_numbers(
    layer: Layer,
    size: [usize; 2],
    colliding: &BTreeSet<u32>,
    options: &ReadOptions,
) -> Result<Option<BTreeSet<u32>>, MazeError> {
    if !options.wall.is_empty() {
        let words = options
            .wall
            .as_str()
            .split([',', ' '])
            .filter(|it| !it.is_empty());
        let refuse = |_| {
            MazeError::setting(
                option("wall"),
                format!("{:?}", options.wall),
                "tile numbers, such as 3,4",
            )
        };
        return words
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map(Some)
            .map_err(refuse);
    }
    let (mut counts, mut corner) = (BTreeMap::<u32, usize>::new(), 0);
    layer.visit_tiles(size[0] * size[1], |at, number| {
        corner = if at == 0 { number } else { corner };
        if counts.len() < 4096 || number == 0 {
            *counts.entry(number).or_default() += 1;
        }
    })?;
    let common = counts
        .iter()
        .filter(|&(&number, &count)| count > 2 || number == corner)
        .count();
    if counts.keys().any(|it| colliding.contains(it)) {
        Ok(Some(colliding.clone()))
    } else if counts.contains_key(&0) || counts.len() == 1 {
        Ok(None)
    } else if common == 2 && counts[&corner] > size[0] + size[1] {
        // A tile for wall and a tile for floor, and the corner is wall.
        Ok(Some([corner].into()))
    } else {
        let (title, numbers) = (
            layer.element.title(),
            Vec::from_iter(counts.keys().take(40)),
        );
        Err(ambiguous(
            format_args!(
                "{title} has no empty tile, and has the tiles {numbers:?}: name those that are wall with"
            ),
            "wall",
        ))
    }
}
