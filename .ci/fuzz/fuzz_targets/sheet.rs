#![no_main]

use vaward_fuzz::{seed_corpus, sheet};

libfuzzer_sys::fuzz_target!(init: seed_corpus("sheet", sheet::seeds()), |input: &[u8]| {
    sheet::feed(input);
});
