use crate::grid::Cell;

/// A path through a maze. An open side joins each cell to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    cells: Vec<Cell>,
}

impl Route {
    /// `cells` must not be empty.
    pub(crate) fn new(cells: Vec<Cell>) -> Self {
        Self { cells }
    }

    /// The cells in walking order, both ends included.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The number of steps, which is one less than the number of cells.
    pub fn steps(&self) -> usize {
        self.cells.len() - 1
    }
}
