//! What is kept of a room's model. Levels store it, so they open without the model's file.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use bevy_math::{IVec3, Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::floor_plan::FloorPlan;
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{grid::MazeError, layout::MazeLayout};

/// The most solid triangles in a model.
pub(crate) const MAX_TRIANGLES: usize = 100_000;

/// The most markers and optional parts in a model.
const MAX_MARKERS: usize = 1024;

/// The layouts for which a model remembers its floor plan.
const CACHED_PLANS: usize = 8;

/// The least area of the level that counts as a model's floor, in square metres.
const LEAST_FLOOR: f32 = 1.5;

/// Corners in millimetres and in the file's space, counterclockwise as seen from the front.
pub(crate) type Triangle = [IVec3; 3];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Contents {
    /// The index of the scene that was read.
    pub(crate) scene: usize,
    pub(crate) asks_for_furniture: bool,
    pub(crate) markers: Vec<Marker>,
    pub(crate) parts: Vec<Part>,
    /// Those that are always there.
    pub(crate) triangles: Vec<Triangle>,
}

/// A place that the artist has marked, in metres and in the file's space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Marker {
    pub(crate) kind: MarkerKind,
    /// A doorway's type, or a spawn point's tag.
    pub(crate) label: String,
    pub(crate) at: Vec3,
    /// The X and Z of its front.
    pub(crate) ahead: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkerKind {
    Doorway,
    Key,
    Lever,
    Spawn,
    Lamp,
}

/// A node that is not always drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Part {
    /// Its name, and how many nodes of that name come before it, depth first.
    pub(crate) node: (String, usize),
    pub(crate) shown: Shown,
    /// The middle of its meshes. It belongs to the nearest doorway.
    pub(crate) center: Vec3,
    /// Those that are there only while it is shown.
    pub(crate) triangles: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shown {
    /// It is a collision shape.
    Never,
    IfUsed,
    IfUnused,
}

impl MarkerKind {
    pub(crate) const ALL: [Self; 5] = [
        Self::Doorway,
        Self::Key,
        Self::Lever,
        Self::Spawn,
        Self::Lamp,
    ];

    pub(crate) fn name(self) -> &'static str {
        ["doorway", "key", "lever", "spawn", "lamp"][self as usize]
    }
}

/// A model's bounds and the height of its floor, in metres and in the file's space.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
    pub(crate) floor: f32,
}

type Plan = Result<Arc<FloorPlan>, MazeError>;

#[derive(Default)]
struct Shared {
    contents: Contents,
    extent: OnceLock<Result<Extent, MazeError>>,
    plans: Mutex<Vec<(MazeLayout, Plan)>>,
}

/// A model as it was read. Clones share it, and its floor plans.
#[derive(Clone)]
#[cfg_attr(feature = "bevy", derive(Asset, TypePath))]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::model")]
#[doc(hidden)]
pub struct ModelGeometry(Arc<Shared>);

pub(crate) fn metres(triangle: &Triangle) -> [Vec3; 3] {
    triangle.map(|it| it.as_vec3() / 1000.0)
}

impl ModelGeometry {
    pub(crate) fn new(contents: Contents) -> Result<Self, MazeError> {
        let count = contents
            .parts
            .iter()
            .map(|it| it.triangles.len())
            .sum::<usize>();
        check_triangles(count + contents.triangles.len())?;
        let count = contents.markers.len() + contents.parts.len();
        if count > MAX_MARKERS {
            let name = "the number of markers, collision shapes and optional parts";
            return Err(
                MazeError::setting(name, count, format!("at most {MAX_MARKERS}")).past_limit(),
            );
        }
        if let Some(it) = contents
            .markers
            .iter()
            .find(|it| !it.at.is_finite() || !it.ahead.is_normalized())
        {
            let name = format!("the place of a {} marker", it.kind.name());
            return Err(MazeError::setting(name, it.at, "finite, with a direction"));
        }
        if let Some(it) = contents.parts.iter().find(|it| !it.center.is_finite()) {
            return Err(MazeError::setting(
                format!("the place of {:?}", it.node.0),
                it.center,
                "finite",
            ));
        }
        Ok(Self(Arc::new(Shared {
            contents,
            ..Shared::default()
        })))
    }

    pub(crate) fn contents(&self) -> &Contents {
        &self.0.contents
    }

    pub(crate) fn extent(&self) -> Result<Extent, MazeError> {
        self.0
            .extent
            .get_or_init(|| measure(&self.contents().triangles))
            .clone()
    }

    /// It is made once for each layout, and may have a fault.
    pub(crate) fn plan(&self, layout: &MazeLayout) -> Plan {
        let layout = layout.for_props();
        let mut plans = self.0.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plan)) = plans.iter().find(|it| it.0 == layout) {
            return plan.clone();
        }
        let plan = (layout.check_lengths().and_then(|()| self.extent()))
            .and_then(|extent| FloorPlan::new(self.contents(), extent, layout).map(Arc::new));
        plans.truncate(CACHED_PLANS - 1);
        plans.insert(0, (layout, plan.clone()));
        plan
    }

    pub(crate) fn proved_plan(&self, layout: &MazeLayout) -> Plan {
        let plan = self.plan(layout)?;
        plan.faults
            .first()
            .map_or(Ok(()), |it| Err(MazeError::file(it)))?;
        Ok(plan)
    }
}

pub(crate) fn check_triangles(count: usize) -> Result<(), MazeError> {
    let allowed = format_args!(
        "at most {MAX_TRIANGLES}: mark details as `decor`, or give them a simple `collision` child"
    );
    let refuse =
        || MazeError::setting("the number of solid triangles", count, allowed).past_limit();
    (count <= MAX_TRIANGLES).then_some(()).ok_or_else(refuse)
}

/// The floor is at 0 if much faces up there, and else at the lowest level where much does.
fn measure(triangles: &[Triangle]) -> Result<Extent, MazeError> {
    let corners = || triangles.iter().flat_map(metres);
    let (Some(min), Some(max)) = (corners().reduce(Vec3::min), corners().reduce(Vec3::max)) else {
        return Err(MazeError::file(
            "it has no floor, since its scene has no solid mesh",
        ));
    };
    let (size, longest) = (max - min, (max - min).x.max((max - min).z));
    if !(1.0..=128.0).contains(&longest) {
        let (unit, factor) = match longest {
            ..1.0 => ("too small for metres", 100.0),
            ..3000.0 => ("probably in centimetres", 0.01),
            _ => ("probably in centimetres or millimetres", 0.01),
        };
        return Err(MazeError::file(format!(
            "it is {:.2} by {:.2} units, which is {unit}: a room is 1 to 128 m long, so scale it, such as by {factor}",
            size.x, size.z
        )));
    }
    let mut areas = std::collections::BTreeMap::<i32, f32>::new();
    for triangle in triangles {
        let [a, b, c] = metres(triangle);
        let normal = (b - a).cross(c - a);
        if normal.y > 0.95 * normal.length() {
            *areas.entry(triangle[0].y).or_default() += normal.y / 2.0;
        }
    }
    let around = |y: i32| {
        areas
            .range(y.saturating_sub(20)..=y.saturating_add(20))
            .map(|it| it.1)
            .sum::<f32>()
    };
    let least = LEAST_FLOOR.max(areas.keys().map(|&it| around(it)).fold(0.0, f32::max) / 5.0);
    let lowest = areas.keys().copied().find(|&it| around(it) >= least);
    let Some(floor) = Some(0).filter(|&it| around(it) >= LEAST_FLOOR).or(lowest) else {
        return Err(MazeError::file(
            "it has no floor: add a level surface whose normals face up, and export with +Y up",
        ));
    };
    Ok(Extent {
        min,
        max,
        floor: floor as f32 / 1000.0,
    })
}

impl PartialEq for ModelGeometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.contents() == other.contents()
    }
}

impl std::fmt::Debug for ModelGeometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} triangles", self.contents().triangles.len())
    }
}

impl Serialize for ModelGeometry {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.contents().serialize(out)
    }
}

impl<'de> Deserialize<'de> for ModelGeometry {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Self::new(Contents::deserialize(input)?).map_err(de::Error::custom)
    }
}
