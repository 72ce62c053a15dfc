//! Themes: a complete visual style, as plain data.

mod presets;

use bevy::prelude::*;

use crate::{
    grid::MazeError,
    world::{LampLight, Lighting, check_color, check_range},
};

/// A complete visual style that needs no asset files: procedural materials, trim and lighting. Put
/// it on the maze entity.
///
/// Start from [`keep`](Self::keep), [`cave`](Self::cave), [`crypt`](Self::crypt), [`sewer`](Self::sewer), [`garden`](Self::garden) or
/// [`chamber`](Self::chamber), and change any field. Its [lighting](Self::lighting) also lights
/// a game's own meshes, and a game's own lights add to it. Colliders are not affected.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_maze::{prelude::*, render::Theme};
///
/// let mut theme = Theme::keep();
/// theme.wall.color = Color::srgb(0.7, 0.4, 0.3);
/// theme.lamp_spacing = 2;
/// let generator = MazeGenerator::new(MazeConfig::new(11, 11)).with(theme);
/// ```
///
/// [`MazeMaterials`](crate::render::MazeMaterials) and [`MazeScenes`](crate::render::MazeScenes)
/// override the theme. Changing it rebuilds the meshes. A theme with an invalid value is rejected
/// with [`MazeFailed`](crate::world::MazeFailed). A level is not ready until its textures are
/// generated.
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::theme"]
pub struct Theme {
    /// Walls, and the tops of solid cells and of the roof.
    pub wall: Finish,
    /// The top of floors.
    pub floor: Finish,
    /// The underside of the floor above, or of the roof.
    pub ceiling: Finish,
    /// Skirting, cornices, pillars, arches and steps.
    pub trim: Finish,
    /// The leaves of doors.
    pub door: Finish,
    /// Beams, handrails and ladders.
    pub wood: Finish,
    /// Bars, hinges and the holders of lamps.
    pub iron: Finish,
    /// How far walls and ceilings bulge and recede, which also rounds their corners: 0 to 0.15 m.
    pub relief: f32,
    /// Whether walls have skirting and a cornice.
    pub mouldings: bool,
    /// Whether a pillar stands where a wall ends or turns, and at each post of a room.
    pub pillars: bool,
    /// Whether doorways are arched. Otherwise they have a square frame.
    pub arches: bool,
    /// Whether ceilings have beams.
    pub beams: bool,
    /// The ambient light. White shows each material in its own colour. It replaces Bevy's ambient
    /// light inside the maze.
    pub ambient: LinearRgba,
    /// The strength of the ambient occlusion in corners, from 0 to 1.
    pub occlusion: f32,
    /// The kind of lamp on the walls.
    pub lamp: Lamp,
    /// The distance between lamps along a wall: 1 to 100 cells.
    pub lamp_spacing: u32,
    /// How far a lamp's light reaches: 1 to 20 m.
    pub lamp_range: f32,
    /// The colour and intensity of the lamps at close range, and of the sun.
    pub light: LinearRgba,
    /// The direction towards the sun, in the maze entity's space. Cells open to the sky then get no
    /// lamps.
    pub sun: Option<Dir3>,
    /// The sky's colours: horizon, zenith and clouds. With `None`, no sky is drawn.
    pub sky: Option<[Color; 3]>,
}

/// A procedural material, with colour, normal and roughness maps.
#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::theme"]
pub struct Finish {
    /// The texture's pattern.
    pub pattern: Pattern,
    /// Its main colour.
    pub color: Color,
    /// The colour of its stains, moss or flecks.
    pub accent: Color,
    /// The width of the texture on a surface: 0.1 to 100 m. Repetition is less visible if it does
    /// not divide `cell_size`.
    pub metres: f32,
    /// The roughness, from 0 (a mirror) to 1 (matt).
    pub roughness: f32,
}

impl Finish {
    /// A matt finish whose texture is `metres` wide.
    pub const fn new(pattern: Pattern, color: Color, accent: Color, metres: f32) -> Self {
        Self {
            pattern,
            color,
            accent,
            metres,
            roughness: 0.8,
        }
    }
}

/// The pattern of a [`Finish`]'s texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::theme"]
pub enum Pattern {
    /// Courses of hewn blocks.
    Masonry,
    /// Large, finely dressed blocks.
    Ashlar,
    /// Paving slabs of many sizes.
    Flagstones,
    /// Boards with a grain.
    Planks,
    /// One piece of wood.
    Grain,
    /// Layered, broken rock.
    Rock,
    /// Earth with pebbles, and patches of the accent.
    Gravel,
    /// A clipped hedge.
    Leaves,
    /// Smooth square panels, a few in the accent.
    Panels,
    /// A mottled surface with no joints.
    Plain,
    /// An even coat of paint.
    Paint,
    /// Small, even bricks.
    Bricks,
}

/// The lamps on a [`Theme`]'s walls. [`Part::WallProp`](crate::render::Part::WallProp) overrides
/// their model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
#[type_path = "bevy_maze::render::theme"]
pub enum Lamp {
    /// No lamps, and no lamp light.
    None,
    /// A flame in an iron holder. Its light flickers.
    Torch,
    /// A steady, glowing strip.
    Panel,
}

impl Theme {
    /// Checks that each field is within its documented range. The plugin does so before it builds.
    pub fn check(&self) -> Result<(), MazeError> {
        for (name, finish) in self.finishes() {
            within(&format!("{name}.metres"), finish.metres, [0.1, 100.0])?;
            within(&format!("{name}.roughness"), finish.roughness, [0.0, 1.0])?;
            color(&format!("{name}.color"), finish.color)?;
            color(&format!("{name}.accent"), finish.accent)?;
        }
        within("relief", self.relief, [0.0, 0.15])?;
        within("occlusion", self.occlusion, [0.0, 1.0])?;
        within("lamp_spacing", self.lamp_spacing as f32, [1.0, 100.0])?;
        within("lamp_range", self.lamp_range, [1.0, 20.0])?;
        color("ambient", self.ambient.into())?;
        color("light", self.light.into())?;
        (self.sky.into_iter().flatten()).try_for_each(|it| color("sky", it))
    }

    /// Its light. The plugin puts this on the maze entity.
    pub fn lighting(&self) -> Lighting {
        let lamp = LampLight {
            flickers: self.lamp == Lamp::Torch,
            ..LampLight::new(self.light, self.lamp_range)
        };
        Lighting {
            ambient: self.ambient,
            occlusion: self.occlusion,
            lamp: (self.lamp != Lamp::None).then_some(lamp),
            lamp_spacing: self.lamp_spacing,
            sun: self.sun.map(|sun| (sun, self.light)),
        }
    }

    /// Its finishes, each with the name of its field.
    pub(crate) fn finishes(&self) -> [(&'static str, Finish); 7] {
        [
            ("wall", self.wall),
            ("floor", self.floor),
            ("ceiling", self.ceiling),
            ("trim", self.trim),
            ("door", self.door),
            ("wood", self.wood),
            ("iron", self.iron),
        ]
    }
}

fn color(name: &str, color: Color) -> Result<(), MazeError> {
    check_color(format_args!("the theme's {name}"), color.to_linear())
}

fn within(name: &str, value: f32, range: [f32; 2]) -> Result<(), MazeError> {
    check_range(format_args!("the theme's {name}"), value, range)
}
