//! A folder that takes inputs: a Terraform module, an action or a role.

use rustc_hash::FxHashMap;

use crate::base::memo::Lazy;
use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::paths;
use crate::code::manifests::{self, Defined, Definition, Kind, ManifestFile};
use crate::history::Edit;
use crate::project::{Project, Statement};
use crate::witness::slip::{self, Lexicon};
use crate::witness::{Evidence, Refutation};

/// The lists that a module has.
pub const LISTS: [Defined; 3] = [Defined::Input, Defined::Output, Defined::Resource];
/// How many edits of a role's defaults are searched for a value.
const MAX_EDITS: usize = 24;

pub type Entry<'a> = (&'a ManifestFile, &'a Definition);
pub type Modules<'a> = FxHashMap<(Family, String), Module<'a>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Family {
    Terraform,
    Action,
    Role,
}

impl Family {
    pub const ALL: [Self; 3] = [Self::Terraform, Self::Action, Self::Role];

    fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::Terraform => Some(Self::Terraform),
            Kind::Action => Some(Self::Action),
            Kind::RoleDefaults | Kind::RoleMeta => Some(Self::Role),
            _ => None,
        }
    }

    /// A name as the tool compares it.
    fn key(self, name: &str) -> String {
        match self {
            Self::Action => name.to_lowercase(),
            _ => name.to_owned(),
        }
    }

    fn nouns(self, what: Defined) -> (&'static str, &'static str) {
        let (whole, input) = match self {
            Self::Terraform => ("module", "variable"),
            Self::Action => ("action", "input"),
            Self::Role => ("role", "variable"),
        };
        match what {
            Defined::Output => (whole, "output"),
            Defined::Resource => (whole, "resource"),
            _ => (whole, input),
        }
    }
}

pub struct Module<'a> {
    project: &'a Project,
    pub family: Family,
    pub folder: &'a str,
    pub files: Vec<&'a ManifestFile>,
    names: FxHashMap<(Defined, String), Entry<'a>>,
    lexicon: Lazy<Lexicon>,
    /// By their words, in alphabetical order.
    anagrams: Lazy<FxHashMap<String, Vec<&'a str>>>,
}

pub fn all(project: &Project) -> Modules<'_> {
    let mut modules = Modules::default();
    for file in project.manifests().iter() {
        // Any YAML file may be called `action.yml`.
        let Some(family) = Family::of(file.kind)
            .filter(|it| *it != Family::Action || !file.definitions.is_empty())
        else {
            continue;
        };
        let module = modules
            .entry((family, file.folder().to_owned()))
            .or_insert_with(|| Module {
                project,
                family,
                folder: file.folder(),
                files: Vec::new(),
                names: FxHashMap::default(),
                lexicon: Lazy::default(),
                anagrams: Lazy::default(),
            });
        module.files.push(file);
        for found in &file.definitions {
            module
                .names
                .entry((found.what, family.key(&found.name)))
                .or_insert((file, found));
        }
    }
    modules
}

pub fn cite((file, found): Entry) -> Evidence {
    Evidence::line(&file.path, found.line)
}

impl<'a> Module<'a> {
    pub fn get(&self, what: Defined, name: &str) -> Option<Entry<'a>> {
        self.names.get(&(what, self.family.key(name))).copied()
    }

    pub fn in_any_list(&self, name: &str) -> Option<Entry<'a>> {
        LISTS.into_iter().find_map(|what| self.get(what, name))
    }

    /// Has it files that may declare more, and were not read?
    pub fn has_hole(&self) -> bool {
        let is_unread = |path: &str| {
            path.ends_with(".tf.json")
                || path.ends_with(".tofu")
                || self.owns(path) && self.project.manifests().get(path).is_none()
        };
        self.project.tree.children(self.folder).any(is_unread)
            || self
                .project
                .manifests()
                .any_broken(|path, _| self.owns(path))
    }

    fn owns(&self, path: &str) -> bool {
        Kind::of(path).and_then(Family::of) == Some(self.family)
            && manifests::folder_of(path) == self.folder
    }

    /// Does its own code have the word, as a task's variable or a key of some other input?
    pub fn mentions(&self, name: &str) -> bool {
        let is_own = |path: &str| match self.family {
            Family::Terraform => paths::parent(path) == self.folder,
            _ => paths::is_within(path, self.folder),
        };
        self.project.code().mentioning(name).iter().any(|file| {
            is_own(&file.path)
                && paths::Role::of(&paths::relative(self.folder, &file.path))
                    == paths::Role::Product
        })
    }

    /// The commit that took the name from one of its lists.
    pub fn removal(&self, what: Defined, written: &str) -> Option<Refutation> {
        let name = written.replace("\\_", "_");
        let edits = self
            .project
            .history()
            .edits_dropping(name.rsplit('.').next()?);
        let mut files: Vec<_> = edits
            .map(|edit| edit.path)
            .filter(|path| self.owns(path))
            .collect();
        files.order();
        files.dedup();
        let statement = Statement::Defines(what, name.clone());
        let losses = files
            .iter()
            .flat_map(|path| self.project.manifest_losses(path));
        let loss = losses
            .filter(|loss| loss.statement == statement)
            .min_by_key(|loss| loss.edit.depth)?;
        let heir = loss
            .successor
            .and_then(|heir| Some((as_written(&heir, written), cite(self.get(what, &heir)?))));
        let (whole, noun) = self.family.nouns(what);
        Some(Refutation::removed(
            format!("the {whole} no longer has the {noun} `{name}`"),
            &loss.edit,
            heir,
        ))
    }

    /// The one name of a list that was plainly meant.
    pub fn slip(&self, what: Defined, written: &str) -> Option<Refutation> {
        let name = written.replace("\\_", "_");
        let names = || self.names.values().map(|(_, found)| found.name.as_str());
        let anagrams = self.anagrams.get(|| {
            let mut anagrams = FxHashMap::<_, Vec<_>>::default();
            names().for_each(|name| {
                anagrams
                    .entry(slip::words_in_order(name))
                    .or_default()
                    .push(name)
            });
            anagrams
        });
        let reordered = anagrams
            .get(&slip::words_in_order(&name))
            .into_iter()
            .flatten()
            .copied();
        let close = self.lexicon.get(|| Lexicon::new(names())).close_to(&name);
        let meant = slip::only(
            close
                .into_iter()
                .chain(reordered)
                .filter(|it| self.get(what, it).is_some()),
        )?;
        let refutation = Refutation::slip(
            self.lacks(what, &name),
            &as_written(meant, written),
            cite(self.get(what, meant)?),
        );
        Some(refutation.sure_if(
            fold(&name) == fold(meant)
                || slip::is_slip(&name, meant) && !slip::differ_in_number(&name, meant),
        ))
    }

    pub fn unlisted(&self, what: Defined, written: &str) -> Refutation {
        let fullest = self
            .files
            .iter()
            .rev()
            .max_by_key(|file| file.defined(what).count());
        let evidence = Evidence::path(fullest.map_or(self.folder, |file| &file.path));
        Refutation::unlisted(self.lacks(what, &written.replace("\\_", "_")), evidence)
            .label("not declared")
    }

    fn lacks(&self, what: Defined, name: &str) -> String {
        let (whole, noun) = self.family.nouns(what);
        format!("the {whole} has no {noun} `{name}`")
    }

    /// The newest edit before which a role's variable had this default.
    pub fn change(&self, (file, variable): Entry, value: &str) -> Option<Edit> {
        let mut edits = self.project.history().edits_of(&file.path).take(MAX_EDITS);
        edits.find(|edit| {
            let old = self.project.manifest_at(&edit.path, edit.old);
            old.is_some_and(|old| {
                old.defined(Defined::Input)
                    .any(|it| it.name == variable.name && it.body == value)
            })
        })
    }
}

/// Writes the name as `a\_b` if `model` is escaped so, as it is in generated tables.
fn as_written(name: &str, model: &str) -> String {
    if model.contains("\\_") {
        name.replace('_', "\\_")
    } else {
        name.to_owned()
    }
}
