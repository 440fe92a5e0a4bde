//! Text in the encodings that people's files have.

use std::borrow::Cow;

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Decodes UTF-8, UTF-16 or CP949, and drops a byte-order mark. Bytes that fit none become U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    // `decode` lets a byte-order mark overrule the guess.
    guess_encoding(bytes).decode(bytes).0
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, _, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        // The Encoding Standard's EUC-KR is CP949.
        _ if EUC_KR.decode_without_bom_handling_and_without_replacement(bytes).is_some() => EUC_KR,
        _ => UTF_8,
    }
}

#[cfg(test)]
mod tests {
    use super::decode_text;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let files: [&[u8]; 6] = [
            "5 빵".as_bytes(),
            b"\xEF\xBB\xBF5 \xEB\xB9\xB5",
            b"\xFF\xFE5\0 \0\x75\xBE",
            b"\xFE\xFF\x005\0 \xBE\x75",
            b"5\0 \0\x75\xBE",
            b"5 \xBB\xA7",
        ];
        for bytes in files {
            assert_eq!(decode_text(bytes), "5 빵", "{bytes:?}");
        }
    }

    #[test]
    fn stray_bytes_are_replaced() {
        assert_eq!(decode_text(b"a\xFF b"), "a\u{FFFD} b");
    }
}
