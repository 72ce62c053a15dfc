//! The serde forms of a furnishing.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
    ser,
};

use super::{Furnishing, entries::Entries};
#[cfg(feature = "bevy")]
use crate::derives::*;

/// Binary formats hold its RON text, in which fields have names and so can be added.
impl Serialize for Furnishing {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            return self.entries().serialize(out);
        }
        out.serialize_str(&ron::to_string(self.entries()).map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for Furnishing {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let entries = match input.is_human_readable() {
            true => Entries::deserialize(input)?,
            false => ron::from_str(&String::deserialize(input)?).map_err(de::Error::custom)?,
        };
        Ok(entries.into())
    }
}

/// The setting `furnish`. In text it is `false`, `true` for the built-in set, or a furnishing.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(Reflect))]
#[cfg_attr(
    feature = "bevy",
    reflect(opaque, Clone, Default, PartialEq, Serialize, Deserialize)
)]
#[cfg_attr(feature = "bevy", type_path = "bevy_maze::dungeon::furnishing")]
pub(crate) struct Furnish(pub(crate) Option<Furnishing>);

impl Serialize for Furnish {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            any if !out.is_human_readable() => any.serialize(out),
            Some(own) if *own != Furnishing::default() => own.serialize(out),
            other => out.serialize_bool(other.is_some()),
        }
    }
}

impl<'de> Deserialize<'de> for Furnish {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match input.is_human_readable() {
            true => input.deserialize_any(Self(None)),
            false => Option::deserialize(input).map(Self),
        }
    }
}

impl<'de> Visitor<'de> for Furnish {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true, false, or a furnishing with props, groups or purposes")
    }

    fn visit_bool<E>(self, is_furnished: bool) -> Result<Self, E> {
        Ok(Self(is_furnished.then(Furnishing::default)))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self, A::Error> {
        let entries = Entries::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Self(Some(entries.into())))
    }
}
