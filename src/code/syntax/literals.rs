//! Strings, heredocs, symbols and regular expressions.

use super::language::{Language, Quote, long};
use super::lexer::{Lexer, TokenKind, is_word};

/// Words after which a value, not an operator, comes next.
const BEFORE_VALUE: &[&[u8]] = &[
    b"return", b"case", b"typeof", b"when", b"if", b"unless", b"and", b"or", b"not",
];

impl Lexer<'_> {
    /// Reads the string whose opening quote is at `mark_at`, if there is one.
    pub fn string(&mut self, mark_at: usize) -> bool {
        let rest = self.rest(mark_at);
        let Some(&quote) = self
            .language
            .row()
            .quotes
            .iter()
            .find(|quote| rest.starts_with(quote.mark.as_bytes()))
        else {
            return false;
        };
        let is_only_a_character = match self.language {
            Language::JavaScript => quote.mark == "'" && is_word(self.before()),
            // An HTML attribute's value is left open, because it often holds code.
            Language::Template => !b" \t\n([{,".contains(&self.before()),
            Language::Rust => quote.mark == "'" && self.is_lifetime(mark_at),
            language => language.has_bare_text() && is_word(self.before()),
        };
        !is_only_a_character && self.string_body(mark_at + quote.mark.len(), quote, false)
    }

    fn is_lifetime(&self, quote_at: usize) -> bool {
        is_word(self.byte(quote_at + 1)) && self.byte(self.word_end(quote_at + 1)) != b'\''
    }

    /// Reads on from `from` to the closing quote or the next interpolation.
    pub fn string_body(&mut self, from: usize, quote: Quote, resumed: bool) -> bool {
        let mark = quote.mark.as_bytes();
        let interpolation = quote.interpolation.as_bytes();
        let slot = usize::from(mark[0]);
        if from < self.unclosed_until[slot] {
            return false;
        }
        let mut at = from;
        while let Some(&byte) = self.bytes.get(at) {
            if byte == mark[0] && self.rest(at).starts_with(mark) {
                let end = at + mark.len();
                if !resumed && self.is_docstring(quote) {
                    self.push_comment(end);
                } else {
                    self.push_literal(TokenKind::Str, (from, at), end, resumed);
                }
                return true;
            }
            if interpolation.first() == Some(&byte) && self.rest(at).starts_with(interpolation) {
                self.push_literal(TokenKind::Str, (from, at), at, true);
                // A fragment's text takes in the marks around it, so that `,` is never taken for a comma.
                if let Some(fragment) = self.tokens.last_mut() {
                    fragment.start -= u32::from(resumed);
                    fragment.end += interpolation.len() as u32;
                }
                let closer = if interpolation.ends_with(b"(") {
                    b')'
                } else {
                    b'}'
                };
                self.open_bracket(interpolation.len(), closer, Some(quote));
                return true;
            }
            if byte == b'\n' && !quote.multiline {
                break;
            }
            at += if byte == b'\\' && quote.escapes { 2 } else { 1 };
        }
        self.unclosed_until[slot] = at;
        false
    }

    /// Reads `f"…"`, `b'…'` or `r#"…"#`, where the prefix ends at `end`.
    pub fn prefixed_string(&mut self, end: usize) -> bool {
        let prefix = &self.bytes[self.at..end];
        if self.language == Language::Rust && matches!(prefix, b"r" | b"br" | b"cr") {
            return self.raw_string(end);
        }
        prefix.len() <= 2
            && prefix.iter().all(|byte| b"rbfutcRBFU".contains(byte))
            && self.string(end)
    }

    /// Reads Dart's `r'…'` or C++'s `R"tag(…)tag"`, where the prefix ends at `end`.
    pub fn uninterpreted_string(&mut self, end: usize) -> bool {
        const LONGEST_TAG: usize = 16;
        let (prefix, rest) = (&self.bytes[self.at..end], &self.bytes[end..]);
        match (self.language, prefix) {
            (Language::Dart, b"r") => {
                let length = if rest.starts_with(&[rest[0]; 3]) {
                    3
                } else {
                    1
                };
                self.until_closer(end + length, &rest[..length])
            }
            (Language::C, b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                let mut opening = rest.iter().take(LONGEST_TAG + 2);
                opening.position(|&byte| byte == b'(').is_some_and(|at| {
                    self.until_closer(end + at + 1, &[b")", &rest[1..at], b"\""].concat())
                })
            }
            _ => false,
        }
    }

    /// Reads a string whose content starts at `start`. One that is not closed runs to the end.
    fn until_closer(&mut self, start: usize, closer: &[u8]) -> bool {
        let length = memchr::memmem::find(self.rest(start), closer);
        let stop = length.map_or(self.bytes.len(), |length| start + length);
        let end = (stop + closer.len()).min(self.bytes.len());
        self.push_literal(TokenKind::Str, (start, stop), end, false);
        true
    }

    /// Reads C#'s `@"…"` and `@$"…"`, in which a quote is written twice.
    fn verbatim_string(&mut self) -> bool {
        let start = self.at + 2 + usize::from(self.byte(self.at + 1) == b'$');
        if self.byte(start - 1) != b'"' {
            return false;
        }
        let mut stop = start;
        while stop < self.bytes.len() && (self.byte(stop) != b'"' || self.byte(stop + 1) == b'"') {
            stop += 1 + usize::from(self.byte(stop) == b'"');
        }
        self.push_literal(
            TokenKind::Str,
            (start, stop),
            (stop + 1).min(self.bytes.len()),
            false,
        );
        true
    }

    /// Reads Elixir's `~r/…/`, `~w(…)` and their kin.
    fn sigil(&mut self) -> bool {
        let open_at = self.word_end(self.at + 1);
        let mark = match self.rest(open_at) {
            _ if open_at == self.at + 1 => return false,
            [b'"', b'"', b'"', ..] => "\"\"\"",
            [b'\'', b'\'', b'\'', ..] => "'''",
            [b'"', ..] => "\"",
            [b'\'', ..] => "'",
            [b'/', ..] => "/",
            [b'|', ..] => "|",
            [b'(', ..] => ")",
            [b'[', ..] => "]",
            [b'{', ..] => "}",
            [b'<', ..] => ">",
            _ => return false,
        };
        self.string_body(open_at + mark.len(), long(mark), false)
    }

    /// Reads Elixir's `?"`, which is a character's number.
    fn code_point(&mut self) -> bool {
        let last = self.at + 1 + usize::from(self.byte(self.at + 1) == b'\\');
        let is_one = self.byte(last).is_ascii_graphic();
        if is_one {
            self.push(TokenKind::Number, last + 1);
        }
        is_one
    }

    /// Reads `#"…"#`, with any number of hashes, starting at `from`.
    fn raw_string(&mut self, from: usize) -> bool {
        let hashes = self
            .rest(from)
            .iter()
            .take(16)
            .take_while(|&&byte| byte == b'#')
            .count();
        if self.byte(from + hashes) != b'"' {
            return false;
        }
        let closer = format!("\"{}", "#".repeat(hashes));
        self.until_closer(from + hashes + 1, closer.as_bytes())
    }

    /// Reads a literal that starts with what is otherwise an operator.
    pub fn special_literal(&mut self, byte: u8) -> bool {
        match (self.language, byte) {
            (Language::JavaScript | Language::Ruby, b'/') => self.regex(),
            (Language::Ruby | Language::Elixir, b':') => self.symbol(),
            (Language::Elixir, b'~') => self.sigil(),
            (Language::Elixir, b'?') => self.code_point(),
            (Language::CSharp, b'@') => self.verbatim_string(),
            (Language::Ruby, b'%') => self.percent_literal(),
            (Language::Ruby | Language::Hcl, b'<') => self.heredoc(b"<<"),
            (Language::Php, b'<') => self.heredoc(b"<<<"),
            (Language::Swift, b'#') => self.raw_string(self.at),
            (Language::Swift, b'/') if self.before() == b'#' => self.regex(),
            _ => false,
        }
    }

    fn expects_value(&self) -> bool {
        let Some(last) = self.tokens.last() else {
            return true;
        };
        let text = &self.bytes[last.start as usize..last.end as usize];
        match last.kind {
            TokenKind::Punct => !matches!(text, b")" | b"]" | b"}" | b"<" | b">"),
            TokenKind::Ident if BEFORE_VALUE.contains(&text) => true,
            // `match /x/` passes an argument, where `a / b` and `a/b` divide.
            TokenKind::Ident => {
                self.language == Language::Ruby
                    && self.before() == b' '
                    && self.byte(self.at + 1) != b' '
            }
            _ => false,
        }
    }

    fn regex(&mut self) -> bool {
        let slot = usize::from(b'/');
        if self.at < self.unclosed_until[slot] || !self.expects_value() {
            return false;
        }
        let mut at = self.at + 1;
        let mut in_class = false;
        loop {
            match self.byte(at) {
                0 | b'\n' => break,
                b'\\' => at += 1,
                b'[' => in_class = true,
                b']' => in_class = false,
                b'/' if !in_class => {
                    self.push_literal(
                        TokenKind::Regex,
                        (self.at + 1, at),
                        self.word_end(at + 1),
                        false,
                    );
                    return true;
                }
                _ => {}
            }
            at += 1;
        }
        self.unclosed_until[slot] = at;
        false
    }

    fn symbol(&mut self) -> bool {
        if is_word(self.before()) || matches!(self.before(), b'"' | b'\'') {
            return false;
        }
        let start = self.at + 1;
        let mut end = self.word_end(start);
        if end == start {
            return self.string(start);
        }
        end += usize::from(matches!(self.byte(end), b'?' | b'!'));
        self.push_literal(TokenKind::Str, (start, end), end, false);
        true
    }

    fn percent_literal(&mut self) -> bool {
        let letter = self.byte(self.at + 1);
        let has_letter = b"wWiIqQrx".contains(&letter);
        let open_at = self.at + 1 + usize::from(has_letter);
        let opener = self.byte(open_at);
        let closer = match opener {
            b'(' => b')',
            b'[' => b']',
            b'{' => b'}',
            b'<' => b'>',
            b'|' | b'/' | b'!' if has_letter => opener,
            _ => return false,
        };
        if !has_letter && !self.starts_line && !self.expects_value() {
            return false;
        }
        let mut stop = open_at + 1;
        let mut depth = 0;
        while stop < self.bytes.len() && (self.byte(stop) != closer || depth > 0) {
            depth += i64::from(self.byte(stop) == opener) - i64::from(self.byte(stop) == closer);
            stop += if self.byte(stop) == b'\\' { 2 } else { 1 };
        }
        let stop = stop.min(self.bytes.len());
        let end = (stop + 1).min(self.bytes.len());
        if b"wWiI".contains(&letter) && b"([{".contains(&opener) && stop < end {
            self.word_list(open_at, stop, closer);
        } else {
            let kind = if letter == b'r' {
                TokenKind::Regex
            } else {
                TokenKind::Str
            };
            self.push_literal(kind, (open_at + 1, stop), end, false);
        }
        true
    }

    fn word_list(&mut self, open_at: usize, stop: usize, closer: u8) {
        self.at = open_at;
        self.open_bracket(1, closer, None);
        while self.at < stop {
            let length = self.bytes[self.at..stop]
                .iter()
                .take_while(|byte| !byte.is_ascii_whitespace())
                .count();
            match length {
                0 => self.skip_to(self.at + 1),
                _ => self.push_literal(
                    TokenKind::Str,
                    (self.at, self.at + length),
                    self.at + length,
                    false,
                ),
            }
        }
        self.close_bracket(closer);
    }

    /// Reads a heredoc's marker. Its body is read at the line's end.
    fn heredoc(&mut self, marker: &[u8]) -> bool {
        if !self.rest(self.at).starts_with(marker) {
            return false;
        }
        let mut start = self.at + marker.len();
        let indented = matches!(self.byte(start), b'~' | b'-')
            || self.language == Language::Php && self.byte(start) == b' ';
        start += usize::from(indented);
        let quoted = usize::from(matches!(self.byte(start), b'"' | b'\''));
        start += quoted;
        let end = self.word_end(start);
        let name = self.bytes.get(start..end).unwrap_or_default();
        let is_shift = self.language == Language::Ruby
            && !indented
            && !name.iter().all(u8::is_ascii_uppercase);
        if name.is_empty() || is_shift || quoted == 1 && !matches!(self.byte(end), b'"' | b'\'') {
            return false;
        }
        self.heredocs.push((self.tokens.len(), name));
        self.push(TokenKind::Str, end + quoted);
        true
    }

    pub fn heredoc_bodies(&mut self) {
        for (index, name) in std::mem::take(&mut self.heredocs) {
            let start = self.at;
            let mut stop = start;
            let mut end = self.bytes.len();
            while stop < self.bytes.len() {
                let line_end = self.line_end(stop);
                let after = self.bytes[stop..line_end]
                    .trim_ascii_start()
                    .strip_prefix(name);
                let closes = |after: &&[u8]| {
                    after
                        .first()
                        .is_none_or(|&byte| self.language == Language::Php && !is_word(byte))
                };
                if let Some(after) = after.filter(closes) {
                    end = line_end - after.len();
                    break;
                }
                stop = (line_end + 1).min(self.bytes.len());
            }
            self.tokens[index].content = (start as u32, stop as u32);
            self.skip_to(end);
        }
    }
}
