//! All that differs between Bevy 0.19 and 0.20 in the core. The plugin has a module like it.

#[cfg(not(bevy_0_20))]
pub(crate) use bevy_math::prelude as shapes;
#[cfg(bevy_0_20)]
pub(crate) use bevy_shape::prelude as shapes;
