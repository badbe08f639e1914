//! Finds the code's default for a documented key.

use rustc_hash::{FxHashMap, FxHashSet};

use super::amount::{self, Likeness};
use super::claim::Keyed;
use crate::base::names::fold;
use crate::base::paths::{self, Role};
use crate::code::options::{Located, Origin, Setting, Value, is_shouted};
use crate::code::syntax::Language;
use crate::code::{SourceFile, manifests};
use crate::docs::{self, Claim};
use crate::history::{self, Edit};
use crate::project::{Project, Rows, Table};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

/// How many edits of a file are searched for the documented value.
const MAX_EDITS: usize = 24;

/// How many entries on either side of a flag are read to tell which program it belongs to.
const NEIGHBOURS: usize = 4;

pub struct Judge<'a> {
    project: &'a Project,
    /// By the `fold` of the key, without a leading "default".
    by_key: FxHashMap<String, Vec<Located<'a, Setting>>>,
}

/// What is known of the other defaults in a claim's doc, and in all docs.
struct Around<'a> {
    /// The files of which the doc gives some default rightly.
    described: &'a FxHashSet<&'a str>,
    /// The keys of which some doc gives the default rightly.
    confirmed: &'a Table,
    neighbours: Vec<&'a Claim<Keyed>>,
}

impl Around<'_> {
    /// Many things share a name such as `read_timeout`. Does the doc mean the one in this file?
    fn is_about(&self, doc: &str, key: &str, path: &str) -> bool {
        let has_words = last_part(key)
            .chars()
            .skip(1)
            .any(|c| c.is_uppercase() || c == '_' || c == '-');
        let is_near = paths::is_within(path, paths::parent(doc)) || self.described.contains(path);
        has_words && is_near && !self.confirmed.has(key)
    }
}

/// The first of a claim's keys that the code has, and its defaults.
type Candidates<'c, 'a> = (&'c str, Vec<Located<'a, Setting>>);

pub fn last_part(key: &str) -> &str {
    key.rsplit(['.', ':']).next().unwrap_or(key)
}

fn index_key(key: &str) -> String {
    let folded = fold(key);
    let bare = folded
        .strip_prefix("default")
        .or(folded.strip_suffix("default"))
        .filter(|bare| !bare.is_empty());
    bare.map(str::to_owned).unwrap_or(folded)
}

/// "Platform-specific" begins a sentence, and is no value where the code's is `config.yml`.
fn is_a_description(documented: &str, value: &str) -> bool {
    let mut letters = documented.chars();
    letters.next().is_some_and(char::is_uppercase)
        && letters.all(|c| c.is_lowercase() || c == '-')
        && !history::is_value(&documented.to_lowercase())
        && !value.starts_with(char::is_uppercase)
}

impl<'a> Judge<'a> {
    pub fn new(project: &'a Project) -> Self {
        let mut by_key: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for setting in project.interface().defaults() {
            (by_key.entry(index_key(&setting.key)).or_default()).push(setting);
        }
        Self { project, by_key }
    }

    pub fn teach(&self, claims: &[Claim<Keyed>], confirmed: &mut Rows) {
        for claim in claims {
            if let Some((key, settings)) = self.candidates(claim)
                && self.agreeing(claim, &settings).is_some()
            {
                confirmed.mark(key);
            }
        }
    }

    /// Judges the claims of one doc.
    pub fn verdicts(&self, claims: &[Claim<Keyed>], confirmed: &Table) -> Vec<Verdict> {
        let (mut verdicts, mut open) = (vec![Err(Reason::NoWitness); claims.len()], Vec::new());
        let mut described = FxHashSet::default();
        for (index, claim) in claims.iter().enumerate() {
            let Some((key, settings)) = self.candidates(claim) else {
                continue;
            };
            match self.agreeing(claim, &settings) {
                Some(setting) => {
                    described.insert(setting.path);
                    verdicts[index] = holds(Evidence::of(setting.path, setting.fact));
                }
                None => open.push((index, key, settings)),
            }
        }
        for (index, key, settings) in open {
            let claim = &claims[index];
            let is_beside = |other: &&Claim<Keyed>| other.section == claim.section;
            let before = claims[..index].iter().rev().take(NEIGHBOURS);
            let after = claims[index + 1..].iter().take(NEIGHBOURS);
            let around = Around {
                described: &described,
                confirmed,
                neighbours: (before
                    .take_while(is_beside)
                    .chain(after.take_while(is_beside)))
                .collect(),
            };
            verdicts[index] = self.differing(claim, key, &settings, &around);
        }
        verdicts
    }

    fn candidates<'c>(&self, claim: &'c Claim<Keyed>) -> Option<Candidates<'c, 'a>> {
        let mut keyed =
            (claim.keys.iter()).map(|key| (key.as_str(), self.settings(&claim.doc, key)));
        keyed.find(|(_, settings)| !settings.is_empty())
    }

    fn agreeing(
        &self,
        claim: &Claim<Keyed>,
        settings: &[Located<'a, Setting>],
    ) -> Option<Located<'a, Setting>> {
        let is_same = |value| amount::compare(claim.text(), value) == Likeness::Same;
        let mut settings = settings.iter().copied();
        settings.find(|setting| self.literal(&setting.fact.value).is_some_and(is_same))
    }

    fn differing(
        &self,
        claim: &Claim<Keyed>,
        key: &str,
        settings: &[Located<'a, Setting>],
        around: &Around,
    ) -> Verdict {
        let (doc, documented) = (&*claim.doc, claim.text());
        let values = settings
            .iter()
            .map(|setting| self.literal(&setting.fact.value));
        let values: Vec<_> = values.collect::<Option<_>>().ok_or(Reason::NotComparable)?;
        Reason::NotComparable.unless(
            values
                .iter()
                .all(|value| amount::compare(documented, value) == Likeness::Different),
        )?;
        let changed = settings.iter().zip(&values).find_map(|(setting, value)| {
            Some((setting, *value, self.change(setting, documented)?))
        });
        let (setting, value) = changed
            .as_ref()
            .map_or((&settings[0], values[0]), |(setting, value, _)| {
                (*setting, *value)
            });
        // Several programs may each have a `--threads`.
        let is_described = around.described.contains(setting.path);
        Reason::AnothersName.when(
            !is_described
                && settings.iter().any(|it| it.path != setting.path)
                && values.iter().any(|it| *it != value),
        )?;
        if changed.is_none() {
            // The doc names the variable from which the default comes.
            Reason::NotComparable.when(is_shouted(documented) && documented.contains('_'))?;
            Reason::NotComparable.when(is_a_description(documented, value))?;
            Reason::Partial
                .when(setting.is_fallback && self.may_be_filled_in(key, setting.path))?;
            // Every service has a `PORT`.
            Reason::CommonName
                .when(setting.origin == Origin::Variable && !key.contains('_') && !is_described)?;
            // A sample `.env` shows one way to set it.
            Reason::Example.when(Language::of(setting.path) == Some(Language::Dotenv))?;
            Reason::Partial.when(self.is_an_overlay(setting.path))?;
            Reason::AnothersName.when(
                setting.origin == Origin::Flag
                    && self.are_strangers(&around.neighbours, setting.path),
            )?;
            Reason::CommonName
                .when(setting.origin == Origin::Name && !around.is_about(doc, key, setting.path))?;
            Reason::Partial
                .when(setting.origin != Origin::Input && self.is_assigned(claim, documented))?;
        }
        let mut distinct = values.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let coded = distinct.join("` or `");
        let message = format!(
            "the default of `{key}` is `{coded}`, not `{}`",
            documented.replace('`', "")
        );
        let evidence = Evidence::of(setting.path, setting.fact);
        let before = changed.as_ref().map(|(.., (_, before))| before.as_str());
        let (text, is_sure) = amount::reworded(documented, before, value).unzip();
        // A setting that never had the doc's value may be another of the same name, such as a
        // second command's `--timeout`. Then the edit is only a guess.
        let is_same_setting = changed.is_some()
            || is_described && !key.contains('.')
            || setting.origin != Origin::Name && docs::is_at_root(doc);
        let refutation = match changed {
            Some((.., (edit, _))) => Refutation::history(message, "changed", &edit, evidence),
            None => {
                Refutation::unlisted(message, evidence).label(format!("the code has `{value}`"))
            }
        };
        refutation
            .suggest(text.filter(|_| distinct.len() == 1))
            .sure_if(is_sure == Some(true) && is_same_setting)
            .into()
    }

    /// A fallback is the default only if the setting reaches it unset. Another file that knows the
    /// key may fill it in first, and the `size` that it reads may be another table's than `oven.size`.
    fn may_be_filled_in(&self, key: &str, path: &str) -> bool {
        let files = || self.project.code().mentioning(last_part(key));
        key.contains('.') || (files().iter()).any(|it| it.role == Role::Product && it.path != path)
    }

    /// `app-qa.yml`, beside `app.yml`, has the values of one deployment.
    fn is_an_overlay(&self, path: &str) -> bool {
        let base = paths::stem(path)
            .rsplit_once(['-', '.'])
            .and_then(|(base, _)| {
                paths::join(
                    paths::parent(path),
                    &format!("{base}.{}", paths::extension(path)),
                )
            });
        Language::of(path).is_some_and(Language::is_config)
            && base.is_some_and(|base| self.project.tree.contains(&base))
    }

    /// Does the file at `path` lack most of the flags that the doc lists around this one? Then the
    /// doc describes another program, whose `--timeout` need not have our default.
    fn are_strangers(&self, neighbours: &[&Claim<Keyed>], path: &str) -> bool {
        let is_declared_there = |key: &String| {
            let mut flags = self.project.interface().flags();
            flags.any(|flag| flag.path == path && flag.names.contains(key))
        };
        let flags = neighbours
            .iter()
            .filter(|it| it.keys.iter().any(|key| key.starts_with("--")));
        let known = flags
            .clone()
            .filter(|it| it.keys.iter().any(is_declared_there));
        flags.clone().count() > 1 && known.count() * 3 < flags.count()
    }

    /// The defaults that a key stands for: those of its own kind, or else those of the same name.
    fn settings(&self, doc: &str, key: &str) -> Vec<Located<'a, Setting>> {
        let named = |key: &str| {
            self.by_key
                .get(&index_key(key))
                .into_iter()
                .flatten()
                .copied()
        };
        let of = |key: &str, origin| {
            named(key)
                .filter(|setting| setting.origin == origin && fold(&setting.key) == fold(key))
                .collect::<Vec<_>>()
        };
        let inputs: Vec<_> = of(key, Origin::Input)
            .into_iter()
            .filter(|input| manifests::folder_of(input.path) == paths::parent(doc))
            .collect();
        if !inputs.is_empty() {
            return inputs;
        }
        if key.starts_with('-') {
            return of(key, Origin::Flag);
        }
        if is_shouted(key) {
            let unprefixed = key.split_once('_').map_or(key, |(_, rest)| rest);
            let is_derived = |setting: &Located<Setting>| {
                self.project
                    .interface()
                    .is_derived(setting.path, &setting.key)
            };
            let candidates = [
                of(key, Origin::Variable),
                of(unprefixed, Origin::Variable)
                    .into_iter()
                    .filter(is_derived)
                    .collect(),
            ];
            let constants = || {
                of(key, Origin::Name)
                    .into_iter()
                    .filter(|setting| setting.key == key)
                    .collect()
            };
            return candidates
                .into_iter()
                .find(|found| !found.is_empty())
                .unwrap_or_else(constants);
        }
        let part = if named(key).any(|setting| setting.origin != Origin::Input) {
            key
        } else {
            last_part(key)
        };
        named(part)
            .filter(|setting| setting.origin != Origin::Input)
            .collect()
    }

    /// The text of a value, following a constant into the one file that defines it.
    fn literal(&self, value: &'a Value) -> Option<&'a str> {
        let value = match value {
            Value::Constant(name) => {
                let mut same = self
                    .by_key
                    .get(&index_key(name))?
                    .iter()
                    .filter(|other| other.key == *name && other.value != *value);
                &same.next().filter(|_| same.next().is_none())?.fact.value
            }
            _ => value,
        };
        match value {
            Value::Literal(text) => Some(text),
            _ => None,
        }
    }

    /// Does some file give the documented value to one of the keys, or an image a value of its own?
    fn is_assigned(&self, claim: &Keyed, documented: &str) -> bool {
        // A settings file has the variable's name without its prefix.
        let unprefixed = claim
            .keys
            .iter()
            .filter(|key| is_shouted(key))
            .filter_map(|key| Some(key.split_once('_')?.1));
        let keys = claim.keys.iter().map(|key| last_part(key));
        keys.chain(unprefixed.filter(|key| key.contains('_')))
            .any(|key| {
                let is_same = |value: &str| amount::compare(documented, value) == Likeness::Same;
                let mut namesakes = self.by_key.get(&index_key(key)).into_iter().flatten();
                let files = self.project.code().mentioning(key);
                let is_in_image = |file: &&SourceFile| {
                    Language::of(&file.path) == Some(Language::Dockerfile)
                        && file.literals().has(key)
                };
                files.iter().any(is_in_image)
                    || namesakes
                        .any(|setting| self.literal(&setting.fact.value).is_some_and(is_same))
                    || files.iter().any(|file| {
                        file.role == Role::Product
                            && file.literals().values_of(key).any(|value| is_same(&value))
                    })
            })
    }

    /// The newest edit before which the setting had the documented value, and how it was written.
    fn change(&self, setting: &Located<Setting>, documented: &str) -> Option<(Edit, String)> {
        let mut edits = self
            .project
            .history()
            .edits_of(setting.path)
            .take(MAX_EDITS);
        edits.find_map(|edit| {
            let old = self.project.options_at(&edit.path, edit.old)?;
            let before = old.defaults.into_iter().find_map(|other| {
                let Value::Literal(text) = other.value else {
                    return None;
                };
                let is_it = other.key == setting.key && other.origin == setting.origin;
                (is_it && amount::compare(documented, &text) == Likeness::Same).then_some(text)
            });
            Some((edit, before?))
        })
    }
}
