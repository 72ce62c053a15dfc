//! Output that is not a file: standard output, a pipe or a device.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    iter,
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::Failure;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a path is `-`, or another name for standard output.
pub fn is_stdout(path: &Path) -> bool {
    is_standard(path) || descriptor(path) == Some(1)
}

/// Whether a path is a file, or would become one, and so can have another beside it.
pub fn is_file(path: &Path) -> bool {
    !is_standard(path)
        && descriptor(path).is_none()
        && path.metadata().map_or(true, |m| m.is_file())
}

/// The open descriptor that a path stands for, as `/dev/stdout` stands for 1.
fn descriptor(path: &Path) -> Option<u32> {
    const MAX_LINKS: usize = 40;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut names = iter::successors(Some(path.into()), follow).take(MAX_LINKS);
    names.find_map(|name| {
        let number = name.file_name()?.to_str()?.parse().ok()?;
        (fs::canonicalize(name.parent()?).ok()? == descriptors).then_some(number)
    })
}

/// Writes a report to standard output: `json` if there is any, or else what `plain` writes.
pub fn print(
    json: Option<impl Serialize>,
    plain: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match json {
        Some(json) => (serde_json::to_writer(&mut out, &json).map_err(io::Error::from))
            .and_then(|()| writeln!(out)),
        None => plain(&mut out),
    };
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

pub fn is_terminal(path: &Path) -> bool {
    is_stdout(path) && io::stdout().is_terminal()
}

/// An output that is written in place.
pub struct Stream {
    name: PathBuf,
    out: Box<dyn Write>,
    /// Why a write failed, which the library's error does not keep.
    failed: Option<io::ErrorKind>,
}

impl Stream {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let (name, out): (_, Box<dyn Write>) = if is_stdout(path) {
            ("standard output".into(), Box::new(io::stdout().lock()))
        } else if descriptor(path) == Some(2) {
            (path.into(), Box::new(io::stderr()))
        } else {
            let file = File::options().append(true).open(path);
            (path.into(), Box::new(file.map_err(Failure::in_file(path))?))
        };
        let failed = None;
        Ok(Self { name, out, failed })
    }

    /// Names the stream in an error of writing to it. A reader that has gone away is no error.
    pub fn check<T: Default>(&self, written: Result<T, impl ToString>) -> Result<T, Failure> {
        written.or_else(|error| match self.failed {
            Some(io::ErrorKind::BrokenPipe) => Ok(T::default()),
            Some(_) => Err(Failure::in_file(&self.name)(error.to_string())),
            None => Err(Failure(error.to_string())),
        })
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.out.write(bytes)).inspect_err(|error| self.failed = Some(error.kind()))
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.out.flush()).inspect_err(|error| self.failed = Some(error.kind()))
    }
}
