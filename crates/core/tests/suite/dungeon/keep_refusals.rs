//! What a keep or caves cannot be, and what the errors say.

use bevy_maze_core::{
    dungeon::{Dungeon, DungeonConfig, LockId, RoomKind},
    format::LevelSettings,
    generate::Mask,
    grid::{MazeErrorKind, MazeSize},
};

use super::{
    keep_checker::checked,
    keeps::{COUNTS, Count, keep},
    would_fit,
};

#[test]
fn too_many_of_anything_is_refused_with_a_count_that_fits() {
    let rooms: Count = ("rooms", DungeonConfig::with_rooms, |_| 0);
    for (name, set, found) in COUNTS.into_iter().chain([rooms]) {
        let config = keep(64, 64, 1)
            .with_room_sizes(5..=7)
            .with_rooms(14)
            .with_seed(3);
        for count in if name == "rooms" {
            [163, 160]
        } else {
            [30, u32::MAX]
        } {
            let error = set(config.clone(), count).generate().unwrap_err();
            assert_eq!(error.kind(), MazeErrorKind::NoLevelFound, "{error}");
            assert!(
                error.to_string().starts_with(&format!("{name} is {count}")),
                "{error}"
            );
            let fit = would_fit(&error);
            let (_, dungeon, report) = checked(&set(config.clone(), fit));
            let found = if name == "rooms" {
                dungeon.rooms().len() as u32
            } else {
                found(&report)
            };
            assert!(fit >= 2 && found == fit, "{error}");
            if name == "rooms" {
                break;
            }
        }
    }
}

#[test]
fn refusals_name_the_mask_the_template_or_the_quotes_at_fault() {
    let cross = Mask::from_fn(MazeSize::new(32, 32, 1), |cell| {
        cell.col == 16 || cell.row == 16
    });
    let error = keep(32, 32, 1)
        .with_mask(cross.unwrap())
        .with_seed(1)
        .generate()
        .unwrap_err();
    assert!(
        error.to_string().contains("the mask is too narrow"),
        "{error}"
    );
    for (settings, cause) in [
        (r#"style: "keep""#, "no quotes"),
        (
            r#"style: keep, room_kinds: [(name: "v", place: main_way, template: (drawing: "D..D"))]"#,
            "second doorway",
        ),
    ] {
        let settings = settings.replace("D..D", "####\n#..D\n####");
        let level = LevelSettings::from_ron(format!("(dungeon: ({settings}))"));
        let error = level.and_then(|settings| settings.generate()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn the_proof_blames_a_secret_on_the_main_way_and_no_shortcut() {
    for seed in 0..20 {
        let (maze, dungeon) = keep(32, 32, 2).with_seed(seed).generate().unwrap();
        let lock = dungeon
            .doors()
            .iter()
            .find(|door| door.lock == Some(LockId(0)))
            .unwrap();
        let mut level = serde_json::to_value(&dungeon).unwrap();
        let door = &mut level["doors"][lock.id.0 as usize];
        (door["lock"], door["kind"]) = (().into(), "secret".into());
        let dungeon: Dungeon = serde_json::from_value(level).unwrap();
        let error = dungeon.check_winnable(&maze).unwrap_err().to_string();
        assert!(error.contains(&format!("door {},", lock.id.0)), "{error}");
    }
}

#[test]
fn the_style_with_corridors_refuses_what_it_lacks_by_name() {
    let plain = || DungeonConfig::new(24, 24);
    let whole = Mask::from_fn(MazeSize::new(24, 24, 1), |_| true).unwrap();
    let counts = COUNTS[1..]
        .iter()
        .map(|&(name, set, _)| (name, set(plain(), 1)));
    for (name, config) in counts.chain([
        ("a mask", plain().with_mask(whole)),
        ("caves", plain().with_caves(0.5)),
        (
            "no_key",
            plain().with_room_kind(RoomKind::new("shop").without_key()),
        ),
    ]) {
        let error = config.check().unwrap_err().to_string();
        assert!(
            error.starts_with(name) && error.contains("choose the style keep"),
            "{error}"
        );
    }
}
