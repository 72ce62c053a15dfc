//! The outlines of built rooms, as opposed to caves. Each fills its plot from wall to wall.

use smallvec::SmallVec;

use super::outline::Outline;
use crate::{dungeon::Footprint, generate::random::Stream};

#[derive(Clone, Copy)]
enum Shape {
    Rectangle,
    L,
    T,
    U,
    Cross,
    Round,
    /// A nave with one end rounded.
    Apse,
    /// With two rows of pillars.
    Pillared,
    /// With one in each corner.
    FourPillars,
    /// A walk round a solid middle.
    Cloister,
}

/// Each shape, how likely it is, and the least sides that it needs, the shorter first.
const SHAPES: [(Shape, usize, [i32; 2]); 10] = [
    (Shape::Rectangle, 3, [1, 1]),
    (Shape::L, 2, [3, 4]),
    (Shape::T, 2, [4, 4]),
    (Shape::Apse, 1, [3, 4]),
    (Shape::Cross, 3, [4, 5]),
    (Shape::U, 1, [4, 5]),
    (Shape::Round, 5, [5, 5]),
    (Shape::Pillared, 3, [5, 5]),
    (Shape::FourPillars, 2, [6, 6]),
    (Shape::Cloister, 1, [6, 6]),
];

/// The shape that `shape_seed` picks among those that the plot has room for, turned at random.
pub(super) fn choose(
    footprint: Footprint,
    shape_seed: u64,
    random: &mut Stream,
) -> Option<Outline> {
    let Footprint { cols, rows, .. } = footprint;
    let fits = SHAPES
        .iter()
        .filter(|(_, _, [short, long])| cols.min(rows) >= *short && cols.max(rows) >= *long);
    let lots: SmallVec<[Shape; 24]> = fits
        .flat_map(|&(shape, weight, _)| std::iter::repeat_n(shape, weight))
        .collect();
    let shape = *lots.get((shape_seed % lots.len() as u64) as usize)?;
    let [flips_x, flips_y, by_chance] = [(); 3].map(|()| random.below(2) == 0);
    let is_turned = match shape {
        Shape::Apse if cols != rows => cols > rows,
        Shape::T | Shape::U if cols != rows => rows > cols,
        _ => by_chance,
    };
    Some(Outline::new(footprint, |col, row| {
        let col = if flips_x { cols - 1 - col } else { col };
        let row = if flips_y { rows - 1 - row } else { row };
        match is_turned {
            true => shape.has([row, col], [rows, cols]),
            false => shape.has([col, row], [cols, rows]),
        }
    }))
}

impl Shape {
    fn has(self, [x, y]: [i32; 2], [width, height]: [i32; 2]) -> bool {
        // How far the cell is from the nearer side wall, and from the nearer end wall.
        let (from_side, from_end) = (x.min(width - 1 - x), y.min(height - 1 - y));
        match self {
            Self::Rectangle => true,
            Self::L => x >= width / 2 || y >= height / 2,
            Self::T => from_side >= (width - 1) / 3 || y >= height / 2,
            Self::U => from_side < 2 || y >= height / 2,
            Self::Cross => from_side >= width / 3 || from_end >= height / 3,
            Self::Round => {
                let [x, y, width, height] = [x, y, width, height].map(i128::from);
                let (x, y) = ((2 * x + 1 - width) * height, (2 * y + 1 - height) * width);
                10 * (x * x + y * y) <= 9 * (width * height).pow(2)
            }
            Self::Apse => from_side + y >= (width - 1) / 3 + i32::from(width == 3),
            Self::Pillared => {
                let (across, along) = match width <= height {
                    true => (from_side, from_end),
                    false => (from_end, from_side),
                };
                let is_middle_pair = 2 * along + 2 == width.max(height);
                across != 1 || along % 2 == 0 || is_middle_pair
            }
            Self::FourPillars => from_side != 1 || from_end != 1,
            Self::Cloister => from_side < 2 || from_end < 2,
        }
    }
}
