//! See [`fuzz::betza`].
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = fuzz::betza(input);
});
