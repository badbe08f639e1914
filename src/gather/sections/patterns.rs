//! Existing Patterns: how the code around the related files is built.

use std::collections::{BTreeMap, BTreeSet};

use super::{best, capped, names};
use crate::base::paths;
use crate::code::syntax::Language;
use crate::context::Models;
use crate::context::codebase::{Actor, RouteGroup, listing};
use crate::context::markdown::{code, plain};
use crate::gather::kind::Kind;
use crate::gather::report::{Entity, Statement};
use crate::gather::search::Search;
use crate::gather::words;

const MAX_NAMES: usize = 5;
const MAX_EACH: usize = 2;
/// Fewer files than this are a coincidence, not a pattern.
const MIN_ALIKE: usize = 3;
/// A file that has this many times more users overall than among the related files is a general
/// utility, and says nothing about the feature.
const COMMONPLACE: usize = 8;

pub fn patterns(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    if search.related.is_empty() {
        return Vec::new();
    }
    let mut found = architecture(search);
    found.extend(auth(search));
    found.extend(data(search, entities));
    found.extend(base_classes(search));
    found.extend(shared_code(search));
    found.extend(file_names(search));
    found.extend(conventions(search, entities));
    found
}

fn architecture(search: &Search) -> Vec<Statement> {
    let patterns = search.project.codebase().architecture.iter();
    let around = patterns.filter_map(|pattern| {
        let mut related = search.related.iter().map(|file| search.path(*file));
        let inside = related.find(|path| paths::is_within(path, &pattern.member))?;
        let example = pattern.basis.iter().find_map(|place| {
            let (tree, place) = (&search.project.tree, place.trim_end_matches('/'));
            let mut related = search.related.iter().map(|file| search.path(*file));
            let first = || {
                Some(
                    tree.file(place)
                        .or(tree.under(place).first())?
                        .path
                        .as_str(),
                )
            };
            related
                .find(|path| paths::is_within(path, place))
                .or_else(first)
        });
        let detail = format!("shown by {}", names(&pattern.basis, MAX_NAMES));
        let name = format!("Architecture ({})", pattern.name);
        Some(Statement::new(name, detail, (example.unwrap_or(inside), 1)))
    });
    around.take(MAX_EACH).collect()
}

/// The guards on the routes nearest to the feature, and who can be let through.
fn auth(search: &Search) -> Vec<Statement> {
    let codebase = search.project.codebase();
    // A guard on fewer than a tenth of a group's routes says nothing of the feature's.
    let guarded = codebase.routes.iter().filter(|group| {
        let mut reach = group.guarded.values();
        reach.any(|routes| routes * 10 >= group.routes.len())
    });
    let near = guarded.filter_map(|group| {
        let weight = search.weigh(&group.name);
        let is_related = search.is_related(&group.path);
        (is_related || search.is_named(&group.name) || search.fit(&group.name).is_some())
            .then(|| (weight + f64::from(is_related) * search.weight(), group))
    });
    let guards = best(near, MAX_EACH).into_iter().map(|group| {
        let widest = group.guarded.values().max().unwrap_or(&0);
        let is_usual = widest * 2 > group.routes.len();
        let detail = format!(
            "{}routes of {} have {}",
            if is_usual { "" } else { "some " },
            code(&group.name),
            names(commonest_first(group), MAX_NAMES)
        );
        Statement::inferred("Auth", detail, group.place_of(commonest_first(group)[0]))
    });
    let mut found: Vec<_> = guards.collect();
    // Where no route is named like the feature, a new one takes the guard that its neighbours have.
    let shared = |folder: &str| {
        let related = search.best_files().iter().map(|file| search.path(*file));
        let common =
            related.filter_map(|path| paths::upwards(folder).find(|it| paths::is_within(path, it)));
        common.map(str::len).max()
    };
    let usual = codebase
        .usual_guards
        .iter()
        .rev()
        .max_by_key(|it| shared(&it.folder));
    if let Some(guard) = usual.filter(|_| found.is_empty()) {
        let detail = format!(
            "{} in {} have {}",
            guard.bearers(),
            guard.home(),
            code(&guard.name)
        );
        found.push(Statement::inferred(
            "Auth",
            detail,
            (&guard.path, guard.line),
        ));
    }
    let is_concerned = |role: &&Actor| {
        !found.is_empty() || search.is_named(&role.name) || search.is_named(&role.set)
    };
    let mut sets = codebase
        .role_sets()
        .into_iter()
        .filter(|set| set[0].is_proven);
    if let Some(set) = sets.find(|set| set.iter().any(is_concerned)) {
        let (role, detail) = (set[0], listing(&set).replacen("Roles ", "", 1));
        found.push(Statement::new("Roles", detail, (&role.path, role.line)));
    }
    found
}

fn commonest_first(group: &RouteGroup) -> Vec<&String> {
    let guards = group.guarded.iter();
    best(
        guards.map(|(name, routes)| (*routes as f64, name)),
        usize::MAX,
    )
}

fn data(search: &Search, entities: &[Entity]) -> Vec<Statement> {
    let Some((entity, orm)) = entities.iter().find_map(|it| Some((it, it.orm.as_ref()?))) else {
        return Vec::new();
    };
    let detail = format!(
        "entities such as {} are declared with it",
        code(&entity.name)
    );
    let name = format!("Data ({})", plain(orm));
    let mut found = vec![Statement::new(name, detail, (&entity.path, entity.line))];
    let migrations = search
        .corpus
        .files
        .iter()
        .filter(|it| it.kind == Kind::Migration);
    let shared = |path: &str| {
        paths::ancestors(path)
            .find(|it| paths::is_within(&entity.path, it))
            .map(str::len)
    };
    // A search index has migrations too, and a tool keeps snapshots beside its own.
    let changes_tables = |path: &str| {
        let source = search.project.code().file(path);
        source.is_some_and(|it| !it.evidence(crate::code::app::Part::Schema).is_empty())
    };
    let migrations = migrations.filter(|it| paths::extension(it.path) != "json");
    if let Some(last) = migrations.max_by_key(|it| (shared(it.path), changes_tables(it.path))) {
        let detail = "a change to the schema needs one, such as this".into();
        found.push(Statement::new("Migrations", detail, (last.path, 1)));
    }
    found
}

fn base_classes(search: &Search) -> Vec<Statement> {
    let bases = &search.project.codebase().base_classes;
    let definitions = search
        .related
        .iter()
        .flat_map(|file| search.corpus.files[*file].index.definitions());
    let extending =
        definitions.flat_map(|it| it.bases.into_iter().map(move |base| (it.name, base)));
    let mut seen = BTreeSet::new();
    let found = extending.filter_map(|(name, base)| {
        let base = bases
            .iter()
            .find(|it| it.name == base)
            .filter(|it| seen.insert(&it.name))?;
        let detail = format!("{} and others extend {}", code(name), code(&base.name));
        Some(Statement::new(
            "Base class",
            detail,
            (&base.path, base.line),
        ))
    });
    found.take(MAX_EACH).collect()
}

/// Files that several of the related ones are built on, the least commonplace first.
fn shared_code(search: &Search) -> Vec<Statement> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for used in search.related.iter().flat_map(|file| &search.uses[*file]) {
        *counts.entry(*used).or_default() += 1;
    }
    counts.retain(|file, count| {
        *count >= MIN_ALIKE
            && !search.related.contains(file)
            && search.users[*file].len() <= COMMONPLACE * *count
    });
    let telling = counts.into_iter().map(|(file, count)| {
        let users = search.users[file].len().max(1);
        let detail = format!(
            "several related files use {}",
            code(paths::name(search.path(file)))
        );
        let statement = Statement::new("Shared code", detail, (search.path(file), 1));
        ((count * count) as f64 / users as f64, statement)
    });
    best(telling, MAX_EACH)
}

/// The ending that most files share in a related file's folder.
fn file_names(search: &Search) -> Vec<Statement> {
    let ending = |file: usize| {
        let name = paths::name(search.path(file));
        let last = words::pieces(paths::stem(name)).skip(1);
        let last = last
            .filter(|it| !["html", "blade"].contains(&it.text))
            .last()?;
        Some(&name[name[..last.start].trim_end_matches(['_', '-', '.']).len()..])
    };
    let mut seen = Vec::new();
    let found = search.related.iter().filter_map(|&file| {
        let (folder, own) = (paths::parent(search.path(file)), ending(file)?);
        let siblings: Vec<_> = search.corpus.in_folder(folder).map(ending).collect();
        let alike = siblings.iter().filter(|it| **it == Some(own)).count();
        let is_new = !seen.contains(&own);
        (is_new && alike >= MIN_ALIKE && 2 * alike > siblings.len()).then(|| {
            seen.push(own);
            let pattern = code(&format!("*{own}"));
            let detail = format!("most files beside this one are {pattern}");
            Statement::new("Naming", detail, (search.path(file), 1))
        })
    });
    found.take(MAX_EACH).collect()
}

/// The project's naming styles for the best file's language, and for entities.
fn conventions(search: &Search, entities: &[Entity]) -> Option<Statement> {
    let path = search.path(*search.related.first()?);
    let language = Language::of(path)?.name();
    let styles = search.project.codebase().conventions.iter().filter(|it| {
        it.subject.split(' ').next() == Some(language)
            || !entities.is_empty() && ["Types", "Entity fields"].contains(&it.subject.as_str())
    });
    let styles = styles.map(|it| format!("{} are {}", plain(&it.subject), code(&it.style)));
    let detail = capped(styles, MAX_NAMES);
    let example = entities.first().map_or((path, 1), |it| (&it.path, it.line));
    (!detail.is_empty()).then(|| Statement::new("Naming", detail, example))
}
