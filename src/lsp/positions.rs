//! truedoc counts lines and characters from 1. The protocol counts lines and UTF-16 units from 0.

use lsp_types::{Position, Range};

/// A file as the editor has it. A line ends at `\n`, `\r\n` or `\r`.
pub struct Text {
    text: String,
    starts: Vec<usize>,
}

impl Text {
    pub fn new(text: String) -> Self {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|at| !bytes[*at..].starts_with(b"\r\n"))
            .map(|at| at + 1);
        let starts = std::iter::once(0).chain(ends).collect();
        Self { text, starts }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn position(&self, line: u32, column: u32) -> Position {
        let line = line.saturating_sub(1);
        let before = (column as usize).saturating_sub(1) + self.mark(line);
        let units = self.line(line).chars().take(before).map(char::len_utf16);
        Position::new(line, units.sum::<usize>() as u32)
    }

    /// Where these words stand, if they start at the line and column.
    pub fn range(&self, line: u32, column: u32, words: &str) -> Range {
        let end = column + words.chars().count() as u32;
        Range::new(self.position(line, column), self.position(line, end))
    }

    /// A line without its indentation.
    pub fn content(&self, line: u32) -> Range {
        let text = self.line(line.saturating_sub(1));
        let indent = text.chars().take_while(|c| c.is_whitespace()).count();
        self.range(line, indent as u32 + 1, text.trim())
    }

    pub fn replace(&mut self, range: Range, new: &str) {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        let mut text = std::mem::take(&mut self.text);
        text.replace_range(start..end.max(start), new);
        *self = Self::new(text);
    }

    /// A position past the end of its line, or of the text, stands for that end.
    fn offset(&self, position: Position) -> usize {
        let Some(start) = self.starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let before = self.line(position.line).chars().take_while(|c| {
            units += c.len_utf16();
            units <= position.character as usize
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }

    fn line(&self, index: u32) -> &str {
        let start = |index: usize| self.starts.get(index).copied().unwrap_or(self.text.len());
        let index = index as usize;
        self.text[start(index)..start(index + 1)].trim_end_matches(['\r', '\n'])
    }

    /// truedoc's columns do not count a byte order mark, which an editor may send.
    fn mark(&self, line: u32) -> usize {
        usize::from(line == 0 && self.text.starts_with('\u{feff}'))
    }
}

#[test]
fn a_range_covers_the_character_at_its_column_in_any_text() {
    const PIECES: [&str; 8] = ["a", "é", "語", "🦀", "\t", "\n", "\r\n", "\r"];
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..500 {
        let mut piece = || PIECES[random.usize(..PIECES.len())];
        let mark = if round % 2 == 0 { "\u{feff}" } else { "" };
        let before: String = [mark].into_iter().chain((0..8).map(|_| piece())).collect();
        let decoded = crate::base::text::decode(before.as_bytes()).unwrap();
        let line = decoded.split('\n').count() as u32;
        let column = decoded.rsplit('\n').next().unwrap().chars().count() as u32 + 1;
        let after = piece();
        let mut text = Text::new(format!("{before}🐍{after}"));
        text.replace(text.range(line, column, "🐍"), "x");
        assert_eq!(text.as_str(), format!("{before}x{after}"));
    }
}
