//! The site's worker answers the page as the server does.

use any_game::engine::Stop;
use heterodox_wasm::{Failure, Result};
use service::Call;
use wasm_bindgen::prelude::wasm_bindgen;

/// The answer to the server's route whose path, after `api/`, has these parts.
#[wasm_bindgen]
pub fn answer(route: Vec<String>, question: &[u8]) -> Result<String> {
    let call = Call::from_route(&Vec::from_iter(route.iter().map(String::as_str)));
    let no_route = || Failure::new("Error", format_args!("there is no route {}", route.join("/")));
    let call = call.ok_or_else(no_route)?;
    // A search that is no longer wanted ends with its worker.
    call.answer(question, &Stop::new()).map_err(|refusal| Failure::new("Refusal", refusal))
}
