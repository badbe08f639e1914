mod claims;
mod drawings;
mod index;
mod run_time;

use super::places::{Absence, may_exist, respelt};
use super::{Finding, Rule, Witness, readers, rule};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::docs::{self, Doc, Stance};
use crate::history::Edit;
use crate::project::{DocFile, Project};
use claims::{Claim, Form, Mention, has_extension};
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
const OUTPUT_FOLDERS: &str = "build dist out output target bin tmp temp log logs data cache coverage generated gen storage uploads";

impl Rule for Path {
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        claims::claims(doc)
    }

    fn words(claim: &Claim) -> Vec<&str> {
        claim.mentions().iter().filter_map(run_time::name).collect()
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        let mentions = claims.iter().flat_map(|(_, claim)| claim.mentions());
        let index = Index::new(&project.tree, mentions.map(|mention| mention.path.as_str()));
        let mut findings = Vec::new();
        for in_doc in claims.chunk_by(|a, b| a.0.path == b.0.path) {
            let mut judge = Judge {
                project,
                index: &index,
                doc: &in_doc[0].0.path,
                right: 0,
                wrong: 0,
            };
            let mut open = Vec::new();
            for (_, claim) in in_doc {
                match claim {
                    Claim::Drawing(entries) => {
                        findings.extend(drawings::check(project, &index, judge.doc, entries))
                    }
                    Claim::Mention(mention) => {
                        open.extend(judge.is_open(mention).then_some(mention))
                    }
                }
            }
            findings.extend(open.into_iter().filter_map(|mention| judge.judge(mention)));
            let mentions = in_doc.iter().flat_map(|(_, claim)| claim.mentions());
            let outside =
                mentions.filter(|it| index.ending_with(paths::name(&it.path)).next().is_none());
            findings
                .extend(outside.filter_map(|mention| run_time::judge(project, judge.doc, mention)));
        }
        findings
    }
}

/// Judges the mentions of one doc.
struct Judge<'a> {
    project: &'a Project,
    index: &'a Index<'a>,
    doc: &'a str,
    /// How many of the doc's longer paths are ours, and how many lead nowhere.
    right: usize,
    wrong: usize,
}

impl Judge<'_> {
    /// Each folder from which the mention may count, nearest first, with the path that it gives.
    fn readings(&self, mention: &Mention) -> impl Iterator<Item = (String, String)> {
        let bases = paths::ancestors(self.doc).filter_map(|base| paths::join(base, &mention.dir));
        let bases = bases.filter(|base| self.project.tree.is_folder(base));
        bases.filter_map(|base| paths::join(&base, &mention.path).map(|path| (base, path)))
    }

    fn is_open(&mut self, mention: &Mention) -> bool {
        let is_there = self
            .readings(mention)
            .any(|(_, path)| self.project.tree.contains(&path));
        if mention.form == Form::Caption {
            return false;
        }
        let is_telling = mention.path.trim_end_matches('/').contains('/')
            && (is_there || has_extension(&mention.path));
        if is_telling && mention.stance == Stance::Stated {
            let is_found = is_there || self.namesake(mention).is_some();
            *(if is_found {
                &mut self.right
            } else {
                &mut self.wrong
            }) += 1;
        }
        !is_there && (mention.stance < Stance::Elsewhere || mention.form == Form::Import)
    }

    fn namesake<'s>(&'s self, mention: &'s Mention) -> Option<&'s str> {
        self.index
            .ending_with(mention.path.trim_end_matches('/').trim_start_matches("../"))
            .next()
    }

    /// Is the doc, at this place, about this repository and not about the reader's?
    fn is_ours(&self, mention: &Mention) -> bool {
        mention.is_inside
            || self.right > self.wrong && self.right >= 2
            || mention.locates && !self.doc.contains('/')
    }

    fn judge(&self, mention: &Mention) -> Option<Finding> {
        let is_bare = !mention.path.trim_end_matches('/').contains('/')
            && mention.form != Form::Import
            && !(mention.span.text.starts_with("./") && has_extension(&mention.path));
        let (base, path, absence) = if is_bare {
            self.deleted_name(mention)
        } else {
            self.deleted_path(mention)
                .or_else(|| self.never_there(mention))
        }?;
        let mut readings = self
            .readings(mention)
            .map(|(_, path)| path)
            .chain([path.clone()]);
        if readings.any(|path| may_exist(self.project, &path) || self.index.has_stem(&path)) {
            return None;
        }
        Some(finding(self.doc, mention, &path, absence, Some(&base)))
    }

    fn deleted_path(&self, mention: &Mention) -> Option<(String, String, Absence)> {
        let history = self.project.history();
        let exact = self
            .readings(mention)
            .find_map(|(base, path)| Some((history.deletion(&path)?, base, path)));
        let has_namesake = self.namesake(mention).is_some();
        let is_exact = exact.is_some();
        let (deletion, base, path) =
            exact.or_else(|| self.deleted_ending(mention).filter(|_| !has_namesake))?;
        let is_near = mention.is_inside || self.project.tree.is_folder(paths::parent(&path));
        let is_plain = is_exact
            && is_near
            && !has_namesake
            && mention.stance == Stance::Stated
            && self.is_ours(mention);
        // A path that was written down after its file had gone may well mean another one.
        let is_meant = is_plain
            || self.was_written_before(&deletion, mention)
                && (self.is_ours(mention) || !is_common(&path) && !has_namesake);
        let absence = is_meant.then(|| Absence::deleted(self.project, &path, &deletion))?;
        // The reader may be meant to make such a file anew, unless ours plainly moved.
        let is_portable = readers::is_portable(self.doc);
        let is_expected = match mention.stance {
            Stance::Stated => !(is_portable && mention.form == Form::Argument),
            Stance::Example => {
                !is_portable
                    && (absence.meant.is_some() || mention.is_inside || mention.form == Form::Run)
            }
            _ => !is_portable && absence.meant.is_some(),
        };
        is_expected.then_some((base, path, absence))
    }

    fn deleted_name(&self, mention: &Mention) -> Option<(String, String, Absence)> {
        if self.namesake(mention).is_some() || run_time::is_used(self.project, mention) {
            return None;
        }
        let (deletion, base, path) = self.deleted_ending(mention)?;
        let is_beside = paths::is_within(self.doc, &base);
        let is_stated = mention.stance == Stance::Stated
            || mention.stance == Stance::Example && mention.is_inside;
        let is_distinct =
            !is_common(&path) && has_extension(&path) && !mention.path.starts_with('.');
        let is_meant = is_stated
            && (self.is_ours(mention)
                && (is_beside && (mention.is_inside || !is_common(&path)) || is_distinct)
                || is_distinct && !self.doc.contains('/'));
        let absence = (is_meant && self.was_written_before(&deletion, mention))
            .then(|| Absence::deleted(self.project, &path, &deletion))?;
        Some((base, path, absence))
    }

    /// The newest deletion of a path that ends as the mention does, with the rest as its base.
    fn deleted_ending(&self, mention: &Mention) -> Option<(Edit, String, String)> {
        let end = mention.path.trim_end_matches('/');
        self.project
            .history()
            .deletions_named(paths::name(end))
            .find_map(|deletion| {
                let (base, path) = paths::upwards(&deletion.path).find_map(|path| {
                    let start = path
                        .strip_suffix(end)
                        .filter(|start| start.is_empty() || start.ends_with('/'))?;
                    Some((start.trim_end_matches('/').to_owned(), path.to_owned()))
                })?;
                // A fixture or an example stands for a file of the reader's.
                let is_own = Role::of(&deletion.path) == Role::Product
                    && !base.contains("template")
                    || mention.is_inside
                    || paths::is_within(&base, paths::parent(self.doc))
                        && self.doc.contains('/')
                        && Role::of(self.doc) != Role::Docs;
                is_own.then_some((deletion, base, path))
            })
    }

    fn was_written_before(&self, deletion: &Edit, mention: &Mention) -> bool {
        self.project
            .history()
            .held_before(deletion, self.doc, &mention.span.text)
    }

    fn never_there(&self, mention: &Mention) -> Option<(String, String, Absence)> {
        let tree = &self.project.tree;
        if mention.form == Form::Import {
            let (base, path) = self
                .readings(mention)
                .next()
                .filter(|_| !docs::is_placeholder(&mention.path))?;
            let is_meant = docs::is_markdown(&path) && mention.stance == Stance::Stated
                || tree.is_folder(paths::parent(&path));
            return is_meant.then(|| (base, path.clone(), Absence::of(self.project, &path)));
        }
        let is_own_run = mention.form == Form::Run && mention.is_inside;
        let is_concrete = has_extension(&mention.path)
            || mention.path.ends_with('/')
            || is_own_run && mention.path.contains('/');
        let is_stated = mention.stance == Stance::Stated && mention.form != Form::Argument;
        if !is_concrete
            || docs::is_placeholder(&mention.path)
            || self.namesake(mention).is_some()
            || mention.path.starts_with("../")
        {
            return None;
        }
        self.readings(mention).find_map(|(base, path)| {
            let folder = paths::parent(&path);
            let is_open = folder == base
                || folder.split('/').any(|name| {
                    listed(OUTPUT_FOLDERS, name) || name.starts_with('.') && name != ".github"
                });
            let misspelt = Absence::misspelt(self.project, &path)
                .or_else(|| Absence::retyped(self.project, &path));
            if let Some(misspelt) = misspelt.filter(|_| !is_open) {
                let is_import = path.ends_with(".js") && mention.span.text.starts_with("./");
                let is_meant = !is_import
                    && (is_stated || mention.is_inside)
                    && (self.is_ours(mention) || !self.doc.contains('/') && !is_common(&path));
                return is_meant.then_some((base, path, misspelt));
            }
            let kind = paths::extension(&path);
            // Two real folders deep, the way is plainly ours even if its end has gone too.
            let reached = paths::ancestors(&path)
                .find(|folder| tree.is_folder(folder))
                .unwrap_or_default();
            let listing = if paths::relative(&base, reached).contains('/') {
                reached
            } else {
                folder
            };
            let has_its_kind = tree
                .under(listing)
                .iter()
                .any(|file| kind.is_empty() || paths::extension(&file.path) == kind);
            let is_script = mention.form == Form::Run && paths::name(folder).starts_with("script");
            let is_in_bin = paths::name(folder) == "bin" && tree.is_folder(folder);
            let is_own_script = is_own_run && (is_in_bin || kind == "sh" && folder == base);
            let is_listed = !is_open && has_its_kind && (self.is_ours(mention) || is_script);
            let is_meant = is_stated && (is_listed || is_own_script);
            is_meant.then(|| (base, path.clone(), Absence::unlisted(self.project, &path)))
        })
    }
}

fn is_common(path: &str) -> bool {
    listed(COMMON_STEMS, &paths::stem(path).to_lowercase())
}

/// With a `base`, the path that is meant is suggested, as it would be written from there.
fn finding(
    doc: &str,
    mention: &Mention,
    path: &str,
    absence: Absence,
    base: Option<&str>,
) -> Finding {
    let suggestion = absence.meant.as_ref().zip(base).map(|(meant, base)| {
        let base = if paths::is_within(meant, base) || paths::is_within(doc, base) {
            base
        } else {
            ""
        };
        respelt(&mention.span.text, base, meant)
    });
    let verb = if absence.witness == Witness::History {
        "no longer exists"
    } else {
        "does not exist"
    };
    let finding = Finding::new(
        doc,
        &mention.span,
        format!("`{path}` {verb}"),
        absence.witness,
        absence.evidence,
    );
    finding.label(absence.label).suggest(suggestion)
}
