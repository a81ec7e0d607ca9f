//! A position as an SVG diagram, in the pieces and colours of the browser's board.

mod drawings;
mod text;

use std::fmt;

use board_core::Color;
pub use drawings::DRAWINGS;

use crate::{AnyGame, AnyMove, AnyPosition, AnySquare, Figure, Guide, Mildew, Unit};

/// The side of a square, which is also that of a piece's drawing.
const SIDE: f32 = 100.0;
/// The side of a square on the screen, unless the page that shows the diagram says otherwise.
const PIXELS: usize = 45;

/// A board's colours.
struct Palette {
    light: &'static str,
    dark: &'static str,
    last_move: &'static str,
}

const WOOD: Palette = Palette { light: "#f0d9b5", dark: "#b58863", last_move: "#9bc700" };
/// Yellow would not stand out on wood.
const EMERALD: Palette = Palette { light: "#e6ecd6", dark: "#7ba383", last_move: "#3d9be0" };
const MILDEW: &str = "#4a6b1f";
const INK: &str = "#1d1a17";
const FONT: &str =
    r#"font-family="Helvetica, Arial, sans-serif" font-weight="700" text-anchor="middle""#;

/// A picture of a position. It displays as a whole SVG file, with nothing to fetch.
///
/// ```
/// use any_game::{AnyGame, Color};
///
/// let mut game = AnyGame::new("zero-relay".parse()?);
/// game.play_text("Qc2")?;
/// let svg = game.diagram().with_viewer(Color::Black).to_string();
/// assert!(svg.contains(&game.fen()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    position: AnyPosition,
    last_move: Option<AnyMove>,
    viewer: Color,
}

impl AnyPosition {
    /// A diagram, from White's end of the board.
    pub fn diagram(&self) -> Diagram {
        Diagram { position: self.clone(), last_move: None, viewer: Color::White }
    }
}

impl AnyGame {
    /// A diagram of the current position, with the last move marked.
    pub fn diagram(&self) -> Diagram {
        Diagram { last_move: self.last_move(), ..self.position().diagram() }
    }
}

impl Diagram {
    /// Puts this colour's end of the board at the bottom.
    #[must_use]
    pub fn with_viewer(self, viewer: Color) -> Self {
        Self { viewer, ..self }
    }

    /// A square's top left corner.
    fn corner(&self, square: AnySquare) -> (f32, f32) {
        let (file, rank) = (square.file() as f32, square.rank() as f32);
        let (files, ranks) = (self.position.files() as f32, self.position.ranks() as f32);
        let (x, y) = self.viewer.pick((file, ranks - 1.0 - rank), (files - 1.0 - file, rank));
        (x * SIDE, y * SIDE)
    }

    fn write_square(&self, f: &mut fmt::Formatter<'_>, square: AnySquare) -> fmt::Result {
        let road = self.position.terrain();
        let palette = if road.is_empty() { WOOD } else { EMERALD };
        let is_dark = square.is_dark();
        let (x, y) = self.corner(square);
        let whole = format!(r#"x="{x}" y="{y}" width="{SIDE}" height="{SIDE}""#);
        let inner = format!(r#"x="{}" y="{}" width="94" height="94""#, x + 3.0, y + 3.0);
        let moved =
            self.last_move.as_ref().is_some_and(|mv| [mv.origin(), mv.target()].contains(&square));
        let mark = palette.last_move;

        if road.contains(&square) {
            writeln!(
                f,
                r##"<rect {whole} fill="#f8cf3c"/><use href="#bricks" x="{x}" y="{y}"/>"##
            )?;
            if moved {
                writeln!(f, r#"<rect {inner} fill="none" stroke="{mark}" stroke-width="6"/>"#)?;
            }
        } else {
            let fill = if is_dark { palette.dark } else { palette.light };
            writeln!(f, r#"<rect {whole} fill="{fill}" shape-rendering="crispEdges"/>"#)?;
            if moved {
                writeln!(f, r#"<rect {whole} fill="{mark}" opacity=".4"/>"#)?;
            }
        }
        if self.position.pieces_at(square).len() > 1 {
            let plate = r##"rx="13" fill="#fff" fill-opacity=".28" stroke-opacity=".25""##;
            writeln!(f, r#"<rect {inner} {plate} stroke="{INK}" stroke-width="1.5"/>"#)?;
        }
        if self.position.checked_king() == Some(square) {
            writeln!(f, r#"<rect {whole} fill="url(#check)"/>"#)?;
        }
        Ok(())
    }

    /// The names of files and ranks, in the margin so that no unit hides one.
    fn write_coordinates(&self, f: &mut fmt::Formatter<'_>, height: f32) -> fmt::Result {
        writeln!(f, r##"<g {FONT} font-size="24" fill="#e9e4dc">"##)?;
        for square in (0..self.position.size()).filter_map(|index| AnySquare::new(index, index)) {
            let (file, rank) = (square.file_letter(), square.rank() + 1);
            let (x, y) = self.corner(square);
            if square.file() < self.position.files() {
                write!(f, r#"<text x="{}" y="{}">{file}</text>"#, x + SIDE / 2.0, height + 25.0)?;
            }
            if square.rank() < self.position.ranks() {
                writeln!(f, r#"<text x="-18" y="{}">{rank}</text>"#, y + SIDE / 2.0 + 9.0)?;
            }
        }
        writeln!(f, "</g>")
    }

    fn write_units(&self, f: &mut fmt::Formatter<'_>, guide: &Guide) -> fmt::Result {
        let pen = r#"stroke-width="3" stroke-linecap="round" stroke-linejoin="round""#;
        writeln!(f, r#"<g stroke="{INK}" {pen}>"#)?;
        for &flag in &guide.flags {
            let (x, y) = self.corner(flag);
            writeln!(f, r##"<use href="#flag" x="{x}" y="{y}"/>"##)?;
        }
        for Unit { square, side, kind, slot } in self.position.pieces() {
            let (x, y) = self.corner(square);
            let (x, y, size) = (x + slot.x * SIDE, y + slot.y * SIDE, slot.size);
            let (body, marks) = side.pick(("#fff", INK), ("#35312d", "#e9e4dc"));
            let place = format!("translate({x:.0} {y:.0}) scale({size:.2})");
            let Figure { drawing, badge } = &guide.figures[&kind.name];
            writeln!(
                f,
                r##"<use href="#{drawing}" transform="{place}" fill="{body}" color="{marks}"/>"##
            )?;
            if let Some(badge) = badge {
                let size = if badge.len() > 1 { 17 } else { 21 };
                let text = format!(r#"x="82" y="82" dy=".36em" {FONT} font-size="{size}""#);
                write!(f, r##"<g transform="{place}"><use href="#badge"/>"##)?;
                writeln!(f, r#"<text {text} fill="{INK}" stroke="none">{badge}</text></g>"#)?;
            }
        }
        writeln!(f, "</g>")
    }

    /// A count is a number on a pale disc, and a chip is a dark disc.
    fn write_mildew(&self, f: &mut fmt::Formatter<'_>, mildew: Mildew) -> fmt::Result {
        let (x, y) = self.corner(mildew.square);
        let (x, y, fill) = (x + 84.0, y + 84.0, if mildew.chip { MILDEW } else { "#fff" });
        let pen =
            format!(r#"stroke="{}" stroke-width="3""#, if mildew.chip { "#fff" } else { MILDEW });
        writeln!(f, r#"<circle class="mildew" cx="{x}" cy="{y}" r="13" fill="{fill}" {pen}/>"#)?;
        if mildew.chip {
            return Ok(());
        }
        let (y, count) = (y + 7.0, mildew.count);
        writeln!(f, r#"<text x="{x}" y="{y}" {FONT} font-size="20" fill="{MILDEW}">{count}</text>"#)
    }

    /// Two marked squares tell an ordinary move, but not a detour or a shift. Those get an arrow.
    fn write_trail(&self, f: &mut fmt::Formatter<'_>, mv: &AnyMove) -> fmt::Result {
        let tornado = mv.tornadoes().first().copied();
        if tornado.is_none() && mv.role().is_some() {
            return Ok(());
        }
        let stops = [Some(mv.origin()), tornado, Some(mv.target())].into_iter().flatten();
        let centres = stops.map(|stop| self.corner(stop)).map(|(x, y)| (x + 50.0, y + 50.0));
        let mut points: Vec<_> = centres.collect();
        if let [.., (from_x, from_y), (x, y)] = &mut points[..] {
            // The head stops short, so as not to hide the unit that has arrived.
            let share = 0.42 * SIDE / (*x - *from_x).hypot(*y - *from_y);
            (*x, *y) = (*x + (*from_x - *x) * share, *y + (*from_y - *y) * share);
        }
        let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.0},{y:.0}")).collect();
        writeln!(
            f,
            r##"<marker id="head" viewBox="0 0 4 4" refX="2" refY="2" markerWidth="4" markerHeight="4" orient="auto"><path d="M0 0l4 2-4 2z" fill="#1659a3"/></marker>
<polyline points="{}" fill="none" stroke="#1659a3" stroke-width="7" stroke-linejoin="round" opacity=".75" marker-end="url(#head)"/>"##,
            points.join(" ")
        )
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MARGIN: f32 = 36.0;
        let board = [self.position.files(), self.position.ranks()].map(|it| it as f32 * SIDE);
        let [width, height] = board.map(|span| span + 2.0 * MARGIN);
        let [across, down] = [width, height].map(|span| (span / SIDE * PIXELS as f32).round());
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" viewBox="-{MARGIN} -{MARGIN} {width} {height}" role="img">"#
        )?;
        let name = self.position.rules().name().replace('&', "&amp;").replace('<', "&lt;");
        writeln!(f, "<title>{name}: {}</title>", self.position.fen())?;

        let guide = self.position.rules().guide();
        let figures = self.position.pieces().into_iter().map(|it| &guide.figures[&it.kind.name]);
        let units = figures.flat_map(|it| [Some(it.drawing), it.badge.as_ref().map(|_| "badge")]);
        let bricks = self.position.terrain().first().map(|_| "bricks");
        let ids = units.chain([bricks, guide.flags.first().map(|_| "flag")]).flatten();
        writeln!(f, "<defs>\n{}", drawings::definitions(ids.collect()))?;
        if self.position.is_check() {
            writeln!(
                f,
                r##"<radialGradient id="check" r=".62"><stop stop-color="#f00"/><stop offset=".32" stop-color="#e70000" stop-opacity=".88"/><stop offset="1" stop-color="#a90000" stop-opacity="0"/></radialGradient>"##
            )?;
        }
        writeln!(f, "</defs>")?;

        let frame = format!(r#"x="-{MARGIN}" y="-{MARGIN}" width="{width}" height="{height}""#);
        writeln!(f, r##"<rect {frame} rx="12" fill="#45403b"/>"##)?;
        self.position.squares().try_for_each(|square| self.write_square(f, square))?;
        self.write_coordinates(f, board[1])?;
        self.write_units(f, &guide)?;
        self.position.mildew().into_iter().try_for_each(|mildew| self.write_mildew(f, mildew))?;
        self.last_move.as_ref().map_or(Ok(()), |mv| self.write_trail(f, mv))?;
        writeln!(f, "</svg>")
    }
}
