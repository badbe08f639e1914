//! Shell text to words and the marks between commands.

use super::Word;
use super::prompt::Prompts;

/// How far a `<placeholder>` or an `[optional|part]` may reach.
const MAX_BRACKET_LENGTH: usize = 80;

/// How deep `$(…)` is looked into.
const MAX_SUBSTITUTION_DEPTH: usize = 3;

pub(super) enum Token {
    Word(Word),
    /// The target of `>` or `>>`.
    Output(Word),
    /// The end of a command.
    End,
    /// The start of a subshell.
    Open,
    Close,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let prompts = Prompts::of(text);
    let mut lexer = Lexer::new(text, 0, 0);
    while lexer.at < text.len() {
        let line = lexer.rest_of_line();
        match prompts.typed(line) {
            Some(typed) => {
                lexer.at += line.len() - typed.len();
                lexer.logical_line();
            }
            None => lexer.skip_line(),
        }
    }
    lexer.tokens
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    tokens: Vec<Token>,
    /// Whether the current command has a word yet.
    in_command: bool,
    /// The word that ends the heredoc which starts on the next line.
    heredoc: Option<String>,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, at: usize, depth: usize) -> Self {
        Lexer {
            text,
            at,
            depth,
            tokens: Vec::new(),
            in_command: false,
            heredoc: None,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    fn skip_line(&mut self) {
        self.at = (self.at + self.rest_of_line().len() + 1).min(self.text.len());
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        if found {
            self.at += prefix.len();
        }
        found
    }

    fn mark(&mut self, token: Token) {
        self.at += 1;
        self.in_command = false;
        self.tokens.push(token);
    }

    /// Reads one line with its continuations and its heredoc.
    fn logical_line(&mut self) {
        while let Some(next) = self.rest().chars().next() {
            let rest = self.rest();
            match next {
                '\n' | '#' => break,
                _ if next.is_whitespace() => self.at += next.len_utf8(),
                '\\' if self.at_continuation() => self.skip_line(),
                '&' if rest.starts_with("&>") => self.at += 1,
                '0'..='2' if rest[1..].starts_with('>') => self.at += 1,
                ';' | '&' | '|' => {
                    self.mark(Token::End);
                    if self.rest().trim_start_matches(' ').starts_with('\n') && next != ';' {
                        self.skip_line();
                    }
                }
                '(' if !self.in_command => self.mark(Token::Open),
                ')' => self.mark(Token::Close),
                '>' => self.redirect_output(),
                '<' if self.bracket_length().is_none() => self.redirect_input(),
                _ => {
                    let word = self.word();
                    self.tokens.push(Token::Word(word));
                    self.in_command = true;
                }
            }
        }
        self.skip_line();
        self.in_command = false;
        self.tokens.push(Token::End);
        if let Some(last) = self.heredoc.take() {
            while self.at < self.text.len() && self.rest_of_line().trim() != last {
                self.skip_line();
            }
            self.skip_line();
        }
    }

    fn at_continuation(&self) -> bool {
        let after = self.rest()[1..].trim_start_matches(' ');
        after.is_empty() || after.starts_with('\n')
    }

    fn redirect_output(&mut self) {
        while self.eat(">") {}
        let to_descriptor = self.eat("&");
        let target = self.operand();
        if !to_descriptor && !target.text.is_empty() {
            self.tokens.push(Token::Output(target));
        }
    }

    fn redirect_input(&mut self) {
        let is_heredoc = !self.eat("<<<") && (self.eat("<<-") || self.eat("<<"));
        self.eat("<");
        let source = self.operand();
        if is_heredoc && !source.text.is_empty() {
            self.heredoc = Some(source.text);
        }
    }

    fn operand(&mut self) -> Word {
        while self.eat(" ") {}
        self.word()
    }

    fn word(&mut self) -> Word {
        let (mut start, mut text) = (self.at, String::new());
        while let Some(next) = self.rest().chars().next() {
            if let Some(length) = self.bracket_length() {
                text.push_str(&self.rest()[..length]);
                self.at += length;
                continue;
            }
            match next {
                ';' | '&' | '|' | '<' | '>' | ')' => break,
                _ if next.is_whitespace() => break,
                '\\' if self.at_continuation() => break,
                // Any other backslash is far more often part of a Windows path than an escape.
                '\\' if self.rest()[1..].starts_with([' ', '"', '\'', '$', ';', '(', ')', '|']) => {
                    text.push_str(&self.rest()[1..2]);
                    self.at += 2;
                }
                '(' => self.parentheses(&mut text),
                '"' | '\'' if self.opens_quote(next, &text) => self.quoted(next, &mut text),
                _ => {
                    text.push(next);
                    self.at += next.len_utf8();
                }
            }
        }
        let mut end = self.at;
        let written = &self.text[start..end];
        if written.starts_with(['"', '\'']) && written.get(1..written.len() - 1) == Some(&text) {
            (start, end) = (start + 1, end - 1);
        }
        Word {
            text,
            start: start as u32,
            end: end as u32,
        }
    }

    /// The length of the `<placeholder>`, `[optional|part]` or `{group}` that starts here.
    fn bracket_length(&self) -> Option<usize> {
        let rest = self.rest().as_bytes();
        let close = match rest {
            [_, b' ' | b'<' | b'(', ..] => return None,
            [b'<', ..] => b'>',
            [b'[', ..] => b']',
            [b'{', ..] => b'}',
            _ => return None,
        };
        let mut line = rest
            .iter()
            .take(MAX_BRACKET_LENGTH)
            .take_while(|&&byte| byte != b'\n');
        let end = line.position(|&byte| byte == close)?;
        // `<in >out` is two redirections, and `[--name VALUE]` is two words.
        let spaced = if close == b'>' {
            rest[end - 1] == b' '
        } else {
            rest[..end].contains(&b' ')
        };
        (!spaced).then_some(end + 1)
    }

    /// An apostrophe after a letter, or a quote that nothing closes, is only a character.
    fn opens_quote(&self, quote: char, before: &str) -> bool {
        let is_apostrophe = quote == '\'' && before.ends_with(char::is_alphabetic);
        !is_apostrophe && self.rest()[1..].contains(quote)
    }

    fn quoted(&mut self, quote: char, text: &mut String) {
        self.at += 1;
        while let Some(next) = self.rest().chars().next() {
            if quote == '"' && self.eat("\\\"") {
                text.push('"');
            } else if quote == '"' && next == '(' && text.ends_with('$') {
                self.parentheses(text);
            } else {
                self.at += next.len_utf8();
                if next == quote {
                    return;
                }
                text.push(next);
            }
        }
    }

    /// Copies `(…)` into the word, and reads the commands inside when it is a substitution.
    fn parentheses(&mut self, text: &mut String) {
        let mut open = 0;
        let end = self.rest().bytes().position(|byte| {
            open += i32::from(byte == b'(') - i32::from(byte == b')');
            open == 0 || byte == b'\n'
        });
        let length = end.map_or(self.rest().len(), |end| end + usize::from(open == 0));
        if open == 0 && text.ends_with('$') && self.depth < MAX_SUBSTITUTION_DEPTH {
            let through_inside = &self.text[..self.at + length - 1];
            let mut inner = Lexer::new(through_inside, self.at + 1, self.depth + 1);
            inner.logical_line();
            self.tokens.push(Token::Open);
            self.tokens.append(&mut inner.tokens);
            self.tokens.push(Token::Close);
        }
        text.push_str(&self.rest()[..length]);
        self.at += length;
    }
}
