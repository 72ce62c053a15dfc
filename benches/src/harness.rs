//! Timing that holds up on a noisy machine: contenders take turns, and medians are compared.

use std::{
    fmt::Display,
    hint::black_box,
    time::{Duration, Instant},
};

/// Quick work is repeated until a turn has lasted this long.
const TURN: Duration = Duration::from_millis(25);
const ROUNDS: usize = 15;
/// No further round starts after this long.
const PATIENCE: Duration = Duration::from_secs(20);

/// The seconds that one call took, in each round.
pub struct Times(Vec<f64>);

impl Times {
    /// The median, in seconds.
    pub fn seconds(&self) -> f64 {
        median(self.0.clone())
    }

    /// The same times, for each of so many cells.
    pub fn per(&self, cells: usize) -> Self {
        Self(self.0.iter().map(|time| time / cells as f64).collect())
    }

    /// How many times longer this took than `other`: the median of the rounds' ratios.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect())
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Times each contender in turn, round after round. Each call gets a new number, to use as a seed.
pub fn race<const N: usize>(mut contenders: [&mut dyn FnMut(u64); N]) -> [Times; N] {
    let mut times = [(); N].map(|()| Times(Vec::new()));
    let began = Instant::now();
    for round in (0..ROUNDS as u64).take_while(|_| began.elapsed() < PATIENCE) {
        for (run, times) in contenders.iter_mut().zip(&mut times) {
            let (turn, mut calls) = (Instant::now(), 0);
            while turn.elapsed() < TURN {
                run(black_box(round * 1_000_003 + calls));
                calls += 1;
            }
            times.0.push(turn.elapsed().as_secs_f64() / calls as f64);
        }
    }
    times
}

/// Makes the compiler work a result out, and drops it.
pub fn keep<T>(result: T) {
    black_box(result);
}

/// Whether the command line names this case of a group, or no case at all.
pub fn wanted(case: impl Display) -> bool {
    std::env::args()
        .nth(2)
        .filter(|it| !it.starts_with('-'))
        .is_none_or(|wanted| wanted == case.to_string())
}

/// What a figure must reach, and what it aims for.
#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64, f64),
    AtMost(f64, f64),
}

/// Prints a figure beside its target.
pub fn report(what: impl Display, figure: f64, target: Target) {
    let (sign, must, aim, better) = match target {
        Target::AtLeast(must, aim) => ('≥', must, aim, 1.0),
        Target::AtMost(must, aim) => ('≤', must, aim, -1.0),
    };
    let verdict = match [must, aim].map(|mark| figure * better >= mark * better) {
        [_, true] => "aim met",
        [true, _] => "met",
        _ => "MISSED",
    };
    let (what, marks) = (what.to_string(), format!("must {sign} {must}, aim {aim}"));
    println!("  {what:<74} {figure:>8.2}  {marks:<22} {verdict}");
}

/// Prints how many times faster we are than a peer, and both times for each cell.
pub fn report_speedup(
    what: impl Display,
    cells: usize,
    ours: &Times,
    peer: &Times,
    target: Target,
) {
    let [a, b] = [ours, peer].map(|times| times.per(cells).seconds() * 1e9);
    report(
        format!("{what}: {a:.1} against {b:.1} ns a cell"),
        peer.over(ours),
        target,
    );
}

/// The median over the rounds of `a / b`, and of each in milliseconds.
pub fn compare(rounds: impl Iterator<Item = (f64, f64)> + Clone) -> (f64, String) {
    let ms = |pick: fn((f64, f64)) -> f64| 1e3 * median(rounds.clone().map(pick).collect());
    let times = format!("{:.2} and {:.2} ms", ms(|pair| pair.0), ms(|pair| pair.1));
    (median(rounds.map(|(a, b)| a / b).collect()), times)
}
