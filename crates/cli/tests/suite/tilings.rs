use super::Folder;

#[test]
fn a_tiling_is_generated_solved_counted_and_converted() {
    let folder = Folder::with(&[]);
    for (flags, cells) in [
        ("hex --size 12x10", 120),
        ("triangle --size 5 --floors 2", 50),
        ("ring --size 8", 127),
    ] {
        folder.run(
            &format!("generate --tiling {flags} --seed 7 -o a.maze.ron"),
            0,
        );
        folder.run("convert a.maze.ron a.json", 0);
        let piped = folder.run(&format!("generate --tiling {flags} --seed 7"), 0);
        assert_eq!(piped.out.as_bytes(), folder.read("a.json"));
        let stats = folder.json("stats a.json --json", 0);
        assert_eq!(stats["open_cells"], cells);
        assert!(flags.starts_with(stats["tiling"].as_str().unwrap()));
        let solved = folder.json("solve a.json --json -o a.svg", 0);
        assert_eq!(solved["steps"], stats["route_steps"]);
        assert!(
            String::from_utf8(folder.read("a.svg"))
                .unwrap()
                .contains("route")
        );
        folder.run("check a.json", 0);
    }
    assert_eq!(
        folder.json("solve a.json --from 0,0 --to 0,0 --json", 0)["steps"],
        0
    );
    folder.refuses("solve a.json --from 7,1", "--from");
    folder.refuses("convert a.json a.txt", "use svg");
    assert!(!folder.names().contains(&"a.txt".into()));
}

#[test]
fn what_needs_squares_is_refused_with_a_tiling() {
    let folder = Folder::with(&[]);
    for (flags, cause) in [
        ("--tiling hex --algorithm sidewinder", "sidewinder"),
        ("--tiling hex --stairs", "--stairs"),
        ("--tiling hex --dungeon", "--dungeon"),
        ("--tiling hex --locks 2", "--locks"),
        ("--tiling ring --size 8x3", "--floors"),
        ("--size 8", "--tiling"),
        ("--floors 2", "--tiling"),
    ] {
        folder.refuses(&format!("generate {flags}"), cause);
    }
}
