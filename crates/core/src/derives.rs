//! Bevy's derive macros, and the type data that their `reflect` attributes name.

pub(crate) use bevy_asset::Asset;
pub(crate) use bevy_ecs::{component::Component, reflect::ReflectComponent};
pub(crate) use bevy_reflect::{TypePath, prelude::*};
