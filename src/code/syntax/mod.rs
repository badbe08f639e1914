//! A fast, forgiving tokeniser, and the pattern matching that extractors are written in.
//!
//! It tells code from comments and strings and pairs brackets. It accepts any text.
//!
//! ```text
//! let source = Source::parse(path, text)?;
//! if source.contains("add_argument") {                 // The cheap filter comes first.
//!     for call in source.calls("add_argument") {       // parser.add_argument("-p", default=80)
//!         call.receiver().text();                      // parser
//!         call.argument(0).string();                   // Some("-p")
//!         call.arguments.keyword("default");           // the span `80`
//!     }
//! }
//! for os in source.find(&["os", ".", "Getenv", "("]) {
//!     os.ahead(3).group().string();
//! }
//! for item in source.outline() { /* classes, functions, fields, with their decorators */ }
//! ```
//!
//! A [`Tok`] beyond either end of the file is empty and matches nothing, and so is a missing
//! [`Span`], which lets chains such as `tok.next().group().first()` go without checks.
//!
//! - Operators such as `::`, `=>`, `->`, `?.`, `??`, `||` and `:=` are one token; `<` and `>` are
//!   not brackets.
//! - PHP's `$name` and Ruby's `@name`, `name?` and `name!` are one identifier.
//! - Ruby's `:name`, heredocs and the words of `%w[]` are strings; `do`, `def`, `class`, `if`
//!   and the like pair with their `end` as brackets do.
//! - An interpolated string is a run of fragments, with the code between them in a bracket.
//! - Elixir's atoms and sigils are strings, and its `do` and `fn` pair with their `end`.
//! - Python's docstrings and Elixir's `@doc` are comments.

mod calls;
mod cursor;
mod imports;
mod language;
mod lexer;
mod literals;
mod outline;
mod span;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

pub use calls::Call;
pub use cursor::Tok;
pub use imports::Import;
pub use language::{Class, Language};
pub use lexer::{Comment, Token, TokenKind};
pub use outline::{Item, ItemKind};
pub use span::Span;

/// One file, split into tokens.
pub struct Source<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub language: Language,
    pub tokens: Vec<Token>,
    pub comments: Vec<Comment>,
    outline: OnceLock<Vec<outline::Node>>,
}

impl<'a> Source<'a> {
    /// Tokenises a file, unless its language is unknown.
    pub fn parse(path: &'a str, text: &'a str) -> Option<Self> {
        let language = Language::of(path)?;
        u32::try_from(text.len()).ok()?;
        let (tokens, comments) = lexer::lex(language, text);
        Some(Self {
            path,
            text,
            language,
            tokens,
            comments,
            outline: OnceLock::new(),
        })
    }

    /// Whether the raw text holds `needle`, comments included.
    pub fn contains(&self, needle: &str) -> bool {
        memchr::memmem::find(self.text.as_bytes(), needle.as_bytes()).is_some()
    }

    /// Every token, as one span.
    pub fn all(&self) -> Span<'_> {
        Span::new(self, 0, self.tokens.len())
    }

    /// The first token of each run that [`Tok::matches`] the pattern.
    pub fn find<'s>(&'s self, pattern: &[&str]) -> impl Iterator<Item = Tok<'s>> {
        self.all().tokens().filter(move |tok| tok.matches(pattern))
    }

    /// The text of a comment, with its markers.
    pub fn comment_text(&self, comment: &Comment) -> &'a str {
        self.slice(comment.start, comment.end)
    }

    fn slice(&self, start: u32, end: u32) -> &'a str {
        self.text.get(start as usize..end as usize).unwrap_or("")
    }
}
