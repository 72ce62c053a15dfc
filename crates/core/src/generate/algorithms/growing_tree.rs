//! Growing tree: keep the cells that can still grow, and grow from the newest, oldest or any.

use std::collections::VecDeque;

use super::{Growth, MazeDraft, MazeError, SideWeights, Stream, unvisited::Unvisited};

pub(super) fn carve(
    draft: &mut MazeDraft,
    mut stream: Stream,
    weights: SideWeights,
    growth: Growth,
) -> Result<(), MazeError> {
    let mut unvisited = Unvisited::new(draft);
    let start = draft.random_cell(&mut stream);
    // Each with the side's bit that it was carved by. Spent cells are dropped when they are met.
    let mut active = VecDeque::from([(start as u32, 0)]);
    active.extend(unvisited.enter(draft, start).map(|far| (far as u32, 0)));
    let mut misses = 0;
    for _ in 0..draft.sides_to_open() {
        let rule = stream.below(growth.total());
        let (cell, heading) = loop {
            draft.cancel.check()?;
            let at = if rule < usize::from(growth.newest) {
                active.len() - 1
            } else if rule < growth.total() - usize::from(growth.oldest) {
                stream.below(active.len())
            } else {
                0
            };
            let (cell, heading) = active[at];
            if unvisited.around(cell as usize) != 0 {
                break (cell as usize, heading);
            } else if at == 0 {
                active.pop_front();
            } else if at == active.len() - 1 {
                active.pop_back();
            } else if misses < active.len() / 8 {
                misses += 1;
            } else {
                // Taking one cell from the middle costs as much as taking all that are spent.
                active.retain(|&(cell, _)| unvisited.around(cell as usize) != 0);
                misses = 0;
            }
        };
        let side = weights.choose_ahead(stream.next(), unvisited.around(cell), heading);
        let next = draft.open(cell, side);
        active.push_back((next as u32, side.bit()));
        if let Some(far) = unvisited.enter(draft, next) {
            active.push_back((far as u32, 0));
        }
    }
    Ok(())
}
