//! From a level to a `.tmj`.

use std::io::{Cursor, Write};

use image::{ImageFormat, Rgb, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

use super::props::Scale;
use crate::{
    dungeon::{Dungeon, Room},
    format::{Drawing, Level, Reading, Written, check_area, ends::side_tile, json::decimals},
    grid::{Cell, MazeError, Passages},
};

/// The side of a tile, in pixels.
pub(super) const TILE: usize = 16;

/// The tile set: one tile of wall.
fn tile() -> RgbImage {
    let shade = |x: u32, y: u32| Rgb([[62, 66, 82], [86, 92, 112]][usize::from(x.min(y) == 0)]);
    RgbImage::from_fn(TILE as u32, TILE as u32, shade)
}

pub(in crate::format) fn tile_picture() -> Result<Vec<u8>, MazeError> {
    let mut file = Cursor::new(Vec::new());
    (tile().write_to(&mut file, ImageFormat::Png)).map_err(MazeError::file)?;
    Ok(file.into_inner())
}

/// Whether a file is our tile set, and has not been repainted.
pub(in crate::format) fn is_tile_picture(file: &[u8]) -> bool {
    file.len() < 4096 && image::load_from_memory(file).is_ok_and(|it| it.into_rgb8() == tile())
}

/// Tiles stay out of the `Value`, where each would take 32 bytes.
#[derive(Serialize)]
struct Layer {
    #[serde(flatten)]
    fields: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<u8>,
}

#[derive(Serialize)]
struct Map {
    #[serde(flatten)]
    fields: Value,
    layers: Vec<Layer>,
}

pub(in crate::format) fn write(level: &Level, out: &mut impl Write, picture: &str) -> Written {
    let maze = level.square_maze()?;
    let floors = maze.size().floors as usize;
    let drawing = Drawing::new(maze, level.natural_reading()).without_free_posts();
    let (width, height) = (drawing.width, drawing.height);
    check_area("the map", width as u64, (height * floors) as u64)?;
    let objects = objects(level, &drawing)?;
    let object_count: usize = objects.iter().map(Vec::len).sum();
    let mut layers = Vec::new();
    for (floor, objects) in objects.into_iter().enumerate() {
        let layer = |id: usize, name: &str, kind: &str| {
            let name = match floors {
                1 => name.into(),
                _ => format!("{name} {floor}"),
            };
            let visible = floor == maze.entrance().floor as usize;
            let properties = properties(json!({"floor": floor}));
            json!({"id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": visible, "properties": properties})
        };
        let mut fields = layer(2 * floor + 1, "walls", "tilelayer");
        (fields["width"], fields["height"]) = (width.into(), height.into());
        let data = drawing.walls(floor).into_iter().map(u8::from).collect();
        layers.push(Layer { fields, data });
        let mut fields = layer(2 * floor + 2, "objects", "objectgroup");
        fields["objects"] = objects.into();
        (fields["draworder"], fields["color"]) = ("index".into(), "#e08a1e".into());
        let data = Vec::new();
        layers.push(Layer { fields, data });
    }
    let furnish = level.dungeon.as_ref().map(|it| &it.furniture().furnish);
    let furnish = furnish.filter(|it| it.0.is_some());
    let terrain = (level.dungeon.as_ref()).and_then(|it| it.furniture().terrain.as_ref());
    let zoning =
        (level.dungeon.as_ref().map(Dungeon::zoning)).filter(|it| **it != Default::default());
    let fields = json!({
        "type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": width, "height": height, "tilewidth": TILE, "tileheight": TILE, "backgroundcolor": "#ece6d8",
        "nextlayerid": layers.len() + 1, "nextobjectid": object_count + 1,
        "properties": properties(json!({
            "lattice": drawing.reading == Reading::Lattice,
            "seed": maze.seed().map(|it| it.to_string()),
            "frame": level.frame.and_then(|it| serde_json::to_string(&it).ok()),
            "furnish": furnish.and_then(|it| serde_json::to_string(it).ok()),
            "terrain": terrain.and_then(|it| serde_json::to_string(it).ok()),
            "zones": zoning.and_then(|it| serde_json::to_string(it).ok()),
            "theme": level.theme,
            "layout": level.layout.and_then(|it| serde_json::to_string(&it).ok()),
        })),
        "tilesets": [{
            "firstgid": 1, "name": "maze", "image": picture, "imagewidth": TILE, "imageheight": TILE,
            "tilewidth": TILE, "tileheight": TILE, "tilecount": 1, "columns": 1, "margin": 0, "spacing": 0,
        }],
    });
    serde_json::to_writer(&mut *out, &Map { fields, layers }).map_err(MazeError::file)?;
    writeln!(out).map_err(MazeError::file)?;
    let rules = "the spawn rules: the map has the points that they gave";
    let left_out = (!level.spawns.is_empty()).then(|| rules.into());
    Ok(Vec::from_iter(left_out))
}

/// An object's fields as Tiled's typed list. Nulls are left out.
fn properties(fields: Value) -> Value {
    let fields = fields.as_object().into_iter().flatten();
    let fields = fields.filter(|it| !it.1.is_null());
    let property = |(name, value): (&String, &Value)| {
        let kind = match value {
            _ if ["door", "key", "on"].contains(&name.as_str()) => "object",
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_f64() => "float",
            Value::Number(_) => "int",
            _ => "string",
        };
        json!({"name": name, "type": kind, "value": value})
    };
    fields.map(property).collect()
}

/// Each floor's objects, with IDs from 1. All but props are rectangles over whole tiles.
fn objects(level: &Level, drawing: &Drawing) -> Result<Vec<Vec<Value>>, MazeError> {
    let (maze, dungeon) = (level.square_maze()?, level.dungeon.as_ref());
    let (mut by_floor, mut id) = (vec![Vec::new(); maze.size().floors as usize], 0);
    let mut add = |class: &str, name: &str, place, fields| {
        let (floor, [min, max]): (i32, [(usize, usize); 2]) = place;
        id += 1;
        by_floor[floor as usize].push(json!({
            "id": id, "type": class, "name": name, "visible": true, "rotation": 0,
            "x": min.0 * TILE, "y": min.1 * TILE, "width": (max.0 + 1 - min.0) * TILE, "height": (max.1 + 1 - min.1) * TILE,
            "properties": properties(fields),
        }));
    };
    let over = |a: Cell, b: Cell| (a.floor, [a.min(b), a.max(b)].map(|it| drawing.tile_of(it)));
    let on = |cell: Cell| over(cell, cell);
    let rooms = dungeon.map_or(&[][..], Dungeon::rooms);
    let ladders = || maze.ways_up().filter(|&it| maze.stairs_at(it).is_none());
    // The largest first, so that the rest can be picked on top of them.
    for room in rooms {
        let is_cave =
            dungeon.is_some_and(|it| it.furniture().caves.binary_search(&room.id).is_ok());
        let fields = json!({"depth": decimals(room.depth), "purpose": room.purpose, "zone": room.zone, "cave": is_cave.then_some(true), "height": room.height, "turns": room.turns, "mirrored": room.mirrored, "cells": outline(room)});
        add("room", &room.kind, over(room.min, room.max), fields);
    }
    for flight in maze.stairs() {
        let fields = json!({"facing": flight.facing});
        add("stairs", "stairs", over(flight.foot, flight.head()), fields);
    }
    for cell in ladders() {
        add("ladder", "ladder", on(cell), Value::Null);
    }
    let first_door = rooms.len() + maze.stairs().len() + ladders().count() + 1;
    for door in dungeon.map_or(&[][..], Dungeon::doors) {
        let (from, facing) = (door.between[0], door.facing());
        let place = match drawing.reading {
            Reading::Lattice => (from.floor, [side_tile(from, facing); 2]),
            Reading::Tiles => on(from),
        };
        let locks = door.several_locks().map(|it| json!(it).to_string());
        let fields = json!({"kind": door.kind, "lock": door.lock.filter(|_| locks.is_none()), "locks": locks, "facing": facing});
        add("door", &format!("door {}", door.id.0), place, fields);
    }
    for key in dungeon.map_or(&[][..], Dungeon::keys) {
        let fields = json!({"lock": key.lock});
        add("key", &format!("key {}", key.id.0), on(key.cell), fields);
    }
    for (lever, id) in dungeon.map_or(&[][..], Dungeon::levers).iter().zip(0..) {
        let fields = json!({"door": first_door + lever.door.0 as usize});
        add("lever", &format!("lever {id}"), on(lever.cell), fields);
    }
    for point in level.spawn_points()?.iter() {
        let fields = json!({"pose": point.pose.map(|it| json!(it).to_string())});
        add("spawn", &point.tag, on(point.cell), fields);
    }
    add("start", "start", on(maze.entrance()), Value::Null);
    for &cell in maze.exits() {
        add("exit", "exit", on(cell), Value::Null);
    }
    let scale = Scale::new(level.measures(), drawing.reading == Reading::Lattice);
    let first_key = first_door + dungeon.map_or(0, |it| it.doors().len());
    for prop in dungeon.map_or(&[][..], Dungeon::props) {
        let (floor, mut object, fields) = scale.write(prop, [id + 1, first_key as u32]);
        (object["id"], object["visible"]) = ((id + 1 + prop.id.0).into(), true.into());
        (object["type"], object["name"]) = ("prop".into(), prop.kind.as_str().into());
        object["properties"] = properties(fields);
        by_floor[(floor as usize).min(maze.size().floors as usize - 1)].push(object);
    }
    Ok(by_floor)
}

/// For a non-rectangular room, a line for each row, with `#` for its own cells.
fn outline(room: &Room) -> Option<String> {
    let sign =
        |col, row| ['.', '#'][usize::from(room.contains(Cell::new(col, row, room.min.floor)))];
    let line = |row| String::from_iter((room.min.col..=room.max.col).map(|col| sign(col, row)));
    let lines = || Vec::from_iter((room.min.row..=room.max.row).map(line));
    (!room.is_rectangle()).then(|| lines().join("\n"))
}
