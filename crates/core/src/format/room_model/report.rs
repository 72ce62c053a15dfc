//! What was understood of a room's model, as text and as a picture.

#[cfg(feature = "pictures")]
mod picture;

use std::{fmt, sync::Arc};

use bevy_math::Vec3Swizzles;

use crate::{
    dungeon::{
        ModelGeometry, RoomModel,
        model::{floor_plan::FloorPlan, geometry::Shown, in_model},
    },
    grid::MazeError,
    layout::MazeLayout,
};

/// The size, doorways and markers that were found in a [`RoomModel`]. It prints as a line for each.
pub struct RoomReport {
    geometry: ModelGeometry,
    plan: Arc<FloorPlan>,
}

impl RoomModel {
    /// Like [`check`](Self::check), but it fails only if the model has no floor or does not fill whole cells.
    pub fn report(&self, layout: &MazeLayout) -> Result<RoomReport, MazeError> {
        let geometry = self.geometry()?.clone();
        let plan = geometry.plan(layout).map_err(in_model(self.file()))?;
        Ok(RoomReport { geometry, plan })
    }
}

impl RoomReport {
    /// Why the generator would refuse the model, and what to change. A sound model has none.
    pub fn faults(&self) -> &[String] {
        &self.plan.faults
    }
}

impl fmt::Display for RoomReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (plan, contents) = (&self.plan, self.geometry.contents());
        writeln!(
            f,
            "size: {}x{} cells of {} m",
            plan.size.x, plan.size.y, plan.layout.cell_size
        )?;
        writeln!(f, "solid triangles: {}", contents.triangles.len())?;
        writeln!(
            f,
            "ceiling: {}",
            if plan.has_ceiling {
                "its own"
            } else {
                "the level's"
            }
        )?;
        writeln!(
            f,
            "furnished: {}",
            if contents.asks_for_furniture {
                "yes"
            } else {
                "no"
            }
        )?;
        let label = |it: &str| {
            if it.is_empty() {
                String::new()
            } else {
                format!(" {it:?}")
            }
        };
        for it in &plan.doorways {
            let at = plan.describe(plan.side_middle(it.cell, it.side));
            writeln!(f, "doorway{}: {}, at {at}", label(&it.door_type), it.side)?;
        }
        for it in &plan.places {
            writeln!(
                f,
                "{}{}: at {}",
                it.kind.name(),
                label(&it.label),
                plan.describe(it.at.xz())
            )?;
        }
        for (part, owner) in contents.parts.iter().zip(&plan.owners) {
            let (name, side) = (&part.node.0, plan.doorways[*owner].side);
            match part.shown {
                Shown::Never => writeln!(f, "collision shape: {name:?}")?,
                Shown::IfUsed => writeln!(f, "shown if the {side} doorway is used: {name:?}")?,
                Shown::IfUnused => writeln!(f, "shown if the {side} doorway is unused: {name:?}")?,
            }
        }
        Ok(())
    }
}
