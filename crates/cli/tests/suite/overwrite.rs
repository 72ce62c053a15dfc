//! The command replaces only the files that it was told to.

use std::{collections::BTreeMap, fs};

use super::Folder;

impl Folder {
    fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let read = |name: String| {
            (
                name.clone(),
                fs::read(self.0.path().join(name)).unwrap_or_default(),
            )
        };
        self.names().into_iter().map(read).collect()
    }

    /// The command is refused by the name of `file`, and changes nothing.
    #[track_caller]
    fn protects(&self, line: &str, file: &str) {
        let before = self.contents();
        self.refuses(line, &format!("{file}: "));
        assert!(self.contents() == before, "{line}");
    }
}

fn with_maps() -> Folder {
    let folder = Folder::with(&[("mask.txt", "....\n....\n")]);
    for name in ["lab.yaml", "a.tmj", "s.maze.ron", "b.txt"] {
        folder.run(&format!("generate --size 4x3 --seed 1 -o {name}"), 0);
    }
    folder
}

#[test]
fn an_input_is_replaced_only_by_force() {
    for (line, file) in [
        ("solve lab.yaml -o lab.pgm", "lab.pgm"),
        ("convert lab.pgm lab.yaml", "lab.pgm"),
        ("convert lab.yaml lab.yml", "lab.pgm"),
        ("convert a.tmj a.tmj", "a.tmj"),
        ("convert b.txt ./b.txt", "b.txt"),
        ("generate --config s.maze.ron -o s.maze.ron", "s.maze.ron"),
        ("generate --mask mask.txt -o mask.txt", "mask.txt"),
    ] {
        let folder = with_maps();
        folder.protects(line, file);
        folder.run(&format!("{line} --force"), 0);
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_any_name() {
    let folder = with_maps();
    folder.shell("ln -s b.txt soft.svg; ln b.txt hard.svg; ln -s . here; ln -s gone nav.yaml");
    for name in ["soft.svg", "hard.svg", "here/b.txt"] {
        folder.protects(&format!("convert b.txt {name}"), name);
    }
    folder.protects("convert b.txt nav.pgm", "nav.yaml");
    let before = folder.contents();
    assert_eq!(
        folder
            .shell("\"$0\" solve - -o b.txt < b.txt")
            .status
            .code(),
        Some(2)
    );
    assert!(folder.contents() == before);
}

#[test]
fn a_companion_replaces_only_its_own_kind() {
    for (named, companion) in [
        ("nav.pgm", "nav.yaml"),
        ("nav.yaml", "nav.pgm"),
        ("a.map", "a.scen"),
        ("a.tmj", "a.tiles.png"),
    ] {
        let line = format!("generate --size 4x3 -o {named}");
        for files in [
            &[(companion, "a: mine")][..],
            &[(companion, "a: mine"), (named, "old")],
        ] {
            let folder = Folder::with(files);
            folder.protects(&line, companion);
            folder.run(&format!("{line} --force --seed 1"), 0);
            let first = folder.read(named);
            folder.run(
                &format!("{line} --seed 2 --size 5x5").replacen(" --size 4x3", "", 1),
                0,
            );
            assert!(folder.read(named) != first && folder.names().len() == 2);
        }
    }
}

#[test]
fn a_set_replaces_its_own_earlier_files_and_no_others() {
    let folder = Folder::with(&[("m-0007.json", "mine")]);
    folder.run("generate --count 5 -o m.json", 0);
    folder.protects("generate --count 3 -o m.xml", "m.index.jsonl");
    folder.protects("generate --count 8 -o m.json", "m-0007.json");
    folder.run("generate --count 2 -o m.json", 0);
    assert_eq!(
        folder.names(),
        ["m-0000.json", "m-0001.json", "m-0007.json", "m.index.jsonl"]
    );

    for extension in ["yaml", "pgm", "map", "tmj"] {
        let folder = Folder::with(&[]);
        for count in [3, 3, 1] {
            folder.run(
                &format!("generate --size 3x3 --count {count} -o m.{extension}"),
                0,
            );
            assert_eq!(folder.names().len(), 2 * count + 1, "{extension}");
        }
    }
}

#[test]
fn a_set_keeps_its_settings_and_makes_no_folder_if_it_fails() {
    let folder = Folder::with(&[]);
    folder.run("generate --count 3 -o m.maze.ron", 0);
    folder.protects(
        "generate --config m-0002.maze.ron --count 1 -o m.maze.ron",
        "m-0002.maze.ron",
    );
    let before = folder.names();
    folder.refuses(
        "generate --dungeon --size 4x4 --count 2 -o new/deep/m.json",
        "size",
    );
    assert_eq!(folder.names(), before);
}

#[test]
fn what_the_user_has_changed_stays_and_problems_for_an_old_map_go() {
    let folder = Folder::with(&[]);
    folder.run("generate --count 3 -o m.txt", 0);
    let edited = fs::File::options()
        .append(true)
        .open(folder.0.path().join("m-0002.txt"));
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    edited.unwrap().set_modified(later).unwrap();
    folder.run("generate --count 1 -o m.txt", 0);
    folder.run("generate -o a.map", 0);
    folder.run("generate -o a.map --problems 0", 0);
    assert_eq!(
        folder.names(),
        ["a.map", "m-0000.txt", "m-0002.txt", "m.index.jsonl"]
    );
}
