//! Changes floors in a 2D maze as bodies take stairs and ladders.

use bevy::prelude::*;

use crate::{
    compat::OnAdd,
    grid::{Cell, Direction},
    world::{
        chunks::builders::ChunkRoot,
        explorer::IsPlayer,
        floors::{LastPosition, OffFloor, OnFloor, ShownFloor},
        level::{installed::InstalledLevel, phase::Phase, space::Position},
    },
};

/// How far to either side of a flight's middle the floor changes, as a share of the flight.
const MARGIN: f32 = 0.05;

#[derive(Clone, Copy, PartialEq)]
enum FloorLink {
    /// By the cell that it stands in.
    Ladder(Cell),
    /// By the floor that this half of a flight belongs to.
    Stairs(i32),
}

/// The stairs or ladder at a point of the level, and the floor that they lead to.
fn link_at(
    level: &InstalledLevel,
    point: Vec3,
    floor: i32,
    climbs: bool,
) -> Option<(FloorLink, i32)> {
    if let Some((flight, climbed)) = level.flight_at(point, floor) {
        let is_clear = (climbed - 0.5).abs() > MARGIN;
        let to = flight.foot.floor + i32::from(climbed > 0.5);
        return is_clear.then_some((FloorLink::Stairs(to), to));
    }
    let (ladder, leads) = level.ladder_at(point).filter(|_| climbs)?;
    let to = ladder.cell.floor + i32::from(leads == Direction::Up);
    Some((FloorLink::Ladder(ladder.cell), to))
}

pub(in crate::world) fn take_stairs(
    mut mazes: Query<(&mut InstalledLevel, &Phase, &mut ShownFloor)>,
    mut bodies: Query<(Entity, &mut LastPosition, Option<&mut OnFloor>)>,
    players: Query<(), (IsPlayer, Without<OnFloor>)>,
    transforms: TransformHelper,
) {
    for (body, mut position, mut own) in &mut bodies {
        let Ok(transform) = transforms.compute_global_transform(body) else {
            continue;
        };
        let here = transform.translation();
        let last = std::mem::replace(&mut position.0, here);
        if last == here || !(own.is_some() || players.contains(body) || players.is_empty()) {
            continue;
        }
        let playing = mazes.iter_mut().filter(|it| it.1.is_playing());
        for (mut level, _, mut shown) in playing.filter(|it| it.0.plane.is_some()) {
            level.show(&mut shown);
            let floor = own.as_ref().map_or(shown.0, |it| it.floor);
            let climbs = own.as_ref().is_none_or(|it| it.climbs_ladders);
            let local = |point| level.to_local(Position::on(point, floor));
            let link = |point| link_at(&level, local(point), floor, climbs);
            if let Some((_, to)) = link(here).filter(|&it| it.1 != floor && Some(it) != link(last))
            {
                match &mut own {
                    Some(own) => own.floor = to,
                    None => shown.0 = to,
                }
            }
        }
    }
    let playing = mazes.iter_mut().filter(|it| it.1.is_playing());
    show_floors(playing.map(|(level, _, shown)| (level, shown)));
}

pub(in crate::world) fn record_spawn(
    added: OnAdd<LastPosition>,
    mut bodies: Query<&mut LastPosition>,
    transforms: TransformHelper,
) {
    if let Ok(mut position) = bodies.get_mut(added.entity)
        && let Ok(transform) = transforms.compute_global_transform(added.entity)
    {
        position.0 = transform.translation();
    }
}

/// Records the floor and the positions that the observers of `MazeReady` have set.
pub(in crate::world) fn record_starts(
    mazes: Query<(&mut InstalledLevel, &mut ShownFloor)>,
    bodies: Query<(Entity, &mut LastPosition)>,
    transforms: TransformHelper,
) {
    show_floors(mazes);
    for (body, mut position) in bodies {
        if let Ok(transform) = transforms.compute_global_transform(body) {
            position.0 = transform.translation();
        }
    }
}

fn show_floors<'a>(
    mazes: impl IntoIterator<Item = (Mut<'a, InstalledLevel>, Mut<'a, ShownFloor>)>,
) {
    for (mut level, mut shown) in mazes {
        level.show(&mut shown);
    }
}

impl InstalledLevel {
    /// Takes the floor that a game asks for, or the nearest that there is.
    fn show(&mut self, shown: &mut Mut<ShownFloor>) {
        self.shown_floor = shown.0.clamp(0, self.top_floor());
        shown.set_if_neq(ShownFloor(self.shown_floor));
    }
}

/// Brings [`OffFloor`] up to date.
pub(in crate::world) fn mark_other_floors(
    mut commands: Commands,
    mut mazes: Query<(&mut InstalledLevel, &mut ShownFloor)>,
    chunks: Query<(Entity, &ChunkRoot, &ChildOf, Has<OffFloor>)>,
    bodies: Query<(Entity, &OnFloor, &GlobalTransform, Has<OffFloor>)>,
    mut freed: RemovedComponents<OnFloor>,
) {
    show_floors(&mut mazes);
    let mut mark = |entity, was_off, is_off| match (was_off, is_off) {
        (false, true) => drop(commands.entity(entity).try_insert(OffFloor)),
        (true, false) => drop(commands.entity(entity).try_remove::<OffFloor>()),
        _ => {}
    };
    for (entity, chunk, maze, was_off) in &chunks {
        if let Ok((level, _)) = mazes.get(maze.parent()) {
            mark(entity, was_off, !level.shows(chunk.0.floor));
        }
    }
    for (entity, own, transform, was_off) in &bodies {
        let flat = mazes.iter().map(|it| it.0).filter(|it| it.plane.is_some());
        let is_outside = |level: &&InstalledLevel| {
            let at = Position::on(transform.translation(), own.floor);
            !level.grid.contains(level.locate(at))
        };
        let is_off = (flat.min_by_key(is_outside)).is_some_and(|it| !it.shows(own.floor));
        mark(entity, was_off, is_off);
    }
    for entity in freed.read().filter(|&it| !bodies.contains(it)) {
        if let Ok(mut entity) = commands.get_entity(entity) {
            entity.try_remove::<OffFloor>();
        }
    }
}
