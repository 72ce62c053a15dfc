//! Which layers of a map are its walls.

use std::collections::BTreeMap;

use super::{Element, Layer};
use crate::{
    format::{ReadOptions, ambiguous},
    grid::MazeError,
};

/// Words in the names of layers, without a plural's `s`.
const COLLISION: &str = "collision collider collide collidable solid blocked blocking blocker";
const ART: &str = "shadow shade decor deco decoration detail overlay light copy backup old no non";
const NEUTRAL: &str = "wall layer tile map maze level main inner outer interior exterior and";

/// What a layer's name says of it. The greater is the likelier to hold the walls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Art,
    /// It has "wall" or "collision" beside a word that is unknown.
    Unclear,
    Walls,
    Collision,
}

/// Whether a tile or a layer says that it stops a body: by a property, its class, or a tile's shapes.
pub(super) fn collides(element: &Element) -> bool {
    let value = |name| element.property(name).unwrap_or("").to_lowercase();
    let class = element.text("class").to_lowercase();
    let mut names = COLLISION.split(' ').chain(["collides", "wall"]);
    let has_shapes = element.children.iter().any(|it| !it.children.is_empty());
    has_shapes || names.any(|it| class == it || matches!(&*value(it), "true" | "1"))
}

fn role(layer: &Element) -> Role {
    // `WallShadows` and `wall_shadows` are both two words.
    let (mut name, mut before) = (String::new(), ' ');
    for c in layer.text("name").chars() {
        name.extend((c.is_uppercase() && before.is_lowercase()).then_some(' '));
        name.extend(c.to_lowercase());
        before = c;
    }
    let words = name.split(|c: char| !c.is_alphabetic());
    let words = words.filter_map(|it| Some(it.trim_end_matches('s')).filter(|it| !it.is_empty()));
    let is_in = |list: &str, word| list.split(' ').any(|it| it == word);
    let count = |list| words.clone().filter(|&it| is_in(list, it)).count();
    let is_known = count(COLLISION) + count(NEUTRAL) == words.clone().count();
    let has_shapes = layer.tag == "objectgroup" && !layer.children.is_empty();
    match (count(COLLISION) > 0, name.contains("wall")) {
        _ if layer.tag != "layer" && !has_shapes => Role::Art,
        _ if collides(layer) => Role::Walls,
        _ if count(ART) > 0 => Role::Art,
        (true, _) if is_known => Role::Collision,
        (_, true) if is_known => Role::Walls,
        (true, _) | (_, true) if !has_shapes => Role::Unclear,
        _ => Role::Art,
    }
}

/// The role of each layer that the options or its own name make walls, and `Art` for the rest.
pub(super) fn roles(layers: &[Layer], options: &ReadOptions) -> Result<Vec<Role>, MazeError> {
    let mut roles = vec![Role::Art; layers.len()];
    if let Some(names) = options.wall_layer.given().map(|it| it.as_str()) {
        let is_one = layers.iter().any(|it| it.element.text("name") == names);
        for name in names.split(|c| c == ',' && !is_one).map(str::trim) {
            let has_name = |it: &Element| it.text("name").trim().eq_ignore_ascii_case(name);
            let is_named = |&at: &usize| has_name(layers[at].element) || has_name(layers[at].group);
            let named = Vec::from_iter((0..layers.len()).filter(is_named));
            named
                .first()
                .ok_or_else(|| ask(layers, format!("no layer is called {name:?}")))?;
            named.into_iter().for_each(|at| roles[at] = Role::Collision);
        }
        return Ok(roles);
    }
    // Each floor takes its likeliest layers. Of two alike, a hidden one is a spare.
    let ranks = Vec::from_iter(layers.iter().map(|it| (role(it.element), it.is_visible)));
    let mut best = BTreeMap::new();
    for (layer, &rank) in layers.iter().zip(&ranks) {
        let (most, count) = best.entry(layer.floor()).or_insert((rank, 0));
        (*most, *count) = (rank.max(*most), *count + usize::from(rank.0 > Role::Art));
    }
    for (at, layer) in layers.iter().enumerate() {
        let (most, count) = best[&layer.floor()];
        if ranks[at] == (Role::Unclear, true) && count > 1 && most.0 < Role::Collision {
            let title = layer.element.title();
            return Err(ask(layers, format!("{title} could be walls or art")));
        } else if ranks[at] == most {
            roles[at] = most.0;
        }
    }
    Ok(roles)
}

/// The error for a map that leaves the choice open.
pub(super) fn ask(layers: &[Layer], cause: String) -> MazeError {
    let names = layers.iter().take(40).map(|it| it.element.text("name"));
    let names = Vec::from_iter(names.map(|it| format!("{it:.60}")));
    let cause = format!("{cause}. The map's layers are {names:?}: name those of the walls with");
    ambiguous(cause, "wall-layer")
}
