//! Bakes lamps, the sun and dark corners into meshes, by [`Sight`].

use bevy::{asset::RenderAssetUsages, math::vec3, platform::collections::HashMap, prelude::*};
use smallvec::SmallVec;

use super::{
    TRIM_STEP,
    relief::{Relief, octants},
};
use crate::{
    dungeon::{DoorId, Dungeon},
    geometry::{Piece, Role, cells_over},
    grid::{Cell, Direction},
    render::{
        Lamp, Pattern, Theme,
        art::noise::solid,
        meshes::quads::Quads,
        pieces::style::{ChunkStyle, Visual},
    },
    sight::Sight,
};

/// How far from its wall a lamp's light starts, in metres, so that it lights that wall too.
const STAND_OFF: f32 = 0.55;

/// The distance at which a lamp's light has halved, in metres.
const HALF_LIGHT: f32 = 1.35;

/// The share of a lamp's light that carries further, as if it had come back off the walls.
const BOUNCE: f32 = 0.03;

/// How far from a corner it is darkened, in metres.
const SHADE_REACH: f32 = 1.1;

/// How far off its face a vertex is lit, in metres.
const LIFT: f32 = 0.03;

/// Bakes the meshes of one chunk.
pub(crate) struct Baker<'a> {
    chunk: ChunkStyle<'a>,
    theme: &'a Theme,
    /// The lamps whose light may reach the chunk.
    lamps: Vec<Vec3>,
    /// Those of them that a cell sees.
    seen_from: HashMap<Cell, SmallVec<[Vec3; 4]>>,
}

impl<'a> Baker<'a> {
    pub(crate) fn new(chunk: ChunkStyle<'a>, theme: &'a Theme) -> Self {
        let (snapshot, dungeon) = (chunk.snapshot, chunk.level.dungeon.as_ref());
        let (min, max, reach) = (snapshot.min, snapshot.max, theme.reach(&snapshot.layout));
        let below = dungeon.map_or(1, Dungeon::greatest_height).max(1) as i32;
        let stand_off = STAND_OFF.min(snapshot.layout.corridor() / 2.0);
        let near = |floor| cells_over(chunk.level.passages(), [Cell { floor, ..min }, max], reach);
        let lamps = (min.floor - below..=min.floor + 1)
            .filter(|_| theme.lamp != Lamp::None)
            .flat_map(near)
            .filter_map(|cell| chunk.lamp(cell))
            .map(|lamp| lamp.translation + lamp.forward() * stand_off)
            .collect();
        Self {
            chunk,
            theme,
            lamps,
            seen_from: HashMap::new(),
        }
    }

    /// Bakes all of a piece that is not a scene, a key or a glow.
    pub(crate) fn bake(&mut self, piece: &Piece, visuals: &mut [Visual]) {
        // Light is baked once, so it stops at a door that sight does, open or not. Its leaf is lit.
        let chunk = self.chunk;
        let is_own = |door: DoorId| matches!(piece.role, Role::Door(own) if own.id == door);
        let passes = |door: DoorId| is_own(door) || !chunk.is_opaque(door);
        let sight = chunk.level.sight(&passes);
        for visual in visuals {
            self.bake_visual(&sight, visual, piece.transform);
        }
    }

    fn bake_visual(&mut self, sight: &Sight, visual: &mut Visual, place: Transform) {
        match visual {
            Visual::Faces(quads, material) => {
                let quads = std::mem::replace(quads, Quads::new(Vec3::ZERO, f32::INFINITY));
                let mesh = self.mesh(sight, quads, place, self.theme.relief);
                *visual = Visual::Baked(mesh.into(), material.clone());
            }
            Visual::Prop(prop, material) => {
                let mesh = self.mesh(sight, prop.quads(TRIM_STEP), place, 0.0);
                *visual = Visual::Baked(mesh.into(), material.clone());
            }
            Visual::With(inner, _) => self.bake_visual(sight, inner, place),
            Visual::Group(inside, visuals) => {
                for visual in visuals {
                    self.bake_visual(sight, visual, place * *inside);
                }
            }
            _ => {}
        }
    }

    fn mesh(&mut self, sight: &Sight, mut quads: Quads, place: Transform, relief: f32) -> Mesh {
        let count = quads.vertices.len();
        let is_square = self.chunk.level.passages().is_square();
        let (mut colors, mut ways) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let back = Mat3::from_quat(place.rotation).transpose();
        let place = place.compute_affine();
        for vertex in &mut quads.vertices {
            let point = place.transform_point3(vertex.position);
            let mut outward = place.transform_vector3(vertex.normal);
            if relief > 0.0
                && let Some(relief) = Relief::new(self.chunk, point, outward, relief)
                // The top of a secret door stays buried in its slab.
                && (outward.y == 0.0 || outward.dot(relief.outward) > 0.0)
            {
                relief.apply(vertex, point, is_square);
                outward = relief.outward;
            }
            // It is lit where it would be without relief, which may have sunk it into the collider.
            let sample = sight.above_stairs(point + outward * LIFT);
            let (amount, towards) = self.light(sight, sample, outward);
            colors.push((self.tint(point) * self.openness(sight, sample, outward)).extend(amount));
            let towards = (back * towards).normalize_or(vertex.normal);
            let tangent = vertex.tangent.truncate();
            let bitangent = vertex.normal.cross(tangent) * vertex.tangent.w;
            ways.push(Vec2::new(towards.dot(tangent), towards.dot(bitangent)));
        }
        let mut mesh = (quads.into_mesh())
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, ways);
        // No two are alike, so a second copy would double a level's memory.
        mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
        mesh
    }

    /// How much light reaches a point, and where it mostly comes from.
    fn light(&mut self, sight: &Sight, point: Vec3, normal: Vec3) -> (f32, Vec3) {
        let (chunk, theme) = (self.chunk, self.theme);
        let cell = chunk.layout.cell_at(point);
        let (mut amount, mut towards) = (0.0, Vec3::ZERO);
        let mut add = |strength: f32, way: Vec3| {
            amount += strength;
            towards += strength * way;
        };
        let seen = (self.seen_from.entry(cell))
            .or_insert_with(|| lamps_seen(chunk, sight, cell, &self.lamps, theme.lamp_range));
        for &lamp in seen.iter() {
            let (way, distance) = (lamp - point).normalize_and_length();
            let fade = 1.0 - (distance / theme.lamp_range).powi(2);
            if fade > 0.0 && way.dot(normal) > 0.0 && sight.sees(point, lamp) {
                let near = 1.0 / (1.0 + (distance / HALF_LIGHT).powi(2));
                add(fade * fade * (near + BOUNCE), way);
            }
        }
        if let Some(sun) = theme.sun.filter(|sun| sun.dot(normal) > 0.0) {
            // A wide sun gives a soft edge, in which the vertices do not show.
            for (x, z) in [(-0.12, -0.04), (0.04, -0.12), (0.12, 0.04), (-0.04, 0.12)] {
                if sight.sees(point, point + (*sun + vec3(x, 0.0, z)) * 100.0) {
                    add(0.25, *sun);
                }
            }
        }
        (amount, towards)
    }

    /// 1 in the open, and less the nearer a point is to a corner.
    fn openness(&self, sight: &Sight, point: Vec3, normal: Vec3) -> f32 {
        let ways = Direction::ALL.into_iter().map(Direction::to_vec3);
        let near = |way| Some(1.0 - sight.cast(point, way, SHADE_REACH)?.distance / SHADE_REACH);
        let sideways = |way: &Vec3| way.dot(normal).abs() < 0.9;
        let hits = ways.filter(sideways).filter_map(near);
        let open: f32 = hits.map(|near| 1.0 - 0.62 * near * near).product();
        1.0 - self.theme.occlusion * (1.0 - open)
    }

    /// Broad patches of lighter, darker and warmer, which hide where a texture repeats.
    fn tint(&self, point: Vec3) -> Vec3 {
        let is_clean = self.theme.wall.pattern == Pattern::Panels;
        let strength = if is_clean { 0.04 } else { 0.22 };
        let warmth = solid(point * 0.13 + 31.0) * vec3(0.35, 0.0, -0.45);
        1.0 + strength * (solid(point * 0.37) + warmth)
    }
}

/// The lamps in range of a cell that see its middle or one of its corners. Walls cross the
/// squares under a tiled maze, so there the range alone decides.
fn lamps_seen(
    chunk: ChunkStyle,
    sight: &Sight,
    cell: Cell,
    lamps: &[Vec3],
    range: f32,
) -> SmallVec<[Vec3; 4]> {
    let (layout, is_square) = (chunk.layout, chunk.level.passages().is_square());
    let half = vec3(layout.corridor(), layout.headroom(), layout.corridor()) / 2.0;
    let middle = layout.cell_center(cell) + Vec3::Y * half.y;
    let points = std::iter::once(Vec3::ZERO).chain(octants());
    let points = points.map(|signs| sight.above_stairs(middle + 0.98 * half * signs));
    let is_seen = |&lamp: &Vec3| {
        lamp.distance_squared(middle) < (range + half.length()).powi(2)
            && (!is_square || points.clone().any(|point| sight.sees(point, lamp)))
    };
    lamps.iter().copied().filter(is_seen).collect()
}
