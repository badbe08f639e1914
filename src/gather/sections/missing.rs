//! What DOESN'T Exist. Words are all that the search knows, so it claims little: only that the
//! prompt's main entity has no field, route or action with a word, where its language was analysed.

use super::entities::is_subject;
use super::guides;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app;
use crate::code::syntax::Language;
use crate::context::Models;
use crate::context::markdown::{code, found};
use crate::gather::index::{Definition, Standing};
use crate::gather::prompt::Key;
use crate::gather::report::{Entity, Gap, Searched};
use crate::gather::search::Search;
use crate::gather::words::{self, Stem, Term};

const MAX_GAPS: usize = 3;
/// What follows one of these is not what the action is done to.
const LINKS: &str = "to from in into on of for with by as at when and or so that";
/// A framework's resources and a plain update do these under no name of their own.
const ROUTINE: &str = "create edit update rename replace move save delete remove search filter sort reorder validate \
    generate send submit preview refresh reset assign attach register";
/// Each row's words may name the same action or state.
const SYNONYMS: &str = "\
    duplicate clone copy template
    pause suspend disable deactivate mute snooze enable active resume hide
    ban block suspend disable deactivate lock
    bookmark favorite favourite star save pin like sticky
    hide mute ignore dismiss visible visibility private
    archive trash hide retire deactivate
    restore undelete unarchive recover undo revert
    export download dump backup print
    import upload
    share public publish invite collaborator permission grant link
    follow subscribe watch subscription unsubscribe
    notify remind alert notification reminder
    approve accept confirm review moderate verify
    reject decline deny dismiss
    cancel revoke abort void terminate close
    lock freeze readonly protect
    merge combine
    transfer move reassign owner
    expire expiry expiration until ttl deadline due
    schedule cron recurring
    vote like upvote score reaction rating rank
    tag label category
    note comment description memo remark
    avatar image picture photo icon logo cover thumbnail
    color theme";

pub fn missing(search: &Search, entities: &[Entity]) -> Vec<Gap> {
    if search.related.is_empty() {
        let gap = |word: String| Gap {
            name: code(&word),
            detail: "the word is not in the product's code, paths or interface strings".into(),
        };
        return absent_words(search).into_iter().map(gap).collect();
    }
    let main = entities.iter().find(|it| is_subject(search, it));
    let Some(main) = main.filter(|it| is_analysed(search, it)) else {
        return Vec::new();
    };
    let asked = search.query.words.iter().enumerate();
    let asked = asked.filter(|(_, key)| key.text == key.whole && is_asked_of(search, key, main));
    let lacking = asked.filter(|(word, key)| {
        !belongs(search, *word, main, entities) && !has_synonym(search, key, main)
    });
    let gap = |(_, key): (usize, &Key)| Gap {
        name: format!(
            "{} {} {}",
            code(&key.text),
            if key.is_action { "for" } else { "on" },
            code(&main.name)
        ),
        detail: format!(
            "none of its fields, methods or routes has this word, though one may go by another {}",
            found(&main.path, main.line)
        ),
    };
    lacking.map(gap).take(MAX_GAPS).collect()
}

/// Does the prompt want this of the entity: an action that is done to it, as in "pause a video", or a
/// field that is given to it, as in "add a colour to a tag"? Its other words say how and when.
fn is_asked_of(search: &Search, key: &Key, entity: &Entity) -> bool {
    let said = &search.query.said;
    let is_entity = |word: &String| words::terms(&entity.name).contains(&Stem::of(word).term);
    let Some(at) = said.iter().position(|word| *word == key.text) else {
        return false;
    };
    let before = &said[..at];
    let Some(distance) = said[at + 1..].iter().take(4).position(is_entity) else {
        // "Video captions".
        let ends_phrase = said.get(at + 1).is_none_or(|next| listed(LINKS, next));
        return before.last().is_some_and(is_entity) && ends_phrase && is_plain_noun(key);
    };
    let between = &said[at + 1..at + 1 + distance];
    match key.is_action {
        true => is_special(key) && !between.iter().any(|word| listed(LINKS, word)),
        false => {
            let is_given = between
                .first()
                .is_some_and(|next| listed("to on for", next));
            is_given
                && is_plain_noun(key)
                && before.iter().any(|word| listed("add store set give", word))
        }
    }
}

fn is_special(key: &Key) -> bool {
    ROUTINE
        .split_whitespace()
        .all(|verb| Stem::of(verb).term != key.stem.term)
}

/// Not "automatically" or "older", and none of the words for any field at all.
fn is_plain_noun(key: &Key) -> bool {
    is_special(key)
        && !key.text.ends_with("ly")
        && !listed(
            "older newer field fields column attribute property option setting settings button page list view",
            &key.text,
        )
}

/// Does the entity have another word for it: in a member, a relative, or the name or a definition of a file of its own?
fn has_synonym(search: &Search, key: &Key, entity: &Entity) -> bool {
    let terms =
        |row: &str| -> Vec<Term> { row.split_whitespace().map(|it| Stem::of(it).term).collect() };
    let rows = SYNONYMS.lines().map(terms);
    let synonyms: Vec<_> = rows
        .filter(|row| row.contains(&key.stem.term))
        .flatten()
        .collect();
    let has_one = |name: &String| words::terms(name).iter().any(|it| synonyms.contains(it));
    let relatives = entity.relations.iter().map(|it| &it.target);
    // The words may lie apart, as in `firing/views/plan.py`.
    let own: Vec<_> = words::pieces(&entity.name)
        .map(|it| Stem::of(it.text).term)
        .collect();
    let defines_one = |file: usize| {
        let path = words::terms(search.path(file));
        let mut hits = search.corpus.files[file].index.hits(&synonyms);
        own.iter().all(|term| path.contains(term))
            && (synonyms.iter().any(|term| path.contains(term))
                || hits.any(|hit| hit.standing == Standing::Definition))
    };
    entity
        .fields
        .iter()
        .chain(&entity.methods)
        .chain(relatives)
        .any(has_one)
        || product(search).any(defines_one)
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
    let best = search
        .best_files()
        .iter()
        .filter(|file| !is_outlined(search, **file));
    let mut not_analysed: Vec<_> = best
        .map(|file| format!(".{}", paths::extension(search.path(*file))))
        .collect();
    not_analysed.order();
    not_analysed.dedup();
    Searched {
        files,
        tests: search.corpus.files.len() - files,
        catalogues: search.matches.catalogues,
        commits: search.commits_read,
        unread: search.corpus.unread,
        documents: guides.chain(manifests.map(|it| it.path.clone())).collect(),
        absent: absent_words(search),
        not_analysed,
    }
}

/// Are the file's definitions known, or is it no program and has none?
fn is_outlined(search: &Search, file: usize) -> bool {
    let language = search.corpus.files[file].language;
    language.is_some_and(|it| it != Language::Other && (!it.is_program() || app::is_read(it)))
}

fn is_analysed(search: &Search, entity: &Entity) -> bool {
    let own = search.corpus.position(&entity.path);
    let mut files = search.best_files().iter().copied().chain(own);
    !entity.fields.is_empty() && files.all(|file| is_outlined(search, file))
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

/// The word, and the phrases that hold it and may be written as one word.
fn spellings(search: &Search, word: usize) -> Vec<usize> {
    let phrases = search.query.phrases.iter().zip(search.query.words.len()..);
    let phrases = phrases.filter(|(phrase, _)| phrase.words.contains(&word));
    [word]
        .into_iter()
        .chain(phrases.map(|(_, term)| term))
        .collect()
}

fn exists(search: &Search, word: usize) -> bool {
    spellings(search, word).into_iter().any(|term| {
        search.matches.in_catalogue[term].is_some()
            || product(search).any(|file| implements(search, file, term))
    })
}

fn absent_words(search: &Search) -> Vec<String> {
    let keys: Vec<_> = search.query.words.iter().enumerate().collect();
    let runs = keys.chunk_by(|a, b| a.1.whole == b.1.whole);
    let absent = runs.filter(|run| !run.iter().any(|(word, _)| exists(search, *word)));
    absent.map(|run| run[0].1.whole.clone()).collect()
}

/// Does anything tie the word to the entity: a member, a relative, a route, a name or a file of its own?
fn belongs(search: &Search, word: usize, entity: &Entity, entities: &[Entity]) -> bool {
    let terms = spellings(search, word);
    let has_word = |name: &str| {
        search
            .query
            .within(name)
            .iter()
            .any(|it| terms.contains(it))
    };
    let relatives = entity.relations.iter().map(|it| &it.target);
    let members = entity.fields.iter().chain(&entity.methods).chain(relatives);
    let stems: Vec<_> = words::pieces(&entity.name)
        .map(|it| Stem::of(it.text))
        .collect();
    let (Some(first), Some(last)) = (stems.first(), stems.last()) else {
        return true;
    };
    let names_entity = |name: &str| words::terms(name).contains(&last.term);
    let codebase = search.project.codebase();
    let is_route = |group: &crate::context::codebase::RouteGroup| {
        let mut routes = group.routes.iter().filter(|route| has_word(&route.name));
        routes.any(|route| names_entity(&route.name) || names_entity(&group.name))
    };
    let stem = &search.query.words[word].stem;
    let joined: [Term; 3] = [stem.then(first), stem.then(last), last.then(stem)];
    let ties = |file: usize| {
        let (path, index) = (search.path(file), &search.corpus.files[file].index);
        let names_both = |it: &Definition| {
            has_word(it.name) && (names_entity(it.name) || it.owner.is_some_and(names_entity))
        };
        // A schema's file holds every entity, so its words are not this one's.
        let is_near = search.related.contains(&file)
            && path != entity.path
            && search.line_with(file, &entity.name).is_some();
        names_entity(path)
            || is_near
            || index
                .hits(&joined)
                .any(|hit| hit.standing > Standing::Comment)
            || search.matches.files[file].hits[word].standing == Standing::Definition
                && index.definitions().iter().any(names_both)
    };
    let mut holders =
        product(search).filter(|file| terms.iter().any(|term| implements(search, *file, *term)));
    members
        .chain(entities.iter().map(|it| &it.name))
        .any(|name| has_word(name))
        || codebase.routes.iter().any(is_route)
        || search
            .matches
            .shown
            .iter()
            .any(|it| it.terms.contains(&word) && names_entity(&it.text))
        || holders.any(ties)
}
