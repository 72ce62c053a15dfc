//! Growing tree: keep the cells that can still grow, and grow from the newest, oldest or any.

use std::collections::VecDeque;

use super::{Draft, Growth, Result, SquareDraft, Stream, TiledDraft, unvisited::Unvisited};

pub(super) fn carve(draft: &mut SquareDraft, mut stream: Stream, growth: Growth) -> Result {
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
            let at = growth.pick(rule, active.len(), || stream.below(active.len()));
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
        let side = draft.choose(&mut stream, unvisited.around(cell), heading);
        let next = draft.open(cell, side);
        active.push_back((next as u32, side.bit()));
        if let Some(far) = unvisited.enter(draft, next) {
            active.push_back((far as u32, 0));
        }
    }
    Ok(())
}

/// Unlike [`carve`], it draws the rule again after it meets a finished cell.
pub(super) fn carve_tiled(draft: &mut TiledDraft, mut stream: Stream, growth: Growth) -> Result {
    // A finished cell leaves a gap, so that the others keep their order.
    let mut active = VecDeque::from([Some(draft.random_cell(&mut stream) as u32)]);
    let mut live = 1;
    while live > 0 {
        draft.cancel().check()?;
        if active.len() > 2 * live {
            active.retain(Option::is_some);
        }
        while active.pop_back_if(|it| it.is_none()).is_some() {}
        while active.pop_front_if(|it| it.is_none()).is_some() {}
        let at = growth.pick(stream.below(growth.total()), active.len(), || {
            let mut draws = std::iter::repeat_with(|| stream.below(active.len()));
            draws.find(|&at| active[at].is_some()).unwrap_or(0)
        });
        match active[at].and_then(|cell| draft.join(&mut stream, cell as usize, false)) {
            Some(next) => {
                active.push_back(Some(next as u32));
                live += 1;
            }
            None => (active[at], live) = (None, live - 1),
        }
    }
    Ok(())
}

impl Growth {
    /// The place among `count` cells, oldest first, for a `rule` below the total of the weights.
    #[inline]
    fn pick(self, rule: usize, count: usize, random: impl FnOnce() -> usize) -> usize {
        if rule < usize::from(self.newest) {
            count - 1
        } else if rule < self.total() - usize::from(self.oldest) {
            random()
        } else {
            0
        }
    }
}
