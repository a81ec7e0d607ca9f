//! The site's worker answers the page as the server does.

use any_game::engine::Stop;
use any_game::page::Call;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::{Failure, Result};

/// The answer to the server's route whose path, after `api/`, has these parts.
#[wasm_bindgen]
pub fn answer(route: Vec<String>, question: &[u8]) -> Result<String> {
    let no_route = || Failure::new("Error", format_args!("there is no route {}", route.join("/")));
    let number = |text: &str| text.parse().map_err(|_| no_route());
    let call = match route.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["catalogue"] => Call::Catalogue,
        ["position"] => Call::Position,
        ["think"] => Call::Think,
        ["solve"] => Call::Solve,
        ["pgn"] => Call::Pgn,
        ["link"] => Call::Link,
        ["follow"] => Call::Follow,
        ["read", variant, skip, count] => {
            Call::Read { variant: variant.into(), skip: number(skip)?, count: number(count)? }
        }
        _ => return Err(no_route()),
    };
    // A search that is no longer wanted ends with its worker.
    call.answer(question, &Stop::new()).map_err(|refusal| Failure::new("Refusal", refusal))
}
