//! Short strings for the values of [`ReadOptions`](super::ReadOptions).

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::grid::MazeError;

/// The characters that stand for one kind of tile in a text drawing, or one number in a table.
///
/// Holds up to 31 bytes of UTF-8, and is serialized as a string.
///
/// ```
/// use bevy_maze_core::format::{Level, ReadOptions, Symbols};
///
/// let options = ReadOptions::default()
///     .with_wall("|=".parse::<Symbols>()?)
///     .with_start('@');
/// let level = Level::read(b"=====\n|  @|\n=====", &options)?;
/// assert_eq!(level.grid.entrance().col, 1);
/// # Ok::<(), bevy_maze_core::grid::MazeError>(())
/// ```
pub type Symbols = ShortText<31>;

/// One layer name, or several separated by commas. Holds up to 127 bytes of UTF-8.
pub type LayerNames = ShortText<127>;

/// A `Copy` string of up to `BYTES` bytes. Create it with [`str::parse`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ShortText<const BYTES: usize>([u8; BYTES], usize);

impl<const BYTES: usize> ShortText<BYTES> {
    pub(super) fn as_str(&self) -> &str {
        str::from_utf8(&self.0[..self.1]).unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.1 == 0
    }

    pub(super) fn given(&self) -> Option<&Self> {
        Some(self).filter(|it| !it.is_empty())
    }
}

impl<const BYTES: usize> Default for ShortText<BYTES> {
    fn default() -> Self {
        Self([0; BYTES], 0)
    }
}

impl<const BYTES: usize> FromStr for ShortText<BYTES> {
    type Err = MazeError;

    fn from_str(text: &str) -> Result<Self, MazeError> {
        let mut bytes = [0; BYTES];
        let Some(used) = bytes.get_mut(..text.len()) else {
            let (found, allowed) = (format!("{text:?}"), format!("at most {BYTES} bytes"));
            return Err(MazeError::setting("the option's text", found, allowed));
        };
        used.copy_from_slice(text.as_bytes());
        Ok(Self(bytes, text.len()))
    }
}

impl From<char> for Symbols {
    fn from(c: char) -> Self {
        c.to_string().parse().unwrap_or_default()
    }
}

impl<const BYTES: usize> TryFrom<String> for ShortText<BYTES> {
    type Error = MazeError;

    fn try_from(text: String) -> Result<Self, MazeError> {
        text.parse()
    }
}

impl<const BYTES: usize> From<ShortText<BYTES>> for String {
    fn from(text: ShortText<BYTES>) -> Self {
        text.as_str().into()
    }
}

impl<const BYTES: usize> fmt::Debug for ShortText<BYTES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
