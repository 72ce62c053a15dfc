//! Where on a page the maze may lie, apart from captions, axes and frames.

use crate::format::{Area, Bitmap, Blob, area};

pub(super) struct Region {
    pub(super) area: Area,
    /// Its share of the detail in the picture.
    pub(super) share: f64,
    /// Whether it leaves out a shape with about as much detail, such as a second maze.
    pub(super) has_second_shape: bool,
}

/// The regions worth trying, the likeliest first. One is the whole picture.
pub(super) fn find(walls: &Bitmap) -> Vec<Region> {
    let blobs = walls.heaviest_blobs(256, detail);
    let mut areas = groups(&blobs);
    if areas.first() == Some(&walls.whole()) {
        // A margin in the walls' colour hides their outline, but the ways still have one.
        let ways = groups(&walls.inverted().heaviest_blobs(256, detail));
        let grown = |it: &Area| [0, 1].map(|i| it[i].start.saturating_sub(2)..it[i].end + 2);
        let grow = |it| area::intersection(&grown(it), &walls.whole());
        areas.extend(ways.first().map(grow));
    }
    let all = blobs.iter().map(|it| it.area.clone());
    areas.extend(all.reduce(|a, b| area::union(&a, &b)));
    areas.push(walls.whole());

    let runs = |area: &Area| walls.runs_in(area).count();
    let (all, mut regions) = (runs(&walls.whole()), Vec::<Region>::new());
    for area in areas {
        if area.iter().all(|side| side.len() >= 5) && regions.iter().all(|r| r.area != area) {
            let own = runs(&area);
            let is_rival = |blob: &Blob| {
                let is_large = (0..2).all(|i| 2 * blob.area[i].len() > area[i].len());
                is_large && 4 * blob.runs > own && area::overlap(&blob.area, &area) == 0
            };
            regions.push(Region {
                share: own as f64 / all.max(1) as f64,
                has_second_shape: blobs.iter().any(is_rival),
                area,
            });
        }
    }
    regions
}

fn detail(blob: &Blob) -> usize {
    blob.runs + blob.area[0].len()
}

/// The areas of the most detailed blobs, each with the blobs that belong to it.
///
/// Two gaps part a maze's walls in two, and a straight route leaves the parts side by side.
fn groups(blobs: &[Blob]) -> Vec<Area> {
    let seeds = blobs.iter().take(5);
    let mut areas = Vec::new();
    for seed in seeds.filter(|seed| 8 * detail(seed) >= detail(&blobs[0])) {
        for side_by_side in [true, false] {
            let mut group = seed.area.clone();
            for blob in blobs.iter().cycle().take(3 * blobs.len()) {
                if belongs(&blob.area, &group, side_by_side) {
                    group = area::union(&group, &blob.area);
                }
            }
            areas.push(group);
        }
    }
    areas
}

fn belongs(part: &Area, group: &Area, side_by_side: bool) -> bool {
    let slack = |i: usize| 2 + group[i].len() / 25;
    let is_aligned = |i: usize| {
        let ends = [(part[i].start, group[i].start), (part[i].end, group[i].end)];
        let between = (part[1 - i].start.max(group[1 - i].start))
            .saturating_sub(part[1 - i].end.min(group[1 - i].end));
        ends.iter().all(|&(a, b)| a.abs_diff(b) <= slack(i))
            && between <= usize::from(side_by_side) * group[i].len() / 2
    };
    let is_large = (0..2).any(|i| 2 * part[i].len() >= group[i].len());
    let smaller = area::len(part).min(area::len(group));
    let overlaps = is_large && 4 * area::overlap(part, group) >= smaller;
    !area::surrounds(part, group) && (is_aligned(0) || is_aligned(1) || overlaps)
}
