#![no_main]

use vaward_fuzz::{seed_corpus, exec};

libfuzzer_sys::fuzz_target!(init: seed_corpus("exec", exec::seeds()), |input: &[u8]| {
    exec::feed(input);
});
