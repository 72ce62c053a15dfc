//! Whether a lattice that fits a picture is its true one, and how it compares with others.

use super::{Scheme, lattice::Lattice, regions::Region};
use crate::format::Shade;

/// The penalty for light walls, so that dark walls win a tie.
pub(super) const LIGHT_PENALTY: f64 = 0.04;

/// Under this penalty, other colours may read better, but no other region or spacing will.
pub(super) const GOOD_PENALTY: f64 = 0.07;

pub(super) const SECOND_SHAPE: &str =
    "the picture has another large shape beside the maze: crop it out";

impl Lattice {
    /// Whether the walls are clearly thinner than the ways.
    pub(super) fn has_lines(&self) -> bool {
        self.wall_share < 0.4
    }

    /// Whether a corridor is wide enough to show marks or letters.
    fn is_roomy(&self) -> bool {
        self.pitch * (1.0 - self.wall_share) >= 5.0
    }

    fn has_open_border(&self) -> bool {
        4 * self.stats.gaps.saturating_sub(2) > self.stats.perimeter
    }

    /// The number of unclear tiles per cell.
    fn unclear_share(&self) -> f64 {
        self.unclear.len() as f64 / self.stats.cells.max(1) as f64
    }

    /// Whether the cells are a maze at all, and not a letter, a table or a few long walls.
    pub(super) fn is_maze(&self, region: &Region) -> bool {
        let may_have_rooms = self.is_roomy() && self.is_certain && self.stray < 0.05;
        self.stats.cells >= 4
            && 2 * self.stats.regions <= self.stats.cells
            && (self.stats.cells >= 25 || region.share > 0.15 && !self.has_open_border())
            && (self.stats.bare_posts < 0.45 || may_have_rooms)
    }

    /// Whether the picture follows the lattice too closely for it to be chance.
    pub(super) fn fits(&self) -> bool {
        let most_stray = if self.has_lines() && self.is_roomy() && self.stats.regions == 1 {
            // There is room for letters, or for a route in the walls' colour.
            0.45
        } else if self.pitch < 5.0 && self.stats.cells < 50 {
            0.0
        } else {
            0.08
        };
        let most_unclear = if self.is_roomy() { 0.1 } else { 0.005 };
        // A few walls fit some lattice by chance, but then they seldom make a good maze.
        let is_clean = |stray| self.stray < stray && self.unclear.is_empty();
        let most_penalty = match (self.is_certain, self.has_square_cells) {
            (true, _) => f64::MAX,
            (false, true) if is_clean(0.02) => 0.6,
            (false, is_square) if self.stats.solid == 0.0 && (is_square || is_clean(0.08)) => 0.1,
            _ => 0.0,
        };
        self.stray <= most_stray
            && self.unclear_share() <= most_unclear
            && self.stats.penalty() <= most_penalty
    }

    pub(super) fn is_near_miss(&self) -> bool {
        self.is_roomy() && self.is_certain && self.stray < 0.25
    }

    /// Whether some of the picture is off the lattice in a way that tiles might explain.
    pub(super) fn is_rough(&self) -> bool {
        !self.unclear.is_empty()
            || !self.has_lines() && self.stray > 0.02 && self.stats.penalty() > GOOD_PENALTY
    }

    /// 0 for a perfect maze with dark walls that leaves nothing unexplained.
    pub(super) fn penalty(&self, region: &Region, scheme: Scheme) -> f64 {
        let is_small = self.stats.cells < 25 && region.share < 0.5;
        let is_light = scheme.shade == Shade::Light;
        let costs = [
            (is_light, LIGHT_PENALTY),
            (scheme.ignores_hue(), 0.03),
            (self.wall_share > 0.6, 0.05),
            // A light page is far commoner than a dark one.
            (self.has_solid_margin, if is_light { 0.3 } else { 0.02 }),
            (region.has_second_shape, 0.02),
            (is_small, 0.3 * (0.5 - region.share)),
            (self.stray > 0.05, 0.2 * (self.stray - 0.05)),
        ];
        let costs = costs.iter().filter(|cost| cost.0).map(|cost| cost.1);
        self.stats.penalty() + 3.0 * self.unclear_share() + costs.sum::<f64>()
    }

    /// Whether it has so many rooms or solid cells that it may fit the lattice by chance.
    pub(super) fn is_unlikely(&self) -> bool {
        let has_rooms = self.stats.bare_posts > 0.25 && self.stats.cells > 30;
        has_rooms && !(self.is_certain && self.stray < 0.02)
            || self.stats.solid > 0.15 && !self.has_square_cells
    }

    /// Why the reading is ambiguous, if it is.
    pub(super) fn ambiguity(&self, region: &Region) -> Option<String> {
        let size = self.sheet.size().map(|tiles| tiles / 2);
        let is_part = self.stats.gaps > 2 && region.share < 0.7;
        let has_page_as_ring = self.stats.has_ring() && 2 * self.stats.loops > self.stats.perimeter;
        let has_page_as_ring = has_page_as_ring && self.has_lines() && self.stats.bare_posts < 0.25;
        Some(match self.unclear.first() {
            _ if region.has_second_shape => SECOND_SHAPE.into(),
            _ if self.has_open_border() || is_part || has_page_as_ring => {
                "much of the outer wall is missing: draw it".into()
            }
            Some(tile) if !self.stats.is_perfect() => {
                let [col, row] = [0, 1].map(|axis| (tile[axis] / 2).min(size[axis] - 1));
                format!("a wall at cell ({col}, {row}) is partly drawn or hidden: redraw it")
            }
            _ => return None,
        })
    }
}
