//! Which middleware is a guard: its name says so, as `requireAuth` does, or its code turns callers
//! away.

use super::{File, Routes, names};
use crate::base::text::listed;
use crate::code::app::brackets_around;
use crate::code::syntax::{Item, ItemKind, Span, Tok};

const CHECKS: &str = "auth authed authenticate authenticated authentication authenticator authorize authorized authorization \
    guard jwt secured protected protect granted";
const DEMANDS: &str =
    "require requires required ensure verify check is has only must with current need needs";
const SUBJECTS: &str = "login logged user admin admins superuser staff session role roles permission permissions token signin";
/// Words that make a name no guard's although it has "auth" or the like: `AuthController`,
/// `skipAuth`.
const NOT_CHECKS: &str = "controller handler service schema callback view views request response dto error type form body data \
    provider providers router routes route url config settings validation validate use skip no not optional maybe create update \
    delete list get post handle id code limiter throttle throttler save clear remove generate sign refresh refresher redirect flow csrf failed new set public payload \
    register registration signup guest anonymous out";
/// A name that ends in one of these, such as `authCookie`, is a thing that a guard works with.
const VALUES: &str = "secret secrets options opts store manager client cookie header path prefix name timeout repo repository";
const CALLERS: &str = "auth authorization user session token role permission member";
/// A longer function does more than guard.
const LONGEST_GUARD: usize = 500;

/// Does the name tell of a check of who is asking?
pub(super) fn is_guard(name: &str) -> bool {
    if name.len() > 48 || !name.contains(char::is_lowercase) {
        return false;
    }
    // In `OAuthStart` the word is not "auth".
    let snake = names::snake(name).replace("o_auth", "oauth");
    // Go makes its middleware with a constructor.
    let snake = match snake.strip_prefix("new_") {
        Some(made) if made.ends_with("_middleware") => made.to_owned(),
        _ => snake,
    };
    if listed(
        "authenticate_request authorize_request protected_route",
        &snake,
    ) {
        return true;
    }
    if snake
        .rsplit('_')
        .next()
        .is_some_and(|last| listed(VALUES, last))
    {
        return false;
    }
    let has = |table| snake.split('_').any(|word| listed(table, word));
    let mut ends = [snake.split('_').next(), snake.rsplit('_').next()]
        .into_iter()
        .flatten();
    let demands = ends.any(|word| listed(DEMANDS, word));
    snake.starts_with("get_current_") && has(SUBJECTS)
        || (has(CHECKS) || demands && has(SUBJECTS)) && !has(NOT_CHECKS)
}

/// Does it stand in the object that configures a middleware, as in `jwt({ key: authKey() })`?
pub(super) fn is_setting(name: Tok, middleware: Span) -> bool {
    let mut around = brackets_around(name, middleware);
    around.any(|open| open.is("{")) && around.any(|open| open.is("("))
}

pub(super) fn is_plumbing(name: &str) -> bool {
    listed("MiddlewareFunc HandlerFunc", name)
}

/// Any `Require…` of a module called `auth` is a guard, as `auth.RequireClient` is.
pub(super) fn is_of_auth_module(name: Tok) -> bool {
    name.prev().is(".")
        && listed(
            "auth authentication authn authz",
            &name.behind(2).text().to_lowercase(),
        )
        && names::snake(name.text()).starts_with("require")
}

/// The file's functions that answer "unauthorised" or "forbidden".
pub(super) fn read_refusals(file: &File) -> Routes {
    const REFUSALS: [&str; 4] = [
        "unauthorized",
        "unauthenticated",
        "forbidden",
        "permissiondenied",
    ];
    let mut found = Routes::default();
    if !file.has_any(&REFUSALS) && !file.has_any(&["401", "403"]) {
        return found;
    }
    let says_so =
        |name: &str| name.len() < 40 && REFUSALS.iter().any(|word| names::holds(name, word));
    let is_refusal = |tok: Tok| tok.is_any(&["401", "403"]) || tok.name().is_some_and(says_so);
    let refuses = |item: &Item| {
        let code = if item.body().is_empty() {
            item.value()
        } else {
            item.body()
        };
        // An error handler also answers 401 and 403, but checks nothing.
        let maps_errors =
            || code.has("500") || names::has_word(item.name, "error errors exception catch");
        (matches!(item.kind, ItemKind::Function | ItemKind::Method) || code.has("=>"))
            && code.len() <= LONGEST_GUARD
            && code.tokens().any(is_refusal)
            // A feature that is switched off answers 403 too. A guard also asks who is calling.
            && code.idents().any(|name| !says_so(name) && names::has_word(name, CALLERS))
            && !names::has_word(item.name, "limit limits enabled failed public optional")
            && !says_so(item.name)
            && !maps_errors()
            // Too many unrelated functions share a one-word name such as `validate`.
            && names::snake(item.name).contains('_')
    };
    let functions = file.source.outline().filter(refuses);
    found.refusing = functions.map(|item| item.name.to_owned()).collect();
    found
}
