//! Where output goes: standard output, or a file that is replaced only by a whole one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Write},
    iter,
    path::{Path, PathBuf},
};

use serde::Serialize;
use tempfile::NamedTempFile;

use crate::{draft, failure::Failure};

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
    const MOST_LINKS: usize = 40;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut names = iter::successors(Some(path.into()), follow).take(MOST_LINKS);
    names.find_map(|name| {
        let number = name.file_name()?.to_str()?.parse().ok()?;
        (fs::canonicalize(name.parent()?).ok()? == descriptors).then_some(number)
    })
}

/// Writes a report to standard output.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

pub fn print_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub struct Sink {
    name: PathBuf,
    target: Target,
    /// Why a write failed, which the library's error does not keep.
    failed: Option<io::ErrorKind>,
}

enum Target {
    Stream(Box<dyn Write>),
    /// A file beside the path that it will be renamed to.
    Draft(NamedTempFile, PathBuf),
}

impl Sink {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let (name, target) = if is_stdout(path) {
            let out = Box::new(io::stdout().lock());
            ("standard output".into(), Target::Stream(out))
        } else {
            (path.into(), open(path).map_err(Failure::in_file(path))?)
        };
        let failed = None;
        Ok(Self {
            name,
            target,
            failed,
        })
    }

    pub fn is_terminal(path: &Path) -> bool {
        is_stdout(path) && io::stdout().is_terminal()
    }

    pub fn has_failed(&self) -> bool {
        self.failed.is_some()
    }

    /// Names the file in an error of writing to it. A reader that has gone away is no error.
    pub fn check<T: Default>(&self, written: Result<T, impl ToString>) -> Result<T, Failure> {
        written.or_else(|error| match self.failed {
            Some(io::ErrorKind::BrokenPipe) => Ok(T::default()),
            Some(_) => Err(Failure::in_file(&self.name)(error.to_string())),
            None => Err(Failure(error.to_string())),
        })
    }

    /// Puts the file in its place. Until then, any file that was there is untouched.
    pub fn finish(self) -> Result<(), Failure> {
        if let Target::Draft(draft, path) = self.target {
            let renamed = draft.persist(path).map_err(|failed| failed.error);
            renamed.map_err(Failure::in_file(&self.name))?;
        }
        Ok(())
    }

    fn with<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.target {
            Target::Stream(out) => act(out),
            Target::Draft(draft, _) => act(draft.as_file_mut()),
        };
        result.inspect_err(|error| self.failed = Some(error.kind()))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with(|out| out.flush())
    }
}

fn open(path: &Path) -> io::Result<Target> {
    if descriptor(path) == Some(2) {
        return Ok(Target::Stream(Box::new(io::stderr())));
    }
    let (path, permissions) = match File::options().append(true).open(path) {
        // A device, a pipe or a file that the shell has opened must not be renamed over.
        Ok(file) if !is_file(path) => return Ok(Target::Stream(Box::new(file))),
        // A link stays a link.
        Ok(file) => (
            fs::canonicalize(path)?,
            Some(file.metadata()?.permissions()),
        ),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (path.into(), None),
        Err(error) => return Err(error),
    };
    let draft = draft::beside(&path)?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    Ok(Target::Draft(draft, path))
}
