//! Editing a user's settings file while keeping every other byte, whatever its encoding.

pub mod json;
pub mod toml;

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

const BOM: &str = "\u{feff}";

/// A file as it was typed.
pub struct Typed {
    /// UTF-16 is held as UTF-8, and anything else as it is.
    bytes: Vec<u8>,
    wide: Option<&'static Encoding>,
}

impl Typed {
    /// Binary data gives nothing.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let wide = marked.filter(|encoding| *encoding != UTF_8);
        let bytes = match wide {
            Some(wide) => {
                let text = wide.decode_without_bom_handling_and_without_replacement(bytes)?;
                text.into_owned().into_bytes()
            }
            None => bytes.to_vec(),
        };
        (!bytes.contains(&0)).then_some(Self { bytes, wide })
    }

    /// A text that a parser takes, in which every byte has the offset that it has in the file.
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.bytes.len());
        for chunk in self.bytes.utf8_chunks() {
            text += chunk.valid();
            text.extend(chunk.invalid().iter().map(|_| '?'));
        }
        if text.starts_with(BOM) {
            text.replace_range(..BOM.len(), &" ".repeat(BOM.len()));
        }
        match self.line_end() {
            "\r" => text.replace('\r', "\n"),
            _ => text,
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        let Some(wide) = self.wide else {
            return self.bytes;
        };
        let order = match wide == UTF_16BE {
            true => u16::to_be_bytes,
            false => u16::to_le_bytes,
        };
        let text = String::from_utf8_lossy(&self.bytes);
        text.encode_utf16().flat_map(order).collect()
    }

    /// Puts new text in a place, with the file's own line ends.
    fn splice(&mut self, place: Range<usize>, text: &str) {
        let text = text.replace('\n', self.line_end());
        self.bytes.splice(place, text.bytes());
    }

    /// In another encoding, only ASCII is certain.
    fn is_unicode(&self) -> bool {
        str::from_utf8(&self.bytes).is_ok()
    }

    fn line_end(&self) -> &'static str {
        match memchr::memchr(b'\n', &self.bytes) {
            Some(at) if self.bytes[..at].ends_with(b"\r") => "\r\n",
            None if self.bytes.contains(&b'\r') => "\r",
            _ => "\n",
        }
    }
}
