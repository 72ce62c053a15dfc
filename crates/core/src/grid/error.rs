use std::fmt::Display;

/// Why a maze could not be made, read, written or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// A setting has an invalid value.
    #[error("{name} is {found}, but must be {allowed}")]
    #[non_exhaustive]
    Setting {
        /// The setting.
        name: String,
        /// Its value.
        found: String,
        /// What would work.
        allowed: String,
    },
    /// Two settings cannot be used together.
    #[error("{first} cannot be combined with {second}: {reason}")]
    #[non_exhaustive]
    Conflict {
        /// One setting.
        first: String,
        /// The other.
        second: String,
        /// Why not, or what to do.
        reason: String,
    },
    /// The settings are valid, but no attempt satisfied them. Another seed or looser settings may.
    #[error("{reason}")]
    #[non_exhaustive]
    NoLevelFound {
        /// Which setting could not be satisfied, and what would work.
        reason: String,
    },
    /// A size or a count exceeds one of the crate's limits.
    #[error("{reason}")]
    #[non_exhaustive]
    Limit {
        /// What is too large, and the limit.
        reason: String,
    },
    /// A file or drawing has an error at a known line and column.
    #[error("line {line}, column {column}: {reason}")]
    #[non_exhaustive]
    Syntax {
        /// Counted from 1.
        line: usize,
        /// In characters, counted from 1.
        column: usize,
        /// What was found, and what is allowed.
        reason: String,
    },
    /// A file cannot be read or written as a whole.
    #[error("{reason}")]
    #[non_exhaustive]
    File {
        /// What is wrong with it.
        reason: String,
    },
    /// No player can get from a dungeon's entrance to an exit.
    #[error("the dungeon cannot be won: {reason}")]
    #[non_exhaustive]
    Unwinnable {
        /// What blocks the way.
        reason: String,
    },
    /// No player can get into a part of a dungeon.
    #[error("{place} cannot be reached: {reason}")]
    #[non_exhaustive]
    Unreachable {
        /// The part.
        place: String,
        /// What blocks the way.
        reason: String,
    },
    /// Generation was cancelled before it finished.
    #[error("generating was cancelled")]
    Cancelled,
}

/// The cause of a [`MazeError`], for a program to act on.
///
/// ```
/// use bevy_maze_core::{generate::MazeConfig, grid::MazeErrorKind};
///
/// let error = MazeConfig::new(9, 9).with_route_length(0..=3).generate().unwrap_err();
/// assert_eq!(error.kind(), MazeErrorKind::NoLevelFound);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MazeErrorKind {
    /// A setting, an edit or a part of a level has an invalid value.
    Setting,
    /// Two settings cannot be used together.
    Conflict,
    /// The settings are valid, but no attempt satisfied them. Another seed or looser settings may.
    NoLevelFound,
    /// A size or a count exceeds one of the crate's limits.
    Limit,
    /// No player can get from a dungeon's entrance to an exit.
    Unwinnable,
    /// A file or drawing has an error at a known line and column.
    Syntax,
    /// A file cannot be read or written as a whole.
    File,
    /// Generation was cancelled before it finished.
    Cancelled,
    /// No player can get into a part of a dungeon.
    Unreachable,
}

impl MazeError {
    /// The variant without its details, to compare or to store.
    pub fn kind(&self) -> MazeErrorKind {
        match self {
            Self::Setting { .. } => MazeErrorKind::Setting,
            Self::NoLevelFound { .. } => MazeErrorKind::NoLevelFound,
            Self::Limit { .. } => MazeErrorKind::Limit,
            Self::File { .. } => MazeErrorKind::File,
            Self::Conflict { .. } => MazeErrorKind::Conflict,
            Self::Syntax { .. } => MazeErrorKind::Syntax,
            Self::Unwinnable { .. } => MazeErrorKind::Unwinnable,
            Self::Unreachable { .. } => MazeErrorKind::Unreachable,
            Self::Cancelled => MazeErrorKind::Cancelled,
        }
    }

    /// The same message as a [`Limit`](Self::Limit).
    #[doc(hidden)]
    pub fn past_limit(self) -> Self {
        let reason = self.to_string();
        Self::Limit { reason }
    }

    /// The same message as a [`NoLevelFound`](Self::NoLevelFound).
    pub(crate) fn no_level_found(self) -> Self {
        let reason = self.to_string();
        Self::NoLevelFound { reason }
    }

    /// Says which of many seeds failed.
    pub(crate) fn at_seed(mut self, seed: u64) -> Self {
        if let Self::Setting { name: start, .. }
        | Self::NoLevelFound { reason: start }
        | Self::Limit { reason: start } = &mut self
        {
            *start = format!("with the seed {seed}, {start}");
        }
        self
    }

    /// Says which entry of a list a setting is in.
    #[doc(hidden)]
    pub fn in_entry(mut self, entry: impl Display) -> Self {
        if let Self::Setting { name: start, .. }
        | Self::Conflict { first: start, .. }
        | Self::NoLevelFound { reason: start }
        | Self::Unwinnable { reason: start }
        | Self::Limit { reason: start } = &mut self
        {
            *start = format!("in {entry}, {start}");
        }
        self
    }

    /// Says which part of a file, or which other file, the error is in.
    pub(crate) fn within(self, place: impl Display) -> Self {
        let error = Self::file(format!("{place}: {self}"));
        match self.kind() {
            MazeErrorKind::Limit => error.past_limit(),
            _ => error,
        }
    }

    #[doc(hidden)]
    pub fn setting(name: impl Display, found: impl Display, allowed: impl Display) -> Self {
        Self::Setting {
            name: name.to_string(),
            found: found.to_string(),
            allowed: allowed.to_string(),
        }
    }

    #[doc(hidden)]
    pub fn conflict(first: impl Display, second: impl Display, reason: impl Display) -> Self {
        Self::Conflict {
            first: first.to_string(),
            second: second.to_string(),
            reason: reason.to_string(),
        }
    }

    pub(crate) fn syntax(line: usize, column: usize, reason: impl Display) -> Self {
        Self::Syntax {
            line,
            column,
            reason: reason.to_string(),
        }
    }

    #[doc(hidden)]
    pub fn file(reason: impl Display) -> Self {
        Self::File {
            reason: reason.to_string(),
        }
    }

    /// Returns an error for a fraction outside 0 to 1, or NaN.
    pub(crate) fn check_share(name: &str, share: f32) -> Result<(), Self> {
        if (0.0..=1.0).contains(&share) {
            Ok(())
        } else {
            Err(Self::setting(name, share, "from 0 to 1"))
        }
    }
}
