//! A position among a file's tokens.

use super::{Language, Source, Span, Token, TokenKind};

/// A token with its surroundings. Beyond the file's ends it is empty and matches nothing.
#[derive(Clone, Copy)]
pub struct Tok<'a> {
    pub source: &'a Source<'a>,
    pub index: usize,
}

/// Tokens that carry a statement over a line break, when they end or start a line.
const JOINS_NEXT_LINE: &[&str] = &[
    ",", "=", ".", "\\", "=>", "->", "+", "||", "&&", "??", "|", "&", ":=", "||=", "?:", "::",
];
const JOINS_PREVIOUS_LINE: &[&str] = &[
    ".", "?.", "&.", "->", "?->", "||", "&&", "??", "?:", "?", ":", "|", "+", "=", "=>",
];

impl<'a> Tok<'a> {
    fn token(self) -> Option<&'a Token> {
        self.source.tokens.get(self.index)
    }

    pub fn exists(self) -> bool {
        self.index < self.source.tokens.len()
    }

    pub fn kind(self) -> Option<TokenKind> {
        self.token().map(|token| token.kind)
    }

    /// The text as written, with a string's quotes.
    pub fn text(self) -> &'a str {
        self.token()
            .map_or("", |token| self.source.slice(token.start, token.end))
    }

    pub fn line(self) -> u32 {
        self.token().map_or(0, |token| token.line)
    }

    pub fn is(self, text: &str) -> bool {
        self.token().is_some_and(|token| {
            (token.end - token.start) as usize == text.len() && self.text() == text
        })
    }

    pub fn is_any(self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }

    pub fn ident(self) -> Option<&'a str> {
        (self.kind() == Some(TokenKind::Ident)).then(|| self.text())
    }

    /// A string literal's content, with its escapes as written.
    pub fn string(self) -> Option<&'a str> {
        let token = self.token().filter(|token| token.kind == TokenKind::Str)?;
        Some(self.source.slice(token.content.0, token.content.1))
    }

    /// An identifier's text or a string's content: either can be a key.
    pub fn name(self) -> Option<&'a str> {
        self.ident().or_else(|| self.string())
    }

    /// Whether this is one piece of an interpolated string.
    pub fn is_fragment(self) -> bool {
        self.token().is_some_and(|token| token.fragment)
    }

    pub fn starts_line(self) -> bool {
        self.token().is_some_and(|token| token.starts_line)
    }

    /// The width of the blanks just before the token: its indentation, if it starts a line.
    pub fn indent(self) -> usize {
        let before = self
            .token()
            .map_or("", |token| self.source.slice(0, token.start));
        before
            .bytes()
            .rev()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count()
    }

    pub fn next(self) -> Self {
        self.ahead(1)
    }

    pub fn prev(self) -> Self {
        self.behind(1)
    }

    pub fn ahead(self, count: usize) -> Self {
        Self {
            index: self.index.wrapping_add(count),
            ..self
        }
    }

    pub fn behind(self, count: usize) -> Self {
        Self {
            index: self.index.wrapping_sub(count),
            ..self
        }
    }

    /// Whether the tokens from here on have these texts. `<ident>`, `<string>`, `<number>` and
    /// `<any>` stand for any token of that kind.
    pub fn matches(self, pattern: &[&str]) -> bool {
        pattern.iter().enumerate().all(|(offset, &expected)| {
            let tok = self.ahead(offset);
            match expected {
                "<ident>" => tok.kind() == Some(TokenKind::Ident),
                "<string>" => tok.kind() == Some(TokenKind::Str),
                "<number>" => tok.kind() == Some(TokenKind::Number),
                "<any>" => tok.exists(),
                _ => tok.is(expected),
            }
        })
    }

    /// The matching bracket, or else this token.
    pub fn partner(self) -> Self {
        self.token().map_or(self, |token| Self {
            index: token.partner as usize,
            ..self
        })
    }

    /// The tokens inside the bracket that this token opens or closes; empty for other tokens.
    pub fn group(self) -> Span<'a> {
        let other = self.partner().index;
        Span::new(
            self.source,
            self.index.min(other).saturating_add(1),
            self.index.max(other),
        )
    }

    /// The next token at this depth: after the whole bracket, if this opens one.
    pub fn after(self) -> Self {
        Self {
            index: self.index.max(self.partner().index),
            ..self
        }
        .next()
    }

    /// The tokens from here up to, and without, `end`.
    pub fn until(self, end: Self) -> Span<'a> {
        Span::new(self.source, self.index, end.index)
    }

    /// From here to the end of the statement, or of the bracket around it.
    pub fn statement(self) -> Span<'a> {
        self.run(false)
    }

    /// Like [`Self::statement`], but a comma ends it too.
    pub fn expression(self) -> Span<'a> {
        self.run(true)
    }

    fn run(self, stops_at_comma: bool) -> Span<'a> {
        /// Callers ask at many tokens of one statement, so its length must be bounded.
        const LONGEST: usize = 512;
        let mut tok = self;
        for _ in 0..LONGEST {
            let closes = tok.partner().index < tok.index;
            if !tok.exists()
                || closes
                || tok.is(";")
                || stops_at_comma && tok.is(",")
                || tok.index != self.index && tok.starts_statement()
            {
                break;
            }
            tok = tok.after();
        }
        self.until(tok)
    }

    /// Whether a line break before this token ends the statement before it.
    pub(super) fn starts_statement(self) -> bool {
        let ruby_keyword = self.source.language == Language::Ruby && self.prev().is(":");
        self.starts_line()
            && !ruby_keyword
            && !self.prev().is_any(JOINS_NEXT_LINE)
            && !self.is_any(JOINS_PREVIOUS_LINE)
    }

    /// The comments between the previous token and this one, with their markers.
    pub fn comments_before(self) -> impl Iterator<Item = &'a str> {
        let from = self.prev().token().map_or(0, |token| token.end);
        let to = self.token().map_or(0, |token| token.start);
        let comments = &self.source.comments;
        let first = comments.partition_point(|comment| comment.start < from);
        comments[first..]
            .iter()
            .take_while(move |comment| comment.start < to)
            .map(move |comment| self.source.comment_text(comment))
    }
}
