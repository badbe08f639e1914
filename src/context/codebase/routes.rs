//! Route groups: the routes of all files, with the guards that controllers inherit.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cited, RouteGroup, UsualGuard};
use crate::base::order::Order;
use crate::base::text::listed;
use crate::code::app::{ALL_ROUTES, Routes, names};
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
            .extend(
                group
                    .guards
                    .iter()
                    .map(|name| (name, group.reach_of(name), (path, group.line_of(name)))),
            );
    }
    let mut groups = BTreeMap::new();
    for (path, group) in all().filter(|(_, group)| !group.routes.is_empty() && !is_base(group)) {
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
            guarded: BTreeMap::new(),
            estimated: Vec::new(),
            guard_places: Vec::new(),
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
        let estimated = of_views
            .into_iter()
            .flatten()
            .filter(|(_, views, _)| *views > 0);
        let estimated: BTreeSet<_> = estimated.map(|(name, ..)| *name).collect();
        joined.estimated.extend(estimated.into_iter().cloned());
        let mut reach = BTreeMap::<_, u32>::new();
        let own = guards((path, group), &controllers);
        let named = of_views.into_iter().flatten().copied().chain(own);
        // One that stands before no route here is no guard of this group.
        for (name, routes, (path, line)) in named.filter(|(_, routes, _)| *routes > 0) {
            if !reach.contains_key(name) && !joined.guarded.contains_key(name) {
                joined.guard_places.push(Cited::new(name, path, line));
            }
            let sum = reach.entry(name).or_default();
            *sum = sum.saturating_add(routes);
        }
        for (name, routes) in reach {
            *joined.guarded.entry(name.clone()).or_default() +=
                group.routes.len().min(routes as usize);
        }
    }
    let finish = |group: RouteGroup| RouteGroup {
        auth: group.guarded.keys().cloned().collect(),
        ..group
    };
    groups.into_values().map(finish).collect()
}

/// Its public methods are helpers for its heirs.
fn is_base(group: &Routes) -> bool {
    let name = names::last_segment(&group.name);
    let are_actions = group.routes.iter().all(|it| !it.name.contains('/'));
    are_actions && (name == "ApplicationController" || name.ends_with("BaseController"))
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
            group.guards.order();
            group.guards.dedup();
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

/// The outermost folders in which one guard stands before most routes, and those inside them where
/// another does. The busiest comes first.
pub fn usual_guards(groups: &[RouteGroup]) -> Vec<UsualGuard> {
    const MOST_HOMES: usize = 200;
    const FEWEST_IN_A_FILE: usize = 20;
    let mut by_home = BTreeMap::<_, Vec<_>>::new();
    let mut by_language = BTreeMap::<_, Vec<_>>::new();
    for group in groups {
        by_home.entry(home(&group.path)).or_default().push(group);
        by_language
            .entry(paths::extension(&group.path))
            .or_default()
            .push(group);
    }
    let sets = by_language
        .values()
        .chain(by_home.values().take(MOST_HOMES));
    let around = sets.filter_map(|groups| {
        let holds_all = |folder: &&str| groups.iter().all(|it| paths::is_within(&it.path, folder));
        paths::ancestors(&groups[0].path).find(holds_all)
    });
    let total: usize = groups.iter().map(|group| group.routes.len()).sum();
    let mut found: Vec<(usize, UsualGuard)> = Vec::new();
    // A folder sorts before those inside it.
    // Laravel keeps its pages' routes in one file and its API's in the next, each with a guard.
    let files = groups
        .iter()
        .filter(|it| it.name == it.path && it.routes.len() >= FEWEST_IN_A_FILE);
    let files = files.map(|it| it.path.as_str()).take(MOST_HOMES);
    for folder in around.chain(files).collect::<BTreeSet<_>>() {
        let is_news = |guard: &UsualGuard| {
            let mut outer = found.iter().rev().map(|(_, known)| known);
            let outer = outer.find(|known| paths::is_within(folder, &known.folder));
            outer.is_none_or(|outer| outer.name != guard.name || guard.is_clear && !outer.is_clear)
        };
        // A corner with a handful of routes sets no example, though one that was stated may stay.
        let usual = usual_guard(groups, folder).map(|(routes, guard)| {
            let is_clear = guard.is_clear && routes * 10 >= total;
            (routes, UsualGuard { is_clear, ..guard })
        });
        let usual =
            usual.filter(|(routes, guard)| *routes >= 2 && routes * 20 >= total && is_news(guard));
        found.extend(usual);
    }
    found.order_by_key(|(routes, _)| std::cmp::Reverse(*routes));
    found.into_iter().map(|(_, guard)| guard).collect()
}

/// The guard that stands before most of a folder's routes, and before how many.
fn usual_guard(groups: &[RouteGroup], folder: &str) -> Option<(usize, UsualGuard)> {
    let inside = || {
        groups
            .iter()
            .filter(|it| paths::is_within(&it.path, folder))
    };
    let mut reach = BTreeMap::<_, usize>::new();
    for (guard, routes) in inside().flat_map(|group| &group.guarded) {
        *reach.entry(guard).or_default() += routes;
    }
    let (name, routes) = reach.into_iter().rev().max_by_key(|(_, routes)| *routes)?;
    let example = inside().rev().max_by_key(|group| group.guarded.get(name))?;
    let all: usize = inside().map(|group| group.routes.len()).sum();
    let exact = inside().filter(|group| !group.estimated.contains(name));
    let counted: usize = exact.filter_map(|group| group.guarded.get(name)).sum();
    let (path, line) = example.place_of(name);
    let guard = UsualGuard {
        name: name.clone(),
        folder: folder.to_owned(),
        is_of_file: folder == example.path,
        is_clear: routes * 20 >= all * 11,
        is_estimate: counted * 2 <= all,
        is_proven: counted * 3 >= all * 2,
        path: path.to_owned(),
        line,
    };
    (routes * 2 > all).then_some((routes, guard))
}

type Controller<'a> = (&'a str, &'a Routes);
type Controllers<'a> = FxHashMap<&'a str, Vec<Controller<'a>>>;

/// Its name, the number of routes that it stands before, and where it is put before them.
type Guard<'a> = (&'a String, u32, (&'a str, u32));

/// A group's own and inherited guards.
fn guards<'a>(start: Controller<'a>, controllers: &Controllers<'a>) -> Vec<Guard<'a>> {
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
    let mut guards = Vec::<Guard>::new();
    for (path, controller) in lineage.iter().copied().rev() {
        // What a base puts on some of its own actions says nothing of an heir's.
        guards.retain(|(guard, routes, _)| {
            *routes == ALL_ROUTES && !controller.skipped.contains(guard)
        });
        guards.extend(
            controller
                .guards
                .iter()
                .map(|it| (it, controller.reach_of(it), (path, controller.line_of(it)))),
        );
    }
    for (guard, routes, _) in guards.iter_mut().filter(|(_, it, _)| *it == ALL_ROUTES) {
        let exempt = lineage.iter().flat_map(|(_, it)| &it.exempt);
        let open: FxHashSet<_> = exempt
            .filter(|(name, _)| name.is_empty() || name == *guard)
            .map(|(_, route)| route)
            .collect();
        *routes = start
            .1
            .routes
            .iter()
            .filter(|it| !open.contains(&it.name))
            .count() as u32;
    }
    guards
}
