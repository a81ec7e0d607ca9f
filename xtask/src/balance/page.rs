//! The tables of docs/balance.md. The answers around them are prose, and are left as they are.

use anyhow::{Context, Result};

use super::rows::Row;

const END: &str = "<!-- end -->";
/// The table of the pieces' values, which any row may have.
const PIECES: &str = "Pieces";
const LETTERS: [(&str, &str); 4] =
    [("N", "Knight"), ("B", "Bishop"), ("R", "Rook"), ("Q", "Queen")];

/// The page with each topic's table written afresh, between `<!-- topic -->` and [`END`].
pub(super) fn refresh(page: &str, rows: &[Row]) -> Result<String> {
    let scores = distinct(rows.iter(), "topic").into_iter().map(|topic| {
        (topic, scores(&Vec::from_iter(rows.iter().filter(|row| row.cell("topic") == topic))))
    });
    scores.chain([(PIECES, values(rows))]).try_fold(page.to_owned(), |page, (topic, table)| {
        let start = format!("<!-- {topic} -->");
        let missing = || format!("the page has no {start} followed by {END}");
        let (before, rest) = page.split_once(&start).with_context(missing)?;
        let (_, after) = rest.split_once(END).with_context(missing)?;
        Ok(format!("{before}{start}\n{table}{END}{after}"))
    })
}

/// The different cells of a column, in the order in which they first come.
fn distinct<'r>(rows: impl Iterator<Item = &'r Row>, column: &str) -> Vec<&'r str> {
    let mut cells = Vec::new();
    for cell in rows.map(|row| row.cell(column)) {
        if !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    cells
}

/// A line for each start, with White's score at each strength, and the draws at the highest.
fn scores(rows: &[&Row]) -> String {
    let strengths = distinct(rows.iter().copied(), "nodes");
    let line = |start: &str| {
        let at = |&nodes: &&str| {
            rows.iter().find(|it| [it.cell("start"), it.cell("nodes")] == [start, nodes])
        };
        let score = |row: &&Row| {
            let [score, low, high] = ["score", "low", "high"].map(|name| row.number(name));
            format!("**{score:.0}%** ({low:.0}–{high:.0})")
        };
        let drawn =
            |row: &&Row| format!("{:.0}%", 100.0 * row.number("draws") / row.number("games"));
        let scores = strengths.iter().map(|nodes| at(nodes).map(score).unwrap_or_default());
        let drawn = strengths.iter().rev().find_map(at).map(drawn);
        [format!("`{start}`")].into_iter().chain(scores).chain(drawn).collect()
    };
    let heads = strengths.iter().map(|nodes| format!("at {} nodes", grouped(nodes)));
    let heads = ["`-v`".into()].into_iter().chain(heads).chain(["drawn".into()]);
    table(heads.collect(), distinct(rows.iter().copied(), "start").into_iter().map(line))
}

fn values(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let value = |(letter, _): (&str, &str)| {
            let of_letter = |piece: &str| match Vec::from_iter(piece.split(':'))[..] {
                [kind, value, low, high] if kind == letter => {
                    Some(format!("**{value}** ({low}–{high})"))
                }
                _ => None,
            };
            row.cell("values").split(' ').find_map(of_letter).unwrap_or_default()
        };
        [format!("`{}`", row.cell("start"))].into_iter().chain(LETTERS.map(value)).collect()
    };
    let heads = ["`-v`"].into_iter().chain(LETTERS.map(|(_, name)| name)).map(String::from);
    table(heads.collect(), rows.iter().filter(|row| !row.cell("values").is_empty()).map(line))
}

fn table(heads: Vec<String>, lines: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = format!("{}|\n", "|---".repeat(heads.len()));
    [line(heads), rule].into_iter().chain(lines.map(line)).collect()
}

/// Digits with their thousands set off by commas.
fn grouped(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}
