//! A sample's keyword arguments and option keys, against our own signatures.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Judge;
use super::claims::{Form, Mention, Module, claim};
use crate::base::paths;
use crate::code::SourceFile;
use crate::code::signatures::{self, Signature, Takes};
use crate::code::symbols::Presence;
use crate::code::syntax::{Call, Language, Source, Tok};
use crate::docs::{Claim, Doc, is_placeholder};
use crate::repo::Id;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, slip};

/// A name that more files than this define is not one function.
const MOST_HOMES: usize = 8;

/// What a sample calls, and where the argument stands.
#[derive(Clone, Serialize, Deserialize)]
pub struct Callee {
    pub name: String,
    /// Its type, `""` for a plain function, or nothing where the sample does not show which.
    pub owner: Option<String>,
    origin: Origin,
    position: usize,
}

/// What shows the first name of a call to be ours.
#[derive(Clone, Serialize, Deserialize)]
enum Origin {
    Import(Module),
    /// Ruby has no imports, and its constants are global.
    Constant(String),
}

/// The variables to which a doc's samples have given a new object, each with its constructor.
#[derive(Default)]
pub(super) struct Calls<'s>(FxHashMap<&'s str, Callee>);

impl<'s> Calls<'s> {
    pub fn read(
        &mut self,
        doc: &Doc,
        source: &'s Source,
        (imported, declared): (&FxHashMap<&str, Module>, &FxHashSet<&str>),
        claims: &mut Vec<Claim<Mention>>,
    ) {
        let tokens = source.all().tokens();
        for tok in tokens.filter(|_| signatures::are_read(source.language)) {
            if tok.next().is("=") && tok.starts_line() || tok.prev().is_any(&["const", "let"]) {
                self.0.remove(tok.text());
            }
            let Some(call) = tok.call() else { continue };
            let Some(callee) = self.callee(call, imported, declared) else {
                continue;
            };
            for (position, key) in keys(call) {
                let callee = Callee {
                    position,
                    ..callee.clone()
                };
                claims.push(claim(doc, key, Form::Argument(callee), false, None));
            }
            if let Some(variable) = holder(call).filter(|_| callee.is_constructor()) {
                self.0.insert(variable, callee);
            }
        }
    }

    fn callee(
        &self,
        call: Call,
        imported: &FxHashMap<&str, Module>,
        declared: &FxHashSet<&str>,
    ) -> Option<Callee> {
        let (receiver, name) = (call.receiver(), call.name.text());
        let is_type = |name: &str| name.starts_with(char::is_uppercase);
        let is_path = |tok: Tok| tok.ident().is_some() || tok.is_any(&[".", "::"]);
        let is_ruby = receiver.source.language == Language::Ruby;
        let (first, last) = match receiver.is_empty() {
            true => (name, ""),
            false => (receiver.first().text(), receiver.last().text()),
        };
        if let Some(made) = self.0.get(first).filter(|_| receiver.len() == 1) {
            return Some(Callee {
                name: name.to_owned(),
                ..made.clone()
            });
        }
        let origin = match imported.get(first) {
            _ if declared.contains(first) || !receiver.tokens().all(is_path) => return None,
            Some(module) => Origin::Import(module.clone()),
            None if is_ruby && is_type(last) => Origin::Constant(first.to_owned()),
            None => return None,
        };
        let (name, owner) = match name {
            "new" if is_ruby => (last, Some(last)),
            _ if is_type(last) => (name, Some(last)),
            _ if is_type(name) => (name, Some(name)),
            _ => (name, receiver.is_empty().then_some("")),
        };
        Some(Callee {
            name: name.to_owned(),
            owner: owner.map(str::to_owned),
            origin,
            position: 0,
        })
    }
}

impl Callee {
    fn is_constructor(&self) -> bool {
        self.owner.as_ref() == Some(&self.name)
    }

    fn is(&self, signature: &Signature) -> bool {
        signature.name == self.name && self.owner.as_ref().is_none_or(|it| *it == signature.owner)
    }
}

/// `x` in `x = Type(…)`, `x = new Type(…)` and `with Type(…) as x`.
fn holder(call: Call<'_>) -> Option<&str> {
    if call.after.is("as") {
        return call
            .after
            .next()
            .ident()
            .filter(|_| call.after.ahead(2).is(":"));
    }
    let start = call
        .name
        .behind(call.receiver().len() + usize::from(!call.receiver().is_empty()));
    let equals = start.behind(1 + usize::from(start.prev().is("new")));
    let is_whole = !call.after.is_any(&[".", "?.", "[", "("]);
    let is_variable = equals.is("=") && !equals.behind(2).is_any(&[".", ":", ",", "("]);
    equals.prev().ident().filter(|_| is_whole && is_variable)
}

/// The names that a call gives, each with the position of its options object.
fn keys(call: Call<'_>) -> Vec<(usize, &str)> {
    let pairs: Vec<_> = match call.arguments.source.language {
        Language::JavaScript => (call.arguments.split(",").enumerate())
            .filter(|(_, it)| it.first().is("{") && it.unwrapped().len() < it.len())
            .flat_map(|(at, it)| it.unwrapped().pairs().map(move |(key, _)| (at, key)))
            .collect(),
        _ => call.arguments.pairs().map(|(key, _)| (0, key)).collect(),
    };
    let mark = match call.arguments.source.language {
        Language::Python => "=",
        _ => ":",
    };
    let named = pairs.into_iter().filter(|(_, key)| key.next().is(mark));
    named
        .filter_map(|(at, key)| Some((at, key.ident()?)))
        .filter(|(_, key)| !is_placeholder(key))
        .collect()
}

pub(super) type Signatures = Rc<[Signature]>;

impl Judge<'_> {
    pub(super) fn argument(&self, claim: &Claim<Mention>, callee: &Callee) -> Verdict {
        let home = match &callee.origin {
            Origin::Import(module) => self.home_of(module),
            Origin::Constant(name) => self.symbols.type_named(name).map(|_| String::new()),
        };
        let (home, name) = (home.ok_or(Reason::OpenList)?, claim.text());
        let homes = self.symbols.homes(&callee.name, Presence::Defined);
        Reason::CommonName.when(homes.len() > MOST_HOMES)?;
        let is_callable = |path: &str| {
            let languages = claim.language.zip(Language::of(path));
            paths::is_within(path, &home) && languages.is_some_and(|(a, b)| a.can_call(b))
        };
        let (mut accepted, mut declaration) = (Vec::new(), None);
        for file in homes.iter().filter(|file| is_callable(&file.path)) {
            let all = self.signatures(&file.path, file.id());
            for signature in all.iter().filter(|it| callee.is(it)) {
                let takes = signature.takes.get(callee.position);
                let (names, evidence) = self.names_in(takes, &file.path, signature.line)?;
                if names.iter().any(|it| it == name) {
                    return holds(evidence);
                }
                accepted.extend(names);
                declaration.get_or_insert(evidence);
            }
        }
        let evidence = declaration.ok_or(Reason::OpenList)?;
        let message = format!("`{}` takes no `{name}`", callee.name);
        if let Some(refutation) = self.dropped_argument(name, callee, &evidence, &accepted) {
            return Refutation {
                message,
                ..refutation
            }
            .into();
        }
        // A package may export `in_thread_run` as `in_thread.run`.
        let is_exported_so = |file: &&SourceFile| {
            let all = self.signatures(&file.path, file.id());
            all.iter()
                .any(|it| it.name.ends_with(&format!("_{}", callee.name)))
        };
        let holders = self.project.code().mentioning(name);
        Reason::CommonName.when(
            holders
                .iter()
                .filter(|it| is_callable(&it.path))
                .take(MOST_HOMES)
                .any(is_exported_so),
        )?;
        match slip::nearest(name, accepted.iter().map(String::as_str)) {
            Some(meant) => Refutation::slip(message, meant, evidence),
            None => Refutation::unlisted(message, evidence).label("not among its parameters"),
        }
        .into()
    }

    /// The names that a parameter accepts, and where they are listed.
    fn names_in(
        &self,
        takes: Option<&Takes>,
        path: &str,
        line: u32,
    ) -> Result<(Vec<String>, Evidence), Reason> {
        let name = match takes {
            Some(Takes::Names(names)) => return Ok((names.clone(), Evidence::line(path, line))),
            Some(Takes::KeysOf(name)) => name,
            _ => return Err(Reason::OpenList),
        };
        // An interface that is declared twice has the keys of both.
        let homes = self.symbols.homes(name, Presence::Defined);
        let declared = homes.iter().flat_map(|file| {
            let all = self.signatures(&file.path, file.id());
            let named = all.iter().filter(|it| it.name == *name).cloned();
            named.map(|it| (&file.path, it)).collect::<Vec<_>>()
        });
        match &declared.collect::<Vec<_>>()[..] {
            [(path, Signature { takes, line, .. })] => match takes.first() {
                Some(Takes::Names(names)) => Ok((names.clone(), Evidence::line(path, *line))),
                _ => Err(Reason::OpenList),
            },
            _ => Err(Reason::OpenList),
        }
    }

    /// The commit that took the name out of the list at `now`.
    fn dropped_argument(
        &self,
        name: &str,
        callee: &Callee,
        now: &Evidence,
        accepted: &[String],
    ) -> Option<Refutation> {
        let today = self.signatures(&now.path, self.project.tree.file(&now.path)?.id());
        let list = today.iter().find(|it| Some(it.line) == now.line)?;
        let names_at = |id: Id| {
            let all = self.signatures(&now.path, id);
            let same =
                (all.iter()).find(|it| (&it.name, &it.owner) == (&list.name, &list.owner))?;
            match same
                .takes
                .get(if callee.is(list) { callee.position } else { 0 })?
            {
                Takes::Names(names) => Some(names.clone()),
                _ => None,
            }
        };
        let edits = self.project.history().edits_dropping(name);
        edits.filter(|it| it.path == now.path).find_map(|edit| {
            let (old, new) = (names_at(edit.old)?, names_at(edit.new?)?);
            let at = old.iter().position(|it| it == name)?;
            let heir = (new.get(at))
                .filter(|it| old.len() == new.len() && !old.contains(it) && accepted.contains(it));
            let heir = heir.map(|it| (it.clone(), now.clone()));
            Some(Refutation {
                evidence: vec![now.clone().commit(edit.commit)],
                ..Refutation::removed(String::new(), &edit, heir)
            })
        })
    }

    fn signatures(&self, path: &str, id: Id) -> Signatures {
        let read = || {
            let version = self.project.tree.version(path, id);
            let mut read = (self.project).per_file("signatures", &[&version], signatures::of);
            read.pop().and_then(Result::ok).unwrap_or_default().into()
        };
        self.signatures.get(&(path.to_owned(), id), read)
    }
}
