//! The `symbol` rule.

mod claims;
mod imports;
mod keys;
mod lists;
mod members;
mod removal;
mod routes;
mod samples;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::readers::is_portable;
use super::{Evidence, Finding, Rule, Witness, rule};
use crate::code::Word;
use crate::code::symbols::{Hints, Kind, Symbols};
use crate::docs::Doc;
use crate::project::{DocFile, Project};
use claims::{Claim, Form};

rule! {
    /// A function, type, member, module, config key or route that the code does not have.
    ///
    /// Names are taken from code spans, lists and tables, and from sample code and sample YAML, TOML
    /// and JSON. Spellings that libraries derive, such as `maxSize` for `max_size`, count as one name.
    /// A name in a comment or an error message is no definition.
    ///
    /// | Witness | Example |
    /// |---|---|
    /// | history | `parseConfig()`, which a commit removed or renamed |
    /// | closed list | `from ours import Missing`; `Client.fetch_all`, which `Client` lacks; a key that the settings type lacks; the one entry of a list that the code lacks |
    /// | near miss | `reponse-time`, and the code has `response-time` |
    ///
    /// Left alone: other libraries' names, names that a sample declares itself, names that the code
    /// builds at run time, types that inherit from another library, and text about the past.
    Symbol = "symbol"
}

/// One name of a claim.
#[derive(Clone, Copy)]
struct Subject<'a> {
    doc: &'a str,
    claim: &'a Claim,
    name: &'a str,
    /// The name before it in its path, or the key above it.
    owner: Option<&'a str>,
}

impl Subject<'_> {
    fn finding(self, message: String, witness: Witness, evidence: Evidence) -> Finding {
        Finding::new(
            self.doc,
            &self.claim.span_of(self.name),
            message,
            witness,
            evidence,
        )
    }
}

struct Judge<'a> {
    project: &'a Project,
    symbols: Symbols<'a>,
    /// The names of all files and folders, which define modules, packages and pages.
    path_words: OnceCell<FxHashSet<Word>>,
}

impl Rule for Symbol {
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        claims::of(doc)
    }

    fn words(claim: &Claim) -> Vec<&str> {
        claim.names().collect()
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        if claims.is_empty() {
            return Vec::new();
        }
        let judge = Judge {
            project,
            symbols: Symbols::new(project.code()),
            path_words: OnceCell::new(),
        };
        let mut findings = Vec::new();
        let mut lacking = Vec::new();
        let mut mappings: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut lists: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (doc, claim) in claims {
            let doc = doc.path.as_str();
            match judge.first_look(doc, claim) {
                Verdict::Fine => {}
                Verdict::Wrong(finding) => findings.push(*finding),
                Verdict::Lacking(subject) => lacking.push(subject),
            }
            match (&claim.form, subjects(doc, claim).last()) {
                (Form::Key { mapping, .. }, Some(key)) => {
                    mappings.entry((doc, *mapping, None)).or_default().push(key)
                }
                (
                    Form::Named {
                        list: Some(list), ..
                    },
                    Some(entry),
                ) => {
                    lists.entry((doc, *list)).or_default().push(entry.name);
                    // The rows `server.host` and `server.port` are the keys of one mapping.
                    if entry
                        .owner
                        .is_some_and(|owner| owner.starts_with(char::is_lowercase))
                        && !claim.is_called()
                    {
                        mappings
                            .entry((doc, *list, entry.owner))
                            .or_default()
                            .push(entry);
                    }
                }
                _ => {}
            }
        }
        let hints = judge
            .symbols
            .hints(lacking.iter().map(|subject| subject.name));
        let mut mirrors = FxHashMap::default();
        for subject in lacking {
            let in_list = || {
                let Form::Named {
                    list: Some(list), ..
                } = subject.claim.form
                else {
                    return None;
                };
                let mirror = mirrors
                    .entry((subject.doc, list))
                    .or_insert_with(|| judge.mirror(lists.get(&(subject.doc, list))?));
                judge.stray_entry(subject, mirror.as_ref()?)
            };
            let finding = judge.removed(subject).or_else(|| {
                if hints.is_spoken_of(subject.name) || is_portable(subject.doc) {
                    return None;
                }
                let finding = judge.never_defined(subject, &hints).or_else(in_list);
                finding.filter(|finding| {
                    finding.witness == Witness::NearMiss || !hints.may_be_derived(subject.name)
                })
            });
            findings.extend(
                finding
                    .filter(|_| !judge.is_path(subject.name) && !hints.may_be_built(subject.name)),
            );
        }
        findings.extend(mappings.values().flat_map(|keys| judge.stray_keys(keys)));
        findings
    }
}

enum Verdict<'a> {
    Fine,
    Wrong(Box<Finding>),
    /// No code has the name. That alone proves nothing.
    Lacking(Subject<'a>),
}

fn subjects<'a>(doc: &'a str, claim: &'a Claim) -> impl Iterator<Item = Subject<'a>> {
    let mut before = match &claim.form {
        Form::Key { parent, .. } => Some(parent.as_str()),
        _ => None,
    };
    claim.names().map(move |name| Subject {
        doc,
        claim,
        name,
        owner: before.replace(name),
    })
}

impl<'a> Judge<'a> {
    /// Follows a claim's names up to the first that the code lacks, or has in another place.
    fn first_look(&self, doc: &'a str, claim: &'a Claim) -> Verdict<'a> {
        let verdict = |finding: Option<Finding>| {
            finding.map_or(Verdict::Fine, |finding| Verdict::Wrong(finding.into()))
        };
        for subject in subjects(doc, claim) {
            let special = match &claim.form {
                Form::Module(language) => return verdict(self.missing_module(subject, *language)),
                Form::Route { verb } => return verdict(self.removed_route(doc, claim, verb)),
                Form::Named {
                    is_package: true, ..
                } => self.removed_package(subject),
                _ => None,
            };
            if special.is_some() {
                return verdict(special);
            }
            if !self.symbols.is_live(subject.name) {
                return match &claim.form {
                    Form::Imported(module)
                    | Form::Sample {
                        from: Some(module), ..
                    } if self.home_of(module).is_none() => Verdict::Fine,
                    _ => Verdict::Lacking(subject),
                };
            }
            let finding = match &claim.form {
                Form::Imported(module) => self.unexported(subject, module),
                Form::Sample {
                    from: Some(module), ..
                } => self
                    .misplaced_member(subject)
                    .filter(|_| self.home_of(module).is_some()),
                Form::Named { .. } | Form::Sample { .. } => self.misplaced_member(subject),
                _ => None,
            };
            if finding.is_some() {
                return verdict(finding);
            }
        }
        Verdict::Fine
    }

    /// A name that neither the code nor its history has.
    fn never_defined(&self, subject: Subject, hints: &Hints<'a>) -> Option<Finding> {
        match &subject.claim.form {
            Form::Route { .. } | Form::Module(_) => None,
            Form::Imported(module) => self
                .misspelt(subject, hints)
                .or_else(|| self.unknown_import(subject, module, hints)),
            Form::Key { .. } => self.misspelt(subject, hints),
            _ => self
                .unknown_member(subject)
                .or_else(|| self.misspelt(subject, hints))
                .or_else(|| self.misremembered(subject, hints))
                .or_else(|| self.not_in_file(subject)),
        }
    }

    fn is_path(&self, name: &str) -> bool {
        let collect = || {
            // A doc is often named after what it describes.
            let files = self.project.tree.files().iter();
            let paths = files.map(|file| {
                if crate::docs::is_doc(&file.path) {
                    crate::paths::parent(&file.path)
                } else {
                    &file.path
                }
            });
            paths.flat_map(crate::code::words).collect()
        };
        self.path_words
            .get_or_init(collect)
            .contains(&Word::new(name))
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Type => "type",
        Kind::Function => "function",
        Kind::Member => "member",
        Kind::Parameter => "parameter",
        Kind::Export => "export",
        Kind::Key => "key",

        Kind::Value | Kind::Text | Kind::Base | Kind::Package => "name",
    }
}
