//! Turns a file's bytes into text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;

/// The text, and the encoding's name if accents may have come out wrong.
pub fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static str>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few accented names are thin evidence, so the detector is told to expect a British file.
    let (text, encoding, had_errors) =
        detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    (text, (had_errors || encoding.output_encoding() != UTF_8).then_some(encoding.name()))
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

    use super::*;

    #[test]
    fn one_accent_is_enough_to_read_windows_1252() {
        for name in ["Zoë", "Seán O’Brien", "Müller, Jörg", "Søren", "Nuñez", "Ó Sé", "François"]
        {
            let bytes = WINDOWS_1252.encode(name).0;
            assert_eq!(decode(&bytes), (name.into(), Some("windows-1252")));
            assert_eq!(decode(name.as_bytes()), (name.into(), None));
        }
    }
}
