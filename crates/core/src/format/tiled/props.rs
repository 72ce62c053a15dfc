//! Props as turned rectangles.

use bevy_math::{DVec2, DVec3, Vec3Swizzles};
use serde_json::{Value, json};

use super::{objects::Object, write::TILE};
use crate::{
    dungeon::{Dungeon, KeyId, Prop, PropId},
    format::{Footprint, json::decimals},
    geometry::MazeLayout,
    grid::MazeError,
};

/// How metres become tiles.
pub(super) struct Scale {
    layout: MazeLayout,
    /// A tile's side, in metres.
    tile: f64,
    /// Where X and Z are 0, in tiles. On the lattice that is the middle of the outer wall.
    origin: f64,
}

/// To a tenth of a millimetre, which drops the errors of converting.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

impl Scale {
    pub(super) fn new(layout: MazeLayout, is_on_lattice: bool) -> Self {
        let origin = if is_on_lattice { 0.5 } else { 0.0 };
        Self {
            layout,
            tile: f64::from(layout.cell_size) * (1.0 - origin),
            origin,
        }
    }

    /// A prop's floor, its object's place, and its properties. `first` are the IDs of the objects
    /// of prop 0 and key 0.
    pub(super) fn write(&self, prop: &Prop, first: [u32; 2]) -> (i32, Value, Value) {
        let pixels = |metres: DVec2| metres / self.tile * TILE as f64;
        let corner = Footprint::new(prop, pixels).0[0] + self.origin * TILE as f64;
        let size = pixels(prop.size.xz().as_dvec2());
        let [x, y, width, height] = [corner.x, corner.y, size.x, size.y].map(rounded);
        let rotation = decimals(0.0 - prop.turn);
        let place = json!({"x": x, "y": y, "width": width, "height": height, "rotation": rotation});
        let cell = prop.cell(&self.layout);
        let elevation = rounded((prop.at.y - self.layout.cell_center(cell).y).into());
        let fields = json!({
            "height": decimals(prop.size.y), "elevation": (elevation != 0.0).then_some(elevation),
            "solid": prop.solid, "see_through": prop.see_through.then_some(true),
            "on": prop.on.map(|it| first[0] + it.0), "key": prop.key.map(|it| first[1] + it.0),
        });
        (cell.floor, place, fields)
    }

    /// `earlier` and `keys` are the IDs of those objects, in order. A reference to a prop that was
    /// deleted is dropped, and so is one to a key in another cell.
    pub(super) fn read(
        &self,
        object: &Object,
        dungeon: &Dungeon,
        [earlier, keys]: [&[u64]; 2],
    ) -> Result<Prop, MazeError> {
        let (element, flag) = (object.element, "true or false");
        let metres = |name| Ok(element.parsed(name, "a number of metres")?.unwrap_or(0.0));
        let ground = f64::from(object.floor as f32 * self.layout.floor_height);
        let middle = (object.shape.middle() - self.origin) * self.tile;
        let size = element.pair("width", "height") / object.tile * self.tile;
        let [elevation, height]: [Result<f64, MazeError>; 2] = ["elevation", "height"].map(metres);
        let at = DVec3::new(middle.x, ground + elevation?, middle.y);
        let [at, size] = [at, DVec3::new(size.x, height?, size.y)].map(|it| it.map(rounded));
        let cell = self
            .layout
            .cell_at(at.as_vec3().with_y(at.y.max(0.0) as f32));
        let index = |name, ids: &[u64]| -> Result<_, MazeError> {
            let id = element.parsed::<u64>(name, "the ID of an object")?;
            Ok(id.and_then(|id| Some(ids.binary_search(&id).ok()? as u32)))
        };
        let key = index("key", keys)?.filter(|&it| dungeon.keys()[it as usize].cell == cell);
        Ok(Prop {
            id: PropId(earlier.len() as u32),
            kind: element.text("name").into(),
            room: dungeon.room_at(cell).map(|it| it.id),
            at: at.as_vec3(),
            turn: 0.0 - element.number("rotation") as f32,
            size: size.as_vec3(),
            solid: element.parsed("solid", flag)?.unwrap_or(true),
            see_through: element.parsed("see_through", flag)? == Some(true),
            on: index("on", earlier)?.map(PropId),
            key: key.map(KeyId),
        })
    }
}
