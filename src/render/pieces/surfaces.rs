//! What is drawn for walls and slabs: face by face where rooms and scenes make them differ.

use bevy::prelude::*;

use super::{
    backing,
    batches::Batches,
    joints, lamps,
    style::{ChunkStyle, Visual},
    themed::{self, trim},
};
use crate::{
    dungeon::DoorKind,
    geometry::{Cut, Face, Piece, Role, Segment, Shape, facing},
    grid::{Cell, Direction},
    render::{
        Part, Surface, Theme,
        art::{materials::Standard, scenes::Model, textures},
        meshes::shared::{Form, SharedMesh},
    },
};

pub(super) fn visuals(chunk: ChunkStyle, piece: &Piece) -> Vec<Visual> {
    let (snapshot, style, theme) = (chunk.snapshot, chunk.style, chunk.theme);
    let (layout, origin) = (&snapshot.layout, piece.transform.translation);
    let is_wall = !piece.role.is_slab();
    let is_unbroken = theme.is_some() || is_wall && must_line_up(chunk);
    let phase = match is_unbroken {
        true => origin,
        false => origin.rem_euclid(Vec3::splat(layout.cell_size)),
    }
    .with_y(origin.y - theme.map_or(layout.cell_center(snapshot.min).y, |_| 0.0));
    let detailed = is_unbroken && is_wall
        || !style.scenes.is_empty()
        || chunk.has_room_model()
        || chunk.has_zone_looks()
        || (snapshot.rooms.iter()).any(|room| style.materials.styles_room(&room.kind))
        || looks_into_hollow(chunk, piece);
    let main = chunk.main_material(&piece.role);
    if let (&Shape::Cuboid(size), true, false) = (&piece.shape, is_wall, detailed) {
        let prop = SharedMesh::new(Form::Cuboid, size).with_phase(phase);
        return vec![Visual::Shared(prop, main.clone())];
    }
    let cut = if detailed { Cut::Cells } else { Cut::Boxes };
    let (mut batches, mut others) = (Batches::new(chunk, origin, phase), Vec::new());
    // The piece's main surface comes first, since that mesh goes on the entity itself.
    batches.of(main);
    for segment in snapshot.segments(piece, cut) {
        if detailed && matches!(piece.role, Role::Wall(_)) && !segment.tile.is_post() {
            let upright = segment.faces().filter(|face| !face.side.is_vertical());
            // The ends of a side look along it, between two cells.
            for face in upright.filter(|face| face.cells[0] == face.cells[1] && !segment.is_rail) {
                others.extend(lamps::wall_prop(
                    chunk,
                    face.cells[0],
                    origin,
                    Some(face.side.to_vec3()),
                ));
            }
        }
        if is_wall
            && detailed
            && let Some(scenes) = wall_scenes(chunk, piece, &segment)
        {
            others.extend(scenes);
            continue;
        }
        for face in segment.faces() {
            if hides_slab_edge(chunk, piece, &segment, &face) {
                continue;
            }
            match face_material(chunk, &piece.role, &face, main) {
                Some(material) => add_face(&mut batches, &piece.role, &segment, &face, material),
                None if is_wall => backing::add(&mut batches, &segment, &face),
                None => {}
            }
        }
    }
    if let Some(theme) = theme.filter(|_| !is_wall) {
        dress_slab(&mut batches, theme, piece);
    }
    if detailed && !is_wall {
        others.extend(tile_scenes(chunk, &piece.role, origin));
    }
    batches.into_visuals().chain(others).collect()
}

/// Adds a face. A theme adds its relief and trim, unless nothing can see it.
fn add_face(
    batches: &mut Batches,
    role: &Role,
    segment: &Segment,
    face: &Face,
    material: &Standard,
) {
    let (chunk, side, origin) = (batches.chunk, face.side, batches.origin);
    let Some(theme) = chunk.at(&face.cells).theme else {
        return batches.of(material).face(segment.block, side);
    };
    let (quads, is_rough) = (batches.of(material), theme.relief > 0.0);
    // A secret door stands in an opening of the rock.
    let is_hidden = |it| {
        if matches!(role, Role::Door(_)) {
            chunk.is_rock(it)
        } else {
            chunk.is_hidden(it)
        }
    };
    if role.is_slab() {
        let is_inside = match side {
            Direction::Up => matches!(role, Role::Floor(_)),
            _ => side == Direction::Down && is_ceiling(chunk, role),
        };
        // The edges of a rough slab are added tile by tile.
        if is_inside {
            themed::add_level_face(chunk, theme, quads, (segment.block, side), origin);
        } else if !is_rough || side.is_vertical() {
            quads.face(segment.block, side);
        }
    } else if side.is_vertical() && !(chunk.is_under_sky() || segment.is_rail) {
        // It shows only when a game hides the slab above, or a secret door rises. It would stick out of a rough wall.
        if !is_rough || matches!(role, Role::Door(_)) {
            quads.face(segment.block, side);
        }
    } else if side == Direction::Up || !face.cells.iter().all(|&it| is_hidden(it)) {
        themed::add_face(chunk, theme, quads, (segment, side), origin);
        if !side.is_vertical() {
            trim::on_wall(batches, theme, segment, face);
        }
    }
}

/// Adds what a theme puts on a slab tile by tile: its beams, and its rough edges.
fn dress_slab(batches: &mut Batches, theme: &Theme, slab: &Piece) {
    let (chunk, role, origin) = (batches.chunk, &slab.role, batches.origin);
    let (main, mut beams) = (chunk.main_material(role), trim::Beams::default());
    let may_have_beams =
        is_ceiling(chunk, role) || chunk.snapshot.rooms.iter().any(|it| it.height > 1);
    let is_dressed = theme.beams && may_have_beams || theme.relief > 0.0 || chunk.has_zone_looks();
    let tiles = chunk.snapshot.segments(slab, Cut::Tiles);
    for tile in tiles.take_while(|_| is_dressed) {
        for face in tile.faces() {
            let theme = chunk.at(&face.cells).theme.unwrap_or(theme);
            let material = || face_material(chunk, role, &face, main);
            if face.side == Direction::Down && theme.beams && may_have_beams {
                let is_seen = is_ceiling(chunk, role) || chunk.snapshot.is_hollow(face.cells[0]);
                let is_rock = |it: &Cell| chunk.is_hidden(it.neighbor(Direction::Down));
                if is_seen && !tile.cells().iter().all(is_rock) && material().is_some() {
                    beams.add(chunk, &tile, &face);
                }
            } else if theme.relief > 0.0
                && !face.side.is_vertical()
                && !hides_slab_edge(chunk, slab, &tile, &face)
                && let Some(material) = material()
            {
                themed::add_face(
                    chunk,
                    theme,
                    batches.of(material),
                    (&tile, face.side),
                    origin,
                );
            }
        }
    }
    beams.draw(batches);
}

/// Whether a kit's wall, which is a whole floor high, stands where this edge of a slab would show.
fn hides_slab_edge(chunk: ChunkStyle, piece: &Piece, slab: &Segment, face: &Face) -> bool {
    let (layout, block, out) = (chunk.layout, slab.block, face.side.to_vec3());
    let edge = block.center + out * (block.size - layout.wall_thickness) / 2.0;
    let below =
        (piece.transform.translation + edge.with_y(block.min().y)) - Vec3::Y * layout.headroom();
    piece.role.is_slab()
        && !face.side.is_vertical()
        && joints::cover(chunk, &face.cells)
        && chunk.is_wall_at(below)
}

/// Whether textures must run on from wall to wall, since a seam would give a secret door away.
///
/// The default one does so anyway if it fits a cell, and then equal walls still share a mesh.
fn must_line_up(chunk: ChunkStyle) -> bool {
    let (snapshot, materials) = (chunk.snapshot, &chunk.style.materials);
    (snapshot.wall_doors.iter()).any(|door| door.kind == DoorKind::Secret)
        && (snapshot.layout.cell_size % textures::METRES != 0.0 || *materials != default())
}

/// Whether any of a piece is seen from a tall room, whose materials are those of another floor.
fn looks_into_hollow(chunk: ChunkStyle, piece: &Piece) -> bool {
    let snapshot = chunk.snapshot;
    let is_hollow = |face: Face| face.cells.iter().any(|&cell| snapshot.is_hollow(cell));
    snapshot.rooms.iter().any(|room| room.height > 1)
        && (snapshot.segments(piece, Cut::Cells)).any(|segment| segment.faces().any(is_hollow))
}

/// What a face is made of, or `None` where it is hidden or a scene stands in for it.
fn face_material<'a>(
    chunk: ChunkStyle<'a>,
    role: &Role,
    face: &Face,
    main: &'a Standard,
) -> Option<&'a Standard> {
    let cell = face.cells[0];
    let is_hollow = chunk.snapshot.is_hollow(cell);
    let (surface, tile) = match (role, face.side) {
        // A room's scene leaves its doorways open, so a secret door keeps every face.
        (Role::Door(_), side) if !side.is_vertical() => {
            return Some(chunk.material(Surface::Wall, &face.cells));
        }
        (Role::Door(_), _) => return Some(main),
        (Role::Wall(_), Direction::Down) => return None,
        (Role::Wall(_), side) if side != Direction::Up => (Surface::Wall, None),
        (Role::Floor(_), Direction::Up) => (Surface::Floor, Some(Part::FloorTile)),
        (_, Direction::Down) if is_ceiling(chunk, role) => {
            (Surface::Ceiling, Some(Part::CeilingTile))
        }
        // The cap on a tall room under open sky, and the slab's edge between its storeys.
        (Role::Roof(_), Direction::Down) if is_hollow => (Surface::Ceiling, None),
        (Role::Floor(_), side) if is_hollow && !side.is_vertical() => (Surface::Wall, None),
        // A model has its own rim round a hollow.
        (Role::Floor(_), side) if !side.is_vertical() && chunk.room_model(face.cells).is_some() => {
            return None;
        }
        _ => return Some(main),
    };
    let is_modelled = chunk
        .room_model(face.cells)
        .is_some_and(|it| surface != Surface::Ceiling || it.has_ceiling());
    let replaced = is_modelled
        || !chunk.style.scenes.is_empty()
            && (has_room_scene(chunk, face.cells)
                || tile.is_some_and(|tile| tile_scene(chunk, tile, cell).is_some()));
    (!replaced).then(|| chunk.material(surface, &face.cells))
}

/// Whether a slab's underside is seen from a floor.
fn is_ceiling(chunk: ChunkStyle, slab: &Role) -> bool {
    match slab {
        Role::Floor(_) => chunk.snapshot.min.floor > 0,
        _ => chunk.layout.roof,
    }
}

/// Whether both cells lie in one room that has a scene. A doorway's jambs lie outside it.
fn has_room_scene(chunk: ChunkStyle, [cell, other]: [Cell; 2]) -> bool {
    (chunk.room(cell)).is_some_and(|room| {
        chunk.room(other).is_some_and(|it| it.id == room.id)
            && chunk.scene(Part::Room, room.min, &[cell]).is_some()
    })
}

/// The scenes that stand in for a post or a side of full height.
fn wall_scenes(chunk: ChunkStyle, piece: &Piece, wall: &Segment) -> Option<Vec<Visual>> {
    let (tile, cells) = (wall.tile, wall.cells());
    let part = match piece.role {
        _ if wall.is_rail => return None,
        _ if tile.is_post() => match joints::at_post(chunk, wall, piece.transform.translation) {
            None => Part::Post,
            joints => return joints,
        },
        _ if !joints::cover(chunk, &cells) => Part::WallSide,
        Role::Door(_) => Part::WallStraight,
        _ => return Some(Vec::new()),
    };
    let place = Cell::new(tile.0.x, tile.0.y, cells[0].floor);
    let scene = chunk.scene(part, place, &cells)?;
    let [first, last] = [cells[0], cells[3]].map(|cell| chunk.front_rank(part, cell));
    let front = match part != Part::Post && last < first {
        true => [Direction::South, Direction::East],
        false => [Direction::North, Direction::West],
    }[(tile.0.y & 1) as usize];
    let sink = joints::sink(chunk) * f32::from(part == Part::WallStraight);
    let foot = Transform::from_translation(wall.foot() + sink).with_rotation(facing(front));
    Some(vec![Visual::Scene(scene, foot)])
}

/// The scene for a cell's floor or ceiling, if it has one with no hole in it.
fn tile_scene(chunk: ChunkStyle, part: Part, cell: Cell) -> Option<Model> {
    let (snapshot, floor) = (chunk.snapshot, chunk.snapshot.min.floor);
    let own = Cell { floor, ..cell };
    // Seen from the floor below, this chunk's hatches, stairwells and hollows are the holes in the ceiling.
    let is_roof = part == Part::CeilingTile && cell == own;
    let holed = || {
        snapshot.is_open(own, Direction::Down)
            || snapshot.is_hollow(own)
            || (snapshot.stairs.iter()).any(|it| it.foot.floor < floor && it.covers(own))
    };
    let tiled = snapshot.is_clear(cell)
        && (is_roof || !holed())
        && !has_room_scene(chunk, [cell; 2])
        && chunk
            .room_model([cell; 2])
            .is_none_or(|it| part == Part::CeilingTile && !it.has_ceiling());
    chunk.scene(part, cell, &[cell]).filter(|_| tiled)
}

/// The floor and ceiling tiles that lie on one slab.
fn tile_scenes(chunk: ChunkStyle, slab: &Role, origin: Vec3) -> Vec<Visual> {
    let (snapshot, layout) = (chunk.snapshot, chunk.layout);
    let layers: &[(Part, i32)] = match slab {
        Role::Floor(_) => &[(Part::FloorTile, 0), (Part::CeilingTile, -1)],
        _ if layout.roof => &[(Part::CeilingTile, 0)],
        _ => &[],
    };
    let place = |(part, cell): (Part, Cell)| {
        let height = layout.headroom() * f32::from(part == Part::CeilingTile);
        let at = Transform::from_translation(layout.cell_center(cell) + Vec3::Y * height - origin);
        Some(Visual::Scene(tile_scene(chunk, part, cell)?, at))
    };
    let cells = |&(part, floors): &(Part, i32)| {
        (snapshot.cells()).map(move |cell| (part, cell.moved(Direction::Up, floors)))
    };
    layers.iter().flat_map(cells).filter_map(place).collect()
}
