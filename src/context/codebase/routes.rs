//! Route groups: the routes of all files, with the guards that controllers inherit.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Cited, RouteGroup};
use crate::code::app::{Routes, names};

use crate::base::paths;

const DEEPEST_INHERITANCE: usize = 8;

pub fn join(files: Vec<(&str, Vec<Routes>)>) -> Vec<RouteGroup> {
    let all = || {
        files
            .iter()
            .flat_map(|(path, groups)| groups.iter().map(move |group| (*path, group)))
    };
    let mut controllers = FxHashMap::default();
    for (_, group) in all().filter(|(_, group)| !group.base.is_empty()) {
        controllers
            .entry(names::last_segment(&group.name))
            .or_insert(group);
        controllers.insert(&group.name, group);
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
            .extend(guards(group, &controllers).into_iter().cloned());
    }
    let finish = |mut group: RouteGroup| {
        group.auth.sort();
        group.auth.dedup();
        group
    };
    groups.into_values().map(finish).collect()
}

fn guards<'a>(group: &'a Routes, controllers: &FxHashMap<&str, &'a Routes>) -> Vec<&'a String> {
    let base = |group: &&'a Routes| {
        controllers
            .get(group.base.as_str())
            .or(controllers.get(names::last_segment(&group.base)))
            .copied()
    };
    let lineage: Vec<_> = std::iter::successors(Some(group), base)
        .take(DEEPEST_INHERITANCE)
        .collect();
    let mut guards = Vec::<&String>::new();
    for controller in lineage.into_iter().rev() {
        guards.retain(|guard| !controller.skipped.contains(guard));
        guards.extend(&controller.guards);
    }
    guards
}
