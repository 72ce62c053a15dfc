use serde::{Deserialize, Serialize};

use super::{Cell, MazeSize};

/// One bit a cell. An empty set takes no memory and reads as all clear.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Bits {
    /// Bit `i % 64` of word `i / 64` is cell `i`. Bits past the last cell stay clear.
    pub(crate) words: Vec<u64>,
}

impl Bits {
    /// The set of those of `cells` that lie inside `size`.
    pub(crate) fn from_cells(size: MazeSize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::default();
        for cell in cells.into_iter().filter(|&cell| size.contains(cell)) {
            set.set(size.index(cell), size.cell_count(), true);
        }
        set
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> bool {
        self.words
            .get(index / 64)
            .is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    /// The 64 bits from `first` on. Those before the start or past the end are clear.
    #[inline]
    pub(crate) fn word_at(&self, first: isize) -> u64 {
        let word = |at: isize| u128::from(self.words.get(at as usize).copied().unwrap_or(0));
        ((word((first >> 6) + 1) << 64 | word(first >> 6)) >> (first & 63)) as u64
    }

    /// How many bits are set.
    pub(crate) fn count(&self) -> usize {
        let counts = self.words.iter().map(|word| word.count_ones() as usize);
        counts.sum()
    }

    /// Sets one of `len` bits, allocating them all when the first is set.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, len: usize, value: bool) {
        if self.words.is_empty() {
            if !value {
                return;
            }
            self.words = vec![0; len.div_ceil(64)];
        }
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// The indices of the set bits, rising.
    pub(crate) fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        (self.words.iter().enumerate())
            .flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }
}

/// The indices of a word's set bits, rising.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit as usize)
    })
}

impl PartialEq for Bits {
    fn eq(&self, other: &Self) -> bool {
        let clear = |bits: &Self| bits.words.iter().all(|&word| word == 0);
        self.words == other.words || clear(self) && clear(other)
    }
}

impl Eq for Bits {}
