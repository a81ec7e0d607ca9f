//! All that the releases saved in `tests/stored` opens whole. The pickles are opened by the Python
//! package's tests, and the browser's storage is also opened in a browser.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use any_game::{AnyGame, AnyPosition, AnyRecord};
use serde_json::{Value, from_str, json, to_string};
use tempfile::TempDir;

use crate::serve::Server;
use crate::{heterodox, json, stdout};

/// Each check of one release's folder opens a kind of file, if the release has any.
const CHECKS: [fn(&mut Release); 9] = [
    records_replay,
    saved_games_resume,
    matches_resume,
    the_network_judges_alike,
    self_play_games_are_learnt_from,
    saved_forms_load,
    links_open,
    browser_games_replay,
    pickles_are_listed,
];

#[test]
fn every_stored_file_opens_whole() {
    let releases = fs::read_dir(sample("")).unwrap().map(|entry| entry.unwrap().path());
    let releases: Vec<_> = releases.collect();
    assert!(releases.len() >= 2);
    for folder in releases {
        let unopened = files_under(&folder, &folder);
        let mut release = Release { folder, files: unopened.clone(), unopened };
        CHECKS.iter().for_each(|check| check(&mut release));
        assert_eq!(release.unopened, BTreeSet::new(), "nothing opens these");
    }
}

pub(crate) fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/stored").join(name)
}

/// The names from `root` of all files under `folder`.
fn files_under(root: &Path, folder: &Path) -> BTreeSet<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    paths
        .flat_map(|it| if it.is_dir() { files_under(root, &it) } else { [name(&it)].into() })
        .collect()
}

/// One release's folder, which keeps track of the files that no check has asked for.
struct Release {
    folder: PathBuf,
    files: BTreeSet<String>,
    unopened: BTreeSet<String>,
}

impl Release {
    fn named(&self, start: &str, end: &str) -> Vec<String> {
        self.files.iter().filter(|it| it.starts_with(start) && it.ends_with(end)).cloned().collect()
    }

    fn open(&mut self, name: &str) -> String {
        assert!(self.files.contains(name), "there is no {name}");
        self.unopened.remove(name);
        self.folder.join(name).to_str().unwrap().into()
    }

    fn text(&mut self, name: &str) -> String {
        fs::read_to_string(self.open(name)).unwrap()
    }

    /// The rows of a table, and none if the release has no such table.
    fn rows(&mut self, name: &str) -> Vec<Vec<String>> {
        let text = if self.files.contains(name) { self.text(name) } else { String::new() };
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| line.split('\t').map(String::from).collect()).collect()
    }
}

/// A file that a command may write to, in a folder of its own.
fn scratch(contents: &[u8]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file").to_str().unwrap().to_owned();
    fs::write(&path, contents).unwrap();
    (folder, path)
}

/// Each game of a file, as `replay --json` reports it.
fn replayed(path: &str) -> Vec<Value> {
    stdout(&["replay", "--json", path]).lines().map(|line| from_str(line).unwrap()).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The position that an object's `variant` and `fen` give.
fn position_of(object: &Value) -> AnyPosition {
    AnyPosition::from_fen(text(&object["variant"]).parse().unwrap(), text(&object["fen"])).unwrap()
}

fn records_replay(release: &mut Release) {
    for rows in release.rows("expected.tsv").chunk_by(|a, b| a[0] == b[0]) {
        let games = replayed(&release.open(&rows[0][0]));
        let found = games.iter().map(|game| json!([game["plies"], game["fen"], game["result"]]));
        let expected =
            rows.iter().map(|row| json!([row[2].parse::<u32>().unwrap(), row[3], row[4]]));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{}", rows[0][0]);
    }
}

fn saved_games_resume(release: &mut Release) {
    for name in release.named("files/play-", ".pgn") {
        let (_folder, copy) = scratch(release.text(&name).as_bytes());
        let mv = position_of(&replayed(&copy)[0]).legal_moves().remove(0);
        let mut play = heterodox(&["play", "--friend", "--save", &copy]);
        play.write_stdin(format!("{mv}\n")).assert().success().stderr("");
        assert_eq!(position_of(&replayed(&copy)[0]), mv.play(), "{name}");
    }
}

/// Each file has two games.
fn matches_resume(release: &mut Release) {
    for name in release.named("files/match-", ".pgn") {
        let saved = release.text(&name);
        let (_folder, copy) = scratch(saved.as_bytes());
        let nodes = saved.split_once(" nodes").unwrap().0.rsplit(' ').next().unwrap();
        let version = saved.split_once("version ").unwrap().1.split('"').next().unwrap();
        // The variant goes by its name of today.
        let variant = position_of(&replayed(&copy)[0]).rules().to_string();
        let terms = ["match", "-v", &variant, "--nodes", nodes, "--seed", "1", "--pgn", &copy];
        let resume = |kept: u64| {
            let report = json(&[&terms[..], &["--games", "3", "--json"]].concat());
            let is_mixed = version != env!("CARGO_PKG_VERSION");
            assert_eq!(report["versions"][version], if is_mixed { kept } else { 3 }, "{name}");
            assert_eq!((&report["engines_mixed"], replayed(&copy).len()), (&json!(is_mixed), 3));
        };
        resume(2);
        assert!(fs::read_to_string(&copy).unwrap().starts_with(&saved), "{name}");
        // The file now has games of both releases.
        resume(2);

        // Its last game was cut short.
        fs::write(&copy, &saved[..saved.len() - 20]).unwrap();
        resume(1);
    }
}

/// The scores are from release 2's own `analyse --depth 1`. No reply captures, so each is the
/// network's value for the position after the best move, whatever the search is like.
fn the_network_judges_alike(release: &mut Release) {
    for name in release.named("files/oz.nn", ".nn") {
        let network = release.open(&name);
        for (position, score) in [
            (&[][..], 93),
            (&["b3 g5 g3"], 7),
            (&["--fen", "k5r/pp5/7/7/7/5PP/1R4K w c4,d4,e3 - 0 20"], 26),
            (&["--fen", "kn5/pp5/7/7/7/5PP/4B1K b c4,d5,e3 - 40 30"], 59),
        ] {
            let analyse = ["analyse", "-v", "oz-septimal", "--depth", "1", "--json", "--network"];
            let report = json(&[&analyse[..], &[&network], position].concat());
            assert_eq!(report["score"]["cp"], score, "{position:?}");
        }
    }
}

fn self_play_games_are_learnt_from(release: &mut Release) {
    for name in release.named("files/oz.nn", ".games") {
        let (games, (_folder, out)) = (release.open(&name), scratch(b""));
        let train =
            ["train", "-v", "oz-septimal", "--epochs", "1", "--games", &games, "--out", &out];
        let run = heterodox(&train).assert().success();
        // Release 2 counts as many.
        let said = String::from_utf8_lossy(&run.get_output().stdout);
        assert!(said.contains("from 3961 quiet positions"), "{said}");
        stdout(&["analyse", "-v", "oz-septimal", "--depth", "1", "--network", &out]);

        let saved = fs::read(games).unwrap();
        let (_folder, copy) = scratch(&saved);
        stdout(&["self-play", "-v", "oz-septimal", "--positions", "1", "--out", &copy]);
        assert!(fs::read(copy).unwrap() == saved);
    }
}

/// A form is as its index says, or else is saved again as it was.
fn saved_forms_load(release: &mut Release) {
    let index = release.rows("json/index.tsv");
    for name in release.named("json/", ".json") {
        let saved = release.text(&name);
        if let Some(row) = index.iter().find(|row| name == format!("json/{}", row[0])) {
            let game: AnyGame = from_str(&saved).unwrap();
            let result = AnyRecord::from(&game).result().to_string();
            assert_eq!([game.fen(), result], row[1..], "{name}");
        } else if name.ends_with(".game.json") {
            assert_eq!(to_string(&from_str::<AnyGame>(&saved).unwrap()).unwrap(), saved.trim());
        } else {
            assert_eq!(to_string(&from_str::<AnyPosition>(&saved).unwrap()).unwrap(), saved.trim());
        }
    }
}

/// The FEN after each of a tree's moves, in all its variations.
fn fens_of(start: AnyPosition, entries: &Value) -> Vec<String> {
    let mut positions = Vec::new();
    for entry in entries.as_array().unwrap() {
        let before = entry["parent"].as_u64().map_or(&start, |parent| &positions[parent as usize]);
        positions.push(before.parse_move(text(&entry["ply"]["uci"])).unwrap().play());
    }
    positions.iter().map(AnyPosition::fen).collect()
}

fn links_open(release: &mut Release) {
    let server = Server::start();
    for row in release.rows("links.tsv") {
        let record = &server.post("follow", json!(row[0]).to_string()).json()["record"];
        assert_eq!(fens_of(position_of(record), &record["entries"]).last(), Some(&row[1]));
    }
}

fn browser_games_replay(release: &mut Release) {
    let index = release.rows("browser/index.tsv");
    for name in release.named("browser/storage.json", "") {
        let storage: Value = from_str(&release.text(&name)).unwrap();
        for row in &index {
            let record = &from_str::<Value>(text(&storage[&row[1]])).unwrap()["record"];
            assert!(fens_of(position_of(record), &record["entries"]).contains(&row[2]), "{row:?}");
        }
    }
    for name in release.named("browser/games.json", "") {
        let games: Vec<Value> = from_str(&release.text(&name)).unwrap();
        assert_eq!(games.len(), index.len());
        for row in &index {
            let sheet = &games.iter().find(|game| game["id"] == row[0]).unwrap()["sheet"];
            let play =
                |at: AnyPosition, ply: &Value| at.parse_move(text(&ply["uci"])).unwrap().play();
            let plies = sheet["played"]["plies"].as_array().unwrap();
            assert_eq!(plies.iter().fold(position_of(sheet), play).fen(), row[1]);
        }
    }
}

/// Python's `test_stored.py` opens each pickle that an index lists.
fn pickles_are_listed(release: &mut Release) {
    for row in release.rows("python/index.tsv") {
        release.open(&format!("python/{}", row[0]));
    }
}
