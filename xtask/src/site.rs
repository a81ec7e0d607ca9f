//! `cargo xtask site`: writes the board as static files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use xshell::Shell;

use crate::wasm;

const PAGE: &str = "crates/heterodox/web";
const DRAWINGS: &str = "crates/any-game/drawings";
/// What the site has that the server's page lacks.
const OWN: &str = "crates/wasm/site";
const INDEX: &str = "index.html";
/// How the name of a version's folder begins.
const VERSION: &str = "heterodox-";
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
///
/// All files but the page and the service worker go into a folder that is named after their hashes,
/// so that no browser can mix two versions.
pub(crate) fn write(sh: &Shell, out: &Path) -> Result<()> {
    let old_script = sh.read_file(out.join(SERVICE_WORKER)).ok().filter(|it| it.starts_with(MARK));
    if old_script.is_none() {
        for name in [INDEX, SERVICE_WORKER] {
            let is_free = !sh.path_exists(out.join(name));
            ensure!(is_free, "{} has a {name} that is not the site's", out.display());
        }
    }
    let (mut files, script) = (files(sh)?, sh.read_file(Path::new(OWN).join(SERVICE_WORKER))?);
    let version = format!("{VERSION}{}", &sha256(hashes(&files).to_string().as_bytes())[..16]);
    let index = index(&String::from_utf8(files.remove(INDEX).unwrap_or_default())?, &version)?;
    let in_folder = |(name, bytes)| (format!("{version}/{name}"), bytes);
    let mut files = Files::from_iter(files.into_iter().map(in_folder));

    // The mark comes first, so that a run that is stopped can be repeated. The rest is in the order
    // in which the files name each other, for a folder that is being served.
    if old_script.is_none() {
        sh.write_file(out.join(SERVICE_WORKER), MARK)?;
    }
    files.iter().try_for_each(|(name, bytes)| sh.write_file(out.join(name), bytes))?;
    sh.write_file(out.join(INDEX), &index)?;
    files.insert(INDEX.into(), index.into());
    let site = json!({ "version": version, "files": hashes(&files) });
    sh.write_file(out.join(SERVICE_WORKER), format!("{MARK}{site};\n{script}"))?;

    match old_script {
        Some(old) if !old.contains(&version) => remove_versions(sh, out, &[&version, &old]),
        _ => Ok(()),
    }
}

/// Removes the folder of each version that none of these texts names. The version before this one
/// stays, for the pages that are open.
fn remove_versions(sh: &Shell, out: &Path, texts: &[&str]) -> Result<()> {
    for path in sh.read_dir(out)? {
        let name = path.file_name().and_then(|it| it.to_str()).unwrap_or_default();
        let hash = name.strip_prefix(VERSION).unwrap_or_default();
        let is_version = hash.len() == 16 && hash.bytes().all(|it| it.is_ascii_hexdigit());
        if is_version && !texts.iter().any(|text| text.contains(name)) {
            sh.remove_path(&path)?;
        }
    }
    Ok(())
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

fn hashes(files: &Files) -> Value {
    files.iter().map(|(name, bytes)| (name, sha256(bytes))).collect()
}

/// The server's page, with its policy, and with its files in the version's folder.
fn index(page: &str, version: &str) -> Result<String> {
    ensure!(page.contains(CHARSET), "{INDEX} has no place for the policy");
    let page = page.replacen(CHARSET, &format!("{CHARSET}\n  {POLICY}"), 1);
    Ok(page.replace(r#"="./"#, &format!(r#"="{version}/"#)))
}

fn files(sh: &Shell) -> Result<Files> {
    let mut files = Files::new();
    add_folder(sh, &mut files, Path::new(PAGE), "")?;
    add_folder(sh, &mut files, Path::new(DRAWINGS), "")?;
    let worker = wasm::build(sh)?;
    files.insert("js/backend/worker.js".into(), worker.script.into());
    files.insert("js/backend/engine.wasm".into(), sh.read_binary_file(worker.module)?);
    let scripts = [(wasm::PACKAGE, "host.js"), (wasm::PACKAGE, "pool.js"), (OWN, "transport.js")];
    for path in
        scripts.map(|(folder, name)| Path::new(folder).join(name)).iter().chain(&worker.networks)
    {
        let name = path.file_name().unwrap_or_default().display();
        files.insert(format!("js/backend/{name}"), sh.read_binary_file(path)?);
    }
    Ok(files)
}

fn add_folder(sh: &Shell, files: &mut Files, folder: &Path, prefix: &str) -> Result<()> {
    for path in sh.read_dir(folder)? {
        let name = path.file_name().and_then(|it| it.to_str()).context("a name is not UTF-8")?;
        if path.is_dir() {
            add_folder(sh, files, &path, &format!("{prefix}{name}/"))?;
        } else if !name.starts_with('.') && !name.ends_with(".d.ts") {
            files.insert(format!("{prefix}{name}"), sh.read_binary_file(&path)?);
        }
    }
    Ok(())
}
