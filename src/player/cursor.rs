//! Captures the cursor while [`PlayerControls`] are being read, and frees it afterwards.

use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions, PrimaryWindow},
};

use super::PlayerControls;

/// Whether controls that capture the cursor have been read in this frame.
#[derive(Resource, Default)]
pub(super) struct CursorInUse(bool);

fn set_captured(cursor: &mut CursorOptions, is_captured: bool) {
    (cursor.grab_mode, cursor.visible) = match is_captured {
        true => (CursorGrabMode::Locked, false),
        false => (CursorGrabMode::None, true),
    };
}

pub(super) fn grab(
    controls: Query<&PlayerControls>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    keys: Option<Res<ButtonInput<KeyCode>>>,
    buttons: Option<Res<ButtonInput<MouseButton>>>,
    #[cfg(feature = "render")] nodes: Query<&Interaction>,
    #[cfg(feature = "render")] widgets: Query<(), With<bevy::ui::Pressed>>,
    mut in_use: ResMut<CursorInUse>,
) {
    let (Some(keys), Some(buttons)) = (keys, buttons) else {
        return;
    };
    let is_clicked = buttons.just_pressed(MouseButton::Left);
    #[cfg(feature = "render")]
    let is_clicked =
        is_clicked && widgets.is_empty() && nodes.iter().all(|&it| it != Interaction::Pressed);
    for controls in controls.iter().filter(|controls| controls.grab_cursor) {
        in_use.0 = true;
        if keys.any_just_pressed(controls.free_cursor.iter().copied()) {
            set_captured(&mut cursor, false);
        } else if is_clicked {
            set_captured(&mut cursor, true);
        }
    }
}

/// Runs outside the player's sets, since with those paused no key could free the cursor.
pub(super) fn release(
    cursors: Query<&mut CursorOptions, With<PrimaryWindow>>,
    mut in_use: ResMut<CursorInUse>,
    mut was_in_use: Local<bool>,
) {
    let is_in_use = std::mem::take(&mut in_use.0);
    if std::mem::replace(&mut *was_in_use, is_in_use) && !is_in_use {
        // A game that has just set the cursor has taken it over.
        for mut cursor in cursors.into_iter().filter(|it| !it.is_changed()) {
            set_captured(&mut cursor, false);
        }
    }
}
