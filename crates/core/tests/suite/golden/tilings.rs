//! The pinned tiled mazes. This file needs only `bevy_maze`, and `mazes.rs` as a module beside it.

use bevy_maze_core::{
    dungeon::{SpawnRule, SpawnRules},
    generate::{Algorithm, Ends, MazeConfig},
    grid::Cell,
    tiling::{Tiling, TilingConfig},
};

/// For each tiling: each algorithm, flat and with floors; and then the passes.
pub const CASES: [(Tiling, [u64; 8]); 3] = [
    (
        Tiling::Hex,
        [
            0x4b5c_8106_c383_74bb,
            0xd372_ed0e_47e5_898f,
            0xbb15_31e0_d088_9a94,
            0x6080_169e_f29b_5421,
            0x0f89_79b2_11b5_d967,
            0xf210_1681_034a_2e7d,
            0xa96a_f24a_9008_be08,
            0x1564_d5f5_69d6_15c3,
        ],
    ),
    (
        Tiling::Triangle,
        [
            0x2367_bae5_e76d_de9a,
            0x959c_523e_f7a8_066c,
            0x808f_bfd3_79cd_225f,
            0x067f_31bd_1d4c_42ac,
            0x8e4d_c3f0_364f_1adc,
            0x66ad_33a3_7e09_97c9,
            0x0ecd_acc8_8b86_15ca,
            0x00d2_ab30_8b0c_115a,
        ],
    ),
    (
        Tiling::Ring,
        [
            0xbb6b_99b9_dd79_ad6b,
            0x8594_130d_6339_5df7,
            0x5415_49d8_058e_5305,
            0x986a_b140_f545_50f8,
            0x0086_3e2e_e7f4_d8b3,
            0xbd41_ba83_bec7_464d,
            0x5f9e_5350_0077_0b1a,
            0x870e_6639_2fc1_5ec9,
        ],
    ),
];

pub fn hashes(tiling: Tiling) -> Vec<u64> {
    let flat = TilingConfig::new(tiling, 23, 10).with_seed(7);
    let tall = TilingConfig::outlined(tiling, 5)
        .with_floors(3)
        .with_seed(u64::MAX);
    let algorithms = Algorithm::all()
        .iter()
        .copied()
        .filter(|it| it.takes_mask());
    let carved =
        algorithms.map(|it| [&flat, &tall].map(|config| config.clone().with_algorithm(it)));
    let passes = [
        flat.clone().with_loops(0.1).with_ends(Ends::Longest),
        tall.clone().with_braid(0.5).with_loops(0.05),
    ];
    let hash = |configs: [TilingConfig; 2]| {
        let mut cells: Vec<Cell> = Vec::new();
        for maze in configs.map(|config| config.generate().unwrap()) {
            let points =
                SpawnRules::from(SpawnRule::up_to("coin", 5).with_spacing(2)).place_tiled(&maze);
            let mut passages: Vec<_> = maze
                .cells()
                .flat_map(|from| maze.passages(from).map(move |to| [from, to]))
                .collect();
            passages.sort();
            cells.extend(
                passages
                    .into_flattened()
                    .into_iter()
                    .chain([maze.entrance(), maze.exits()[0]]),
            );
            cells.extend(points.unwrap().iter().map(|point| point.cell));
        }
        let nothing = MazeConfig::new(1, 1).with_seed(0).generate().unwrap();
        super::mazes::hash(
            &nothing,
            cells
                .iter()
                .flat_map(|it| [it.col, it.row, it.floor])
                .flat_map(i32::to_le_bytes),
        )
    };
    carved.chain([passes]).map(hash).collect()
}
