use bevy::{prelude::*, world_serialization::WorldInstanceReady};

use super::materials::Zone;
use crate::{generate::random, grid::Cell};

/// A part of the maze that [`MazeScenes`] can replace. Each variant says where the scene's origin
/// is placed.
///
/// Y is up, and the front is −Z. Model scenes to the layout's dimensions, or adjust them with
/// [`MazeScenes::fitted`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::scenes"]
pub enum Part {
    /// One closed side of a cell, from post to post, visible from both sides. Placed on the floor
    /// at its centre, with its length along X and its front towards its room, or else towards a
    /// walkable cell.
    WallSide,
    /// A post, where walls meet or end. Placed on the floor at its centre.
    Post,
    /// A cell's floor, placed at the centre of its surface. Cells with a hole in the floor keep
    /// their default mesh.
    FloorTile,
    /// A cell's ceiling, placed at its centre under the slab. Cells with a hole in the ceiling keep
    /// their default mesh.
    CeilingTile,
    /// A ladder, placed on the floor under the centre of the hatch. The rungs belong half a hatch
    /// to the front.
    Ladder,
    /// A flight of stairs, placed at the centre of its lowest edge and rising towards the front.
    Stairs,
    /// A door frame, placed on the floor at the centre of the doorway, with its width along X.
    DoorFrame,
    /// The leaf of a plain or locked door, placed like its frame. It rolls up when the door opens.
    Door,
    /// A key, placed on the floor at the centre of its cell, or on top of its stand. It spins slowly.
    Key,
    /// The entrance, placed on the floor at the centre of its cell and facing an open side.
    Entrance,
    /// An exit, placed on the floor at the centre of its cell.
    Exit,
    /// A whole room, which replaces the inner faces of its walls, floor and ceiling. Placed on the
    /// floor at its centre, and rotated and mirrored with its template. Mirroring requires
    /// double-sided materials. An opening that gets no door shows a plain wall, half a wall's
    /// thickness further back.
    Room,
    /// A window's bars and frame, placed like a door's frame.
    Window,
    /// The leaf of a door that a lever opens, placed and moved like [`Door`](Self::Door).
    LeverDoor,
    /// The leaf of a shortcut, placed and moved like [`Door`](Self::Door), which is the fallback.
    ShortcutDoor,
    /// The bar across an unopened shortcut, placed like its frame. It belongs at the back.
    Bar,
    /// The sign on a door that is held shut, placed like its frame.
    Hold,
    /// A lever's base. Placed on the wall facing the room, or else lying face up on the floor.
    Lever,
    /// A lever's handle, placed like its base and pointing to the front. It is tilted up about X,
    /// and swings down when it is pulled.
    LeverHandle,
    /// A wall joint that runs straight through a post, along X. It is one cell long and one floor
    /// high, and is placed half a slab below the floor at the post's centre. If it is set, joints
    /// replace every [`WallSide`](Self::WallSide), and door frames and windows must reach from the
    /// centre of one post to the centre of the next.
    ///
    /// Copies scaled to half length replace any other joint that is missing, and fill the space
    /// beside doorways.
    WallStraight,
    /// The joint whose walls reach half a cell towards −X and +Z.
    WallCorner,
    /// The joint whose walls reach half a cell towards −X, +X and +Z.
    WallTee,
    /// The joint of four walls.
    WallCrossing,
    /// The cap on a wall that comes from −X and ends in the middle of the post.
    WallEnd,
    /// A torch or a banner, on every third cell of a wall, or in place of a theme's lamps. Placed
    /// on the wall's face a little above head height, facing the room.
    WallProp,
}

/// Where a scene applies, and how it is fitted. Stored scenes hold the first three variants by name.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[type_path = "bevy_maze::render::scenes"]
enum Placing {
    Everywhere,
    Floor(i32),
    Room(String),
    Fitted(Zone, Fitting),
}

/// What makes a kit's scene into a part.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[type_path = "bevy_maze::render::scenes"]
pub(crate) struct Fitting {
    pub(crate) transform: Transform,
    pub(crate) nodes: Option<Nodes>,
}

/// A named node, which is the only one shown of a scene, or the only one not.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[type_path = "bevy_maze::render::scenes"]
pub(crate) struct Nodes {
    name: String,
    only: bool,
}

/// A scene that was picked for a place.
#[derive(Clone)]
pub(crate) struct Model {
    pub(crate) scene: Handle<WorldAsset>,
    pub(crate) fitting: Option<Fitting>,
}

impl Placing {
    /// See [`Zone::fit`].
    fn fit(&self, floor: i32, room: Option<&str>) -> Option<u8> {
        match self {
            Self::Everywhere => Zone::Everywhere.fit(floor, room),
            Self::Floor(own) => Zone::Floor(*own).fit(floor, room),
            Self::Room(kind) => (Some(kind.as_str()) == room).then_some(Zone::ROOM_FIT),
            Self::Fitted(zone, _) => zone.fit(floor, room),
        }
    }

    fn into_parts(self) -> (Zone, Fitting) {
        match self {
            Self::Everywhere => (Zone::Everywhere, default()),
            Self::Floor(floor) => (Zone::Floor(floor), default()),
            Self::Room(kind) => (Zone::Room(kind), default()),
            Self::Fitted(zone, fitting) => (zone, fitting),
        }
    }
}

/// Custom scenes (3D models) for the parts of a maze. Put it on the maze entity.
///
/// Scenes replace only the visuals: the colliders stay merged. If a part has several scenes, the
/// maze's seed picks one for each place, deterministically. Changing this component rebuilds the
/// visuals.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::render::scenes"]
pub struct MazeScenes(Vec<(Part, Placing, Handle<WorldAsset>)>);

impl MazeScenes {
    /// Adds a scene for the whole maze.
    pub fn with(mut self, part: Part, scene: Handle<WorldAsset>) -> Self {
        self.0.push((part, Placing::Everywhere, scene));
        self
    }

    /// Adds a scene for one floor. It overrides the scenes for the whole maze.
    pub fn with_on_floor(mut self, floor: i32, part: Part, scene: Handle<WorldAsset>) -> Self {
        self.0.push((part, Placing::Floor(floor), scene));
        self
    }

    /// Adds a scene for a dungeon's rooms of one kind. It overrides all other scenes.
    pub fn with_in_room(
        mut self,
        kind: impl Into<String>,
        part: Part,
        scene: Handle<WorldAsset>,
    ) -> Self {
        self.0.push((part, Placing::Room(kind.into()), scene));
        self
    }

    /// Transforms the most recently added scene, so that it lies as its [`Part`] requires.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_maze::prelude::*;
    /// # let torch = Handle::default();
    /// let about = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI));
    /// let scenes = MazeScenes::default().with(Part::WallProp, torch).fitted(about);
    /// ```
    pub fn fitted(self, transform: Transform) -> Self {
        self.refit(|fitting| fitting.transform = transform)
    }

    /// Hides a named node of the most recently added scene, such as the leaf in a kit's doorway.
    pub fn without_node(self, name: impl Into<String>) -> Self {
        let (name, only) = (name.into(), false);
        self.refit(|fitting| fitting.nodes = Some(Nodes { name, only }))
    }

    /// Shows only one named node of the most recently added scene, with its children.
    pub fn only_node(self, name: impl Into<String>) -> Self {
        let (name, only) = (name.into(), true);
        self.refit(|fitting| fitting.nodes = Some(Nodes { name, only }))
    }

    fn refit(mut self, change: impl FnOnce(&mut Fitting)) -> Self {
        if let Some((_, placing, _)) = self.0.last_mut() {
            let (zone, mut fitting) = placing.clone().into_parts();
            change(&mut fitting);
            *placing = Placing::Fitted(zone, fitting);
        }
        self
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        self.0.iter().any(|entry| entry.0 == part)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether rooms of a kind have a scene of their own for a part.
    pub(crate) fn has_own(&self, part: Part, kind: &str) -> bool {
        (self.0.iter())
            .any(|(own, zone, _)| *own == part && zone.fit(0, Some(kind)) == Some(Zone::ROOM_FIT))
    }

    /// The scene at `place`, which is a cell or a tile: the same for a seed whenever it is built.
    pub(crate) fn pick(
        &self,
        part: Part,
        place: Cell,
        room: Option<&str>,
        seed: u64,
    ) -> Option<Model> {
        let own = self.0.iter().filter(|entry| entry.0 == part);
        let fit = |placing: &Placing| placing.fit(place.floor, room);
        let closest = own.clone().filter_map(|entry| fit(&entry.1)).max()?;
        let mut choices = own.filter(|entry| fit(&entry.1) == Some(closest));
        let floor_and_part = u64::from(place.floor as u32) << 8 | part as u64;
        let col_and_row = u64::from(place.col as u32) << 32 | u64::from(place.row as u32);
        let level = random::derive(seed, "scene", floor_and_part);
        let roll = random::derive(level, "place", col_and_row) % choices.clone().count() as u64;
        let (_, placing, scene) = choices.nth(roll as usize)?;
        let fitting = match placing {
            Placing::Fitted(_, fitting) => Some(fitting.clone()),
            _ => None,
        };
        let scene = scene.clone();
        Some(Model { scene, fitting })
    }
}

/// Leaves out the nodes of a kit's scene that a part does not want.
pub(crate) fn hide_unwanted_nodes(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    filters: Query<&Nodes>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    (names, meshes): (Query<&Name>, Query<(), With<Mesh3d>>),
) {
    let Ok(Nodes { name, only }) = filters.get(ready.entity) else {
        return;
    };
    let is_named = |entity: Entity| names.get(entity).is_ok_and(|it| it.as_str() == name);
    let all = || children.iter_descendants(ready.entity);
    if !all().any(is_named) {
        let known: Vec<&Name> = all().filter_map(|it| names.get(it).ok()).collect();
        warn_once!("a scene of MazeScenes has no node {name:?}: it has {known:?}");
    }
    for mesh in all().filter(|&entity| meshes.contains(entity)) {
        if (is_named(mesh) || parents.iter_ancestors(mesh).any(is_named)) != *only {
            commands.entity(mesh).try_insert(Visibility::Hidden);
        }
    }
}
