//! How large a plot is, and where its doors go.

use smallvec::SmallVec;

use super::plots::Port;
use crate::{
    dungeon::{Footprint, ParsedTemplate},
    generate::random::Stream,
    grid::Direction,
};

/// A closet, a gallery, a hall or a chamber, with sides from `least` to `most`.
pub(super) fn any_room((least, most): (i32, i32), random: &mut Stream) -> Footprint {
    let span = most - least;
    let small = (least, least + (span + 3) / 5);
    let middle = (least + (span + 1) / 5, least + (span * 3 + 2) / 5);
    let large = (most - span * 2 / 5, most);
    let sides = match random.below(20) {
        0..2 => [small, small],
        2..4 => [small, large],
        4..9 => [large, large],
        _ => [middle, (middle.0 + (span + 1) / 5, middle.1)],
    };
    let [a, b] = sides.map(|sides| side(sides, random));
    match random.below(2) {
        0 => Footprint::new(a, b),
        _ => Footprint::new(b, a),
    }
}

pub(super) fn rectangle(sides: (i32, i32), random: &mut Stream) -> Footprint {
    Footprint::new(side(sides, random), side(sides, random))
}

/// Odd lengths are likelier, since they have a middle for a door.
fn side((least, most): (i32, i32), random: &mut Stream) -> i32 {
    match random.between(least, most) {
        side if side % 2 == 1 => side,
        _ => random.between(least, most),
    }
}

/// A port in one wall, usually in its middle. A template has them only where they are drawn, and
/// a cave near the corners, from where its tunnels wind in.
pub(super) fn any_port(
    footprint: &Footprint,
    drawing: Option<&ParsedTemplate>,
    side: Direction,
    is_cave: bool,
    random: &mut Stream,
) -> Option<Port> {
    if let Some(drawing) = drawing {
        let ports = drawn_ports(footprint, drawing, side);
        return ports.get(random.below(ports.len())).copied();
    }
    let length = wall_length(footprint, side);
    let along = match random.below(2) {
        _ if length <= 2 => random.below(length as usize) as i32,
        0 if is_cave => random.below(2) as i32,
        _ if is_cave => length - 1 - random.below(2) as i32,
        0 => (length - random.below(2) as i32) / 2,
        _ => 1 + random.below(length as usize - 2) as i32,
    };
    Some(port_at(footprint, side, along))
}

/// The doorways of a template that face one way, carried straight out to the edge of its plot.
pub(super) fn drawn_ports(
    footprint: &Footprint,
    drawing: &ParsedTemplate,
    facing: Direction,
) -> SmallVec<[Port; 4]> {
    let mut ports = SmallVec::new();
    footprint.doorways(Some(drawing), |cell, side| {
        if side == facing {
            let along = offset(footprint, Port { cell, side });
            ports.push(port_at(footprint, side, along));
        }
    });
    ports
}

/// Every port in one wall.
pub(super) fn wall_ports(footprint: Footprint, side: Direction) -> impl Iterator<Item = Port> {
    (0..wall_length(&footprint, side)).map(move |along| port_at(&footprint, side, along))
}

fn wall_length(footprint: &Footprint, side: Direction) -> i32 {
    match side {
        Direction::North | Direction::South => footprint.cols,
        _ => footprint.rows,
    }
}

fn port_at(footprint: &Footprint, side: Direction, along: i32) -> Port {
    let cell = match side {
        Direction::North => footprint.cell(along, 0),
        Direction::South => footprint.cell(along, footprint.rows - 1),
        Direction::West => footprint.cell(0, along),
        _ => footprint.cell(footprint.cols - 1, along),
    };
    Port { cell, side }
}

/// A door's cost: a little for each cell from the middle of its wall, and more in a corner.
pub(super) fn door_cost(footprint: &Footprint, port: Port) -> i32 {
    let (length, along) = (wall_length(footprint, port.side), offset(footprint, port));
    let off_middle = (2 * along + 1 - length).abs();
    off_middle + 4 * i32::from(length > 2 && off_middle == length - 1)
}

fn offset(footprint: &Footprint, port: Port) -> i32 {
    match port.side {
        Direction::North | Direction::South => port.cell.col - footprint.min.col,
        _ => port.cell.row - footprint.min.row,
    }
}
