//! Sight with no `App`. `world::sight` holds rays against the engines, and here rays judge views.

use std::{collections::BTreeSet, f32::consts::TAU};

use bevy_math::{Dir3, Vec2, Vec3, Vec3Swizzles, vec3};
use bevy_maze_core::{prelude::*, sight::Sight};

use crate::{compat::shapes::Ray3d, dice::Dice, gallery::gatehouse};

fn at(col: i32, row: i32, floor: i32) -> Cell {
    Cell::new(col, row, floor)
}

fn eye(cell: Cell) -> Vec3 {
    MazeLayout::default().cell_center(cell) + Vec3::Y * 1.5
}

#[test]
fn windows_and_open_doors_let_sight_through_and_tall_rooms_are_hollow() {
    let ((maze, dungeon), layout) = (gatehouse(), MazeLayout::default().with_roof(true));
    let shut = Sight::new(&maze, &layout)
        .unwrap()
        .with_dungeon(&dungeon, &|_| false);
    let open = shut.clone().with_dungeon(&dungeon, &|_| true);
    let across =
        |sight: &Sight| [0, 1, 2, 3].map(|row| sight.sees(eye(at(4, row, 0)), eye(at(5, row, 0))));
    assert_eq!(across(&shut), [true, false, false, false]);
    assert_eq!(across(&open), [true, true, false, true]);
    let cast = |cell, way| {
        shut.cast_ray(Ray3d::new(eye(cell), way), f32::INFINITY)
            .unwrap()
    };
    // A secret is flush with the wall, and a leaf half as thick.
    for (row, distance, door) in [(1, 1.35, Some(1)), (2, 1.35, None), (3, 1.425, Some(2))] {
        let hit = cast(at(4, row, 0), Dir3::X);
        assert!((hit.distance - distance).abs() < 1e-4, "{hit:?}");
        assert_eq!((hit.door, hit.normal), (door.map(DoorId), Dir3::NEG_X));
    }
    assert!((cast(at(1, 1, 0), Dir3::Y).point.y - 5.8).abs() < 1e-4);
    assert!((cast(at(6, 3, 0), Dir3::Y).point.y - 2.8).abs() < 1e-4);
}

#[test]
fn points_on_surfaces_are_in_front_of_them() {
    let ((maze, _), layout) = (gatehouse(), MazeLayout::default().with_roof(true));
    let (sight, mut dice) = (Sight::new(&maze, &layout).unwrap(), Dice(1));
    assert!(sight.sees(
        layout.cell_center(at(5, 0, 1)),
        layout.cell_center(at(8, 3, 1))
    ));
    for _ in 0..2000 {
        let from = eye(dice.pick(&[at(5, 5, 0), at(7, 1, 0), at(8, 5, 1)]));
        let way = Dir3::new(Vec3::from([(); 3].map(|()| dice.real(-1.0, 1.0)))).unwrap();
        let hit = sight
            .cast_ray(Ray3d::new(from, way), f32::INFINITY)
            .unwrap();
        assert!(
            sight.sees(from, hit.point) && sight.sees(hit.point, from),
            "{hit:?}"
        );
        assert!(hit.normal.dot(*way) < 0.0);
        assert_eq!(
            sight.cast_ray(Ray3d::new(from, way), hit.distance - 0.001),
            None
        );
    }
}

/// The cells whose inside some rays pass through.
fn swept(
    sight: &Sight,
    layout: &MazeLayout,
    from: Vec3,
    rays: impl Iterator<Item = Vec3>,
    range: f32,
) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    for way in rays.map(|way| Dir3::new(way).unwrap()) {
        let ray = Ray3d::new(from, way);
        let end = sight.cast_ray(ray, range).map_or(range, |hit| hit.distance);
        // Back from its end, where it may only just have come into a cell.
        for step in 0..(end / 0.5) as usize {
            let point = ray.get_point(end - 0.001 - 0.5 * step as f32);
            let cell = layout.cell_at(point);
            let offset = point - layout.cell_center(cell);
            if offset.xz().abs().max_element() < 1.35 && (0.0..2.8).contains(&offset.y) {
                cells.insert(cell);
            }
        }
    }
    cells
}

fn somewhere_in(cell: Cell, dice: &mut Dice) -> Vec3 {
    eye(cell) + Vec3::from([(); 3].map(|()| dice.real(-1.25, 1.25)))
}

#[test]
fn a_view_of_its_own_floor_has_just_the_cells_that_rays_reach() {
    let (layout, mut dice) = (MazeLayout::default(), Dice(2));
    let mut field = Maze::new(MazeSize::new(12, 12, 1)).unwrap();
    for cell in field
        .size()
        .cells()
        .filter(|cell| cell.col < 11 && cell.row < 11)
    {
        for side in [Direction::East, Direction::South] {
            if dice.below(7) > 0 {
                field.open(cell, side).unwrap();
            }
        }
    }
    let endless = EndlessMaze::new(3);
    let (maze, dungeon) = DungeonConfig::new(20, 20).with_seed(4).generate().unwrap();
    let rooms: Vec<Cell> = dungeon.rooms().iter().flat_map(Room::cells).collect();
    let cells: Vec<Cell> = field.size().cells().collect();
    let sights = [
        (Sight::new(&field, &layout).unwrap(), &cells),
        (Sight::new(&endless, &layout).unwrap(), &cells),
        (
            Sight::new(&maze, &layout)
                .unwrap()
                .with_dungeon(&dungeon, &|door| door.0 % 2 == 0),
            &rooms,
        ),
    ];
    let (mut listed, mut unreached) = (0, 0);
    for (sight, cells) in sights.iter().cycle().take(45) {
        let from = somewhere_in(dice.pick(cells), &mut dice);
        let (heading, angle) = (dice.real(0.0, TAU), dice.real(0.3, 1.5 * TAU).min(TAU));
        let way = |turn: f32| vec3((heading + turn).cos(), 0.0, (heading + turn).sin());
        let (range, rays) = (dice.real(3.0, 30.0), 2000);
        let fan = || (0..rays).map(|it| way(angle * ((it as f32 + 0.5) / rays as f32 - 0.5)));
        let view = BTreeSet::from_iter(sight.cells_in_view(from, way(0.0), angle, range));
        let reached = swept(sight, &layout, from, fan(), range + 4.0);
        for cell in &reached {
            let gap = ((from - eye(*cell)).xz().abs() - 1.35)
                .max(Vec2::ZERO)
                .length();
            // One that begins within the range may be seen only beyond it.
            assert!(
                gap < range + 0.01 || !view.contains(cell),
                "{cell} from {from}"
            );
        }
        let lacking = swept(sight, &layout, from, fan(), range);
        assert!(lacking.is_subset(&view), "{lacking:?} {view:?} from {from}");
        listed += view.len();
        unreached += view.difference(&reached).count();
    }
    // The rays miss a few slivers.
    assert!(
        listed > 400 && unreached * 50 < listed,
        "{unreached} of {listed}"
    );
}

#[test]
fn a_view_lacks_no_cell_of_another_floor_and_adds_few() {
    let ((maze, dungeon), mut dice) = (gatehouse(), Dice(5));
    let (mut elsewhere, mut unreached) = (0, 0);
    for (at, roof) in [
        at(7, 1, 0),
        at(7, 1, 1),
        at(5, 5, 0),
        at(8, 5, 1),
        at(1, 1, 0),
        at(5, 0, 0),
        at(4, 3, 3),
    ]
    .into_iter()
    .flat_map(|cell| [(cell, true), (cell, false)])
    {
        let layout = MazeLayout::default().with_roof(roof);
        let sight = Sight::new(&maze, &layout)
            .unwrap()
            .with_dungeon(&dungeon, &|_| false);
        let from = somewhere_in(at, &mut dice);
        let rays =
            (0..8000).map(|_| Vec3::from([1.0, 0.6, 1.0].map(|most| dice.real(-most, most))));
        let mut reached = swept(&sight, &layout, from, rays, 30.0);
        reached.retain(|&cell| {
            maze.contains(cell)
                && (!maze.is_solid(cell)
                    || dungeon.room_under(cell).is_some() && (cell.col, cell.row) != (2, 2))
        });
        let view = BTreeSet::from_iter(sight.cells_in_view(from, Vec3::ZERO, TAU, 30.0));
        assert!(
            reached.is_subset(&view),
            "{:?} from {from}",
            reached.difference(&view)
        );
        elsewhere += view.iter().filter(|cell| cell.floor != at.floor).count();
        unreached += view
            .difference(&reached)
            .filter(|cell| cell.floor != at.floor)
            .count();
    }
    assert!(
        elsewhere > 150 && unreached * 4 < elsewhere,
        "{unreached} of {elsewhere}"
    );
}

#[test]
fn senseless_questions_get_plain_answers() {
    let (layout, endless, (maze, _)) = (MazeLayout::default(), EndlessMaze::new(1), gatehouse());
    let error = Sight::new(&maze, &layout.with_cell_size(f32::NAN))
        .err()
        .unwrap();
    assert!(error.to_string().contains("cell_size"));
    let here = eye(at(1, 1, 0));
    for sight in [Sight::new(&maze, &layout), Sight::new(&endless, &layout)].map(Result::unwrap) {
        assert!(sight.sees(here, here) && !sight.sees(Vec3::Y, Vec3::Y));
        assert!(!sight.sees(here, Vec3::NAN) && !sight.sees(Vec3::INFINITY, here));
        assert!(sight.sees(vec3(-1e30, 9.0, 0.0), vec3(1e30, 9.0, 1e30)));
        assert!(!sight.sees(here, vec3(1e30, 1.0, 1e29)));
        let down = Ray3d::new(here.with_y(1e4), Dir3::NEG_Y);
        assert!(sight.cast_ray(down, f32::INFINITY).is_some());
        assert_eq!(
            [f32::NAN, -1.0, 0.0].map(|range| sight.cast_ray(down, range)),
            [None; 3]
        );
        let inside = sight.cast_ray(Ray3d::new(Vec3::Y, Dir3::X), 1.0).unwrap();
        assert_eq!((inside.distance, inside.normal), (0.0, Dir3::NEG_X));
        assert_eq!(sight.cells_in_view(here, Vec3::X, 0.0, 50.0), [at(1, 1, 0)]);
        assert_eq!(sight.cells_in_view(here, Vec3::X, TAU, 0.0), [at(1, 1, 0)]);
        let all_round = sight.cells_in_view(here, Vec3::X, TAU, 200.0);
        assert_eq!(
            sight.cells_in_view(here, Vec3::Y, 1.0, f32::INFINITY),
            all_round
        );
        for (from, range) in [
            (Vec3::NAN, 9.0),
            (here, f32::NAN),
            (Vec3::Y, 9.0),
            (Vec3::MAX, 9.0),
        ] {
            assert_eq!(sight.cells_in_view(from, Vec3::X, TAU, range), []);
        }
    }
}
