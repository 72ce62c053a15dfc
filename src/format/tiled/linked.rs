//! What a map's objects and tiles inherit from its tile sets and templates, which may be other files.

use std::{collections::BTreeMap, path::Path, rc::Rc};

use super::element::Element;
use crate::{
    format::{MAX_FILE_BYTES, check_limit, decode, read::Linked},
    grid::MazeError,
};

/// The bits of a tile's number that are not its flips and turns.
pub(super) const TILE_ID: u32 = 0x0fff_ffff;

/// The most tile sets and templates in other files, and the most bytes in them all.
const MOST_FILES: usize = 256;
const MOST_BYTES: usize = 8 << 20;

/// Tile sets, each under the number of its first tile, and their tiles that have any data.
#[derive(Default)]
pub(super) struct TileSets {
    /// One that cannot be read is an error only where it is needed.
    pub(super) sets: BTreeMap<u32, Result<Element, MazeError>>,
    pub(super) tiles: BTreeMap<u32, Element>,
}

pub(super) struct Files<'a> {
    linked: Linked<'a>,
    templates: BTreeMap<String, Rc<(Element, TileSets)>>,
    /// The files read, their bytes, and the bytes that objects have inherited.
    used: [usize; 3],
}

impl<'a> Files<'a> {
    pub(super) fn new(linked: Linked<'a>) -> Self {
        let (templates, used) = Default::default();
        Self {
            linked,
            templates,
            used,
        }
    }

    fn load(&mut self, what: &str, path: &Path) -> Result<Element, MazeError> {
        self.used[0] += 1;
        check_limit(self.used[0], MOST_FILES, "the map refers to more files")?;
        let read = (self.linked)(path).and_then(|bytes| {
            self.used[1] += bytes.len();
            check_limit(
                self.used[1],
                MOST_BYTES,
                "the map's other files have more bytes",
            )?;
            Element::parse(&decode::text(&bytes)?)
        });
        read.map_err(|error| error.within(format_args!("the {what} {}", path.display())))
    }

    /// Takes the tile sets out of a map, or out of the template at `path`.
    pub(super) fn tile_sets(&mut self, owner: &mut Element, path: &Path) -> TileSets {
        let mut all = TileSets::default();
        for set in owner.children.extract_if(.., |it| it.tag == "tileset") {
            let first = set.number("firstgid") as u32;
            let mut set = match set.text("source") {
                "" => Ok(set),
                source => self.load("tile set", &path.with_file_name(source)),
            };
            let tiles = set
                .iter_mut()
                .flat_map(|it| it.children.extract_if(.., |it| it.tag == "tile"));
            (all.tiles).extend(tiles.map(|it| (first.saturating_add(it.number("id") as u32), it)));
            all.sets.insert(first, set);
        }
        all
    }

    fn template(&mut self, name: &str) -> Result<Rc<(Element, TileSets)>, MazeError> {
        if !self.templates.contains_key(name) {
            let mut file = self.load("template", name.as_ref())?;
            let sets = self.tile_sets(&mut file, name.as_ref());
            let object = file
                .children
                .pop()
                .ok_or_else(|| MazeError::file(format!("the template {name} has no object")))?;
            self.templates.insert(name.into(), Rc::new((object, sets)));
        }
        Ok(self.templates[name].clone())
    }

    /// Gives each object within `element` what it does not set itself: its template's, and then its tile's.
    pub(super) fn inherit(
        &mut self,
        element: &mut Element,
        sets: &TileSets,
    ) -> Result<(), MazeError> {
        if element.tag != "object" {
            return (element.children.iter_mut()).try_for_each(|it| self.inherit(it, sets));
        }
        let has_own_tile = !element.text("gid").is_empty();
        let template = Some(element.text("template")).filter(|it| !it.is_empty());
        let template = template.map(|name| self.template(name)).transpose()?;
        if let Some((object, _)) = template.as_deref() {
            self.used[2] += element.inherit(object, |_| true);
        }
        let sets = template
            .as_deref()
            .filter(|_| !has_own_tile)
            .map_or(sets, |it| &it.1);
        let number = element.number("gid") as u32 & TILE_ID;
        if let Some(tile) = sets.tiles.get(&number) {
            self.used[2] += element.inherit(tile, |name| name == "class");
        }
        match sets
            .sets
            .range(..=number)
            .next_back()
            .filter(|_| number > 0)
        {
            Some((_, Ok(set))) => {
                self.used[2] += element.inherit_fields(set, |name| {
                    name == "objectalignment" || name == "tileoffset"
                })
            }
            Some((_, Err(error))) if element.text("class").is_empty() => return Err(error.clone()),
            _ => {}
        }
        check_limit(
            self.used[2],
            4 * MAX_FILE_BYTES,
            "the map's objects inherit more bytes",
        )
    }
}
