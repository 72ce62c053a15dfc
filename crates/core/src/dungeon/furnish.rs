//! Furnishes a dungeon's rooms, without blocking any way through them.
//!
//! 1. `plan` reads from the room graph how each room is entered, and which purposes suit it.
//! 2. `site` measures a room, and `arrangement` reserves its doorways and all else that must be reached.
//! 3. `terrain` paints its floor and ceiling, if the dungeon has terrain.
//! 4. `places` lists where each item could go. A place that would part the floor is passed over.
//! 5. `corridors` adds dressing that blocks nothing.

mod arrangement;
mod corridors;
mod footing;
mod free_place;
mod places;
mod plan;
mod site;
mod terrain;

pub use free_place::Placement;

use self::{arrangement::Arrangement, plan::Plan, site::Site, terrain::Landscape};
use super::{
    Dungeon, Furnishing, Prop, Room, RoomId,
    contents::prop::Furniture,
    furnishing::{
        Furnish,
        catalog::{Catalog, Purpose},
        kind::millimetres,
    },
    interior::{is_level, outline::Outline},
};
use crate::{
    generate::random::{Stream, derive},
    grid::{Cancel, Cell, Maze, MazeError},
    layout::MazeLayout,
};

/// The most cells in a furnished level. It has about as many props, which take 150 MB.
const MAX_CELLS: usize = 1 << 20;

/// The most props in its rooms.
const MAX_PROPS: usize = 1 << 21;

/// The least that walkways leave on each side of their middle, in millimetres. It is enough for a
/// monster of 0.5 m radius.
const WALKWAY: i32 = 600;

/// What is kept clear beside a larger body, in millimetres.
const SLACK: i32 = 300;

/// How far props keep under the ceiling and its beams, in millimetres.
const CEILING_GAP: i32 = 150;

/// The patterns that are tried in a room, before a purpose is tried on a plain floor.
const PATTERN_TRIES: u32 = 3;

/// All that the props' places depend on, of a layout. Lengths are in millimetres.
#[derive(Clone, Copy, PartialEq)]
struct Dimensions {
    cell_size: f32,
    wall_thickness: f32,
    floor_height: f32,
    clearance: i32,
    headroom: i32,
}

impl Dimensions {
    fn new(layout: &MazeLayout, tallest: i32) -> Self {
        Self {
            cell_size: layout.cell_size,
            wall_thickness: layout.wall_thickness,
            floor_height: layout.floor_height,
            clearance: WALKWAY.max(millimetres(layout.body_radius).saturating_add(SLACK)),
            headroom: tallest.min(millimetres(layout.headroom()) - CEILING_GAP),
        }
    }
}

impl Dungeon {
    /// A copy whose rooms are furnished for a layout, in place of any props that it has. Terrain is made again too.
    ///
    /// It is for a dungeon that was built by hand or read from a file. The result is deterministic
    /// for the maze's seed. Fails if a game's own `required` prop fits in no room.
    pub fn furnished(
        &self,
        maze: &Maze,
        layout: &MazeLayout,
        furnishing: &Furnishing,
    ) -> Result<Self, MazeError> {
        self.check(maze)?;
        let caves = &self.furniture().caves;
        let contents = (Some(furnishing), self.has_terrain());
        self.furnish(maze, layout, contents, caves, &Cancel::default())
    }

    /// A copy with terrain for a layout, and with any furnishing done again on it.
    ///
    /// It is for a dungeon that was built by hand or read from a file. Props that were placed by
    /// hand are dropped.
    pub fn with_terrain(&self, maze: &Maze, layout: &MazeLayout) -> Result<Self, MazeError> {
        self.check(maze)?;
        let caves = &self.furniture().caves;
        self.furnish(
            maze,
            layout,
            (self.furnishing(), true),
            caves,
            &Cancel::default(),
        )
    }

    /// A copy whose props suit a layout.
    ///
    /// Props are in metres, so rooms are furnished again for other cells, other walls, a much larger
    /// body or a low ceiling. With terrain, any other dimensions do that. Props that were placed by hand stay where they are. All that takes a
    /// layout and a dungeon does this itself, so call it only to read the props, or to do it once.
    pub fn fitted(&self, maze: &Maze, layout: &MazeLayout) -> Result<Self, MazeError> {
        let (old, layout) = (self.furniture(), layout.for_props());
        if old.layout == layout || *old == Furniture::default() {
            return Ok(self.clone());
        }
        layout.check_lengths()?;
        if self.has_terrain() || old.models.iter().any(|it| it.furnish) {
            self.check(maze)?;
            let contents = (self.furnishing(), self.has_terrain());
            return self.furnish(maze, &layout, contents, &old.caves, &Cancel::default());
        } else if let Some(furnishing) = &old.furnish.0 {
            let tallest = furnishing.catalog()?.tallest;
            let [before, after] = [old.layout, layout].map(|it| Dimensions::new(&it, tallest));
            // Another height between floors moves the props up or down, and nothing else.
            let floor_height = before.floor_height;
            if before
                != (Dimensions {
                    floor_height,
                    ..after
                })
            {
                return self.furnished(maze, &layout, furnishing);
            }
        }
        let mut furniture = Furniture {
            layout,
            ..old.clone()
        };
        for prop in &mut furniture.props {
            let floor = old.layout.cell_at(prop.at).floor as f32;
            let height = millimetres(prop.at.y - floor * old.layout.floor_height);
            prop.at.y = floor * layout.floor_height + height as f32 / 1000.0;
        }
        let fitted = self.with_furniture(self.rooms().into(), furniture);
        fitted.check(maze).map(|()| fitted)
    }

    /// Whether both have the same terrain, and the same props in the same places, but for the height between floors.
    #[doc(hidden)]
    pub fn has_props_of(&self, other: &Self) -> bool {
        let place = |it: &'_ Prop| (it.at.x, it.at.z, it.turn, it.size);
        let is_same = |(a, b): (&Prop, &Prop)| a.kind == b.kind && place(a) == place(b);
        self.furniture().terrain == other.furniture().terrain
            && (self.furniture().models.is_empty()
                || self.furniture().layout == other.furniture().layout)
            && self.props().len() == other.props().len()
            && self.props().iter().zip(other.props()).all(is_same)
    }

    /// The dungeon fits `maze`, and `caves` are in order.
    pub(super) fn furnish(
        &self,
        maze: &Maze,
        layout: &MazeLayout,
        (furnishing, has_terrain): (Option<&Furnishing>, bool),
        caves: &[RoomId],
        cancel: &Cancel,
    ) -> Result<Self, MazeError> {
        check_size(maze.size().cell_count())?;
        layout.check_lengths()?;
        self.check_models(maze, layout)?;
        let catalog = furnishing.unwrap_or(Furnishing::built_in()).catalog()?;
        let furnisher = Furnisher {
            dungeon: self,
            maze,
            layout,
            catalog,
            dimensions: Dimensions::new(layout, catalog.tallest),
            seed: maze.seed().unwrap_or(0),
            has_props: furnishing.is_some(),
            has_terrain,
        };
        let mut plan = Plan::new(self, maze, caves, catalog);
        let (mut rooms, mut props) = (self.rooms().to_vec(), Vec::new());
        let mut landscape = has_terrain.then(|| furnisher.landscape(&plan));
        let mut modelled = None;
        for index in plan.order() {
            cancel.check()?;
            let room = &self.rooms()[index];
            let purpose = match self.used_model(room.id).map(|it| it.furnish) {
                None if has_terrain || furnisher.has_props => {
                    furnisher.furnish_room(&mut plan, room, landscape.as_mut(), &mut props)?
                }
                Some(true) => {
                    let own = modelled.get_or_insert_with(|| Landscape::flat(maze, self, layout));
                    own.field.add_model(room);
                    furnisher.furnish_room(&mut plan, room, Some(own), &mut props)?
                }
                _ => None,
            };
            if props.len() > MAX_PROPS {
                let allowed = format!("at most {MAX_PROPS}: lower the counts, or the size");
                return Err(
                    MazeError::setting("the number of props", props.len(), allowed).past_limit(),
                );
            }
            rooms[index].purpose = purpose.map(|it| it.name.clone());
        }
        if furnisher.has_props {
            furnisher.check_required(&plan)?;
            furnisher.dress_corridors(&plan, landscape.as_ref().map(|it| &it.field), &mut props);
        }
        let furniture = Furniture {
            props,
            layout: layout.for_props(),
            furnish: Furnish(furnishing.cloned()),
            terrain: landscape.map(Landscape::finish),
            caves: caves.into(),
            models: self.furniture().models.clone(),
        };
        Ok(self.with_furniture(rooms, furniture))
    }
}

pub(super) fn check_size(cells: usize) -> Result<(), MazeError> {
    let allowed =
        format_args!("at most {MAX_CELLS} in a dungeon that has furniture, terrain or models");
    let refuse = || MazeError::setting("the number of cells", cells, allowed).past_limit();
    (cells <= MAX_CELLS).then_some(()).ok_or_else(refuse)
}

struct Furnisher<'a> {
    dungeon: &'a Dungeon,
    maze: &'a Maze,
    layout: &'a MazeLayout,
    catalog: &'a Catalog,
    dimensions: Dimensions,
    seed: u64,
    has_props: bool,
    has_terrain: bool,
}

impl<'a> Furnisher<'a> {
    /// Whether the zone of a cell gets props, and whether it gets terrain.
    fn contents_at(&self, cell: Cell) -> (bool, bool) {
        let zone = self.dungeon.zone_of(cell);
        (
            self.has_props && zone.is_none_or(|it| it.furnish != Some(false)),
            self.has_terrain && zone.is_none_or(|it| it.terrain != Some(false)),
        )
    }

    fn site(&self, plan: &Plan, room: &Room) -> Option<Site> {
        let cells = room.is_mappable().then(|| room.cells())?;
        let cells = Vec::from_iter(cells.filter(|&cell| is_level(self.maze, cell)));
        (!cells.is_empty()).then(|| {
            let outline = Outline::new(self.maze, Some(self.dungeon), self.layout, cells);
            let contents = plan.contents(room.id);
            Site::new(self.maze, outline, Some(room), contents, self.dimensions)
        })
    }

    fn stream(&self, room: &Room) -> Stream {
        Stream::new(derive(self.seed, "furnish", room.id.0.into()), "")
    }

    /// Adds the terrain and the props of the first purpose whose required ones fit.
    fn furnish_room(
        &self,
        plan: &mut Plan,
        room: &Room,
        mut landscape: Option<&mut Landscape>,
        props: &mut Vec<Prop>,
    ) -> Result<Option<&'a Purpose>, MazeError> {
        let (Some(mut site), mut random) = (self.site(plan, room), self.stream(room)) else {
            return Ok(None);
        };
        if let Some(landscape) = landscape
            .as_mut()
            .filter(|it| it.field.is_rock(site.outline.cells[0]))
        {
            landscape.shape_cavern(room, &site, self.terrain_stream(room));
        }
        if let Some(model) = landscape.as_ref().and_then(|it| it.field.model(room.id)) {
            site.fit_to_model(model, self.dungeon);
        }
        let (has_props, has_terrain) = self.contents_at(site.outline.cells[0]);
        let (named, is_painted) = (
            plan.named(room.id),
            has_terrain && !plan.is_cave(room.id) && !site.is_modelled,
        );
        let choices =
            (has_props || site.is_modelled).then(|| plan.choices(room.id, site.area, &mut random));
        // Among rock, a built-in prop is left out sooner than two neighbours are made alike.
        let is_rock = landscape
            .as_ref()
            .is_some_and(|it| it.field.is_rock(site.outline.cells[0]));
        let is_unlike = |it: &usize| !plan.purposes_beside(room.id).contains(it);
        let last_resort =
            (choices.iter().flatten().take_while(|_| is_rock).copied()).find(is_unlike);
        // A room that suits no purpose still gets terrain.
        for index in choices.into_iter().flatten().rev().map(Some).chain([None]) {
            let purpose = index.map(|it| &self.catalog.purposes[it]);
            let name = purpose.map(|it| it.name.as_str());
            let mut canvas = is_painted.then(|| self.canvas(room, &site, name));
            for tries in 0.. {
                let painting = canvas.as_mut().zip(landscape.as_mut());
                let has_pattern = painting.is_some_and(|(it, land)| {
                    it.paint_next(&mut land.field, tries >= PATTERN_TRIES)
                });
                let field = landscape.as_ref().map(|it| &it.field);
                let mut arrangement = Arrangement::new(&site, random.clone(), field);
                arrangement.far_end = canvas.as_ref().and_then(|it| it.far_end);
                match purpose
                    .and_then(|it| arrangement.furnish(it, named.is_some() || index == last_resort))
                {
                    Some(_) if has_pattern => continue,
                    Some(rule) if named.is_some() => {
                        let place = format!("room {} ({:?})", room.id.0, room.kind);
                        return Err(rule.fits_nowhere(name.unwrap_or_default(), &place));
                    }
                    Some(_) => break,
                    None => {}
                }
                arrangement.finish(&self.catalog.kinds, room.id, props);
                index.inspect(|&it| plan.assign(room.id, it));
                if let Some((canvas, land)) = canvas.zip(landscape) {
                    land.terrain.rooms.extend(canvas.finish(&land.field));
                }
                return Ok(purpose);
            }
        }
        Ok(None)
    }

    /// A game's own purpose may be missing since others took the rooms, but not since it fits none.
    fn check_required(&self, plan: &Plan) -> Result<(), MazeError> {
        for purpose in plan.unused().filter(|it| !it.is_corridor()) {
            let rooms = self.dungeon.rooms().iter();
            let is_due = |room: &&Room| {
                let has_area =
                    |site: Site| purpose.weight == 0 || purpose.area.contains(&site.area);
                self.dungeon.used_model(room.id).is_none()
                    && purpose.is_for(plan.is_cave(room.id))
                    && self.site(plan, room).is_some_and(has_area)
            };
            let rooms = rooms.filter(is_due);
            for rule in purpose
                .rules
                .iter()
                .filter(|it| it.item.required && it.is_own)
            {
                let fits = |room: &Room| {
                    let try_in =
                        |site| Arrangement::new(&site, self.stream(room), None).apply(rule) > 0;
                    self.site(plan, room).is_some_and(try_in)
                };
                if rooms.clone().next().is_some() && !rooms.clone().any(fits) {
                    return Err(rule.fits_nowhere(&purpose.name, "any room"));
                }
            }
        }
        Ok(())
    }
}
