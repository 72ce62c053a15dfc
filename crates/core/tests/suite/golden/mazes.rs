//! The pinned mazes. This file needs only `bevy_maze`, so that other platforms can include it.

use bevy_maze_core::{
    generate::{Algorithm, Ends, Mask, MazeConfig},
    grid::{Cell, Maze, MazeSize, Passages},
};

/// Settings, and the hash that their maze must have.
pub struct Case {
    pub name: String,
    pub expected: u64,
    config: MazeConfig,
}

impl Case {
    /// The hash that its maze has now.
    pub fn hash(&self) -> u64 {
        hash(&self.config.generate().unwrap(), [])
    }
}

/// FNV-1a of every cell's sides, the ends, the seed and `more`.
pub fn hash(maze: &Maze, more: impl IntoIterator<Item = u8>) -> u64 {
    let cells = (maze.size().cells())
        .map(|cell| maze.open_sides(cell).bits() | u8::from(maze.is_solid(cell)) << 6);
    let ends = [maze.entrance(), maze.exits()[0]].map(|end| [end.col, end.row, end.floor]);
    cells
        .chain(ends.into_iter().flatten().flat_map(i32::to_le_bytes))
        .chain(maze.seed().unwrap().to_le_bytes())
        .chain(more)
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
}

/// Each algorithm, flat and with floors, and each pass.
pub fn cases() -> Vec<Case> {
    let flat = || MazeConfig::new(71, 19).with_seed(7);
    let tall = || MazeConfig::new(11, 9).with_floors(3).with_seed(u64::MAX);
    let mut cases = Vec::new();
    let mut pin = |name: &str, config, expected| {
        let name = name.into();
        cases.push(Case {
            name,
            expected,
            config,
        });
    };
    for (name, flat_hash, tall_hash) in [
        ("depth-first", 0xa035_fbc9_e4fd_f621, 0xbad0_5841_d622_5f82),
        ("growing-tree", 0x31eb_d0b1_6940_10ab, 0x4497_d23f_fd4e_bbce),
        ("prim", 0x5848_85d0_fe94_3e3d, 0x68b1_0463_1751_49a7),
        ("kruskal", 0xeb62_289b_b95b_7678, 0x1311_0898_b57f_4e10),
        ("wilson", 0x85d9_d290_b394_2b27, 0xab5f_bce3_c8cb_d253),
        (
            "aldous-broder",
            0xe882_f1ab_6d77_4bf4,
            0x4077_a71b_4067_222f,
        ),
        (
            "hunt-and-kill",
            0x94c4_b549_244e_6b1d,
            0x9722_88ac_765e_4de0,
        ),
        ("eller", 0x373c_f13b_93d9_6963, 0x7e42_c667_ce18_452d),
        ("sidewinder", 0xa5d5_fdea_f9b7_c7d3, 0xae7b_8dd3_4fd8_9fda),
        ("binary-tree", 0x1d8a_ac31_b8ec_e2bf, 0x42f9_7505_3f63_e1c1),
        (
            "recursive-division",
            0xcdc6_a954_f980_26bf,
            0xf61a_78d8_25b3_5aef,
        ),
    ] {
        let algorithm = name.parse().unwrap();
        pin(name, flat().with_algorithm(algorithm), flat_hash);
        pin(
            &format!("{name} with floors"),
            tall().with_algorithm(algorithm),
            tall_hash,
        );
    }

    let in_diamond = |cell: Cell| (cell.col - 5).abs() + (cell.row - 4).abs() <= 5;
    let mask = Mask::from_fn(MazeSize::new(11, 9, 1), in_diamond).unwrap();
    let growing = flat().with_algorithm(Algorithm::GrowingTree);
    let longest = || tall().with_ends(Ends::Longest);
    let (entrance, exit) = (Cell::new(5, 0, 2), Cell::new(3, 3, 0));
    let given = tall().with_ends(Ends::Cells { entrance, exit });
    let tiled = flat().with_size(MazeSize::new(520, 300, 1));
    pin("vertical", tall().with_vertical(1.0), 0x365a_9c88_bd2e_cfa9);
    pin(
        "straightness",
        tall().with_straightness(0.6),
        0xa29e_446a_7668_2e4b,
    );
    pin(
        "growth",
        growing.with_growth(3, 2, 1),
        0x27db_f921_a58d_04bb,
    );
    pin("loops", tall().with_loops(0.3), 0xff03_d0c8_204f_553f);
    pin("braid", tall().with_braid(0.7), 0x87f3_6249_567f_a592);
    pin(
        "sparseness",
        tall().with_sparseness(0.4),
        0x5931_4d57_8939_69d8,
    );
    let stairs = || tall().with_stairs(true).with_vertical(0.5);
    for (name, expected) in [
        ("depth-first", 0x8d75_417d_a5a3_5c6b),
        ("growing-tree", 0x6dbb_8615_66bf_9447),
        ("prim", 0x2409_560e_05ce_aff1),
        ("kruskal", 0xc89c_beed_54f8_6da9),
        ("wilson", 0xb83e_6439_9227_dd44),
        ("aldous-broder", 0x604d_4ca7_6d6b_8535),
        ("hunt-and-kill", 0xd904_a4fe_97b8_dae7),
    ] {
        let config = stairs().with_algorithm(name.parse().unwrap());
        pin(&format!("{name} with stairs"), config, expected);
    }
    let shaped = stairs().with_mask(mask.clone()).with_ends(Ends::Longest);
    pin(
        "stairs with every pass",
        shaped.with_sparseness(0.4).with_loops(0.1).with_braid(0.5),
        0x607e_df69_8967_4496,
    );
    pin("mask", tall().with_mask(mask), 0x871c_b0e9_43e9_f20c);
    pin("given ends", given, 0x17d4_3693_dafd_58a6);
    pin("longest ends", longest(), 0x495c_677e_5104_0815);
    pin(
        "longest with loops",
        longest().with_loops(0.1),
        0x1ee6_ff50_2ad0_c3cb,
    );
    pin(
        "route length",
        flat().with_route_length(200..=210),
        0x6801_0829_7206_cf46,
    );
    pin("parallel", tiled.with_parallel(true), 0x157d_93c9_fe7d_d7a5);
    cases
}
