use std::io::Read;

use super::Folder;

const ONE_CELL: &str = r#"{"format": 1, "cols": 1, "rows": 1, "floors": 1,
    "entrance": [0, 0, 0], "exits": [[0, 0, 0]], "cells": [10]}"#;

#[test]
fn a_closed_pipe_is_quiet() {
    let folder = Folder::with(&[]);
    for format in ["text", "json", "svg"] {
        let line = format!("generate --size 400x400 --seed 1 --format {format}");
        let mut child = folder.command(&line).spawn().unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &b"seed: 1\n"[..])
        );
    }
}

#[test]
fn a_refused_write_leaves_the_old_files_and_no_others() {
    let folder = Folder::with(&[("a.map", "old"), ("a.scen", "old")]);
    folder.refuses("generate --size 3x3x2 -o a.map", "2 floors");
    folder.refuses("generate --problems 999999 -o a.map", "problems");
    assert_eq!([folder.read("a.map"), folder.read("a.scen")], [b"old"; 2]);
    assert_eq!(folder.names(), ["a.map", "a.scen"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let folder = Folder::with(&[("a.txt", "old")]);
    // A limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" generate --size 200x200 -o a.txt";
    let output = folder.shell(script);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("error: a.txt"));
    assert_eq!(
        (folder.read("a.txt"), folder.names().len()),
        (b"old".into(), 1)
    );
}

#[cfg(unix)]
#[test]
fn a_file_that_is_replaced_keeps_its_links_and_permissions() {
    use std::{
        fs::{self, Permissions},
        os::unix::fs::{PermissionsExt, symlink},
    };

    let folder = Folder::with(&[("a.txt", "old")]);
    let (file, link) = (
        folder.0.path().join("a.txt"),
        folder.0.path().join("link.txt"),
    );
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    folder.run("generate --size 1x1 -o link.txt", 0);
    assert_eq!(folder.read("a.txt"), b"###\n   \n###\n");
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_old_files_and_no_draft() {
    for signal in ["INT", "TERM", "HUP"] {
        let folder = Folder::with(&[("a.map", "old")]);
        // The test may have been started with signals ignored, which the command would keep to.
        let mut child = std::process::Command::new("perl")
            .args([
                "-e",
                "$SIG{$_} = 'DEFAULT' for qw(INT TERM HUP); exec @ARGV",
                super::MAZE,
            ])
            .args("generate --size 4000x4000 --seed 1 -o a.map".split(' '))
            .current_dir(&folder.0)
            .spawn()
            .unwrap();
        while folder.names().len() < 2 && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        folder.shell(&format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(folder.names(), ["a.map"]);
        assert_eq!(folder.read("a.map"), b"old");
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_the_shell_opened_is_added_to() {
    for output in [
        "/dev/stdout >> log",
        "/dev/fd/1 >> log",
        "/dev/fd/3 3>> log",
        "link.txt >> log",
        "/dev/stderr 2>> log",
    ] {
        let folder = Folder::with(&[("log", "old\n"), ("a.json", ONE_CELL)]);
        folder.shell(&format!(
            "ln -s /dev/stdout link.txt; \"$0\" convert a.json -o {output}"
        ));
        assert_eq!(folder.read("log"), b"old\n###\n   \n###\n", "{output}");
    }
}

#[test]
fn an_unknown_extension_is_refused_unless_the_format_is_named() {
    let folder = Folder::with(&[("a.json", ONE_CELL)]);
    for line in ["generate -o", "convert a.json", "solve a.json -o"] {
        folder.refuses(
            &format!("{line} level.obj"),
            "level.obj: no format is known",
        );
        folder.refuses(&format!("{line} level.TMX"), "written as .tmj");
    }
    assert_eq!(folder.names(), ["a.json"]);
    folder.run("convert a.json -o level.obj --format text", 0);
    folder.run("convert a.json level", 0);
    assert_eq!(folder.read("level.obj"), folder.read("level"));
    folder.refuses("convert a.json b.txt -o c.txt", "--output");
    folder.refuses("convert a.json", "OUT");
}
