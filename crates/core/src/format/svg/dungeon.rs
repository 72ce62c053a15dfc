//! A dungeon's rooms, props and gates.

use std::io::{self, Write};

use super::page::{self, CELL, Page, runs};
use crate::{
    dungeon::{Door, DoorId, DoorKind, Dungeon, FloorKind, Heightfield, Room},
    format::Footprint,
    grid::Cell,
};

impl<W: Write> Page<'_, W> {
    pub(super) fn rooms(&mut self, dungeon: &Dungeon) -> io::Result<()> {
        for room in dungeon.rooms() {
            if !room.is_rectangle() {
                self.area(r##"class="room" fill="#fdf3d8""##, rows(room))?;
                continue;
            }
            let ((x, y), (right, bottom)) = (self.corner(room.min), self.corner(room.max));
            let (width, height) = (right + CELL - x, bottom + CELL - y);
            writeln!(
                self.out,
                r##"<rect class="room" x="{x}" y="{y}" width="{width}" height="{height}" fill="#fdf3d8"/>"##,
            )?;
        }
        Ok(())
    }

    /// The hollows that tall rooms make in a floor above them.
    pub(super) fn hollows(&mut self, dungeon: &Dungeon, floor: i32) -> io::Result<()> {
        let maze = self.maze;
        let cells = dungeon.rooms().iter().flat_map(Room::cells_above);
        let is_hollow = |&it: &Cell| it.floor == floor && dungeon.hall_under(maze, it).is_some();
        let hollow = cells.filter(is_hollow).map(|cell| (cell, 1));
        self.area(r##"class="hollow" fill="#e6eef8""##, hollow)
    }

    /// Steps, water, pits and rock.
    pub(super) fn terrain(&mut self, dungeon: &Dungeon) -> io::Result<()> {
        let layout = &dungeon.furniture().layout;
        let Some(field) = Heightfield::new(self.maze, dungeon, layout) else {
            return Ok(());
        };
        let scale = CELL as f32 / layout.cell_size;
        let parts = Vec::from_iter(
            field
                .cells()
                .flat_map(|cell| field.plan(cell).into_iter().map(move |it| (cell, it))),
        );
        let styles = [
            (FloorKind::Dry, 1.0, r##"class="raised" fill="#fff6dc""##),
            (FloorKind::Dry, -1.0, r##"class="sunken" fill="#ddd8d0""##),
            (
                FloorKind::ShallowWater,
                0.0,
                r##"class="shallow-water" fill="#a8d4f0""##,
            ),
            (
                FloorKind::DeepWater,
                0.0,
                r##"class="deep-water" fill="#4a8cc4""##,
            ),
            (FloorKind::Pit, 0.0, r##"class="pit" fill="#2a2630""##),
            (FloorKind::Rock, 0.0, r##"class="rock" fill="#8a8680""##),
        ];
        for (kind, sign, style) in styles {
            let own = parts
                .iter()
                .filter(|(_, it)| it.1 == kind && it.2 * sign >= 0.0);
            self.path(style, own, |page, &(cell, (rect, ..))| {
                let (left, top) = page.corner(Cell::new(0, 0, cell.floor));
                let (at, size) = (rect.min * scale, rect.size() * scale);
                write!(
                    page.out,
                    "M{:.2} {:.2}h{:.2}v{:.2}h{:.2}z",
                    left as f32 + at.x,
                    top as f32 + at.y,
                    size.x,
                    size.y,
                    -size.x
                )
            })?;
        }
        Ok(())
    }

    /// The props' footprints: outlines for those that are not solid, under the rest.
    pub(super) fn props(&mut self, dungeon: &Dungeon) -> io::Result<()> {
        let layout = &dungeon.furniture().layout;
        let scale = CELL as f64 / f64::from(layout.cell_size);
        let styles = [
            r##"class="clutter" fill="none" stroke="#bcaaa4" stroke-width="0.3""##,
            r##"class="props" fill="#d7b98e" stroke="#6d4c41" stroke-width="0.3""##,
        ];
        for (solid, style) in [false, true].into_iter().zip(styles) {
            let props = dungeon.props().iter().filter(|it| it.solid == solid);
            self.path(style, props, |page, prop| {
                let (left, top) = page.corner(Cell::new(0, 0, prop.cell(layout).floor));
                let corners = Footprint::new(prop, |point| point * scale).0;
                for (command, corner) in "MLLL".chars().zip(corners) {
                    let (x, y) = (left as f64 + corner.x, top as f64 + corner.y);
                    write!(page.out, "{command}{x:.2} {y:.2}")?;
                }
                write!(page.out, "z")
            })?;
        }
        Ok(())
    }

    /// Each room's kind and purpose, in the first of its widest rows.
    pub(super) fn names(&mut self, dungeon: &Dungeon) -> io::Result<()> {
        for room in dungeon.rooms() {
            let Some((first, cells)) = rows(room).min_by_key(|&(_, cells)| usize::MAX - cells)
            else {
                continue;
            };
            let name = match (room.kind.as_str(), &room.purpose) {
                (kind, None) => escaped(kind),
                ("room", Some(purpose)) => escaped(purpose),
                (kind, Some(purpose)) => escaped(&format!("{kind}: {purpose}")),
            };
            let (x, y) = self.corner(first);
            let (x, y) = (x + cells as i64 * CELL / 2, y + 10);
            let height = match room.height {
                1 => String::new(),
                floors => format!(", {floors} high"),
            };
            writeln!(
                self.out,
                r##"<text x="{x}" y="{y}" font-size="8" fill="#555">{name}{height}</text>"##,
            )?;
        }
        Ok(())
    }

    /// A locked door and its key share a colour and a number, a lever and its door a letter.
    pub(super) fn gates(&mut self, dungeon: &Dungeon) -> io::Result<()> {
        for door in dungeon.doors() {
            self.door(dungeon, door)?;
        }
        for key in dungeon.keys() {
            let (x, y) = self.center(key.cell);
            writeln!(
                self.out,
                r#"<path class="key" fill="{}" d="M{x} {}a5 5 0 1 0 0 2h5v3h3v-5z"/>"#,
                hex(key.lock.srgb()),
                y - 1,
            )?;
            self.label(x - 5, y, &key.lock.0.to_string())?;
        }
        for lever in dungeon.levers() {
            let ((x, y), color) = (self.center(lever.cell), hex(dungeon.lever_srgb(lever.door)));
            writeln!(
                self.out,
                r#"<g class="lever" transform="translate({x} {y})"><path d="M-8 7h11M-3 7l5 -8" stroke="black" stroke-width="2"/><circle cx="3" cy="-3" r="5" fill="{color}"/></g>"#,
            )?;
            self.label(x + 3, y - 3, &letter(dungeon, lever.door))?;
        }
        Ok(())
    }

    fn door(&mut self, dungeon: &Dungeon, door: &Door) -> io::Result<()> {
        let [(ax, ay), (bx, by)] = door.between.map(|cell| self.center(cell));
        let (x, y) = (ax.midpoint(bx), ay.midpoint(by));
        let mut leaf = |thickness: i64, fill: &str| {
            let (width, height) = match ay == by {
                true => (thickness, 16),
                false => (16, thickness),
            };
            let (x, y) = (x - width / 2, y - height / 2);
            writeln!(
                self.out,
                r#"<rect class="door" x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#,
            )
        };
        // Each is drawn for a door that faces north, and then turned.
        let (class, shapes) = match (door.kind, door.lock) {
            (DoorKind::Plain, None) => return leaf(4, "#a1887f"),
            (DoorKind::Plain, Some(lock)) => {
                leaf(10, &hex(lock.srgb()))?;
                let numbers = Vec::from_iter(door.locks().map(|it| it.0.to_string()));
                return self.label(x, y, &numbers.join("+"));
            }
            (DoorKind::Shortcut, _) => (
                "shortcut",
                r##"<path d="M-8 -2h16v4h-16z" fill="#a1887f"/><path d="M0 -9l6 8h-4v9h-4v-9h-4z" fill="#00695c"/>"##.into(),
            ),
            (DoorKind::Secret, _) => (
                "secret",
                r#"<path d="M-10 0h20" stroke="black" stroke-width="2"/><circle r="6" fill="white" stroke="black"/>"#.into(),
            ),
            (DoorKind::Lever, _) => (
                "lever-door",
                format!(
                    r#"<path d="M-10 0h20" stroke="black" stroke-width="6" stroke-dasharray="1.5 1"/><path d="M0 -7l7 7l-7 7l-7 -7z" fill="{}"/>"#,
                    hex(dungeon.lever_srgb(door.id))
                ),
            ),
            (DoorKind::Window, _) => (
                "window",
                r##"<path d="M-8 -3h16v6h-16z" fill="#b3e5fc"/><path d="M-8 -3v6m4 0v-6m4 0v6m4 0v-6m4 0v6" stroke="#01579b" stroke-width="1.5" fill="none"/>"##.into(),
            ),
        };
        let degrees = 90 * door.facing() as u8 as u32;
        writeln!(
            self.out,
            r#"<g class="{class}" transform="translate({x} {y}) rotate({degrees})">{shapes}</g>"#
        )?;
        match door.kind {
            DoorKind::Secret => self.label(x, y, "S"),
            DoorKind::Lever => self.label(x, y, &letter(dungeon, door.id)),
            _ => Ok(()),
        }
    }

    fn label(&mut self, x: i64, y: i64, text: &str) -> io::Result<()> {
        let y = y + 3;
        writeln!(
            self.out,
            r#"<text x="{x}" y="{y}" font-size="8" fill="black">{text}</text>"#
        )
    }
}

/// The first cell and the length of each stretch of a room's rows.
fn rows(room: &Room) -> impl Iterator<Item = (Cell, usize)> {
    (room.min.row..=room.max.row).flat_map(move |row| {
        let cell = move |col| Cell::new(col, row, room.min.floor);
        runs((room.min.col..=room.max.col).filter(move |&col| room.contains(cell(col))))
            .map(move |run| (cell(run.start), run.len()))
    })
}

/// The name of a door's first lever: a to z, then a1 and so on. None, if it has no lever.
fn letter(dungeon: &Dungeon, door: DoorId) -> String {
    dungeon.first_lever(door).map_or_else(String::new, |index| {
        let letter = char::from(b'a' + (index % 26) as u8);
        match index / 26 {
            0 => letter.into(),
            round => format!("{letter}{round}"),
        }
    })
}

fn hex(srgb: [f32; 3]) -> String {
    page::hex(srgb.map(|share| (share * 255.0).round() as u8))
}

/// A name as XML text. XML cannot hold most control characters at all.
pub(in crate::format) fn escaped(name: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let name = name.replace('&', "&amp;").replace('<', "&lt;");
    name.replace('>', "&gt;").replace(is_forbidden, "\u{fffd}")
}
