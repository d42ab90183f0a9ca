//! A board as pixels, each a place in a palette.

use super::digits::Digits;
use super::picture::Picture;
use crate::board::Board;

/// The palette has this many steps from the ink to each tile colour, for smooth edges.
const SHADES: usize = 16;
const TRAY: u8 = 0;
pub(super) const TRANSPARENT: u8 = u8::MAX;

impl Picture {
    /// The width of the picture, and its pixels row by row as red, green and blue.
    pub fn pixels(&self) -> (usize, Vec<[u8; 3]>) {
        let painter = Painter::new(self);
        let (palette, whole) = (painter.palette(), painter.whole(&self.board));
        let colour = |&index: &u8| match index {
            TRANSPARENT => Self::INK,
            _ => palette.as_chunks().0[usize::from(index)],
        };
        (whole.size[0], whole.pixels.iter().map(colour).collect())
    }
}

/// A rectangle of the picture.
pub(super) struct Patch {
    #[cfg_attr(not(feature = "gif"), expect(dead_code))]
    pub origin: [usize; 2],
    pub size: [usize; 2],
    pub pixels: Vec<u8>,
}

impl Patch {
    fn empty(origin: [usize; 2], size: [usize; 2]) -> Self {
        Self { origin, size, pixels: vec![TRAY; size[0] * size[1]] }
    }
}

pub(super) struct Painter<'a> {
    picture: &'a Picture,
    /// The distinct colours, the ink first.
    colours: Vec<[u8; 3]>,
    digits: Digits,
    columns: usize,
    /// The side of a cell and the tray's rim, in pixels.
    cell: usize,
    margin: usize,
}

impl<'a> Painter<'a> {
    pub fn new(picture: &'a Picture) -> Self {
        let shape = picture.board.shape();
        let longest_number = (shape.cells() - 1).to_string().len();
        let cell = (640 / shape.width().max(shape.height())).clamp(8 * longest_number, 80).max(24);
        let mut colours = Vec::new();
        for colour in picture.colours() {
            if !colours.contains(colour) {
                colours.push(*colour);
            }
        }
        let digits = Digits::new((cell * 3 / 4 / longest_number).min(cell * 28 / 100));
        Self { picture, colours, digits, columns: shape.width(), cell, margin: cell / 12 }
    }

    pub fn palette(&self) -> Vec<u8> {
        let mut palette = Vec::new();
        for colour in &self.colours {
            for shade in 0..SHADES {
                let mix = |(&ink, &full): (&u8, &u8)| {
                    (usize::from(ink) * (SHADES - 1 - shade) + usize::from(full) * shade)
                        / (SHADES - 1)
                };
                palette.extend(Picture::INK.iter().zip(colour).map(|pair| mix(pair) as u8));
            }
        }
        palette.resize(3 * (usize::from(TRANSPARENT) + 1), 0);
        palette
    }

    /// The pixels of a cell that holds this tile.
    pub fn tile(&self, tile: u16) -> Vec<u8> {
        let side = self.cell as f32;
        let mut light: Vec<f32> = (0..self.cell * self.cell)
            .map(|pixel| rounded(pixel, self.cell, self.cell, side * 0.04, side * 0.12))
            .collect();
        let Digits { width, height, ink } = &self.digits;
        let number = self.picture.board.number(tile).to_string();
        let (left, top) = ((self.cell - number.len() * width) / 2, (self.cell - height) / 2);
        for (place, digit) in number.bytes().enumerate() {
            for (pixel, inked) in ink[usize::from(digit - b'0')].iter().enumerate() {
                let (x, y) = (left + place * width + pixel % width, top + pixel / width);
                light[y * self.cell + x] *= 1.0 - inked;
            }
        }
        let colour = self.picture.colours()[usize::from(tile)];
        let darkest = SHADES * self.colours.iter().take_while(|&&other| other != colour).count();
        light
            .iter()
            .map(|light| darkest as u8 + (light * (SHADES - 1) as f32).round() as u8)
            .collect()
    }

    /// The top left pixel of a cell.
    fn corner(&self, cell: usize) -> [usize; 2] {
        [cell % self.columns, cell / self.columns].map(|line| self.margin + line * self.cell)
    }

    pub fn whole(&self, board: &Board) -> Patch {
        let last = self.corner(board.cells().len() - 1);
        let [width, height] = last.map(|start| start + self.cell + self.margin);
        let mut patch = Patch::empty([0, 0], [width, height]);
        for (cell, &tile) in board.cells().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            self.stamp(&mut patch, &self.tile(tile), self.corner(cell));
        }
        for (pixel, index) in patch.pixels.iter_mut().enumerate() {
            if rounded(pixel, width, height, 0.0, self.cell as f32 * 0.22) < 0.5 {
                *index = TRANSPARENT;
            }
        }
        patch
    }

    /// Two neighbouring cells, with a tile that has gone this share of the way between them.
    #[cfg(feature = "gif")]
    pub fn sliding(&self, tile: &[u8], from: usize, to: usize, share: f32) -> Patch {
        let (origin, last) = (self.corner(from.min(to)), self.corner(from.max(to)));
        let mut patch =
            Patch::empty(origin, [0, 1].map(|axis| last[axis] - origin[axis] + self.cell));
        let onward = if from < to { share } else { 1.0 - share };
        let at = [0, 1].map(|axis| ((last[axis] - origin[axis]) as f32 * onward).round() as usize);
        self.stamp(&mut patch, tile, at);
        patch
    }

    fn stamp(&self, patch: &mut Patch, tile: &[u8], [x, y]: [usize; 2]) {
        let rows = patch.pixels.chunks_mut(patch.size[0]).skip(y);
        for (row, pixels) in rows.zip(tile.chunks(self.cell)) {
            row[x..x + self.cell].copy_from_slice(pixels);
        }
    }
}

/// How much of a pixel lies within a rounded rectangle that is inset from the image's edges.
fn rounded(pixel: usize, width: usize, height: usize, inset: f32, radius: f32) -> f32 {
    let beyond =
        |at: usize, side: usize| (inset + radius - (at.min(side - 1 - at) as f32 + 0.5)).max(0.0);
    let outside = beyond(pixel % width, width).hypot(beyond(pixel / width, height)) - radius;
    (0.5 - outside).clamp(0.0, 1.0)
}
