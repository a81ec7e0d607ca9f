//! Any of the Heterodox games, chosen at run time.

/// The drawings that diagrams share with the browser's board: each file's name, and its SVG.
pub const DRAWINGS: [(&str, &str); 2] = [
    ("pieces.svg", include_str!("../drawings/pieces.svg")),
    ("bricks.svg", include_str!("../drawings/bricks.svg")),
];
