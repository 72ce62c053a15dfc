use std::io::Read;

use super::Folder;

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
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", script, super::MAZE])
        .current_dir(&folder.0)
        .output()
        .unwrap();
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
