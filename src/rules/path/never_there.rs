//! A path that never existed: a typo of a real one, or a file that a real folder lacks.

use super::claims::{Form, Mention, has_extension};
use super::judge::{Judge, Reading, is_bare, is_common, refutation};
use crate::base::names::parts;
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::{self, Claim, Standing};
use crate::rules::resolve::Absence;
use crate::witness::{Reason, Refutation};

/// Folders that fill up when the program runs or is built.
const OUTPUT_FOLDERS: &str = "build dist out output target bin tmp temp log logs data cache coverage generated gen storage uploads scratch";

impl Judge<'_> {
    pub fn never_there(&self, claim: &Claim<Mention>) -> Result<(Reading, Refutation), Reason> {
        // In "Add `tools/tool_name.rb`", the word "name" marks a blank to fill in.
        let has_a_blank = parts(&claim.path).any(|word| word.eq_ignore_ascii_case("name"));
        Reason::Placeholder.when(has_a_blank || docs::is_placeholder(&claim.path))?;
        let is_own_run = claim.form == Form::Run && claim.framing.is_for_contributors();
        // "Agents go under `src/agents/`" does not say that the folder exists yet.
        let is_concrete =
            has_extension(&claim.path) || claim.path.ends_with('/') && claim.locates || is_own_run;
        let leads_somewhere =
            !is_bare(claim) && !claim.path.starts_with("../") && claim.form != Form::Passing;
        let is_reference = matches!(claim.form, Form::Import | Form::Attached);
        Reason::NoWitness.unless(is_concrete && leads_somewhere || is_reference)?;
        let mut readings = self.readings(claim).filter(|it| match claim.form {
            Form::Import if docs::follows_imports(&claim.doc) => {
                it.base == paths::parent(&claim.doc)
            }
            // A rule counts from its project, and a skill from its own folder.
            _ if !is_reference || Standing::of(&claim.doc) == Standing::Portable => true,
            _ => !it.base.split('/').any(|name| name.starts_with('.')),
        });
        let refuted = readings.find_map(|reading| {
            let absence = self.absence(claim, &reading)?;
            let refutation = refutation(claim, &reading.path, &absence, Some(&reading.base));
            Some((reading, refutation))
        });
        refuted.ok_or(if self.is_ours(claim) {
            Reason::OpenList
        } else {
            Reason::ReadersProject
        })
    }

    fn absence(&self, claim: &Claim<Mention>, Reading { base, path }: &Reading) -> Option<Absence> {
        let (tree, folder, kind) = (
            &self.project.tree,
            paths::parent(path),
            paths::extension(path),
        );
        if matches!(claim.form, Form::Import | Form::Attached) {
            // A command's `@file` is in whatever project it is run in.
            let is_ours = Standing::of(&claim.doc) != Standing::Portable;
            let is_meant = is_ours && docs::is_markdown(path) && claim.framing.is_plain()
                || tree.is_folder(folder)
                    && (folder != base || is_ours && claim.framing.is_plain());
            return is_meant.then(|| Absence::of(self.project, path));
        }
        let is_stated = claim.framing.is_plain() && claim.form != Form::Argument;
        let fills_up =
            |name: &str| listed(OUTPUT_FOLDERS, name) || name.starts_with('.') && name != ".github";
        let is_open = folder == base
            || folder.split('/').any(fills_up)
            || fills_up(paths::name(path)) && kind.is_empty();
        let misspelt = || {
            Absence::misspelt(self.project, path).or_else(|| Absence::retyped(self.project, path))
        };
        if let Some(misspelt) = Some(()).filter(|()| !is_open).and_then(|()| misspelt()) {
            // TypeScript imports `./a.ts` as `./a.js`.
            let is_import = kind == "js" && claim.text().starts_with("./");
            let is_here = self.is_ours(claim) || docs::is_at_root(&claim.doc) && !is_common(path);
            return (!is_import && is_here && (is_stated || claim.framing.is_for_contributors()))
                .then_some(misspelt);
        }
        // If `src/kiln/` exists, `src/kiln/old/door.py` is about this repository although `old/` is
        // missing too.
        let reached = paths::ancestors(path)
            .find(|folder| tree.is_folder(folder))
            .unwrap_or_default();
        let listing = if paths::relative(base, reached).contains('/') {
            reached
        } else {
            folder
        };
        let has_its_kind = || {
            tree.under(listing)
                .iter()
                .any(|file| kind.is_empty() || paths::extension(&file.path) == kind)
        };
        let is_script = claim.form == Form::Run && paths::name(folder).starts_with("script");
        // A guide tells its reader of `src/util.ts` and `docs/notes/` in a project of their own.
        let is_shallow = !listing.contains('/');
        let may_be_the_readers = !claim.framing.is_for_contributors()
            && is_shallow
            && (kind.is_empty() || claim.framing.standing == Standing::Guide && !is_script);
        let is_listed =
            !is_open && !may_be_the_readers && (self.is_ours(claim) || is_script) && has_its_kind();
        let is_where_scripts_are = paths::name(folder) == "bin" && tree.is_folder(folder)
            || kind == "sh" && folder == base;
        let is_own_script =
            claim.form == Form::Run && claim.framing.is_for_contributors() && is_where_scripts_are;
        (is_stated && (is_listed || is_own_script)).then(|| Absence::unlisted(self.project, path))
    }
}
