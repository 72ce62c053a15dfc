//! Whether a lattice that fits a picture is its true one, and how it compares with others.

use super::{Scheme, Shape, lattice::Lattice, regions::Region};
use crate::format::Shade;

/// What light walls cost, so that dark ones win a tie.
pub(super) const LIGHT_PENALTY: f64 = 0.04;

/// Under this penalty, other colours may read better, but no other region or spacing will.
pub(super) const SOUND: f64 = 0.07;

pub(super) const RIVAL: &str = "the picture has another large shape beside the maze: crop it";

pub(super) struct Rating<'a> {
    lattice: &'a Lattice,
    region: &'a Region,
    scheme: Scheme,
    pub(super) shape: Shape,
}

impl<'a> Rating<'a> {
    pub(super) fn new(lattice: &'a Lattice, region: &'a Region, scheme: Scheme) -> Self {
        Self {
            lattice,
            region,
            scheme,
            shape: Shape::of(&lattice.sheet.tiles),
        }
    }

    /// Whether the walls are clearly thinner than the ways.
    pub(super) fn has_lines(&self) -> bool {
        self.lattice.wall_share < 0.4
    }

    /// Whether a corridor has the pixels to show more than wall or way.
    fn is_roomy(&self) -> bool {
        self.lattice.pitch * (1.0 - self.lattice.wall_share) >= 5.0
    }

    fn has_open_rim(&self) -> bool {
        4 * self.shape.gaps.saturating_sub(2) > self.shape.perimeter
    }

    /// The unclear tiles for each cell.
    fn unclear(&self) -> f64 {
        self.lattice.unclear.len() as f64 / self.shape.cells.max(1) as f64
    }

    /// Whether the cells are a maze at all, and not a letter, a table or a few long walls.
    pub(super) fn is_maze(&self) -> bool {
        let Self { lattice, shape, .. } = self;
        let may_have_rooms = self.is_roomy() && lattice.is_certain && lattice.stray < 0.05;
        shape.cells >= 4
            && 2 * shape.regions <= shape.cells
            && (shape.cells >= 25 || self.region.share > 0.15 && !self.has_open_rim())
            && (shape.bare_posts < 0.45 || may_have_rooms)
    }

    /// Whether the picture keeps to the lattice too closely for chance.
    pub(super) fn fits(&self) -> bool {
        let Self { lattice, shape, .. } = self;
        let most_stray = if self.has_lines() && self.is_roomy() && shape.regions == 1 {
            // There is room for letters, or for a route in the walls' colour.
            0.45
        } else if lattice.pitch < 5.0 && shape.cells < 50 {
            0.0
        } else {
            0.08
        };
        let most_unclear = if self.is_roomy() { 0.1 } else { 0.005 };
        // A few walls fit some lattice by chance, but then they seldom make a good maze.
        let is_clean = |stray| lattice.stray < stray && lattice.unclear.is_empty();
        let most_penalty = match (lattice.is_certain, lattice.has_square_cells) {
            (true, _) => f64::MAX,
            (false, true) if is_clean(0.02) => 0.6,
            (false, is_square) if shape.solid == 0.0 && (is_square || is_clean(0.08)) => 0.1,
            _ => 0.0,
        };
        lattice.stray <= most_stray
            && self.unclear() <= most_unclear
            && shape.penalty() <= most_penalty
    }

    pub(super) fn is_near_miss(&self) -> bool {
        self.is_roomy() && self.lattice.is_certain && self.lattice.stray < 0.25
    }

    /// Whether some of the picture is off the lattice in a way that tiles might explain.
    pub(super) fn is_rough(&self) -> bool {
        !self.lattice.unclear.is_empty()
            || !self.has_lines() && self.lattice.stray > 0.02 && self.shape.penalty() > SOUND
    }

    /// 0 for a perfect maze with dark walls that leaves nothing unexplained.
    pub(super) fn penalty(&self) -> f64 {
        let (lattice, region, scheme, shape) =
            (self.lattice, self.region, self.scheme, &self.shape);
        let is_small = shape.cells < 25 && region.share < 0.5;
        let is_light = scheme.shade == Shade::Light;
        let costs = [
            (is_light, LIGHT_PENALTY),
            (scheme.ignores_hue(), 0.03),
            (lattice.wall_share > 0.6, 0.05),
            // A light page is far commoner than a dark one.
            (lattice.has_solid_margin, if is_light { 0.3 } else { 0.02 }),
            (region.has_rival, 0.02),
            (is_small, 0.3 * (0.5 - region.share)),
            (lattice.stray > 0.05, 0.2 * (lattice.stray - 0.05)),
        ];
        let costs = costs.iter().filter(|cost| cost.0).map(|cost| cost.1);
        shape.penalty() + 3.0 * self.unclear() + costs.sum::<f64>()
    }

    /// Whether it has so many rooms, or such rock, that it may fit the lattice by chance.
    pub(super) fn is_unlikely(&self) -> bool {
        let Self { lattice, shape, .. } = self;
        let has_rooms = shape.bare_posts > 0.25 && shape.cells > 30;
        has_rooms && !(lattice.is_certain && lattice.stray < 0.02)
            || shape.solid > 0.15 && !lattice.has_square_cells
    }

    /// What keeps the reading from being certain.
    pub(super) fn doubt(&self) -> Option<String> {
        let size = self.lattice.sheet.size().map(|tiles| tiles / 2);
        let is_part = self.shape.gaps > 2 && self.region.share < 0.7;
        let has_page_as_ring = self.shape.has_ring() && 2 * self.shape.loops > self.shape.perimeter;
        let has_page_as_ring = has_page_as_ring && self.has_lines() && self.shape.bare_posts < 0.25;
        Some(match self.lattice.unclear.first() {
            _ if self.region.has_rival => RIVAL.into(),
            _ if self.has_open_rim() || is_part || has_page_as_ring => {
                "much of the outer wall is missing: draw it".into()
            }
            Some(tile) if !self.shape.is_perfect() => {
                let [col, row] = [0, 1].map(|axis| (tile[axis] / 2).min(size[axis] - 1));
                format!("a wall at cell ({col}, {row}) is partly drawn or hidden: mend it")
            }
            _ => return None,
        })
    }
}
