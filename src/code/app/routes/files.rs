//! Routes that a file's path declares: Next.js, SvelteKit and Nuxt.

use super::{ALL_ROUTES, File, Routes, VERBS, is_guard, names};
use crate::base::paths;
use crate::code::syntax::{Call, Tok};

pub(super) fn read(file: &File) -> Vec<Routes> {
    let Some(address) = address(file.source.path) else {
        return Vec::new();
    };
    let depth = 1 + address
        .iter()
        .take_while(|part| **part == "api" || is_version(part))
        .count();
    let mut group = Routes::new(
        &format!("/{}", address[..depth.min(address.len())].join("/")),
        0,
    );
    let path = format!("/{}", address.join("/"));
    for item in file
        .source
        .outline()
        .filter(|item| item.public && VERBS.iter().any(|verb| item.name == verb.to_uppercase()))
    {
        group.route(item.name, &path, item.line);
        // A handler is wrapped, or else it starts by awaiting its check.
        let wrapper = item.value().first().call();
        let awaited = || item.body().find(&["await"])?.next().call();
        let check = wrapper.or_else(|| awaited().filter(|it| !is_guard(it.name.text())));
        if let Some(call) = check.filter(|it| !is_switched_off(it)) {
            group.wrapper(call.name.text());
        }
    }
    if group.routes.is_empty() {
        let export = file.source.find(&["export"]).next();
        export
            .into_iter()
            .for_each(|export| group.route("", &path, export.line()));
    }
    // The handler is the whole file, so a check may be anywhere in it. The sign-in route calls
    // session functions too, so one is a guard only if another route calls it as well.
    let calls = file
        .source
        .all()
        .tokens()
        .filter(|tok| !tok.prev().is_any(&[".", "new"]))
        .filter_map(Tok::call);
    let names = calls
        .filter(|it| !is_switched_off(it))
        .map(|call| call.name.text());
    let checks =
        names.filter(|name| is_guard(name) || matches!(*name, "getServerSession" | "getSession"));
    let checks: std::collections::BTreeSet<_> = checks.map(str::to_owned).collect();
    group
        .reach
        .extend(checks.iter().map(|name| (name.clone(), ALL_ROUTES)));
    group.refusing.extend(checks.clone());
    group.wrappers.extend(checks);
    vec![group]
}

/// `check(request, { skipAuth: true })` lets anyone by.
fn is_switched_off(call: &Call) -> bool {
    let last = call.arguments.last();
    let options = last.is("}").then(|| last.partner().group());
    options.iter().flat_map(|it| it.top_level()).any(|key| {
        key.next().matches(&[":", "true"])
            && names::has_word(key.text(), "skip optional public anonymous")
    })
}

fn is_version(part: &str) -> bool {
    part.strip_prefix('v')
        .is_some_and(|number| number.parse::<u8>().is_ok())
}

/// The parts of the address that the file serves.
fn address(path: &str) -> Option<Vec<&str>> {
    let stem = match paths::stem(path) {
        // `[...all]` has dots of its own.
        whole if whole.ends_with(']') => whole,
        dotted => dotted.split('.').next()?,
    };
    let folders: Vec<_> = paths::parent(path).split('/').collect();
    let after =
        |root: &str| Some(&folders[folders.iter().position(|folder| *folder == root)? + 1..]);
    let (folders, name) = match stem {
        "route" if paths::extension(path) != "tsx" => (after("app")?, None),
        "+server" => (after("routes")?, None),
        _ => {
            let is_nuxt = || {
                path.contains("server/api/")
                    && paths::stem(path)
                        .split('.')
                        .nth(1)
                        .is_some_and(|verb| VERBS.contains(&verb))
            };
            let inside = after("pages").or(after("server").filter(|_| is_nuxt()))?;
            (
                Some(inside).filter(|inside| inside.first() == Some(&"api"))?,
                Some(stem).filter(|stem| *stem != "index"),
            )
        }
    };
    Some(
        folders
            .iter()
            .copied()
            .filter(|folder| !folder.starts_with('('))
            .chain(name)
            .collect(),
    )
}
