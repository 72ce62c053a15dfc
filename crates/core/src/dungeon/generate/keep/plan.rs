//! Decides what the player does, by choosing which links are dug and what bars them.
//!
//! Locks and levers cut the main way (the critical path) into stages. Each key or lever lies in a
//! branch near its gate, often with a shortcut back. The other plots become side rooms, and
//! some of those that end a branch are hidden or locked. Loops and windows come last.
//!
//! No step can spoil the level: what opens a gate always lies before it, and a loop either stays
//! inside one section or opens only towards a section that was passed.

mod branches;
mod loops;
mod main_way;
mod needed_gates;
mod planner;
mod side_rooms;
mod treasure;
mod windows;

pub(super) use self::planner::{Connection, Plan, Role};
use super::layout::Layout;
use crate::{
    dungeon::{Failure, Gate, ResolvedConfig, RoomPlace},
    generate::random::Stream,
};

pub(super) fn make_plan<'a>(
    config: &'a ResolvedConfig,
    layout: &'a Layout,
    seed: u64,
) -> Result<Plan<'a>, Failure> {
    let mut plan = Plan::new(config, layout, Stream::new(seed, "plan"));
    let way = plan.find_main_way()?;
    plan.add_needed_gates(&way)?;
    plan.add_side_rooms()?;

    // Two secrets in three hide a room, and the third a way round.
    let secrets = plan.wanted[Gate::Secret as usize];
    let secret_rooms = (secrets - secrets / 3).max(config.keep.demand(RoomPlace::BehindSecret));
    plan.hide_rooms(Gate::OptionalLock, usize::MAX);
    plan.hide_rooms(Gate::Secret, secret_rooms);
    plan.add_loops(Some(Gate::Shortcut));
    plan.add_loops(Some(Gate::Secret));
    plan.hide_rooms(Gate::Secret, usize::MAX);
    plan.add_loops(Some(Gate::OptionalLock));
    plan.lay_optional_keys()?;
    plan.add_windows();
    plan.add_loops(None);
    config.cancel.check()?;

    // One flight between two floors leaves no loop that goes up and down.
    let dug = (layout.links.iter().zip(&plan.connections))
        .filter(|(link, way)| link.stairs.is_some() && way.is_some());
    plan.flaws += usize::from(dug.count() < 2 * (config.size.floors as usize - 1));
    for gate in Gate::ALL {
        let (fit, wanted) = (plan.built[gate as usize], plan.wanted[gate as usize]);
        match config.keep.asked(gate) {
            Some(asked) if fit < asked => return Err(Failure::Gates(gate, fit)),
            _ => plan.flaws += usize::from(fit * 2 < wanted),
        }
    }
    Ok(plan)
}
