use bevy::prelude::*;

/// The text in the top left corner.
#[derive(Component)]
pub struct Status;

/// Spawns [`Status`], and the list of controls along the bottom.
pub fn spawn_status(commands: &mut Commands, controls: &str) {
    let left = Node {
        left: px(12),
        ..default()
    };
    commands.spawn((
        Status,
        label(
            "",
            16.0,
            Node {
                top: px(12),
                ..left.clone()
            },
        ),
    ));
    commands.spawn(label(
        controls,
        12.0,
        Node {
            bottom: px(12),
            ..left
        },
    ));
}

/// Text on a dark background, positioned by `node`.
pub fn label(text: &str, size: f32, node: Node) -> impl Bundle + use<> {
    (
        Text::new(text),
        TextFont::from_font_size(size),
        BackgroundColor(Color::BLACK.with_alpha(0.5)),
        Node {
            border_radius: BorderRadius::all(px(4)),
            position_type: PositionType::Absolute,
            padding: UiRect::axes(px(10), px(6)),
            max_width: percent(96),
            ..node
        },
    )
}
