//! A report's files: its page, and beside that the work so far.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::ReportTerms;
use super::openings::Search;
use super::page::PREAMBLE;
use crate::files::{explained, invalid};

const STATE: &str = "state.json";

/// The page `FILE`, and the folder `FILE.games/CHECKSUM`. Other terms have another checksum, so an
/// inventor can change a rule and run the same command, and no game of either version is lost.
#[derive(Debug)]
pub(super) struct Folder {
    page: PathBuf,
    work: PathBuf,
}

/// What is saved apart from the games.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct State {
    /// The time that all runs have taken.
    pub(super) milliseconds: u64,
    /// The deepest so far.
    pub(super) search: Search,
}

impl Folder {
    /// Makes the folder. A file at `page` that is not a report is refused.
    pub(super) fn create(page: &Path, terms: &ReportTerms) -> io::Result<Self> {
        let mut work = page.as_os_str().to_owned();
        work.push(".games");
        let parent = PathBuf::from(work);
        let work = parent.join(format!("{:08x}", terms.checksum()));
        let made = check_replaceable(page).and_then(|()| make(&parent)).and_then(|()| make(&work));
        made.map_err(|error| explained(format_args!("cannot write {}", page.display()), &error))?;
        Ok(Self { page: page.into(), work })
    }

    /// The file of one match's games.
    pub(super) fn games(&self, name: &str) -> PathBuf {
        self.work.join(format!("{name}.pgn"))
    }

    pub(super) fn state(&self) -> io::Result<State> {
        let path = self.work.join(STATE);
        let state = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(State::default()),
            bytes => bytes.and_then(|bytes| serde_json::from_slice(&bytes).map_err(invalid)),
        };
        state.map_err(|error| {
            explained(format_args!("cannot resume from {}", path.display()), &error)
        })
    }

    pub(super) fn save_state(&self, state: &State) -> io::Result<()> {
        self.replace(&self.work.join(STATE), &serde_json::to_vec(state)?)
    }

    pub(super) fn save_page(&self, html: &str) -> io::Result<()> {
        self.replace(&self.page, html.as_bytes())
    }

    /// In one step, so that a kill leaves the old file or the new one.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let draft = self.work.join("draft");
        let written = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
        written.map_err(|error| explained(format_args!("cannot write {}", path.display()), &error))
    }
}

fn make(folder: &Path) -> io::Result<()> {
    if folder.is_dir() { Ok(()) } else { fs::create_dir(folder) }
}

fn check_replaceable(page: &Path) -> io::Result<()> {
    if !page.try_exists()? {
        return Ok(());
    } else if !page.is_file() {
        return Err(invalid("it is not an ordinary file"));
    }
    let mut head = Vec::new();
    File::open(page)?.take(PREAMBLE.len() as u64).read_to_end(&mut head)?;
    let is_ours = head.is_empty() || head == PREAMBLE.as_bytes();
    if is_ours { Ok(()) } else { Err(invalid("it holds something other than a report")) }
}
