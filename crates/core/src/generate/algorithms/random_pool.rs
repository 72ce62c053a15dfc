//! Drawing cells or walls at random, the vertical ones with less weight.

use super::{SideWeights, Stream};
use crate::solve::Link;

/// Links that wait to be drawn.
#[derive(Default)]
pub(super) struct RandomPool {
    /// Those with a level side, then those with a vertical one.
    lists: [Vec<Link>; 2],
}

impl RandomPool {
    #[inline]
    pub(super) fn add(&mut self, link: Link) {
        self.lists[usize::from(link.side().is_vertical())].push(link);
    }

    #[inline]
    pub(super) fn draw(&mut self, stream: &mut Stream, weights: SideWeights) -> Option<Link> {
        let [level, vertical] = &mut self.lists;
        let climb =
            !vertical.is_empty() && weights.climbs(stream.next(), level.len(), vertical.len());
        let list = if climb { vertical } else { level };
        (!list.is_empty()).then(|| list.swap_remove(stream.below(list.len())))
    }
}
