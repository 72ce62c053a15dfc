//! Reading a ROS map: its YAML file, and then the picture that it names.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy_math::DVec2;
use yaml_rust2::{Event, ScanError, parser::Parser};

use crate::format::picture::{self, Raster, UNKNOWN_GREY, raster};
use crate::format::{
    Level, Linked, MapFrame, ReadOptions, Shade, Tile, decode, limits::MAX_YAML_BYTES,
};
use crate::{atomic::is_same_file, grid::MazeError};

const MAX_DEPTH: u32 = 16;

/// What the YAML file of a ROS map says.
struct RosYaml {
    /// The picture, from the YAML file's folder.
    image: PathBuf,
    /// Whether a pixel's value is its occupancy in per cent. In the other modes its darkness is.
    is_raw: bool,
    negate: bool,
    occupied: f64,
    free: f64,
    frame: MapFrame,
    /// The goals and the start that our writer notes, in metres.
    ends: Vec<(DVec2, Tile)>,
}

/// Reads a map's YAML file, or its picture alone.
pub(in crate::format) fn read(
    bytes: &[u8],
    options: &ReadOptions,
    linked: Linked,
) -> Result<Level, MazeError> {
    match raster::kind(bytes) {
        Some(_) => picture::read(bytes, options),
        None => RosYaml::parse(bytes)?.read(linked, options),
    }
}

/// Whether the bytes of a YAML file name the given picture.
pub(in crate::format) fn names_picture(bytes: &[u8], [picture, yaml]: [&Path; 2]) -> bool {
    RosYaml::parse(bytes).is_ok_and(|it| is_same_file(picture, &yaml.with_file_name(it.image)))
}

impl RosYaml {
    fn parse(bytes: &[u8]) -> Result<Self, MazeError> {
        if bytes.len() > MAX_YAML_BYTES {
            let reason = "the file is over the limit of 1 MiB for the YAML of a ROS map";
            return Err(MazeError::file(reason).past_limit());
        }
        let text = &*decode::text(bytes)?;
        let fields = fields(text)?;
        let field = |key, default| fields.get(key).map_or(default, |it: &String| it.trim());
        let refuse = |key, allowed| MazeError::setting(key, field(key, ""), allowed);
        let share = |key, default| {
            let share = field(key, default).parse().ok();
            (share.filter(|it| (0.0..=1.0).contains(it))).ok_or_else(|| refuse(key, "from 0 to 1"))
        };
        let [mode, negate] = [field("mode", "scale"), field("negate", "0")].map(str::to_lowercase);
        if field("image", "").is_empty() {
            let reason = "the file has no `image`, which names the picture of a ROS map";
            return Err(MazeError::file(reason));
        } else if !["trinary", "scale", "raw"].contains(&&*mode) {
            return Err(refuse("mode", "trinary, scale or raw"));
        } else if !["0", "false", "1", "true"].contains(&&*negate) {
            return Err(refuse("negate", "0 or 1"));
        }
        let [resolution] = numbers(field("resolution", "0.05"))[..] else {
            return Err(refuse("resolution", "a number"));
        };
        let [x, y, ref yaw @ ..] = numbers(field("origin", "0 0"))[..] else {
            return Err(refuse("origin", "[x, y, yaw]"));
        };
        let noted = |key, mark| {
            let notes = text.lines().filter_map(move |line| line.strip_prefix(key));
            notes.filter_map(move |it| Some((DVec2::from(*numbers(it).first_chunk()?), mark)))
        };
        let start = noted("# start:", Tile::Start).take(1);
        Ok(Self {
            image: fields["image"].strip_prefix(' ').unwrap_or_default().into(),
            is_raw: mode == "raw",
            negate: negate == "1" || negate == "true",
            occupied: share("occupied_thresh", "0.65")?,
            free: share("free_thresh", "0.196")?,
            frame: MapFrame::of_pixels(resolution, DVec2::new(x, y), yaw.iter().take(1).sum())?,
            ends: noted("# goal:", Tile::Exit).chain(start).collect(),
        })
    }

    fn read(&self, linked: Linked, options: &ReadOptions) -> Result<Level, MazeError> {
        if options.wall_shade == Some(Shade::Light) {
            let reason = "the YAML file sets the shade, with `negate`";
            return Err(MazeError::conflict("wall_shade", "a ROS map", reason));
        }
        let name = format!("the map's picture {}", self.image.display());
        let raster = linked(&self.image).and_then(|bytes| Raster::decode(&bytes));
        let raster = raster.map_err(|cause| cause.within(name))?;
        // By the sum of a pixel's three colours.
        let is_free = Vec::from_iter((0..=765).map(|sum| self.is_free(f64::from(sum) / 3.0)));
        // Nav2 saves unknown ground in this grey, beside a `free_thresh` that would make it free.
        let has_unknown = !self.is_raw && !self.negate && picture::has_unknown_ground(&raster);
        let map = raster.into_grey(|rgb, alpha| {
            let is_known = alpha == u8::MAX && !(has_unknown && rgb == [UNKNOWN_GREY; 3]);
            u8::MAX * u8::from(is_known && is_free[rgb.map(usize::from).iter().sum::<usize>()])
        });
        picture::read_map(map, options.tiles || has_unknown, self.frame, &self.ends)
    }

    fn is_free(&self, brightness: f64) -> bool {
        let occupancy = match (self.is_raw, self.negate) {
            (true, _) => brightness / 100.0,
            (false, true) => brightness / 255.0,
            (false, false) => (255.0 - brightness) / 255.0,
        };
        occupancy <= self.occupied && occupancy < self.free
    }
}

/// Each key of the file, with the values under it, each after a space.
fn fields(text: &str) -> Result<BTreeMap<String, String>, MazeError> {
    let fault =
        |it: ScanError| MazeError::syntax(it.marker().line(), it.marker().col() + 1, it.info());
    let (mut parser, mut depth) = (Parser::new_from_str(text), 0);
    let (mut fields, mut key) = (BTreeMap::<_, String>::new(), None);
    loop {
        let (event, place) = parser.next_token().map_err(fault)?;
        match (event, &key) {
            (Event::StreamEnd | Event::DocumentEnd, _) => return Ok(fields),
            (Event::Scalar(name, ..), None) => key = Some(name),
            (Event::Scalar(value, ..), Some(name)) => {
                *fields.entry(name.clone()).or_default() += &format!(" {value}");
                key.take_if(|_| depth == 1);
            }
            (Event::SequenceEnd | Event::MappingEnd, _) => {
                depth -= 1;
                key.take_if(|_| depth == 1);
            }
            (Event::SequenceStart(..) | Event::MappingStart(..), _) if depth < MAX_DEPTH => {
                depth += 1
            }
            (Event::Alias(_) | Event::SequenceStart(..) | Event::MappingStart(..), _) => {
                let reason = "a ROS map has plain values, with no aliases or deep nesting";
                return Err(fault(ScanError::new(place, reason)));
            }
            _ => {}
        }
    }
}

fn numbers(text: &str) -> Vec<f64> {
    let words = text.split([' ', ',', '[', ']']).filter(|it| !it.is_empty());
    words.map_while(|it| it.parse().ok()).collect()
}
