//! Working out how a text file was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::model::{Error, Result};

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

/// YAML allows this. It is mostly ASCII, so in UTF-16 every other byte is mostly zero.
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

fn guess(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Decodes anything, guessing at a legacy encoding when it is not Unicode.
pub fn decode_any(bytes: &[u8]) -> String {
    decode_unicode(bytes).map_or_else(|| guess(bytes).decode(bytes).0.into_owned(), |(text, _)| text)
}

/// By a web label such as `gbk`, or as Python and Ruby spell it: `cp949`, `euc_kr`, `latin-1`.
pub fn named(name: &str) -> Result<&'static Encoding> {
    let label = name.to_lowercase();
    let spellings = [label.replace('_', "-"), label.replace(['-', '_'], ""), label.clone()];
    let by_label = spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    let by_number = || codepage::to_encoding_no_replacement(label.strip_prefix("cp")?.parse().ok()?);
    by_label.or_else(by_number).ok_or_else(|| {
        Error::bad_input(format!("there is no encoding `{name}`"))
            .fix("name one such as gbk, big5, cp949, shift_jis, cp1252 or utf-16le")
    })
}

/// Goes by a byte-order mark, then by what the source has `declared`, then by UTF-8, and then by the `fallback`.
/// Without one it guesses, and gives its guess too.
pub fn decode_source(
    bytes: &[u8],
    declared: Option<&'static Encoding>,
    fallback: Option<&'static Encoding>,
) -> (String, Option<&'static Encoding>) {
    let fits = |it: &&'static Encoding| it.decode_without_bom_handling_and_without_replacement(bytes).is_some();
    // ASCII in UTF-16 is valid UTF-8 too, so a zero byte lets the fallback go first.
    let unicode = Some(UTF_8).filter(|_| fallback.is_none() || !bytes.contains(&0));
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    // Any bytes are valid in a single-byte encoding, so a line that outlived a change to UTF-8 shows only this way.
    let declared = declared.filter(|it| !(it.is_single_byte() && fits(&UTF_8)));
    let known = marked.or_else(|| declared.into_iter().chain(unicode).find(fits)).or(fallback);
    let encoding = known.unwrap_or_else(|| guess(bytes));
    (encoding.decode(bytes).0.into_owned(), known.is_none().then_some(encoding))
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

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
    fn names_are_spelt_as_coding_lines_spell_them() {
        let names = ["GBK", "cp936", "cp949", "euc_kr", "latin-1", "shift_jis", "CP932", "iso8859_2", "utf_8"];
        let found = names.map(|name| named(name).unwrap().name()).join(" ");
        assert_eq!(found, "GBK GBK EUC-KR EUC-KR windows-1252 Shift_JIS Shift_JIS ISO-8859-2 UTF-8");
    }

    #[test]
    fn legacy_encodings_are_guessed() {
        let korean = "// 카드 짝 맞추기 문제의 풀이\n";
        assert_eq!(decode_any(&EUC_KR.encode(korean).0), korean);
        assert_eq!(decode_any(b"// r\xe9ponse trouv\xe9e\n"), "// réponse trouvée\n");
    }
}
