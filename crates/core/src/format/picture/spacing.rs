//! The even spacing of walls along one axis of a picture.

use std::{f64::consts::TAU, ops::Range};

use bevy_math::DVec2;

use crate::format::{Area, Bitmap};

/// How many walls begin, and how many end, at each boundary between pixels along an axis.
pub(super) struct Edges {
    pub(super) span: Range<usize>,
    /// The pixels of the whole picture along this axis.
    pub(super) limit: usize,
    counts: [Vec<u32>; 2],
    peaks: [Vec<Peak>; 2],
}

#[derive(Clone, Copy)]
struct Peak {
    at: f64,
    weight: f64,
}

/// Walls begin at `phases[0]` and end at `phases[1]`, give or take whole pitches. All in pixels.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    pub(super) pitch: f64,
    pub(super) phases: [f64; 2],
}

impl Spacing {
    pub(super) fn thickness(&self) -> f64 {
        (self.phases[1] - self.phases[0]).rem_euclid(self.pitch)
    }

    /// How far rounding and smoothing may move an edge.
    pub(super) fn slack(&self) -> f64 {
        0.7 + self.pitch / 40.0
    }

    /// From the nearest place where a wall should begin (0) or end (1).
    pub(super) fn offset(&self, kind: usize, at: f64) -> f64 {
        let offset = at - self.phases[kind];
        offset - (offset / self.pitch).round() * self.pitch
    }
}

impl Edges {
    /// The edges inside an area, across it and down it.
    pub(super) fn of(walls: &Bitmap, [xs, ys]: &Area) -> [Self; 2] {
        let [mut across, mut down] = [xs, ys].map(|span| [(); 2].map(|()| vec![0; span.len() + 1]));
        let mut above = 0;
        for y in ys.clone() {
            let (mut length, mut shared) = (0, 0);
            for run in walls.runs(y, xs.clone()) {
                across[0][run.start - xs.start] += 1;
                across[1][run.end - xs.start] += 1;
                length += run.len();
                shared += walls.count(&[run, y.saturating_sub(1).max(ys.start)..y]);
            }
            down[0][y - ys.start] = (length - shared) as u32;
            down[1][y - ys.start] = (above - shared) as u32;
            above = length;
        }
        [(xs, walls.width, across), (ys, walls.height, down)].map(|(span, limit, mut counts)| {
            // The outer faces say little: an outer wall is often thicker than the rest, or cut.
            counts[0][0] = 0;
            counts[1][span.len()] = 0;
            Self {
                peaks: [0, 1].map(|kind| peaks(&counts[kind], span.start)),
                span: span.clone(),
                limit,
                counts,
            }
        })
    }

    /// Each place that has edges, with their kind and number.
    fn places(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        (0..2).flat_map(move |kind| {
            let places = (self.span.start..).zip(&self.counts[kind]);
            (places.filter(|(_, count)| **count > 0))
                .map(move |(at, &count)| (kind, at as f64, f64::from(count)))
        })
    }

    /// The share of the edges that are not where `is_expected`, given their kind and place.
    pub(super) fn stray_share(&self, is_expected: impl Fn(usize, f64) -> bool) -> f64 {
        stray_share(self.places(), is_expected)
    }

    /// The same for the peaks of the edges, by the square of their weight, which long walls dominate.
    pub(super) fn stray_peak_share(&self, is_expected: impl Fn(usize, f64) -> bool) -> f64 {
        let peaks = each_kind(self.peaks.each_ref().map(Vec::as_slice));
        let places = peaks.map(|(kind, peak)| (kind, peak.at, peak.weight.powi(2)));
        stray_share(places, is_expected)
    }

    /// The place of the most edges of a kind near `at`, if they are `least` or more.
    pub(super) fn peak_near(&self, kind: usize, at: f64, reach: f64, least: f64) -> Option<f64> {
        let near = within(&self.peaks[kind], at, reach).iter();
        let best = near.max_by(|a, b| a.weight.total_cmp(&b.weight))?;
        (best.weight >= least).then_some(best.at)
    }

    pub(super) fn peak_count(&self) -> usize {
        self.peaks[0].len().max(self.peaks[1].len())
    }

    /// The spacings that the edges follow, the widest first.
    pub(super) fn spacings(&self) -> Vec<Spacing> {
        let length = self.span.len() as f64;
        let mut guesses = Vec::new();
        let mut both = self.peaks.concat();
        both.sort_by(|a, b| a.at.total_cmp(&b.at));
        let most = both.iter().map(|peak| peak.weight).fold(0.0, f64::max);
        for peaks in [&self.peaks[0], &self.peaks[1], &both] {
            for share in [0.3, 0.1, 0.02] {
                guesses.extend(usual_steps(peaks, share * most));
            }
        }
        // A route in the walls' colour halves the steps, and a sparse drawing doubles them.
        guesses = Vec::from_iter(guesses.iter().flat_map(|&it| [it / 2.0, it, it * 2.0]));
        // A few cells leave too few edges to measure between.
        if self.peak_count() < 1000 {
            guesses.extend((2..=9).map(|n| length / (f64::from(n) + 0.25)));
        }
        guesses.sort_by(f64::total_cmp);
        guesses.dedup_by(|a, b| *a < *b * 1.005);

        let mut found: Vec<(f64, Spacing)> = (guesses.into_iter())
            .filter(|&guess| guess > 1.8)
            .filter_map(|guess| self.fit(guess))
            .filter(|spacing| (1.99..length / 1.8).contains(&spacing.pitch))
            .map(|spacing| (self.coherence(spacing.pitch), spacing))
            .filter(|&(coherence, _)| coherence > 0.2)
            .collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut spacings: Vec<Spacing> = Vec::new();
        for (_, spacing) in found {
            let is_same =
                |other: &Spacing| (length / other.pitch - length / spacing.pitch).abs() < 0.2;
            if !spacings.iter().any(is_same) {
                spacings.push(spacing);
            }
        }
        spacings.truncate(8);
        spacings.sort_by(|a, b| b.pitch.total_cmp(&a.pitch));
        spacings
    }

    /// 1 if all edges of each kind are whole pitches apart, and near 0 if they are anywhere.
    fn coherence(&self, pitch: f64) -> f64 {
        let (mut sums, mut all) = ([DVec2::ZERO; 2], 0.0);
        for (kind, at, count) in self.places() {
            sums[kind] += DVec2::from_angle(TAU * at / pitch) * count;
            all += count;
        }
        (sums[0].length() + sums[1].length()) / all
    }

    /// Refines a guess by least squares, in a window that doubles, so that no step is miscounted.
    fn fit(&self, guess: f64) -> Option<Spacing> {
        let length = self.span.len() as f64;
        let middle = self.span.start as f64 + length / 2.0;
        let all = self.peaks.iter().flatten();
        let pull = |peak: &&Peak| peak.weight * (length - (peak.at - middle).abs());
        let center = all.max_by(|a, b| pull(a).total_cmp(&pull(b)))?.at;
        let (mut pitch, mut reach) = (guess, 3.0 * guess);
        loop {
            let peaks = [0, 1].map(|kind| within(&self.peaks[kind], center, reach));
            let phases = peaks.map(|peaks| center + phase(peaks, center, pitch));
            let spacing = Spacing { pitch, phases };
            // Among many peaks, a guess that is wrong shows before the stretch grows long.
            let turn = |kind, peak: &Peak| (TAU * spacing.offset(kind, peak.at) / pitch).cos();
            let support = each_kind(peaks).map(|(kind, it)| (turn(kind, it) - 0.2) * it.weight);
            if peaks[0].len() + peaks[1].len() > 200 && support.sum::<f64>() < 0.0 {
                return None;
            }
            if reach > 4.0 * length {
                return Some(spacing);
            }
            let (mut covariance, mut variance) = (0.0, 0.0);
            for (kind, peaks) in peaks.into_iter().enumerate() {
                let points = peaks.iter().filter_map(|peak| {
                    let offset = spacing.offset(kind, peak.at);
                    let step = (peak.at - offset - center) / pitch;
                    (offset.abs() < 0.3 * pitch).then_some((step, offset, peak.weight))
                });
                let weight: f64 = points.clone().map(|point| point.2).sum();
                let mean = points.clone().map(|p| p.0 * p.2).sum::<f64>() / weight;
                for (step, offset, weight) in points {
                    covariance += weight * (step - mean) * offset;
                    variance += weight * (step - mean) * (step - mean);
                }
            }
            if variance > 0.01 {
                pitch += covariance / variance;
            }
            if pitch < 1.5 {
                return None;
            }
            reach *= 2.0;
        }
    }
}

fn each_kind(peaks: [&[Peak]; 2]) -> impl Iterator<Item = (usize, &Peak)> {
    (0..2).flat_map(move |kind| peaks[kind].iter().map(move |peak| (kind, peak)))
}

fn stray_share(
    places: impl Iterator<Item = (usize, f64, f64)>,
    is_expected: impl Fn(usize, f64) -> bool,
) -> f64 {
    let (mut stray, mut all) = (0.0, 0.0);
    for (kind, at, count) in places {
        all += count;
        stray += if is_expected(kind, at) { 0.0 } else { count };
    }
    stray / f64::max(all, 1.0)
}

fn peaks(counts: &[u32], start: usize) -> Vec<Peak> {
    let count = |at: usize| counts.get(at).map_or(0.0, |&count| f64::from(count));
    let peak = |at: usize| {
        let [before, own, after] = [at.wrapping_sub(1), at, at + 1].map(count);
        let weight = before + own + after;
        (own > before && own >= after).then(|| Peak {
            at: (start + at) as f64 + (after - before) / weight,
            weight,
        })
    };
    (0..counts.len()).filter_map(peak).collect()
}

fn within(peaks: &[Peak], center: f64, reach: f64) -> &[Peak] {
    let start = peaks.partition_point(|peak| peak.at < center - reach);
    &peaks[start..peaks.partition_point(|peak| peak.at <= center + reach)]
}

/// The usual offset of peaks from whole pitches past `origin`.
fn phase(peaks: &[Peak], origin: f64, pitch: f64) -> f64 {
    let mut mean = DVec2::ZERO;
    // The second round leaves out the peaks that are far from what the first found.
    for _ in 0..2 {
        let toward = mean.normalize_or_zero();
        let turn = |it: &Peak| (DVec2::from_angle(TAU * (it.at - origin) / pitch), it.weight);
        let near = (peaks.iter().map(turn)).filter(|(turn, _)| turn.dot(toward) >= 0.0);
        mean = near.map(|(turn, weight)| turn * weight).sum();
    }
    mean.to_angle() / TAU * pitch
}

/// The shortest, a short and the median step between strong peaks, each averaged with similar ones.
fn usual_steps(peaks: &[Peak], least: f64) -> Vec<f64> {
    let strong = peaks.iter().filter(|peak| peak.weight >= least);
    let steps = strong.clone().zip(strong.skip(1)).map(|(a, b)| b.at - a.at);
    let mut steps = Vec::from_iter(steps.filter(|&step| step >= 1.5));
    steps.sort_by(f64::total_cmp);
    let mean_near = |step: &f64| {
        let is_like = |other: &&f64| (*other - step).abs() <= 1.05 + step / 20.0;
        let like = || steps.iter().filter(is_like);
        like().sum::<f64>() / like().count() as f64
    };
    let usual = [0, steps.len() / 8, steps.len() / 2].map(|at| steps.get(at));
    usual.into_iter().flatten().map(mean_near).collect()
}
