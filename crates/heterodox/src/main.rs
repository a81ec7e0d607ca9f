//! The `heterodox` command.

fn main() {}
