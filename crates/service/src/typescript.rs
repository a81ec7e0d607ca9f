//! Writes the TypeScript types of the npm package and of the page from Rust's.

use std::fs;
use std::path::Path;

use any_game::{
    AnyRules, AnySquare, Entry, Introduction, Kind, Mildew, MoveView, Officer, Ply, Series, Slot,
    Tree, Unit, View,
};
use ts_rs::{Config, TS};

use crate::{catalogue, draft, line, link, records, search};

const NOTICE: &str =
    "// `cargo test -p heterodox-service` writes this file from the Rust types.\n\n";

/// The declarations of some types.
macro_rules! declare {
    ($($type:ty),+ $(,)?) => {
        [$(declaration::<$type>()),+].join("\n")
    };
}

fn declaration<T: TS>() -> String {
    // The first paragraph says what a type is. The rest is for Rust's readers.
    let docs = T::docs().unwrap_or_default();
    let docs =
        docs.split_once("\n *\n").map_or(docs.clone(), |(first, _)| format!("{first}\n */\n"));
    let text = format!("{docs}export {}\n", T::decl(&Config::new().with_large_int("number")));
    // A comment of one line needs no more than one.
    let text = text.replace("/**\n * ", "/** ").replace("\n */", " */");
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// Fails if the file is out of date, and brings it up to date.
fn check(path: &str, types: &[&str]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
    let text = NOTICE.to_owned() + &types.join("\n");
    if fs::read_to_string(&path).unwrap_or_default().replace('\r', "") != text {
        fs::write(&path, text).unwrap();
        panic!("{} was out of date, and has been written again", path.display());
    }
}

#[test]
fn the_packages_types_are_current() {
    use crate::{Analysis, AnalysisLine, Bound, Finding, Score, Solution};
    let types = declare![
        AnyRules,
        AnySquare,
        Kind,
        Slot,
        Unit,
        Mildew,
        Series,
        Ply,
        MoveView,
        Officer,
        View,
        Score,
        Bound,
        AnalysisLine<MoveView>,
        Analysis<MoveView>,
        Finding,
        Solution,
    ];
    check("wasm/package/data.d.ts", &["export type Color = \"white\" | \"black\";\n", &types]);
}

#[test]
fn the_pages_types_are_current() {
    const SHARED: &str = "Color, Kind, Mildew, Move, Officer, Series, Solution, Square, Unit";
    const DATA: &str = "'../../../../wasm/package/data.js'";
    let head = format!(
        "import type {{ AnalysisLine, Bound, Ply as FullPly, Score, Variant, {SHARED} }} from {DATA};\n\
         export type {{ Score, {SHARED} }};\n\
         export type Dimensions = Pick<View, 'files' | 'ranks'>;\n\
         export type Ending = {{ result: string, reason: string }};\n\
         export type GameRecord = Tree<Ply>;\n\
         export type Path = Omit<Move, keyof Ply>;\n\
         /** A stored move says that it is `first` only where that is not simply White's move. */\n\
         export type Ply = Omit<FullPly, 'first'> & {{ first?: boolean }};\n\
         export type Tags = GameRecord['tags'];\n\
         export type Uci = Ply['uci'];\n"
    );
    let types = declare![
        Introduction,
        Entry,
        Tree,
        catalogue::Catalogue,
        catalogue::FamilyInfo,
        catalogue::Choice,
        line::Line,
        line::Answer,
        search::Question,
        search::SearchResult,
        search::Claim,
        records::Batch,
        records::Imported,
        records::Cursor,
        link::Link,
        link::DrawOffer,
        link::OpenedLink,
        draft::Draft,
        draft::Edit,
        draft::Change,
        draft::DraftView,
        draft::SettingView,
        draft::MarkView,
    ];
    check("heterodox/web/js/backend/protocol.d.ts", &[&head, &types]);
}
