mod addresses;
mod claims;
mod drawings;
mod index;
mod run_time;
mod scopes;

use super::resolve::{Absence, may_exist, respelt, starting_with};
use super::{Rule, rule};
use crate::base::names::parts;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::syntax::Language;
use crate::docs::{self, Claim, Doc, Mood, Owner, Standing};
use crate::history::Edit;
use crate::project::Project;
use crate::witness::{Evidence, Reason, Refutation, Verdict, Witness, holds};
use claims::{Form, Mention, has_extension};
use index::Index;

rule! {
    /// A doc names a file or a folder that is not there.
    ///
    /// Paths are read from code spans, prose, commands, tree drawings and the `@imports` of agent
    /// files. One may count from the doc's folder, from any folder above it or from an earlier `cd`,
    /// or be only the end of a real path.
    ///
    /// The usual witness is the commit that moved or deleted it. A path that never existed is
    /// reported only if it leads into a folder that does, and the text states that it is there.
    ///
    /// ```markdown
    /// Brightness logic lives in `src/light/dimmer.ts`.   <!-- now src/light/brightness.ts -->
    /// ```
    ///
    /// A web address into this repository's `main` or `master` is a path too, where a manifest says
    /// which repository this is. So is a glob in the `paths:`, `globs:` or `applyTo:` of an agent's
    /// rule, once a commit has taken away all that it matched.
    ///
    /// A file that the product reads or writes when it runs is reported where a commit renamed it in
    /// the code, or where the code spells it with other hyphens.
    ///
    /// Left alone: what git ignores, globs and placeholders, examples, files that are to be created
    /// or are said to be gone, and paths in the reader's own project.
    Path = "path"
}

/// Names that every project, or the reader's, may have.
const COMMON_STEMS: &str = "index main app config settings package package-lock tsconfig readme claude agents gemini skill \
    docker-compose compose mkdocs tox eslint.config vite.config webpack.config requirements setup pyproject cargo server test example mod lib utils types schema manifest";
/// Folders that fill up when the program runs or is built.
const OUTPUT_FOLDERS: &str = "build dist out output target bin tmp temp log logs data cache coverage generated gen storage uploads scratch";

impl Rule for Path {
    type What = Mention;
    const SUBJECT: super::Subject = super::Subject::Place;

    fn claims(doc: &Doc) -> Vec<Claim<Mention>> {
        claims::claims(doc)
    }

    fn words(claim: &Claim<Mention>) -> Vec<&str> {
        vec![
            paths::stem(claim.path.trim_end_matches('/')),
            paths::name(claim.text()),
        ]
    }

    fn judge(project: &Project, claims: &[Claim<Mention>]) -> Vec<Verdict> {
        let index = Index::new(
            &project.tree,
            claims.iter().map(|claim| claim.path.as_str()),
        );
        let file_names = run_time::tracer(project);
        let addresses = addresses::Addresses::new(project, claims);
        let mut verdicts = Vec::new();
        for in_doc in claims.chunk_by(|a, b| a.doc == b.doc) {
            let judge = Judge::new(project, &index, in_doc);
            for group in in_doc.chunk_by(|a, b| a.form == b.form) {
                let in_tree = match group[0].form {
                    Form::Drawn(_) => drawings::judge(project, &index, group),
                    Form::Scope => {
                        verdicts.extend(scopes::judge(project, group));
                        continue;
                    }
                    Form::Address => {
                        verdicts.extend(group.iter().map(|claim| addresses.verdict(claim)));
                        continue;
                    }
                    _ => group.iter().map(|claim| judge.verdict(claim)).collect(),
                };
                verdicts.extend(group.iter().zip(in_tree).map(|(claim, verdict)| {
                    let is_in_no_tree =
                        index.ending_with(paths::name(&claim.path)).next().is_none();
                    verdict.or_else(|reason| {
                        run_time::judge(project, &file_names, claim)
                            .filter(|_| is_in_no_tree)
                            .ok_or(reason)
                    })
                }));
            }
        }
        verdicts
    }
}

/// Judges the mentions of one doc.
struct Judge<'a> {
    project: &'a Project,
    index: &'a Index<'a>,
    /// Most of the doc's longer paths are ours, so it is about this repository.
    has_true_neighbours: bool,
}

/// The folder from which a mention counts, and the path that it then names.
struct Reading {
    base: String,
    path: String,
}

impl<'a> Judge<'a> {
    fn new(project: &'a Project, index: &'a Index, claims: &[Claim<Mention>]) -> Self {
        let judge = Self {
            project,
            index,
            has_true_neighbours: false,
        };
        let stated = claims.iter().filter(|it| {
            it.framing.is_plain()
                && !is_bare(it)
                && !matches!(
                    it.form,
                    Form::Drawn(_) | Form::Passing | Form::Scope | Form::Address
                )
        });
        let (mut right, mut wrong) = (0, 0);
        for claim in stated {
            let is_found = judge.found(claim).is_some() || judge.namesake(claim).is_some();
            right += usize::from(is_found);
            wrong += usize::from(!is_found && has_extension(&claim.path));
        }
        Self {
            has_true_neighbours: right > wrong && right >= 2,
            ..judge
        }
    }

    /// Nearest first.
    fn readings(&self, claim: &Claim<Mention>) -> impl Iterator<Item = Reading> {
        let bases = paths::ancestors(&claim.doc).filter_map(|base| paths::join(base, &claim.dir));
        let bases = bases.filter(|base| self.project.tree.is_folder(base));
        bases.filter_map(|base| paths::join(&base, &claim.path).map(|path| Reading { base, path }))
    }

    fn found(&self, claim: &Claim<Mention>) -> Option<Reading> {
        self.readings(claim)
            .find(|it| self.project.tree.contains(&it.path))
    }

    fn namesake<'s>(&'s self, claim: &'s Mention) -> Option<&'s str> {
        self.index
            .ending_with(claim.path.trim_end_matches('/').trim_start_matches("../"))
            .next()
    }

    /// Is the doc, at this place, about this repository and not about the reader's?
    fn is_ours(&self, claim: &Claim<Mention>) -> bool {
        let is_about_us = claim.framing.is_for_contributors()
            || self.has_true_neighbours
            || claim.locates && docs::is_at_root(&claim.doc);
        is_about_us && claim.framing.owner == Owner::Project
    }

    fn verdict(&self, claim: &Claim<Mention>) -> Verdict {
        let is_import = claim.form == Form::Import;
        Reason::AnothersName.when(is_import && !self.is_for_agents(&claim.doc))?;
        if let Some(reading) = self.found(claim) {
            return match self.import_from_elsewhere(claim, &reading) {
                Some(refutation) => refutation.into(),
                None => holds(Evidence::path(&reading.path)),
            };
        }
        let history = self.project.history();
        let exact = self
            .readings(claim)
            .find_map(|it| Some((history.deletion(&it.path)?, it)));
        let is_exact = exact.is_some();
        let namesake = self.namesake(claim);
        // "`util.py`" is still true of a file that moved, and "`src/util.py`" is not.
        let has_moved_away = is_exact && (!is_bare(claim) || claim.form == Form::Run);
        if let Some(path) = namesake.filter(|_| !has_moved_away) {
            return holds(Evidence::path(path));
        }
        let (reading, refutation) = match exact.or_else(|| self.deleted_ending(claim)) {
            Some((deletion, reading)) => self.deleted(claim, &deletion, reading, is_exact)?,
            None => self.never_there(claim)?,
        };
        // A module is named as code imports it, and a sample is to be copied.
        let may_be = |path: &str| {
            may_exist(self.project, path)
                || starting_with(self.project, &format!("{path}."))
                    .next()
                    .is_some()
        };
        Reason::MayExist
            .when(may_be(&reading.path) || self.readings(claim).any(|it| may_be(&it.path)))?;
        refutation.into()
    }

    fn is_for_agents(&self, doc: &str) -> bool {
        docs::is_agent_file(doc) || self.project.doc(doc).is_some_and(|it| it.is_imported)
    }

    /// In a folder that an agent may be started in, `@path` from the root still tells it what to
    /// read. A hidden folder's file is meant to be loaded, and its import counts only from there.
    fn import_from_elsewhere(&self, claim: &Claim<Mention>, found: &Reading) -> Option<Refutation> {
        let folder = paths::parent(&claim.doc);
        let is_dead = claim.form == Form::Import
            && docs::follows_imports(&claim.doc)
            && paths::name(folder).starts_with('.')
            && found.base != folder;
        let message = format!("the import `{}` loads nothing", claim.path);
        is_dead.then(|| {
            Refutation::slip(
                message,
                &paths::relative(folder, &found.path),
                Evidence::path(&found.path),
            )
            .label(format!("an import counts from `{folder}/`"))
        })
    }

    fn deleted(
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
        let is_run_here = is_exact
            && (claim.form == Form::Run
                || claim.form == Form::Argument && docs::is_at_root(&claim.doc));
        Reason::CommonName.when(self.may_be_a_namesake(claim, deletion, is_exact))?;
        Reason::CommonName.unless(is_distinct || is_at_home || is_run_here)?;
        Reason::MayExist.when(is_lone && run_time::is_used(self.project, claim))?;
        Reason::MayExist.when(self.was_a_built_program(deletion, path))?;
        // Git keeps no empty folder.
        Reason::MayExist.when(listed("tmp temp scratch", paths::name(path)))?;
        // The reader may be meant to make such a file anew, unless ours plainly moved.
        Reason::ToBeMade.when(claim.framing.mood == Mood::ToBeMade && !has_moved)?;
        // The file that moved may be an old copy, and the doc may mean the one in use.
        let mut namesakes = self.index.ending_with(claim.path.trim_end_matches('/'));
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

    /// One that was committed by mistake is built anew by whoever follows the doc.
    fn was_a_built_program(&self, deletion: &Edit, path: &str) -> bool {
        let is_text = || {
            let old = self.project.tree.version(path, deletion.old);
            let mut read = self.project.per_file("is text", &[&old], |_, _| Ok(()));
            read.pop().is_some_and(|it| it.is_ok())
        };
        deletion.path == path && paths::extension(path).is_empty() && !is_text()
    }

    /// A name alone may be that of any such file: the reader's settings, or what a program printed.
    /// And a project that uses its own tool has the same files as its users.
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
        // The root holds the project's settings for its tools, and a reader has their own.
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
    fn deleted_ending(&self, claim: &Claim<Mention>) -> Option<(Edit, Reading)> {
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

    fn never_there(&self, claim: &Claim<Mention>) -> Result<(Reading, Refutation), Reason> {
        // "Add `tools/tool_name.rb`."
        let has_a_blank = parts(&claim.path).any(|word| word.eq_ignore_ascii_case("name"));
        Reason::Placeholder.when(has_a_blank || docs::is_placeholder(&claim.path))?;
        // The product looks for it in the user's project.
        Reason::MayExist
            .when(claim.path.starts_with('.') && run_time::is_spelled(self.project, claim))?;
        let is_own_run = claim.form == Form::Run && claim.framing.is_for_contributors();
        let is_concrete = has_extension(&claim.path) || claim.path.ends_with('/') || is_own_run;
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
        // Two real folders deep, the way is plainly ours even if its end has gone too.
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

/// Only a name, which may be of a file in any folder.
fn is_bare(claim: &Claim<Mention>) -> bool {
    let is_located = matches!(claim.form, Form::Import | Form::Attached)
        || claim.text().starts_with("./") && has_extension(&claim.path);
    !claim.path.trim_end_matches('/').contains('/') && !is_located
}

fn is_common(path: &str) -> bool {
    listed(COMMON_STEMS, &paths::stem(path).to_lowercase())
}

/// With a `base`, the path that is meant is suggested, as it would be written from there.
fn refutation(
    claim: &Claim<Mention>,
    path: &str,
    absence: &Absence,
    base: Option<&str>,
) -> Refutation {
    let suggestion = absence.meant.as_ref().zip(base).map(|(meant, base)| {
        let is_in_reach = paths::is_within(meant, base) || paths::is_within(&claim.doc, base);
        respelt(claim.text(), if is_in_reach { base } else { "" }, meant)
    });
    let verb = if absence.witness == Witness::History {
        "no longer exists"
    } else {
        "does not exist"
    };
    absence
        .refutation(format!("`{path}` {verb}"))
        .suggest(suggestion)
        .sure_if(absence.is_sure)
}
