//! What goes to standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
};

/// Why the command stops with status 2.
pub struct Failure(pub String);

impl<E: Display> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Failure {
    /// Puts the file's name before an error.
    pub fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> Self {
        move |error| Self(format!("{}: {error}", path.display()))
    }
}

/// `eprintln!` would panic on a closed pipe.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
