//! Draws a model's floor map, doorways and markers, with north at the top.

use std::{io::Write, path::Path};

use bevy_math::{IRect, Rect, Vec2, Vec3Swizzles};
use itertools::Itertools;

use super::RoomReport;
use crate::{
    atomic::{Transaction, in_file},
    dungeon::{
        FloorKind,
        model::geometry::MarkerKind,
        pose::step,
        terrain::rectangles::{exactly, squares},
    },
    format::{Format, WriteOptions, overwrite, svg::escaped},
    grid::MazeError,
};

type Color = [u8; 3];

/// The longer side of the picture, in pixels.
const PIXELS: f32 = 900.0;

/// Around the room, in metres.
const MARGIN: f32 = 1.0;

const PAPER: Color = [255; 3];
const FAULT: Color = [225, 30, 40];

/// A rectangle in metres, and what an SVG writes beside it.
struct Mark(Rect, Color, String);

impl RoomReport {
    /// What the colours of the [picture](Self::save_picture) mean.
    pub const LEGEND: &str = "green: where the body's middle gets, lighter if higher. beige: other floor. grey: solid or out of reach. \
        black: a pit. blue: doorway. yellow: key. purple: lever. teal: spawn. orange: lamp. red: a fault";

    /// Later ones cover earlier ones.
    fn marks(&self) -> Vec<Mark> {
        let (plan, relief) = (&self.plan, &self.plan.relief);
        let color = |at: bevy_math::IVec2| {
            let (column, middle) = (relief.get(at), (at.as_vec2() + 0.5) * relief.pitch);
            let shade = |color: Color| {
                color.map(|it| {
                    (i32::from(it) + (i32::from(column.floor) / 100 * 5).clamp(-70, 50))
                        .clamp(0, 250) as u8
                })
            };
            match column.kind() {
                _ if plan.cells[plan.cell_of(middle).dot([1, plan.size.x].into()) as usize]
                    .is_empty =>
                {
                    PAPER
                }
                FloorKind::Pit => [20, 18, 24],
                _ if plan
                    .reached
                    .as_ref()
                    .is_some_and(|it| it.free.get(it.at(middle * 1000.0))) =>
                {
                    shade([120, 190, 120])
                }
                _ if column.is_walkable(plan.layout.spare_headroom()) => shade([215, 205, 175]),
                _ if column.floor > 1500 => [80, 80, 86],
                _ => [150, 150, 155],
            }
        };
        let colors = Vec::from_iter(squares(relief.bounds).map(color));
        let mut marks = Vec::new();
        for &own in colors.iter().unique() {
            let rects = exactly(relief.bounds, |at| {
                colors[(at.y * relief.bounds.width() + at.x) as usize] == own
            });
            marks.extend(
                rects
                    .into_iter()
                    .map(|it| Mark(relief.to_metres(it), own, String::new())),
            );
        }
        let (size, cell) = (
            plan.size.as_vec2() * plan.layout.cell_size,
            plan.layout.cell_size,
        );
        for axis in 0..2 {
            let line = |nth| {
                Rect::from_corners(
                    Vec2::AXES[axis] * nth as f32 * cell,
                    Vec2::AXES[axis] * nth as f32 * cell + Vec2::AXES[1 - axis] * size,
                )
            };
            marks.extend(
                (0..=plan.size[axis])
                    .map(|nth| Mark(line(nth).inflate(0.012), [60, 70, 90], String::new())),
            );
        }
        for it in &plan.doorways {
            let (out, color) = (
                step(it.side).as_vec2(),
                if it.is_cut_off { FAULT } else { [40, 110, 230] },
            );
            let rect = Rect::from_center_half_size(
                plan.side_middle(it.cell, it.side) - out * 0.15,
                out.perp().abs() * 0.4 + out.abs() * 0.55,
            );
            marks.push(Mark(rect, color, format!("doorway {}", it.door_type)));
        }
        for it in &plan.places {
            let color = match it.kind {
                _ if it.is_cut_off => FAULT,
                MarkerKind::Key => [250, 215, 20],
                MarkerKind::Lever => [160, 60, 200],
                MarkerKind::Spawn => [0, 160, 170],
                _ => [255, 130, 20],
            };
            let square = |ahead: f32, half: f32| {
                Rect::from_center_half_size(it.at.xz() + it.ahead * ahead, Vec2::splat(half))
            };
            // A short line shows its front.
            marks.extend(
                (3..10).map(|nth| Mark(square(0.06 * nth as f32, 0.04), [0; 3], String::new())),
            );
            marks.push(Mark(square(0.0, 0.21), [0; 3], String::new()));
            marks.push(Mark(
                square(0.0, 0.17),
                color,
                format!("{} {}", it.kind.name(), it.label),
            ));
        }
        marks
    }

    /// Saves a picture of its floor map, doorways and markers: a `.png`, or a `.svg`, which has labels.
    pub fn save_picture(
        &self,
        path: impl AsRef<Path>,
        options: &WriteOptions,
    ) -> Result<(), MazeError> {
        let (path, mut transaction) = (path.as_ref(), Transaction::default());
        let size = self.plan.size.as_vec2() * self.plan.layout.cell_size + 2.0 * MARGIN;
        let scale = PIXELS / size.max_element();
        let pixels = |it: Rect| {
            let [min, max] = [it.min, it.max].map(|it| ((it + MARGIN) * scale).round().as_ivec2());
            IRect::from_corners(min, max.max(min + 1))
        };
        let (page, mut file) = (
            IRect::from_corners(Default::default(), (size * scale).as_ivec2()),
            Vec::new(),
        );
        let marks = self
            .marks()
            .into_iter()
            .map(|Mark(rect, color, label)| (pixels(rect).intersect(page), color, label));
        match Format::from_path(path) {
            Some(Format::Png) => write_png(&mut file, page, marks).map_err(MazeError::file)?,
            Some(Format::Svg) => write_svg(&mut file, page, marks).map_err(MazeError::file)?,
            _ => return Err(in_file(path)("the picture's name must end in .png or .svg")),
        }
        overwrite::check(path, true, options)?;
        let number = transaction.replace(path)?;
        transaction
            .create(number)?
            .write_all(&file)
            .map_err(MazeError::file)?;
        transaction.commit()
    }
}

fn write_png(
    out: impl Write,
    page: IRect,
    marks: impl Iterator<Item = (IRect, Color, String)>,
) -> Result<(), png::EncodingError> {
    let mut pixels = vec![PAPER; page.size().element_product() as usize];
    for (rect, color, _) in marks {
        squares(rect).for_each(|at| pixels[(at.y * page.width() + at.x) as usize] = color);
    }
    let mut encoder = png::Encoder::new(out, page.width() as u32, page.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()?
        .write_image_data(pixels.as_flattened())
}

fn write_svg(
    mut out: impl Write,
    page: IRect,
    marks: impl Iterator<Item = (IRect, Color, String)>,
) -> std::io::Result<()> {
    let ([width, height], mut labels) = (page.size().to_array(), Vec::new());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" shape-rendering="crispEdges" font-family="sans-serif" font-size="16" text-anchor="middle">"#
    )?;
    for (rect, [r, g, b], label) in [(page, PAPER, String::new())].into_iter().chain(marks) {
        let (min, size) = (rect.min, rect.size());
        writeln!(
            out,
            r##"<rect x="{}" y="{}" width="{}" height="{}" fill="#{r:02x}{g:02x}{b:02x}"/>"##,
            min.x, min.y, size.x, size.y
        )?;
        labels.extend((!label.is_empty()).then_some((rect, label)));
    }
    for (rect, label) in labels {
        let (x, y) = (rect.center().x.min(width - 50).max(50), rect.min.y - 6);
        writeln!(
            out,
            r#"<text x="{x}" y="{y}" stroke="white" stroke-width="3" paint-order="stroke">{}</text>"#,
            escaped(label.trim())
        )?;
    }
    writeln!(out, "</svg>")
}
