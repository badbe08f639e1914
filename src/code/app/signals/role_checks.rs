//! The roles that guards ask for, which proves that users hold them.

use super::{File, SignalKind, Signals};
use crate::base::text::listed;
use crate::code::app::names;
use crate::code::syntax::{Span, Tok};

/// How the name of a function that asks for a role starts.
const QUESTIONS: &str = "has is require requires check ensure only roles";
const PEOPLE: &str = "user member membership";

pub(super) fn read(file: &File, signals: &mut Signals) {
    if !file.has_any(&["role"]) {
        return;
    }
    let tokens = file.source.all().tokens();
    for asked in tokens.filter_map(asked_at) {
        for tok in asked.tokens().take(12) {
            if let Some(name) = tok.name().filter(|name| names::is_key(name)) {
                signals.add(SignalKind::CheckedRole, name, tok.line());
            }
        }
    }
}

/// `X` in `hasRole(X)`, `@Roles(X)`, `[Authorize(Roles = X)]` and `user.role == X`.
fn asked_at(tok: Tok) -> Option<Span> {
    let name = tok.ident()?;
    if name == "Authorize" {
        return tok.call()?.arguments.keyword("Roles");
    }
    if !names::holds(name, "role") || !names::has_word(name, "role roles") {
        return None;
    }
    if tok.next().is_any(&["==", "===", "!=", "!=="]) {
        let is_persons =
            tok.prev().is_any(&[".", "?.", "->"]) && names::has_word(tok.behind(2).text(), PEOPLE);
        let is_qualified = tok.ahead(3).is_any(&[".", "::"]);
        let end = tok.ahead(if is_qualified { 5 } else { 3 });
        return is_persons.then(|| tok.ahead(2).until(end));
    }
    let snake = names::snake(name);
    let asks = listed(QUESTIONS, snake.split('_').next()?);
    tok.call().filter(|_| asks).map(|call| call.arguments)
}
