//! Drawing cells or walls at random, the vertical ones with less weight.

use super::{random::Stream, steering::Steering};
use crate::solve::Link;

/// Links that wait to be drawn.
#[derive(Default)]
pub(super) struct Pool {
    /// Those with a level side, then those with a vertical one.
    lists: [Vec<Link>; 2],
}

impl Pool {
    #[inline]
    pub(super) fn add(&mut self, link: Link) {
        self.lists[usize::from(link.side().is_vertical())].push(link);
    }

    #[inline]
    pub(super) fn draw(&mut self, stream: &mut Stream, steering: Steering) -> Option<Link> {
        let [level, vertical] = &mut self.lists;
        let climb =
            !vertical.is_empty() && steering.climbs(stream.next(), level.len(), vertical.len());
        let list = if climb { vertical } else { level };
        (!list.is_empty()).then(|| list.swap_remove(stream.below(list.len())))
    }
}
