//! `cargo xtask site`: writes the board as static files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use xshell::Shell;

use crate::wasm;

const PAGE: &str = "crates/heterodox/web";
const DRAWINGS: &str = "crates/any-game/drawings";
/// What the site has that the server's page lacks.
const OWN: &str = "crates/wasm/site";
const SERVICE_WORKER: &str = "service-worker.js";
/// How the service worker begins, by which a folder is known to be a site.
const MARK: &str = "const SITE = ";
const CHARSET: &str = r#"<meta charset="utf-8">"#;
/// The server's policy, as far as a page can state it for itself.
const POLICY: &str = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'self'; base-uri 'none'; form-action 'none'">"#;

/// Each file's path within the site, and its bytes.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder to write to [default: target/site]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub(crate) fn run(sh: &Shell, Options { out }: Options) -> Result<()> {
    let out = out.map_or_else(|| Ok(crate::target_dir(sh).join("site")), std::path::absolute)?;
    write(sh, &out)?;
    println!("The site is in {}. Any static host can serve it, from any folder.", out.display());
    Ok(())
}

/// Writes the site over any earlier one. Other files in the folder stay.
pub(crate) fn write(sh: &Shell, out: &Path) -> Result<()> {
    let is_site = sh.read_file(out.join(SERVICE_WORKER)).is_ok_and(|it| it.starts_with(MARK));
    wasm::build(sh)?;
    let files = files(sh)?;
    let mut names = files.keys().map(String::as_str).chain([SERVICE_WORKER]);
    if let Some(name) = names.find(|name| !is_site && sh.path_exists(out.join(name))) {
        anyhow::bail!("{} has a {name} that is not the site's", out.display());
    }

    let mut version = crc32fast::Hasher::new();
    files.iter().for_each(|(name, bytes)| {
        [name.as_ref(), &bytes[..]].into_iter().for_each(|it| version.update(it))
    });
    let site = json!({
        "version": format!("{:08x}", version.finalize()),
        "files": Vec::from_iter(files.keys()),
    });
    let script = sh.read_file(Path::new(OWN).join(SERVICE_WORKER))?;
    // The mark comes first, for a run that is stopped. The script comes last, for a folder that is
    // being served, since a browser fetches the files once it changes.
    if !is_site {
        sh.write_file(out.join(SERVICE_WORKER), MARK)?;
    }
    files.iter().try_for_each(|(name, bytes)| sh.write_file(out.join(name), bytes))?;
    Ok(sh.write_file(out.join(SERVICE_WORKER), format!("{MARK}{site};\n{script}"))?)
}

fn files(sh: &Shell) -> Result<Files> {
    let mut files = Files::new();
    add_folder(sh, &mut files, Path::new(PAGE), "")?;
    add_folder(sh, &mut files, Path::new(DRAWINGS), "")?;
    let workers = wasm::WORKER_FILES.map(|name| (wasm::PACKAGE, name));
    for (folder, name) in workers.into_iter().chain([(OWN, "transport.js")]) {
        files.insert(
            format!("js/backend/{name}"),
            sh.read_binary_file(Path::new(folder).join(name))?,
        );
    }
    let page = sh.read_file(Path::new(PAGE).join("index.html"))?;
    ensure!(page.contains(CHARSET), "index.html has no place for the policy");
    let page = page.replacen(CHARSET, &format!("{CHARSET}\n  {POLICY}"), 1);
    files.insert("index.html".into(), page.into());
    Ok(files)
}

fn add_folder(sh: &Shell, files: &mut Files, folder: &Path, prefix: &str) -> Result<()> {
    for path in sh.read_dir(folder)? {
        let name = path.file_name().and_then(|it| it.to_str()).context("a name is not UTF-8")?;
        if path.is_dir() {
            add_folder(sh, files, &path, &format!("{prefix}{name}/"))?;
        } else if !name.starts_with('.') {
            files.insert(format!("{prefix}{name}"), sh.read_binary_file(&path)?);
        }
    }
    Ok(())
}
