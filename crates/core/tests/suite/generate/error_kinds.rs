use bevy_maze_core::{
    dungeon::{DungeonConfig, SpawnRule, SpawnRules},
    generate::{Algorithm, Mask, MazeConfig},
    grid::{
        MazeError,
        MazeErrorKind::{Conflict, Limit, NoLevelFound, Setting, Syntax},
    },
};

#[test]
fn each_cause_of_an_error_has_its_own_variant_and_kind() {
    let config = || MazeConfig::new(5, 5).with_seed(1);
    let coins = SpawnRules::from(SpawnRule::new("coin", 20).in_dead_ends());
    let crowded = DungeonConfig::new(12, 12).with_locks(17).with_seed(1);
    for (error, kind) in [
        (config().with_loops(2.0).check().err(), Setting),
        (MazeConfig::new(0, 5).check().err(), Setting),
        (MazeConfig::new(20_000, 20_000).check().err(), Limit),
        (
            config().with_route_length(0..=3).generate().err(),
            NoLevelFound,
        ),
        (crowded.generate().err(), NoLevelFound),
        (
            coins.place(&config().generate().unwrap(), None).err(),
            NoLevelFound,
        ),
    ] {
        let error = error.unwrap();
        let is_setting = matches!(error, MazeError::Setting { .. });
        assert_eq!(is_setting, kind == Setting, "{error}");
        assert_eq!(error.kind(), kind, "{error}");
    }
    let mixed = config().with_algorithm(Algorithm::Prim).with_parallel(true);
    assert_eq!(mixed.check().unwrap_err().kind(), Conflict);
    assert_eq!(Mask::from_text(".x").unwrap_err().kind(), Syntax);
}
