//! A path that a commit moved or deleted, unless the doc means another file of that name.

use super::claims::{Form, Mention, has_extension};
use super::judge::{Judge, Reading, is_bare, is_common, refutation};
use super::run_time;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::syntax::Language;
use crate::docs::{self, Claim, Mood, Owner, Standing};
use crate::history::Edit;
use crate::rules::resolve::Absence;
use crate::witness::{Reason, Refutation};

impl Judge<'_> {
    pub fn deleted(
        &self,
        claim: &Claim<Mention>,
        deletion: &Edit,
        reading: Reading,
        is_exact: bool,
    ) -> Result<(Reading, Refutation), Reason> {
        let Reading { base, path } = &reading;
        let absence = Absence::deleted(self.project, path, deletion);
        let has_moved = absence.meant.is_some();
        let is_deep = claim.path.trim_end_matches('/').matches('/').count() > 1;
        // A dotfile or a folder that is named alone is as likely the reader's.
        let is_lone = !claim.path.trim_end_matches('/').contains('/');
        let is_distinct = is_deep
            || !is_common(path)
                && (!is_lone || has_extension(path) && !claim.path.starts_with('.'));
        let is_at_home = self.is_ours(claim)
            && (!is_lone
                || paths::is_within(&claim.doc, base)
                    && (claim.framing.is_for_contributors()
                        || has_extension(path) && !claim.path.starts_with('.')));
        // Every project that builds with Gradle or Maven has these.
        let is_a_wrapper =
            listed("gradlew mvnw", path) && claim.framing.standing == Standing::Guide;
        let is_run_here = is_exact
            && (claim.form == Form::Run
                || claim.form == Form::Argument && docs::is_at_root(&claim.doc));
        // An action's manual is about its users' workflows.
        let is_a_users_workflow = path.starts_with(".github/")
            && !claim.framing.is_for_contributors()
            && ["action.yml", "action.yaml"]
                .iter()
                .any(|it| self.project.tree.contains(it));
        Reason::ReadersProject.when(is_a_wrapper || is_a_users_workflow)?;
        Reason::CommonName.when(self.may_be_a_namesake(claim, deletion, is_exact))?;
        Reason::CommonName.unless(is_distinct || is_at_home || is_run_here)?;
        Reason::MayExist.when(is_lone && run_time::is_used(self.project, claim))?;
        Reason::MayExist.when(self.was_a_built_program(deletion, path))?;
        // Git keeps no empty folder.
        Reason::MayExist.when(listed("tmp temp scratch", paths::name(path)))?;
        // The reader may be meant to make such a file anew, unless ours plainly moved.
        Reason::ToBeMade.when(claim.framing.mood == Mood::ToBeMade && !has_moved)?;
        // The file that moved may be an old copy, and the doc may mean the one in use.
        let mut namesakes = self
            .project
            .tree
            .ending_with(claim.path.trim_end_matches('/'));
        let has_rival = namesakes.any(|other| Some(other) != absence.meant.as_deref());
        let refutation = refutation(claim, path, &absence, Some(base)).sure_if(!has_rival);
        // A path that was written down after its file had gone may well mean another one.
        let is_near =
            claim.framing.is_for_contributors() || self.project.tree.is_folder(paths::parent(path));
        let is_plain = is_exact
            && is_near
            && is_at_home
            && !is_bare(claim)
            && claim.framing.is_plain()
            && claim.form != Form::Passing;
        let is_sure = is_plain && self.namesake(claim).is_none();
        Ok((
            reading,
            if is_sure {
                refutation
            } else {
                refutation.if_mentioned_before()
            },
        ))
    }

    /// Was it a compiled program, such as `./kiln`? One that was committed by mistake and then
    /// deleted is still built by whoever follows the doc.
    fn was_a_built_program(&self, deletion: &Edit, path: &str) -> bool {
        let is_text = || {
            let old = self.project.tree.version(path, deletion.old);
            let mut read = self.project.per_file("is text", &[&old], |_, _| Ok(()));
            read.pop().is_some_and(|it| it.is_ok())
        };
        deletion.path == path && paths::extension(path).is_empty() && !is_text()
    }

    /// Could the doc mean another file of this name? "Edit `client.json`" is about the reader's
    /// file, and not our deleted `dev/users/client.json`. And `.kiln/firing.json` may be what the
    /// tool writes in any project, of which ours only had a copy.
    fn may_be_a_namesake(&self, claim: &Claim<Mention>, deletion: &Edit, is_exact: bool) -> bool {
        let framing = claim.framing;
        if is_bare(claim) && !is_exact && framing.mood == Mood::Example {
            return true;
        }
        if claim.form == Form::Run
            || framing.is_for_contributors() && framing.owner == Owner::Project
        {
            return false;
        }
        let name = paths::name(&claim.path);
        let is_beside = paths::is_within(&deletion.path, paths::parent(&claim.doc))
            && !docs::is_at_root(&claim.doc);
        let is_tools = deletion.path.starts_with('.')
            && !deletion.path.starts_with(".github/")
            && deletion.path.contains('/');
        let is_aid = (is_tools || Role::of(&deletion.path) == Role::Test)
            && (!is_exact
                || framing.owner == Owner::Reader
                || run_time::is_spelled(self.project, claim));
        if is_aid
            && !is_beside
            && !claim.locates
            && !paths::is_within(
                &claim.doc,
                deletion.path.split('/').next().unwrap_or_default(),
            )
        {
            return true;
        }
        if !is_bare(claim) {
            // In a guide's sample, `src/math.sh` is whatever the reader has there.
            let is_shallow =
                claim.path.matches('/').count() < 2 && framing.standing == Standing::Guide;
            return claim.form == Form::Passing
                && (is_shallow || listed("txt csv", paths::extension(name)));
        }
        let is_data = Language::of(name).is_none_or(|language| !language.is_program());
        let is_its_twin = |other: Edit| {
            other.depth == deletion.depth
                && other.path != deletion.path
                && paths::name(&other.path) == name
        };
        let is_a_kind = self
            .project
            .history()
            .deletions_named(name)
            .any(is_its_twin);
        let is_vague = match is_data {
            true => !docs::is_doc(name) && !paths::stem(name).contains(['.', '-']),
            false => claim.form == Form::Passing,
        };
        // A file at the root, such as `tsconfig.json`, is mostly a tool's settings, of which the
        // reader has their own.
        let stem = paths::stem(name);
        let is_a_variant = is_data
            && stem
                .rsplit_once('.')
                .is_some_and(|(kind, _)| is_common(kind));
        let is_a_script =
            !is_data && !stem.contains('.') && !is_common(name) && docs::is_at_root(&claim.doc);
        let is_at_any_root = docs::is_at_root(&deletion.path)
            && !(docs::is_doc(name) || claim.locates || is_a_variant || is_a_script);
        is_at_any_root
            || framing.owner == Owner::Reader
            || !is_exact && !is_beside && (is_a_kind || is_vague)
    }

    /// The newest deletion of a path that ends as the mention does, with the rest as its base.
    pub fn deleted_ending(&self, claim: &Claim<Mention>) -> Option<(Edit, Reading)> {
        let end = claim.path.trim_end_matches('/');
        self.project
            .history()
            .deletions_named(paths::name(end))
            .find_map(|deletion| {
                let reading = paths::upwards(&deletion.path).find_map(|path| {
                    let start = path
                        .strip_suffix(end)
                        .filter(|start| start.is_empty() || start.ends_with('/'))?;
                    Some(Reading {
                        base: start.trim_end_matches('/').to_owned(),
                        path: path.to_owned(),
                    })
                })?;
                // A fixture or an example stands for a file of the reader's, except in the doc beside it.
                let is_product =
                    Role::of(&deletion.path) == Role::Product && !reading.base.contains("template");
                let is_beside = paths::is_within(&reading.base, paths::parent(&claim.doc))
                    && !docs::is_at_root(&claim.doc)
                    && Role::of(&claim.doc) != Role::Docs;
                (is_product || is_beside || claim.framing.is_for_contributors())
                    .then_some((deletion, reading))
            })
    }
}
