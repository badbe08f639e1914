//! Finds the commit that removed a name, with no knowledge of any library. It is enough that a
//! removed line declared the name, used it as a key, registered it as a string or read it as a
//! variable, and that no product code has it now.

use std::rc::Rc;

use super::gone::{Gone, is_borrowable, is_meant, looks_foreign};
use super::neighbours::is_closed;
use super::{Evidence, Reason, Refutation, Removal, Tracer, departure, joined};
use crate::base::memo::Memo;
use crate::base::names::{parts, shared_parts};
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::cache::Sections;
use crate::code::declared::{Declarations, Declared};
use crate::code::options::is_shouted;
use crate::code::symbols::{Kind, Presence, is_word_list};
use crate::code::syntax::Language;
use crate::code::{SourceFile, Word, app};
use crate::docs::Setting;
use crate::history::Edit;
use crate::project::Project;
use crate::repo::Id;
use crate::world::sites::Generator;
use crate::world::variables::is_well_known;

/// In a hunk of at most this many lines, the new name took the old one's place whatever it is.
const SMALL_HUNK: usize = 2;

const DATA_ENTRIES: usize = 40;

/// The names that the project calls its own, now and in its history.
pub struct OwnNames<'a> {
    project: &'a Project,
    tracer: Tracer<'a>,
    versions: Rc<Versions<'a>>,
}

/// What the versions of files declare, each looked up once.
struct Versions<'a>(&'a Project, Memo<(String, Id), Option<Declarations>>);

impl Versions<'_> {
    fn declared(&self, path: &str, id: Id) -> Option<Declarations> {
        self.1.get(&(path.to_owned(), id), || {
            let version = self.0.tree.version(path, id);
            let mut read = self.0.scan("declared", &[&version], Declarations::pack);
            Some(Declarations(Sections(read.pop()?.ok()?)))
        })
    }
}

impl<'a> OwnNames<'a> {
    pub fn new(project: &'a Project) -> Self {
        let versions = Rc::new(Versions(project, Memo::default()));
        let shared = versions.clone();
        let peers = move |path: &str, id, class: &str| {
            let all = shared.declared(path, id)?;
            let mut peers: Vec<_> = all.of_class(class).map(|it| (it.name, it.line)).collect();
            peers.sort_unstable();
            Some(peers)
        };
        Self {
            project,
            tracer: Tracer::of_versions(project, Box::new(peers)),
            versions,
        }
    }

    /// Does code have the name, other than in a comment or a message? A test or an example counts
    /// only if it defines the name, since a mere use may be as stale as the doc. A migration never
    /// counts.
    pub fn is_held(&self, word: Word) -> bool {
        let holds = |file: &&SourceFile| {
            let least = if file.role == Role::Product {
                Presence::Quoted
            } else {
                Presence::Defined
            };
            file.presence(word) >= least
                && !is_word_list(&file.path)
                && !app::is_a_past_migration(&file.path)
        };
        let code = self.project.code();
        (code.any_with(word, |files| files.into_iter().find(holds))).is_some()
    }

    /// Is a file or a folder called so? A doc is often named after what it describes.
    pub fn is_in_a_path(&self, name: &str) -> bool {
        // The task `test:unit` may be the file `test/unit`.
        self.project.has_in_a_path(Word::new(name)) || name.contains(':') && self.is_a_path(name)
    }

    fn is_a_path(&self, task: &str) -> bool {
        let end = format!("/{}", task.replace(':', "/"));
        [end.clone(), end + ".sh"].iter().any(|end| {
            let mut places = self.project.tree.named(paths::name(end));
            places.any(|place| place.ends_with(end))
        })
    }

    /// The declaration that a doc's name stood for, if no code holds the name any more.
    pub fn vanished(&self, written: &str, setting: &Setting) -> Result<Gone, Reason> {
        let gone = self.removal(written, |old| is_meant(written, setting, old))?;
        Reason::MayHaveMoved
            .when(self.is_in_a_path(written) || self.stays_in_the_schema(written, &gone.removal))?;
        let is_declared = matches!(
            gone.declared.kind,
            Kind::Value | Kind::Type | Kind::Function | Kind::Member
        );
        Reason::AnothersName.when(is_well_known(written) && !is_declared)?;
        Reason::MadeAtRunTime.when(gone.heir.is_none() && self.may_be_joined(written))?;
        Reason::MayHaveMoved.when(self.stays_in_a_sample(written, &gone.removal))?;
        Reason::MadeAtRunTime.when(
            self.is_made_by_reflection(written, &gone.removal)
                || self.is_now_a_property(written, &gone.removal),
        )?;
        Reason::MayHaveMoved
            .when(gone.heir.is_none() && self.is_still_called(written, &gone.removal))?;
        // A long list of strings is data: the models of a vendor, the entries of an index.
        Reason::AnothersName
            .when(gone.may_be_borrowed() && gone.removal.others() >= DATA_ENTRIES)?;
        Ok(gone)
    }

    /// The newest edit that took away a declaration of the name which `is_meant` accepts.
    pub fn removal(
        &self,
        name: &str,
        is_meant: impl Fn(&Declared) -> bool,
    ) -> Result<Gone, Reason> {
        let word = Word::new(name);
        let removed = |edit: Edit| {
            let old = self.versions.declared(&edit.path, edit.old)?;
            let declared = old.named(word).find(|old| is_meant(old))?;
            (!self.was_a_copy(&edit)).then_some(())?;
            Some((
                self.tracer
                    .removal_by(edit, &declared.name, &declared.class())?,
                declared,
            ))
        };
        let mut removals = self
            .project
            .history()
            .edits_dropping(name)
            .filter(|edit| !only_repeats_names(&edit.path))
            .filter_map(removed)
            .peekable();
        let depth = removals.peek().ok_or(Reason::NoWitness)?.0.edit.depth;
        // If the commit removed it from several files, prefer a real declaration to a string, and
        // then a rename to a plain removal.
        let in_commit = removals.take_while(|(removal, _)| removal.edit.depth == depth);
        let surest = in_commit.min_by_key(|(removal, declared)| {
            (is_borrowable(declared.kind), removal.successor.is_none())
        });
        let (removal, declared) = surest.ok_or(Reason::NoWitness)?;
        Reason::MayHaveMoved.when(
            removal.successor.is_none()
                && removal.went_to_a_library(self.project, is_borrowable(declared.kind)),
        )?;
        let heir = self
            .tracer
            .heir(&removal, |name| self.current(name, &declared));
        let heir = heir.filter(|(name, _)| self.is_likely_heir(&removal, &declared, name));
        Ok(Gone {
            declared,
            removal,
            heir,
        })
    }

    /// A name whose declaration is not understood, such as `EXPORT(cellToVertex)(…)`. It is still
    /// reported if the doc lists it among names that the code has, and the file that lost it had
    /// those too.
    pub fn left_its_list(&self, name: &str, neighbours: &[Word]) -> Option<Refutation> {
        const FEWEST_NEIGHBOURS: usize = 2;
        let (held, lacking): (Vec<Word>, Vec<_>) =
            neighbours.iter().partition(|it| self.is_held(**it));
        let is_ours = is_closed(held.len(), lacking.len(), FEWEST_NEIGHBOURS);
        (is_ours
            && !looks_foreign(name)
            && !is_well_known(name)
            && !self.is_in_a_path(name)
            && !self.may_be_joined(name))
        .then_some(())?;
        let had_the_list = |edit: &Edit| {
            self.project
                .code_at(&edit.path, edit.old)
                .is_some_and(|old| {
                    let shared = held.iter().filter(|it| old.mentions(**it)).count();
                    old.presence(name) >= Presence::Quoted
                        && shared >= FEWEST_NEIGHBOURS
                        && shared * 2 >= held.len()
                })
        };
        let edit = self.project.history().edits_dropping(name).next();
        let edit = edit
            .filter(|it| it.new.is_some() && !only_repeats_names(&it.path) && had_the_list(it))?;
        (!departure::is_a_trade(self.project, &edit, false)).then(|| {
            let message =
                format!("the code no longer has `{name}`, though it has the names listed with it");
            Refutation::removed(message, &edit, None).if_mentioned_before()
        })
    }

    /// A folder of this name that a commit deleted: a package, a module or a skill.
    pub fn deleted_folder(&self, name: &str) -> Option<Refutation> {
        let mut deletions = self.project.history().deletions_named(name);
        let edit = deletions.find(|edit| {
            Role::of(&edit.path) == Role::Product && paths::name(paths::parent(&edit.path)) == name
        })?;
        let message = format!("the package `{name}` no longer exists");
        let folder = Evidence::path(paths::parent(&edit.path));
        (!self.is_in_a_path(name))
            .then(|| Refutation::history(message, "removed", &edit, folder).if_mentioned_before())
    }

    /// Was the file deleted, while one of its name and content is still here?
    fn was_a_copy(&self, edit: &Edit) -> bool {
        let namesakes = || self.project.tree.files_named(paths::name(&edit.path));
        edit.new.is_none() && namesakes().any(|it| it.id() == edit.old)
    }

    /// Where this name is declared today, as the same class of thing as the one that went.
    fn current(&self, name: &str, gone: &Declared) -> Option<Evidence> {
        const MOST_HOLDERS: usize = 16;
        let mut files = self.project.code().mentioning(name);
        files.retain(|file| file.role == Role::Product);
        files.order_by_key(|file| file.presence(name) < Presence::Literal);
        files.into_iter().take(MOST_HOLDERS).find_map(|file| {
            let all = self.versions.declared(&file.path, file.id())?;
            let now = all
                .named(Word::new(name))
                .find(|now| now.name == name && now.class() == gone.class())?;
            Some(Evidence::line(&file.path, now.line))
        })
    }

    /// In a rewrite, an unrelated name can come to stand where the old one did.
    fn is_likely_heir(&self, removal: &Removal, gone: &Declared, name: &str) -> bool {
        let is_alike = shared_parts(name, &gone.name) * 2
            >= parts(name).count().max(parts(&gone.name).count());
        let is_lone_edit = || {
            let mut hunks = self.project.history().hunks(&removal.edit).into_iter();
            hunks.any(|hunk| {
                hunk.old.contains(&gone.line) && hunk.old.len().max(hunk.new.len()) <= SMALL_HUNK
            })
        };
        is_alike
            || removal.others() == 0 && removal.successor.as_deref() == Some(name) && is_lone_edit()
    }

    /// Could code put the name together? `KILN_URL_` is only the start of a name, and
    /// `KILN_MAX_HEAT` may be a prefix plus the `MAX_HEAT` that the code spells.
    fn may_be_joined(&self, name: &str) -> bool {
        name.ends_with('_') || is_shouted(name) && joined::may_get_a_prefix(self.project, name)
    }

    /// Does a test or an example still call the name, though it was edited with or after the
    /// removal? Then the name likely comes from a library, or is made at run time.
    fn is_still_called(&self, name: &str, removal: &Removal) -> bool {
        let calls_it = |file: &&SourceFile| {
            let mut edits = self.project.history().edits_of(&file.path);
            file.role != Role::Product
                && file.presence(name) == Presence::Used
                && edits
                    .next()
                    .is_some_and(|it| it.depth <= removal.edit.depth)
        };
        self.project.code().mentioning(name).iter().any(calls_it)
    }

    /// Is the name still called, while the file that lost it has `define_method`, `getattr` or the
    /// like?
    fn is_made_by_reflection(&self, name: &str, removal: &Removal) -> bool {
        const REFLECTION: [&str; 5] = [
            "define_method",
            "method_missing",
            "getattr",
            "setattr",
            "defineProperty",
        ];
        let code = self.project.code();
        let is_tested = code
            .mentioning(name)
            .iter()
            .any(|file| file.presence(name) >= Presence::Used);
        is_tested
            && code
                .file(&removal.edit.path)
                .is_some_and(|file| REFLECTION.iter().any(|word| file.mentions(*word)))
    }

    /// Kotlin and Lombok make `getHeat` and `setHeat` for a class that declares only `heat`.
    fn is_now_a_property(&self, name: &str, removal: &Removal) -> bool {
        let field = name.strip_prefix("get").or(name.strip_prefix("set"));
        let makes_accessors = |file: &&SourceFile| {
            paths::stem(&file.path) == paths::stem(&removal.edit.path)
                && (paths::extension(&file.path) == "kt" || file.mentions("lombok"))
        };
        paths::extension(&removal.edit.path) == "java"
            && field.is_some_and(|it| {
                self.project
                    .code()
                    .mentioning(it)
                    .iter()
                    .any(makes_accessors)
            })
    }

    /// A column that left a model is still in the database, unless the same commit wrote a
    /// migration that names it.
    fn stays_in_the_schema(&self, name: &str, removal: &Removal) -> bool {
        let mut migrations = self.project.code().mentioning(name);
        migrations.retain(|file| app::is_migration(&file.path));
        !migrations.is_empty() && !removal.went_to(self.project, migrations)
    }

    /// Does a sample such as `.env.example` still have the name? That counts if it was removed from
    /// a file that is no program, or if the same commit edited the sample.
    fn stays_in_a_sample(&self, name: &str, removal: &Removal) -> bool {
        let mut samples = self.project.code().mentioning(name);
        samples.retain(|file| paths::sample_format(&file.path).is_some());
        let is_code = Language::of(&removal.edit.path).is_some_and(Language::is_program);
        !samples.is_empty() && (!is_code || removal.went_to(self.project, samples))
    }
}

/// Files whose names are defined elsewhere, so that losing one proves nothing: a project template,
/// a site's config (`show_source` in `mkdocs.yml` is a plugin's), and shell completions.
fn only_repeats_names(path: &str) -> bool {
    paths::is_template(path)
        || Generator::configured_by(paths::name(path)).is_some_and(Generator::is_modelled)
        || path.split(['/', '.']).any(|part| part == "completions")
}
