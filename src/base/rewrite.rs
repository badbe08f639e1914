//! Replacing a few words in a file while keeping every other byte, whatever its encoding.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::base::text;

/// The file with `new` in place of `old`, if that is what stands at the line and column.
pub fn replace(bytes: &[u8], line: u32, column: u32, old: &str, new: &str) -> Option<Vec<u8>> {
    let mut text = text::decode(bytes)?;
    let start: usize = text
        .split_inclusive('\n')
        .take(line.checked_sub(1)? as usize)
        .map(str::len)
        .sum();
    let (offset, _) = text[start..]
        .char_indices()
        .nth(column.checked_sub(1)? as usize)?;
    let place = start + offset..start + offset + old.len();
    if text.get(place.clone()) != Some(old) {
        return None;
    }

    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    // A file that is not valid UTF-8 is in some 8-bit encoding, of which only ASCII is certain.
    if encoding == UTF_8 && str::from_utf8(bytes).is_err() && !new.is_ascii() {
        return None;
    }
    let encode = |words: &str| -> Vec<u8> {
        match encoding {
            _ if encoding == UTF_16LE => words.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => words.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => words.into(),
        }
    };
    // Offsets differ between the bytes and the text, but the order of occurrences does not.
    let earlier = text[..place.start].matches(old).count();
    let written = encode(old);
    let at = memchr::memmem::find_iter(bytes, &written).nth(earlier)?;
    let replaced = [&bytes[..at], &encode(new), &bytes[at + written.len()..]].concat();
    text.replace_range(place, new);
    (text::decode(&replaced)? == text).then_some(replaced)
}
