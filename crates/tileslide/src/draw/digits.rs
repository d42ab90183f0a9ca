//! Digits drawn with a round pen, so that a GIF needs no font.

type Point = (f32, f32);

// A digit's stroke lies in a box of 6 by 10 units, with y downwards.
const STROKE_BOX: Point = (6.0, 10.0);
const PEN_RADIUS: f32 = 0.85;
/// The box with room for the pen and for a gap to the next digit.
const GLYPH_BOX: Point = (8.8, 13.0);

/// Part of an ellipse. Degrees run clockwise from the right.
fn arc((x, y): Point, (rx, ry): Point, from: f32, to: f32) -> Vec<Point> {
    let angles = (0..=32).map(|part| (from + (to - from) * part as f32 / 32.0).to_radians());
    angles.map(|angle| (x + rx * angle.cos(), y + ry * angle.sin())).collect()
}

/// The pen's one line through a digit.
fn stroke(digit: usize) -> Vec<Point> {
    let parts = match digit {
        0 => vec![
            arc((3.0, 3.6), (2.9, 3.6), 180.0, 360.0),
            arc((3.0, 6.4), (2.9, 3.6), 0.0, 180.0),
            vec![(0.1, 3.6)],
        ],
        1 => vec![vec![(1.2, 1.9), (3.9, 0.0), (3.9, 10.0)]],
        2 => vec![arc((3.0, 2.7), (2.7, 2.7), 195.0, 398.0), vec![(0.3, 10.0), (5.8, 10.0)]],
        3 => vec![
            arc((2.9, 2.4), (2.6, 2.4), 205.0, 455.0),
            arc((2.9, 7.4), (2.9, 2.6), 265.0, 515.0),
        ],
        4 => vec![vec![(4.6, 10.0), (4.6, 0.0), (-0.1, 7.4), (6.2, 7.4)]],
        5 => vec![vec![(5.3, 0.0), (1.0, 0.0)], arc((2.8, 6.8), (3.0, 3.2), 222.0, 510.0)],
        6 => vec![
            arc((4.6, 6.4), (4.5, 6.4), 272.0, 180.0),
            arc((3.0, 7.0), (2.9, 3.0), 180.0, -180.0),
        ],
        7 => vec![vec![(0.2, 0.0), (5.8, 0.0), (1.9, 10.0)]],
        8 => vec![
            arc((3.0, 2.35), (2.5, 2.35), 90.0, 450.0),
            arc((3.0, 7.35), (2.9, 2.65), 270.0, 630.0),
        ],
        _ => vec![stroke(6).iter().map(|(x, y)| (STROKE_BOX.0 - x, STROKE_BOX.1 - y)).collect()],
    };
    parts.concat()
}

fn distance_to_segment((x, y): Point, (ax, ay): Point, (bx, by): Point) -> f32 {
    let (dx, dy) = (bx - ax, by - ay);
    let along = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(f32::EPSILON);
    let along = along.clamp(0.0, 1.0);
    (x - ax - along * dx).hypot(y - ay - along * dy)
}

/// The ten digits at one size.
pub struct Digits {
    pub width: usize,
    pub height: usize,
    /// For each digit, how much of each pixel is inked, from 0 to 1, in reading order.
    pub ink: [Vec<f32>; 10],
}

impl Digits {
    /// Digits of this many pixels from one to the next.
    pub fn new(width: usize) -> Self {
        let scale = width as f32 / GLYPH_BOX.0;
        let height = (GLYPH_BOX.1 * scale) as usize;
        let ink = std::array::from_fn(|digit| {
            let stroke = stroke(digit);
            let inked = |pixel: usize| {
                let x = ((pixel % width) as f32 + 0.5 - width as f32 / 2.0) / scale;
                let y = ((pixel / width) as f32 + 0.5 - height as f32 / 2.0) / scale;
                let point = (x + STROKE_BOX.0 / 2.0, y + STROKE_BOX.1 / 2.0);
                let gaps = stroke.windows(2).map(|ab| distance_to_segment(point, ab[0], ab[1]));
                (0.5 + (PEN_RADIUS - gaps.fold(f32::MAX, f32::min)) * scale).clamp(0.0, 1.0)
            };
            (0..width * height).map(inked).collect()
        });
        Self { width, height, ink }
    }
}
