//! Working out how a text file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// A Unicode encoding, known for certain.
#[derive(Clone, Copy, Debug)]
pub struct Unicode {
    encoding: &'static Encoding,
    has_bom: bool,
}

impl Unicode {
    /// Saves text the way the file it came from was saved.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.has_bom { "\u{feff}" } else { "" });
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}

/// Source code and YAML are mostly ASCII, so in UTF-16 every other byte is mostly zero.
fn utf16_without_bom(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros = |offset| sample.iter().skip(offset).step_by(2).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd * 4 > sample.len() && even * 4 < odd => Some(UTF_16LE),
        (even, odd) if even * 4 > sample.len() && odd * 4 < even => Some(UTF_16BE),
        _ => None,
    }
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode_unicode(bytes: &[u8]) -> Option<(String, Unicode)> {
    let (encoding, bom_length) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (utf16_without_bom(bytes).unwrap_or(UTF_8), 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom_length..])?;
    Some((text.into_owned(), Unicode { encoding, has_bom: bom_length > 0 }))
}

/// Decodes anything, guessing at a legacy encoding when it is not Unicode.
pub fn decode_any(bytes: &[u8]) -> String {
    if let Some((text, _)) = decode_unicode(bytes) {
        return text;
    }
    // A word or two is too little for the detector, but rarely spells only common Hangul by chance.
    let is_common_hangul = |pair: &[u8]| matches!(pair, [0xb0..=0xc8, 0xa1..=0xfe]);
    let mut runs = bytes.split(u8::is_ascii);
    let encoding = if runs.all(|run| run.chunks(2).all(is_common_hangul)) {
        EUC_KR
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    };
    encoding.decode(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "class 카드 { int x; }\n";

    #[test]
    fn unicode_files_are_saved_back_as_they_came() {
        for encoding in [UTF_8, UTF_16LE, UTF_16BE] {
            for has_bom in [false, true] {
                let bytes = Unicode { encoding, has_bom }.encode(TEXT);
                let (text, found) = decode_unicode(&bytes).unwrap();
                assert_eq!((text.as_str(), found.encode(&text)), (TEXT, bytes));
            }
        }
    }

    #[test]
    fn legacy_encodings_are_guessed() {
        assert_eq!(decode_any(&EUC_KR.encode(TEXT).0), TEXT);
        assert_eq!(decode_any(b"// r\xe9ponse trouv\xe9e\n"), "// réponse trouvée\n");
    }
}
