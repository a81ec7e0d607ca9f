//! Earlier commits of the repository.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// Writes a commit's tree into `scratch`, and returns its folder.
///
/// The files get today's date, or else cargo would take another tree's build for theirs.
pub(crate) fn unpack(sh: &Shell, commit: &str, scratch: &Path) -> Result<PathBuf> {
    let (archive, tree) = (scratch.join("tree.tar"), scratch.join(commit));
    sh.remove_path(&tree)?;
    sh.create_dir(&tree)?;
    cmd!(sh, "git archive --output {archive} {commit}")
        .run()
        .context("this needs the whole history: run `git fetch --unshallow`")?;
    cmd!(sh, "tar -xmf {archive} -C {tree}").run()?;
    Ok(tree)
}
