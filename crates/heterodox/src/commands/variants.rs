//! `heterodox variants`

use std::io::Write;
use std::path::{Path, PathBuf};

use anstyle::Style;
use any_game::Family;
use anyhow::Result;

use crate::output;
use crate::variant_args::VariantsFile;

const COLUMN: usize = 28;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// List the sections of this variants.ini, and whether each loads or why not
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    args.variants.as_deref().map_or_else(list_shipped, list_file)
}

/// A section that is refused is a finding, and no failure of the command.
fn list_file(path: &Path) -> Result<()> {
    let (file, mut out, mut loaded) = (VariantsFile::read(path)?, output::stdout(), 0);
    for section in file.definitions.sections() {
        let verdict = section.rules().map(|rules| {
            loaded += 1;
            let ((files, ranks), kinds) = (rules.files_and_ranks(), rules.kinds().iter());
            let letters = String::from_iter(kinds.map(|kind| kind.role().to_string()));
            format!("loads: {files}×{ranks}, {letters}")
        });
        let verdict = verdict.unwrap_or_else(|error| format!("refused: {error}"));
        writeln!(out, "{}", output::plain(format_args!("{:COLUMN$} {verdict}", section.name())))?;
    }
    Ok(writeln!(out, "{loaded} of {} load.", file.definitions.sections().count())?)
}

fn list_shipped() -> Result<()> {
    let (mut out, bold) = (output::stdout(), Style::new().bold());
    for game in Family::all() {
        writeln!(out, "{bold}{}{bold:#}", game.title())?;
        for term in game.names() {
            writeln!(out, "  {:COLUMN$}{}", term.name(), term.summary())?;
        }
        for term in game.options() {
            let takes_value = !term.values().is_empty();
            let option = format!("+{}{}", term.name(), if takes_value { "=…" } else { "" });
            writeln!(out, "  {option:COLUMN$}{}", term.summary())?;
            if takes_value {
                writeln!(out, "  {:COLUMN$}  {}", "", term.values().join(" | "))?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "Options follow a name: -v zero-relay+white=clobberers")?;
    writeln!(out, "Define your own in a file: --variants mine.ini")?;
    Ok(())
}
