//! Draws a maze as other people's programs do.

use std::io::Cursor;

use bevy_maze_core::grid::{Cell, Direction, Maze};
use image::{
    Rgb, RgbImage,
    codecs::jpeg::JpegEncoder,
    imageops::{self, FilterType},
};

use crate::{dice::Dice, format::png::encode};

pub type Color = [u8; 3];

/// Lengths are in pixels, before scaling.
#[derive(Clone, Debug)]
pub struct Style {
    pub thickness: u32,
    /// Across and down.
    pub corridor: [u32; 2],
    pub margin: u32,
    pub wall: Color,
    pub way: Color,
    /// Above the maze, or else below it.
    pub caption_above: Option<bool>,
    pub route: Option<Color>,
    /// Of the start and of the exit.
    pub marks: Option<[Color; 2]>,
    pub scale: Option<(f32, FilterType)>,
    pub jpeg_quality: Option<u8>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            thickness: 2,
            corridor: [14; 2],
            margin: 30,
            wall: [0; 3],
            way: [255; 3],
            caption_above: None,
            route: None,
            marks: None,
            scale: None,
            jpeg_quality: None,
        }
    }
}

pub fn fill(
    picture: &mut RgbImage,
    [left, top]: [u32; 2],
    [width, height]: [u32; 2],
    color: Color,
) {
    for (x, y) in (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y))) {
        picture.put_pixel(x, y, Rgb(color));
    }
}

impl Style {
    pub fn any(dice: &mut Dice) -> Self {
        let (thickness, width) =
            dice.pick(&[(1, 9), (2, 8), (2, 14), (3, 11), (5, 5), (7, 7), (8, 6)]);
        let [wall, way] = dice.pick(&[
            [[0; 3], [255; 3]],
            [[0; 3], [255; 3]],
            [[165; 3], [255; 3]],
            [[20, 30, 120], [250, 230, 180]],
            [[70, 60, 50], [200, 210, 220]],
            [[240; 3], [15, 15, 25]],
        ]);
        let greens = [[0, 255, 0], [0, 128, 0], [46, 204, 113], [144, 238, 144]];
        let reds = [[255, 0, 0], [150, 0, 0], [231, 76, 60], [255, 120, 120]];
        let filters = [
            FilterType::Nearest,
            FilterType::Triangle,
            FilterType::Lanczos3,
        ];
        let scale = (dice.between(100, 190) as f32 / 100.0, dice.pick(&filters));
        let marks = [dice.pick(&greens), dice.pick(&reds)];
        Self {
            thickness,
            corridor: [width, width + dice.pick(&[0, 0, 0, 3])],
            margin: dice.pick(&[0, 3, 17]),
            wall,
            way,
            caption_above: dice.pick(&[None, Some(true), Some(false)]),
            route: dice.pick(&[None, None, Some([255, 140, 0]), Some([200, 0, 200])]),
            marks: dice.pick(&[None, Some(marks)]),
            scale: dice.pick(&[None, Some(scale)]),
            jpeg_quality: dice.pick(&[None, None, Some(80), Some(92)]),
        }
    }

    /// The north-west corner of a cell's north-west post.
    pub fn corner(&self, cell: Cell) -> [u32; 2] {
        let above = if self.caption_above == Some(true) {
            16
        } else {
            0
        };
        let [across, down] = self.corridor.map(|width| width + self.thickness);
        [
            self.margin + cell.col as u32 * across,
            self.margin + above + cell.row as u32 * down,
        ]
    }

    pub fn middle(&self, cell: Cell) -> [u32; 2] {
        [0, 1].map(|i| self.corner(cell)[i] + self.thickness + self.corridor[i] / 2)
    }

    pub fn paint(&self, maze: &Maze) -> RgbImage {
        let (size, thick) = (maze.size(), self.thickness);
        let far = self.corner(Cell::new(size.cols as i32, size.rows as i32, 0));
        let [width, height] = far.map(|at| at + thick + self.margin);
        let below = if self.caption_above == Some(false) {
            16
        } else {
            0
        };
        let mut picture = RgbImage::from_pixel(width, height + below, Rgb(self.way));
        let [across, down] = self.corridor.map(|width| width + 2 * thick);
        for cell in size.cells() {
            for (side, post, extent) in [
                (Direction::North, cell, [across, thick]),
                (Direction::West, cell, [thick, down]),
                (
                    Direction::South,
                    cell.neighbor(Direction::South),
                    [across, thick],
                ),
                (
                    Direction::East,
                    cell.neighbor(Direction::East),
                    [thick, down],
                ),
            ] {
                if !maze.is_open(cell, side) {
                    fill(&mut picture, self.corner(post), extent, self.wall);
                }
                // Where walls are blocks, every post stands.
                if 3 * thick > self.corridor[0] {
                    fill(&mut picture, self.corner(post), [thick; 2], self.wall);
                }
            }
        }
        if let Some(color) = self.route {
            for step in maze
                .route_to_exit(maze.entrance())
                .unwrap()
                .cells()
                .windows(2)
            {
                let [a, b] = [step[0], step[1]].map(|cell| self.middle(cell));
                let extent = [0, 1].map(|i| a[i].abs_diff(b[i]) + 2);
                fill(
                    &mut picture,
                    [0, 1].map(|i| a[i].min(b[i]) - 1),
                    extent,
                    color,
                );
            }
        }
        for (color, cell) in self
            .marks
            .into_iter()
            .flatten()
            .zip([maze.entrance(), maze.exits()[0]])
        {
            fill(
                &mut picture,
                self.middle(cell).map(|at| at - 2),
                [5; 2],
                color,
            );
        }
        if let Some(above) = self.caption_above {
            // Letters like E, F and L.
            let top = if above { 2 } else { height + 5 };
            for (letter, left) in (2..width - 8).step_by(9).take(7).enumerate() {
                fill(&mut picture, [left, top], [1, 9], self.wall);
                for bar in (0..3).filter(|bar| (letter % 7 + 1) >> bar & 1 == 1) {
                    fill(&mut picture, [left, top + 4 * bar], [6, 1], self.wall);
                }
            }
        }
        picture
    }

    pub fn file(&self, maze: &Maze) -> Vec<u8> {
        let mut picture = self.paint(maze);
        if let Some((scale, filter)) = self.scale {
            let [width, height] =
                [picture.width(), picture.height()].map(|n| (n as f32 * scale) as u32);
            picture = imageops::resize(&picture, width, height, filter);
        }
        let Some(quality) = self.jpeg_quality else {
            return encode(picture.into());
        };
        let mut file = Cursor::new(Vec::new());
        JpegEncoder::new_with_quality(&mut file, quality)
            .encode_image(&picture)
            .unwrap();
        file.into_inner()
    }
}
