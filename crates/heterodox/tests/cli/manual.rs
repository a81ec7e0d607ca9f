//! The manual's commands do what it says, and its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// The README and every page of docs/.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.chain([root().join("README.md")]).map(|path| (path.clone(), read(&path)))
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

/// What follows each opening fence of this language, up to the closing one.
fn blocks<'t>(text: &'t str, language: &str) -> Vec<&'t str> {
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).filter_map(|rest| rest.split("\n```").next()).collect()
}

#[test]
fn console_examples_print_what_they_show() {
    let mut checked = 0;
    for (path, text) in pages() {
        let examples = blocks(&text, "console").into_iter();
        for example in examples.flat_map(|block| block.strip_prefix("$ ").unwrap().split("\n$ ")) {
            let (line, shown) = example.split_once('\n').unwrap();
            // It never ends, and the server's own tests read its address.
            if line != "heterodox serve" {
                assert_eq!(shell(line), shown, "{}: {line}", path.display());
                checked += 1;
            }
        }
    }
    assert!(checked >= 8, "only {checked} examples");
}

#[test]
fn rust_examples_are_run_as_doctests() {
    let doctests = read(&root().join("tests/conformance/src/lib.rs"));
    for (path, _) in pages().filter(|(_, text)| !blocks(text, "rust").is_empty()) {
        let included = format!("/{}\")]", path.file_name().unwrap().display());
        assert!(doctests.contains(&included), "{}", path.display());
    }
}

/// These show no output, and most would run for minutes. `--help` is read after all before it.
#[test]
fn the_flags_and_values_of_other_examples_are_accepted() {
    let accepts = |command: &str| shell(&format!("{command} --help >/dev/null")).is_empty();
    assert!(!accepts("heterodox match --gmaes 4") && !accepts("heterodox match --games four"));
    let mut checked = 0;
    for (path, text) in pages() {
        let text = text.replace("\\\n", "");
        let lines = blocks(&text, "sh").into_iter().flat_map(str::lines);
        for line in lines.filter(|line| line.starts_with("heterodox ")) {
            let end = [" # ", " | ", " > "].iter().filter_map(|sign| line.find(sign)).min();
            assert!(accepts(&line[..end.unwrap_or(line.len())]), "{}: {line}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 10, "only {checked} examples");
}

#[test]
fn the_readmes_first_command_replays_a_game_of_each_variant() {
    let readme = read(&root().join("README.md"));
    let run =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -p heterodox -- "));
    let printed = shell(&format!("heterodox {} && echo done", run.unwrap()));
    for expected in ["\nprogressive: ", "\nzero-relay: ", "\noz-septimal: ", "\ndone"] {
        assert!(printed.contains(expected), "{printed}");
    }
}

/// The anchors that GitHub gives to the headings.
fn anchors(text: &str) -> Vec<String> {
    let prose = text.split("```").step_by(2).flat_map(str::lines);
    let headings =
        prose.filter_map(|line| line.strip_prefix('#')?.trim_start_matches('#').strip_prefix(' '));
    let is_kept = |it: &char| it.is_alphanumeric() || "-_".contains(*it);
    headings
        .map(|it| it.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect())
        .collect()
}

#[test]
fn every_link_has_its_file_and_its_heading() {
    for (path, text) in pages() {
        let starts = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        let links = starts.filter_map(|rest| rest.split([')', '"']).next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_anchor = || anchors(&read(&target)).iter().any(|it| it == anchor);
            let leads_there = target.exists() && (anchor.is_empty() || has_anchor());
            assert!(leads_there, "{}: {link}", path.display());
        }
    }
}

/// The ratios and percentages in a text.
fn figures(text: &str) -> Vec<&str> {
    let words = text.split(|it: char| !it.is_ascii_digit() && !".×%".contains(it));
    words.map(|word| word.trim_end_matches('.')).filter(|it| it.ends_with(['×', '%'])).collect()
}

#[test]
fn the_readmes_figures_are_those_of_the_pages_that_it_cites() {
    let readme = read(&root().join("README.md"));
    let table = readme.split("\n## ").find(|part| part.starts_with("Figures")).unwrap();
    let rows: Vec<_> = table.lines().filter_map(|row| row.rsplit_once("](")).collect();
    assert!(rows.len() >= 4, "{table}");
    for (claims, link) in rows {
        let page = read(&root().join(link.split(['#', ')']).next().unwrap()));
        // A page sets its headline figures in bold.
        let headlines: Vec<_> = page.split("**").skip(1).step_by(2).flat_map(figures).collect();
        let claimed = figures(claims);
        assert!(!claimed.is_empty() && claimed.iter().all(|it| headlines.contains(it)), "{claims}");
    }
}
