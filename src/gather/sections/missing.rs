//! What DOESN'T Exist. Each gap claims no more than the search shows, and names the nearest thing.

use super::{best, guides, names};
use crate::base::paths;
use crate::context::Models;
use crate::context::markdown::{code, found};
use crate::gather::index::{Definition, Standing};
use crate::gather::kind::Kind;
use crate::gather::prompt::Key;
use crate::gather::report::{Entity, Gap, Searched};
use crate::gather::search::Search;
use crate::gather::words::{self, Stem};

const MAX_PAIRS: usize = 4;
const MAX_RARE_WORDS: usize = 2;

pub fn missing(search: &Search, entities: &[Entity]) -> Vec<Gap> {
    let mut gaps = absent_words(search);
    gaps.extend(absent_actions(search, entities).take(MAX_PAIRS));
    gaps.extend(absent_members(search, entities));
    gaps.extend(absent_meetings(search));
    if search.tests.is_empty() && !search.related.is_empty() {
        gaps.push(Gap {
            name: "Tests".into(),
            detail: "no test file has a key term in its path or text".into(),
        });
    }
    gaps
}

pub fn searched(search: &Search) -> Searched {
    let files = search.corpus.ranked().count();
    let guides = guides::files(search)
        .into_iter()
        .map(|file| file.path.clone());
    let manifests = search.project.manifests().product().filter(|it| {
        let mut related = search.related.iter().map(|file| search.path(*file));
        !it.dependencies.is_empty()
            && (it.folder().is_empty() || related.any(|path| paths::is_within(path, it.folder())))
    });
    Searched {
        files,
        tests: search.corpus.files.len() - files,
        catalogues: search.matches.catalogues,
        commits: search.commits_read,
        unread: search.corpus.unread,
        documents: guides.chain(manifests.map(|it| it.path.clone())).collect(),
    }
}

fn product<'a>(search: &'a Search) -> impl Iterator<Item = usize> + 'a {
    let corpus = &search.corpus;
    corpus
        .ranked()
        .filter(|file| corpus.files[*file].kind.is_product())
}

/// Does the file have the term outside its comments?
fn implements(search: &Search, file: usize, term: usize) -> bool {
    let found = &search.matches.files[file];
    let mut shown = found.shows.iter().map(|at| &search.matches.shown[*at]);
    found.hits[term].standing > Standing::Comment
        || found.in_path.contains(&term)
        || shown.any(|it| it.terms.contains(&term))
}

/// Does the product have the word, on its own or as half of a phrase written as one word?
fn exists(search: &Search, word: usize) -> bool {
    let phrases = search.query.phrases.iter().zip(search.query.words.len()..);
    let phrases = phrases.filter(|(phrase, _)| phrase.words.contains(&word));
    let mut terms = [word].into_iter().chain(phrases.map(|(_, term)| term));
    terms.any(|term| {
        search.matches.in_catalogue[term].is_some()
            || product(search).any(|file| implements(search, file, term))
    })
}

fn absent_words(search: &Search) -> Vec<Gap> {
    let keys: Vec<_> = search.query.words.iter().enumerate().collect();
    let runs = keys.chunk_by(|a, b| a.1.whole == b.1.whole);
    let absent = runs.filter(|run| !run.iter().any(|(word, _)| exists(search, *word)));
    let gap = |run: &[(usize, &Key)]| {
        let (word, key) = run[0];
        let mut detail = "not in the product's code, paths or interface strings".to_owned();
        let elsewhere = (0..search.corpus.files.len()).find(|it| search.matches.has(*it, word));
        if let Some(file) = elsewhere {
            let place = match search.corpus.files[file].kind {
                Kind::Test => "a test",
                Kind::Migration => "a migration",
                Kind::Aside => "an example, a tool or generated code",
                _ => "a comment",
            };
            let line = search.matches.files[file].hits[word].line.max(1);
            detail += &format!(", though {place} has it {}", found(search.path(file), line));
        }
        let name = code(&key.whole);
        Gap { name, detail }
    };
    absent.map(gap).collect()
}

/// Actions that the code knows, but not for this entity.
fn absent_actions<'a>(search: &'a Search, entities: &'a [Entity]) -> impl Iterator<Item = Gap> {
    let actions = search.query.words.iter().enumerate();
    let actions = actions.filter(|(word, key)| key.is_action && exists(search, *word));
    let pairs = actions.flat_map(move |action| {
        let named = entities.iter().filter(|it| search.is_named(&it.name));
        named.map(move |entity| (action, entity))
    });
    pairs.filter_map(|((word, action), entity)| {
        let has_action = |name: &str| search.query.within(name).contains(&word);
        let mut members = entity.fields.iter().chain(&entity.methods);
        if has_action(&entity.name) || members.any(|name| has_action(name)) {
            return None;
        }
        let stems: Vec<_> = words::pieces(&entity.name)
            .map(|it| Stem::of(it.text))
            .collect();
        let (first, last) = (stems.first()?, stems.last()?);
        let joined = [
            action.stem.then(first),
            action.stem.then(last),
            last.then(&action.stem),
        ];
        let names_both = |name: &str| has_action(name) && words::terms(name).contains(&last.term);
        let mut nearest = None;
        for file in product(search).filter(|file| implements(search, *file, word)) {
            let (path, index) = (search.path(file), &search.corpus.files[file].index);
            let is_about_entity = words::terms(path).contains(&last.term);
            let defines =
                |it: &Definition| names_both(it.name) || is_about_entity && has_action(it.name);
            let hit = search.matches.files[file].hits[word];
            if names_both(path)
                || index
                    .hits(&joined)
                    .any(|hit| hit.standing > Standing::Comment)
                || hit.standing == Standing::Definition && index.definitions().iter().any(defines)
            {
                return None;
            }
            let is_nearer = nearest.is_none() || search.related.first() == Some(&file);
            if is_nearer && search.line_naming(file, &entity.name).is_some() {
                nearest = Some(found(path, hit.line.max(1)));
            }
        }
        let mut routes = search
            .project
            .codebase()
            .routes
            .iter()
            .flat_map(|it| &it.routes);
        if routes.any(|route| names_both(&route.name)) {
            return None;
        }
        let mut detail = "no identifier, path, route, field or method joins the two".to_owned();
        detail.extend(nearest.map(|place| format!(", though a file has both words {place}")));
        let name = format!("{} for {}", code(&action.text), code(&entity.name));
        Some(Gap { name, detail })
    })
}

/// The telling words that the prompt's main entity knows nothing of.
fn absent_members(search: &Search, entities: &[Entity]) -> Option<Gap> {
    let entity = entities
        .first()
        .filter(|it| search.is_named(&it.name) && !it.fields.is_empty())?;
    let relations = entity.relations.iter().map(|it| &it.target);
    let members = entity.fields.iter().chain(&entity.methods).chain(relations);
    let known = members.chain(entities.iter().map(|it| &it.name));
    let known: Vec<_> = known.flat_map(|name| search.query.within(name)).collect();
    let unknown = search.query.words.iter().enumerate().filter(|(word, key)| {
        !known.contains(word) && !key.is_action && search.is_telling(search.matches.weights[*word])
    });
    let unknown = names(unknown.map(|(_, key)| &key.text), MAX_PAIRS);
    (!unknown.is_empty()).then(|| Gap {
        name: format!("{unknown} on {}", code(&entity.name)),
        detail: format!(
            "none of its fields, methods or relations is named so {}",
            found(&entity.path, entity.line)
        ),
    })
}

/// The rarest words that the code has, and the prompt's other words that they never meet.
fn absent_meetings(search: &Search) -> Vec<Gap> {
    let Search { query, matches, .. } = search;
    let is_in_code = |word: &usize| {
        let key = &query.words[*word];
        key.text == key.whole && product(search).any(|file| implements(search, file, *word))
    };
    let present: Vec<_> = (0..query.words.len()).filter(is_in_code).collect();
    let rarest = best(
        present.iter().map(|it| (matches.weights[*it], *it)),
        MAX_RARE_WORDS,
    );
    let gaps = rarest.iter().enumerate().filter_map(|(rank, &word)| {
        let holders: Vec<_> = product(search)
            .filter(|it| matches.has(*it, word))
            .collect();
        let never_meets = |other: &&usize| {
            !rarest[..rank].contains(other) && !holders.iter().any(|it| matches.has(*it, **other))
        };
        let strangers = present.iter().filter(never_meets);
        let strangers = names(strangers.map(|it| &query.words[*it].text), MAX_PAIRS);
        let mut places = search.related.iter().chain(&holders);
        let example = *places.find(|it| holders.contains(it) && implements(search, **it, word))?;
        let line = matches.files[example].hits[word].line.max(1);
        let name = code(&query.words[word].text);
        (!strangers.is_empty()).then(|| Gap {
            detail: format!(
                "no file of the product has both; {name} occurs elsewhere {}",
                found(search.path(example), line),
            ),
            name: format!("{name} with {strangers}"),
        })
    });
    gaps.collect()
}
