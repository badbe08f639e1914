//! Works out simple expressions: literals, products, durations and the file's own constants.

use rustc_hash::FxHashMap;

use super::Value;
use super::reader::Reader;
use crate::base::text::listed;
use crate::code::syntax::{Call, ItemKind, Span, Tok, TokenKind};

const MAX_DEPTH: usize = 6;
/// Longer expressions and texts are not values that a doc would quote.
const MAX_TOKENS: usize = 24;
const MAX_TEXT: usize = 120;

/// Calls whose value is their one argument.
const WRAPPERS: &str = "Some from String Number parseInt int float str bool Path Duration int32 int64 uint uint16 \
    uint32 uint64 float64 To Ptr ptr Int Int32 Int64 Bool Itoa";
/// Methods whose value is their receiver.
const CONVERSIONS: &str = "to_string to_owned into freeze to_s to_i toString";
const NOTHING: &str = "None nil null undefined NULL";

/// The seconds in a unit, by the end of its name: `time.Second`, `from_secs`, `5.minutes`.
const UNITS: &[(&str, f64)] = &[
    ("millisecond", 0.001),
    ("milli", 0.001),
    ("microsecond", 0.000_001),
    ("nanosecond", 0.000_000_001),
    ("second", 1.0),
    ("sec", 1.0),
    ("minute", 60.0),
    ("min", 60.0),
    ("hour", 3600.0),
    ("day", 86_400.0),
    ("week", 604_800.0),
];

impl<'a> Reader<'a> {
    pub fn value(&self, span: Span<'a>) -> Value {
        self.evaluate(span, 0).unwrap_or(Value::Computed)
    }

    /// The text of a string literal, or of a constant of this file that holds one.
    pub fn text(&self, span: Span<'a>) -> Option<String> {
        match self.value(span) {
            Value::Literal(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    /// Where a value is written: in the constant that the span names, or else in the span.
    pub fn origin(&self, span: Span<'a>) -> Tok<'a> {
        let constant = span
            .last()
            .ident()
            .and_then(|name| *self.constants.get()?.get(name)?);
        constant.unwrap_or(span).first()
    }

    fn evaluate(&self, span: Span<'a>, depth: usize) -> Option<Value> {
        if depth > MAX_DEPTH || span.len() > MAX_TOKENS {
            return None;
        }
        if span.len() == 1 {
            return literal(span.first())
                .map(Value::Literal)
                .or_else(|| self.constant(span.first(), depth));
        }
        let inner = |span| self.evaluate(span, depth + 1);
        if let Some(cast) = span.top_level().find(|tok| tok.is("as")) {
            return inner(span.first().until(cast));
        }
        if span.first().is("(") && span.unwrapped().len() < span.len() {
            return inner(span.unwrapped());
        }
        if span.top_level().any(|tok| tok.is("*")) {
            return product(span.split("*").map(inner));
        }
        if span.len() == 2 && span.first().is("-") {
            return Some(Value::Literal(format!("-{}", literal(span.last())?)));
        }
        let name = if span.last().is(")") {
            span.last().partner().prev()
        } else {
            span.last()
        };
        let receiver = span.first().until(name.prev());
        if name.prev().is(".") && listed(CONVERSIONS, name.text()) {
            return inner(receiver);
        }
        if receiver.len() == 1 && receiver.first().kind() == Some(TokenKind::Number) {
            return product([inner(receiver), unit(name.text())].into_iter());
        }
        if !is_path(span.first().until(name.next())) {
            return None;
        }
        match name.call().filter(|_| span.last().is(")")) {
            Some(call) => self.called(call, depth),
            None if span.first().is("time") => unit(name.text()),
            None => self.constant(name, depth),
        }
    }

    fn called(&self, call: Call<'a>, depth: usize) -> Option<Value> {
        let inner = |span| self.evaluate(span, depth + 1);
        let name = call.name.text();
        if listed(WRAPPERS, name) {
            return inner(call.arguments);
        }
        let (amount, unit_name) = match (name, call.arguments.pairs().next()) {
            ("timedelta", Some((key, amount))) if !call.arguments.has(",") => (amount, key.text()),
            ("toMillis" | "toSeconds" | "toNanos", _) => {
                (call.arguments, call.name.behind(2).text())
            }
            _ => (
                call.arguments,
                name.strip_prefix("from_").or(name.strip_prefix("of"))?,
            ),
        };
        product([inner(amount), unit(unit_name)].into_iter())
    }

    fn constant(&self, name: Tok<'a>, depth: usize) -> Option<Value> {
        let text = name.ident()?;
        let is_own = !name.prev().is_any(&[".", "::"])
            || name.behind(2).is_any(&["self", "Self", "this", "static"]);
        match self
            .constants
            .get_or_init(|| self.declared_constants())
            .get(text)
        {
            Some(value) if is_own => self.evaluate((*value)?, depth + 1),
            _ => Some(Value::Constant(text.to_owned())),
        }
    }

    /// A name that is declared twice has no one value.
    fn declared_constants(&self) -> FxHashMap<&'a str, Option<Span<'a>>> {
        let mut constants = FxHashMap::default();
        for item in self
            .source
            .outline()
            .filter(|item| !item.value().is_empty())
        {
            if item.kind == ItemKind::Constant || super::is_shouted(item.name) {
                constants
                    .entry(item.name)
                    .and_modify(|value| *value = None)
                    .or_insert(Some(item.value()));
            }
        }
        constants
    }
}

/// The text of a number, a boolean or a plain string. An absent value is empty.
pub(super) fn literal(tok: Tok<'_>) -> Option<String> {
    let text = tok.text();
    let is_template =
        tok.is_fragment() || (text.starts_with('f') || tok.prev().is("f")) && text.contains('{');
    match tok.kind()? {
        TokenKind::Str => tok
            .string()
            .filter(|text| !is_template && text.len() <= MAX_TEXT)
            .map(str::to_owned),
        TokenKind::Number => {
            let digits = text
                .split(['u', 'i', 'f', 'L', 'l', 'n'])
                .next()?
                .replace('_', "");
            let is_octal = digits.len() > 1 && digits.starts_with('0') && !digits.contains('.');
            (!is_octal && digits.parse::<f64>().is_ok()).then_some(digits)
        }
        _ if listed("true false True False", text) => Some(text.to_lowercase()),
        _ => listed(NOTHING, text).then(String::new),
    }
}

fn is_path(span: Span<'_>) -> bool {
    let fits = |(index, tok): (usize, Tok)| {
        if index % 2 == 0 {
            tok.ident().is_some()
        } else {
            tok.is_any(&[".", "::"])
        }
    };
    !span.is_empty() && span.tokens().enumerate().all(fits)
}

fn unit(name: &str) -> Option<Value> {
    let name = name.to_lowercase();
    let (_, seconds) = UNITS
        .iter()
        .find(|(unit, _)| name.trim_end_matches('s') == *unit)?;
    Some(Value::Literal(format!("{seconds}s")))
}

fn product(factors: impl Iterator<Item = Option<Value>>) -> Option<Value> {
    let (mut total, mut unit) = (1.0, "");
    for factor in factors {
        let Value::Literal(text) = factor? else {
            return None;
        };
        if text.ends_with('s') {
            unit = "s";
        }
        total *= text.trim_end_matches('s').parse::<f64>().ok()?;
    }
    // Rounding hides the error of binary fractions.
    Some(Value::Literal(format!(
        "{}{unit}",
        (total * 1e9).round() / 1e9
    )))
}
