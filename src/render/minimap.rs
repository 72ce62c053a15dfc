mod canvas;
mod marks;
mod picture;
mod secrets;

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    grid::{Cell, MazeSize},
    world::{
        CellSet, DungeonState, Keyring, LevelVersion, MazeView, Mazes, SeenCells, Whereabouts,
    },
};

/// How far an explorer sees, in cells.
const SIGHT: f32 = 12.0;

/// The maximum radius.
const WIDEST: u32 = 64;

/// How many headings the arrow can show.
const HEADINGS: f32 = 32.0;

/// A UI node that maps the floor around an [`Explorer`](crate::world::Explorer), north up.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_maze::prelude::*;
/// fn add_map(mut commands: Commands, player: Single<Entity, With<Explorer>>) {
///     commands.spawn(Minimap::new(*player));
/// }
/// ```
///
/// It is placed in the top right corner unless you give it a `Node`. It draws only the cells around
/// the explorer, so its cost does not depend on the maze's size. While hidden, it still records
/// which cells are seen.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component)]
#[require(Node = corner(), ImageNode, MinimapState)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::minimap"]
pub struct Minimap {
    /// The explorer that the map follows.
    #[entities]
    pub explorer: Entity,
    /// How many cells it shows to each side of the explorer: 8 by default, and 64 at most.
    pub radius: u32,
    /// Fog of war: whether to hide what the explorer has not seen. True by default. Either way, an
    /// undiscovered secret door is drawn as a wall, and the cells that only it leads to are hidden.
    pub fog: bool,
    /// Whether to show the whole floor without scrolling, if the floor is at most 129 cells each
    /// way. False by default. Give it a large `Node` for a full-screen map.
    #[reflect(default)]
    pub whole: bool,
}

impl Minimap {
    /// A map that follows `explorer`.
    pub fn new(explorer: Entity) -> Self {
        Self {
            explorer,
            radius: 8,
            fog: true,
            whole: false,
        }
    }

    /// Sets [`radius`](Self::radius).
    pub fn with_radius(self, radius: u32) -> Self {
        Self { radius, ..self }
    }

    /// Sets [`fog`](Self::fog).
    pub fn with_fog(self, fog: bool) -> Self {
        Self { fog, ..self }
    }

    /// Sets [`whole`](Self::whole).
    pub fn with_whole(self, whole: bool) -> Self {
        Self { whole, ..self }
    }

    /// The cell in its middle, and how many it shows to each side of that.
    fn frame(&self, bounds: Option<MazeSize>, explorer: Cell) -> (Cell, i32) {
        match bounds.filter(|size| self.whole && size.cols.max(size.rows) / 2 <= WIDEST) {
            Some(size) => {
                let [cols, rows] = [size.cols, size.rows].map(|count| count as i32 / 2);
                (Cell::new(cols, rows, explorer.floor), cols.max(rows) + 1)
            }
            None => (explorer, self.radius.min(WIDEST) as i32),
        }
    }
}

fn corner() -> Node {
    Node {
        position_type: PositionType::Absolute,
        top: px(12),
        right: px(12),
        width: vmin(36),
        height: vmin(36),
        ..default()
    }
}

/// What a minimap has seen, and what it last drew.
#[derive(Component, Default)]
pub(crate) struct MinimapState {
    seen: CellSet,
    /// The cell, the heading and the level.
    drawn: Option<(Cell, i32, LevelVersion)>,
    image: Option<Handle<Image>>,
    behind_secrets: secrets::BehindSecrets,
}

/// The cells of its own floor that someone who stands in a cell sees, looking all round.
fn look_around(maze: &MazeView, from: Cell) -> Vec<Cell> {
    let layout = maze.layout();
    let eye = layout.standing_point(maze.passages(), from) + Vec3::Y * 0.9 * layout.body_height;
    let range = SIGHT * layout.cell_size;
    let mut cells = maze.look(Vec3::ONE, |sight| {
        sight.cells_in_view(eye, Vec3::ZERO, TAU, range)
    });
    // The list is exact only for the eye's floor, and fog must not lift from what was never seen.
    cells.retain(|cell| cell.floor == layout.cell_at(eye).floor);
    cells.push(from);
    cells
}

pub(crate) fn update(
    mut commands: Commands,
    mut minimaps: Query<(Ref<Minimap>, &mut MinimapState, &mut ImageNode)>,
    explorers: Query<(&Whereabouts, &GlobalTransform, Option<&Keyring>)>,
    played: Query<(), Changed<DungeonState>>,
    mut images: ResMut<Assets<Image>>,
    mazes: Mazes,
) {
    for (minimap, mut state, mut node) in &mut minimaps {
        let Ok((place, body, keyring)) = explorers.get(minimap.explorer) else {
            continue;
        };
        let maze = place.maze().and_then(|maze| mazes.get(maze));
        let Some((maze, cell)) = maze.filter(MazeView::is_ready).zip(place.cell()) else {
            if state.image.is_none() && node.color != Color::NONE {
                node.color = Color::NONE;
            }
            continue;
        };
        let (version, keyring) = (maze.level.version, keyring.copied());
        if state.drawn.is_none_or(|drawn| drawn.2.id != version.id) {
            let saved = maze.seen.by(keyring).filter(|_| maze.level.restored);
            state.seen = saved.cloned().unwrap_or_default();
        }
        let ahead = maze.level.plane.map_or(body.forward(), |_| body.up());
        let forward = maze.level.vector_to_local(*ahead).xz();
        let heading = (forward.to_angle() / TAU * HEADINGS).round() as i32;
        let wanted = Some((cell, heading, version));
        let drawn = std::mem::replace(&mut state.drawn, wanted);
        let sees_the_same = drawn.is_some_and(|drawn| (drawn.0, drawn.2) == (cell, version))
            && !minimap.is_changed()
            && !played.contains(maze.entity());
        let mut cells = if !sees_the_same {
            look_around(&maze, cell)
        } else if drawn != wanted {
            Vec::new()
        } else {
            continue;
        };
        cells.retain(|&cell| state.seen.insert(cell));
        if !cells.is_empty() {
            let record = SeenCells::record(keyring, cells);
            commands.entity(maze.entity()).queue_silenced(record);
        }
        let forward = Vec2::from_angle(heading as f32 * TAU / HEADINGS);
        if !minimap.fog {
            state.behind_secrets.update(&maze);
        }
        let square = maze.level.square_under(cell);
        let (center, radius) = minimap.frame(maze.level.bounds(), square);
        let image = picture::draw(&maze, center, (cell, forward), radius, |cell| {
            !minimap.fog && !state.behind_secrets.contains(cell) || state.seen.contains(cell)
        });
        if let Some(mut shown) = state.image.as_ref().and_then(|it| images.get_mut(it)) {
            *shown = image;
            continue;
        }
        (node.image, node.color) = (images.add(image), Color::WHITE);
        state.image = Some(node.image.clone());
    }
}
