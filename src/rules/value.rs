use serde::{Deserialize, Serialize};

use super::flag::{leading_flags, user_at};
use std::rc::Rc;

use super::invocation::{OwnPrograms, Program};
use super::{Docket, Rule, Verdicts, rule};
use crate::base::memo::{Lazy, Memo};
use crate::base::names::fold;
use crate::base::paths::Role;
use crate::code::choices::{self, Choices, Values};
use crate::code::options::{is_flag, is_shouted, is_word};
use crate::docs::{Block, Claim, Doc, Framing, Place, is_placeholder};
use crate::project::Project;
use crate::repo::Id;
use crate::witness::neighbours::is_closed;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, slip};

rule! {
    /// A doc offers a value that the code refuses.
    ///
    /// Values are read from an option's entry ("one of `smtp`, `relay` or `console`"), from
    /// `--format <json|text>`, and from a flag or a variable in a command. The code's list is a
    /// parser's `choices`, a schema's `enum`, a `Literal`, a union of strings, an enum type, or a
    /// switch whose last branch fails.
    ///
    /// ```markdown
    /// | `MAIL_CARRIER` | One of `smtp`, `pigeon` or `console` |   <!-- the switch has no "pigeon" -->
    /// ```
    ///
    /// Left alone: a value that the same source file spells elsewhere, since it may be an alias; a
    /// doc's list of which the code has only a few values, since it is about something else; a flag
    /// for which another subcommand takes any value.
    Value = "value"
}

/// A key that more files than this have is not one setting.
const MOST_HOLDERS: usize = 24;
const MOST_VALUES: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Offered {
    key: String,
    /// All the values that the doc lists with it. Empty for a lone use, as in `--format json`.
    listed: Vec<String>,
    /// The program that a flag is given to.
    user: Option<Program>,
}

impl Rule for Value {
    type What = Offered;

    fn claims(doc: &Doc) -> Vec<Claim<Offered>> {
        let mut claims = Vec::new();
        let mut offer = |key: &str, values: &[&str], user: Option<Program>| {
            let is_list = values.len() > 1;
            let listed = values.iter().filter(|_| is_list).map(|it| (*it).to_owned());
            let is_value = |it: &&str| is_word(it) && !is_placeholder(it) && !is_shouted(it);
            if values.len() <= MOST_VALUES && values.iter().all(is_value) {
                claims.extend(values.iter().map(|value| {
                    let what = Offered {
                        key: key.to_owned(),
                        listed: listed.clone().collect(),
                        user: user.clone(),
                    };
                    doc.claim(&doc.place_of(value), what)
                        .reframed(Framing::anchored_outside_skills)
                }));
            }
        };
        for block in doc.blocks.iter().filter(|block| block.is_written()) {
            for (key, values) in in_entry(doc, block)
                .into_iter()
                .chain(in_synopsis(doc, block))
            {
                offer(key, &values, None);
            }
        }
        for shell in doc.commands() {
            let words = (shell.command.env.iter())
                .chain(&shell.command.words)
                .map(|it| doc.slice(&shell.place(it)));
            let words: Vec<_> = words.collect();
            for (at, word) in words.iter().enumerate() {
                let given = words.get(at + 1).map(|next| (*word, *next));
                match word
                    .split_once('=')
                    .or(given.filter(|_| word.starts_with("--")))
                {
                    Some((key, value)) if is_shouted(key) => offer(key, &[value], None),
                    Some((key, value)) if is_flag(key) => {
                        let user = user_at(doc, &doc.place_of(key));
                        user.into_iter()
                            .for_each(|it| offer(key, &[value], Some(it)));
                    }
                    _ => {}
                }
            }
        }
        claims
    }

    fn judge(project: &Project, docket: &Docket<Offered>) -> Verdicts {
        let (programs, known) = (Lazy::default(), Memo::default());
        let is_ours = |user| programs.get(|| OwnPrograms::new(project)).contains(user);
        docket.each(|claim| {
            Reason::AnothersName.unless(claim.user.as_ref().is_none_or(is_ours))?;
            let key = claim.key.as_str();
            let lists: Rc<[List]> = known.get(key, || lists_of(project, key).into());
            verdict(project, claim, &lists)
        })
    }
}

/// "`a`, `b` or `c`" in an item or a row that is about one key.
fn in_entry<'a>(doc: &'a Doc, block: &Block) -> Vec<(&'a str, Vec<&'a str>)> {
    let Some(entry) = doc.entry(block) else {
        return Vec::new();
    };
    let flags = leading_flags(doc.slice(&entry));
    let key = flags
        .into_iter()
        .max_by_key(|it| it.len())
        .unwrap_or(doc.slice(&entry));
    let literals = doc.literals_in(&(entry.end..block.place.end));
    let list_of = |it: &Place| doc.list_in_sentence(it);
    let own = list_of(&entry).filter(|_| doc.literal_at(entry.start).is_some());
    let lists = literals.chunk_by(|a, b| list_of(a).is_some() && list_of(a) == list_of(b));
    lists
        .filter(|list| list.len() > 1 && list_of(&list[0]) != own && (is_word(key) || is_flag(key)))
        .map(|list| {
            (
                key,
                list.iter()
                    .map(|it| doc.slice(it).trim_matches(['"', '\'']))
                    .collect(),
            )
        })
        .collect()
}

/// `--format <json|text>` and `--format {json,text}`.
fn in_synopsis<'a>(doc: &'a Doc, block: &Block) -> Vec<(&'a str, Vec<&'a str>)> {
    let text = doc.slice(&block.place);
    let lists = text.match_indices("--").filter_map(|(at, _)| {
        let mut words = text[at..].splitn(3, [' ', '=', '\n']);
        let (flag, list) = (words.next().filter(|it| is_flag(it))?, words.next()?);
        let list = list
            .strip_prefix(['<', '{', '['])?
            .split(['>', '}', ']'])
            .next()?;
        let values: Vec<_> = list
            .split(['|', ','])
            .map(|it| it.trim_end_matches('\\'))
            .collect();
        (values.len() > 1).then_some((flag, values))
    });
    lists.collect()
}

fn last_part(key: &str) -> &str {
    key.rsplit('.').next().unwrap_or(key)
}

/// The values that one place in the code accepts.
struct List {
    /// What the code calls them: the key, or its type.
    name: String,
    values: Vec<String>,
    path: String,
    line: u32,
}

fn choices_in(project: &Project, path: &str, id: Id) -> Vec<Choices> {
    let mut read = project.per_file("choices", &[&project.tree.version(path, id)], choices::of);
    read.pop().and_then(Result::ok).unwrap_or_default()
}

fn named(project: &Project, key: &str) -> Vec<(String, Choices)> {
    let mut holders = project.code().mentioning(key);
    holders.retain(|file| file.role == Role::Product);
    let files = holders.iter().filter(|_| holders.len() <= MOST_HOLDERS);
    let all = files.flat_map(|file| {
        let found = choices_in(project, &file.path, file.id()).into_iter();
        found.map(|choices| (file.path.clone(), choices))
    });
    all.filter(|(_, it)| fold(&it.key) == fold(key)).collect()
}

fn lists_of(project: &Project, key: &str) -> Vec<List> {
    let followed = named(project, last_part(key))
        .into_iter()
        .flat_map(|(path, it)| match &it.values {
            Values::Of(name) if name.starts_with(char::is_uppercase) => {
                let types = named(project, name).into_iter();
                types.filter(|(_, it)| it.key == *name).collect()
            }
            _ => vec![(path, it)],
        });
    let lists = followed.filter_map(|(path, it)| match it.values {
        Values::Listed(values) => Some(List {
            name: it.key,
            values,
            path,
            line: it.line,
        }),
        Values::Of(_) => None,
    });
    lists.collect()
}

fn verdict(project: &Project, claim: &Claim<Offered>, lists: &[List]) -> Verdict {
    let (key, value) = (claim.key.as_str(), claim.text());
    let has = |list: &List, value: &str| list.values.iter().any(|it| fold(it) == fold(value));
    if let Some(list) = lists.iter().find(|list| has(list, value)) {
        return holds(Evidence::line(&list.path, list.line));
    }
    let found = |list: &List| claim.listed.iter().filter(|it| has(list, it)).count();
    let list = lists
        .iter()
        .max_by_key(|list| found(list))
        .ok_or(Reason::NoWitness)?;
    let is_its_list = match claim.listed.len() {
        0 if key.starts_with('-') => {
            let flags = project.interface().flags();
            let declared = flags
                .filter(|flag| flag.names.iter().any(|it| it == key))
                .count();
            declared == lists.iter().filter(|list| list.name == key).count() && declared > 0
        }
        0 => lists.iter().all(|list| list.name == key),
        all => is_closed(found(list), all - found(list), 2),
    };
    Reason::OpenList.unless(is_its_list)?;
    // A file that has the key and spells this value may treat it as an alias, mapping `yml` to
    // `yaml` before the list is checked.
    let holders = project.code().mentioning(last_part(key)).into_iter();
    let mut spellers = holders.chain(project.code().file(&list.path));
    Reason::OpenList
        .when(spellers.any(|it| it.role == Role::Product && it.literals().has(value)))?;

    let message = format!("`{key}` does not accept `{value}`");
    let evidence = Evidence::line(&list.path, list.line);
    let values_at = |id: Id| {
        let mut all = choices_in(project, &list.path, id).into_iter();
        all.find_map(|it| match it.values {
            Values::Listed(values) if it.key == list.name => Some(values),
            _ => None,
        })
    };
    let edits = project.history().edits_dropping(value);
    let dropped = edits.filter(|it| it.path == list.path).find_map(|edit| {
        let (old, new) = (values_at(edit.old)?, values_at(edit.new?)?);
        let at = old.iter().position(|it| fold(it) == fold(value))?;
        let is_heir = |it: &&String| old.len() == new.len() && !old.contains(it) && has(list, it);
        let heir = new.get(at).filter(is_heir).filter(|_| old[at] == value);
        let refutation = Refutation::history(message.clone(), "removed", &edit, evidence.clone());
        Some(refutation.guess(heir.cloned()))
    });
    let unlisted = list.values.iter().filter(|it| !claim.listed.contains(it));
    let slipped = slip::nearest(value, unlisted.map(String::as_str));
    match (dropped, slipped) {
        (Some(refutation), _) => refutation,
        (None, Some(meant)) => Refutation::slip(message, meant, evidence),
        (None, None) => Refutation::unlisted(message, evidence).label("not among its values"),
    }
    .into()
}
