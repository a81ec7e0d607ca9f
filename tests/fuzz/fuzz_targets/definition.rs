//! See [`fuzz::definition`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = fuzz::definition(input);
});
