//! Text to tokens, in one pass.

use super::language::{Language, Quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Ident,
    Str,
    Number,
    Punct,
    Regex,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub start: u32,
    pub end: u32,
    pub line: u32,
    pub(super) starts_line: bool,
    /// Set on the pieces of an interpolated string.
    pub(super) fragment: bool,
    /// The index of the matching bracket, or else the token's own.
    pub(super) partner: u32,
    /// A string's text without its quotes.
    pub(super) content: (u32, u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Comment {
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

/// A bracket that awaits its partner.
struct Open {
    index: usize,
    closer: u8,
    /// The string that goes on after the bracket.
    resumes: Option<Quote>,
}

/// How many unclosed brackets a closing one may give up on. JSX text leaves some open.
const RECOVERY_DEPTH: usize = 3;

pub(super) struct Lexer<'a> {
    pub language: Language,
    pub bytes: &'a [u8],
    pub at: usize,
    pub tokens: Vec<Token>,
    /// Heredocs whose bodies start on the next line: the token, and the closing word.
    pub heredocs: Vec<(usize, &'a [u8])>,
    /// Per opening byte, the offset up to which it is known to have no partner.
    pub unclosed_until: [usize; 128],
    comments: Vec<Comment>,
    open: Vec<Open>,
    line: u32,
    pub starts_line: bool,
}

pub(super) fn lex(language: Language, text: &str) -> (Vec<Token>, Vec<Comment>) {
    let mut lexer = Lexer {
        language,
        bytes: text.as_bytes(),
        at: 0,
        tokens: Vec::with_capacity(text.len() / 6),
        heredocs: Vec::new(),
        unclosed_until: [0; 128],
        comments: Vec::new(),
        open: Vec::new(),
        line: 1,
        starts_line: true,
    };
    lexer.run();
    match language {
        Language::Ruby => pair_ruby_blocks(text, &mut lexer.tokens),
        Language::Elixir => pair_elixir_blocks(text, &mut lexer.tokens),
        _ => {}
    }
    (lexer.tokens, lexer.comments)
}

pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

impl Lexer<'_> {
    fn run(&mut self) {
        let row = self.language.row();
        let mut may_open = [false; 256];
        let marks = row
            .comments
            .0
            .iter()
            .copied()
            .chain(row.comments.1.iter().map(|pair| pair.0));
        for first in marks
            .chain(row.quotes.iter().map(|quote| quote.mark))
            .filter_map(|mark| mark.bytes().next())
        {
            may_open[usize::from(first)] = true;
        }
        while let Some(&byte) = self.bytes.get(self.at) {
            match byte {
                b' ' | b'\t' | b'\r' => self.at += 1,
                b'\n' => {
                    self.at += 1;
                    self.line += 1;
                    self.starts_line = true;
                    if !self.heredocs.is_empty() {
                        self.heredoc_bodies();
                    }
                }
                b'0'..=b'9' => self.number(),
                _ if is_word(byte) => self.word(),
                _ if may_open[usize::from(byte)] && (self.comment() || self.string(self.at)) => {}
                b'(' => self.open_bracket(1, b')', None),
                b'[' => self.open_bracket(1, b']', None),
                b'{' => self.open_bracket(1, b'}', None),
                b')' | b']' | b'}' => self.close_bracket(byte),
                b'$' | b'@' if self.is_sigil(byte) => self.word(),
                _ if self.special_literal(byte) => {}
                _ => self.push(TokenKind::Punct, self.at + self.operator_length()),
            }
        }
    }

    pub fn byte(&self, at: usize) -> u8 {
        self.bytes.get(at).copied().unwrap_or(0)
    }

    pub fn rest(&self, at: usize) -> &[u8] {
        self.bytes.get(at..).unwrap_or_default()
    }

    /// The byte before the position; a file starts as a line does.
    pub fn before(&self) -> u8 {
        self.at.checked_sub(1).map_or(b'\n', |at| self.byte(at))
    }

    pub fn word_end(&self, from: usize) -> usize {
        from + self
            .rest(from)
            .iter()
            .take_while(|&&byte| is_word(byte))
            .count()
    }

    pub fn line_end(&self, from: usize) -> usize {
        memchr::memchr(b'\n', self.rest(from)).map_or(self.bytes.len(), |length| from + length)
    }

    /// Adds the token from the position to `end`, which is on the same line.
    pub fn push(&mut self, kind: TokenKind, end: usize) {
        self.tokens.push(Token {
            kind,
            start: self.at as u32,
            end: end as u32,
            line: self.line,
            starts_line: std::mem::take(&mut self.starts_line),
            fragment: false,
            partner: self.tokens.len() as u32,
            content: (0, 0),
        });
        self.at = end;
    }

    pub fn push_literal(
        &mut self,
        kind: TokenKind,
        content: (usize, usize),
        end: usize,
        fragment: bool,
    ) {
        let start = self.at;
        self.push(kind, end);
        if let Some(token) = self.tokens.last_mut() {
            token.content = (content.0 as u32, content.1 as u32);
            token.fragment = fragment;
        }
        self.at = start;
        self.skip_to(end);
    }

    /// Moves on over text that may hold line ends.
    pub fn skip_to(&mut self, end: usize) {
        let skipped = self.bytes.get(self.at..end).unwrap_or_default();
        self.line += memchr::memchr_iter(b'\n', skipped).count() as u32;
        self.at = end;
    }

    pub fn push_comment(&mut self, end: usize) {
        self.comments.push(Comment {
            start: self.at as u32,
            end: end as u32,
            line: self.line,
        });
        self.skip_to(end);
    }

    /// Whether a string here documents the code, and so counts as a comment.
    pub fn is_docstring(&self, quote: Quote) -> bool {
        let text = |token: &Token| &self.bytes[token.start as usize..token.end as usize];
        match (self.language, &self.tokens[..]) {
            (Language::Python, _) => quote.mark.len() == 3 && self.at_statement_start(),
            (Language::Elixir, [.., at, name]) => text(at) == b"@" && text(name).ends_with(b"doc"),
            _ => false,
        }
    }

    /// Whether a string here would be a statement of its own in Python.
    fn at_statement_start(&self) -> bool {
        self.starts_line
            && self.open.is_empty()
            && self
                .tokens
                .last()
                .is_none_or(|last| self.byte(last.start as usize) != b'\\')
    }

    fn is_sigil(&self, byte: u8) -> bool {
        match self.language {
            Language::JavaScript => byte == b'$',
            Language::Php => byte == b'$' && is_word(self.byte(self.at + 1)),
            Language::Ruby => true,
            _ => false,
        }
    }

    fn word(&mut self) {
        let mut end = self.word_end(self.at + 1);
        match (self.language, self.byte(end)) {
            (Language::Python | Language::Rust, b'"' | b'\'' | b'#')
                if self.prefixed_string(end) =>
            {
                return;
            }
            (Language::C | Language::Dart, b'"' | b'\'') if self.uninterpreted_string(end) => {
                return;
            }
            (Language::Ruby | Language::Elixir, b'?' | b'!') if self.byte(end + 1) != b'=' => {
                end += 1
            }
            (Language::Ruby, b'\'' | b'"' | b'`' | b'/')
                if self.bytes.get(self.at..end) == Some(b"$") =>
            {
                end += 1
            }
            _ => {}
        }
        self.push(TokenKind::Ident, end);
    }

    fn number(&mut self) {
        let mut end = self.word_end(self.at);
        // C++ writes `1'000`.
        while self.language == Language::C
            && self.byte(end) == b'\''
            && self.byte(end + 1).is_ascii_hexdigit()
        {
            end = self.word_end(end + 1);
        }
        if self.byte(end) == b'.' && self.byte(end + 1).is_ascii_digit() {
            end = self.word_end(end + 1);
        }
        self.push(TokenKind::Number, end);
    }

    fn operator_length(&self) -> usize {
        match self.rest(self.at) {
            _ if self.language.has_bare_text() => 1,
            [b'=' | b'!', b'=', b'=', ..]
            | [b'.', b'.', b'.', ..]
            | [b'|', b'|', b'=', ..]
            | [b'?', b'?', b'=', ..] => 3,
            [b'?', b'-', b'>', ..] => 3,
            [
                first @ (b':' | b'&' | b'|' | b'?' | b'.' | b'*'),
                second,
                ..,
            ] if first == second => 2,
            [b'=' | b'-', b'>', ..] | [b'?', b'.', ..] => 2,
            [b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b':', b'=', ..] => 2,
            [b'&', b'.', ..] if self.language == Language::Ruby => 2,
            [b'?', b':', ..] if matches!(self.language, Language::Kotlin | Language::Php) => 2,
            _ => 1,
        }
    }

    fn comment(&mut self) -> bool {
        let (to_line_end, paired) = self.language.row().comments;
        let rest = self.rest(self.at);
        if let Some((open, close)) = paired
            .iter()
            .find(|pair| rest.starts_with(pair.0.as_bytes()))
        {
            // Svelte's `{#if}` and a Ruby `x =begin` open nothing.
            if *open == "=begin" && self.before() != b'\n'
                || *open == "{#" && is_word(self.byte(self.at + 2))
            {
                return false;
            }
            self.push_comment(self.block_comment_end(open, close));
            return true;
        }
        let is_comment = to_line_end
            .iter()
            .any(|mark| rest.starts_with(mark.as_bytes()))
            && match self.language {
                Language::Php => !rest.starts_with(b"#["),
                // A URL in JSX text.
                Language::JavaScript => self.before() != b':' || !is_word(self.byte(self.at + 2)),
                language => !language.has_bare_text() || self.before().is_ascii_whitespace(),
            };
        if is_comment {
            self.push_comment(self.line_end(self.at));
        }
        is_comment
    }

    fn block_comment_end(&self, open: &str, close: &str) -> usize {
        let nests = matches!(
            self.language,
            Language::Rust | Language::Swift | Language::Kotlin
        );
        let mut at = self.at + open.len();
        let mut depth = 1;
        while let Some(length) = memchr::memmem::find(self.rest(at), close.as_bytes()) {
            if nests {
                depth += memchr::memmem::find_iter(&self.bytes[at..at + length], open).count();
            }
            at += length + close.len();
            depth -= 1;
            if depth == 0 {
                return at;
            }
        }
        self.bytes.len()
    }

    pub fn open_bracket(&mut self, length: usize, closer: u8, resumes: Option<Quote>) {
        self.open.push(Open {
            index: self.tokens.len(),
            closer,
            resumes,
        });
        self.push(TokenKind::Punct, self.at + length);
    }

    pub fn close_bracket(&mut self, closer: u8) {
        let index = self.tokens.len();
        self.push(TokenKind::Punct, self.at + 1);
        // Braces carry the structure, so a stray `)` never closes one.
        let depth = if closer == b'}' { RECOVERY_DEPTH } else { 1 };
        let Some(skipped) = self
            .open
            .iter()
            .rev()
            .take(depth)
            .position(|open| open.closer == closer)
        else {
            return;
        };
        self.open.truncate(self.open.len() - skipped);
        let Some(open) = self.open.pop() else { return };
        self.tokens[open.index].partner = index as u32;
        self.tokens[index].partner = open.index as u32;
        if let Some(quote) = open.resumes {
            self.string_body(self.at, quote, true);
        }
    }
}

/// Pairs each keyword that opens a block with its `end`.
fn pair_ruby_blocks(text: &str, tokens: &mut [Token]) {
    let text_of = |token: Option<&Token>| {
        token
            .and_then(|token| text.get(token.start as usize..token.end as usize))
            .unwrap_or("")
    };
    let mut open: Vec<usize> = Vec::new();
    let mut loop_line = 0;
    for index in 0..tokens.len() {
        let token = tokens[index];
        if token.kind != TokenKind::Ident {
            continue;
        }
        let before = text_of(tokens.get(index.wrapping_sub(1)));
        if matches!(before, "." | "&." | "def")
            || text.as_bytes().get(token.end as usize) == Some(&b':')
        {
            continue;
        }
        let leads = token.starts_line && before != "\\"
            || matches!(
                before,
                "=" | "||=" | "+=" | "(" | ";" | "," | "<" | "||" | "&&" | ":" | "=>"
            );
        match text_of(Some(&token)) {
            "class" | "module" | "begin" | "case" => open.push(index),
            "def" => {
                // `def name(arguments) = value` has no `end`.
                let name = index
                    + if text_of(tokens.get(index + 2)) == "." {
                        3
                    } else {
                        1
                    };
                let after = tokens.get(name + 1).map_or(name, |next| {
                    next.partner as usize + usize::from(text_of(Some(next)) == "(")
                });
                let endless = tokens.get(after).is_some_and(|sign| {
                    text_of(Some(sign)) == "="
                        && text.as_bytes().get(sign.start as usize - 1) == Some(&b' ')
                });
                if !endless {
                    open.push(index);
                }
            }
            "if" | "unless" if leads => open.push(index),
            "while" | "until" | "for" if leads => {
                loop_line = token.line;
                open.push(index);
            }
            "do" if token.line != loop_line => open.push(index),
            "end" => {
                if let Some(opener) = open.pop() {
                    tokens[opener].partner = index as u32;
                    tokens[index].partner = opener as u32;
                }
            }
            _ => {}
        }
    }
}

/// Pairs each `do` and `fn` with its `end`.
fn pair_elixir_blocks(text: &str, tokens: &mut [Token]) {
    let mut open = Vec::new();
    for index in 0..tokens.len() {
        let (start, end) = (tokens[index].start as usize, tokens[index].end as usize);
        let Some(word) = text
            .get(start..end)
            .filter(|_| tokens[index].kind == TokenKind::Ident)
        else {
            continue;
        };
        if text[..start].ends_with('.') || text[end..].starts_with(':') {
            continue;
        }
        if matches!(word, "do" | "fn") {
            open.push(index);
        } else if let Some(opener) = open.pop_if(|_| word == "end") {
            tokens[opener].partner = index as u32;
            tokens[index].partner = opener as u32;
        }
    }
}
