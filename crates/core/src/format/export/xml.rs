//! What MJCF and SDF share in writing XML.

use std::io::{self, Write};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};
use serde_json::Value;

pub(super) struct Xml<'a>(Writer<&'a mut dyn Write>);

type Attributes<'a> = &'a [(&'a str, &'a str)];

impl<'a> Xml<'a> {
    /// Writes a whole file.
    pub(super) fn document(
        out: &'a mut dyn Write,
        root: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut xml = Self(Writer::new_with_indent(out, ' ', 2));
        xml.0
            .write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        root(&mut xml)?;
        writeln!(xml.0.get_mut())
    }

    pub(super) fn parent(
        &mut self,
        name: &str,
        attributes: Attributes,
        children: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let tag =
            quick_xml::events::BytesStart::new(name).with_attributes(attributes.iter().copied());
        self.0.write_event(Event::Start(tag.borrow()))?;
        children(self)?;
        self.0.write_event(Event::End(tag.to_end()))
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
    Vec::from_iter(values.into_iter().map(|it| round(it).to_string())).join(" ")
}

/// JSON with no character that XML forbids. JSON's own escapes cover all but these two.
pub(super) fn json_text(data: &Value) -> String {
    data.to_string()
        .replace('\u{fffe}', "\\ufffe")
        .replace('\u{ffff}', "\\uffff")
}
