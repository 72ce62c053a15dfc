use std::fmt::Display;

/// Why a maze could not be made, read, written or changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MazeError {
    /// One setting has a value that cannot work.
    #[error("{name} is {found}, but must be {allowed}")]
    #[non_exhaustive]
    Setting {
        /// The setting.
        name: String,
        /// Its value.
        found: String,
        /// What would work.
        allowed: String,
        /// What [`kind`](Self::kind) gives.
        #[doc(hidden)]
        kind: MazeErrorKind,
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
    /// A file or drawing is wrong at a known place.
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
        /// What [`kind`](Self::kind) gives.
        #[doc(hidden)]
        kind: MazeErrorKind,
    },
    /// No player can get from a dungeon's entrance to an exit.
    #[error("the dungeon cannot be won: {reason}")]
    #[non_exhaustive]
    Unwinnable {
        /// What bars the way.
        reason: String,
    },
    /// No player can get into a part of a dungeon.
    #[error("{place} cannot be reached: {reason}")]
    #[non_exhaustive]
    Unreachable {
        /// The part.
        place: String,
        /// What bars the way.
        reason: String,
    },
    /// Generating was stopped before it was done.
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
    /// A setting, an edit or a part of a level has a value that cannot work.
    Setting,
    /// Two settings cannot be used together.
    Conflict,
    /// The settings are valid, but no try met them. Another seed or looser settings may.
    NoLevelFound,
    /// A size or a count is past one of the crate's limits.
    Limit,
    /// No player can get from a dungeon's entrance to an exit.
    Unwinnable,
    /// A file or drawing is wrong at a known line and column.
    Syntax,
    /// A file cannot be read or written as a whole.
    File,
    /// Generating was stopped before it was done.
    Cancelled,
    /// No player can get into a part of a dungeon.
    Unreachable,
}

impl MazeError {
    /// Its cause, which tells apart more than the variants do.
    pub fn kind(&self) -> MazeErrorKind {
        match self {
            Self::Setting { kind, .. } | Self::File { kind, .. } => *kind,
            Self::Conflict { .. } => MazeErrorKind::Conflict,
            Self::Syntax { .. } => MazeErrorKind::Syntax,
            Self::Unwinnable { .. } => MazeErrorKind::Unwinnable,
            Self::Unreachable { .. } => MazeErrorKind::Unreachable,
            Self::Cancelled => MazeErrorKind::Cancelled,
        }
    }

    /// Marks an error in a setting or a file as [`MazeErrorKind::Limit`].
    #[doc(hidden)]
    pub fn past_limit(self) -> Self {
        self.with_kind(MazeErrorKind::Limit)
    }

    /// Marks an error in a setting as [`MazeErrorKind::NoLevelFound`].
    pub(crate) fn no_level_found(self) -> Self {
        self.with_kind(MazeErrorKind::NoLevelFound)
    }

    /// Says which of many seeds failed.
    pub(crate) fn at_seed(mut self, seed: u64) -> Self {
        if let Self::Setting { name, .. } = &mut self {
            *name = format!("with the seed {seed}, {name}");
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

    fn with_kind(mut self, new: MazeErrorKind) -> Self {
        if let Self::Setting { kind, .. } | Self::File { kind, .. } = &mut self {
            *kind = new;
        }
        self
    }

    #[doc(hidden)]
    pub fn setting(name: impl Display, found: impl Display, allowed: impl Display) -> Self {
        Self::Setting {
            name: name.to_string(),
            found: found.to_string(),
            allowed: allowed.to_string(),
            kind: MazeErrorKind::Setting,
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
            kind: MazeErrorKind::File,
        }
    }

    /// Refuses a share outside 0 to 1, NaN too.
    pub(crate) fn check_share(name: &str, share: f32) -> Result<(), Self> {
        if (0.0..=1.0).contains(&share) {
            Ok(())
        } else {
            Err(Self::setting(name, share, "from 0 to 1"))
        }
    }
}
