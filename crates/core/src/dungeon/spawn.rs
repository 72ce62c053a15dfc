//! Rules that place spawn points.

mod free_cells;
pub(super) mod rule;
mod stance;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use self::{
    free_cells::{FreeCell, Ground, survey},
    rule::SpawnRule,
    stance::Stance,
};
use super::{Dungeon, RoomId, SpawnPoint};
#[cfg(feature = "bevy")]
use crate::derives::*;
use crate::{
    generate::random::Stream,
    grid::{Maze, MazeError, MazeSize},
    tiling::TiledMaze,
};

/// The maximum memory that the points of all rules may take, each with its copy of the tag.
const MAX_BYTES: usize = 1 << 28;

/// The limit on cell visits. Each rule, and each tag in its `clear_of`, visits every cell.
const MAX_VISITS: u64 = 1 << 31;

/// The [`SpawnRule`]s of a maze or dungeon. Add it to a maze entity to spawn their points.
///
/// Tags are placed independently, so adding a tag moves no other points. Two tags may share a cell,
/// unless a rule forbids that with [`SpawnRule::clear_of`].
///
/// ```
/// use bevy_maze_core::{
///     dungeon::{SpawnRule, SpawnRules},
///     generate::MazeConfig,
/// };
///
/// let maze = MazeConfig::new(21, 21).with_seed(7).generate()?;
/// let rules = SpawnRules::from(SpawnRule::new("coin", 10).in_dead_ends());
/// assert_eq!(rules.place(&maze, None)?.len(), 10);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Component, Reflect))]
#[cfg_attr(feature = "bevy", reflect(Component, Default))]
#[serde(transparent)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::spawn")]
pub struct SpawnRules(Vec<SpawnRule>);

impl SpawnRules {
    /// Adds a rule.
    pub fn with(mut self, rule: SpawnRule) -> Self {
        self.0.push(rule);
        self
    }

    /// Whether there are no rules.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Places the spawn points in a square maze: first the dungeon's spots, then the points of each
    /// rule in turn. The result is deterministic for the maze's seed.
    pub fn place(
        &self,
        maze: &Maze,
        dungeon: Option<&Dungeon>,
    ) -> Result<Vec<SpawnPoint>, MazeError> {
        if self.is_empty() {
            return Ok(dungeon.map_or(Vec::new(), |dungeon| dungeon.spots().to_vec()));
        }
        self.check_work(maze.size())?;
        dungeon.map_or(Ok(()), |dungeon| dungeon.check(maze))?;
        let ends = (maze.entrance(), maze.exits());
        self.place_on(&survey(maze, maze.size(), ends, dungeon), maze.seed())
    }

    /// As [`place`](Self::place), for hexagons, triangles or rings. Points stand at the centres of
    /// cells, so a rule that asks for walls, corners, room centres or doors is an error.
    pub fn place_tiled(&self, maze: &TiledMaze) -> Result<Vec<SpawnPoint>, MazeError> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        if let Some(rule) = self.0.iter().find(|rule| rule.pose != Stance::Floor) {
            let pose = format!("the pose of {:?}", rule.tag);
            let tiling = format!("tiling {}", maze.tiling());
            return Err(MazeError::conflict(pose, tiling, "poses need square cells"));
        }
        self.check_work(maze.size())?;
        let ends = (maze.entrance(), maze.exits());
        self.place_on(&survey(maze, maze.size(), ends, None), maze.seed())
    }

    /// Checks the limits on the points' memory, and on the rules' work in a level of this size.
    pub(crate) fn check_work(&self, size: MazeSize) -> Result<(), MazeError> {
        let mut bytes = 0;
        for rule in self.0.iter().filter(|rule| !rule.up_to) {
            rule.charge(&mut bytes, size.cell_count().min(rule.count as usize))?;
        }
        let passes: usize = self.0.iter().map(|rule| 1 + rule.clear_of.len()).sum();
        let most = MAX_VISITS / size.cell_count().max(1) as u64;
        if passes as u64 <= most {
            return Ok(());
        }
        let name = "the number of spawn rules plus their clear_of tags";
        let allowed = format!("within the limit of {most} for {size} cells");
        Err(MazeError::setting(name, passes, allowed).past_limit())
    }

    fn place_on(&self, ground: &Ground, seed: Option<u64>) -> Result<Vec<SpawnPoint>, MazeError> {
        let rooms = ground.dungeon.map_or(&[][..], Dungeon::rooms);
        let mut points = ground.dungeon.map_or(&[][..], Dungeon::spots).to_vec();
        self.0.iter().try_for_each(|rule| rule.check(rooms))?;
        self.check_order(&points)?;
        let (mut tags, mut bytes) = (BTreeMap::new(), 0_usize);
        for rule in &self.0 {
            let (random, placed) = tags.entry(&rule.tag).or_insert_with(|| {
                let name = format!("spawn {}", rule.tag);
                (Stream::new(seed.unwrap_or(0), &name), Vec::new())
            });
            let mut groups = rule.groups(&ground.places(rule.pose), rooms);
            for &(ref tag, least) in &rule.clear_of {
                let others = points.iter().filter(|point| point.tag == *tag);
                let steps = ground.steps.near(others.map(|point| point.cell), least);
                for group in &mut groups {
                    group.retain(|free| steps.to(free.cell) >= least);
                }
            }
            let before = placed.len();
            draw(rule, ground, groups, random, placed)?;
            rule.charge(&mut bytes, placed.len() - before)?;
            points.extend(placed[before..].iter().map(|free| SpawnPoint {
                pose: free.pose,
                ..SpawnPoint::new(&rule.tag, free.cell, free.room.map(RoomId))
            }));
        }
        Ok(points)
    }

    /// A rule can keep clear only of points that are there before its own.
    fn check_order(&self, spots: &[SpawnPoint]) -> Result<(), MazeError> {
        let last_rules: BTreeMap<_, _> = self.0.iter().map(|rule| &rule.tag).zip(0..).collect();
        for (at, rule) in self.0.iter().enumerate() {
            for (tag, _) in &rule.clear_of {
                let allowed = match last_rules.get(tag) {
                    _ if *tag == rule.tag => {
                        "another tag: use spacing to keep the points of one tag apart"
                    }
                    Some(&last) if last > at => "a tag whose rules all come before this one",
                    None if spots.iter().all(|spot| spot.tag != *tag) => {
                        "the tag of an earlier rule, or of a spot in a room template"
                    }
                    _ => continue,
                };
                let name = format!("what {:?} keeps clear of", rule.tag);
                return Err(MazeError::setting(name, format!("{tag:?}"), allowed));
            }
        }
        Ok(())
    }
}

impl SpawnRule {
    /// Adds the memory of some of its points to `bytes`, and refuses a sum past the limit.
    fn charge(&self, bytes: &mut usize, points: usize) -> Result<(), MazeError> {
        let each = size_of::<(SpawnPoint, FreeCell)>() + 32 + self.tag.len();
        *bytes = bytes.saturating_add(each.saturating_mul(points));
        if *bytes <= MAX_BYTES {
            return Ok(());
        }
        let name = format!("the count of \"{:.40}\"", self.tag);
        let most = MAX_BYTES >> 20;
        let allowed = format!("lower, or the tag shorter: the limit for all points is {most} MiB");
        Err(MazeError::setting(name, self.count, allowed).past_limit())
    }
}

impl From<SpawnRule> for SpawnRules {
    fn from(rule: SpawnRule) -> Self {
        Self(vec![rule])
    }
}

/// Adds a rule's points to `placed`, which holds those of its tag so far.
fn draw(
    rule: &SpawnRule,
    ground: &Ground,
    mut groups: Vec<Vec<FreeCell>>,
    random: &mut Stream,
    placed: &mut Vec<FreeCell>,
) -> Result<(), MazeError> {
    let too_near = rule.spacing.saturating_sub(1);
    let cells = placed.iter().map(|free| free.cell);
    let mut steps = ground.steps.near(cells, rule.spacing);
    // One from each group in turn, so that a lower count places the same first points.
    for fit in 0..rule.count {
        let wanted = groups.len();
        groups.retain_mut(|group| {
            let mut draws = (1..=group.len())
                .rev()
                .map(|left| group.swap_remove(random.below(left)));
            let free = draws.find(|free| steps.to(free.cell) > too_near);
            if let Some(free) = free {
                steps.spread(free.cell, too_near, |_, _| {});
                placed.push(free);
            }
            free.is_some()
        });
        if groups.len() < wanted && !rule.up_to {
            let name = format!("the count of {:?}", rule.tag);
            let allowed = format!("at most {fit} here: no other cell satisfies the rule");
            return Err(MazeError::setting(name, rule.count, allowed).no_level_found());
        } else if groups.is_empty() {
            break;
        }
    }
    Ok(())
}
