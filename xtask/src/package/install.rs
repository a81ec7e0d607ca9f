//! `cargo install`, and then what a user does first: replay a game, and open the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{Package, Source};

pub(super) const BINARY: &str = "heterodox";

pub(super) fn check(sh: &Shell, source: &Source) -> Result<()> {
    println!("{BINARY}, from {}", source.name());
    let (root, patches) = (sh.current_dir().join("installed"), source.patches());
    let from = match source {
        Source::Git(url) => vec!["--git".into(), url.clone(), BINARY.into()],
        Source::Packages(all) => {
            vec![format!("--path={}", Package::find(all, BINARY)?.unpacked.display())]
        }
    };
    cmd!(sh, "cargo install --quiet {patches...} --root {root} {from...}").quiet().run()?;
    let binary = root.join("bin").join(BINARY);

    let sheet = "1. b3 * e5 2. * c3 Ba3 3. Bxa3 f6 4. * f4 * f5 5. * g4 * Qh4++";
    let report = cmd!(sh, "{binary} replay --json -").stdin(sheet).read()?;
    let game: serde_json::Value = serde_json::from_str(&report)?;
    ensure!(game["plies"] == 10 && game["result"] == "0-1", "replay printed {report}");

    check_page(&binary, &root)
}

fn check_page(binary: &Path, folder: &Path) -> Result<()> {
    let mut serve = Command::new(binary);
    serve.args(["serve", "--port", "0"]).current_dir(folder).stdout(Stdio::piped());
    let mut server = Server(serve.spawn()?);
    let mut announcement = String::new();
    BufReader::new(server.0.stdout.as_mut().context("no output")?).read_line(&mut announcement)?;
    let address = (announcement.split_once("http://"))
        .and_then(|(_, rest)| rest.split(['/', ' ', '\n']).next())
        .with_context(|| format!("serve printed no URL: {announcement:?}"))?;

    let page = get(address, "/")?;
    let script = (page.split_once("<script type=\"module\" src=\""))
        .and_then(|(_, rest)| rest.split('"').next())
        .context("the page loads no script")?;
    get(address, &format!("/{}", script.trim_start_matches(['.', '/']))).map(drop)
}

fn get(address: &str, path: &str) -> Result<String> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(30)))?;
    write!(stream, "GET {path} HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n")?;
    let mut response = String::new();
    stream.read_to_string(&mut response)?;
    ensure!(response.starts_with("HTTP/1.1 200"), "{path} is answered with:\n{response}");
    Ok(response)
}

/// Stops the server however the check ends.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
