//! What a map's objects inherit from its tile sets and templates, which may be other files.

use std::{collections::BTreeMap, path::Path, rc::Rc};

use super::Element;
use crate::format::{Linked, check_limit, decode};
use crate::grid::MazeError;

/// The bits of a global tile ID that are not flip or rotation flags.
pub(super) const TILE_ID: u32 = 0x0fff_ffff;

/// Limits on the number of linked files, on their bytes, and on the bytes that objects inherit.
const MAX_FILES: usize = 1024;
const MAX_BYTES: usize = 8 << 20;
const MAX_INHERITED: usize = 256 << 20;

/// Tile sets, each under the number of its first tile, and their tiles that have any data.
#[derive(Default)]
pub(super) struct TileSets {
    /// One that cannot be read is an error only where it is needed.
    pub(super) sets: BTreeMap<u32, Result<Element, MazeError>>,
    pub(super) tiles: BTreeMap<u32, Element>,
}

/// The templates that were read, and the counts that the limits apply to.
#[derive(Default)]
pub(super) struct Files {
    templates: BTreeMap<String, Rc<(Element, TileSets)>>,
    files: usize,
    bytes: usize,
    inherited: usize,
}

impl Files {
    fn load(&mut self, path: &Path, linked: Linked) -> Result<Element, MazeError> {
        self.files += 1;
        check_limit(self.files, MAX_FILES, "the map refers to more files")?;
        let read = linked(path).and_then(|bytes| {
            self.bytes += bytes.len();
            check_limit(self.bytes, MAX_BYTES, "linked files have more bytes")?;
            Element::parse(&decode::text(&bytes)?)
        });
        read.map_err(|error| error.within(path.display()))
    }

    /// Takes the tile sets out of a map, or out of the template at `path`.
    pub(super) fn tile_sets(&mut self, of: &mut Element, path: &Path, linked: Linked) -> TileSets {
        let mut all = TileSets::default();
        for set in of.children.extract_if(.., |it| it.tag == "tileset") {
            let first = set.number("firstgid");
            let mut set = match set.text("source") {
                "" => Ok(set),
                source => self.load(&path.with_file_name(source), linked),
            };
            for tile in set.iter_mut().flat_map(|it| it.children.drain(..)) {
                all.tiles.insert((first + tile.number("id")) as u32, tile);
            }
            all.sets.insert(first as u32, set);
        }
        all
    }

    /// Gives each object in `element` what it does not set itself: its template's, and then its tile's.
    pub(super) fn inherit(
        &mut self,
        element: &mut Element,
        sets: &TileSets,
        linked: Linked,
    ) -> Result<(), MazeError> {
        if element.tag != "object" {
            return (element.children.iter_mut()).try_for_each(|it| self.inherit(it, sets, linked));
        }
        let name = element.text("template");
        if !name.is_empty() && !self.templates.contains_key(name) {
            let mut file = self.load(name.as_ref(), linked)?;
            let sets = self.tile_sets(&mut file, name.as_ref(), linked);
            let template = (file.children.pop().unwrap_or_default(), sets);
            self.templates.insert(name.into(), template.into());
        }
        let (template, mut sets) = (self.templates.get(name).cloned(), sets);
        if let Some((object, own_sets)) = template.as_deref() {
            sets = [sets, own_sets][usize::from(element.text("gid").is_empty())];
            self.inherited += element.inherit(object, |_| true, true);
        }
        let number = element.number("gid") as u32 & TILE_ID;
        if let Some(tile) = sets.tiles.get(&number) {
            self.inherited += element.inherit(tile, |name| name == "class", true);
        }
        let places = |name: &str| name == "objectalignment" || name == "tileoffset";
        match sets.sets.range(..=number).next_back() {
            Some((_, Ok(set))) => self.inherited += element.inherit(set, places, false),
            Some((_, Err(error))) if element.text("class").is_empty() => return Err(error.clone()),
            _ => {}
        }
        check_limit(self.inherited, MAX_INHERITED, "objects inherit more bytes")
    }
}
