//! Reading a [`Mask`] from a picture or a text file.

use std::path::Path;

use super::{decode, signature::is_picture};
use crate::{generate::Mask, grid::MazeError};

impl Mask {
    /// Reads a PNG or other picture, with one cell per pixel. Dark pixels become solid cells.
    #[cfg(feature = "pictures")]
    pub fn from_png(bytes: &[u8]) -> Result<Self, MazeError> {
        use super::picture::{Raster, exact};
        use crate::grid::MazeSize;

        decode::check_length(bytes.len() as u64)?;
        let picture = exact::pixels(&Raster::decode(bytes)?);
        let size = MazeSize::new(picture.width as u32, picture.height as u32, 1);
        Self::from_fn(size, |cell| !picture.tiles[size.index(cell)].is_wall())
    }

    /// Reads a mask from a [picture](Self::from_png) or a [text drawing](Self::from_text).
    ///
    /// Title lines above a text drawing are ignored.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, MazeError> {
        let bytes = decode::load(path.as_ref())?;
        if is_picture(&bytes) {
            #[cfg(feature = "pictures")]
            return Self::from_png(&bytes);
            #[cfg(not(feature = "pictures"))]
            return Err(super::Format::Png.disabled("pictures"));
        }
        let text = decode::text(&bytes)?;
        let is_title = |line: &&str| {
            let drawn = line.matches(['.', '#']).count();
            2 * drawn <= line.trim().chars().count()
        };
        // The title's lines are emptied, not dropped, so that errors name the file's own lines.
        let title = text.lines().take_while(is_title).count();
        match text.splitn(title + 1, '\n').nth(title) {
            Some(drawing) if !drawing.is_empty() => {
                Self::from_text(&("\n".repeat(title) + drawing))
            }
            _ => Self::from_text(&text),
        }
    }
}
