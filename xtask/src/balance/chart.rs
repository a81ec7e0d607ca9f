//! docs/balance.svg: White's score in each match, as a dot on its interval.

use std::fmt::{self, Write};

use super::rows::{Grid, Row, grids, grouped};

const WIDTH: f64 = 860.0;
/// Where 0% and 100% are.
const AXIS: [f64; 2] = [300.0, 830.0];
const LINE: f64 = 20.0;
const TOP: f64 = 56.0;
/// For a topic's first two strengths. They differ in shape too, for readers without colour.
const MARKS: [&str; 2] = ["weak", "strong"];

const STYLE: &str = "text{font:12px sans-serif;fill:#222}.title{font-size:15px}\
.title,.topic{font-weight:bold}.label{text-anchor:end}.tick{text-anchor:middle;fill:#555}\
.band{fill:#f3f3f3}.grid{stroke:#ddd}.even{stroke:#555}\
.strong{stroke:#14507d;fill:#14507d;stroke-width:2}.weak{stroke:#c8651b;fill:#fff;stroke-width:1.5}";

fn x(percent: f64) -> f64 {
    AXIS[0] + (AXIS[1] - AXIS[0]) * percent / 100.0
}

pub(super) fn draw(rows: &[Row]) -> Result<String, fmt::Error> {
    let (mut body, mut y) = (String::new(), TOP);
    for grid in grids(rows) {
        y = topic(&mut body, &grid, y)?;
    }
    let (title, height) = ("White's score in engine games, with 95% intervals", y + 16.0);
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img">"#
    )?;
    writeln!(svg, "<title>{title}</title><style>{STYLE}</style>")?;
    writeln!(svg, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    writeln!(svg, r#"<text class="title" x="12" y="24">{title}</text>"#)?;
    for percent in (0..=100).step_by(10) {
        for y in [TOP - 8.0, y + 4.0] {
            writeln!(
                svg,
                r#"<text class="tick" x="{}" y="{y}">{percent}%</text>"#,
                x(percent.into())
            )?;
        }
    }
    writeln!(svg, "{body}</svg>")?;
    Ok(svg)
}

/// Draws a topic from `top` down, and returns where the next begins.
fn topic(svg: &mut String, grid: &Grid<'_>, top: f64) -> Result<f64, fmt::Error> {
    let middle = |line: usize| top + LINE * (line as f64 + 1.5);
    let (first, bottom) = (top + LINE, top + LINE * (grid.lines.len() + 1) as f64);
    writeln!(
        svg,
        r#"<text class="topic" x="12" y="{}">{}</text>"#,
        top + 14.0,
        escaped(grid.topic)
    )?;
    for line in (0..grid.lines.len()).step_by(2) {
        let (y, width) = (middle(line) - LINE / 2.0, WIDTH - 24.0);
        writeln!(svg, r#"<rect class="band" x="12" y="{y}" width="{width}" height="{LINE}"/>"#)?;
    }
    for percent in (0..=100).step_by(10) {
        let class = if percent == 50 { "even" } else { "grid" };
        writeln!(svg, r#"<path class="{class}" d="M{} {first}V{bottom}"/>"#, x(percent.into()))?;
    }
    for (line, (start, _)) in grid.lines.iter().enumerate() {
        let (x, y) = (AXIS[0] - 10.0, middle(line) + 4.0);
        writeln!(svg, r#"<text class="label" x="{x}" y="{y}">{}</text>"#, escaped(start))?;
    }

    for (column, (&nodes, mark)) in grid.strengths.iter().zip(MARKS).enumerate() {
        let (key_x, key_y) = (AXIS[1] - 230.0 + 120.0 * column as f64, top + 10.0);
        writeln!(svg, r#"<circle class="{mark}" cx="{key_x}" cy="{key_y}" r="3"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{}" y="{}">{} nodes</text>"#,
            key_x + 9.0,
            key_y + 4.0,
            grouped(nodes)
        )?;
        let offset = if grid.strengths.len() > 1 { 8.0 * column as f64 - 4.0 } else { 0.0 };
        for (line, (_, cells)) in grid.lines.iter().enumerate() {
            let Some(results) = cells[column] else { continue };
            let ([score, low, high], y) = (results.score.map(x), middle(line) + offset);
            write!(svg, r#"<g class="{mark}"><path d="M{low:.1} {y}H{high:.1}"/>"#)?;
            writeln!(svg, r#"<circle cx="{score:.1}" cy="{y}" r="3"/></g>"#)?;
        }
    }
    Ok(bottom + 12.0)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
