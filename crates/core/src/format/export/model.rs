//! A level's pieces, and the names and data that every export gives them.

use std::collections::BTreeMap;

use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use serde_json::{Value, json};

use crate::{
    dungeon::{DoorKind, Heightfield},
    format::{Level, check_limit, json::decimals},
    geometry::{MazeLayout, Piece, Role, Shape, TerrainPart, TiledPlan, WallEntities},
    grid::MazeError,
};

/// The maximum number of ladders, doors, props, spawn points and other markers in a model.
const MAX_MARKERS: usize = 1 << 17;

pub(super) struct Model {
    pub(super) pieces: Vec<Piece>,
    pub(super) layout: MazeLayout,
    pub(super) floors: u32,
    /// Where simulators have their origin: the south-west corner of the cells on the ground floor,
    /// or the origin of the robot's map that the level came from.
    pub(super) origin: Vec3,
    pub(super) seed: Option<u64>,
}

/// What a solid piece is made of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Surface {
    Floor,
    Wall,
    Roof,
    Stairs,
    Door,
    Window,
    Prop,
}

impl Surface {
    pub(super) const ALL: [Self; 7] = [
        Self::Floor,
        Self::Wall,
        Self::Roof,
        Self::Stairs,
        Self::Door,
        Self::Window,
        Self::Prop,
    ];

    pub(super) fn of(role: &Role) -> Option<Self> {
        Some(match role {
            Role::Floor(_) => Self::Floor,
            Role::Wall(_) => Self::Wall,
            Role::Roof(_) => Self::Roof,
            Role::Terrain(it) if it.part == TerrainPart::Model => Self::Wall,
            Role::Terrain(it) if it.part == TerrainPart::Ceiling => Self::Roof,
            Role::Terrain(it) if it.part != TerrainPart::Water => Self::Floor,
            Role::Stairs(_) => Self::Stairs,
            Role::Door(door) if door.kind == DoorKind::Window => Self::Window,
            Role::Door(_) => Self::Door,
            Role::Prop(prop) if prop.solid => Self::Prop,
            _ => return None,
        })
    }

    pub(super) fn name(self) -> &'static str {
        ["floor", "wall", "roof", "stairs", "door", "window", "prop"][self as usize]
    }

    pub(super) fn rgba(self) -> [f32; 4] {
        match self {
            Self::Floor => [0.3, 0.28, 0.26, 1.0],
            Self::Wall => [0.62, 0.6, 0.56, 1.0],
            Self::Roof => [0.42, 0.41, 0.4, 1.0],
            Self::Stairs => [0.55, 0.45, 0.32, 1.0],
            Self::Door => [0.4, 0.2, 0.08, 1.0],
            Self::Window => [0.4, 0.6, 0.8, 0.4],
            Self::Prop => [0.6, 0.38, 0.16, 1.0],
        }
    }
}

/// A piece that stands for something, such as the start or a key.
pub(super) struct Marker<'a> {
    pub(super) piece: &'a Piece,
    /// Unique in the model, and safe in every format.
    pub(super) name: String,
    pub(super) data: Value,
}

impl Model {
    /// Simulators collide only with convex shapes, so for them `as_boxes` replaces triangle meshes.
    pub(super) fn new(level: &Level, as_boxes: bool) -> Result<Self, MazeError> {
        let size = level.finite_size()?;
        let layout = level.measures().with_wall_entities(WallEntities::PerRun);
        layout.check_model()?;
        let points = level.spawn_points()?;
        // Only hatches and stairs depend on the body. A flat level may be for a robot of any size.
        let (mut pieces, mut origin): (Vec<Piece>, _) = if let Some(maze) = level.tiled() {
            let is_roomy = size.floors == 1 && layout.wall_thickness <= layout.cell_size / 2.0;
            let plan = match is_roomy {
                true => TiledPlan { maze, layout },
                false => layout.tiled(maze)?,
            };
            let corners = maze.cells().flat_map(|cell| plan.outline(cell));
            let corner = corners.reduce(|a, b| Vec3::new(a.x.min(b.x), 0.0, a.z.max(b.z)));
            (plan.pieces(&points).collect(), corner.unwrap_or_default())
        } else {
            let (maze, dungeon) = (level.square_maze()?, level.dungeon.as_ref());
            if size.floors > 1 {
                layout.check(maze)?;
            }
            let corner = Vec3::Z * size.rows as f32 * layout.cell_size;
            let pieces = layout.pieces_for_any_body(maze, dungeon, &points)?;
            (pieces.collect(), corner)
        };
        let terrain = (level.dungeon.as_ref().zip(level.maze()))
            .and_then(|(it, maze)| Heightfield::new(maze, it, &layout));
        for piece in pieces
            .iter_mut()
            .filter(|it| as_boxes && it.shape.mesh().is_some())
        {
            if let (Role::Terrain(part), Some(terrain)) = (&piece.role, &terrain) {
                piece.shape = Shape::Blocks(terrain.blocks(part));
                piece.transform.translation *= Vec3::Y;
            }
        }
        pieces.retain(|it| !matches!(it.role, Role::Terrain(_)) || it.shape != Shape::None);
        let is_fixed = |role: &Role| {
            matches!(
                role,
                Role::Wall(_) | Role::Floor(_) | Role::Roof(_) | Role::Terrain(_)
            )
        };
        let markers = pieces.iter().filter(|it| !is_fixed(&it.role)).count();
        let excess = "the model has more props, ladders, doors, spawn points and other markers";
        check_limit(markers, MAX_MARKERS, excess)?;
        if let Some(frame) = level.frame {
            let corner = Transform::from_xyz(frame.origin.x as f32, 0.0, -frame.origin.y as f32);
            let placed = corner.with_rotation(Quat::from_rotation_y(frame.yaw as f32))
                * Transform::from_translation(-std::mem::take(&mut origin));
            (pieces.iter_mut()).for_each(|piece| piece.transform = placed * piece.transform);
        }
        Ok(Self {
            pieces,
            layout,
            floors: size.floors,
            origin,
            seed: level.seed(),
        })
    }

    pub(super) fn floor_of(&self, piece: &Piece) -> usize {
        let floor = match piece.role {
            Role::Floor(slab) => slab.min.floor,
            Role::Roof(slab) => slab.min.floor,
            Role::Wall(wall) => wall.min.floor,
            _ => self.layout.cell_at(piece.transform.translation).floor,
        };
        floor.clamp(0, self.floors as i32 - 1) as usize
    }

    /// Doors, keys, props and rooms are numbered by their ids, and the rest in turn.
    pub(super) fn markers(&self) -> Vec<Marker<'_>> {
        let mut counts = BTreeMap::<&str, u32>::new();
        let marker = |piece| {
            let (kind, id, label, mut data) = describe(piece)?;
            let count = counts.entry(kind).or_default();
            let number = id.unwrap_or(std::mem::replace(count, *count + 1));
            let name = match (kind, number, label) {
                ("start" | "goal", 0, _) => kind.into(),
                _ => name(kind, number, label),
            };
            data["type"] = kind.into();
            data.as_object_mut()?.retain(|_, value| !value.is_null());
            Some(Marker { piece, name, data })
        };
        self.pieces.iter().filter_map(marker).collect()
    }
}

/// A name that is safe in every format, whatever the label.
pub(super) fn name(kind: &str, number: u32, label: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    match String::from_iter(label.chars().take(32).map(plain)).as_str() {
        "" => format!("{kind}_{number}"),
        short => format!("{kind}_{number}_{short}"),
    }
}

/// A marker's kind, id, label and data.
fn describe(piece: &Piece) -> Option<(&'static str, Option<u32>, &str, Value)> {
    Some(match &piece.role {
        Role::Entrance(it) => ("start", None, "", json!({"cell": it.cell})),
        Role::Exit(it) => ("goal", None, "", json!({"cell": it.cell})),
        Role::Ladder(it) => ("ladder", None, "", json!({"cell": it.cell})),
        Role::Stairs(it) => ("stairs", None, "", json!(it)),
        Role::Lever(it) => ("lever", None, "", json!(it)),
        Role::Key(it) => ("key", Some(it.id.0), "", json!(it)),
        Role::Door(it) => {
            let data = json!({"id": it.id, "kind": it.kind, "lock": it.lock, "locks": it.several_locks(), "from": it.between[0], "to": it.between[1]});
            ("door", Some(it.id.0), "", data)
        }
        Role::SpawnPoint(it) => {
            let data = json!({"tag": it.tag, "cell": it.cell, "room": it.room});
            ("spawn", None, &it.tag, data)
        }
        Role::Room(it) => {
            let data = json!({"id": it.id, "kind": it.kind, "purpose": it.purpose, "zone": it.zone, "min": it.min, "max": it.max, "depth": it.depth, "height": it.height});
            ("room", Some(it.id.0), &it.kind, data)
        }
        Role::Prop(it) => {
            let data = json!({"id": it.id, "kind": it.kind, "room": it.room, "size": decimals(it.size), "solid": it.solid, "on": it.on, "key": it.key});
            ("prop", Some(it.id.0), &it.kind, data)
        }
        Role::Wall(_) | Role::Floor(_) | Role::Roof(_) | Role::Lamp(_) | Role::Terrain(_) => {
            return None;
        }
    })
}
