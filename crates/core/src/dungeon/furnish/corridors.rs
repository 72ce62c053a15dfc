//! Dresses corridors with props that are not solid: at most one group in a cell, by a wall.

use super::{
    Furnisher,
    arrangement::{add_members, add_props, settle},
    footing::Footing,
    plan::Plan,
    site::{Bay, PILASTER, SKIRTING},
};
use crate::{
    dungeon::{
        Area, Heightfield, Prop,
        interior::{is_level, outline::Outline},
    },
    generate::random::Stream,
    grid::Passages,
};

impl Furnisher<'_> {
    pub(super) fn dress_corridors(
        &self,
        plan: &Plan,
        field: Option<&Heightfield>,
        props: &mut Vec<Prop>,
    ) {
        let (maze, dungeon, catalog) = (self.maze, self.dungeon, self.catalog);
        let rules = [false, true].map(|is_cave| {
            let purposes = catalog
                .purposes
                .iter()
                .filter(|it| it.is_corridor() && it.is_for(is_cave));
            let fitting = purposes.flat_map(|it| &it.rules);
            Vec::from_iter(fitting.filter(|it| it.group.heights[1] <= self.dimensions.headroom))
        });
        let (mut random, mut placed) = (Stream::new(self.seed, "corridors"), Vec::new());
        for cell in maze.size().cells() {
            let Some(area @ Area::Corridor(_)) = plan.graph.area_at(cell) else {
                continue;
            };
            let (is_cave, contents) = plan.corridor(area);
            let Some(rule) = rules[usize::from(is_cave)]
                .iter()
                .find(|it| random.chance(it.chance))
            else {
                continue;
            };
            let has_door = |side| dungeon.door_at(cell, side).is_some();
            if !is_level(maze, cell)
                || !self.contents_at(cell).0
                || dungeon.lever_at(cell).is_some()
                || contents.ends.contains(&cell)
                || crate::grid::Direction::HORIZONTAL.into_iter().any(has_door)
            {
                continue;
            }
            let outline = Outline::new(maze, None, self.layout, vec![cell]);
            let Some(&wall) = outline.walls.get(random.below(outline.walls.len())) else {
                continue;
            };
            let (group, spot) = (&rule.group, outline.face(wall));
            let half = outline.pitch / 2 - outline.half_wall;
            let spare = half - PILASTER - group.bounds.width() / 2;
            let is_hung = group.heights[0] > 0;
            // The middle of the corridor stays bare.
            if spare < 0
                || group.bounds.height() > half * 2 / 3
                || is_hung && (Bay { cell, spot }).has_lamp()
                || maze.stairs_at(cell.neighbor(wall.1)).is_some()
            {
                continue;
            }
            let pose = match is_hung {
                true => spot.pose(group, 5),
                false => spot
                    .moved(random.between(-spare, spare))
                    .pose(group, SKIRTING),
            };
            let footing = Footing::unmapped(field, &outline);
            let on_terrain = |it: &Footing| {
                it.off_wall(group, pose, false)
                    .filter(|&pose| it.ground(group, pose).is_some())
            };
            let Some(pose) = footing.as_ref().map_or(Some(pose), on_terrain) else {
                continue;
            };
            placed.clear();
            add_members(
                group,
                pose,
                footing.is_none(),
                &mut random,
                &mut placed,
                |_| true,
            );
            settle(&mut placed, footing.as_ref(), &catalog.kinds);
            add_props(&placed, &outline, &catalog.kinds, None, props);
        }
    }
}
