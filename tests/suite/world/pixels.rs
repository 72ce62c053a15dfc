//! What the renderer makes of a level's light. These need a Vulkan driver, so `.ci/examples` runs
//! them, with `--ignored`.

use bevy::{
    camera::RenderTarget,
    core_pipeline::{
        prepass::{DeferredPrepass, DepthPrepass},
        tonemapping::Tonemapping,
    },
    light::{NotShadowCaster, RectLight},
    pbr::{DefaultOpaqueRendererMethod, ScreenSpaceAmbientOcclusion},
    prelude::*,
    render::{
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
};
use bevy_maze::{dungeon::DoorId, prelude::*};

use super::{
    game::{Game, center, chest},
    lamps::{cell, one_torch, two_rooms},
};

const SIDE: u32 = 64;

#[derive(Deref, DerefMut)]
struct Studio {
    #[deref]
    game: Game,
    maze: Entity,
    camera: Entity,
    target: Handle<Image>,
}

#[derive(Resource)]
struct Picture(Image);

impl Studio {
    fn new(level: impl Bundle) -> Self {
        let mut game = Game::with_renderer();
        let image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        let target = game.world_mut().add_asset(image);
        let lens = PerspectiveProjection {
            fov: 0.05,
            ..default()
        };
        let camera = (
            Camera3d::default(),
            Projection::from(lens),
            Tonemapping::None,
            Msaa::Off,
        );
        let camera = game.spawn((camera, RenderTarget::from(target.clone())));
        let maze = game.build(level);
        Self {
            game,
            maze,
            camera,
            target,
        }
    }

    /// The mean linear colour of a small spot round `point`.
    fn color(&mut self, eye: Vec3, point: Vec3) -> Vec3 {
        let (camera, target) = (self.camera, self.target.clone());
        self.insert(
            camera,
            Transform::from_translation(eye).looking_at(point, Vec3::new(0.1, 1.0, 0.2)),
        );
        self.frames(4);
        let keep = |shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Picture(shot.image.clone()));
        };
        self.world_mut()
            .spawn(Screenshot::image(target))
            .observe(keep);
        self.until("the picture is taken", |it| {
            it.world().contains_resource::<Picture>()
        });
        let Picture(image) = self.world_mut().remove_resource().unwrap();
        let pixel = |at: u32| {
            image
                .get_color_at(at % SIDE, at / SIDE)
                .unwrap()
                .to_linear()
                .to_vec3()
        };
        (0..SIDE * SIDE).map(pixel).sum::<Vec3>() / (SIDE * SIDE) as f32
    }

    /// The red of the floor at a point, seen from a little to one side.
    fn floor(&mut self, point: Vec3) -> f32 {
        self.color(point + Vec3::new(0.3, 1.5, 0.2), point).x
    }

    /// A plain white sphere, which knows nothing of the maze.
    fn sphere(&mut self, at: Vec3) -> Entity {
        let world = self.world_mut();
        let (mesh, white) = (
            world.add_asset(Sphere::new(0.3)),
            world.add_asset::<StandardMaterial>(Color::WHITE),
        );
        self.spawn((
            Mesh3d(mesh),
            MeshMaterial3d(white),
            Transform::from_translation(at),
        ))
    }

    /// The colour of the side of a sphere at `at` that faces `way`.
    fn side(&mut self, at: Vec3, way: Vec3) -> Vec3 {
        self.color(at + way, at)
    }

    fn torch(&mut self) -> Entity {
        self.all::<WallLamp>()[0].0
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_sphere_is_warm_on_the_side_of_a_torch_and_dark_round_the_corner() {
    let mut studio = Studio::new((two_rooms(), one_torch()));
    let (beside, hidden) = (chest(cell(1, 0)), chest(cell(0, 1)));
    let sphere = studio.sphere(beside);
    let [front, back] = [Vec3::NEG_X, Vec3::X].map(|way| studio.side(beside, way));
    assert!(
        front.x > 3.0 * back.x && front.x > 1.3 * front.z,
        "{front} {back}"
    );
    // It is nearer to the torch now, but a wall is between them.
    studio.teleport(sphere, hidden);
    let behind_wall = studio.side(hidden, Vec3::NEG_Z);
    assert!(
        behind_wall.x < 0.12 && behind_wall.z > behind_wall.x,
        "{behind_wall}"
    );

    // The same holds where the maze is turned, scaled and far from the origin, and with deferred shading.
    let place = Transform::from_xyz(900.3, 40.0, -700.7).with_rotation(Quat::from_rotation_y(0.7));
    let (place, maze, camera) = (
        place.with_scale(Vec3::splat(1.5)),
        studio.maze,
        studio.camera,
    );
    studio.insert(maze, place);
    studio.teleport(sphere, place * beside);
    let moved = studio.side(place * beside, place.rotation * Vec3::NEG_X);
    assert!(
        (moved / front - 1.0).abs().max_element() < 0.15,
        "{moved} {front}"
    );
    studio.insert_resource(DefaultOpaqueRendererMethod::deferred());
    studio.insert(camera, (DepthPrepass, DeferredPrepass));
    studio.world_mut().despawn(sphere);
    studio.sphere(place * beside);
    let deferred = studio.side(place * beside, place.rotation * Vec3::NEG_X);
    assert!(
        (deferred / moved - 1.0).abs().max_element() < 0.1,
        "{deferred} {moved}"
    );
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn light_spills_through_a_door_and_a_removed_wall_and_a_door_rebuilds_no_mesh() {
    let mut studio = Studio::new((two_rooms(), one_torch()));
    let (maze, meshes) = (studio.maze, studio.all::<Mesh3d>());
    let spots = [Vec3::new(6.8, 0.0, 1.5), Vec3::new(1.5, 0.0, 4.2)];
    let shut = spots.map(|it| studio.floor(it));
    let torch = studio.torch();
    studio.get_mut::<LampLight>(torch).intensity = 0.0;
    assert_eq!(spots.map(|it| studio.floor(it)), shut, "light leaks");
    studio.get_mut::<LampLight>(torch).intensity = 1.0;
    studio.send(maze, DungeonAction::OpenDoor(DoorId(0)));
    assert!(studio.floor(spots[0]) > 1.3 * shut[0]);
    assert!(
        meshes
            .iter()
            .all(|(entity, mesh)| studio.get::<Mesh3d>(*entity) == mesh)
    );
    let (floor, _) = studio.all::<Floor>()[0];
    let slab = studio.get::<Mesh3d>(floor).clone();
    studio.send(maze, MazeEdit::Open(cell(0, 0), Direction::South));
    assert!(studio.floor(spots[1]) > 2.0 * shut[1]);
    assert_eq!(studio.get::<Mesh3d>(floor), &slab);
    let mut walls = studio.get_mut::<Maze>(maze);
    walls.close(cell(0, 0), Direction::South).unwrap();
    assert!(studio.floor(spots[1]) < 1.05 * shut[1]);
    studio.send(maze, DungeonAction::CloseDoor(DoorId(0)));
    assert!(studio.floor(spots[0]) < 1.05 * shut[0]);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn putting_a_lamp_out_darkens_the_wall_and_the_sphere_alike_and_an_added_one_lights_both() {
    let mut studio = Studio::new((two_rooms(), one_torch()));
    let (at, torch) = (chest(cell(1, 0)), studio.torch());
    studio.sphere(at);
    let wall = Vec3::new(2.0, 1.4, 2.85);
    let both = |studio: &mut Studio| {
        [
            studio.side(at, Vec3::NEG_X),
            studio.color(wall - Vec3::Z, wall),
        ]
    };
    let lit = both(&mut studio);
    studio.get_mut::<LampLight>(torch).intensity = 0.0;
    let out = both(&mut studio);
    assert!(
        (0..2).all(|it| out[it].x < 0.3 * lit[it].x),
        "{lit:?} {out:?}"
    );
    assert!(
        (out[0] / out[1] - 1.0).abs().max_element() < 0.45,
        "{out:?}"
    );
    let green = LampLight::new(LinearRgba::GREEN * 3.0, 8.0);
    let lamp = studio.spawn((green, Transform::from_xyz(2.0, 1.4, 1.0)));
    let added = both(&mut studio);
    assert!(
        (0..2).all(|it| added[it].y > 2.0 * out[it].y && added[it].x < 1.1 * out[it].x),
        "{added:?}"
    );
    studio.teleport(lamp, chest(cell(2, 1)));
    assert!(both(&mut studio)[0].y < 1.05 * out[0].y);

    // Far more lamps than a square has room for still add up.
    let faint = LampLight::new(LinearRgba::GREEN * 0.02, 8.0);
    let mut last = out[0].y;
    for _ in 0..3 {
        for _ in 0..40 {
            studio.spawn((faint, Transform::from_xyz(2.5, 1.0, 1.5)));
        }
        let now = both(&mut studio)[0].y;
        assert!(now > last + 0.03, "{now} {last}");
        last = now;
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_picture_agrees_with_light_at_in_hexagons_and_on_every_floor() {
    let mut lighting = Lighting::default();
    lighting.ambient = LinearRgba::BLACK;
    lighting.lamp_spacing = 5;
    let config = TilingConfig::new(Tiling::Hex, 9, 4)
        .with_floors(2)
        .with_vertical(0.0);
    let mut studio = Studio::new((
        config.with_seed(1),
        lighting,
        MazeLayout::default().with_roof(true),
    ));
    let (maze, mut counts) = (studio.maze, [0, 0]);
    for cell in studio
        .get::<TiledMaze>(maze)
        .cells()
        .step_by(2)
        .collect::<Vec<_>>()
    {
        let point = studio.view(maze, move |it| it.cell_center(cell));
        let around = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| {
            studio.view(maze, move |it| {
                it.light_at(point + 0.3 * way + Vec3::Y * 0.05)
            })
        });
        let shown = studio.floor(point);
        if around == [0.0; 4] {
            assert!(shown < 0.002, "light leaks into {cell}: {shown}");
            counts[0] += 1;
        } else if around.iter().all(|&it| it > 0.15) {
            assert!(shown > 0.005, "{cell} is dark");
            counts[1] += 1;
        }
    }
    assert!(counts.iter().all(|&it| it >= 5), "{counts:?}");
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_sphere_darkens_the_floor_under_it() {
    let mut studio = Studio::new((two_rooms(), one_torch()));
    let spot = center(cell(1, 0));
    let under = |studio: &mut Studio| {
        studio
            .color(spot + Vec3::new(1.2, 0.25, 0.0), spot + Vec3::X * 0.22)
            .x
    };
    let sphere = studio.sphere(spot + Vec3::Y * 0.3);
    // The lens is narrow, and only what is in view has a shadow.
    studio.insert(sphere, bevy::camera::visibility::NoFrustumCulling);
    let bounds = bevy::camera::primitives::Aabb::from_min_max(Vec3::splat(-0.3), Vec3::splat(0.3));
    studio.insert(sphere, bounds);
    let shaded = under(&mut studio);
    studio.insert(sphere, NotShadowCaster);
    assert!(shaded < 0.6 * under(&mut studio));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn bevy_s_lights_shadows_fog_and_ssao_act_on_a_themed_floor() {
    let mut studio = Studio::new((two_rooms(), one_torch()));
    let (spot, camera) = (center(cell(0, 1)), studio.camera);
    let plain = studio.floor(spot);
    let above =
        Transform::from_translation(spot + Vec3::new(-1.0, 2.0, 0.0)).looking_at(spot, Vec3::Z);
    let torch = PointLight {
        intensity: 50_000.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let torch = studio.spawn((torch, above));
    assert!(studio.floor(spot) > 2.0 * plain);
    let sphere = studio.sphere(spot + Vec3::new(-0.8, 1.6, 0.0));
    assert!(studio.floor(spot) < 1.1 * plain);
    [torch, sphere]
        .into_iter()
        .for_each(|it| assert!(studio.world_mut().despawn(it)));

    // Its tables share the atlas's texture.
    let panel = studio.spawn((
        RectLight {
            intensity: 20_000.0,
            ..default()
        },
        above,
    ));
    assert!(studio.floor(spot) > 1.3 * plain);
    studio.world_mut().despawn(panel);

    let corner = Vec3::new(0.25, 0.1, 3.25);
    studio.insert(camera, Projection::from(PerspectiveProjection::default()));
    let open = studio.color(corner + Vec3::splat(0.8), corner).z;
    studio.insert(camera, ScreenSpaceAmbientOcclusion::default());
    let occluded = studio.color(corner + Vec3::splat(0.8), corner).z;
    assert!(occluded < 0.98 * open, "{occluded} {open}");

    let falloff = FogFalloff::Exponential { density: 1.0 };
    studio.insert(
        camera,
        DistanceFog {
            color: Color::WHITE,
            falloff,
            ..default()
        },
    );
    assert!(studio.floor(spot) > 0.6);
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_streamed_level_is_lit_where_the_camera_goes_while_a_lantern_moves() {
    let mut studio = Studio::new((
        EndlessMaze::new(3),
        Streaming::new(10.0),
        Lighting::default(),
    ));
    studio.insert_resource(BuildBudget::from_time(std::time::Duration::ZERO));
    let (maze, camera) = (studio.maze, studio.camera);
    let is_bright = |it: &MazeView, point: Vec3| it.light_at(point + Vec3::Y * 0.05) > 0.7;
    let spots = (0..50).map(|col| center(cell(col - 300, 700)));
    let spot = studio
        .view(maze, move |it| {
            spots.clone().find(|&spot| is_bright(&it, spot))
        })
        .unwrap();
    studio.insert(
        camera,
        (Explorer, Transform::from_translation(spot + Vec3::Y)),
    );
    let lantern = studio.spawn(LampLight::new(LinearRgba::BLUE, 10.0));
    for frame in 0..300 {
        studio.teleport(lantern, spot + Vec3::Y * (1.0 + 0.001 * frame as f32));
        studio.update();
    }
    studio.settle(maze);
    let lit = studio.floor(spot);
    for (lamp, _) in studio.all::<WallLamp>() {
        studio.get_mut::<LampLight>(lamp).intensity = 0.0;
    }
    studio.frames(100);
    assert!(lit > 2.0 * studio.floor(spot));
}
