//! A command's words as options and operands.

use crate::base::text::listed;
use crate::docs::shell::Word;

/// The options of a tool. Each field is a table of spellings.
#[derive(Clone, Copy)]
pub struct Syntax {
    pub valued: &'static str,
    /// Any option in neither table may or may not take the next word.
    pub switches: &'static str,
}

pub struct Arguments {
    /// Each option with its value, which is empty for a switch.
    options: Vec<(String, Word)>,
    operands: Vec<Word>,
    /// How many operands came before the first that might be an unknown option's value.
    sure: usize,
}

impl Arguments {
    /// Reads up to `--`, which passes the rest to another program.
    pub fn parse(words: &[Word], syntax: Syntax) -> Self {
        let mut parsed = Self {
            options: Vec::new(),
            operands: Vec::new(),
            sure: usize::MAX,
        };
        let mut words = words.iter().take_while(|word| word.text != "--").peekable();
        while let Some(word) = words.next() {
            if !word.text.starts_with('-') {
                parsed.operands.push(word.clone());
            } else if let Some((name, value)) = word.text.split_once('=') {
                parsed.options.push((name.to_owned(), part(word, value)));
            } else if listed(syntax.valued, &word.text) {
                parsed
                    .options
                    .push((word.text.clone(), words.next().cloned().unwrap_or_default()));
            } else {
                let is_followed = words.peek().is_some_and(|next| !next.text.starts_with('-'));
                if is_followed && !listed(syntax.switches, &word.text) {
                    parsed.sure = parsed.sure.min(parsed.operands.len());
                }
                parsed.options.push((word.text.clone(), Word::default()));
            }
        }
        parsed
    }

    /// The operands that cannot be anything else.
    pub fn operands(&self) -> &[Word] {
        &self.operands[..self.sure.min(self.operands.len())]
    }

    /// The text of an operand, or `""`.
    pub fn text(&self, index: usize) -> &str {
        self.operands().get(index).map_or("", |word| &word.text)
    }

    pub fn values<'a>(&'a self, names: &'a str) -> impl Iterator<Item = &'a Word> {
        self.options
            .iter()
            .filter(move |(name, _)| listed(names, name))
            .map(|(_, value)| value)
    }

    /// The values that come before an operand, and so are not meant for the program that it names.
    pub fn values_before<'a>(
        &'a self,
        names: &'a str,
        operand: usize,
    ) -> impl Iterator<Item = &'a Word> {
        let end = self
            .operands
            .get(operand)
            .map_or(u32::MAX, |word| word.start);
        self.values(names).filter(move |value| value.start < end)
    }

    pub fn value(&self, names: &str) -> Option<String> {
        self.values(names).next().map(|word| word.text.clone())
    }

    pub fn has(&self, names: &str) -> bool {
        self.values(names).next().is_some()
    }
}

/// The word for a piece that was sliced from a word's text.
pub fn part(word: &Word, piece: &str) -> Word {
    let offset = (piece.as_ptr() as usize).saturating_sub(word.text.as_ptr() as usize) as u32;
    // A quote that opens inside the word, as in `--name="value"`, shifts what follows it.
    let quote = (word.end - word.start).saturating_sub(word.text.len() as u32) / 2;
    let start = word.start + offset + quote.min(offset);
    Word {
        text: piece.to_owned(),
        start,
        end: start + piece.len() as u32,
    }
}

/// The items of `a,b` or `"a b"`.
pub fn items(word: &Word) -> impl Iterator<Item = Word> {
    word.text
        .split([',', ' '])
        .filter(|item| !item.is_empty())
        .map(|item| part(word, item))
}
