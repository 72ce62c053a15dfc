//! Furnishes a dungeon's rooms, without blocking any way through them.
//!
//! 1. `plan` reads from the room graph how each room is entered, and which purposes suit it.
//! 2. `site` measures a room, and `arrangement` reserves its doorways and all else that must be reached.
//! 3. `places` lists where each item could go. A place that would part the floor is passed over.
//! 4. `corridors` adds dressing that blocks nothing.

mod arrangement;
mod corridors;
mod free_place;
mod places;
mod plan;
mod site;

pub use free_place::Placement;

use self::{arrangement::Arrangement, plan::Plan, site::Site};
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
    grid::{Cancel, Maze, MazeError},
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
    /// A copy whose rooms are furnished for a layout, in place of any props that it has.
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
        self.furnish(maze, layout, furnishing, caves, &Cancel::default())
    }

    /// A copy whose props suit a layout.
    ///
    /// Props are in metres, so rooms are furnished again for other cells, other walls, a much larger
    /// body or a low ceiling. Props that were placed by hand stay where they are. All that takes a
    /// layout and a dungeon does this itself, so call it only to read the props, or to do it once.
    pub fn fitted(&self, maze: &Maze, layout: &MazeLayout) -> Result<Self, MazeError> {
        let (old, layout) = (self.furniture(), layout.for_props());
        if old.layout == layout || *old == Furniture::default() {
            return Ok(self.clone());
        }
        layout.check_lengths()?;
        if let Some(furnishing) = &old.furnish.0 {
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

    /// Whether both have the same props in the same places, but for the height between floors.
    #[doc(hidden)]
    pub fn has_props_of(&self, other: &Self) -> bool {
        let place = |it: &'_ Prop| (it.at.x, it.at.z, it.turn, it.size);
        let is_same = |(a, b): (&Prop, &Prop)| a.kind == b.kind && place(a) == place(b);
        self.props().len() == other.props().len()
            && self.props().iter().zip(other.props()).all(is_same)
    }

    /// The dungeon fits `maze`, and `caves` are in order.
    pub(super) fn furnish(
        &self,
        maze: &Maze,
        layout: &MazeLayout,
        furnishing: &Furnishing,
        caves: &[RoomId],
        cancel: &Cancel,
    ) -> Result<Self, MazeError> {
        check_size(maze.size().cell_count())?;
        layout.check_lengths()?;
        let catalog = furnishing.catalog()?;
        let furnisher = Furnisher {
            dungeon: self,
            maze,
            layout,
            catalog,
            dimensions: Dimensions::new(layout, catalog.tallest),
            seed: maze.seed().unwrap_or(0),
        };
        let mut plan = Plan::new(self, maze, caves, catalog);
        let (mut rooms, mut props) = (self.rooms().to_vec(), Vec::new());
        for index in plan.order() {
            cancel.check()?;
            let purpose = furnisher.furnish_room(&mut plan, &self.rooms()[index], &mut props)?;
            if props.len() > MAX_PROPS {
                let allowed = format!("at most {MAX_PROPS}: lower the counts, or the size");
                return Err(
                    MazeError::setting("the number of props", props.len(), allowed).past_limit(),
                );
            }
            rooms[index].purpose = purpose.map(|it| it.name.clone());
        }
        furnisher.check_required(&plan)?;
        furnisher.dress_corridors(&plan, &mut props);
        let furniture = Furniture {
            props,
            layout: layout.for_props(),
            furnish: Furnish(Some(furnishing.clone())),
            caves: caves.into(),
        };
        Ok(self.with_furniture(rooms, furniture))
    }
}

pub(super) fn check_size(cells: usize) -> Result<(), MazeError> {
    let allowed = format_args!("at most {MAX_CELLS} in a furnished dungeon");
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
}

impl<'a> Furnisher<'a> {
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

    /// Adds the props of the first purpose whose required ones fit.
    fn furnish_room(
        &self,
        plan: &mut Plan,
        room: &Room,
        props: &mut Vec<Prop>,
    ) -> Result<Option<&'a Purpose>, MazeError> {
        let (Some(site), mut random) = (self.site(plan, room), self.stream(room)) else {
            return Ok(None);
        };
        let named = plan.named(room.id);
        let mut choices = plan.choices(room.id, site.area, &mut random);
        while let Some(index) = choices.pop() {
            let purpose = &self.catalog.purposes[index];
            let mut arrangement = Arrangement::new(&site, random.clone());
            arrangement.add_stands(&purpose.stand);
            let missing = purpose.rules.iter().find(|rule| {
                arrangement.apply(rule) == 0
                    && rule.item.required
                    && (rule.is_own || named.is_none())
            });
            match missing {
                Some(rule) if named.is_some() => {
                    let place = format!("room {} ({:?})", room.id.0, room.kind);
                    return Err(rule.fits_nowhere(purpose, &place));
                }
                Some(_) => continue,
                None => {}
            }
            arrangement.finish(&self.catalog.kinds, room.id, props);
            plan.assign(room.id, index);
            return Ok(Some(purpose));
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
                purpose.is_for(plan.is_cave(room.id)) && self.site(plan, room).is_some_and(has_area)
            };
            let rooms = rooms.filter(is_due);
            for rule in purpose
                .rules
                .iter()
                .filter(|it| it.item.required && it.is_own)
            {
                let fits = |room: &Room| {
                    let try_in = |site| Arrangement::new(&site, self.stream(room)).apply(rule) > 0;
                    self.site(plan, room).is_some_and(try_in)
                };
                if rooms.clone().next().is_some() && !rooms.clone().any(fits) {
                    return Err(rule.fits_nowhere(purpose, "any room"));
                }
            }
        }
        Ok(())
    }
}
