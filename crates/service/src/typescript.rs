//! Writes the TypeScript types of the npm package and of the page from Rust's. As is usual with
//! ts-rs, a test does so. `cargo xtask` runs it before it checks any JavaScript.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use any_game::{MoveView, View};
use ts_rs::{Config, TS, TypeVisitor};

use crate::{
    Analysis, Finding, Puzzle, Review, Solution, catalogue, definition, draft, line, link, puzzle,
    records, search,
};

/// What the page's types need besides those of Rust.
const PAGE: &str = "\
export type Dimensions = Pick<View, 'files' | 'ranks'>;
export type Ending = { result: string, reason: string };
export type GameRecord = Tree<Ply>;
export type Path = Omit<Move, keyof Ply>;
/** A stored move says that it is `first` only where that is not simply White's move. */
export type Ply = Omit<import('../../../../wasm/package/data.js').Ply, 'first'> & { first?: boolean };
export type Tags = GameRecord['tags'];
export type Uci = Ply['uci'];
";

/// The declaration of each type that is visited, and of all that it names.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        // Only a type that derives the trait has a path, and a declaration.
        if T::output_path().is_some() && !self.0.contains_key(&T::ident(&config)) {
            // The first paragraph says what a type is. The rest is for Rust's readers.
            let docs = T::docs().unwrap_or_default();
            let docs =
                docs.split_once("\n *\n").map_or(docs.clone(), |it| format!("{}\n */\n", it.0));
            self.0.insert(T::ident(&config), format!("{docs}export {}\n", T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    /// A file that is current is left alone, since the binary embeds the page's.
    fn write(self, path: &str, head: &str) {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path);
        let types = String::from_iter(self.0.into_values());
        let text = format!("export type Color = 'white' | 'black';\n{head}{types}");
        if !fs::read_to_string(&path).is_ok_and(|old| old == text) {
            fs::write(path, text).unwrap();
        }
    }
}

#[test]
fn the_types_are_written() {
    let mut package = Declarations::default();
    package.visit::<View>();
    package.visit::<any_game::Tree>();
    package.visit::<any_game::Note>();
    package.visit::<Analysis<MoveView>>();
    package.visit::<Finding>();
    package.visit::<Solution>();
    package.visit::<Review<MoveView>>();
    package.visit::<Puzzle>();
    package.write("wasm/package/data.d.ts", "");

    let mut page = Declarations::default();
    page.visit::<catalogue::Catalogue>();
    page.visit::<line::Line>();
    page.visit::<line::Answer>();
    page.visit::<search::Question>();
    page.visit::<search::SearchResult>();
    page.visit::<Solution>();
    page.visit::<search::ProblemQuestion>();
    page.visit::<search::ReviewQuestion>();
    page.visit::<search::ReviewPart>();
    page.visit::<Puzzle>();
    page.visit::<puzzle::Attempt>();
    page.visit::<puzzle::Judgement>();
    page.visit::<records::Batch>();
    page.visit::<link::Link>();
    page.visit::<link::OpenedLink>();
    page.visit::<definition::Reading>();
    page.visit::<draft::Edit>();
    page.visit::<draft::DraftView>();
    page.0.remove("Ply").expect("the page has its own form of this type");
    page.write("heterodox/web/js/backend/protocol.d.ts", PAGE);
}
