//! A map's tree, the same from JSON as from XML.

use std::{collections::BTreeMap, str::FromStr};

use bevy::math::DVec2;
use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use serde_json::value::RawValue;

use crate::{
    format::{check_limit, decode::Span, json::syntax},
    grid::MazeError,
};

/// The deepest nesting, the most layers, objects and properties together, and the most fields in them.
const DEEPEST: usize = 32;
pub(super) const MOST_ELEMENTS: usize = 1 << 20;
const MOST_FIELDS: usize = 5_000_000;

/// Each kind of element as XML names it, and the field in which JSON holds such elements.
const TAGS: [(&str, &str); 11] = [
    ("layer", "layers"),
    ("objectgroup", "objectgroup"),
    ("object", "objects"),
    ("object", "object"),
    ("tileset", "tilesets"),
    ("tileset", "tileset"),
    ("tile", "tiles"),
    ("property", "properties"),
    ("group", ""),
    ("map", ""),
    ("template", ""),
];

/// Names and values. Of two with one name, the first counts.
type Pairs = Vec<(Box<str>, String)>;

/// A map, a layer, an object, a tile set or a tile. Every value is text.
#[derive(Default)]
pub(super) struct Element {
    pub(super) tag: &'static str,
    /// Tiled 1.9 has `class` where all other versions have `type`. Here it is always `class`.
    fields: Pairs,
    /// By their names in lower case.
    properties: Pairs,
    pub(super) children: Vec<Element>,
}

/// One of the classes that mean something to us, by the class of an object or a tile or else by its name, or nothing.
pub(super) fn class_of(element: &Element) -> &'static str {
    const CLASSES: [&str; 9] = [
        "start", "exit", "stairs", "ladder", "room", "door", "key", "lever", "spawn",
    ];
    let word = Some(element.text("class")).filter(|it| !it.is_empty());
    let is_it = |name: &&str| {
        word.unwrap_or(element.text("name"))
            .eq_ignore_ascii_case(name)
    };
    match CLASSES.into_iter().chain(["entrance", "goal"]).find(is_it) {
        Some("entrance") => "start",
        Some("goal") => "exit",
        class => class.unwrap_or(""),
    }
}

fn find<'a>(pairs: &'a Pairs, name: &str) -> &'a str {
    let mut named = pairs
        .iter()
        .filter(|it| *it.0 == *name)
        .map(|it| it.1.trim());
    named.find(|it| !it.is_empty()).unwrap_or("")
}

/// Appends the `wanted` pairs, and gives about the bytes that they take.
fn append(own: &mut Pairs, base: &Pairs, wanted: impl Fn(&str) -> bool) -> usize {
    let copies = base.iter().filter(|it| wanted(&it.0));
    own.extend(copies.clone().cloned());
    base.len()
        + copies
            .map(|(name, value)| 96 + name.len() + value.len())
            .sum::<usize>()
}

impl Element {
    pub(super) fn parse(text: &str) -> Result<Self, MazeError> {
        let count = |signs: [u8; 2]| text.bytes().filter(|it| signs.contains(it)).count();
        check_limit(
            count(*b"<{") - text.matches("</").count(),
            MOST_ELEMENTS,
            "the map has more parts",
        )?;
        check_limit(count(*b"=:"), MOST_FIELDS, "the map has more fields")?;
        if text.trim_start().starts_with('<') {
            return Self::from_xml(text);
        }
        let whole = serde_json::from_str(text).map_err(|error| syntax(text, &error))?;
        Self::from_json(whole, "map", 0)
    }

    /// An object for a painted tile, whose corner and size are in pixels.
    pub(super) fn of_tile(number: u32, corner: DVec2, size: DVec2) -> Self {
        let (mut object, middle) = (
            Self {
                tag: "object",
                ..Self::default()
            },
            corner + size / 2.0,
        );
        for (name, value) in [("gid", number.into()), ("x", middle.x), ("y", middle.y)] {
            object.set(name, value.to_string());
        }
        object.set("objectalignment", "center".into());
        object
    }

    fn set(&mut self, name: &str, value: String) {
        self.fields
            .push((if name == "type" { "class" } else { name }.into(), value));
    }

    /// Takes the `wanted` fields of `base` that it lacks, and gives about the bytes that they take.
    pub(super) fn inherit_fields(&mut self, base: &Self, wanted: impl Fn(&str) -> bool) -> usize {
        append(&mut self.fields, &base.fields, wanted)
    }

    /// The same, and all of its properties.
    pub(super) fn inherit(&mut self, base: &Self, wanted: impl Fn(&str) -> bool) -> usize {
        self.inherit_fields(base, wanted) + append(&mut self.properties, &base.properties, |_| true)
    }

    /// A field, or nothing.
    pub(super) fn text(&self, name: &str) -> &str {
        find(&self.fields, name)
    }

    /// A field that is a number, or 0.
    pub(super) fn number(&self, name: &str) -> f64 {
        self.text(name).parse().unwrap_or(0.0)
    }

    pub(super) fn pair(&self, x: &str, y: &str) -> DVec2 {
        DVec2::new(self.number(x), self.number(y))
    }

    /// A field that holds points, in XML's form or in JSON's.
    pub(super) fn points(&self, name: &str) -> Vec<DVec2> {
        let words = self
            .text(name)
            .split(|c: char| !c.is_ascii_digit() && !".-+e".contains(c));
        let numbers = Vec::from_iter(words.filter_map(|it| it.parse().ok()).take(MOST_ELEMENTS));
        numbers
            .as_chunks()
            .0
            .iter()
            .map(|&it| DVec2::from(it))
            .collect()
    }

    /// A property that is not blank.
    pub(super) fn property(&self, name: &str) -> Option<&str> {
        Some(find(&self.properties, name)).filter(|it| !it.is_empty())
    }

    /// The same, read by `parse` in lower case. An error says what is `allowed`.
    pub(super) fn parsed_by<T>(
        &self,
        name: &str,
        allowed: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, MazeError> {
        let setting = || format!("the property `{name}` of {}", self.title());
        let refuse = |text| MazeError::setting(setting(), format!("{text:?}"), allowed);
        let read = |text: &str| parse(&text.to_lowercase()).ok_or_else(|| refuse(text.to_owned()));
        self.property(name).map(read).transpose()
    }

    pub(super) fn parsed<T: FromStr>(
        &self,
        name: &str,
        allowed: &str,
    ) -> Result<Option<T>, MazeError> {
        self.parsed_by(name, allowed, |text| text.parse().ok())
    }

    /// What a message calls it, so that it can be found in Tiled.
    pub(super) fn title(&self) -> String {
        match (self.tag, self.text("name")) {
            ("map", _) => "the map".into(),
            ("object", "") => format!("object {} ({:?})", self.text("id"), self.text("class")),
            ("object", name) => format!("object {} ({name:?})", self.text("id")),
            (_, name) => format!("the layer {name:?}"),
        }
    }

    fn add_child(&mut self, mut child: Self) {
        if child.tag != "property" {
            child.fields.shrink_to_fit();
            return self.children.push(child);
        }
        let (name, value) = (
            child.text("name").to_lowercase(),
            child.text("value").into(),
        );
        self.properties.push((name.into(), value));
    }

    fn from_json(json: &RawValue, tag: &'static str, depth: usize) -> Result<Self, MazeError> {
        check_limit(depth + 1, DEEPEST, "the map is nested deeper")?;
        let unfit = |error| MazeError::file(format!("this is not a Tiled map: {error}"));
        let fields: BTreeMap<String, &RawValue> =
            serde_json::from_str(json.get()).map_err(unfit)?;
        let mut element = Self {
            tag,
            ..Self::default()
        };
        for (name, value) in fields {
            let Some(&(tag, _)) = TAGS.iter().find(|it| it.1 == name && !name.is_empty()) else {
                element.set(
                    &name,
                    serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into()),
                );
                continue;
            };
            let is_list = name.ends_with('s');
            let parts = if is_list {
                serde_json::from_str(value.get())
            } else {
                Ok(vec![value])
            };
            // Before version 1.2, a tile set had its tiles and its properties in other forms.
            for part in parts.or_else(|error| {
                if element.tag == "tileset" {
                    Ok(Vec::new())
                } else {
                    Err(unfit(error))
                }
            })? {
                element.add_child(Self::from_json(part, tag, depth + 1)?);
            }
        }
        // A layer has its kind as its `type`, which sorts after its `class`.
        if let Some((_, kind)) = element
            .fields
            .iter()
            .rfind(|it| tag == "layer" && *it.0 == *"class")
        {
            element.tag = ["group", "objectgroup"]
                .into_iter()
                .find(|it| it == kind)
                .unwrap_or(if kind == "tilelayer" { tag } else { "" });
        }
        Ok(element)
    }

    fn from_xml(text: &str) -> Result<Self, MazeError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        // The innermost element that is open, with its text, and those round it.
        let (mut inner, mut outer) = ((Self::default(), String::new()), Vec::new());
        loop {
            let at = text.floor_char_boundary(reader.buffer_position() as usize);
            let refuse =
                |error: quick_xml::Error| Span::whole(text).part(&text[at..]).error(0, error);
            match reader.read_event().map_err(refuse)? {
                Event::Text(more) if !more.trim().is_empty() => inner.1 += &more,
                Event::Start(tag) => {
                    let child = (Self::from_tag(&tag).map_err(refuse)?, String::new());
                    outer.push(std::mem::replace(&mut inner, child));
                    check_limit(outer.len(), DEEPEST, "the map is nested deeper")?;
                }
                Event::End(tag) => {
                    let (mut child, content) =
                        std::mem::replace(&mut inner, outer.pop().unwrap_or_default());
                    let (parent, name) = (&mut inner.0, tag.name());
                    match name.as_ref() {
                        "properties" => parent.properties = child.properties,
                        "tile" if parent.tag != "tileset" => {
                            inner.1 += &format!("{},", child.number("gid"))
                        }
                        "polygon" | "polyline" => {
                            parent.set(name.as_ref(), child.text("points").into())
                        }
                        "tileoffset" => parent.set(
                            "tileoffset",
                            format!("{},{}", child.number("x"), child.number("y")),
                        ),
                        "data" => parent
                            .fields
                            .extend(child.fields.into_iter().chain([("data".into(), content)])),
                        _ if child.tag.is_empty() => {}
                        _ => {
                            child
                                .fields
                                .extend((!content.is_empty()).then(|| ("value".into(), content)));
                            parent.add_child(child);
                        }
                    }
                }
                Event::Eof => {
                    let whole = inner.0.children.pop().filter(|_| outer.is_empty());
                    return whole.ok_or_else(|| {
                        MazeError::file("the file has no whole <map>: is it cut short?")
                    });
                }
                _ => {}
            }
        }
    }

    fn from_tag(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let known = TAGS.iter().find(|it| it.0 == tag.name().as_ref());
        let mut element = Self {
            tag: known.map_or("", |it| it.0),
            ..Self::default()
        };
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            element.set(
                attribute.key.as_ref(),
                attribute.normalized_value(XmlVersion::Implicit1_0)?.into(),
            );
        }
        Ok(element)
    }
}
