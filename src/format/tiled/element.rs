//! A map's tree, the same from JSON as from XML.

use std::{collections::BTreeMap, str::FromStr};

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use serde_json::value::RawValue;

use crate::{
    format::{decode::Span, json::syntax},
    grid::MazeError,
};

/// The deepest nesting, and the most layers, objects and properties together.
const DEEPEST: usize = 32;
const MOST_ELEMENTS: usize = 1 << 21;

/// A map, a layer, an object or a property. Every value is text.
#[derive(Default)]
pub(super) struct Element {
    fields: BTreeMap<String, String>,
    /// By their names in lower case.
    properties: BTreeMap<String, String>,
    pub(super) children: Vec<Element>,
}

fn too_deep() -> MazeError {
    MazeError::file(format!(
        "the map is nested deeper than the limit of {DEEPEST}"
    ))
    .past_limit()
}

impl Element {
    pub(super) fn parse(text: &str) -> Result<Self, MazeError> {
        if text.bytes().filter(|it| b"<{".contains(it)).count() > MOST_ELEMENTS {
            let reason = format!("the map has more parts than the limit of {MOST_ELEMENTS}");
            return Err(MazeError::file(reason).past_limit());
        } else if text.trim_start().starts_with('<') {
            return Self::from_xml(text);
        }
        let whole: &RawValue = serde_json::from_str(text).map_err(|error| syntax(text, &error))?;
        Self::from_json(whole, 0)
    }

    /// A field, or nothing.
    pub(super) fn text(&self, name: &str) -> &str {
        self.fields.get(name).map_or("", |it| it)
    }

    /// A field that is a number, or 0.
    pub(super) fn number(&self, name: &str) -> f64 {
        self.text(name).trim().parse().unwrap_or(0.0)
    }

    /// A property that is not blank.
    pub(super) fn property(&self, name: &str) -> Option<&str> {
        self.properties
            .get(name)
            .map(|it| it.trim())
            .filter(|it| !it.is_empty())
    }

    /// The same, read by `parse` in lower case. An error says what is `allowed`.
    pub(super) fn parsed_by<T>(
        &self,
        name: &str,
        allowed: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, MazeError> {
        let refuse = |text: &str| {
            MazeError::setting(
                format!("the property `{name}` of {}", self.title()),
                format!("{text:?}"),
                allowed,
            )
        };
        (self
            .property(name)
            .map(|text| parse(&text.to_lowercase()).ok_or_else(|| refuse(text))))
        .transpose()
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
        match self.text("type") {
            _ if self.fields.contains_key("tilewidth") => "the map".into(),
            "tilelayer" | "objectgroup" | "group" => format!("the layer {:?}", self.text("name")),
            _ => {
                let words = ["name", "type", "class"].map(|it| self.text(it));
                let word = words.into_iter().find(|it| !it.is_empty());
                format!("object {} ({:?})", self.text("id"), word.unwrap_or(""))
            }
        }
    }

    fn add_property(&mut self, mut property: Self) {
        let value = property.fields.remove("value").unwrap_or_default();
        self.properties
            .insert(property.text("name").trim().to_lowercase(), value);
    }

    fn from_json(json: &RawValue, depth: usize) -> Result<Self, MazeError> {
        (depth < DEEPEST).then_some(()).ok_or_else(too_deep)?;
        let unfit = |error| MazeError::file(format!("this is not a Tiled map: {error}"));
        let mut element = Self::default();
        for (name, value) in
            serde_json::from_str::<BTreeMap<String, &RawValue>>(json.get()).map_err(unfit)?
        {
            if !matches!(name.as_str(), "layers" | "objects" | "properties") {
                let text = serde_json::from_str(value.get()).unwrap_or_else(|_| value.get().into());
                element.fields.insert(name, text);
                continue;
            }
            for part in serde_json::from_str::<Vec<&RawValue>>(value.get()).map_err(unfit)? {
                match Self::from_json(part, depth + 1)? {
                    part if name == "properties" => element.add_property(part),
                    part => element.children.push(part),
                }
            }
        }
        Ok(element)
    }

    fn from_xml(text: &str) -> Result<Self, MazeError> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut open = vec![Self::default()];
        loop {
            let at = text.floor_char_boundary(reader.buffer_position() as usize);
            let refuse =
                |error: quick_xml::Error| Span::whole(text).part(&text[at..]).error(0, error);
            let mut add_text = |more: &str| {
                let element = open.last_mut().expect("the root is never closed");
                element
                    .fields
                    .entry("value".into())
                    .or_default()
                    .push_str(more);
            };
            match reader.read_event().map_err(refuse)? {
                Event::Text(more) if !more.trim().is_empty() => add_text(&more),
                Event::Start(_) if open.len() > DEEPEST => return Err(too_deep()),
                Event::Start(tag) => open.push(Self::from_tag(&tag).map_err(refuse)?),
                Event::End(tag) => {
                    let child = open.pop().expect("the reader pairs the tags");
                    open.last_mut()
                        .expect("the root is never closed")
                        .adopt(tag.name().as_ref(), child);
                }
                Event::Eof => {
                    let cut_short =
                        || MazeError::file("the file has no whole <map>: is it cut short?");
                    return open.swap_remove(0).children.pop().ok_or_else(cut_short);
                }
                _ => {}
            }
        }
    }

    fn from_tag(tag: &BytesStart) -> Result<Self, quick_xml::Error> {
        let mut element = Self::default();
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element
                .fields
                .insert(attribute.key.as_ref().into(), value.into());
        }
        Ok(element)
    }

    /// Puts an XML element where JSON has it.
    fn adopt(&mut self, tag: &str, mut child: Self) {
        match tag {
            "property" => self.add_property(child),
            "properties" => self.properties = child.properties,
            "tile" => {
                *self.fields.entry("value".into()).or_default() +=
                    &format!("{},", child.number("gid"))
            }
            "data" => {
                self.fields.insert(
                    "data".into(),
                    child.fields.remove("value").unwrap_or_default(),
                );
                self.fields.append(&mut child.fields);
            }
            "layer" | "objectgroup" | "group" => {
                child.fields.insert(
                    "type".into(),
                    if tag == "layer" { "tilelayer" } else { tag }.into(),
                );
                self.children.push(child);
            }
            "map" | "object" => self.children.push(child),
            _ => {}
        }
    }
}
