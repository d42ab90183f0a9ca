//! Nodes against distance, on a log scale.

use super::table::{ComparisonRow, ComparisonTable, with_commas};

const LEFT: f64 = 110.0;
const TOP: f64 = 20.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 400.0;
const LEGEND_WIDTH: f64 = 270.0;
const LEGEND_ROW: f64 = 16.0;
/// From Okabe and Ito's palette for colour-blind readers.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
const DASHES: [&str; 6] = ["none", "7 3", "2 3", "7 3 2 3", "12 3", "2 6"];

/// A distance, and the logarithm of the mean nodes generated.
fn point(row: &ComparisonRow) -> Option<(f64, f64)> {
    Some((row.distance?.into(), row.mean_generated.filter(|&nodes| nodes >= 1.0)?.log10()))
}

fn text(x: f64, y: f64, anchor: &str, words: impl std::fmt::Display) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" dy="4" text-anchor="{anchor}">{words}</text>"#)
}

impl ComparisonTable {
    /// A plot of each method's mean nodes generated against the distance. It shows only rows that
    /// go by distance.
    pub fn svg(&self) -> String {
        let points = || self.rows().iter().filter_map(point);
        let farthest = points().map(|(distance, _)| distance).fold(1.0, f64::max);
        let decades = points().map(|(_, power)| power.ceil()).fold(1.0, f64::max);
        let place = |(distance, power): (f64, f64)| {
            (LEFT + WIDTH * distance / farthest, TOP + HEIGHT * (1.0 - power / decades))
        };
        let (right, bottom, mut parts) = (LEFT + WIDTH, TOP + HEIGHT, Vec::new());
        for power in 0..=decades as u32 {
            let (_, y) = place((0.0, power.into()));
            parts.push(format!(r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#ddd"/>"##));
            parts.push(text(LEFT - 8.0, y, "end", with_commas(10u64.pow(power))));
        }
        for distance in (0..=farthest as u32).step_by((farthest / 16.0).ceil() as usize) {
            parts.push(text(place((distance.into(), 0.0)).0, bottom + 14.0, "middle", distance));
        }
        parts.push(format!(
            r##"<path d="M{LEFT} {TOP}V{bottom}H{right}" fill="none" stroke="#000"/>"##
        ));
        parts.push(text(LEFT + WIDTH / 2.0, bottom + 36.0, "middle", "distance"));
        let label = text(-(TOP + HEIGHT / 2.0), 14.0, "middle", "mean nodes generated");
        parts.push(format!(r#"<g transform="rotate(-90)">{label}</g>"#));

        let method = |row: &ComparisonRow| {
            let weight =
                row.weight.filter(|_| self.shows_weights).map(|weight| format!(" {weight}"));
            let heuristic = row.heuristic.as_deref().unwrap_or_default();
            format!("{}{} {heuristic}", row.algorithm, weight.unwrap_or_default())
        };
        let nearest =
            self.rows().chunk_by(|a, b| a.distance == b.distance).next().unwrap_or_default();
        for (index, first) in nearest.iter().enumerate() {
            let rows = self.rows().iter().filter(|row| method(row) == method(first));
            let places = Vec::from_iter(rows.filter_map(point).map(place));
            let line = String::from_iter(places.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")));
            let dots = String::from_iter(places.iter().map(|(x, y)| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" stroke="none"/>"#)
            }));
            let (colour, dashes) =
                (COLOURS[index % COLOURS.len()], DASHES[index / COLOURS.len() % DASHES.len()]);
            let (x, y) = (right + 20.0, TOP + LEGEND_ROW * index as f64);
            parts.push(format!(
                r#"<g stroke="{colour}" fill="{colour}" stroke-width="2" stroke-dasharray="{dashes}"><polyline points="{line}" fill="none"/>{dots}<path d="M{x} {y}h30"/></g>"#
            ));
            parts.push(text(x + 36.0, y, "start", method(first)));
        }
        let bottom = bottom.max(TOP + LEGEND_ROW * nearest.len() as f64 - 40.0);
        let (width, height, parts) = (right + LEGEND_WIDTH, bottom + 50.0, parts.join("\n"));
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
{parts}
</svg>
"##
        )
    }
}
