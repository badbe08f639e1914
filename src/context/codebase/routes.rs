//! Route groups: the routes of all files, with the guards that controllers inherit.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cited, RouteGroup, UsualGuard};
use crate::base::text::listed;
use crate::code::app::{Routes, names};
use crate::code::syntax::Language;

use crate::base::paths;

const DEEPEST_INHERITANCE: usize = 8;

pub fn join(mut files: Vec<(&str, Vec<Routes>)>) -> Vec<RouteGroup> {
    promote_wrappers(&mut files);
    let all = || {
        files
            .iter()
            .flat_map(|(path, groups)| groups.iter().map(move |group| (*path, group)))
    };
    let mut controllers = Controllers::default();
    for (path, group) in all().filter(|(_, group)| !group.base.is_empty()) {
        let namesakes = controllers.entry(names::last_segment(&group.name));
        namesakes.or_default().push((path, group));
    }
    let mut views = FxHashMap::<_, Vec<_>>::default();
    for (path, group) in all().filter(|(_, group)| group.is_views) {
        views
            .entry(paths::parent(path).trim_end_matches("/views"))
            .or_default()
            .extend(&group.guards);
    }
    let mut groups = BTreeMap::new();
    for (path, group) in all().filter(|(_, group)| !group.routes.is_empty()) {
        let name = if group.name.is_empty() {
            path
        } else {
            &group.name
        };
        // Routes that are files share a group by their prefix.
        let key = (name, if name.starts_with('/') { "" } else { path });
        let joined = groups.entry(key).or_insert_with(|| RouteGroup {
            name: name.into(),
            path: path.into(),
            line: group.line,
            auth: Vec::new(),
            routes: Vec::new(),
        });
        if path.len() < joined.path.len() {
            (joined.path, joined.line) = (path.into(), group.line);
        }
        joined.routes.extend(
            group
                .routes
                .iter()
                .map(|route| Cited::new(&route.name, path, route.line)),
        );
        let of_views = views
            .get(paths::parent(path))
            .filter(|_| paths::stem(path) == "urls");
        joined
            .auth
            .extend(of_views.into_iter().flatten().copied().cloned());
        joined
            .auth
            .extend(guards((path, group), &controllers).into_iter().cloned());
    }
    let finish = |mut group: RouteGroup| {
        group.auth.sort();
        group.auth.dedup();
        group
    };
    groups.into_values().map(finish).collect()
}

/// A wrapper is a guard, whatever its name, when routes share it and its code refuses callers.
fn promote_wrappers(files: &mut [(&str, Vec<Routes>)]) {
    let (mut refusing, mut uses) = (FxHashSet::default(), FxHashMap::<_, usize>::default());
    for (path, groups) in files.iter() {
        let language = Language::of(path);
        for group in groups {
            refusing.extend(group.refusing.iter().map(|name| (language, name.clone())));
            // A controller's filter wraps all its actions, and its heirs'.
            let weight = if group.base.is_empty() { 1 } else { 2 };
            for name in &group.wrappers {
                *uses.entry((language, name.clone())).or_default() += weight;
            }
        }
    }
    refusing.retain(|key| uses.get(key).is_some_and(|uses| *uses >= 2));
    for (path, groups) in files {
        let language = Language::of(path);
        for group in groups {
            let wrappers = std::mem::take(&mut group.wrappers).into_iter();
            let guards = wrappers.filter(|name| refusing.contains(&(language, name.clone())));
            group.guards.extend(guards);
        }
    }
}

/// The folder that a file's routes are counted under: that of all controllers, or the `api` in it.
pub fn home(path: &str) -> &str {
    let outermost = |names| {
        paths::ancestors(path)
            .filter(|folder| listed(names, &paths::name(folder).to_lowercase()))
            .last()
    };
    let root = outermost("controllers controller routes routers").or(outermost("api"));
    let is_api =
        |folder: &&str| root == Some(paths::parent(folder)) && paths::name(folder) == "api";
    paths::ancestors(path)
        .find(is_api)
        .or(root)
        .unwrap_or(paths::parent(paths::parent(path)))
}

/// For each home of routes, the guard that most of its groups name. The busiest home comes first.
pub fn usual_guards(groups: &[RouteGroup]) -> Vec<UsualGuard> {
    let mut by_home = BTreeMap::<_, Vec<_>>::new();
    for group in groups {
        by_home.entry(home(&group.path)).or_default().push(group);
    }
    let total: usize = groups.iter().map(|group| group.routes.len()).sum();
    let usual = |(_, groups): (&str, Vec<&RouteGroup>)| {
        let holds_all = |folder: &&str| groups.iter().all(|it| paths::is_within(&it.path, folder));
        let folder = paths::ancestors(&groups[0].path).find(holds_all)?;
        let mut users = BTreeMap::<_, Vec<&RouteGroup>>::new();
        for group in &groups {
            for guard in &group.auth {
                users.entry(guard).or_default().push(group);
            }
        }
        let (name, users) = users
            .into_iter()
            .rev()
            .max_by_key(|(_, users)| users.len())?;
        let example = users.iter().min_by_key(|group| group.path.len())?;
        let routes: usize = users.iter().map(|group| group.routes.len()).sum();
        let guard = UsualGuard {
            name: name.clone(),
            folder: folder.to_owned(),
            path: example.path.clone(),
            line: example.line,
        };
        // A corner with a handful of routes sets no example.
        (users.len() * 2 > groups.len() && routes >= 2 && routes * 10 >= total)
            .then_some((routes, guard))
    };
    let mut found: Vec<_> = by_home.into_iter().filter_map(usual).collect();
    found.sort_by_key(|(routes, _)| std::cmp::Reverse(*routes));
    found.into_iter().map(|(_, guard)| guard).collect()
}

type Controller<'a> = (&'a str, &'a Routes);
type Controllers<'a> = FxHashMap<&'a str, Vec<Controller<'a>>>;

fn guards<'a>(start: Controller<'a>, controllers: &Controllers<'a>) -> Vec<&'a String> {
    // Each namespace has its `BaseController`, and its folders spell the namespace.
    let base = |&(path, group): &Controller<'a>| {
        let spelled = names::fold(&group.base);
        let namesakes = controllers
            .get(names::last_segment(&group.base))?
            .iter()
            .take(64);
        let others = namesakes.filter(|(_, other)| !std::ptr::eq(*other, group));
        others.copied().max_by_key(|(other, _)| {
            let folder = paths::parent(other);
            let is_spelled =
                names::fold(other.rsplit_once('.').map_or(other, |it| it.0)).ends_with(&spelled);
            (
                is_spelled,
                paths::is_within(path, folder),
                super::nearness(path, folder),
            )
        })
    };
    let lineage: Vec<_> = std::iter::successors(Some(start), base)
        .take(DEEPEST_INHERITANCE)
        .collect();
    let mut guards = Vec::<&String>::new();
    for (_, controller) in lineage.into_iter().rev() {
        guards.retain(|guard| !controller.skipped.contains(guard));
        guards.extend(&controller.guards);
    }
    guards
}
