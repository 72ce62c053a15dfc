//! The settings panel, built from Bevy UI buttons.

use bevy::prelude::*;
use bevy_maze::{format::Format, prelude::*, tiling::TiledMaze};

use crate::{
    Notice,
    dials::{Dial, Dials},
    saving::Save,
    view::ToggleWalking,
};

/// In logical pixels.
pub const WIDTH: f32 = 350.0;

const HELP: &str = "Drag: orbit   Wheel: zoom   Shift+click: ten steps   Tab: walk, or come back";

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(
            Update,
            (
                press,
                show_dials.run_if(resource_changed::<Dials>),
                show_notice,
            )
                .chain(),
        )
        .add_observer(show_statistics);
}

#[derive(Component)]
pub struct Panel;

#[derive(Component, Clone, Copy)]
enum Action {
    Turn(Dial, i32),
    Walk,
    Save(Format),
}

#[derive(Component)]
struct Reading(Dial);

#[derive(Component)]
struct Statistics;

#[derive(Component)]
struct NoticeText;

fn text(words: &str) -> impl Bundle + use<> {
    (Text::new(words), TextFont::from_font_size(13.0))
}

fn button(words: &str, action: Action) -> impl Bundle + use<> {
    (
        Button,
        action,
        Node {
            padding: UiRect::axes(px(8), px(2)),
            ..default()
        },
        children![text(words)],
    )
}

fn spawn(mut commands: Commands) {
    let column = Node {
        width: px(WIDTH),
        height: percent(100),
        padding: UiRect::all(px(10)),
        row_gap: px(4),
        flex_direction: FlexDirection::Column,
        ..default()
    };
    let row = || Node {
        column_gap: px(4),
        align_items: AlignItems::Center,
        ..default()
    };
    commands
        .spawn((Panel, column, BackgroundColor(Color::srgb(0.09, 0.1, 0.12))))
        .with_children(|panel| {
            for (dial, name) in Dial::all() {
                let reading = (
                    Reading(dial),
                    text(""),
                    TextLayout::new(Justify::Center, LineBreak::NoWrap),
                    Node {
                        min_width: px(144),
                        ..default()
                    },
                );
                let name = (
                    text(name),
                    Node {
                        flex_grow: 1.0,
                        ..default()
                    },
                );
                panel.spawn((
                    dial,
                    row(),
                    children![
                        name,
                        button("<", Action::Turn(dial, -1)),
                        reading,
                        button(">", Action::Turn(dial, 1))
                    ],
                ));
            }
            let saves = [
                (".maze.ron", Format::Ron),
                ("PNG", Format::Png),
                ("SVG", Format::Svg),
            ];
            let [ron, png, svg] = saves.map(|(name, format)| button(name, Action::Save(format)));
            panel.spawn((
                row(),
                children![
                    button("Walk it", Action::Walk),
                    text(" Save"),
                    ron,
                    png,
                    svg
                ],
            ));
            panel.spawn((NoticeText, text(""), TextColor(Color::srgb(1.0, 0.75, 0.3))));
        });
    let corner = |node: Node| {
        let node = Node {
            position_type: PositionType::Absolute,
            right: px(10),
            padding: UiRect::all(px(6)),
            ..node
        };
        (node, BackgroundColor(Color::BLACK.with_alpha(0.6)))
    };
    commands.spawn((
        Statistics,
        text(""),
        corner(Node {
            top: px(10),
            ..default()
        }),
    ));
    commands.spawn((
        text(HELP),
        corner(Node {
            bottom: px(10),
            ..default()
        }),
    ));
}

fn press(
    mut commands: Commands,
    mut buttons: Query<(&Interaction, &Action, &mut BackgroundColor), Changed<Interaction>>,
    mut dials: ResMut<Dials>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    let steps = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) {
        10
    } else {
        1
    };
    for (&interaction, &action, mut color) in &mut buttons {
        color.0 = if interaction == Interaction::None {
            Color::srgb(0.2, 0.23, 0.29)
        } else {
            Color::srgb(0.3, 0.4, 0.6)
        };
        match action {
            _ if interaction != Interaction::Pressed => {}
            Action::Turn(dial, way) => dials.turn(dial, way * steps),
            Action::Walk => commands.trigger(ToggleWalking),
            Action::Save(format) => commands.trigger(Save(format)),
        }
    }
}

fn show_dials(
    mut rows: Query<(&Dial, &mut Node)>,
    mut readings: Query<(&Reading, &mut Text)>,
    dials: Res<Dials>,
) {
    for (&dial, mut node) in &mut rows {
        node.display = if dials.applies(dial) {
            Display::Flex
        } else {
            Display::None
        };
    }
    for (reading, mut text) in &mut readings {
        text.0 = dials.reading(reading.0);
    }
}

fn show_notice(mut text: Single<&mut Text, With<NoticeText>>, notice: Res<Notice>) {
    if notice.is_changed() {
        text.0.clone_from(&notice.0);
    }
}

fn show_statistics(
    _: On<MazeReady>,
    level: Single<(AnyOf<(&Maze, &TiledMaze)>, Option<&Dungeon>)>,
    mut text: Single<&mut Text, With<Statistics>>,
) {
    let ((maze, tiled), dungeon) = *level;
    let Some(stats) = maze.map(Maze::stats).or(tiled.map(TiledMaze::stats)) else {
        return;
    };
    let mut lines = vec![
        ("cells", stats.open_cells),
        ("dead ends", stats.dead_ends),
        ("junctions", stats.junctions),
        ("loops", stats.loops),
        ("regions", stats.regions),
        ("route steps", stats.route_steps.unwrap_or(0)),
        ("route turns", stats.route_turns.unwrap_or(0)),
        (
            "% vertical",
            (100.0 * stats.vertical_share).round() as usize,
        ),
    ];
    lines.extend(
        dungeon
            .into_iter()
            .flat_map(|it| [("rooms", it.rooms().len()), ("doors", it.doors().len())]),
    );
    text.0 = lines
        .iter()
        .map(|(name, count)| format!("{name:<12}{count:>6}"))
        .collect::<Vec<_>>()
        .join("\n");
}
