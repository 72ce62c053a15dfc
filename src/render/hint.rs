use bevy::{light::NotShadowCaster, prelude::*};

use crate::{
    compat::OnRemove,
    dungeon::Key,
    grid::Cell,
    render::{
        art::palette::Palette,
        meshes::{quads::Quads, stonework::RISER},
    },
    world::{Explorer, Keyring, LevelVersion, MazeView, Mazes, Whereabouts},
};

/// Draws arrows on the floor from this explorer towards the exit, or towards the key or lever that
/// it needs next. Remove the component to hide the arrows.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Default)]
#[require(Explorer, HintState)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::hint"]
pub struct Hint {
    /// How many cells ahead the arrows reach. 24 by default.
    pub cells: usize,
}

impl Hint {
    /// A hint whose arrows reach `cells` cells ahead.
    pub fn new(cells: usize) -> Self {
        Self { cells }
    }
}

impl Default for Hint {
    fn default() -> Self {
        Self::new(24)
    }
}

#[derive(Component, Default)]
pub(crate) struct HintState {
    arrows: Option<Entity>,
    /// What is left of the route, kept so that following it needs no new search.
    route: Vec<Cell>,
    /// What the route was found for, and the cell that the arrows start from.
    drawn: Option<(LevelVersion, Cell)>,
}

pub(crate) fn draw(
    mut commands: Commands,
    mut hints: Query<(Ref<Hint>, &mut HintState, &Whereabouts, Option<&Keyring>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    palette: Res<Palette>,
    mazes: Mazes,
) {
    for (hint, mut state, place, keyring) in &mut hints {
        let maze = place.maze().and_then(|maze| mazes.get(maze));
        let maze = maze.filter(|maze| maze.is_ready() && maze.level.plane.is_none());
        let here = maze.zip(place.cell());
        let wanted = here.map(|(maze, cell)| (maze.level.version, cell));
        if state.drawn == wanted && !hint.is_changed() {
            continue;
        }
        let drawn = std::mem::replace(&mut state.drawn, wanted);
        if let Some(old) = state.arrows.take() {
            commands.entity(old).try_despawn();
        }
        let Some((maze, cell)) = here else { continue };
        let same_maze = drawn.map(|drawn| drawn.0) == wanted.map(|wanted| wanted.0);
        let walked = state.route.iter().take(4).position(|&next| next == cell);
        if let Some(walked) = walked.filter(|_| same_maze) {
            state.route.drain(..walked);
        } else {
            let route = maze.route_to_exit(cell, keyring.copied());
            state.route = route.map_or_else(Vec::new, |route| route.cells().to_vec());
        }
        let quads = arrows(&maze, &state.route, hint.cells);
        if !quads.is_empty() {
            let mesh = Mesh3d(meshes.add(quads.into_mesh()));
            let material = MeshMaterial3d(palette.exit.clone());
            let arrows = commands.spawn((mesh, material, NotShadowCaster, ChildOf(maze.entity())));
            state.arrows = Some(arrows.id());
        }
    }
}

fn arrows(maze: &MazeView, route: &[Cell], cells: usize) -> Quads {
    // The way back from a key or a lever would be drawn over the way to it.
    let waiting = |cell: &Cell| {
        let lies_here = |key: &Key| key.cell == *cell && maze.state().holder(key.id).is_none();
        maze.dungeon().is_some_and(|dungeon| {
            dungeon.keys().iter().any(lies_here)
                || maze.state().lever_to_pull(dungeon, *cell).is_some()
        })
    };
    let route = &route[..route.len().min(cells.saturating_add(1))];
    let route = route.split_inclusive(waiting).next().unwrap_or_default();
    let size = maze.layout().cell_size / 14.0;
    let mut quads = Quads::new(Vec3::ZERO);
    let points = (maze.layout()).waypoints(maze.passages(), maze.dungeon(), route);
    for leg in points.windows(2) {
        let (ahead, length) = (leg[1] - leg[0]).normalize_and_length();
        let side = ahead.cross(Vec3::Y).normalize_or(Vec3::X) * size;
        let lift = Vec3::Y * if ahead.y.abs() > 0.01 { RISER } else { 0.03 };
        let count = (length / (5.0 * size)).round().max(1.0);
        for arrow in 0..count as u32 {
            let tip = leg[0].lerp(leg[1], (arrow as f32 + 0.6) / count) + lift;
            let (back, thick) = (-ahead * size, -ahead * size * 0.6);
            for wing in [side, -side] {
                let (notch, end) = (tip + thick, back + wing);
                quads.quad([tip, notch, notch + end, tip + end]);
            }
        }
    }
    quads
}

pub(crate) fn erase(
    removed: OnRemove<Hint>,
    mut commands: Commands,
    mut states: Query<&mut HintState>,
) {
    if let Ok(mut state) = states.get_mut(removed.entity)
        && let Some(arrows) = std::mem::take(&mut *state).arrows
    {
        commands.entity(arrows).try_despawn();
    }
}
