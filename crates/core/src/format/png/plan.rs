//! What a picture shows of a dungeon: its rooms as open floor, and a sign on each gate.

use super::signs::Sign;
use crate::{
    dungeon::{Dungeon, Room},
    format::{
        Drawing, Reading, Tile, Tiles,
        ends::side_tile,
        picture::palette::{self, HOLLOW, ROOM},
    },
    grid::{Bits, Cell, Maze},
};

pub(super) struct Plan<'a> {
    maze: &'a Maze,
    dungeon: &'a Dungeon,
    drawing: &'a Drawing<'a>,
    sheet: &'a Tiles,
    /// The cells of every room.
    in_room: Bits,
}

impl<'a> Plan<'a> {
    pub(super) fn new(
        maze: &'a Maze,
        dungeon: &'a Dungeon,
        drawing: &'a Drawing,
        sheet: &'a Tiles,
    ) -> Self {
        let (size, mut in_room) = (maze.size(), Bits::default());
        for cell in dungeon.rooms().iter().flat_map(Room::cells) {
            in_room.set(size.index(cell), size.cell_count(), true);
        }
        Self {
            maze,
            dungeon,
            drawing,
            sheet,
            in_room,
        }
    }

    /// The colour of a tile of the sheet. `heat` is that of a way there, in a heat map.
    pub(super) fn color(&self, x: usize, y: usize, heat: impl Fn() -> Option<[u8; 3]>) -> [u8; 3] {
        let (size, tile) = (self.maze.size(), self.tile(x, y));
        let way = || {
            let in_room = |cell| size.contains(cell) && self.in_room.get(size.index(cell));
            let tint = || self.cells(x, y).into_iter().all(in_room).then_some(ROOM);
            heat().or_else(tint).unwrap_or(palette::color(Tile::Way))
        };
        let is_hollow = |cell| self.dungeon.hall_under(self.maze, cell).is_some();
        match tile {
            Tile::Way => way(),
            Tile::Wall if self.is_bare_post(x, y) => palette::bare_post(way()),
            Tile::Wall if self.cells(x, y).into_iter().all(is_hollow) => HOLLOW,
            _ => palette::color(tile),
        }
    }

    /// Each sign, with its column and line on the sheet.
    pub(super) fn signs(&self) -> impl Iterator<Item = (usize, usize, Sign)> {
        let dungeon = self.dungeon;
        let on_sheet = |cell: Cell, (x, y)| (cell.floor as usize * self.pitch() + x, y);
        let doors = (dungeon.doors().iter())
            .filter(|_| self.drawing.reading == Reading::Lattice)
            .map(move |door| {
                let cell = door.between[0];
                let (x, y) = on_sheet(cell, side_tile(cell, door.facing()));
                (x, y, Sign::door(dungeon, door))
            });
        let keys = (dungeon.keys().iter()).map(|key| (key.cell, Tile::Key, Sign::key(key)));
        let levers = (dungeon.levers().iter())
            .map(|lever| (lever.cell, Tile::Lever, Sign::lever(dungeon, lever)));
        doors.chain(keys.chain(levers).filter_map(move |(cell, tile, sign)| {
            let (x, y) = on_sheet(cell, self.drawing.tile_of(cell));
            (self.tile(x, y) == tile).then_some((x, y, sign))
        }))
    }

    /// The tiles from one floor to the next.
    fn pitch(&self) -> usize {
        self.drawing.width + 1
    }

    fn tile(&self, x: usize, y: usize) -> Tile {
        self.sheet.tiles[y * self.sheet.width + x]
    }

    /// The cells round a tile: four for a post, two for a side, and else one.
    fn cells(&self, x: usize, y: usize) -> [Cell; 4] {
        let (floor, x, y) = (x / self.pitch(), (x % self.pitch()) as i32, y as i32);
        [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(west, north)| match self.drawing.reading {
            Reading::Lattice => Cell::new((x - west) >> 1, (y - north) >> 1, floor as i32),
            Reading::Tiles => Cell::new(x, y, floor as i32),
        })
    }

    /// Whether a tile is a post at which no wall or door meets.
    fn is_bare_post(&self, x: usize, y: usize) -> bool {
        let is_inner_even = |at: usize, len| at.is_multiple_of(2) && (1..len - 1).contains(&at);
        self.drawing.reading == Reading::Lattice
            && is_inner_even(x % self.pitch(), self.drawing.width)
            && is_inner_even(y, self.drawing.height)
            && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .into_iter()
                .all(|(x, y)| matches!(self.tile(x, y), Tile::Way | Tile::Route))
    }
}
