//! Line of sight among props.

use bevy_math::{Dir3, Vec3};
use bevy_maze_core::{geometry::Role, prelude::*, sight::Sight};

use super::{Furnished, assert_no_faults, places::cellar, solids::Solid};
use crate::{compat::shapes::Ray3d, dice::Dice};

#[test]
fn a_bookcase_hides_and_a_table_a_cage_or_a_banner_does_not() {
    for (kind, hides) in [
        ("bookcase", true),
        ("table", false),
        ("cage", false),
        ("banner", false),
    ] {
        let level = cellar(&format!("(prop: {kind:?}, place: center)")).unwrap();
        let sight = Sight::new(&level.maze, &level.layout).unwrap();
        let sight = sight.with_dungeon(&level.dungeon, &|_| false);
        let pose = level.dungeon.props()[0].transform();
        let sees = |y| {
            sight.sees(
                pose * Vec3::new(0.0, y, -2.0),
                pose * Vec3::new(0.0, y, 2.0),
            )
        };
        assert_eq!(
            (sees(1.5), sees(0.5)),
            (!hides, !hides && kind != "table"),
            "{kind}"
        );
    }
}

#[test]
fn rays_stop_at_the_first_opaque_piece() {
    assert_no_faults(22, |seed| {
        let (level, mut dice) = (Furnished::varied(seed), Dice(seed));
        let Furnished {
            maze,
            dungeon,
            layout,
            name,
        } = &level;
        let sight = Sight::new(maze, layout).unwrap();
        let sight = sight.with_dungeon(dungeon, &|_| false);
        let (pieces, mut solids) = (level.pieces(&[]), Vec::new());
        for piece in &pieces {
            let prop = match &piece.role {
                Role::Prop(prop) if prop.see_through => continue,
                Role::Door(door) if door.kind == DoorKind::Window => continue,
                Role::Prop(prop) => Some(prop.id),
                _ => None,
            };
            solids.extend(Solid::of_piece(piece).into_iter().map(|it| (it, prop)));
        }
        let cells = Vec::from_iter(dungeon.rooms().iter().flat_map(Room::cells));
        let (mut faults, mut props_hit) = (Vec::new(), 0);
        for _ in 0..800 {
            let [x, z] = [(); 2].map(|()| dice.real(-0.49, 0.49) * layout.corridor());
            let from = layout.cell_center(dice.pick(&cells)) + Vec3::new(x, dice.real(0.1, 2.0), z);
            // Many run along an axis, or in the plane of two.
            let way = [1.0, 0.2, 1.0].map(|it| dice.real(-it, it) * dice.pick(&[0.0, 1.0, 1.0]));
            let Ok(way) = Dir3::new(way.into()) else {
                continue;
            };
            let range = dice.pick(&[f32::INFINITY, f32::MAX, 4.0]);
            let hit = sight.cast_ray(Ray3d::new(from, way), range);
            if hit.is_some_and(|it| maze.stairs_at(layout.cell_at(it.point)).is_some()) {
                continue;
            }
            let first = |margin| {
                let all = solids.iter().map(|it| it.0.cast(from, *way, margin));
                all.fold(range, f32::min)
            };
            let (found, prop) = hit.map_or((range, None), |it| (it.distance, it.prop));
            let is_named = prop.is_none_or(|id| {
                let solid = solids.iter().find(|it| it.1 == Some(id));
                solid.is_some_and(|it| it.0.cast(from, *way, 0.002) <= found)
            });
            let (least, most) = (first(0.002), first(-0.002));
            let sees = |distance: f32| sight.sees(from, from + way * distance);
            if !(is_named && (least..=most).contains(&found))
                || prop.is_some() && (sees(most + 0.01) || least > 0.01 && !sees(least - 0.01))
            {
                faults.push(format!(
                    "{name}: {from} {way:?}: {hit:?}, not {least} to {most}"
                ));
            }
            props_hit += u32::from(prop.is_some());
        }
        assert!(props_hit > 10, "{name}: {props_hit}");
        faults
    });
}
