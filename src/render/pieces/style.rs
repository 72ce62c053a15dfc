//! Which material or scene applies where.

use bevy::{light::NotShadowCaster, platform::collections::HashMap, prelude::*};

use crate::{
    dungeon::{DoorId, DoorKind, Room},
    geometry::{ChunkSnapshot, MazeLayout, Role},
    grid::Cell,
    render::{
        MazeMaterials, MazeScenes, Part, Surface, Theme,
        art::{materials::Standard, palette::Palette, scenes::Model, theme_assets::Look},
        meshes::shared::{Form, SharedMesh},
    },
    sight::Sight,
    world::LevelSnapshot,
};

/// One maze's art.
pub(super) struct Style {
    pub(super) maze: Entity,
    pub(super) look: Option<Look>,
    /// By zone, if any differs from that.
    pub(super) zone_looks: Vec<Look>,
    pub(super) palette: Palette,
    pub(super) materials: MazeMaterials,
    pub(super) scenes: MazeScenes,
    /// A game's own models of props, by their paths.
    pub(super) prop_scenes: HashMap<String, Handle<WorldAsset>>,
    /// The same for modelled rooms.
    pub(super) room_scenes: HashMap<String, Handle<WorldAsset>>,
    /// Props, terrain or modelled rooms.
    pub(super) has_interiors: bool,
    pub(super) seed: u64,
}

/// One thing that is drawn for a piece.
pub(crate) enum Visual {
    Shared(SharedMesh, Standard),
    Mesh(Box<Mesh>, Standard),
    /// Placed in the piece's own space.
    Scene(Model, Transform),
    /// Several, placed together.
    Group(Transform, Vec<Visual>),
    /// With components that place, animate or hide it.
    With(
        Box<Visual>,
        Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>,
    ),
}

impl Visual {
    pub(super) fn shared(form: Form, size: Vec3, material: &Standard) -> Self {
        Self::Shared(SharedMesh::new(form, size), material.clone())
    }

    /// A shape of light, which casts no shadow.
    pub(super) fn glow(form: Form, size: Vec3, material: &Standard) -> Self {
        Self::shared(form, size, material).with(NotShadowCaster)
    }

    pub(super) fn with(self, bundle: impl Bundle) -> Self {
        let insert = move |entity: &mut EntityWorldMut| {
            entity.insert(bundle);
        };
        Self::With(self.into(), Box::new(insert))
    }
}

/// A style, and the chunk that it is applied to.
#[derive(Clone, Copy)]
pub(crate) struct ChunkStyle<'a> {
    pub(super) style: &'a Style,
    pub(super) snapshot: &'a ChunkSnapshot,
    pub(super) level: &'a LevelSnapshot,
    pub(super) layout: &'a MazeLayout,
    /// The level's, until it is [narrowed](Self::at) to a zone.
    pub(super) look: Option<&'a Look>,
    pub(super) theme: Option<&'a Theme>,
    pub(super) doors_open: &'a Sight<'a>,
    /// The level as it is dressed: secret doors are wall, and other doors are openings.
    pub(super) secrets_shut: &'a Sight<'a>,
}

impl<'a> ChunkStyle<'a> {
    /// With the theme of something that is in, or between, some cells. A doorway has its room's.
    pub(super) fn at(self, cells: &[Cell]) -> Self {
        let zoned = cells
            .iter()
            .filter_map(|&it| Some((it, self.zone_look(it)?)));
        let look = zoned
            .min_by_key(|it| self.room(it.0).is_none())
            .map(|it| it.1)
            .or(self.look);
        Self {
            look,
            theme: look.map(|it| &it.theme),
            ..self
        }
    }

    fn zone_look(self, cell: Cell) -> Option<&'a Look> {
        let dungeon = self
            .level
            .dungeon
            .as_ref()
            .filter(|_| self.has_zone_looks())?;
        self.style.zone_looks.get(dungeon.zone_at(cell)?.0 as usize)
    }

    pub(super) fn has_zone_looks(self) -> bool {
        !self.style.zone_looks.is_empty()
    }

    /// The least of `relief` and that of the zones beside a point, so that faces of two themes still meet.
    pub(super) fn relief_at(self, point: Vec3, relief: f32) -> f32 {
        let reach = 0.51 * self.layout.wall_thickness;
        let around = itertools::iproduct!([-reach, reach], [-reach, reach])
            .take_while(|_| self.has_zone_looks());
        let cells = around.map(|(x, z)| self.layout.cell_at(point + Vec3::new(x, 0.01, z)));
        cells
            .filter_map(|it| self.zone_look(it))
            .fold(relief, |least, it| least.min(it.theme.relief))
    }

    /// Whether the chunk is on the top floor of a maze that has no roof.
    pub(super) fn is_under_sky(self) -> bool {
        self.snapshot.is_top_floor() && !self.layout.roof
    }

    /// Whether a cell in or beside the chunk, on its floor or the one below, is solid rock.
    pub(super) fn is_rock(self, cell: Cell) -> bool {
        self.level.grid.contains(cell) && !self.snapshot.is_clear(cell)
    }

    /// Whether no wall or slab shows in a cell, since it is solid or a cave's rock lines it.
    pub(super) fn is_hidden(self, cell: Cell) -> bool {
        self.is_rock(cell) || (self.level.obstacles.terrain()).is_some_and(|it| it.is_lined(cell))
    }

    /// Whether a wall of full height stands on a point of a floor.
    pub(super) fn is_wall_at(self, foot: Vec3) -> bool {
        // Above the rails, and under the caps on rock.
        let headroom = self.layout.headroom();
        let height = (headroom - 1.01 * self.layout.slab_thickness).max(headroom / 2.0);
        self.doors_open.is_buried(foot + Vec3::Y * height)
    }

    /// Whether a door's shut leaf hides what is behind it. Bars do not, and a game's scene may not.
    pub(super) fn is_opaque(self, door: DoorId) -> bool {
        let door = (self.level.dungeon.as_ref()).and_then(|it| it.doors().get(door.0 as usize));
        let has_scene = |part| self.style.scenes.has(part);
        door.is_some_and(|door| match door.kind {
            DoorKind::Secret => true,
            DoorKind::Plain => door.lock.is_none() && !has_scene(Part::Door),
            DoorKind::Shortcut => !has_scene(Part::Door) && !has_scene(Part::ShortcutDoor),
            _ => false,
        })
    }

    /// How much a wall's good side wants to face a cell: the lower, the more. A room with a scene
    /// of its own comes first, then any room, any floor, and the outside, which may be seen.
    pub(super) fn front_rank(self, part: Part, cell: Cell) -> u8 {
        match self.room(cell) {
            Some(room) if self.style.scenes.has_own(part, &room.kind) => 0,
            Some(_) => 1,
            None if self.snapshot.is_clear(cell) => 2,
            None => 3 + u8::from(self.level.passages().contains(cell)),
        }
    }

    /// The room that has a cell, or the tall one that makes it hollow.
    pub(super) fn room(self, cell: Cell) -> Option<&'a Room> {
        let is_hollow = self.snapshot.is_hollow(cell);
        self.snapshot.rooms.iter().find(|room| {
            let (floor, height) = (room.min.floor, if is_hollow { room.height } else { 1 });
            (floor..floor + height as i32).contains(&cell.floor)
                && room.contains(Cell { floor, ..cell })
        })
    }

    /// The material of something that is in, or between, some cells: on the floor of the first, or
    /// else of the chunk. A tall room has the materials of its own floor all the way up.
    pub(super) fn material(self, surface: Surface, cells: &[Cell]) -> &'a Standard {
        let place = cells.first().unwrap_or(&self.snapshot.min);
        let materials = &self.style.materials;
        let hall = cells.iter().find(|&&cell| self.snapshot.is_hollow(cell));
        let hall = hall.and_then(|&cell| self.room(cell));
        let floor = hall.map_or(place.floor, |hall| hall.min.floor);
        let mut rooms = cells.iter().filter_map(|&cell| self.room(cell));
        let room = rooms.find(|room| materials.has_own(surface, &room.kind));
        let themed = || self.at(cells).look?.surface(surface);
        let own = materials.get(surface, floor, room.map(|room| room.kind.as_str()));
        own.or_else(themed)
            .unwrap_or_else(|| self.style.palette.surface(surface, floor))
    }

    /// The material of most of a wall, a floor or a roof.
    pub(super) fn main_material(self, role: &Role) -> &'a Standard {
        match role {
            Role::Floor(_) => self.material(Surface::Floor, &[]),
            _ => self.material(Surface::Wall, &[]),
        }
    }

    /// The colour that a door shares with its levers, as it does on the minimap and in pictures.
    pub(super) fn lever_material(self, door: DoorId) -> &'a Standard {
        let first = (self.level.dungeon.as_ref()).and_then(|it| it.first_lever(door));
        self.style.palette.lever(first.unwrap_or(0))
    }

    /// The scene for a whole piece that is in, or between, some cells.
    pub(super) fn part(self, part: Part, cells: &[Cell]) -> Option<Visual> {
        let scene = self.scene(part, *cells.iter().max()?, cells)?;
        Some(Visual::Scene(scene, Transform::IDENTITY))
    }

    /// The scene of something that is in, or between, some cells. `place` picks among equals.
    pub(super) fn scene(self, part: Part, place: Cell, cells: &[Cell]) -> Option<Model> {
        let rooms = cells.iter().filter_map(|&cell| self.room(cell));
        // A room that has a scene of its own decides, or else the first.
        let room = rooms.min_by_key(|room| !self.style.scenes.has_own(part, &room.kind));
        let kind = room.map(|room| room.kind.as_str());
        self.style.scenes.pick(part, place, kind, self.style.seed)
    }
}
