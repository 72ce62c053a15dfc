//! Loading and decoding a file, and finding the line and column of a part of its text.

use std::{borrow::Cow, fmt::Display, fs::File, io::Read, path::Path};

use super::MAX_FILE_BYTES;
use crate::grid::MazeError;

pub(super) fn check_length(bytes: u64) -> Result<(), MazeError> {
    let most = MAX_FILE_BYTES >> 20;
    let reason = || format!("the file is longer than the limit of {most} MiB");
    match bytes <= MAX_FILE_BYTES as u64 {
        true => Ok(()),
        false => Err(MazeError::file(reason()).past_limit()),
    }
}

/// A file's bytes. A pipe has no length, so it is read to one byte past the limit.
pub(super) fn load(path: &Path) -> Result<Vec<u8>, MazeError> {
    let file = File::open(path).map_err(MazeError::file)?;
    let length = file.metadata().map_err(MazeError::file)?.len();
    check_length(length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    let mut limited = file.take(MAX_FILE_BYTES as u64 + 1);
    limited.read_to_end(&mut bytes).map_err(MazeError::file)?;
    Ok(bytes)
}

/// Decodes a file by its byte-order mark, or else as UTF-8. Every line ending becomes `\n`.
pub(super) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, MazeError> {
    check_length(bytes.len() as u64)?;
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    Ok(match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text,
    })
}

/// Whether a file has nothing in it but white space and a byte-order mark.
pub(super) fn is_empty(bytes: &[u8]) -> bool {
    let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    bytes[mark..].iter().all(|byte| b" \t\r\n".contains(byte))
}

/// A part of a file's text. Its line and column are worked out only when a message needs them.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    file: &'a str,
    pub(super) text: &'a str,
}

impl<'a> Span<'a> {
    pub(super) fn whole(file: &'a str) -> Self {
        Self { file, text: file }
    }

    /// `text` must be a slice of the same file.
    pub(super) fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    pub(super) fn trim(self) -> Self {
        self.part(self.text.trim())
    }

    pub(super) fn start(self) -> usize {
        self.text.as_ptr().addr() - self.file.as_ptr().addr()
    }

    pub(super) fn end(self) -> usize {
        self.start() + self.text.len()
    }

    /// From the start of this to the end of `last`.
    pub(super) fn through(self, last: Self) -> Self {
        self.part(&self.file[self.start()..last.end()])
    }

    /// From the end of this to the start of `next`.
    pub(super) fn until(self, next: Self) -> Self {
        self.part(&self.file[self.end()..next.start()])
    }

    pub(super) fn before(self) -> Self {
        self.part(&self.file[..self.start()])
    }

    pub(super) fn after(self) -> Self {
        self.part(&self.file[self.end()..])
    }

    pub(super) fn lines(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        self.text.lines().map(move |line| self.part(line))
    }

    /// The lines that are not blank, trimmed.
    pub(super) fn filled_lines(self) -> impl Iterator<Item = Self> + Clone {
        (self.lines().map(Self::trim)).filter(|line| !line.text.is_empty())
    }

    /// In characters.
    pub(super) fn len(self) -> usize {
        self.text.chars().count()
    }

    /// The number of its first line, from 1.
    pub(super) fn line(self) -> usize {
        self.before().text.matches('\n').count() + 1
    }

    /// An error at its character `x`.
    pub(super) fn error(self, x: usize, reason: impl Display) -> MazeError {
        let left = self.before().text.rsplit('\n').next().unwrap_or_default();
        MazeError::syntax(self.line(), left.chars().count() + x + 1, reason)
    }
}
