//! Which layers of a map are its walls.

use itertools::Itertools;

use super::{Element, Layer};
use crate::{
    format::{ReadOptions, ambiguous},
    grid::MazeError,
};

/// Words in the names of layers, without a plural's `s`.
const COLLISION: &str = "collision collider collide collidable solid blocked blocking blocker";
const ART: &str = "shadow shade decor deco decoration detail overlay light copy backup old no not";
const NEUTRAL: &str = "wall layer tile map maze level main inner outer interior exterior and";

/// A layer's purpose, judged by its name. Greater roles are more likely to hold the walls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Art,
    /// It has "wall" or "collision" beside a word that is unknown.
    Unclear,
    Walls,
    Collision,
}

/// Whether a tile or a layer says that it stops a body, by a property or by its class.
pub(super) fn collides(element: &Element) -> bool {
    let value = |name| element.property(name).unwrap_or("").to_lowercase();
    let class = element.text("class").to_lowercase();
    let mut names = COLLISION.split(' ').chain(["collides", "wall"]);
    names.any(|it| class == it || matches!(&*value(it), "true" | "1"))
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
        _ if collides(layer) => Role::Walls,
        _ if count(ART) > 0 || layer.property("collides").is_some() => Role::Art,
        _ if layer.tag != "layer" && !has_shapes => Role::Art,
        (true, _) if is_known => Role::Collision,
        (_, true) if is_known => Role::Walls,
        (_, has_wall) if !has_shapes && (has_wall || name.contains("collision")) => Role::Unclear,
        _ => Role::Art,
    }
}

/// The role of each layer that the options or its own name make walls, and `Art` for the rest.
pub(super) fn roles(layers: &[Layer], options: &ReadOptions) -> Result<Vec<Role>, MazeError> {
    let mut roles = vec![Role::Art; layers.len()];
    if let Some(names) = options.wall_layer.given().map(|it| it.as_str()) {
        let is_one = layers.iter().any(|it| it.element.text("name") == names);
        for name in names.split(|c| c == ',' && !is_one).map(str::trim) {
            let has_name = |it: &Layer| it.element.text("name").trim().eq_ignore_ascii_case(name);
            let mut named = layers.iter().positions(has_name).peekable();
            let missing = || layer_error(layers, format!("no layer is called {name:?}"));
            named.peek().ok_or_else(missing)?;
            named.for_each(|at| roles[at] = Role::Collision);
        }
        return Ok(roles);
    }
    // Of two similar layers on one floor, a hidden one is a backup.
    roles = layers.iter().map(|it| role(it.element)).collect();
    let kind = |at: usize, role| (layers[at].floor(), role == Role::Collision);
    let shown = (0..layers.len()).filter(|&at| roles[at] > Role::Art && layers[at].is_visible);
    let shown = shown.counts_by(|at| kind(at, roles[at]));
    let has_collision = roles.contains(&Role::Collision);
    for (at, layer) in layers.iter().enumerate() {
        let alike = shown.get(&kind(at, roles[at])).copied().unwrap_or(0);
        if !layer.is_visible && alike > 0 || roles[at] == Role::Unclear && has_collision {
            roles[at] = Role::Art;
        } else if roles[at] == Role::Unclear && alike > 1 {
            let title = layer.element.title();
            return Err(layer_error(layers, title + " could be walls or decoration"));
        }
    }
    Ok(roles)
}

/// The error for a map whose wall layers are ambiguous.
pub(super) fn layer_error(layers: &[Layer], cause: String) -> MazeError {
    let names = layers.iter().take(40).map(|it| it.element.text("name"));
    let names = Vec::from_iter(names.map(|it| format!("{it:.60}")));
    let cause = format!("{cause}. The map's layers are {names:?}: name the wall layers with");
    ambiguous(cause, "wall-layer")
}
