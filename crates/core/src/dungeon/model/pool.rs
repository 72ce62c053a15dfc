//! Draws a level's models from their pools, and finds the layout that they need.

use itertools::Itertools;

use super::{RoomModel, floor_plan::FloorPlan, in_model};
use crate::{
    dungeon::{DungeonConfig, DungeonStyle, RoomKind, RoomTemplate, pose::step},
    generate::random::Stream,
    grid::MazeError,
    layout::MazeLayout,
};

/// The most models in a dungeon's settings, and the most rooms that are drawn from one pool.
const MAX_MODELS: usize = 256;
const MAX_ROOMS: u64 = 10_000;

/// The grids that are tried for models that do not fit the default one, the likeliest first.
const GRIDS: [f32; 9] = [4.0, 2.0, 5.0, 6.0, 2.5, 3.5, 4.5, 8.0, 10.0];

impl RoomModel {
    /// The layout that some models need. Only a `cell_size` or `floor_height` that is the default changes.
    #[doc(hidden)]
    pub fn layout_for(models: &[Self], layout: &MazeLayout, floors: u32) -> MazeLayout {
        let (usual, mut layout) = (MazeLayout::default(), *layout);
        let extents = Vec::from_iter(
            models
                .iter()
                .filter_map(|it| it.geometry().ok()?.extent().ok()),
        );
        if floors > 1 && layout.floor_height == usual.floor_height {
            let least = extents.iter().map(|it| {
                ((it.max.y - it.floor + layout.slab_thickness) * 100.0 - 0.05).ceil() / 100.0
            });
            layout.floor_height = least.fold(layout.floor_height, f32::max);
        }
        // Of equals it is the first. A model that is refused on every grid is at least on the right one.
        let misfits = |&cell_size: &f32| {
            let plans = models.iter().map(|it| {
                it.geometry()
                    .ok()?
                    .plan(&layout.with_cell_size(cell_size))
                    .ok()
            });
            let rank = |plan: Option<std::sync::Arc<FloorPlan>>| match plan {
                None => 3,
                Some(plan) if plan.doorways.is_empty() => 2,
                Some(plan) => usize::from(!plan.faults.is_empty()),
            };
            plans.map(rank).sum::<usize>()
        };
        if layout.cell_size == usual.cell_size {
            let is_exact =
                |&cell_size: &f32| extents.iter().all(|it| it.cells(cell_size, 0.05).is_some());
            let mut best = (misfits(&usual.cell_size), usual.cell_size);
            for grid in GRIDS.into_iter().filter(is_exact) {
                if best.0 > 0 {
                    best = std::cmp::min_by_key(best, (misfits(&grid), grid), |it| it.0);
                }
            }
            layout.cell_size = best.1;
        }
        layout
    }
}

impl FloorPlan {
    /// A plain rectangle with its doorways, or only those that have no type.
    fn template(&self, has_types: bool) -> RoomTemplate {
        let mut rows = Vec::from_iter((0..self.size.y + 2).map(|row| {
            let is_inside =
                |col| (1..=self.size.x).contains(&col) && (1..=self.size.y).contains(&row);
            Vec::from_iter((0..self.size.x + 2).map(|col| if is_inside(col) { '.' } else { '#' }))
        }));
        for doorway in self
            .doorways
            .iter()
            .filter(|it| has_types || it.door_type.is_empty())
        {
            let at = doorway.cell + step(doorway.side) + 1;
            rows[at.y as usize][at.x as usize] = 'D';
        }
        RoomTemplate::new(rows.iter().map(String::from_iter).join("\n")).with_turning(true)
    }
}

impl DungeonConfig {
    /// A copy that has a room kind for each model that is drawn, in place of the kinds that have pools.
    pub(in crate::dungeon) fn with_models_drawn(
        &self,
        layout: &MazeLayout,
        seed: u64,
    ) -> Result<Self, MazeError> {
        let (models, has_types) = (&self.models, self.style() != DungeonStyle::Corridors);
        if models.len() > MAX_MODELS {
            return Err(MazeError::setting(
                "the number of room models",
                models.len(),
                format!("at most {MAX_MODELS}"),
            )
            .past_limit());
        }
        let plans: Vec<_> = models.iter().map(|it| it.plan(layout)).try_collect()?;
        for (model, plan) in models.iter().zip(&plans) {
            let is_joined = |door_type: &str| {
                let others = plans
                    .iter()
                    .zip(models)
                    .filter(|it| !std::ptr::eq(it.1, model));
                door_type.is_empty()
                    || has_types
                        && others
                            .flat_map(|it| &it.0.doorways)
                            .any(|it| it.door_type == door_type)
            };
            let is_end = ["start", "goal"].contains(&model.kind());
            let fault = if !plan.doorways.iter().any(|it| is_joined(&it.door_type)) {
                "all its doorways have a type, so only a keep or caves with another model of that type can join it"
            } else if is_end && !plan.cells.iter().any(|it| it.is_clear) {
                "the entrance and the exit stand in the middle of a cell: clear one, at the level of the doorways"
            } else if self.size().floors > 1 {
                model
                    .geometry()?
                    .check_storey(layout)
                    .map_err(in_model(&model.file))?;
                continue;
            } else {
                continue;
            };
            return Err(in_model(&model.file)(MazeError::file(fault)));
        }
        let mut drawn = self.clone();
        drawn
            .room_kinds
            .retain(|kind| models.iter().all(|it| it.kind != kind.name));
        for name in models.iter().map(RoomModel::kind).unique() {
            let pool = Vec::from_iter(models.iter().enumerate().filter(|it| it.1.kind == name));
            let mut random = Stream::new(crate::generate::random::derive(seed, "models", 0), name);
            let mut kinds =
                Vec::from_iter(self.room_kinds.iter().filter(|it| it.name == name).cloned());
            if kinds
                .iter()
                .any(|it| it.template.is_some() || it.sizes.is_some())
            {
                let (first, reason) = (
                    format!("the models of {name:?}"),
                    "each model sets its own size",
                );
                return Err(MazeError::conflict(first, "its template or sizes", reason));
            }
            let count = kinds
                .iter()
                .map(|it| u64::from(it.count))
                .reduce(|a, b| a + b);
            let count = count.or(RoomKind::new(name).is_end().then_some(1));
            let mut picks = draw(name, &pool, count, &mut random)?;
            random.shuffle(&mut picks);
            kinds.extend(
                kinds
                    .is_empty()
                    .then(|| RoomKind::new(name).with_count(picks.len() as u32)),
            );
            for kind in kinds {
                let own = picks
                    .split_off(picks.len() - kind.count as usize)
                    .into_iter()
                    .sorted();
                drawn
                    .room_kinds
                    .extend(own.dedup_with_count().map(|(count, index)| RoomKind {
                        count: count as u32,
                        template: Some(plans[index].template(has_types)),
                        model: Some(index),
                        ..kind.clone()
                    }));
            }
        }
        Ok(drawn)
    }
}

/// The model of each room of a pool. Without a `count`, each model has a count of its own.
fn draw(
    name: &str,
    pool: &[(usize, &RoomModel)],
    count: Option<u64>,
    random: &mut Stream,
) -> Result<Vec<usize>, MazeError> {
    let limits = |model: &RoomModel| {
        let least = model
            .least
            .unwrap_or(u32::from(count.is_none() && model.most != Some(0)));
        [
            least,
            model.most.unwrap_or(if count.is_some() {
                u32::MAX
            } else {
                least.max(1)
            }),
        ]
        .map(u64::from)
    };
    if let Some((_, model)) = pool.iter().find(|it| limits(it.1)[0] > limits(it.1)[1]) {
        let [least, most] = limits(model);
        return Err(in_model(&model.file)(MazeError::setting(
            "least",
            least,
            format!("no more than `most`, which is {most}"),
        )));
    }
    let [least, most] = [0, 1].map(|end| {
        pool.iter()
            .map(|(_, it)| limits(it)[end * usize::from(it.weight > 0)])
            .sum::<u64>()
    });
    let setting = format!("the count of {name:?}");
    if count.unwrap_or(most) > MAX_ROOMS {
        return Err(MazeError::setting(
            setting,
            count.unwrap_or(most),
            format!("at most {MAX_ROOMS}"),
        )
        .past_limit());
    } else if let Some(count) = count.filter(|it| !(least..=most).contains(it)) {
        let allowed = match count < least {
            true => format!("at least {least}, the sum of its models' `least`"),
            false => format!("at most {most}, the sum of `most` for its models that have a weight"),
        };
        return Err(MazeError::setting(setting, count, allowed));
    }
    let count = count.unwrap_or_else(|| least + random.below((most - least + 1) as usize) as u64);
    let mut counts = Vec::from_iter(pool.iter().map(|it| limits(it.1)[0]));
    for _ in least..count {
        let weight = |at: usize| {
            u64::from(pool[at].1.weight) * u64::from(counts[at] < limits(pool[at].1)[1])
        };
        let total: u64 = (0..pool.len()).map(weight).sum();
        let mut roll = ((u128::from(random.next()) * u128::from(total)) >> 64) as u64;
        let pick = (0..pool.len()).find(|&at| {
            roll.checked_sub(weight(at))
                .map(|left| roll = left)
                .is_none()
        });
        counts[pick.unwrap_or(0)] += 1;
    }
    Ok(pool
        .iter()
        .zip(counts)
        .flat_map(|(it, count)| std::iter::repeat_n(it.0, count as usize))
        .collect())
}
