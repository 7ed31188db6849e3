//! Damages a sample in a few seeded ways.

use vaward_engine::dice::Stream;

const LONGEST: usize = 64 * 1024;

/// Text that means something to one of the parsers, or that lies at the edge of a type.
const TOKENS: &str = "0 1 -1 2 9 10 11 20 21 64 99 127 128 255 256 512 513 9999 65536 9223372036854775807 \
    -9223372036854775808 1e308 nan inf 0.5 true false \"\" \" ' [ ] [] { } {} [[ ]] = , ; . .. * # \\ / > : - + \
    xx 0000 0101 6464 9999 all except around closed free neutral extends é – − İ ß 😀 \u{feff} \u{a0} \0";

fn below(stream: &mut Stream, bound: usize) -> usize {
    stream.below(bound as u32) as usize
}

/// The run of bytes around `at` that all pass `test`.
fn run(text: &[u8], at: usize, test: impl Fn(u8) -> bool) -> std::ops::Range<usize> {
    let start = text[..at].iter().rposition(|&byte| !test(byte)).map_or(0, |found| found + 1);
    start..text[at..].iter().position(|&byte| !test(byte)).map_or(text.len(), |found| at + found)
}

pub fn mutate(sample: &[u8], stream: &mut Stream) -> Vec<u8> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let in_line = |byte: u8| byte != b'\n';
    let mut text = sample.to_vec();
    for _ in 0..[1, 1, 1, 2, 3, 6][below(stream, 6)] {
        let (at, elsewhere) = (below(stream, text.len() + 1), below(stream, sample.len() + 1));
        let token = stream.pick(TOKENS.split(' ')).unwrap_or_default().as_bytes().to_vec();
        let digit = text[at..].iter().position(u8::is_ascii_digit).map_or(at, |found| at + found);
        let number = run(&text, digit, |byte| byte.is_ascii_digit());
        let (place, with) = match below(stream, 12) {
            0 => (at..at, token),
            1 => (run(&text, at, is_word), token),
            2 | 3 => (run(&text, at, is_word), sample[run(sample, elsewhere, is_word)].to_vec()),
            4 => (number, token),
            5 => (number, below(stream, 12).to_string().into_bytes()),
            6 => (digit..number.end.min(digit + 1), vec![b'0' + below(stream, 10) as u8]),
            7 => (run(&text, at, in_line), Vec::new()),
            8 => (run(&text, at, in_line), sample[run(sample, elsewhere, in_line)].to_vec()),
            9 => (at..text.len().min(at + 1), vec![stream.bits() as u8]),
            10 => (at..text.len().min(at + below(stream, 200)), Vec::new()),
            _ => (at..at, text[at..text.len().min(at + 1 + below(stream, 12))].repeat(below(stream, 400))),
        };
        text.splice(place, with);
        text.truncate(LONGEST);
    }
    text
}
