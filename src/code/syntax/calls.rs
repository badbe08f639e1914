//! Calls of functions, methods and macros.

use super::{Language, Source, Span, Tok};

const MEMBER_ACCESS: &[&str] = &[".", "?.", "&.", "->", "?->", "::"];
const DECLARES_FUNCTION: &[&str] = &["def", "fn", "func", "function", "fun"];
/// Words that end the arguments of a Ruby call without parentheses.
const ENDS_BARE_ARGUMENTS: &[&str] = &["do", "if", "unless", "end", "and", "or", "then", "rescue"];
/// Bounds the walks along a chain, which callers make from each of its links.
const LONGEST_CHAIN: usize = 256;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub name: Tok<'a>,
    /// What is between the parentheses.
    pub arguments: Span<'a>,
    /// The first token after the call.
    pub after: Tok<'a>,
}

impl<'a> Call<'a> {
    /// The argument at a position, counted from 0; empty if there is none.
    pub fn argument(self, position: usize) -> Span<'a> {
        self.arguments
            .split(",")
            .nth(position)
            .unwrap_or(self.name.until(self.name))
    }

    /// All that the method is called on: `a.b()` in `a.b().c()`. Empty for a plain function.
    pub fn receiver(self) -> Span<'a> {
        let dot = self.name.prev();
        let mut start = self.name;
        for _ in 0..LONGEST_CHAIN {
            if !start.prev().is_any(MEMBER_ACCESS) {
                break;
            }
            start = start.behind(2);
            while start.partner().index < start.index {
                start = start.partner();
                if start.starts_line()
                    || start.prev().ident().is_none() && !start.prev().is_any(&[")", "]"])
                    || start.prev().is("return")
                {
                    break;
                }
                start = start.prev();
            }
        }
        if start.index == self.name.index {
            start.until(start)
        } else {
            start.until(dot)
        }
    }

    /// The calls that follow on the result: `b` and `c` in `a().b().c()`.
    pub fn chain(self) -> impl Iterator<Item = Call<'a>> {
        let following = |call: &Call<'a>| {
            call.after
                .next()
                .call()
                .filter(|_| call.after.is_any(MEMBER_ACCESS))
        };
        std::iter::successors(following(&self), following).take(LONGEST_CHAIN)
    }

    /// What is inside the `do … end` or `{ … }` that follows; empty if none does.
    pub fn block(self) -> Span<'a> {
        if self.after.is_any(&["do", "{"]) {
            self.after.group()
        } else {
            self.name.until(self.name)
        }
    }
}

impl<'a> Tok<'a> {
    /// The call that this identifier names, if it is called here.
    pub fn call(self) -> Option<Call<'a>> {
        self.ident()
            .filter(|_| !self.prev().is_any(DECLARES_FUNCTION))?;
        let language = self.source.language;
        let mut open = self.next();
        if language == Language::Rust && open.is_any(&["!", "::"]) && open.next().ident().is_none()
        {
            open = open.next();
        }
        if open.is("<") && open.indent() == 0 {
            open = open.after_generics();
        }
        if open.is("(") && !open.starts_line() || open.prev().is("!") && open.is_any(&["[", "{"]) {
            return Some(Call {
                name: self,
                arguments: open.group(),
                after: open.after(),
            });
        }
        let open = self.next();
        let takes_block = open.is("{")
            && matches!(
                language,
                Language::Ruby | Language::Kotlin | Language::Swift
            );
        let starts_argument = open.name().is_some()
            || open.kind() == Some(super::TokenKind::Number)
            || open.is_any(&["[", "->", "*", "**"]) && open.indent() > 0;
        if open.starts_line() || !(takes_block || language == Language::Ruby && starts_argument) {
            return None;
        }
        let rest = open.statement();
        let end = rest
            .top_level()
            .find(|tok| takes_block || tok.is_any(ENDS_BARE_ARGUMENTS) && !tok.next().is(":"));
        let after = end.unwrap_or(open.ahead(rest.len()));
        Some(Call {
            name: self,
            arguments: open.until(after),
            after,
        })
    }

    /// The token after the `<…>` that starts here, or this token if none does.
    pub fn after_generics(self) -> Self {
        let mut depth = 0;
        let mut tok = self;
        for _ in 0..LONGEST_CHAIN {
            depth += i32::from(tok.is("<")) - i32::from(tok.is(">"));
            if depth <= 0 || tok.is(";") {
                return if tok.is(">") && tok.index != self.index {
                    tok.next()
                } else {
                    self
                };
            }
            tok = tok.after();
        }
        self
    }
}

impl<'a> Span<'a> {
    /// The calls of `name` at any depth, with or without a receiver.
    pub fn calls(self, name: &str) -> impl Iterator<Item = Call<'a>> {
        self.tokens()
            .filter(move |tok| tok.is(name))
            .filter_map(Tok::call)
    }
}

impl Source<'_> {
    /// The calls of `name`, with or without a receiver.
    pub fn calls<'s>(&'s self, name: &str) -> impl Iterator<Item = Call<'s>> {
        let searched = if self.contains(name) {
            self.all()
        } else {
            Span::new(self, 0, 0)
        };
        searched.calls(name)
    }
}
