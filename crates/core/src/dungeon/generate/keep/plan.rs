//! Decides what the player does, by choosing which links are dug and what bars them.
//!
//! Locks and levers cut the main way (the critical path) into stages. Each key or lever lies in a
//! branch near its gate, often with a shortcut back. The other plots become side rooms, and
//! some of those that end a branch are hidden or locked. Loops and windows come last.
//!
//! No step can spoil the level: what opens a gate always lies before it, and a loop either stays
//! inside one zone or opens only towards a zone that was passed.

mod branches;
mod loops;
mod main_way;
mod needed_gates;
mod planner;
mod side_rooms;
mod treasure;
mod windows;

use self::planner::Planner;
pub(super) use self::planner::{Connection, Plan, Role};
use super::layout::Layout;
use crate::{
    dungeon::{Gate, ResolvedConfig, generate::failure::Failure},
    generate::random::Stream,
};

pub(super) fn make_plan<'a>(
    config: &'a ResolvedConfig,
    layout: &'a Layout,
    seed: u64,
) -> Result<Plan<'a>, Failure> {
    let mut planner = Planner::new(config, layout, Stream::new(seed, "plan"));
    let way = planner.find_main_way()?;
    planner.add_needed_gates(&way)?;
    planner.add_side_rooms()?;

    // Two secrets in three hide a room, and the third a way round.
    planner.hide_rooms(Gate::OptionalLock, usize::MAX);
    planner.hide_rooms(Gate::Secret, planner.secret_rooms());
    planner.add_loops(Some(Gate::Shortcut));
    planner.add_loops(Some(Gate::Secret));
    planner.hide_rooms(Gate::Secret, usize::MAX);
    planner.add_loops(Some(Gate::OptionalLock));
    planner.lay_optional_keys()?;
    planner.add_windows();
    planner.add_loops(None);
    config.cancel.check()?;

    // One flight between two floors leaves no loop that goes up and down.
    let dug = (layout.links.iter().zip(&planner.plan.connections))
        .filter(|(link, way)| link.stairs.is_some() && way.is_some());
    planner.plan.flaws += usize::from(dug.count() < 2 * (config.size.floors as usize - 1));
    for gate in Gate::ALL {
        let (fit, wanted) = (planner.built[gate as usize], planner.wanted[gate as usize]);
        match config.keep.asked(gate) {
            Some(asked) if fit < asked => return Err(Failure::Gates(gate, fit)),
            _ => planner.plan.flaws += usize::from(fit * 2 < wanted),
        }
    }
    Ok(planner.plan)
}
