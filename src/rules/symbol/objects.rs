//! Python objects as Sphinx and mkdocstrings name them, such as `kiln.addons.export_config`. The
//! path says which module must have the name, so one that moved to another module is wrong too.

use serde::{Deserialize, Serialize};

use super::claims::{Form, Mention, claim};
use super::{Judge, Lesson, NameRef};
use crate::base::paths;
use crate::code::SourceFile;
use crate::code::symbols::{Found, Kind};
use crate::code::syntax::Language;
use crate::docs::{Binding, Claim, Doc, Framing, NameKind, is_placeholder};
use crate::project::Table;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, slip};

/// The words of a module that gives itself names while it runs.
const REFLECTION: [&str; 5] = ["globals", "setattr", "attach_stub", "extend_path", "exec"];

#[derive(Serialize, Deserialize)]
pub struct Object {
    /// The path from which the claim's own counts, or `""`.
    scope: String,
    binding: Binding,
}

impl Object {
    fn path(&self, written: &str) -> String {
        match self.scope.as_str() {
            "" => written.to_owned(),
            scope => format!("{scope}.{written}"),
        }
    }
}

pub(super) fn claims<'d>(doc: &'d Doc) -> impl Iterator<Item = Claim<Mention>> + 'd {
    doc.marked.iter().filter_map(|name| {
        let NameKind::Object { scope, binding } = &name.kind else {
            return None;
        };
        let (text, scope, binding) = (doc.slice(&name.place), scope.clone(), *binding);
        let is_whole = text.contains('.') || !scope.is_empty();
        (is_whole && !text.split('.').any(str::is_empty) && !is_placeholder(text)).then_some(())?;
        let claim = claim(
            doc,
            text,
            Form::Object(Object { scope, binding }),
            false,
            None,
        );
        Some(claim.reframed(|it| match binding {
            Binding::Imported => Framing::unconditional(),
            Binding::Linked | Binding::Described => it.anchored(),
        }))
    })
}

pub(super) fn description(claim: &Claim<Mention>) -> Option<String> {
    match &claim.form {
        Form::Object(it) if it.binding == Binding::Described => Some(it.path(claim.text())),
        _ => None,
    }
}

impl<'a> Judge<'a> {
    pub(super) fn object(
        &self,
        index: usize,
        claim: &'a Claim<Mention>,
        object: &Object,
        lessons: &Table,
    ) -> Verdict {
        let written = claim.text();
        // `.. class:: kiln.Oven` is whole under any `.. module::`.
        let path = match self.python_module(written) {
            Some(_) if written.contains('.') => written.to_owned(),
            _ => object.path(written),
        };
        let names: Vec<_> = path.split('.').collect();
        let mut file = None;
        let mut depth = 0;
        while depth < names.len()
            && file
                .as_ref()
                .is_none_or(|it: &String| paths::stem(it) == "__init__")
            && let Some(Ok(module)) = self.python_module(&names[..=depth].join("."))
        {
            (file, depth) = (Some(module), depth + 1);
        }
        let file = file.ok_or(Reason::AnothersName)?;
        let Some(name) = names.get(depth) else {
            return holds(Evidence::path(&file));
        };
        let source = self
            .project
            .code()
            .file(&file)
            .filter(|_| Language::of(&file) == Some(Language::Python));
        let source = source.ok_or(Reason::OpenList)?;
        // A wrong `.. module::` is reported on its own line, and not again for each name under it.
        let own = |depth: usize| {
            let skipped = names.len() - written.split('.').count();
            let name = written.split('.').nth(depth.checked_sub(skipped)?)?;
            Some(NameRef {
                index,
                claim,
                name,
                owner: None,
            })
        };
        let is_listed = object.binding == Binding::Imported
            || object.binding == Binding::Linked
                && !(depth..names.len())
                    .any(|it| lessons.has(Lesson::Described(&names[..=it].join("."))));
        let refuted = |it: NameRef, refutation: Refutation| {
            Reason::OpenList.unless(is_listed || refutation.edit.is_some())?;
            Ok(it.refuted(refutation))
        };
        if !source.mentions(*name) {
            let it = own(depth).ok_or(Reason::NoWitness)?;
            return refuted(
                it,
                self.not_in_module(it, &names[..depth].join("."), source)?,
            );
        }
        let is_it = |it: &Found| it.definition.name == *name && it.definition.owner.is_empty();
        let declared = self.symbols.in_file(source).find(is_it);
        let (Some(member), Some(it)) = (names.get(depth + 1), own(depth + 1)) else {
            let line = declared.map(|it| Evidence::of(&file, &it.definition));
            return holds(line.unwrap_or_else(|| Evidence::path(&file)));
        };
        let class = declared.or_else(|| self.symbols.type_named(name));
        let class = class
            .filter(|it| it.definition.kind == Kind::Type)
            .ok_or(Reason::OpenList)?;
        let (members, is_closed) = self.symbols.members(name);
        if let Some(found) = members.iter().find(|it| it.definition.name == *member) {
            return holds(Evidence::of(&found.file.path, &found.definition));
        }
        // Any method may set an attribute, and so may any code that has the class.
        let homes = members.iter().map(|it| it.file).chain([class.file]);
        let mut users = self.project.code().mentioning(*member).into_iter();
        let is_used = users.any(|it| {
            it.role == paths::Role::Product && it.mentions(*name) && it.mentions("setattr")
        });
        Reason::MadeAtRunTime.when(
            member.starts_with("__") || is_used || homes.into_iter().any(|it| it.mentions(*member)),
        )?;
        let removal = self.removed(it, |old| old.name == *member && old.owner == *name);
        // Another library's base may have what our class only overrode.
        let is_gone = |it: &Refutation| is_closed || it.mend.text().is_some();
        if let Some(removal) = removal.filter(is_gone) {
            return refuted(it, removal);
        }
        Reason::OpenList.unless(
            is_closed && !class.file.mentions("setattr") && !class.file.mentions("metaclass"),
        )?;
        let evidence = Evidence::of(&class.file.path, &class.definition);
        let meant = slip::nearest(member, members.iter().map(|it| it.definition.name));
        let refutation =
            Refutation::unlisted(format!("`{name}` has no member `{member}`"), evidence);
        refuted(
            it,
            refutation
                .label("not among its members")
                .suggest(meant.map(str::to_owned)),
        )
    }

    /// A name that a module does not even mention.
    fn not_in_module(
        &self,
        it: NameRef,
        module: &str,
        source: &'a SourceFile,
    ) -> Result<Refutation, Reason> {
        let (project, name) = (self.project, it.name);
        let defined: Vec<_> = self
            .symbols
            .in_file(source)
            .map(|it| it.definition)
            .collect();
        let takes_others = defined
            .iter()
            .any(|it| it.kind == Kind::Base && it.owner.is_empty() && it.name != "?");
        Reason::OpenList.when(
            takes_others
                || name.starts_with("__")
                || REFLECTION.iter().any(|it| source.mentions(*it)),
        )?;
        let stub = format!("{}i", source.path);
        Reason::MadeAtRunTime.when(
            project
                .code()
                .file(&stub)
                .is_some_and(|it| it.mentions(name)),
        )?;
        if paths::stem(&source.path) == "__init__" {
            let place = format!("{}/{name}", paths::parent(&source.path));
            let endings = [".py", ".so", "/a"].map(|ending| format!("{place}{ending}"));
            Reason::MayExist.when(endings.iter().any(|it| {
                project.is_ignored(it) && (!it.ends_with(".so") || name.starts_with('_'))
            }))?;
            let history = project.history();
            if let Some(edit) = history
                .deletion(&endings[0])
                .or_else(|| history.deletion(&place))
            {
                let moved = history.destination(&edit, |path| project.tree.contains(path));
                let renamed = moved.filter(|it| {
                    it.is_sure
                        && edit.path == endings[0]
                        && paths::parent(&it.path) == paths::parent(&place)
                });
                let heir =
                    renamed.map(|it| (paths::stem(&it.path).to_owned(), Evidence::path(&it.path)));
                return Ok(Refutation::removed(
                    format!("the module `{module}.{name}` no longer exists"),
                    &edit,
                    heir,
                ));
            }
        }
        let message = format!("`{module}` has no `{name}`");
        let removal = self.removed(it, |old| old.name == name && old.owner.is_empty());
        let is_of_this_module = |it: &Refutation| {
            it.edit
                .as_ref()
                .is_some_and(|edit| edit.path == source.path)
                || it.mend.text().is_some_and(|heir| source.mentions(heir))
        };
        if let Some(removal) = removal.filter(is_of_this_module) {
            let message = if self.symbols.is_live(name) {
                message
            } else {
                removal.message.clone()
            };
            return Ok(Refutation {
                message,
                needs_prior_mention: false,
                ..removal
            });
        }
        let own = defined.iter().filter(|it| {
            it.owner.is_empty() && matches!(it.kind, Kind::Type | Kind::Function | Kind::Value)
        });
        let meant = slip::nearest(name, own.map(|it| it.name));
        Ok(Refutation::unlisted(message, Evidence::path(&source.path))
            .label("this module neither defines nor imports it")
            .suggest(meant.map(str::to_owned)))
    }
}
