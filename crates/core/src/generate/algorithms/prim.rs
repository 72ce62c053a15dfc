//! Prim's algorithm, with a frontier of cells: join any cell beside the tree to it.

use super::{
    Draft, LEVEL, RandomPool, Result, SquareDraft, Stream, TiledDraft, VERTICAL,
    unvisited::Unvisited,
};
use crate::{
    grid::UP,
    solve::{Link, each_side},
};

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream) -> Result {
    let neighbors = draft.neighbors();
    let mut unvisited = Unvisited::new(draft);
    let into_tree =
        |unvisited: &Unvisited<_>, cell: usize| neighbors[cell] & !unvisited.around(cell);
    let mut frontier = RandomPool::default();
    let mut cell = draft.random_cell(&mut stream);
    loop {
        for side in each_side(unvisited.around(cell)) {
            // A cell waits once for a level way into the tree, and once for a vertical one.
            let alike = if side.is_vertical() { VERTICAL } else { LEVEL };
            let next = draft.strides.step(cell, side);
            if into_tree(&unvisited, next) & alike == 0 {
                frontier.add(Link::new(next, side));
            }
        }
        unvisited.visit(draft, cell);
        if let Some(far) = draft.other_end(cell).filter(|&far| unvisited.contains(far)) {
            cell = far;
            continue;
        }
        while !unvisited.contains(cell) {
            draft.cancel.check()?;
            match frontier.draw(&mut stream, draft.weights) {
                Some(link) => cell = link.index(),
                None => return Ok(()),
            }
        }
        let side = draft.choose(&mut stream, into_tree(&unvisited, cell), 0);
        draft.open(cell, side);
    }
}

/// Unlike [`carve`], it rolls once for each ladder, and uses those that lose only as a last resort.
pub(super) fn carve_tiled(draft: &mut TiledDraft, mut stream: Stream) -> Result {
    let (mut frontier, mut last_resort) = (Vec::new(), Vec::new());
    let mut listed = vec![false; draft.size().cell_count()];
    let mut added = vec![draft.random_cell(&mut stream)];
    added.extend(draft.join(&mut stream, added[0], false));
    loop {
        draft.cancel().check()?;
        for (side, next) in added.drain(..).flat_map(|cell| draft.beyond(cell)) {
            if side >= UP && !stream.chance(draft.vertical) {
                last_resort.push(next);
            } else if !std::mem::replace(&mut listed[next], true) {
                frontier.push(next);
            }
        }
        let lists = [&mut frontier, &mut last_resort];
        let Some(list) = lists.into_iter().find(|list| !list.is_empty()) else {
            return Ok(());
        };
        let cell = list.swap_remove(stream.below(list.len()));
        if !draft.in_tree(cell) {
            draft.join(&mut stream, cell, true);
            added.push(cell);
        }
    }
}
