//! How a row splits into tiles.

use std::borrow::Cow;

pub(super) const QUOTES: [char; 2] = ['"', '\''];

/// The variation selector that shows a character as an emoji. It is not a tile.
const EMOJI_STYLE: &str = "\u{fe0f}";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Split {
    /// Each character is a tile.
    Characters,
    /// A comma, a semicolon or a tab stands between tiles, and an empty field is a space.
    At(char),
    /// Any run of spaces stands between tiles.
    Spaces,
}

fn unquote(field: &str) -> &str {
    match field.as_bytes() {
        [byte] if byte.is_ascii_alphanumeric() => field,
        _ => field.trim().trim_matches(QUOTES).trim(),
    }
}

impl Split {
    /// The text of each tile, as a slice of `row`.
    pub(super) fn tiles<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = &'a str> + 'a> {
        match self {
            Self::Characters => Box::new(row.matches(|_| true).filter(|&c| c != EMOJI_STYLE)),
            Self::At(between) => Box::new(row.split(between).map(unquote)),
            Self::Spaces => Box::new(row.split_whitespace().map(unquote)),
        }
    }

    /// The number of tiles in a row.
    pub(super) fn count(self, row: &str) -> usize {
        match self {
            Self::Characters if row.is_ascii() => row.len(),
            Self::Characters => row.chars().count() - row.matches(EMOJI_STYLE).count(),
            Self::At(between) => row.bytes().filter(|&byte| byte == between as u8).count() + 1,
            Self::Spaces => row.split_whitespace().count(),
        }
    }

    /// A row without the blank tiles at its end.
    pub(super) fn trim_end(self, row: &str) -> &str {
        match self {
            Self::At(between) => row.trim_end_matches(|c: char| {
                c == between || c.is_whitespace() || QUOTES.contains(&c)
            }),
            _ => row.trim_end(),
        }
    }

    pub(super) fn is_blank(self, row: &str) -> bool {
        self.trim_end(row).is_empty()
    }

    /// Of a row's first fields, how many could be tiles, and how many are not empty.
    pub(super) fn tally(self, row: &str) -> (usize, usize) {
        let fields = self.tiles(row).filter(|field| !field.is_empty()).take(16);
        fields.fold((0, 0), |(tiles, all), field| {
            (tiles + usize::from(symbol(field).is_some()), all + 1)
        })
    }
}

/// The shortest spelling of a field that could be a tile: `1` for `1.000e+00` or `True`, and `#`
/// for `##`.
pub(super) fn symbol(field: &str) -> Option<Cow<'_, str>> {
    let field = field.strip_suffix(EMOJI_STYLE).unwrap_or(field);
    let mut chars = field.chars();
    let (first, second) = (chars.next()?, chars.next());
    if second.is_none() || second == Some(first) && chars.next().is_none() && !first.is_numeric() {
        return Some(field[..first.len_utf8()].into());
    }
    let number: f64 = match first {
        _ if field.eq_ignore_ascii_case("true") => 1.0,
        _ if field.eq_ignore_ascii_case("false") => 0.0,
        '0'..='9' | '-' | '+' if field.contains(',') => field.replace(',', ".").parse().ok()?,
        '0'..='9' | '-' | '+' => field.parse().ok()?,
        _ => return None,
    };
    Some(match number {
        0.0 => "0".into(),
        1.0 => "1".into(),
        _ => number.to_string().into(),
    })
}
