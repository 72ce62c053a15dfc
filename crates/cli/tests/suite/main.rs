//! The `maze` command, run as a user runs it.

mod check;
mod exports;
mod files;
mod furnish;
mod generate;
#[cfg(unix)]
mod limits;
mod overwrite;
mod read;
mod rooms;
mod runs;
mod tilings;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use bevy_maze_core::format::{Level, ReadOptions};
use serde_json::Value;
use tempfile::TempDir;

const MAZE: &str = env!("CARGO_BIN_EXE_maze");

/// 5 by 3 cells, with one loop and 10 steps from gap to gap.
const DRAWING: &str = "\
###########
    #     #
# # # ### #
# #   #   #
# ### # ###
#     #    
###########
";

#[track_caller]
fn read(file: impl AsRef<[u8]>) -> Level {
    Level::read(file.as_ref(), &ReadOptions::default()).unwrap()
}

/// A folder to run the command in.
struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(MAZE);
        command.args(line.split(' ')).current_dir(&self.0);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Runs a script in which `$0` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> std::process::Output {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script, MAZE])
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    fn pipe(&self, line: &str, input: &[u8]) -> Ran {
        let mut child = self.command(line).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).unwrap();
        let output = child.wait_with_output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    fn run(&self, line: &str, status: i32) -> Ran {
        let ran = self.pipe(line, b"");
        assert_eq!(ran.status, status, "maze {line}\n{}", ran.err);
        ran
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        self.run(line, status).out.parse().unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line, 2);
        assert!(
            ran.out.is_empty() && ran.err.contains(cause),
            "maze {line}\n{}",
            ran.err
        );
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let name = |entry: fs::DirEntry| entry.file_name().into_string().unwrap();
        let mut names: Vec<_> = fs::read_dir(&self.0).unwrap().flatten().map(name).collect();
        names.sort();
        names
    }
}
