//! In every crate, imports run one way: no folder imports anything that imports it back.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module, or something in one, by its path from the crate's root.
type Name = Vec<String>;

/// The source of each module of a crate, without comments and unit tests.
struct Crate(BTreeMap<Name, String>);

impl Crate {
    fn read(folder: &Path) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add_folder(folder, &Name::new());
        modules
    }

    fn add_folder(&mut self, folder: &Path, parent: &Name) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = match path.file_stem().unwrap().to_str().unwrap() {
                "tests" | "bin" => continue,
                "lib" | "main" | "mod" => parent.clone(),
                stem => [&parent[..], &[stem.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.add_folder(&path, &name);
            } else {
                self.add(name, &fs::read_to_string(path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Name, source: &str) {
        let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<_> = code.lines().map(|line| line.split("//").next().unwrap()).collect();
        self.0.insert(module, lines.join("\n"));
    }

    /// The paths into this crate that a module's statements name: its re-exports, or all others.
    fn paths(&self, module: &Name, re_exports: bool) -> Vec<Name> {
        let mut paths = Vec::new();
        for statement in self.0[module].split(';') {
            let mut words = words(statement);
            let is_public_use = |at: usize| words[at] == "use" && words[..at].contains(&"pub");
            if (0..words.len()).any(is_public_use) != re_exports {
                continue;
            }
            words.reverse();
            while !words.is_empty() {
                expand(&mut words, Name::new(), &mut paths);
            }
        }
        paths.into_iter().filter_map(|path| self.absolute(module, path)).collect()
    }

    fn absolute(&self, module: &Name, path: Name) -> Option<Name> {
        let supers = path.iter().take_while(|word| *word == "super").count();
        let is_child = self.0.contains_key(&[&module[..], &path[..1]].concat());
        match path[0].as_str() {
            _ if path.len() == 1 => None,
            "crate" => Some(path[1..].to_vec()),
            "self" => Some([&module[..], &path[1..]].concat()),
            _ if supers == 0 && !is_child => None,
            _ => Some([&module[..module.len() - supers], &path[supers..]].concat()),
        }
    }

    /// The module that defines what a path names, by way of any re-exports.
    fn home(&self, path: &Name) -> Name {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let (module, item) = (path[..depth].to_vec(), path.get(depth));
        let re_exports = self.paths(&module, true);
        let source = re_exports.iter().find(|source| source.last() == item && *source != path);
        source.map_or(module, |source| self.home(source))
    }

    /// Each import, as one between the members of a folder that hold its two ends. A folder's own
    /// `mod.rs` is a member too.
    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for from in self.0.keys() {
            for mut to in self.paths(from, false).iter().map(|path| self.home(path)) {
                let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
                let mut from = from.clone();
                for end in [&mut from, &mut to] {
                    end.resize(shared + 1, "mod.rs".into());
                }
                imports.extend((from != to).then_some((from, to)));
            }
        }
        imports
    }

    /// The folders that import something that imports them, if the `allowed` imports are left out.
    fn folders_in_circles(&self, allowed: fn(&str, &str) -> bool) -> Vec<String> {
        let mut imports = self.imports();
        imports.retain(|(from, to)| !allowed(&from.join("/"), &to.join("/")));
        let is_folder = |name: &&Name| self.0.keys().any(|it| it != *name && it.starts_with(name));
        let circle = |folder: &Name| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![vec![folder]]);
            while let Some(way) = open.pop() {
                for (_, to) in imports.iter().filter(|(from, _)| Some(&from) == way.last()) {
                    let way = [&way[..], &[to]].concat();
                    if to == folder {
                        return Some(
                            way.iter().map(|it| it.join("/")).collect::<Vec<_>>().join(" → "),
                        );
                    }
                    open.extend(seen.insert(to).then_some(way));
                }
            }
            None
        };
        self.0.keys().filter(is_folder).filter_map(circle).collect()
    }
}

/// Names, `::`, and each other sign.
fn words(code: &str) -> Vec<&str> {
    let (mut rest, mut words) = (code.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let name = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let length = if rest.starts_with("::") { 2 } else { name.max(first.len_utf8()) };
        words.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    words
}

/// Takes a path such as `a::{b, c::d}` off the end of the reversed words, and adds each of its leaves.
fn expand(words: &mut Vec<&str>, mut path: Name, paths: &mut Vec<Name>) {
    match words.pop() {
        Some("{") if !path.is_empty() => {
            while words.last().is_some_and(|&word| word != "}") {
                expand(words, path.clone(), paths);
            }
            words.pop();
        }
        Some(",") | None => {}
        Some(word) => {
            path.push(word.into());
            match words.pop_if(|word| *word == "::") {
                Some(_) => expand(words, path, paths),
                None => paths.push(path),
            }
        }
    }
}

/// Two traits of `board-core` look upward. `Variant` names the types of every folder, which are
/// generic over it. `Cpu` offers the sliders' attacks, which are found with its instructions.
fn is_core_trait(from: &str, to: &str) -> bool {
    from == "variant" || (from, to) == ("cpu", "attacks")
}

#[test]
fn no_folder_is_part_of_a_circle() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates");
    let mut circles = Vec::new();
    for folder in crates.read_dir().unwrap().map(|entry| entry.unwrap()) {
        let found = Crate::read(&folder.path().join("src")).folders_in_circles(is_core_trait);
        circles.extend(found.iter().map(|circle| format!("{:?}: {circle}", folder.file_name())));
    }
    assert!(circles.is_empty(), "{}", circles.join("\n"));
}

#[test]
fn a_circle_is_found_by_way_of_a_re_export() {
    let circles = |low: &str| {
        let mut modules = Crate(BTreeMap::new());
        modules.add(vec![], "pub use high::{Top, Other};");
        modules.add(vec!["high".into()], "use crate::{low::part::Base, Top};");
        modules.add(vec!["low".into()], "pub mod part;");
        modules.add(vec!["low".into(), "part".into()], low);
        modules.folders_in_circles(is_core_trait)
    };
    assert_eq!(circles("// use crate::Top;\nuse super::part::Base;"), [""; 0]);
    assert_eq!(circles("use crate::{Color,\n Other};"), ["low → high → low"]);
    assert_eq!(circles("fn f() { super::super::high::g() }"), ["low → high → low"]);
}
