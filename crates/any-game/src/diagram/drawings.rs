//! The drawings that diagrams share with the browser's board.

use std::collections::BTreeSet;

/// The drawings that diagrams share with the browser's board: each file's name, and its SVG.
pub const DRAWINGS: [(&str, &str); 2] = [
    ("pieces.svg", include_str!("../../drawings/pieces.svg")),
    ("bricks.svg", include_str!("../../drawings/bricks.svg")),
];

/// The group with this id, with its tags.
fn drawing(id: &str) -> Option<&'static str> {
    const END: &str = "\n</g>";
    DRAWINGS.into_iter().find_map(|(_, file)| {
        let rest = &file[file.find(&format!("<g id=\"{id}\">"))?..];
        Some(&rest[..rest.find(END)? + END.len()])
    })
}

/// The `wanted` drawings and the parts that they use, each once.
pub(super) fn definitions(mut wanted: Vec<&str>) -> String {
    let mut found = BTreeSet::new();
    while let Some(id) = wanted.pop() {
        if let Some(drawing) = drawing(id).filter(|&drawing| found.insert(drawing)) {
            let parts = drawing.split("href=\"#").skip(1).filter_map(|rest| rest.split('"').next());
            wanted.extend(parts);
        }
    }
    Vec::from_iter(found).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_brings_its_parts_and_no_others() {
        let text = definitions(vec!["B", "B"]);
        let ids: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("<g id=")).collect();
        assert_eq!(ids, [r#""B">"#, r#""foot">"#, r#""mitre">"#, r#""plinth">"#]);
    }
}
