//! Seeds that users keep must give the same maze for good.

mod mazes;

#[test]
fn pinned_seeds_give_the_same_mazes() {
    let changed: Vec<_> = (mazes::cases().into_iter())
        .filter(|case| case.hash() != case.expected)
        .map(|case| format!("{}: {:#018x}", case.name, case.hash()))
        .collect();
    assert!(changed.is_empty(), "changed:\n{}", changed.join("\n"));
}
