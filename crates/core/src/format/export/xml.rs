//! What MJCF and SDF share in writing XML.

use std::io::{self, Write};

use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event},
};
use serde_json::Value;

/// A document, and the names of its elements that are still open.
pub(super) struct Xml<'a>(Writer<&'a mut dyn Write>, Vec<&'static str>);

type Attributes<'a> = &'a [(&'a str, &'a str)];

impl<'a> Xml<'a> {
    pub(super) fn new(out: &'a mut dyn Write) -> io::Result<Self> {
        let mut writer = Writer::new_with_indent(out, ' ', 2);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        Ok(Self(writer, Vec::new()))
    }

    pub(super) fn open(&mut self, name: &'static str, attributes: Attributes) -> io::Result<()> {
        self.1.push(name);
        let tag = BytesStart::new(name).with_attributes(attributes.iter().copied());
        self.0.write_event(Event::Start(tag))
    }

    /// Closes the innermost element of this name and all that are open inside it.
    /// Closing the root ends the file.
    pub(super) fn close(&mut self, name: &str) -> io::Result<()> {
        while let Some(open) = self.1.pop() {
            self.0.write_event(Event::End(BytesEnd::new(open)))?;
            if open == name && !self.1.is_empty() {
                return Ok(());
            }
        }
        writeln!(self.0.get_mut())
    }

    pub(super) fn empty(&mut self, name: &str, attributes: Attributes) -> io::Result<()> {
        let (element, attributes) = (self.0.create_element(name), attributes.iter().copied());
        element.with_attributes(attributes).write_empty().map(drop)
    }

    pub(super) fn text(&mut self, name: &str, text: &str) -> io::Result<()> {
        let element = self.0.create_element(name);
        element.write_text_content(BytesText::new(text)).map(drop)
    }
}

/// To the micrometre, with spaces between.
pub(super) fn numbers(values: impl IntoIterator<Item = f32>) -> String {
    let round = |value: f32| ((f64::from(value) * 1e6).round() / 1e6) as f32 + 0.0;
    values.into_iter().map(round).join(" ")
}

/// JSON with no character that XML forbids. JSON's own escapes cover all but these two.
pub(super) fn json_text(data: &Value) -> String {
    data.to_string()
        .replace('\u{fffe}', "\\ufffe")
        .replace('\u{ffff}', "\\uffff")
}
