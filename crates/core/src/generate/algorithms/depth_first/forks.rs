/// The cells to back up to: only those that had another way on.
#[derive(Default)]
pub(super) struct Forks {
    cells: Vec<u32>,
    depth: usize,
}

impl Forks {
    /// Always writes and only sometimes keeps, since whether a cell forks can't be predicted.
    #[inline(always)]
    pub(super) fn push_if(&mut self, is_fork: bool, cell: usize) {
        if self.depth >= self.cells.len() {
            self.cells = longer(std::mem::take(&mut self.cells));
        }
        self.cells[self.depth] = cell as u32;
        self.depth += usize::from(is_fork);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.depth = self.depth.checked_sub(1)?;
        Some(self.cells[self.depth] as usize)
    }
}

// A little at a time, so that memory which is never needed is never touched.
#[cold]
fn longer(mut cells: Vec<u32>) -> Vec<u32> {
    cells.resize(cells.len() + 256, 0);
    cells
}
