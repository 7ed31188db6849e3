#![no_main]

use vaward_fuzz::{seed_corpus, scenario};

libfuzzer_sys::fuzz_target!(init: seed_corpus("scenario", scenario::seeds()), |input: &[u8]| {
    scenario::feed(input);
});
