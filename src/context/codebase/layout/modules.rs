//! The top-level modules: the first folders that say something about the code in them.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::paths;
use crate::base::text::listed;
use crate::context::codebase::Cited;

/// Folders that only hold modules.
const CONTAINERS: &str = "src app lib pkg internal Sources server main java kotlin";
const NOT_MODULES: &str = "static public assets docker";
/// In a repository with more members than this, the members are the modules.
const MOST_MEMBERS_OPENED: usize = 4;

pub fn of(by_member: &BTreeMap<&str, Vec<&str>>) -> Vec<Cited> {
    let mut modules = BTreeMap::new();
    for (member, files) in by_member {
        let opened = (by_member.len() <= MOST_MEMBERS_OPENED || member.is_empty())
            .then(|| containers(member, files));
        for path in files {
            let is_module = |folder: &&str| {
                opened.as_ref().is_some_and(|opened| {
                    opened.contains(paths::parent(folder)) && !opened.contains(folder)
                })
            };
            let module = paths::ancestors(path)
                .find(is_module)
                .or(Some(*member).filter(|_| opened.is_none()));
            if let Some(module) = module
                .filter(|module| !module.is_empty() && !listed(NOT_MODULES, paths::name(module)))
            {
                let cited = modules.entry(module).or_insert(path);
                if is_entry(module, path) && !is_entry(module, cited) {
                    *cited = path;
                }
            }
        }
    }
    modules
        .into_iter()
        .map(|(folder, path)| Cited::new(folder, path, 1))
        .collect()
}

/// The member's root, and the folders below it that only wrap modules.
fn containers<'a>(member: &'a str, files: &[&'a str]) -> BTreeSet<&'a str> {
    let mut children = BTreeMap::<&str, BTreeSet<&str>>::new();
    for folder in super::folders(member, files) {
        children
            .entry(paths::parent(folder))
            .or_default()
            .insert(folder);
    }
    let mut opened = BTreeSet::new();
    let mut pending = vec![member];
    while let Some(folder) = pending.pop() {
        opened.insert(folder);
        let inside = children.get(folder).into_iter().flatten();
        let wraps = |child: &&&str| {
            let name = paths::name(child);
            let is_jvm_package = (folder.contains("main/java") || folder.contains("main/kotlin"))
                && children[folder].len() == 1;
            let is_python_package = (folder == member || paths::name(folder) == "src")
                && files
                    .binary_search(&format!("{child}/__init__.py").as_str())
                    .is_ok();
            // Beside `app/`, a `lib/` is one module and not the home of them all.
            let is_aside = name == "lib"
                && children[folder]
                    .iter()
                    .any(|other| matches!(paths::name(other), "app" | "src"));
            let is_container = listed(CONTAINERS, name)
                && !is_aside
                && (folder == member || matches!(name, "main" | "java" | "kotlin"));
            children.contains_key(**child) && (is_jvm_package || is_python_package || is_container)
        };
        pending.extend(inside.filter(wraps));
    }
    opened
}

/// Is this the file by which a module is entered?
pub fn is_entry(module: &str, path: &str) -> bool {
    let stem = paths::stem(path);
    paths::parent(path).trim_end_matches("/src") == module
        && (listed("__init__ index lib main mod", stem) || stem == paths::name(module))
}
