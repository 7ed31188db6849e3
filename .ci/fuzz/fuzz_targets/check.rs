#![no_main]

use vaward_fuzz::{seed_corpus, check};

libfuzzer_sys::fuzz_target!(init: seed_corpus("check", check::seeds()), |input: &[u8]| {
    check::feed(input);
});
