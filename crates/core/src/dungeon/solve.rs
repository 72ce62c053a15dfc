//! Ways through a dungeon that respect its doors.

mod reach;
mod route;
mod winnable;
