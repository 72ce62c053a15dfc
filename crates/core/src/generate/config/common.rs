//! The methods that the settings of square mazes and of other tilings have in common.

/// Defines them in an `impl` block, for a struct with fields of the same names.
macro_rules! common_methods {
    () => {
        /// Sets the number of floors.
        pub fn with_floors(self, floors: u32) -> Self {
            Self { floors, ..self }
        }

        /// Sets the seed, which makes generation deterministic. Without a seed, a random one is
        /// drawn each time, and the maze's `seed` method returns it.
        pub fn with_seed(self, seed: u64) -> Self {
            let seed = Some(seed);
            Self { seed, ..self }
        }

        /// Sets the algorithm that carves the passages. Cells that are not square need one that
        /// [supports masks](Algorithm::takes_mask).
        pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
            Self { algorithm, ..self }
        }

        /// Sets how often [`Algorithm::GrowingTree`] grows from its newest cell (long corridors),
        /// a random cell (short dead ends) and its oldest cell (straight corridors), as weights.
        /// The default is 1, 1, 0.
        pub fn with_growth(self, newest: u16, random: u16, oldest: u16) -> Self {
            let growth = Some(Growth {
                newest,
                random,
                oldest,
            });
            Self { growth, ..self }
        }

        /// Sets the weight of going up or down, from 0 to 1. The default is 0.1.
        ///
        /// At 1, up and down are as likely as any other direction. At 0, a passage changes floor
        /// only when it has no other way to go. With [stairs](MazeConfig::with_stairs), this sets
        /// the number of flights.
        pub fn with_vertical(self, vertical: f32) -> Self {
            Self { vertical, ..self }
        }

        /// Removes this fraction of the remaining inner walls, from 0 to 1, which adds loops.
        ///
        /// Between floors, it is multiplied by the [vertical weight](Self::with_vertical).
        pub fn with_loops(self, loops: f32) -> Self {
            Self { loops, ..self }
        }

        /// Removes this fraction of the dead ends, from 0 to 1, by opening a wall in each.
        pub fn with_braid(self, braid: f32) -> Self {
            Self { braid, ..self }
        }

        /// Gives the maze a shape. The maze must have the mask's columns and rows, and the cells
        /// that remain must be connected.
        ///
        /// For rings, each row of the mask is stretched around one ring, starting at the centre.
        pub fn with_mask(self, mask: Mask) -> Self {
            let mask = Some(mask);
            Self { mask, ..self }
        }

        /// Sets where the entrance and the exit are placed.
        pub fn with_ends(self, ends: Ends) -> Self {
            Self { ends, ..self }
        }

        /// The seed, if one was set.
        pub fn seed(&self) -> Option<u64> {
            self.seed
        }
    };
}
pub(crate) use common_methods;
