//! How serde stores a struct that has gained fields since its first release.
//!
//! Text leaves out a new field that has its usual value. Binary formats such as postcard know a
//! field only by its position, and what an old release wrote must still open. So a value that uses
//! nothing new is written as it always was. Any other begins with a marker, a value that the first
//! field never had, and then holds every field.

use serde::{
    de::{DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess},
    ser::{Serialize, SerializeStruct},
};

/// Implements `Serialize` and `Deserialize`.
///
/// The released fields come first, in their order, and the first has the marker after `=`. The new
/// ones follow a `;`, each with its usual value after `=`, and a `#[serde(default)]` that gives the
/// same. The expression after the last `=>` makes the value from the fields.
///
/// After a field, `=> function` has text hold what that gives, and leave the field out on `None`.
/// Serde's own `skip_serializing_if` would leave it out of binary formats too.
#[macro_export]
macro_rules! impl_stored {
    (
        $(#[$whole:meta])*
        $name:ident {
            $(#[$first_serde:meta])* $first:ident: $first_type:ty = $marker:expr,
            $($(#[$old_serde:meta])* $old:ident: $old_type:ty $(=> $old_text:expr)?),*;
            $($(#[$new_serde:meta])* $new:ident: $new_type:ty = $usual:expr $(=> $new_text:expr)?),*
            $(,)?
        } => $make:expr
    ) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                use $crate::generate::stored::Field;
                $(let $new: $new_type = $usual; let $new = self.$new != $new;)*
                let (marker, is_text): ($first_type, _) = ($marker, serializer.is_human_readable());
                let marked = !is_text && ($($new ||)* self.$first == marker);
                $(let bare = Some(&self.$old)$(.and_then($old_text))?;
                let $old = Field::new(is_text, bare, Some(&self.$old));)*
                $(let bare = $new.then_some(&self.$new)$(.and_then($new_text))?;
                let $new = Field::new(is_text, bare, marked.then_some(&self.$new));)*
                let count = [marked, true, $($old.is_written(),)* $($new.is_written()),*];
                let count = count.into_iter().filter(|&is_written| is_written).count();
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                if marked {
                    fields.serialize_field("marker", &marker)?;
                }
                fields.serialize_field(stringify!($first), &self.$first)?;
                $($old.write(stringify!($old), &mut fields)?;)*
                $($new.write(stringify!($new), &mut fields)?;)*
                fields.end()
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, SeqAccess, Visitor, value};

                // It has the type's own name, which RON may spell out.
                #[derive(serde::Deserialize)]
                $(#[$whole])*
                struct $name {
                    $(#[$first_serde])* $first: $first_type,
                    $($(#[$old_serde])* $old: $old_type,)*
                    $($(#[$new_serde])* $new: $new_type,)*
                }

                // For a `#[serde(default)]` on the whole. The `for` lets the bound be false.
                impl Default for $name where for<'any> self::$name: Default {
                    fn default() -> Self {
                        let self::$name { $first, $($old,)* $($new,)* .. } = Default::default();
                        Self { $first, $($old,)* $($new,)* }
                    }
                }

                struct Binary;

                impl<'de> Visitor<'de> for Binary {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        f.write_str(concat!("struct ", stringify!($name)))
                    }

                    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<$name, A::Error> {
                        let map = $crate::generate::stored::WithoutMarker(map);
                        serde::Deserialize::deserialize(value::MapAccessDeserializer::new(map))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<$name, A::Error> {
                        let missing = <A::Error as Error>::missing_field;
                        let marker: $first_type = $marker;
                        let mut first: Option<$first_type> = seq.next_element()?;
                        let marked = first == Some(marker);
                        if marked {
                            first = seq.next_element()?;
                        }
                        Ok($name {
                            $first: first.ok_or_else(|| missing(stringify!($first)))?,
                            $($old: seq.next_element()?.ok_or_else(|| missing(stringify!($old)))?,)*
                            $($new: if marked {
                                seq.next_element()?.ok_or_else(|| missing(stringify!($new)))?
                            } else {
                                $usual
                            },)*
                        })
                    }
                }

                const FIELDS: &[&str] =
                    &["marker", stringify!($first), $(stringify!($old),)* $(stringify!($new)),*];
                let $name { $first, $($old,)* $($new,)* } = if input.is_human_readable() {
                    <$name as serde::Deserialize>::deserialize(input)?
                } else {
                    input.deserialize_struct(stringify!($name), FIELDS, Binary)?
                };
                Ok($make)
            }
        }
    };
}
pub use impl_stored;

/// What is written of one field.
pub enum Field<Text, Binary> {
    Text(Text),
    Binary(Binary),
    LeftOut,
}

impl<Text: Serialize, Binary: Serialize> Field<Text, Binary> {
    pub fn new(is_text: bool, text: Option<Text>, binary: Option<Binary>) -> Self {
        match is_text {
            true => text.map_or(Self::LeftOut, Self::Text),
            false => binary.map_or(Self::LeftOut, Self::Binary),
        }
    }

    pub fn is_written(&self) -> bool {
        !matches!(self, Self::LeftOut)
    }

    pub fn write<S: SerializeStruct>(
        &self,
        name: &'static str,
        fields: &mut S,
    ) -> Result<(), S::Error> {
        match self {
            Self::Text(value) => fields.serialize_field(name, value),
            Self::Binary(value) => fields.serialize_field(name, value),
            Self::LeftOut => Ok(()),
        }
    }
}

/// The fields in a binary format that names them, where the marker says nothing.
pub struct WithoutMarker<A>(pub A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutMarker<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let mut name: Option<String> = self.0.next_key()?;
        if name.as_deref() == Some("marker") {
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

    use super::WithoutMarker;

    // Not in the suite, which has no binary format that names its fields.
    #[test]
    fn a_named_marker_is_skipped() {
        let fields = [("marker", 9_u32), ("cols", 5)].into_iter();
        let map = WithoutMarker(value::MapDeserializer::<_, value::Error>::new(fields));
        let read = BTreeMap::<String, u32>::deserialize(value::MapAccessDeserializer::new(map));
        assert_eq!(read, Ok(BTreeMap::from([("cols".into(), 5)])));
    }
}
