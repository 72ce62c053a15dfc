use bevy_maze::render::Theme;
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ThemeName {
    Keep,
    Garden,
    Cave,
    Chamber,
    Crypt,
    Sewer,
}

impl ThemeName {
    pub fn theme(self) -> Theme {
        match self {
            Self::Keep => Theme::keep(),
            Self::Garden => Theme::garden(),
            Self::Cave => Theme::cave(),
            Self::Chamber => Theme::chamber(),
            Self::Crypt => Theme::crypt(),
            Self::Sewer => Theme::sewer(),
        }
    }

    pub fn next(self) -> Self {
        let all = Self::value_variants();
        all[(self as usize + 1) % all.len()]
    }
}
