//! Divides a dungeon's floor among its zones, as a treemap.
//!
//! A zone and all that lies beyond it share a rectangle. That is cut into the zone's own territory and
//! one rectangle for each zone that it leads to, with a lane for corridors along each cut. The seed
//! only mirrors the cuts, so whether the zones fit does not depend on it.

use bevy_math::{IRect, IVec2};

use super::zone_tree::ZoneTree;
use crate::generate::random::Stream;

/// The space that a zone's rooms take, in cells.
#[derive(Clone, Copy)]
pub(crate) struct Need {
    pub(super) area: u64,
    pub(super) side: i32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Territory {
    pub(crate) own: IRect,
    /// With the zones beyond it.
    pub(crate) whole: IRect,
}

pub(crate) struct Treemap {
    /// Of the part of the floor that is used.
    pub(crate) size: IVec2,
    /// By zone: its own need, and that with the zones beyond it.
    needs: Vec<[Need; 2]>,
}

/// A zone, and whether it stands for all that lies beyond it too.
type Item = (usize, bool);

/// A lane round a zone's rectangle joins the lanes inside it, if there are several.
fn margin(tree: &ZoneTree, zone: usize) -> i32 {
    i32::from(tree.children(zone).nth(1).is_some())
}

impl Need {
    /// With half of a lane all round.
    fn weight(self) -> u64 {
        (self.area.isqrt() + 2).max(self.side as u64 + 1).pow(2)
    }
}

impl Treemap {
    pub(super) fn new(tree: &ZoneTree, own: impl Iterator<Item = Need>) -> Self {
        let mut needs = Vec::from_iter(own.map(|it| [it; 2]));
        for zone in tree.top_down().into_iter().rev() {
            if tree.children(zone).next().is_some() {
                let parts = (tree.children(zone).map(|it| needs[it][1])).chain([needs[zone][0]]);
                let (across, rim) = (
                    parts.clone().map(Need::weight).sum::<u64>().isqrt(),
                    2 * margin(tree, zone),
                );
                needs[zone][1] = Need {
                    area: (across - 1 + rim as u64).pow(2),
                    side: parts.map(|it| it.side).max().unwrap_or(0) + rim,
                };
            }
        }
        Self {
            size: IVec2::ZERO,
            needs,
        }
    }

    /// The sides of ever larger squares, from the least that might do.
    pub(super) fn sides(&self) -> impl Iterator<Item = i32> + use<> {
        let least = self.needs[0][1].area.isqrt().min(1 << 24) as i32;
        std::iter::successors(Some(least * 7 / 8), |it| it.checked_add(1 + it / 32))
    }

    /// Takes a size, and says whether each zone then has the space that it needs.
    pub(super) fn try_size(&mut self, tree: &ZoneTree, size: IVec2) -> bool {
        self.size = size;
        let all = self.divide(tree, IVec2::ZERO, &mut Stream::new(0, ""));
        all.iter().zip(&self.needs).all(|(it, [need, _])| {
            let size = it.own.size();
            size.min_element() >= need.side && size.as_u64vec2().element_product() >= need.area
        })
    }

    /// Each zone's territory. It lies on the side of its rectangle that faces the zone before it.
    pub(crate) fn divide(
        &self,
        tree: &ZoneTree,
        min: IVec2,
        random: &mut Stream,
    ) -> Vec<Territory> {
        let mut all = vec![Territory::default(); self.needs.len()];
        all[0].whole = IRect {
            min,
            max: min + self.size,
        };
        let corner = min + self.size * IVec2::from([(); 2].map(|()| random.between(0, 1)));
        for zone in tree.top_down() {
            let anchor =
                tree.parents[zone].map_or(corner, |it| (all[it].own.min + all[it].own.max) / 2);
            let mut items = Vec::from_iter(
                tree.children(zone)
                    .map(|it| (it, true))
                    .chain([(zone, false)]),
            );
            items.sort_by_key(|&it| std::cmp::Reverse(self.need(it).weight()));
            let (IRect { min, max }, margin) = (all[zone].whole, margin(tree, zone));
            let mut stack = vec![(
                IRect {
                    min: min + margin,
                    max: max - margin,
                },
                items,
            )];
            while let Some((rect, items)) = stack.pop() {
                match items[..] {
                    [(zone, true)] => all[zone].whole = rect,
                    [(zone, false)] => all[zone].own = rect,
                    _ => stack.extend(self.cut(rect, &items, anchor, random)),
                }
            }
        }
        all
    }

    fn need(&self, (zone, is_whole): Item) -> Need {
        self.needs[zone][usize::from(is_whole)]
    }

    /// Cuts across the longer side, into halves of about equal weight. The heaviest item is first.
    fn cut(
        &self,
        rect: IRect,
        items: &[Item],
        anchor: IVec2,
        random: &mut Stream,
    ) -> [(IRect, Vec<Item>); 2] {
        let (mut halves, mut weights, mut sides) = ([Vec::new(), Vec::new()], [0; 2], [0; 2]);
        for &item in items {
            let half = usize::from(weights[1] < weights[0]);
            halves[half].push(item);
            weights[half] += u128::from(self.need(item).weight());
            sides[half] = self.need(item).side.max(sides[half]);
        }
        let axis = usize::from(rect.height() > rect.width());
        let length = (rect.size()[axis] - 1).max(0);
        let share = (length as u128 * weights[0] / (weights[0] + weights[1])) as i32;
        let first = share.max(sides[0]).min(length - sides[1]).max(0);
        let is_flipped = match halves.iter().position(|it| it.iter().any(|it| !it.1)) {
            Some(own) => (own == 0) == (2 * anchor[axis] > rect.min[axis] + rect.max[axis]),
            None => random.below(2) == 0,
        };
        let ([mut low, mut high], [a, b]) = ([rect; 2], halves);
        low.max[axis] = rect.min[axis] + if is_flipped { length - first } else { first };
        high.min[axis] = low.max[axis] + 1;
        if is_flipped {
            [(high, a), (low, b)]
        } else {
            [(low, a), (high, b)]
        }
    }
}
