//! No floor of the source imports from a higher one.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

const FLOORS: [&[&str]; 6] =
    [&["board"], &["attacks", "cpu"], &["moves"], &["position"], &["notation"], &["game"]];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The names that follow `prefix` in the code, alone or in braces.
fn names_after(prefix: &str, text: &str) -> Vec<String> {
    let code: String = text.lines().filter_map(|line| line.split("//").next()).collect();
    let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
    let paths = code.split(prefix).skip(1).filter_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next(),
        None => rest.split(is_apart).next(),
    });
    paths
        .flat_map(|path| path.split(is_apart))
        .filter(|it| !it.is_empty())
        .map(From::from)
        .collect()
}

/// The names that `text` imports from above `floor`, by their folder or by way of the crate root.
fn from_above(floor: usize, text: &str) -> Vec<String> {
    let root = read_to_string(source().join("lib.rs")).unwrap();
    let folders = FLOORS[floor + 1..].concat();
    let exported = |folder| names_after(&format!("pub use {folder}::"), &root);
    let above: Vec<_> = folders.iter().flat_map(exported).collect();
    let imports = names_after("crate::", text).into_iter();
    imports.filter(|name| above.contains(name) || folders.contains(&name.as_str())).collect()
}

#[test]
fn imports_run_only_downward() {
    let mut placed =
        ["excerpt.rs", "lib.rs", "variant.rs"].map(|name| source().join(name)).to_vec();
    for (floor, folders) in FLOORS.into_iter().enumerate() {
        for file in folders.iter().flat_map(|folder| files(source().join(folder))) {
            let upward = from_above(floor, &read_to_string(&file).unwrap());
            assert!(upward.is_empty(), "{} imports {upward:?}", file.display());
            placed.push(file);
        }
    }
    let loose: Vec<_> = files(source()).into_iter().filter(|it| !placed.contains(it)).collect();
    assert!(loose.is_empty(), "on no floor: {loose:?}");
}

#[test]
fn an_upward_import_is_found() {
    let text = "use crate::notation::refuse;\nuse crate::{Color,\n Game}; // crate::Setup";
    assert_eq!(from_above(2, text), ["notation", "Game"]);
}
