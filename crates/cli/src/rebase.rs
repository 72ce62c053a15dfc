//! Relative paths that move from one file to another.

use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

use crate::sink;

/// A `path` that the file `source` names, as the file `output` must name it.
pub fn rebase(path: &str, source: &Path, output: &Path) -> String {
    let [Some(from), Some(to)] = [output, source].map(folder) else {
        return path.into();
    };
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let way = PathBuf::from_iter(up.chain(to.iter().skip(shared))).join(path);
    way.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A file's folder, which need not exist yet, without links. A stream's is the current folder.
fn folder(file: &Path) -> Option<PathBuf> {
    let file = path::absolute(if sink::is_file(file) {
        file
    } else {
        "-".as_ref()
    })
    .ok()?;
    let folder = file.parent()?;
    let real = |it: &Path| Some(it.canonicalize().ok()?.join(folder.strip_prefix(it).ok()?));
    folder.ancestors().find_map(real)
}
