//! Writing seeded cases to a file.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::suites::vectors::Described;
use crate::{Plan, Row};

/// Longer than any line of the vectors.
const LONGEST_LINE: u64 = 1 << 20;

pub(crate) fn export(
    plan: &Plan,
    rows: &[Box<dyn Row>],
    path: &Path,
    out: &mut dyn Write,
) -> Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    if path.is_file() {
        let mut first = Vec::new();
        let file = File::open(path).with_context(cannot)?;
        BufReader::new(file.take(LONGEST_LINE)).read_until(b'\n', &mut first)?;
        let is_export = first.is_empty() || serde_json::from_slice::<Described>(&first).is_ok();
        ensure!(
            is_export,
            "{} holds something other than cases, so it is left as it is",
            path.display()
        );
    }
    // The file is opened at the first case, so that a bad --fen costs no earlier export.
    let (mut file, mut cases) = (None, 0_u64);
    for row in rows {
        row.describe(plan, &mut |line| {
            let file = match &mut file {
                Some(file) => file,
                None => file.insert(BufWriter::new(File::create(path).with_context(cannot)?)),
            };
            cases += 1;
            writeln!(file, "{line}").with_context(cannot)
        })?;
    }
    file.iter_mut().try_for_each(Write::flush).with_context(cannot)?;
    Ok(writeln!(out, "Wrote {cases} cases to {} (seed {}).", path.display(), plan.seed)?)
}
