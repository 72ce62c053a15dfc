//! A roofed level and a camera, drawn into a 1280×720 picture.

use std::time::{Duration, Instant};

use bevy::{
    camera::{RenderTarget, Viewport},
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_maze::{
    prelude::*,
    render::{MazeCulling, Theme},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub struct Stage {
    app: App,
    maze: Entity,
    camera: Entity,
    target: Handle<Image>,
}

#[derive(Resource)]
struct Picture(Image);

/// Level views from the middles of cells that `keep` allows, in every direction.
pub fn poses(maze: &Maze, count: usize, keep: impl Fn(Cell) -> bool) -> Vec<Transform> {
    let is_floor =
        |&cell: &Cell| keep(cell) && !maze.is_solid(cell) && maze.stairs_at(cell).is_none();
    let cells: Vec<Cell> = maze.size().cells().filter(is_floor).collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let pose = |_| {
        let floor = MazeLayout::default().cell_center(cells[random.random_range(0..cells.len())]);
        let turn = Quat::from_rotation_y(random.random_range(0.0..std::f32::consts::TAU));
        Transform::from_translation(floor + Vec3::Y * 1.6).with_rotation(turn)
    };
    (0..count).map(pose).collect()
}

/// Runs frames until all of a maze stands.
pub fn settle(app: &mut App, maze: Entity) {
    loop {
        app.update();
        let progress = app.world().get::<MazeProgress>(maze);
        if progress.is_some_and(|it| it.is_ready() && it.fraction() == 1.0) {
            return;
        }
    }
}

impl Stage {
    pub fn new(level: impl Bundle) -> Self {
        let window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let render = RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        };
        let plugins = (DefaultPlugins.set(window).set(render))
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((MazePlugin::default(), plugins))
            .insert_resource(BuildBudget::UNLIMITED)
            // Flames and keys stand still.
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let target = world.add_asset(Image::new_target_texture(
            1280,
            720,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let camera = world
            .spawn((Camera3d::default(), RenderTarget::from(target.clone())))
            .id();
        let maze = world
            .spawn((level, MazeLayout::default().with_roof(true)))
            .id();
        let mut stage = Self {
            app,
            maze,
            camera,
            target,
        };
        stage.set(None, false);
        stage
    }

    pub fn poses(&self, count: usize) -> Vec<Transform> {
        poses(
            self.app.world().get(self.maze).expect("it is built"),
            count,
            |_| true,
        )
    }

    pub fn set(&mut self, theme: Option<Theme>, culls: bool) {
        let (maze, camera) = (self.maze, self.camera);
        let world = self.app.world_mut();
        match theme {
            Some(theme) => world.entity_mut(maze).insert(theme).id(),
            None => world.entity_mut(maze).remove::<Theme>().id(),
        };
        match culls {
            true => world.entity_mut(camera).insert(MazeCulling).id(),
            false => world.entity_mut(camera).remove::<MazeCulling>().id(),
        };
        settle(&mut self.app, self.maze);
        (0..3).for_each(|_| self.draw());
    }

    pub fn get<C: Component + Clone>(&self) -> C {
        self.app
            .world()
            .get::<C>(self.maze)
            .expect("it is built")
            .clone()
    }

    pub fn wait_for_scenes(&mut self) {
        let is_waiting = |world: &mut World| {
            let mut empty = world.query_filtered::<(), (With<WorldAssetRoot>, Without<Children>)>();
            empty.iter(world).next().is_some()
        };
        while is_waiting(self.app.world_mut()) {
            self.app.update();
        }
        (0..3).for_each(|_| self.draw());
    }

    pub fn load<A: Asset>(&self, path: &'static str) -> Handle<A> {
        self.app.world().resource::<AssetServer>().load(path)
    }

    /// Goes to a level of the run that has begun, by the next [`set`](Self::set).
    pub fn go_to_depth(&mut self, depth: u32) {
        settle(&mut self.app, self.maze);
        GoToDepth(depth).apply(self.app.world_mut().entity_mut(self.maze));
    }

    /// Replaces the level, by the next [`set`](Self::set).
    pub fn replace(&mut self, level: impl Bundle) {
        self.app.world_mut().entity_mut(self.maze).insert(level);
    }

    /// In radians, from the bottom of the picture to its top.
    pub fn set_field_of_view(&mut self, fov: f32) {
        let projection = Projection::from(PerspectiveProjection { fov, ..default() });
        self.app
            .world_mut()
            .entity_mut(self.camera)
            .insert(projection);
    }

    pub fn add_shadows(&mut self) {
        let lamp = PointLight {
            shadow_maps_enabled: true,
            range: 12.0,
            ..default()
        };
        let sun = DirectionalLight {
            shadow_maps_enabled: true,
            ..default()
        };
        let world = self.app.world_mut();
        world.spawn((
            lamp,
            Transform::from_xyz(0.8, 0.3, 0.6),
            ChildOf(self.camera),
        ));
        world.spawn((
            sun,
            Transform::default().looking_to(Vec3::new(1.0, -0.7, 0.4), Vec3::Y),
        ));
    }

    /// One whole frame, up to its last pixel.
    fn draw(&mut self) {
        self.app.update();
        let device = self.app.world().resource::<RenderDevice>();
        device
            .poll(PollType::wait_indefinitely())
            .expect("the frame is drawn");
    }

    fn go_to(&mut self, pose: Transform) {
        self.app.world_mut().entity_mut(self.camera).insert(pose);
        self.draw();
    }

    /// Counted in a small picture of the same shape, which is quicker to draw.
    pub fn meshes_drawn(&mut self, poses: &[Transform]) -> Vec<f64> {
        self.set_viewport(Some(Viewport {
            physical_size: UVec2::new(64, 36),
            ..default()
        }));
        let count = |&pose: &Transform| {
            self.go_to(pose);
            let world = self.app.world_mut();
            let mut meshes = world.query_filtered::<&ViewVisibility, With<Mesh3d>>();
            meshes.iter(world).filter(|it| it.get()).count() as f64
        };
        let counts = poses.iter().map(count).collect();
        self.set_viewport(None);
        counts
    }

    fn set_viewport(&mut self, viewport: Option<Viewport>) {
        if let Some(mut camera) = self.app.world_mut().get_mut::<Camera>(self.camera) {
            camera.viewport = viewport;
        }
    }

    /// The quicker of two frames in which the camera turns a little.
    pub fn seconds(&mut self, mut pose: Transform) -> f64 {
        self.go_to(pose);
        let frame = |_| {
            let began = Instant::now();
            pose.rotate_y(0.02);
            self.go_to(pose);
            began.elapsed().as_secs_f64()
        };
        (0..2).map(frame).fold(f64::MAX, f64::min)
    }

    pub fn picture(&mut self, pose: Transform) -> Vec<[u8; 4]> {
        self.image(pose)
            .data
            .unwrap_or_default()
            .as_chunks()
            .0
            .to_vec()
    }

    pub fn save(&mut self, pose: Transform, path: &std::path::Path) {
        let picture = self.image(pose).try_into_dynamic().expect("it is RGBA");
        picture
            .to_rgb8()
            .save(path)
            .expect("the folder can be written");
    }

    fn image(&mut self, pose: Transform) -> Image {
        self.go_to(pose);
        let keep = |shot: On<ScreenshotCaptured>, mut commands: Commands| {
            commands.insert_resource(Picture(shot.image.clone()));
        };
        (self
            .app
            .world_mut()
            .spawn(Screenshot::image(self.target.clone())))
        .observe(keep);
        loop {
            self.draw();
            if let Some(Picture(image)) = self.app.world_mut().remove_resource() {
                return image;
            }
        }
    }
}
