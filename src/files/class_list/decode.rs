//! Turns a file's bytes into text, or says what else the file is.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Error, Note};

const NOT_TEXT: Error = Error::Unsupported("not text or a spreadsheet");
/// Detection is slow, and this much settles it.
const SAMPLE_BYTES: usize = 100_000;

/// What people upload by mistake, by how it starts.
const OTHER_KINDS: [(&str, &str); 6] = [
    ("%pdf", "a PDF"),
    ("{\\rtf", "a word-processor document"),
    ("<!doctype", "a web page"),
    ("<html", "a web page"),
    ("<table", "a web page"),
    ("<?xml", "an XML file"),
];

pub fn text(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<Note>), Error> {
    let certain = Encoding::for_bom(bytes)
        .map(|(encoding, _)| encoding)
        .or_else(|| unmarked_utf16(bytes))
        .or_else(|| str::from_utf8(bytes).is_ok().then_some(UTF_8));
    let (text, encoding, had_errors) =
        certain.unwrap_or_else(|| legacy_encoding(bytes)).decode(bytes);

    let start = text.trim_start().chars().take(10).collect::<String>().to_lowercase();
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Err(Error::Unsupported(kind));
    }
    // Some programs pad a file with zeros or end it with Ctrl-Z.
    let is_binary = |c: char| c < ' ' && !c.is_whitespace();
    if text.trim_end_matches(['\0', '\x1a']).contains(is_binary) {
        return Err(NOT_TEXT);
    }
    Ok((text, (certain.is_none() || had_errors).then_some(Note::Encoding(encoding.name()))))
}

/// In UTF-16 every space, digit and Latin letter has a zero byte, always on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes.as_chunks::<2>().0;
    let little = units.iter().filter(|[low, high]| *low != 0 && *high == 0).count();
    let big = units.iter().filter(|[high, low]| *low != 0 && *high == 0).count();
    (little.max(big) * 8 > units.len() && little.max(big) > 1).then_some(if little > big {
        UTF_16LE
    } else {
        UTF_16BE
    })
}

/// A few accented names are thin evidence, so the detector is told to expect a British file.
fn legacy_encoding(bytes: &[u8]) -> &'static Encoding {
    let first = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(20);
    let sample = &bytes[first..bytes.len().min(first + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    detector.guess(Some(b"uk"), Utf8Detection::Deny)
}
