use bevy_maze_core::{
    dungeon::DungeonConfig,
    endless::EndlessMaze,
    generate::MazeConfig,
    geometry::MazeLayout,
    grid::{Cell, Maze, MazeError, MazeErrorKind, MazeSize},
    navmesh::NavMesh,
};

fn maze(floors: u32) -> Maze {
    let config = MazeConfig::new(4, 4).with_floors(floors);
    config.with_seed(1).generate().unwrap()
}

fn refusal(result: Result<NavMesh, MazeError>) -> String {
    result.unwrap_err().to_string()
}

#[test]
fn a_radius_that_does_not_fit_is_refused_with_one_that_does() {
    let layout = MazeLayout::default();
    for (floors, most, way) in [
        (1, 1.3, "pass between walls"),
        (2, 0.45, "climb through a hatch"),
    ] {
        let maze = maze(floors);
        assert!(layout.nav_mesh(&maze, None, most).is_ok());
        for radius in [most + 0.001, 0.0, -1.0, f32::NAN, f32::INFINITY] {
            let expected = format!(
                "radius is {radius}, but must be from 0.001 to {most} m, for the body to {way}"
            );
            assert_eq!(refusal(layout.nav_mesh(&maze, None, radius)), expected);
            let chunk = layout.chunk_nav_mesh(&maze, None, radius, Cell::default());
            assert_eq!(refusal(chunk), expected);
        }
    }
}

#[test]
fn the_layouts_own_body_always_fits() {
    let tight = MazeLayout::default().with_cell_size(1.0);
    assert!(tight.nav_mesh(&maze(1), None, tight.body_radius).is_ok());
    let tight = tight.with_cell_size(2.1).with_hatch_size(0.8);
    assert!(tight.nav_mesh(&maze(2), None, tight.body_radius).is_ok());
}

#[test]
fn a_layout_or_a_dungeon_that_does_not_fit_is_refused() {
    let layout = MazeLayout::default();
    let broken = layout.with_cell_size(f32::NAN);
    assert!(refusal(broken.nav_mesh(&maze(1), None, 0.3)).starts_with("cell_size is NaN"));
    let (_, dungeon) = DungeonConfig::new(24, 24).with_seed(1).generate().unwrap();
    assert!(refusal(layout.nav_mesh(&maze(1), Some(&dungeon), 0.3)).starts_with("room 0"));
}

#[test]
fn what_is_too_large_or_too_far_is_refused() {
    let (layout, endless) = (MazeLayout::default(), EndlessMaze::new(1));
    let huge = Maze::new(MazeSize::new(5000, 5000, 1)).unwrap();
    for whole in [
        layout.nav_mesh(&endless, None, 0.3),
        layout.nav_mesh(&huge, None, 0.3),
    ] {
        assert_eq!(whole.as_ref().unwrap_err().kind(), MazeErrorKind::Limit);
        assert!(refusal(whole).ends_with("ask for the mesh of each chunk"));
    }
    assert!(
        layout
            .chunk_nav_mesh(&huge, None, 0.3, Cell::new(4999, 4999, 0))
            .is_ok()
    );
    for col in [i32::MIN, -100_000, i32::MAX] {
        let far = layout.chunk_nav_mesh(&endless, None, 0.3, Cell::new(col, 0, 0));
        assert!(refusal(far).contains("within 209715 m of the origin"));
    }
    let outside = layout.chunk_nav_mesh(&maze(1), None, 0.3, Cell::new(4, 0, 0));
    assert_eq!(
        refusal(outside),
        "cell is (4, 0, 0), but must be inside the maze"
    );
}
