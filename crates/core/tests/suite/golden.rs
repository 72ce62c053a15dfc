//! Seeds that users keep must give the same maze for good.

mod dungeons;
mod endless;
mod mazes;
mod tilings;

#[test]
fn pinned_seeds_give_the_same_mazes() {
    let changed: Vec<_> = (mazes::cases().into_iter())
        .filter(|case| case.hash() != case.expected)
        .map(|case| format!("{}: {:#018x}", case.name, case.hash()))
        .collect();
    assert!(changed.is_empty(), "changed:\n{}", changed.join("\n"));
}

#[test]
fn pinned_seeds_give_the_same_dungeons_and_spawn_points() {
    let (found, expected): (Vec<_>, Vec<_>) = (dungeons::cases().into_iter())
        .map(|case| [case.hash(), case.expected].map(|hash| format!("{}: {hash:#018x}", case.name)))
        .map(Into::into)
        .unzip();
    assert_eq!(found, expected);
}

#[test]
fn pinned_seeds_give_the_same_endless_mazes() {
    let found =
        endless::CASES.map(|(seed, corner, _)| format!("{:#018x}", endless::hash(seed, corner)));
    assert_eq!(
        found,
        endless::CASES.map(|(.., expected)| format!("{expected:#018x}"))
    );
}

#[test]
fn pinned_seeds_give_the_same_tiled_mazes() {
    let found =
        tilings::CASES.map(|(tiling, _)| format!("{tiling}: {:x?}", tilings::hashes(tiling)));
    assert_eq!(
        found,
        tilings::CASES.map(|(tiling, hashes)| format!("{tiling}: {hashes:x?}"))
    );
}
