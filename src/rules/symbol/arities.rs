//! Elixir's `name/2`, where a commit changed how many arguments the function takes.

use std::collections::BTreeSet;

use super::Judge;
use super::claims::{Form, Mention, claim};
use crate::base::paths::Role;
use crate::code::symbols::{Presence, is_name};
use crate::code::syntax::{Language, Tok};
use crate::code::{self, SourceFile};
use crate::docs::{Claim, Doc};
use crate::repo::Id;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

const DEFINERS: &str =
    "def defp defmacro defmacrop defguard defdelegate callback macrocallback type";

/// A function's name, how many arguments it may be given, and its line.
type Head = (String, usize, u32);

pub fn claims(doc: &Doc) -> impl Iterator<Item = Claim<Mention>> {
    doc.literals.iter().filter_map(|place| {
        let written = doc.slice(place);
        let (module, function) = written.rsplit_once('.').unwrap_or(("", written));
        let function = function.trim_start_matches("c:");
        let (name, arity) = function.split_once('/')?;
        let form = Form::Arity {
            module: module.rsplit(['.', ':']).next()?.to_owned(),
            arity: arity.parse().ok().filter(|_| arity.len() == 1)?,
        };
        is_name(name.trim_end_matches(['?', '!'])).then(|| claim(doc, function, form, true, None))
    })
}

/// A parameter with a default, `opts \\ []`, may be left out.
fn heads(path: &str, text: &str) -> Result<Vec<Head>, String> {
    let source = code::parse(path, text)?;
    let is_definer = |tok: &Tok| crate::base::text::listed(DEFINERS, tok.text());
    let mut heads = Vec::new();
    for name in source.all().tokens().filter(is_definer).map(Tok::next) {
        let has_mark = name.next().is_any(&["?", "!"]);
        let open = name.ahead(1 + usize::from(has_mark));
        let parameters = open.is("(").then(|| open.group().split(","));
        let parameters: Vec<_> = parameters.into_iter().flatten().collect();
        let optional = parameters.iter().filter(|it| it.text().contains(r"\\"));
        let arities = parameters.len() - optional.count()..=parameters.len();
        let whole = name.until(open).text();
        heads.extend(arities.map(|arity| (whole.to_owned(), arity, name.line())));
    }
    Ok(heads)
}

impl Judge<'_> {
    pub(super) fn arity(&self, claim: &Claim<Mention>, module: &str, arity: usize) -> Verdict {
        let project = self.project;
        let name = claim.text().split('/').next().unwrap_or_default();
        let bare = name.trim_end_matches(['?', '!']);
        let arities = |path: &str, id: Id| {
            let mut read = project.per_file("arities", &[&project.tree.version(path, id)], heads);
            let heads = read.pop().and_then(Result::ok).into_iter().flatten();
            heads
                .filter(|head| head.0 == name)
                .map(|head| (head.1, head.2))
        };
        let is_its_home = |file: &&SourceFile| {
            file.role == Role::Product
                && Language::of(&file.path) == Some(Language::Elixir)
                && (module.is_empty() || file.presence(module) >= Presence::Defined)
        };
        let homes = project
            .code()
            .mentioning(bare)
            .into_iter()
            .filter(is_its_home);
        let today: Vec<_> = homes
            .flat_map(|file| arities(&file.path, file.id()).map(move |head| (file, head)))
            .collect();
        if let Some((file, (_, line))) = today.iter().find(|(_, head)| head.0 == arity) {
            return holds(Evidence::line(&file.path, *line));
        }
        let changed = project.history().edits_dropping(bare).find_map(|edit| {
            let (file, (_, line)) = today.iter().find(|(file, _)| file.path == edit.path)?;
            let had_it = arities(&edit.path, edit.old).any(|head| head.0 == arity);
            had_it.then(|| (Evidence::line(&file.path, *line), edit))
        });
        let (evidence, edit) = changed.ok_or(Reason::NoWitness)?;
        let heads = today.iter().filter(|(file, _)| file.path == edit.path);
        let now: BTreeSet<_> = heads
            .map(|(_, head)| format!("{name}/{}", head.0))
            .collect();
        let now = Vec::from_iter(now);
        let message = format!(
            "the code has `{}`, not `{}`",
            now.join("`, `"),
            claim.text()
        );
        // A call beside it has the old arguments too, so the edit is never all that is needed.
        Refutation::history(message, "changed", &edit, evidence)
            .suggest(now.into_iter().next())
            .sure_if(false)
            .if_mentioned_before()
            .into()
    }
}
