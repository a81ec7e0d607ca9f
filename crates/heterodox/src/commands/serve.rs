//! `heterodox serve`

use std::io::{ErrorKind, Write};
use std::net::Ipv4Addr;

use anyhow::{Context, Result, bail};
use tokio::net::TcpListener;

use crate::{output, serve};

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The port to listen on, or 0 for any free one. A browser keeps its games by port
    #[arg(long, value_name = "N", default_value_t = 8064)]
    port: u16,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(listen(args.port))
}

async fn listen(port: u16) -> Result<()> {
    let listener = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is in use. If the board is running already, it is at \
             http://127.0.0.1:{port}/; if not, choose another port with --port"
        ),
        bound => bound.with_context(|| format!("cannot listen on port {port}"))?,
    };
    writeln!(output::stdout(), "http://{}/", listener.local_addr()?)?;
    output::note("Open that address in a browser. Ctrl-C stops the server.");
    Ok(axum::serve(listener, serve::router()).await?)
}
