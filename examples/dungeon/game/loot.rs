//! The use key takes the treasure or smashes the barrel in front of the player, which is loud.

use bevy::prelude::*;
use bevy_maze::{prelude::*, world::Used};

use super::{Gold, News, Noise};

/// How far the player reaches, to the middle of a prop, in metres.
const REACH: f32 = 2.0;

pub fn plugin(app: &mut App) {
    app.add_observer(loot);
}

fn gold_in(prop: &Prop) -> Option<u32> {
    match prop.kind.as_str() {
        "treasure_chest" | "gold_pile" | "jewels" => Some(25),
        "barrel" | "crate" | "urn" | "coins" => Some(2),
        _ => None,
    }
}

fn loot(
    used: On<Used>,
    mut commands: Commands,
    bodies: Query<&GlobalTransform>,
    props: Query<(Entity, &Prop, &GlobalTransform)>,
    mut purse: ResMut<Gold>,
    mazes: Mazes,
) -> Result {
    let body = bodies.get(used.entity)?;
    let hand = body.translation() + body.forward() * REACH / 2.0;
    let within_reach = props.iter().filter_map(|(entity, prop, place)| {
        let distance = place.translation().distance(hand);
        (distance < 0.75 * REACH).then_some((distance, entity, gold_in(prop)?))
    });
    if let Some((_, entity, gold)) = within_reach.min_by(|a, b| a.0.total_cmp(&b.0)) {
        // It stays gone when its chunk is streamed in again, and in a save. Routes use its floor.
        commands.entity(entity).despawn();
        let gold = gold * (mazes.get(used.maze).and_then(|it| it.depth()).unwrap_or(0) + 1);
        purse.0 += gold;
        commands.trigger(Noise(body.translation(), 36.0));
        commands.trigger(News(format!("{gold} gold!")));
    }
    Ok(())
}
