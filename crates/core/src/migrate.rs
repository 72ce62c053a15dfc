//! Reads what earlier releases stored. Only the current format is ever written.
//!
//! Each format has only added fields, so a migration gives the missing ones their defaults:
//!
//! | stored as | how the format is known |
//! |---|---|
//! | a JSON or RON level, or a save | its `format` field, which is a [`Version`] |
//! | a scene, or a value in a text format | fields have names: see `serde(default)` and `reflect(default)` |
//! | a value in a binary format such as postcard | a leading [`Tag`]. A value with none has the fields of format 1 |

use std::collections::BTreeSet;

use bevy_math::Vec2;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeSeed, Error, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess},
};

use crate::grid::MazeError;

/// The format that is written.
pub const FORMAT: u32 = 3;

/// The name of the tag, in a binary format that names its fields.
pub const TAG_FIELD: &str = "marker";

/// The `format` field of a file or a save. Reading it fails for a newer format, and otherwise
/// gives the current one, to which the rest is migrated.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Version(u32);

impl Version {
    /// The version of everything that is written.
    pub const CURRENT: Self = Self(FORMAT);

    /// Returns an error unless this release can read the format.
    pub(crate) fn check(format: u32) -> Result<(), MazeError> {
        match format {
            1..=FORMAT => Ok(()),
            0 => Err(MazeError::setting("format", 0, "a number from 1")),
            _ => Err(MazeError::file(format!(
                "format version {format} is newer than this bevy_maze, which reads up to version {FORMAT}"
            ))),
        }
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let is_binary = !input.is_human_readable();
        let version = Self(u32::deserialize(input)?);
        if is_binary && version.tagged_format().is_some() {
            return Ok(version);
        }
        Self::check(version.0).map_err(D::Error::custom)?;
        Ok(Self::CURRENT)
    }
}

/// The one field that every JSON and RON level has, to read when the rest cannot be.
#[derive(Deserialize)]
#[serde(rename = "Level")]
pub(crate) struct Header {
    pub(crate) format: u32,
}

/// The type of a struct's first field, which can also stand for a format.
///
/// Binary values of format 1 begin with their first field and no version. So later formats begin
/// with a value that this field never had.
pub trait Tag: PartialEq + Sized {
    /// The tag of a format, from 2 on.
    fn tag(format: u32) -> Self;

    /// The format that this value is the tag of, if any.
    fn tagged_format(&self) -> Option<u32> {
        (2..=FORMAT).rfind(|&format| *self == Self::tag(format))
    }
}

impl Tag for u32 {
    fn tag(format: u32) -> Self {
        Self::MAX - (format - 2)
    }
}

impl Tag for Version {
    fn tag(format: u32) -> Self {
        Self(u32::tag(format))
    }
}

impl Tag for String {
    fn tag(format: u32) -> Self {
        "\0".repeat(format as usize - 1)
    }
}

impl Tag for Vec2 {
    fn tag(format: u32) -> Self {
        Self::MAX / (format - 1) as f32
    }
}

impl<T: Tag> Tag for Vec<T> {
    fn tag(format: u32) -> Self {
        vec![T::tag(format)]
    }
}

impl<T: Tag + Ord> Tag for BTreeSet<T> {
    fn tag(format: u32) -> Self {
        Self::from([T::tag(format)])
    }
}

impl<T: Tag> Tag for Option<T> {
    fn tag(format: u32) -> Self {
        Some(T::tag(format))
    }
}

/// Implements `Serialize` and `Deserialize` for a struct that has gained fields.
///
/// The fields of format 1 come first, in their order. Each later group begins with `; since N:`, and
/// gives its fields' defaults after `=`, which their `serde(default)` must match. Text leaves such a
/// field out while it has its default. `=> function` is as in [`impl_serialize`](crate::impl_serialize).
/// A last `=> expression` builds the value, if its fields alone do not.
#[macro_export]
#[doc(hidden)]
macro_rules! impl_versioned {
    (@build $fields:expr) => { $fields };
    (@build $fields:expr, $own:expr) => { $own };
    (
        $(#[$whole:meta])*
        $name:ident {
            $(#[$first_serde:meta])* $first:ident: $first_type:ty,
            $($(#[$old_serde:meta])* $old:ident: $old_type:ty $(=> $in_text:expr)?),*
            $(; since $since:literal: $($(#[$new_serde:meta])* $new:ident: $new_type:ty = $default:expr),*)*
        } $(=> $build:expr)?
    ) => {
        $crate::impl_serialize!($name [Some(<$first_type as $crate::migrate::Tag>::tag($crate::migrate::FORMAT))] {
            $first, $($old $(=> $in_text)?,)*
            $($($new => |it| $crate::migrate::unless_equal(it, $default),)*)*
        });

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use serde::de::{MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
                use $crate::migrate::{TAG_FIELD, Tag, WithoutTag, next_field};

                // It has the type's own name, which RON may spell out.
                #[derive(serde::Deserialize)]
                $(#[$whole])*
                struct $name {
                    $(#[$first_serde])* $first: $first_type,
                    $($(#[$old_serde])* $old: $old_type,)*
                    $($($(#[$new_serde])* $new: $new_type,)*)*
                }

                // For a `#[serde(default)]` on the whole. The `for` lets the bound be false.
                impl Default for $name where for<'any> self::$name: Default {
                    fn default() -> Self {
                        let self::$name { $first, $($old,)* $($($new,)*)* .. } = Default::default();
                        Self { $first, $($old,)* $($($new,)*)* }
                    }
                }

                struct Binary;

                impl<'de> Visitor<'de> for Binary {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str(concat!("struct ", stringify!($name)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<$name, A::Error> {
                        serde::Deserialize::deserialize(MapAccessDeserializer::new(WithoutTag(map)))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        let first: $first_type = next_field(&mut seq)?;
                        let format = first.tagged_format().unwrap_or(1);
                        Ok($name {
                            $first: if format > 1 { next_field(&mut seq)? } else { first },
                            $($old: next_field(&mut seq)?,)*
                            $($($new: if format >= $since { next_field(&mut seq)? } else { $default },)*)*
                        })
                    }
                }

                const FIELDS: &[&str] =
                    &[TAG_FIELD, stringify!($first), $(stringify!($old),)* $($(stringify!($new),)*)*];
                let $name { $first, $($old,)* $($($new,)*)* } = match input.is_human_readable() {
                    true => serde::Deserialize::deserialize(input)?,
                    false => input.deserialize_struct(stringify!($name), FIELDS, Binary)?,
                };
                Ok($crate::impl_versioned!(@build Self { $first, $($old,)* $($($new,)*)* } $(, $build)?))
            }
        }
    };
}

/// A field's value, unless it is the default.
pub fn unless_equal<T: PartialEq>(value: &T, default: T) -> Option<&T> {
    (*value != default).then_some(value)
}

/// The next field of a struct in a binary format.
pub fn next_field<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
) -> Result<T, A::Error> {
    (fields.next_element()?).ok_or_else(|| A::Error::custom("the stored value ends too early"))
}

/// The fields in a binary format that names them, and so needs no tag.
pub struct WithoutTag<A>(pub A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutTag<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let mut name: Option<String> = self.0.next_key()?;
        if name.as_deref() == Some(TAG_FIELD) {
            self.0.next_value::<IgnoredAny>()?;
            name = self.0.next_key()?;
        }
        (name.map(|name| seed.deserialize(name.into_deserializer()))).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::de::{Deserialize, value};

    use super::WithoutTag;

    // Not in the suite, which has no binary format that names its fields.
    #[test]
    fn a_named_tag_is_skipped() {
        let fields = [("marker", 9_u32), ("cols", 5)].into_iter();
        let map = WithoutTag(value::MapDeserializer::<_, value::Error>::new(fields));
        let read = BTreeMap::<String, u32>::deserialize(value::MapAccessDeserializer::new(map));
        assert_eq!(read, Ok(BTreeMap::from([("cols".into(), 5)])));
    }
}
