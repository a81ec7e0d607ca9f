//! Writes the JavaScript that loads the WebAssembly modules, and packs the package's files.
//!
//! `bindgen glue MODULE NAME FOLDER` writes an ES module, and `bindgen script MODULE NAME FOLDER` a plain
//! script. `bindgen pack FILE OUT [KNOWN]` writes what `crates/wasm/unpack` reads.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use lzma_rust2::{Lzma2Options, Lzma2Writer};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let Some((verb, paths)) = arguments.split_first() else { bail!("it needs a verb") };
    match (verb.to_str(), paths) {
        (Some(verb @ ("glue" | "script")), [module, name, folder]) => {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(module).out_name(&name.to_string_lossy()).typescript(true);
            bindgen.omit_default_module_path(true).remove_name_section(true);
            if verb == "glue" { bindgen.web(true)? } else { bindgen.no_modules(true)? }
                .generate(folder)
        }
        (Some("pack"), [file, out, known @ ..]) => {
            let known = known.first().map(fs::read).transpose()?;
            Ok(fs::write(out, pack(&fs::read(file)?, known)?)?)
        }
        _ => bail!("its arguments are not those of glue, script or pack"),
    }
}

fn pack(file: &[u8], known: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let mut options = Lzma2Options::with_preset(9);
    let lzma = &mut options.lzma_options;
    lzma.dict_size = (file.len() + known.as_ref().map_or(0, Vec::len)).try_into()?;
    // Neither code nor weights line up in words, and long matches are common.
    (lzma.pb, lzma.nice_len, lzma.preset_dict) = (0, 273, known);
    let mut writer = Lzma2Writer::new(u32::try_from(file.len())?.to_le_bytes().to_vec(), options);
    writer.write_all(file)?;
    Ok(writer.finish()?)
}
