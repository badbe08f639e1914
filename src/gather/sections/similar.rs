//! Similar Features Already Implemented: earlier commits, definitions, routes, jobs, commands and
//! dependencies that have the prompt's words.

use rustc_hash::FxHashSet;

use super::{best, names, quoted};
use crate::base::order::Order;
use crate::base::{paths, text};
use crate::code::syntax::ItemKind;
use crate::context::Models;
use crate::context::codebase::Cited;
use crate::context::markdown::code;
use crate::gather::commits::Past;
use crate::gather::index::{Definition, Standing};
use crate::gather::report::Statement;
use crate::gather::search::Search;

const MAX_EACH: usize = 3;
const MAX_PATHS: usize = 4;
const MIN_LIKENESS: f64 = 0.4;
/// How many of the files that define the most of the prompt's words are looked into.
const MAX_DEFINERS: usize = 60;
/// Subjects that start with one of these did not bring a feature.
const UPKEEP: &str = "build bump chore ci cleanup doc docs fix fixed fixes lint merge perf refactor \
    remove removed revert style test tests";

/// The nearest comes first.
pub fn similar(search: &Search) -> Vec<Statement> {
    if search.related.is_empty() {
        return Vec::new();
    }
    let codebase = search.project.codebase();
    let routes = codebase.routes.iter().flat_map(|group| &group.routes);
    let found = [
        definitions(search),
        commits(search),
        named(search, routes, "a route that exists"),
        named(search, &codebase.jobs, "a background job that exists"),
        named(search, &codebase.cli_commands, "a command that exists"),
        dependencies(search),
    ];
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.extend(neighbours(search, &found));
    found
}

/// One step from the best files: code that they use or that uses them, and that defines something
/// with a word of the prompt. That is where the same thing is done for another entity.
fn neighbours(search: &Search, known: &[Statement]) -> Vec<Statement> {
    const MAX_NEIGHBOURS: usize = 200;
    const MAX_USERS: usize = 30;
    let mut seen = FxHashSet::default();
    let steps = search
        .best_files()
        .iter()
        .flat_map(|best| search.neighbours(*best).map(move |file| (*best, file)));
    let steps = steps.filter(|(from, file)| {
        // All code uses a file that holds every model, so that step leads anywhere.
        (search.uses[*from].contains(file) || search.users[*from].len() <= MAX_USERS)
            && search.corpus.files[*file].kind.is_product()
            && !is_sample_data(search.path(*file))
            && known.iter().all(|it| it.path != search.path(*file))
            && !search.best_files().contains(file)
            && seen.insert(*file)
    });
    let fitting = steps.take(MAX_NEIGHBOURS).filter_map(|(from, file)| {
        let all = search.corpus.files[file].index.definitions().into_iter();
        let telling = all.filter_map(|it| {
            // All that lies around `trip.rb` is about trips, so that word tells nothing here.
            let mut terms = search.query.within(it.name);
            terms.retain(|term| !search.matches.files[from].in_path.contains(term));
            let (noun, weight) = (noun(it.kind)?, search.matches.weigh(&terms));
            search
                .is_telling(weight)
                .then_some((weight, (weight, noun, it)))
        });
        let (weight, noun, it) = best(telling, 1).pop()?;
        let step = if search.uses[from].contains(&file) {
            "is used by"
        } else {
            "uses"
        };
        let detail = format!(
            "a {noun} next door: its file {step} {}",
            code(paths::name(search.path(from)))
        );
        Some((
            weight,
            Statement::new(code(it.name), detail, (search.path(file), it.line)),
        ))
    });
    best(fitting, MAX_EACH - 1)
}

fn commits(search: &Search) -> Vec<Statement> {
    let alike = search.commits.iter().zip(&search.echoes);
    let alike = alike.filter_map(|(commit, echo)| {
        let brought_best = commit
            .added
            .iter()
            .any(|it| search.best_files().contains(it));
        let is_origin = brought_best && search.is_telling(search.matches.weigh(&echo.terms));
        if !is_origin && (echo.likeness < MIN_LIKENESS || search.fit(&commit.subject).is_none()) {
            return None;
        }
        let first = text::words(&commit.subject).next()?.to_lowercase();
        let is_related = |file: &usize| search.related.contains(file);
        let mut files = commit.files.clone();
        files.retain(|file| search.corpus.files[*file].kind.is_product());
        files.order_by_key(|file| (!is_related(file), !commit.added.contains(file)));
        let worth = if files.first().is_some_and(is_related) {
            1.5
        } else {
            1.0
        };
        let worth = if commit.added.is_empty() {
            worth
        } else {
            worth * 1.3
        };
        (!files.is_empty() && !text::listed(UPKEEP, &first))
            .then_some((echo.likeness * worth, (commit, files)))
    });
    let mut alike = best(alike, 2 * MAX_EACH);
    alike.dedup_by_key(|(commit, _)| &commit.subject);
    let statement = |(commit, files): (&Past, Vec<usize>)| {
        let paths = names(files.iter().map(|file| search.path(*file)), MAX_PATHS);
        let detail = format!("an earlier commit, which changed {paths}");
        Statement {
            commit: Some(commit.id),
            ..Statement::new(quoted(&commit.subject), detail, (search.path(files[0]), 1))
        }
    };
    alike.into_iter().take(MAX_EACH).map(statement).collect()
}

/// The best-fitting type or function of each file.
fn definitions(search: &Search) -> Vec<Statement> {
    let Search {
        corpus, matches, ..
    } = search;
    let product = corpus.ranked().filter(|file| {
        corpus.files[*file].kind.is_product() && !is_sample_data(search.path(*file))
    });
    let definers = product.filter_map(|file| {
        let hits = matches.files[file].hits.iter().zip(&matches.weights);
        let defined = hits.filter(|(hit, _)| hit.standing == Standing::Definition);
        Some((
            defined.map(|(_, weight)| *weight).reduce(|a, b| a + b)?,
            file,
        ))
    });
    let fitting = best(definers, MAX_DEFINERS).into_iter().filter_map(|file| {
        let worth = if search.related.contains(&file) {
            1.5
        } else {
            1.0
        };
        let all = corpus.files[file].index.definitions().into_iter();
        let fitting = all.filter_map(|it| {
            Some((
                noun(it.kind)?,
                search.fit_in(search.path(file), it.name)? * worth,
                it,
            ))
        });
        let (noun, fit, it) = best(fitting.map(|found| (found.1, found)), 1).pop()?;
        Some((fit, (file, noun, it)))
    });
    let statement = |(file, noun, it): (usize, &str, Definition)| {
        let mut detail = format!("a {noun} to reuse or follow");
        if let Some(owner) = it.owner {
            detail += &format!(", in {}", code(owner));
        }
        let mut users = search.users[file].iter();
        // A file that defines or imports another thing of this name may mean that one.
        let has_namesake = |other: usize| {
            other != file
                && corpus.files[other]
                    .index
                    .definitions()
                    .iter()
                    .any(|own| own.name == it.name)
        };
        let uses_it = |user: &&usize| {
            search.line_naming(**user, it.name).is_some()
                && !has_namesake(**user)
                && !search.uses[**user].iter().any(|used| has_namesake(*used))
        };
        if let Some(user) = users.find(uses_it) {
            detail += &format!("; see its use in {}", code(search.path(*user)));
        }
        Statement::new(code(it.name), detail, (search.path(file), it.line))
    };
    best(fitting, MAX_EACH + 1)
        .into_iter()
        .map(statement)
        .collect()
}

/// Seeds and mocks have the product's words, and implement nothing.
fn is_sample_data(path: &str) -> bool {
    let mut names = paths::parent(path).split('/').chain([paths::stem(path)]);
    names.any(|name| text::listed("seed seeds seeders dummies mock mocks fakes", name))
}

fn noun(kind: ItemKind) -> Option<&'static str> {
    match kind {
        ItemKind::Function => Some("function"),
        ItemKind::Method => Some("method"),
        ItemKind::Class => Some("class"),
        ItemKind::Module => Some("module"),
        ItemKind::Struct | ItemKind::Enum | ItemKind::Trait => Some("type"),
        ItemKind::Constant => Some("definition"),
        _ => None,
    }
}

fn named<'a>(
    search: &Search,
    all: impl IntoIterator<Item = &'a Cited>,
    detail: &str,
) -> Vec<Statement> {
    let fitting = all
        .into_iter()
        .filter_map(|it| Some((search.fit_in(&it.path, &it.name)?, it)));
    let mut seen = FxHashSet::default();
    let fitting = fitting.filter(|(_, it)| seen.insert(&it.name));
    let statement = |it: &Cited| Statement::new(code(&it.name), detail.into(), (&it.path, it.line));
    best(fitting, MAX_EACH).into_iter().map(statement).collect()
}

/// Libraries that the project has already, and that are named after the prompt's rarer words.
fn dependencies(search: &Search) -> Vec<Statement> {
    let usual = search.usual_weight();
    let mut seen = FxHashSet::default();
    let all = search.project.manifests().dependencies();
    let fitting = all.filter(|(_, it)| !it.dev).filter_map(|(manifest, it)| {
        let name = paths::name(&it.name);
        // No source file may name it yet, and then its words have no weight.
        let terms = search.query.within(name).into_iter();
        let weights = terms.map(|term| search.matches.weights[term]);
        let weight: f64 = weights.map(|it| if it > 0.0 { it } else { usual }).sum();
        let fits = search.is_named(name) || search.fit(name).is_some();
        (fits && weight >= usual && seen.insert(&it.name)).then(|| {
            let detail = "a dependency that the project has already".into();
            (
                weight,
                Statement::new(code(&it.name), detail, (&manifest.path, it.line)),
            )
        })
    });
    best(fitting, MAX_EACH)
}
