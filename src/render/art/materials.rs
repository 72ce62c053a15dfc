use bevy::prelude::*;

pub(crate) type Standard = Handle<StandardMaterial>;

/// A kind of surface that [`MazeMaterials`] can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::materials"]
pub enum Surface {
    /// Walls, rails, and the tops of solid cells and of the roof.
    Wall,
    /// The top of floors.
    Floor,
    /// The underside of the floor above, or of the roof.
    Ceiling,
    /// Ladders.
    Ladder,
    /// The steps of stairs.
    Stairs,
    /// Door frames, and doors that have no lock.
    Door,
    /// The bars of windows, the portcullis of a lever, a shortcut's bands, and a lever's plate.
    Iron,
    /// A [`Theme`](crate::render::Theme)'s skirting, cornices, pillars and arches.
    Trim,
    /// A theme's beams and handrails.
    Beam,
    /// The wood of props, which their vertex colours make up to four times lighter. Their metal is
    /// [`Iron`](Self::Iron), and their stone is [`Trim`](Self::Trim).
    Furniture,
    /// The surface of the terrain's water.
    Water,
}

/// Where a material or scene applies.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[type_path = "bevy_maze::render::materials"]
pub(super) enum Zone {
    Everywhere,
    Floor(i32),
    Room(String),
}

impl Zone {
    pub(super) const ROOM_FIT: u8 = 2;

    pub(super) fn is_room(&self, kind: &str) -> bool {
        matches!(self, Self::Room(own) if own == kind)
    }

    /// How closely this fits a place: the higher, the closer.
    pub(super) fn fit(&self, floor: i32, room: Option<&str>) -> Option<u8> {
        match self {
            Self::Everywhere => Some(0),
            Self::Floor(own) => (*own == floor).then_some(1),
            Self::Room(kind) => (Some(kind.as_str()) == room).then_some(Self::ROOM_FIT),
        }
    }
}

/// Custom materials for a maze. Put it on the maze entity. Other surfaces keep their default.
///
/// A room's material overrides a floor's, which overrides the whole maze's. Meshes have tangents,
/// and texture coordinates in metres: load textures with a repeating sampler, and scale them with
/// `StandardMaterial::uv_transform`. Changing this component rebuilds the meshes.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Default)]
#[type_path = "bevy_maze::render::materials"]
pub struct MazeMaterials(Vec<(Surface, Zone, Handle<StandardMaterial>)>);

impl MazeMaterials {
    /// A material for the whole maze.
    pub fn with(self, surface: Surface, material: Handle<StandardMaterial>) -> Self {
        self.with_zone(surface, Zone::Everywhere, material)
    }

    /// A material for one floor.
    pub fn with_on_floor(
        self,
        floor: i32,
        surface: Surface,
        material: Handle<StandardMaterial>,
    ) -> Self {
        self.with_zone(surface, Zone::Floor(floor), material)
    }

    /// A material for the surfaces inside a dungeon's rooms of one kind.
    pub fn with_in_room(
        self,
        kind: impl Into<String>,
        surface: Surface,
        material: Handle<StandardMaterial>,
    ) -> Self {
        self.with_zone(surface, Zone::Room(kind.into()), material)
    }

    fn with_zone(mut self, surface: Surface, zone: Zone, material: Standard) -> Self {
        self.0.retain(|old| (old.0, &old.1) != (surface, &zone));
        self.0.push((surface, zone, material));
        self
    }

    pub(crate) fn get(
        &self,
        surface: Surface,
        floor: i32,
        room: Option<&str>,
    ) -> Option<&Standard> {
        let own = self.0.iter().filter(|entry| entry.0 == surface);
        let fitting = own.filter_map(|entry| Some((entry.1.fit(floor, room)?, &entry.2)));
        Some(fitting.max_by_key(|&(fit, _)| fit)?.1)
    }

    /// Whether rooms of a kind have a material of their own for a surface.
    pub(crate) fn has_own(&self, surface: Surface, kind: &str) -> bool {
        (self.0.iter()).any(|(own, zone, _)| *own == surface && zone.is_room(kind))
    }

    pub(crate) fn styles_room(&self, kind: &str) -> bool {
        self.0.iter().any(|(_, zone, _)| zone.is_room(kind))
    }
}
