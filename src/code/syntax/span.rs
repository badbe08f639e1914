//! A run of tokens.

use super::{Source, Tok};

#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub source: &'a Source<'a>,
    pub start: usize,
    pub end: usize,
}

impl<'a> Span<'a> {
    pub(super) fn new(source: &'a Source<'a>, start: usize, end: usize) -> Self {
        let end = end.min(source.tokens.len());
        Self {
            source,
            start: start.min(end),
            end,
        }
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The token at `offset`; the empty token if the span is shorter.
    pub fn get(self, offset: usize) -> Tok<'a> {
        let index = if offset < self.len() {
            self.start + offset
        } else {
            usize::MAX / 2
        };
        Tok {
            source: self.source,
            index,
        }
    }

    pub fn first(self) -> Tok<'a> {
        self.get(0)
    }

    pub fn last(self) -> Tok<'a> {
        self.get(self.len().wrapping_sub(1))
    }

    /// The span without its first `count` tokens.
    pub fn skip(self, count: usize) -> Self {
        Self::new(self.source, self.start.saturating_add(count), self.end)
    }

    /// The part of the span from `tok` on.
    pub fn from(self, tok: Tok<'a>) -> Self {
        Self::new(self.source, tok.index.max(self.start), self.end)
    }

    /// The source text from the first token to the last.
    pub fn text(self) -> &'a str {
        match &self.source.tokens[self.start..self.end] {
            [] => "",
            tokens @ [first, ..] => self.source.slice(first.start, tokens[tokens.len() - 1].end),
        }
    }

    /// Every token, at any depth.
    pub fn tokens(self) -> impl DoubleEndedIterator<Item = Tok<'a>> {
        (self.start..self.end).map(move |index| Tok {
            source: self.source,
            index,
        })
    }

    /// The tokens outside any inner bracket. A bracket appears as its opening token.
    pub fn top_level(self) -> impl Iterator<Item = Tok<'a>> {
        std::iter::successors(Some(self.first()), |tok| Some(tok.after()))
            .take_while(move |tok| tok.index < self.end)
    }

    /// The non-empty parts between top-level separators.
    pub fn split(self, separator: &str) -> impl Iterator<Item = Span<'a>> {
        let stops = self
            .top_level()
            .filter(move |tok| tok.is(separator))
            .map(|tok| tok.index);
        let mut start = self.start;
        stops
            .chain([self.end])
            .map(move |stop| Self::new(self.source, std::mem::replace(&mut start, stop + 1), stop))
            .filter(|part| !part.is_empty())
    }

    /// The top-level statements, without their semicolons.
    pub fn statements(self) -> impl Iterator<Item = Span<'a>> {
        let mut tok = self.first();
        std::iter::from_fn(move || {
            while tok.index < self.end {
                let statement =
                    Self::new(self.source, tok.index, tok.statement().end.min(self.end));
                tok = tok.ahead(statement.len().max(1));
                if !statement.is_empty() {
                    return Some(statement);
                }
            }
            None
        })
    }

    /// The content of the string literal that is the whole span.
    pub fn string(self) -> Option<&'a str> {
        self.first().string().filter(|_| self.len() == 1)
    }

    /// The contents of the string literals at any depth.
    pub fn strings(self) -> impl Iterator<Item = &'a str> {
        self.tokens().filter_map(Tok::string)
    }

    /// The identifiers at any depth.
    pub fn idents(self) -> impl Iterator<Item = &'a str> {
        self.tokens().filter_map(Tok::ident)
    }

    /// The first token, at any depth, from which the pattern [`Tok::matches`].
    pub fn find(self, pattern: &[&str]) -> Option<Tok<'a>> {
        self.tokens().find(|tok| tok.matches(pattern))
    }

    /// Whether a token at any depth has this text.
    pub fn has(self, text: &str) -> bool {
        self.tokens().any(|tok| tok.is(text))
    }

    /// What is inside, if the span is one bracket; otherwise the span itself.
    pub fn unwrapped(self) -> Self {
        let is_bracket = self.len() > 1 && self.first().partner().index == self.end - 1;
        if is_bracket {
            self.first().group()
        } else {
            self
        }
    }

    /// The keys and values of `key=value`, `key: value` and `'key' => value` between commas.
    pub fn pairs(self) -> impl Iterator<Item = (Tok<'a>, Span<'a>)> {
        self.split(",")
            .filter(|part| part.first().name().is_some() && part.get(1).is_any(&["=", ":", "=>"]))
            .map(|part| (part.first(), part.skip(2)))
    }

    /// The value that [`Self::pairs`] gives for a key.
    pub fn keyword(self, key: &str) -> Option<Span<'a>> {
        self.pairs()
            .find(|(name, _)| name.name() == Some(key))
            .map(|(_, value)| value)
    }
}
