//! The charts of a report, as SVG. Every axis is of floats, since plotters never returns from one of
//! integers that has no light lines.

use std::error::Error;

use maud::{Markup, PreEscaped};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::report::Estimate;

const WIDTH: u32 = 720;
const FONT: (&str, u32) = ("sans-serif", 17);
const BLUE: RGBColor = RGBColor(0x16, 0x59, 0xa3);
const GRID: RGBColor = RGBColor(0xe2, 0xdc, 0xd0);
const BAND: RGBColor = RGBColor(0xd9, 0xec, 0xdc);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// A line for each estimate, with a dot at its value and a bar over its interval.
pub(super) struct Intervals<'a> {
    pub(super) rows: Vec<(String, Estimate)>,
    pub(super) axis: &'a str,
    pub(super) range: [f64; 2],
    /// A stretch of the axis to shade.
    pub(super) band: Option<[f64; 2]>,
    pub(super) label: fn(f64) -> String,
}

impl Intervals<'_> {
    pub(super) fn draw(&self) -> Markup {
        const ROW: u32 = 34;
        let (count, [least, most]) = (self.rows.len(), self.range);
        svg(ROW * count as u32 + 70, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_right(24)
                .x_label_area_size(54)
                .y_label_area_size(150)
                .build_cartesian_2d(least..most, -0.5..count as f64 - 0.5)?;
            if let Some([low, high]) = self.band {
                let corners = [(low, -0.5), (high, count as f64 - 0.5)];
                chart.draw_series([Rectangle::new(corners, BAND.filled())])?;
            }
            let mut mesh = chart.configure_mesh();
            mesh.disable_y_mesh().y_labels(0).max_light_lines(0).bold_line_style(GRID);
            mesh.x_desc(self.axis)
                .x_label_formatter(&|&x| (self.label)(x))
                .label_style(FONT)
                .draw()?;

            let ends_here = TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center));
            for (y, (name, estimate)) in (0..count).rev().map(|y| y as f64).zip(&self.rows) {
                let Estimate { value, low, high } = *estimate;
                let bar = [low, high].map(|x| (x.clamp(least, most), y));
                chart.draw_series([PathElement::new(bar, BLUE.stroke_width(3))])?;
                chart.draw_series([Circle::new((value, y), 6, BLUE.filled())])?;
                let (x, y) = chart.backend_coord(&(least, y));
                area.draw_text(name, &ends_here, (x - 10, y))?;
            }
            Ok(())
        })
    }
}

/// A histogram of games by their `lengths`, which are in order.
pub(super) fn lengths(lengths: &[usize]) -> Markup {
    const BARS: usize = 30;
    let width = lengths.last().map_or(1, |longest| longest / BARS + 1);
    let bars = lengths.chunk_by(|one, other| one / width == other / width);
    let bars = Vec::from_iter(bars.map(|games| (games[0] / width * width, games.len())));
    let end = bars.last().map_or(1, |(start, _)| start + width);
    let top = bars.iter().map(|&(_, games)| games).max().unwrap_or(0) + 1;
    svg(240, |area| {
        let mut chart = ChartBuilder::on(area)
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(64)
            .build_cartesian_2d(0.0..end.max(10) as f64, 0.0..top.max(5) as f64)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_x_mesh().y_labels(5).max_light_lines(0).bold_line_style(GRID);
        let whole = |number: &f64| format!("{number:.0}");
        mesh.x_label_formatter(&whole).y_label_formatter(&whole);
        mesh.x_desc("Plies").y_desc("Games").label_style(FONT).draw()?;
        chart.draw_series(bars.iter().map(|&(start, games)| {
            let corners = [(start, 0), (start + width, games)].map(|(x, y)| (x as f64, y as f64));
            let mut bar = Rectangle::new(corners, BLUE.filled());
            bar.set_margin(0, 0, 1, 1);
            bar
        }))?;
        Ok(())
    })
}

/// plotters escapes the text that it draws.
fn svg(height: u32, draw: impl FnOnce(&Area<'_>) -> Result<(), Box<dyn Error>>) -> Markup {
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
    draw(&area).expect("drawing into a string cannot fail");
    // That ends the drawing.
    drop(area);
    PreEscaped(text)
}
