//! The one place where a user's file becomes text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::fault::Fault;

/// The limit on a scenario, a check file, and each file that they name.
pub const MAX_MEBIBYTES: u64 = 1;

/// The detector takes a web domain for its hint. Any Western one makes it expect Windows-1252, which a
/// short file with one accent would not show by itself.
const WESTERN: &[u8] = b"uk";

/// The whole of a file of at most so many MiB, with `\n` for every kind of line end.
pub fn read_text(path: &Path, mebibytes: u64) -> Result<String, Fault> {
    let name = path.display();
    let bytes = read_within(path, mebibytes).map_err(|error| {
        if error.kind() == io::ErrorKind::FileTooLarge {
            let message = format!("{name} is over the limit of {mebibytes} MiB");
            return Fault::new(message, "check that it is the right file");
        }
        let help = match error.kind() {
            io::ErrorKind::NotFound => "check the name; a path in a file starts from that file's folder",
            io::ErrorKind::IsADirectory => "name a file inside it",
            _ => "check that it is a file that you may read",
        };
        Fault::new(format!("cannot read {name}: {error}"), help)
    })?;
    let text = decode(&bytes);
    if text.contains('\0') {
        return Err(Fault::new(format!("{name} is not a text file"), "save it as UTF-8 text, or as CSV"));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The whole of a file that Vaward wrote, and so in UTF-8, unless an editor has given it a byte-order mark.
pub fn read_stored(path: &Path, mebibytes: u64) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_within(path, mebibytes)?).0.into_owned())
}

fn read_within(path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let (file, limit, mut bytes) = (File::open(path)?, mebibytes << 20, Vec::new());
    // A pipe does not know its length.
    if file.metadata()?.len() > limit || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        let problem = format!("it is over the limit of {mebibytes} MiB");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, problem));
    }
    Ok(bytes)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(WESTERN), Utf8Detection::Allow)
}

fn decode(bytes: &[u8]) -> String {
    detect(bytes).decode(bytes).0.into_owned()
}

/// `text` with the encoding, byte-order mark and line ends of the file that it replaces. If that encoding could
/// not give it back, it is UTF-8 with the mark by which a spreadsheet knows that.
pub fn encode_like(old: &[u8], text: &str) -> Vec<u8> {
    let old_text = decode(old);
    let end = ["\r\n", "\r"]
        .into_iter()
        .find(|end| 2 * old_text.matches(end).count() > old_text.matches('\n').count());
    let text = text.replace('\n', end.unwrap_or("\n"));
    let marked = format!("\u{feff}{text}");
    match Encoding::for_bom(old).map(|(encoding, _)| encoding) {
        Some(encoding) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some(encoding) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        Some(_) => marked.into_bytes(),
        None => {
            let bytes = detect(old).encode(&text).0;
            if decode(&bytes) == text { bytes.into_owned() } else { marked.into_bytes() }
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::{decode, encode_like};

    fn assert_every_encoding_gives(text: &str) {
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big, &WINDOWS_1252.encode(text).0] {
            assert_eq!(decode(bytes), text);
            assert_eq!(encode_like(bytes, text), bytes);
        }
    }

    #[test]
    fn a_short_file_may_hold_any_one_accent_or_sign() {
        let upper_half: Vec<u8> = (0x80..=0xff).collect();
        for letter in WINDOWS_1252.decode(&upper_half).0.chars().filter(|letter| !letter.is_control()) {
            for cell in ["_", "_lan", "Ar_re", "Caf_", "0304_0306"] {
                assert_every_encoding_gives(&format!("winner\n{}\n", cell.replace('_', &letter.to_string())));
            }
        }
    }

    #[test]
    fn prose_keeps_its_letters() {
        for text in [
            "name = \"Örlygsstaðir\"\nabout = \"Þórður og Sæmundur börðust við Gissur á Víðivöllum\"\n",
            "about = \"A batalha não é fácil: São João, três peões, coração\"\n",
            "about = \"L’armée française s’élança à l’aube – « où sont-ils ? » – près d’Azincourt…\"\n",
            "side,name\nred,ÉCORCHEURS DÉSESPÉRÉS\nblue,Åbo Hämäläiset Älä\n",
            "side,name\nred,Žižka\nblue,Šternberk\n",
        ] {
            assert_every_encoding_gives(text);
        }
    }

    #[test]
    fn a_name_may_fill_a_whole_column() {
        let names = "Arrière-garde Écorcheurs Œuvre Warwick’s “Butcher” 0304–0306 Großer Søren João Väinö £5";
        for name in names.split(' ') {
            assert_every_encoding_gives(&format!("Red,{name},Inf\n").repeat(100));
        }
    }
}
