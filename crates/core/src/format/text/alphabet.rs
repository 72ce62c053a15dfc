//! What characters usually stand for in drawings of mazes.

use crate::format::{ReadOptions, Tile, option};

/// The default wall characters, most likely first, for a drawing with no outer wall.
pub(super) const WALLS: &str = "#█▓▒■⬛🧱XxW%@1*H";

/// The default characters for open tiles, in addition to the space.
pub(super) const FLOORS: &str = ".0Oo-_░□⬜";

/// What routes are drawn with.
pub(super) const ROUTES: &str = "+*Oo·•";

/// The directions in which a line-drawing character extends from its centre: its arms.
pub(super) const NORTH: u8 = 1;
pub(super) const EAST: u8 = 2;
pub(super) const SOUTH: u8 = 4;
pub(super) const WEST: u8 = 8;

/// The sum of the arms of each character of Unicode's Box Drawing block, as a hex digit.
const BOX_ARMS: &[u8; 128] = b"\
    aa55aa55aa556666cccc3333999977777777ddddddddeeeeeeeebbbbbbbbffff\
    ffffffffffffaa55a5666ccc333999777dddeeebbbfff6c9300081248124a5a5";

pub(super) fn is_box(c: char) -> bool {
    !c.is_ascii() && arms(c) != 0
}

pub(super) fn arms(c: char) -> u8 {
    match c {
        '-' => EAST | WEST,
        '|' => NORTH | SOUTH,
        '\u{2500}'..='\u{257f}' => {
            let digit = char::from(BOX_ARMS[c as usize - 0x2500]);
            digit.to_digit(16).unwrap_or(0) as u8
        }
        _ => 0,
    }
}

pub(super) fn is_post(c: char) -> bool {
    matches!(c, 'o' | 'O' | '+')
}

pub(super) fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\u{a0}' | '\u{3000}')
}

/// The default meaning of a character that is not the wall, ignoring case.
pub(super) fn default_meaning(c: char) -> Option<Tile> {
    Some(match c.to_ascii_uppercase() {
        'S' | 'P' | 'A' | 'R' => Tile::Start,
        'G' | 'E' | 'B' | 'F' | 'C' => Tile::Exit,
        'D' | 'K' => Tile::Way,
        '<' => Tile::Up,
        '>' => Tile::Down,
        '%' => Tile::UpAndDown,
        _ if is_space(c) || FLOORS.contains(c) || ROUTES.contains(c) => Tile::Way,
        _ => return None,
    })
}

/// What a character means: as the options say, or else by default.
pub(super) fn meaning(c: char, options: &ReadOptions) -> Option<Tile> {
    options.meaning(c).or_else(|| default_meaning(c))
}

/// What a character means inside a line drawing.
pub(super) fn inside_lines(c: char, options: &ReadOptions) -> Option<Tile> {
    if c == ' ' {
        return Some(Tile::Way);
    }
    options.meaning(c).or_else(|| match default_meaning(c)? {
        _ if matches!(c, '-' | '_' | 'C' | 'c') => None,
        tile if tile.changes_floor() => Some(Tile::Way).filter(|_| c != '%'),
        tile => Some(options.unless_named(tile)),
    })
}

/// Whether a line has a run of letters too varied for a row of tiles.
pub(super) fn has_word(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|run| {
        // Our own marks may stand side by side.
        if run.chars().all(|c| "SGDK".contains(c)) {
            return false;
        }
        let mut letters = Vec::new();
        for c in run.chars() {
            if !letters.contains(&c) && letters.len() < 4 {
                letters.push(c);
            }
        }
        let small = letters.iter().filter(|c| !c.is_uppercase()).count();
        letters.len() > 3 || letters.len() == 3 && small > 1
    })
}

/// The message for a symbol with no meaning.
pub(super) fn unknown(symbol: &str) -> String {
    let (symbol, wall) = (symbol.escape_debug(), option("wall"));
    format!("'{symbol}' is unknown: set its meaning with {wall}, --way, --start or --exit")
}
