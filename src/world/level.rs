//! The level of a maze entity: pending, installed or saved.

pub(super) mod content;
pub(super) mod installed;
pub(super) mod phase;
pub(super) mod saved;
pub(super) mod settings;
pub(super) mod snapshot;
pub(super) mod space;
pub(super) mod themes;
