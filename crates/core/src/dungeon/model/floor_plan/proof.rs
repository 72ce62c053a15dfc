//! Proves that a body gets from each of a model's doorways to every other, on the subcells that routes use.

use bevy_math::{IVec2, Vec2};

use super::FloorPlan;
use crate::{
    dungeon::{
        interior::{clearance, floor_map::SUBCELL, outline::Outline, subcells::Subcells},
        pose::step,
    },
    grid::{Cell, Direction, Maze, MazeSize},
};

/// What the proof leaves to spare, in millimetres, since a turned room rounds the other way.
const SLACK: i32 = 3;

impl FloorPlan {
    pub(super) fn clearance(&self) -> i32 {
        clearance(&self.layout, self.layout.body_radius)
    }

    /// The level's own walls around it, with every doorway shut.
    fn outline(&self) -> Outline {
        let mut maze = Maze::all_solid(MazeSize::new(self.size.x as u32, self.size.y as u32, 1));
        let cell = |at: IVec2| Cell::new(at.x, at.y, 0);
        (self.each_cell()).for_each(|(at, it)| maze.mark_solid(cell(at), it.is_empty));
        let cells = Vec::from_iter(self.each_cell().map(|it| cell(it.0)));
        for (&cell, side) in itertools::iproduct!(&cells, [Direction::East, Direction::South]) {
            if maze.is_walkable(cell) && maze.is_walkable(cell.neighbor(side)) {
                maze.set_side(cell, side, true);
            }
        }
        Outline::new(&maze, None, &self.layout, cells)
    }

    pub(super) fn prove(&mut self) {
        let outline = self.outline();
        let bare = Subcells::new(&outline, SUBCELL, self.clearance() + SLACK);
        let mut fixed = bare.clone();
        (self.blocked.iter()).for_each(|&it| fixed.block(outline.to_rect(it)));
        let with_plugs = |except: Option<usize>| {
            let others = (self.doorways.iter().enumerate()).filter(|it| Some(it.0) != except);
            let mut subcells = fixed.clone();
            (others.flat_map(|it| &it.1.plugs)).for_each(|&it| subcells.block(outline.to_rect(it)));
            subcells
        };
        let mut main = with_plugs(None);
        let mut rest = std::mem::take(&mut main.free);
        let regions = std::iter::from_fn(|| {
            let region = rest.region(rest.iter(rest.whole()).next()?);
            rest.remove(&region);
            Some(region)
        });
        let Some(largest) = regions.max_by_key(|it| it.count()) else {
            self.faults
                .push("its floor has no room for the body to stand".into());
            return;
        };
        main.free = largest;
        let all = || main.free.iter(main.free.whole());
        // How far the body gets from a doorway that is cut off.
        let dead_end = |(index, doorway): (usize, &super::PlanDoorway)| {
            let middle = doorway.cell * bare.across + bare.across / 2;
            let inward = (0..=bare.across / 2)
                .rev()
                .map(|it| middle + step(doorway.side) * it);
            let first = { inward }.find(|&it| bare.free.get(it)).unwrap_or(middle);
            let own = with_plugs(Some(index)).free.region(first);
            all().next().is_none_or(|it| !own.get(it)).then_some(())?;
            let nearer = |from: IVec2, _| {
                let goal = main.nearest(all(), main.center(from)).unwrap_or(from);
                main.nearest(own.iter(own.whole()), main.center(goal))
                    .unwrap_or(from)
            };
            let aim =
                main.center(middle - step(doorway.side) * bare.across * self.size.max_element());
            let deepest = main.nearest(own.iter(own.whole()), aim).unwrap_or(first);
            Some((index, main.center((0..2).fold(deepest, nearer)) / 1000.0))
        };
        let dead_ends: Vec<(usize, Vec2)> = self
            .doorways
            .iter()
            .enumerate()
            .filter_map(dead_end)
            .collect();
        for (index, end) in dead_ends {
            self.doorways[index].is_cut_off = true;
            let (doorway, layout) = (&self.doorways[index], &self.layout);
            self.faults.push(format!(
                "the doorway in its {} wall at {} is cut off from the rest of the room: a body {} m wide and {} m high gets no further than {}. Make a way of {:.1} m there, with steps of at most 0.2 m",
                doorway.side,
                self.describe(self.side_middle(doorway.cell, doorway.side)),
                2.0 * layout.body_radius,
                layout.body_height,
                self.describe(end),
                (2 * self.clearance() + SUBCELL) as f32 / 1000.0 + 2.0 * self.relief.pitch,
            ));
        }
        self.reached = Some(main);
    }
}
