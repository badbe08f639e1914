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
use members::Unknown;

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
        let mut groups = Groups::default();
        for (doc, claim) in claims {
            groups.add(&doc.path, claim);
            match judge.first_look(&doc.path, claim) {
                Verdict::Fine => {}
                Verdict::Wrong(finding) => findings.push(*finding),
                Verdict::Lacking(subject) => lacking.push(subject),
            }
        }
        findings.extend(judge.witnessed(&lacking, &groups));
        findings.extend(
            groups
                .mappings
                .values()
                .flat_map(|keys| judge.stray_keys(keys)),
        );
        findings
    }
}

/// The claims that stand together, by doc and number.
#[derive(Default)]
struct Groups<'a> {
    lists: FxHashMap<(&'a str, u32), Vec<&'a str>>,
    mappings: BTreeMap<(&'a str, u32, Option<&'a str>), Vec<Subject<'a>>>,
}

impl<'a> Groups<'a> {
    fn add(&mut self, doc: &'a str, claim: &'a Claim) {
        let Some(last) = subjects(doc, claim).last() else {
            return;
        };
        if let Form::Key { mapping, .. } = claim.form {
            self.mappings
                .entry((doc, mapping, None))
                .or_default()
                .push(last);
        }
        let Some(list) = claim.list() else { return };
        self.lists.entry((doc, list)).or_default().push(last.name);
        // The rows `server.host` and `server.port` are the keys of one mapping.
        let is_key = last
            .owner
            .is_some_and(|owner| owner.starts_with(char::is_lowercase));
        if is_key && !claim.is_called() {
            self.mappings
                .entry((doc, list, last.owner))
                .or_default()
                .push(last);
        }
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
                Form::Named { .. } => self
                    .misplaced_member(subject)
                    .or_else(|| self.survived_by_namesake(subject)),
                Form::Sample { .. } => self.misplaced_member(subject),
                _ => None,
            };
            if finding.is_some() {
                return verdict(finding);
            }
        }
        Verdict::Fine
    }

    /// Of the names that no code has, those which something shows to be wrong.
    fn witnessed(&self, lacking: &[Subject<'a>], groups: &Groups) -> Vec<Finding> {
        let hints = self
            .symbols
            .hints(lacking.iter().map(|subject| subject.name));
        let mut unknown = Unknown::default();
        for Subject {
            doc, name, owner, ..
        } in lacking
        {
            unknown
                .entry((doc, owner.unwrap_or("")))
                .or_default()
                .insert(name);
        }
        let mut mirrors = FxHashMap::default();
        let mut in_list = |subject: Subject<'a>| {
            let list = (subject.doc, subject.claim.list()?);
            let mirror = mirrors
                .entry(list)
                .or_insert_with(|| self.mirror(groups.lists.get(&list)?));
            self.stray_entry(subject, mirror.as_ref()?)
        };
        let judge = |&subject: &Subject<'a>| {
            let name = subject.name;
            let finding = self.removed(subject).or_else(|| {
                if hints.is_spoken_of(name) || is_portable(subject.doc) {
                    return None;
                }
                let finding = self
                    .never_defined(subject, &unknown, &hints)
                    .or_else(|| in_list(subject));
                finding.filter(|finding| {
                    finding.witness == Witness::NearMiss || !hints.may_be_derived(name)
                })
            });
            finding.filter(|_| !self.is_path(name) && !hints.may_be_built(name))
        };
        lacking.iter().filter_map(judge).collect()
    }

    /// A name that neither the code nor its history has.
    fn never_defined(
        &self,
        subject: Subject,
        unknown: &Unknown,
        hints: &Hints<'a>,
    ) -> Option<Finding> {
        match &subject.claim.form {
            Form::Route { .. } | Form::Module(_) => None,
            Form::Imported(module) => self
                .misspelt(subject, hints)
                .or_else(|| self.unknown_import(subject, module, hints)),
            Form::Key { .. } => self.misspelt(subject, hints),
            _ => self
                .unknown_member(subject, unknown)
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
                    crate::base::paths::parent(&file.path)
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
