//! Every solid triangle that is drawn, to cast rays at.

use bevy::{light::NotShadowCaster, prelude::*};

use super::game::Game;
use crate::dice::Dice;

use crate::compat::bounding::{Aabb3d, RayCast3d};

pub struct Triangles(Vec<(Aabb3d, Entity, Vec<[Vec3; 3]>)>);

pub struct Hit {
    pub entity: Entity,
    pub point: Vec3,
    pub is_front: bool,
}

impl Triangles {
    /// Glows and the sky are left out.
    pub fn of(game: &mut Game) -> Self {
        let mut groups = Vec::new();
        for (entity, mesh) in game.all::<Mesh3d>() {
            if game.world().get::<NotShadowCaster>(entity).is_some() {
                continue;
            }
            let place = *game.get::<GlobalTransform>(entity);
            let mesh = game.world().resource::<Assets<Mesh>>().get(&mesh).unwrap();
            let all: Vec<[Vec3; 3]> = (mesh.triangles().unwrap())
                .map(|it| it.vertices.map(|corner| place * corner))
                .collect();
            for some in all.chunks(64) {
                let corners = some.as_flattened().iter().copied();
                let mut bounds = Aabb3d::from_point_cloud(Isometry3d::IDENTITY, corners);
                (bounds.min, bounds.max) = (bounds.min - 0.001, bounds.max + 0.001);
                groups.push((bounds, entity, some.to_vec()));
            }
        }
        Self(groups)
    }

    pub fn cast(&self, from: Vec3, way: Dir3) -> Option<Hit> {
        let (mut ray, mut first) = (RayCast3d::new(from, way, f32::MAX), None);
        for (bounds, entity, triangles) in &self.0 {
            if ray.aabb_intersection_at(bounds).is_none() {
                continue;
            }
            for &[a, b, c] in triangles {
                let normal = (b - a).cross(c - a);
                let is_front = way.dot(normal) < 0.0;
                let distance = (a - from).dot(normal) / way.dot(normal);
                let point = from + way * distance;
                let is_inside = |(p, q): (Vec3, Vec3)| {
                    (q - p).normalize().cross(point - p).dot(normal.normalize()) > -2e-5
                };
                // Of two faces back to back, the one that looks this way is seen.
                let rank = distance + if is_front { 0.0 } else { 1e-3 };
                if distance > 0.0
                    && rank < ray.max
                    && [(a, b), (b, c), (c, a)].into_iter().all(is_inside)
                {
                    let entity = *entity;
                    (ray.max, first) = (
                        rank,
                        Some(Hit {
                            entity,
                            point,
                            is_front,
                        }),
                    );
                }
            }
        }
        first
    }
}

pub fn any_way(dice: &mut Dice) -> Dir3 {
    Dir3::new(Vec3::from_array([(); 3].map(|()| dice.real(-1.0, 1.0)))).unwrap()
}
