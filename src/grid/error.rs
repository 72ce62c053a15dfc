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
    },
}

impl MazeError {
    pub(crate) fn setting(name: impl Display, found: impl Display, allowed: impl Display) -> Self {
        Self::Setting {
            name: name.to_string(),
            found: found.to_string(),
            allowed: allowed.to_string(),
        }
    }

    pub(crate) fn conflict(
        first: impl Display,
        second: impl Display,
        reason: impl Display,
    ) -> Self {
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

    pub(crate) fn file(reason: impl Display) -> Self {
        Self::File {
            reason: reason.to_string(),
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
