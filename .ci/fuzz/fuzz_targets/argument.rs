#![no_main]

use vaward_fuzz::{seed_corpus, argument};

libfuzzer_sys::fuzz_target!(init: seed_corpus("argument", argument::seeds()), |input: &[u8]| {
    argument::feed(input);
});
