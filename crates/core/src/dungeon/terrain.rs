//! Floors and ceilings that vary inside cells.
//!
//! A built room has a [`relief`] of level subcells, and so has a modelled one. A cave has smooth [`rock`]. The
//! [`Heightfield`] answers for all. Only the ground floor sinks, and only the top floor's ceiling
//! rises, so terrain never reaches into another storey.

mod check;
mod heightfield;
pub(crate) mod noise;
pub(crate) mod rectangles;
pub(crate) mod relief;
pub(crate) mod rock;
mod standing;

pub(crate) use heightfield::Hazards;
pub use heightfield::{FloorKind, FloorSample, Heightfield};

use super::furnishing::kind::millimetres;
use crate::layout::{CLEARANCE, MazeLayout};

/// The highest step that a route takes, in millimetres.
pub(crate) const STEP: i32 = 200;

/// The deepest water that is waded, in millimetres.
pub(crate) const WADING_DEPTH: i32 = 500;

/// A dry floor that lies this far down is a pit, in millimetres.
pub(crate) const PIT_DEPTH: i32 = 2000;

/// How far terrain reaches under the ground floor and over the top floor's ceiling, in metres.
pub(crate) const REACH: f32 = 4.0;

impl MazeLayout {
    /// The headroom that a body does not need, in millimetres.
    pub(crate) fn spare_headroom(&self) -> i32 {
        millimetres(self.headroom() - self.body_height - CLEARANCE).max(0)
    }

    /// The subcells of terrain along a cell. It is even, so that patterns are symmetric.
    pub(crate) fn subcells(&self) -> i32 {
        (self.cell_size.round() as i32).clamp(2, 8) * 2
    }
}
