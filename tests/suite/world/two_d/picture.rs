//! Works out from meshes and tilemaps what a camera would see.

use bevy::{
    prelude::*,
    sprite_render::{TilemapChunk, TilemapChunkTileData},
};

use super::stage::Stage;

impl Stage {
    /// The drawings of the chunks that show.
    pub fn drawings(&mut self) -> Vec<Entity> {
        let all = self.all::<Mesh2d>().into_iter().map(|it| it.0);
        all.filter(|&it| {
            self.get::<Visibility>(self.get::<ChildOf>(it).parent()) != Visibility::Hidden
        })
        .collect()
    }

    /// The ground's colour at each point, if anything is drawn there. Nothing may be drawn twice.
    pub fn colors(&mut self, points: &[Vec3]) -> Vec<Option<LinearRgba>> {
        let drawings = self.drawings();
        let at = |&point: &Vec3| {
            let mut all = drawings.iter().filter_map(|&it| self.color_in(it, point));
            (all.next(), assert_eq!(all.next(), None)).0
        };
        points.iter().map(at).collect()
    }

    fn color_in(&self, drawing: Entity, point: Vec3) -> Option<LinearRgba> {
        let (world, own) = (
            self.world(),
            self.get::<Transform>(drawing)
                .compute_affine()
                .inverse()
                .transform_point3(point)
                .xy(),
        );
        if let Some(map) = world.get::<TilemapChunk>(drawing) {
            let place = own / map.tile_display_size.as_vec2() + map.chunk_size.as_vec2() / 2.0;
            (place.min_element() >= 0.0 && place.cmplt(map.chunk_size.as_vec2()).all())
                .then_some(())?;
            let tile = self
                .get::<TilemapChunkTileData>(drawing)
                .tile_data_from_tile_pos(map.chunk_size, place.as_uvec2())?;
            let image = world.resource::<Assets<Image>>().get(&map.tileset).unwrap();
            let pixel =
                (Vec2::new(place.x.fract(), 1.0 - place.y.fract()) * image.size_f32()).as_uvec2();
            let color = image
                .get_color_at_3d(pixel.x, pixel.y, tile.tileset_index.into())
                .unwrap()
                .to_linear();
            return Some((color * tile.color.to_srgba().red).with_alpha(color.alpha));
        }
        let mesh = world
            .resource::<Assets<Mesh>>()
            .get(self.get::<Mesh2d>(drawing))
            .unwrap();
        let holds = |it: Triangle3d| {
            (0..3).all(|at| {
                (it.vertices[(at + 1) % 3] - it.vertices[at])
                    .xy()
                    .perp_dot(own - it.vertices[at].xy())
                    >= 0.0
            })
        };
        let corner = mesh
            .indices()?
            .iter()
            .nth(3 * mesh.triangles().unwrap().position(holds)?)?;
        let bevy::mesh::VertexAttributeValues::Float32x4(colors) =
            mesh.attribute(Mesh::ATTRIBUTE_COLOR)?
        else {
            panic!()
        };
        Some(LinearRgba::from_f32_array(colors[corner]))
    }

    /// The sprites that show, each with its place.
    pub fn props(&mut self) -> Vec<(Vec3, Sprite)> {
        let all = self.all::<Sprite>().into_iter();
        let shown = all.filter(|it| {
            self.get::<Visibility>(self.get::<ChildOf>(it.0).parent()) != Visibility::Hidden
        });
        shown
            .map(|(entity, sprite)| (self.position(entity).with_z(0.0), sprite))
            .collect()
    }

    pub fn prop_at(&mut self, point: Vec3) -> Option<Sprite> {
        self.props()
            .into_iter()
            .find(|it| it.0.distance(point) < 0.1)
            .map(|it| it.1)
    }
}
