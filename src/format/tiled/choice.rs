//! Which layers and which tiles of a map are its walls.

use std::collections::BTreeSet;

use super::{element::Element, layers::Layer};
use crate::{
    format::{ReadOptions, options::ambiguous},
    grid::MazeError,
};

/// Words in the names of layers, without a plural's `s`.
const COLLISION: &str = "collision collider collide colliding solid blocked blocking blocker";
const ART: &str = "shadow shade decor deco decoration detail overlay light copy backup old no non";
const NEUTRAL: &str = "layer tile map maze level main inner outer interior exterior of and";

/// What a layer's name says of it. The greater is the likelier to hold the walls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Art,
    /// It has "wall" or "collision" beside a word that is unknown.
    Unclear,
    Walls,
    Collision,
}

/// Whether a tile or a layer says that it stops a body.
pub(super) fn collides(element: &Element) -> bool {
    let says = |name: &str, value: &str| {
        element
            .property(name)
            .is_some_and(|it| it.eq_ignore_ascii_case(value))
    };
    let names = || {
        COLLISION
            .split(' ')
            .chain(["collides", "collidable", "wall"])
    };
    let has_shapes =
        element.tag == "tile" && element.children.iter().any(|it| !it.children.is_empty());
    names().any(|it| {
        says(it, "true") || says(it, "1") || element.text("class").eq_ignore_ascii_case(it)
    }) || says("walkable", "false")
        || has_shapes
}

fn role(layer: &Layer) -> Role {
    // `WallShadows` and `wall_shadows` are both two words.
    let name = layer.element.text("name");
    let breaks = name.chars().zip(" ".chars().chain(name.chars()));
    let spaced = breaks.flat_map(|(c, before)| {
        [
            (c.is_uppercase() && before.is_lowercase()).then_some(' '),
            Some(c),
        ]
    });
    let name = String::from_iter(spaced.flatten()).to_lowercase();
    let words = || {
        name.split(|c: char| !c.is_alphabetic())
            .filter(|it| !it.is_empty())
    };
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it == word.trim_end_matches('s'));
    let is_known = words().all(|it| {
        [COLLISION, NEUTRAL, "wall"]
            .iter()
            .any(|list| is_in(list, it))
    });
    let is_collision = words().any(|it| is_in(COLLISION, it));
    match () {
        _ if collides(layer.element) => Role::Walls,
        _ if words().any(|it| is_in(ART, it)) => Role::Art,
        _ if is_known && is_collision => Role::Collision,
        _ if is_known && name.contains("wall") => Role::Walls,
        _ if is_collision || name.contains("wall") || name.contains("collision") => Role::Unclear,
        _ => Role::Art,
    }
}

/// The layers that the options or their own names make walls, and the role of the likeliest.
pub(super) fn wall_layers<'a>(
    layers: &[Layer<'a>],
    options: &ReadOptions,
) -> Result<(Vec<Layer<'a>>, Role), MazeError> {
    if !options.wall_layer.is_empty() {
        let (whole, mut named) = (options.wall_layer.as_str(), Vec::new());
        let is_whole = layers.iter().any(|it| it.element.text("name") == whole);
        for name in whole
            .split(|c| c == ',' && !is_whole)
            .map(|it| it.trim().to_lowercase())
        {
            let has_name = |it: &&Layer| {
                [it.element, it.group]
                    .iter()
                    .any(|it| it.text("name").to_lowercase() == name)
            };
            layers
                .iter()
                .find(has_name)
                .ok_or_else(|| ask(layers, &format!("no layer is called {name:?}")))?;
            named.extend(layers.iter().filter(has_name));
        }
        return Ok((named, Role::Collision));
    }
    // Objects in a layer of walls may be their art. Of two layers alike, a hidden one is a spare.
    let is_solid = |(role, layer): &(Role, Layer)| {
        *role > Role::Art
            && (layer.element.tag == "layer"
                || *role > Role::Unclear && !layer.element.children.is_empty())
    };
    let mut found: Vec<_> = layers
        .iter()
        .map(|&it| (role(&it), it))
        .filter(is_solid)
        .collect();
    let shown: BTreeSet<_> = (found.iter().filter(|it| it.1.is_visible))
        .map(|it| (it.0, it.1.floor()))
        .collect();
    found.retain(|(role, layer)| {
        layer.is_visible
            || shown
                .range((*role, layer.floor())..)
                .all(|it| it.1 != layer.floor())
    });
    let best = found.iter().map(|it| it.0).max().unwrap_or(Role::Art);
    let is_unclear = |(role, layer): &&(Role, Layer)| {
        *role == Role::Unclear
            && found
                .iter()
                .filter(|it| it.1.floor() == layer.floor())
                .nth(1)
                .is_some()
    };
    match found
        .iter()
        .find(is_unclear)
        .filter(|_| best < Role::Collision)
    {
        Some((_, layer)) => Err(ask(
            layers,
            &format!("{} could be walls or art", layer.element.title()),
        )),
        None => Ok((
            found
                .iter()
                .filter(|it| it.0 == best || best < Role::Collision)
                .map(|it| it.1)
                .collect(),
            best,
        )),
    }
}

/// The error for a map that leaves the choice open.
pub(super) fn ask(layers: &[Layer], cause: &str) -> MazeError {
    let names = Vec::from_iter(
        layers
            .iter()
            .take(40)
            .map(|it| format!("{:.60}", it.element.text("name"))),
    );
    ambiguous(
        format_args!("{cause}. The map's layers are {names:?}: name those of the walls with"),
        "wall-layer",
    )
}
