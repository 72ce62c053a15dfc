//! The cells that the minimaps and the fog have seen, kept with the level so that they are saved with it.
#![cfg_attr(
    not(all(feature = "render", feature = "sprites")),
    expect(dead_code, reason = "only minimaps and fog see")
)]

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::dungeon::Keyring;
use crate::grid::Cell;

/// A set of cells, as a bit for each in the squares of 8×8 that have any.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Squares", into = "Squares")]
pub(crate) struct CellSet(BTreeMap<Cell, [u8; 8]>);

/// Each square's north-west cell and its rows, the lowest bit to the west. JSON has no such keys.
type Squares = Vec<(Cell, [u8; 8])>;

impl From<Squares> for CellSet {
    fn from(squares: Squares) -> Self {
        Self(squares.into_iter().collect())
    }
}

impl From<CellSet> for Squares {
    fn from(set: CellSet) -> Self {
        set.0.into_iter().collect()
    }
}

impl CellSet {
    /// A cell's square, its row in that, and its bit in the row.
    fn place(cell: Cell) -> (Cell, usize, u8) {
        let square = Cell::new(cell.col & !7, cell.row & !7, cell.floor);
        (square, (cell.row & 7) as usize, 1 << (cell.col & 7))
    }

    /// Whether the cell is new.
    pub(crate) fn insert(&mut self, cell: Cell) -> bool {
        let (square, row, bit) = Self::place(cell);
        let row = &mut self.0.entry(square).or_default()[row];
        std::mem::replace(row, *row | bit) & bit == 0
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        let (square, row, bit) = Self::place(cell);
        self.0.get(&square).is_some_and(|rows| rows[row] & bit != 0)
    }
}

/// What has been seen of a level, by keyring: an entity does not outlive a save, and a keyring does.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SeenCells(Vec<(Option<Keyring>, CellSet)>);

impl SeenCells {
    pub(crate) fn by(&self, keyring: Option<Keyring>) -> Option<&CellSet> {
        self.0.iter().find(|it| it.0 == keyring).map(|it| &it.1)
    }

    /// What anyone has seen.
    pub(crate) fn by_all(&self) -> CellSet {
        let mut all = CellSet::default();
        for (&square, rows) in self.0.iter().flat_map(|it| &it.1.0) {
            let known = all.0.entry(square).or_default();
            *known = std::array::from_fn(|row| known[row] | rows[row]);
        }
        all
    }

    /// The command that adds cells to those of a maze.
    pub(crate) fn record(
        keyring: Option<Keyring>,
        cells: Vec<Cell>,
    ) -> impl FnOnce(EntityWorldMut) {
        move |mut maze| {
            maze.entry::<Self>()
                .and_modify(|mut seen| seen.add(keyring, cells));
        }
    }

    fn add(&mut self, keyring: Option<Keyring>, cells: Vec<Cell>) {
        let known = self.0.iter().position(|it| it.0 == keyring);
        let at = known.unwrap_or_else(|| {
            self.0.push((keyring, default()));
            self.0.len() - 1
        });
        for cell in cells {
            self.0[at].1.insert(cell);
        }
    }
}
