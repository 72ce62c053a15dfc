//! A map's tree, the same from JSON as from XML.

use std::{collections::BTreeMap, mem::replace, str::FromStr};

use bevy_math::DVec2;
use quick_xml::{Reader, XmlVersion, events::Event};
use serde::de::DeserializeOwned;
use serde_json::{from_str, value::RawValue};

use crate::format::{Span, check_limit, json::syntax};
use crate::grid::MazeError;

/// Limits on the nesting depth, on the number of elements, and on the number of their fields.
const MAX_DEPTH: usize = 32;
pub(super) const MAX_ELEMENTS: usize = 1 << 20;
const MAX_FIELDS: usize = 5_000_000;

/// Each kind of element as XML names it. JSON has them in fields of that name, or of its plural.
const TAGS: &str = "map template layer group objectgroup object tileset tile property";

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

/// The known class that an object or a tile has, by its class or else its name. Empty if none.
pub(super) fn class_of(element: &Element) -> &'static str {
    let classes = "start exit stairs ladder room door key lever spawn prop entrance goal";
    let word = Some(element.text("class").trim()).filter(|it| !it.is_empty());
    let word = word.unwrap_or(element.text("name").trim());
    match classes.split(' ').find(|it| it.eq_ignore_ascii_case(word)) {
        Some("entrance") => "start",
        Some("goal") => "exit",
        // With no height it is a game's own class, and so a spawn point.
        Some("prop") if element.property("height").is_none() => "",
        class => class.unwrap_or(""),
    }
}

fn find<'a>(pairs: &'a Pairs, name: &str) -> &'a str {
    let found = pairs.iter().find(|it| *it.0 == *name && !it.1.is_empty());
    found.map_or("", |it| &it.1)
}

impl Element {
    fn new(name: &str) -> Self {
        let tag = TAGS.split(' ').find(|&it| it == name).unwrap_or("");
        Self {
            tag,
            ..Self::default()
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, MazeError> {
        let count = |signs: [u8; 2]| text.bytes().filter(|it| signs.contains(it)).count();
        let elements = count(*b"<{") - text.matches("</").count();
        check_limit(elements, MAX_ELEMENTS, "the map has more elements")?;
        check_limit(count(*b"=:"), MAX_FIELDS, "the map has more fields")?;
        if text.trim_start().starts_with('<') {
            return Self::from_xml(text);
        }
        let whole = serde_json::from_str(text).map_err(|error| syntax(text, &error))?;
        Self::from_json(whole, "map", 0)
    }

    /// An object for a painted tile, whose middle is in pixels.
    pub(super) fn of_tile(number: u32, middle: DVec2) -> Self {
        let mut object = Self::new("object");
        for (name, value) in [("gid", number.into()), ("x", middle.x), ("y", middle.y)] {
            object.set(name, value.to_string());
        }
        object.set("objectalignment", "center".into());
        object
    }

    fn set(&mut self, name: &str, value: String) {
        let name = if name == "type" { "class" } else { name };
        self.fields.push((name.into(), value));
    }

    /// Copies the `wanted` fields, and with `all` the properties. Returns their rough size.
    pub(super) fn inherit(&mut self, base: &Self, wanted: fn(&str) -> bool, all: bool) -> usize {
        let fields = base.fields.iter().filter(|it| wanted(&it.0));
        let properties = base.properties.iter().filter(|_| all);
        self.fields.extend(fields.clone().cloned());
        self.properties.extend(properties.clone().cloned());
        let sizes = fields.chain(properties).map(|it| it.0.len() + it.1.len());
        base.fields.len() + base.properties.len() + sizes.map(|it| it + 96).sum::<usize>()
    }

    /// A field, or nothing.
    pub(super) fn text(&self, name: &str) -> &str {
        find(&self.fields, name)
    }

    /// A field that is a number, or 0.
    pub(super) fn number(&self, name: &str) -> f64 {
        self.text(name).trim().parse().unwrap_or(0.0)
    }

    pub(super) fn pair(&self, x: &str, y: &str) -> DVec2 {
        DVec2::new(self.number(x), self.number(y))
    }

    /// A field that holds points, in XML's form or in JSON's.
    pub(super) fn points(&self, name: &str) -> Vec<DVec2> {
        let is_between = |c: char| !c.is_ascii_digit() && !".-+e".contains(c);
        let numbers = self.text(name).split(is_between).flat_map(str::parse);
        let numbers = Vec::from_iter(numbers.take(MAX_ELEMENTS));
        Vec::from_iter(numbers.as_chunks().0.iter().map(|&it| DVec2::from(it)))
    }

    /// A property that is not blank.
    pub(super) fn property(&self, name: &str) -> Option<&str> {
        Some(find(&self.properties, name).trim()).filter(|it| !it.is_empty())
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

    pub(super) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, MazeError> {
        self.parsed_by(name, &format!("a {name} in JSON"), |it| from_str(it).ok())
    }

    /// Its name in error messages, by which users can find it in Tiled.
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
        let name = child.text("name").trim().to_lowercase();
        let value = child.text("value").into();
        self.properties.push((name.into(), value));
    }

    fn from_json(json: &RawValue, tag: &str, depth: usize) -> Result<Self, MazeError> {
        check_limit(depth + 1, MAX_DEPTH, "the map is nested deeper")?;
        let unfit = |error| MazeError::file(format!("this is not a Tiled map: {error}"));
        let fields: BTreeMap<String, &RawValue> = from_str(json.get()).map_err(unfit)?;
        let kind = fields.get("type").filter(|_| tag == "layer");
        let kind = kind.map_or(tag, |it| it.get().trim_matches('"'));
        let mut element = Self::new(if kind == "tilelayer" { tag } else { kind });
        for (name, value) in fields {
            let (tag, text) = (name.replace("ies", "y"), value.get());
            let tag = Self::new(tag.trim_end_matches('s')).tag;
            // Before version 1.2, tiles and properties were in objects, which are skipped.
            let parts = match text.as_bytes() {
                [b'[', ..] if !tag.is_empty() && text.contains('{') => {
                    from_str(text).map_err(unfit)?
                }
                [b'{', ..] if tag == name => vec![value],
                _ => Vec::new(),
            };
            if parts.is_empty() {
                element.set(&name, from_str(text).unwrap_or_else(|_| text.into()));
            }
            for part in parts {
                element.add_child(Self::from_json(part, tag, depth + 1)?);
            }
        }
        Ok(element)
    }

    fn from_xml(text: &str) -> Result<Self, MazeError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        // The innermost element that is open, with its text, and those around it.
        let (mut inner, mut outer) = ((Self::default(), String::new()), Vec::new());
        loop {
            let rest = &text[text.floor_char_boundary(reader.buffer_position() as usize)..];
            let refuse = |error: quick_xml::Error| Span::whole(text).part(rest).error(0, error);
            match reader.read_event().map_err(refuse)? {
                Event::Text(more) if !more.trim().is_empty() => inner.1 += &more,
                Event::Start(tag) => {
                    let mut child = Self::new(tag.name().as_ref());
                    for field in tag.attributes().with_checks(false) {
                        let field = field.map_err(|error| refuse(error.into()))?;
                        let value = field.normalized_value(XmlVersion::Implicit1_0);
                        child.set(field.key.as_ref(), value.map_err(refuse)?.into());
                    }
                    outer.push(replace(&mut inner, (child, String::new())));
                    check_limit(outer.len(), MAX_DEPTH, "the map is nested deeper")?;
                }
                Event::End(tag) => {
                    let (mut child, content) = replace(&mut inner, outer.pop().unwrap_or_default());
                    let (parent, name) = (&mut inner.0, tag.name().into_inner());
                    if !content.is_empty() {
                        child.set(if name == "data" { name } else { "value" }, content);
                    }
                    match name {
                        "properties" => parent.properties = child.properties,
                        "tile" if parent.tag.is_empty() => {
                            inner.1 += &format!("{},", child.number("gid"))
                        }
                        "polygon" | "polyline" => parent.set(name, child.text("points").into()),
                        "tileoffset" => parent.set(name, child.pair("x", "y").to_string()),
                        "data" => parent.fields.append(&mut child.fields),
                        _ if child.tag.is_empty() => {}
                        _ => parent.add_child(child),
                    }
                }
                Event::Eof => {
                    let cut = || MazeError::file("found no closing </map>: is the file cut short?");
                    let whole = inner.0.children.pop().filter(|_| outer.is_empty());
                    return whole.ok_or_else(cut);
                }
                _ => {}
            }
        }
    }
}
