//! The manual's commands do what it says, and its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn page(name: &str) -> String {
    std::fs::read_to_string(root().join(name)).unwrap()
}

/// What a shell prints for `line`, in the checkout and with our binary on its path.
///
/// Standard error counts only on failure, since a slow machine adds notes on progress to it.
fn shell(line: &str) -> String {
    let folder = Path::new(env!("CARGO_BIN_EXE_heterodox")).parent().unwrap();
    let script = format!("PATH='{}':$PATH; {line}", folder.display());
    let mut sh = Command::new("sh");
    let run = sh.args(["-c", &script]).current_dir(root()).env("NO_COLOR", "1").output().unwrap();
    let errors = if run.status.success() { Vec::new() } else { run.stderr };
    let printed = String::from_utf8([run.stdout, errors].concat()).unwrap();
    printed.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[test]
fn console_examples_print_what_they_show() {
    for name in [
        "README.md",
        "docs/commands.md",
        "docs/notation.md",
        "docs/ordinary-progressive.md",
        "docs/solver.md",
    ] {
        let text = page(name);
        let blocks = text.split("```console").skip(1).flat_map(|rest| rest.split("\n```").next());
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{name} has no example");
        for example in examples {
            let (line, shown) = example.split_once('\n').unwrap();
            assert_eq!(shell(line), shown, "{name}: {line}");
        }
    }
}

#[test]
fn the_readmes_first_command_replays_a_game_of_each_variant() {
    let readme = page("README.md");
    let run =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -p heterodox -- "));
    let printed = shell(&format!("heterodox {} && echo done", run.unwrap()));
    for expected in ["\nprogressive: ", "\nzero-relay: ", "\noz-septimal: ", "\ndone"] {
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn every_link_has_its_file() {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    for path in pages.chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&path).unwrap();
        let starts = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        for link in starts.flat_map(|rest| rest.split([')', '#', '"']).next()) {
            let target = path.parent().unwrap().join(link);
            assert!(link.contains("://") || target.exists(), "{}: {link}", path.display());
        }
    }
}
