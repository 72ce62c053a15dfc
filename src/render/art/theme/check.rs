use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::Theme;
use crate::grid::MazeError;

impl Theme {
    /// Checks that each field is within its documented range. The plugin does so before it builds.
    pub fn check(&self) -> Result<(), MazeError> {
        for (name, finish) in self.finishes() {
            within(&format!("{name}.metres"), finish.metres, 0.1..=100.0)?;
            within(&format!("{name}.roughness"), finish.roughness, 0.0..=1.0)?;
            color(&format!("{name}.color"), finish.color)?;
            color(&format!("{name}.accent"), finish.accent)?;
        }
        within("relief", self.relief, 0.0..=0.15)?;
        within("occlusion", self.occlusion, 0.0..=1.0)?;
        within("lamp_spacing", self.lamp_spacing as f32, 1.0..=100.0)?;
        within("lamp_range", self.lamp_range, 1.0..=20.0)?;
        color("ambient", self.ambient.into())?;
        color("light", self.light.into())?;
        (self.sky.into_iter().flatten()).try_for_each(|it| color("sky", it))
    }
}

fn color(name: &str, color: Color) -> Result<(), MazeError> {
    // Converting from another colour space may land a hair under zero.
    let channels = color.to_linear().to_f32_array_no_alpha();
    (channels.into_iter()).try_for_each(|it| within(name, (it * 1e3).round() / 1e3, 0.0..=1000.0))
}

fn within(name: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), MazeError> {
    if range.contains(&value) {
        return Ok(());
    }
    let allowed = format!("from {} to {}", range.start(), range.end());
    let name = format!("the theme's {name}");
    Err(MazeError::setting(name, value, allowed))
}
