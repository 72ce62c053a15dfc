//! How serde treats settings that may be left out.
//!
//! Text has them bare, as `seed: 7`, or not at all, and may also say `None`, `Some(7)` or `null`.
//! Binary formats such as postcard know a field only by its position, so they hold every one.

use std::{any::type_name, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{
        Error, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

/// Implements `Serialize` for a struct, whose fields must be listed in the order in which they are read.
///
/// With `field => function`, text holds what the function returns, and omits the field on `None`.
/// Serde's own `skip_serializing_if` would omit it from binary formats too. A value in brackets
/// after the name is the [tag](crate::migrate::Tag) that binary formats begin with.
#[macro_export]
#[doc(hidden)]
macro_rules! impl_serialize {
    ($name:ident $fields:tt) => { $crate::impl_serialize!($name [None::<()>] $fields); };
    ($name:ident [$tag:expr] { $($field:ident $(=> $in_text:expr)?),* $(,)? }) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let is_text = serializer.is_human_readable();
                let tag = if is_text { None } else { $tag };
                $(let $field = Some(&self.$field)$(.and_then($in_text))?;)*
                let count = tag.iter().len() $(+ usize::from(!is_text || $field.is_some()))*;
                let mut fields = serializer.serialize_struct(stringify!($name), count)?;
                if let Some(tag) = &tag {
                    fields.serialize_field($crate::migrate::TAG_FIELD, tag)?;
                }
                $(match &$field {
                    _ if !is_text => fields.serialize_field(stringify!($field), &self.$field)?,
                    Some(bare) => fields.serialize_field(stringify!($field), bare)?,
                    None => fields.skip_field(stringify!($field))?,
                })*
                fields.end()
            }
        }
    };
}

/// For serde's `deserialize_with`. The field also needs a default.
pub(crate) fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    if deserializer.is_human_readable() {
        // Asked for an option, RON would refuse a bare value.
        deserializer.deserialize_any(BareOrOption(PhantomData))
    } else {
        Option::deserialize(deserializer)
    }
}

/// The same for an enum or a struct, whose bare name or `()` RON gives only when it is asked for one.
pub(crate) fn named<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    if deserializer.is_human_readable() {
        T::deserialize(deserializer).map(Some)
    } else {
        Option::deserialize(deserializer)
    }
}

struct BareOrOption<T>(PhantomData<T>);

macro_rules! visit_bare {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<Option<T>, E> {
            self.visit_some(value.into_deserializer())
        }
    )*};
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for BareOrOption<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the setting's value, or None")
    }

    visit_bare!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Option<T>, A::Error> {
        self.visit_some(SeqAccessDeserializer::new(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Option<T>, A::Error> {
        self.visit_some(MapAccessDeserializer::new(fields))
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Option<T>, D::Error> {
        T::deserialize(value).map(Some)
    }

    fn visit_none<E: Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    /// JSON's `null` comes here. So does any bare word in RON, where `locks: three` is a mistake.
    fn visit_unit<E: Error>(self) -> Result<Option<T>, E> {
        if type_name::<E>() == type_name::<ron::Error>() {
            let found = Unexpected::Other("a bare word or `()`");
            return Err(E::invalid_type(found, &self));
        }
        Ok(None)
    }
}
