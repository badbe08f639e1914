//! What the code shows. Every list is whole and sorted; only the renderer caps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::order::Order;
use crate::code::app::names;
pub use crate::code::app::{Charge, Relation, RelationKind, Topic};

/// A name, and where the code has it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cited {
    pub name: String,
    pub path: String,
    pub line: u32,
}

impl Cited {
    pub fn new(name: impl Into<String>, path: &str, line: u32) -> Self {
        Self {
            name: name.into(),
            path: path.to_owned(),
            line,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Codebase {
    /// What builds, tests and migrates each member, and the root's other tasks.
    pub commands: Vec<Command>,
    pub entities: Vec<Entity>,
    /// Columns that tie rows to a tenant.
    pub tenancy: Vec<TenantKey>,
    /// Where there is no tenant, the column that ties most rows to a user.
    pub owner_key: Option<TenantKey>,
    pub markers: Vec<Marker>,
    /// Entities that store roles or permissions.
    pub role_tables: Vec<Cited>,
    pub roles: Vec<Actor>,
    /// Providers that the code calls, in lower case.
    pub payments: Vec<Payment>,
    /// Queue and scheduler libraries, in lower case.
    pub queues: Vec<Cited>,
    pub jobs: Vec<Cited>,
    /// Those of the jobs that only their name, folder or list shows, beside a queue library.
    pub likely_jobs: Vec<String>,
    /// Those of the jobs that are commands which sweep, and that nothing is seen to start.
    pub upkeep: Vec<String>,
    /// Languages that have a catalogue, spelled as the code spells them.
    pub locales: Vec<Cited>,
    pub flags: Vec<Cited>,
    pub concerns: Vec<Concern>,
    pub routes: Vec<RouteGroup>,
    pub usual_guards: Vec<UsualGuard>,
    pub mcp_tools: Vec<Cited>,
    pub cli_commands: Vec<Cited>,
    pub base_classes: Vec<BaseClass>,
    pub architecture: Vec<Pattern>,
    pub modules: Vec<Cited>,
    pub conventions: Vec<Convention>,
    pub tests: Tests,
    pub anti_patterns: Vec<AntiPattern>,
    /// Folders of decision records.
    pub decisions: Vec<Cited>,
    pub coverage: Coverage,
    pub not_analysed: Vec<Unread>,
}

impl Codebase {
    pub fn concern(&self, topic: Topic) -> Option<&Concern> {
        self.concerns.iter().find(|concern| concern.topic == topic)
    }

    /// The roles by the enum or column that holds them, with the product's main sets first. A set
    /// that is described rather than named, such as "seeded rows", may span files.
    pub fn role_sets(&self) -> Vec<Vec<&Actor>> {
        let mut roles: Vec<_> = self.roles.iter().collect();
        roles.order_by_key(|role| (&role.set, &role.path, role.line));
        let mut sets: Vec<_> = roles
            .chunk_by(|a, b| a.set == b.set && (a.path == b.path || a.set.contains(' ')))
            .map(<[_]>::to_vec)
            .collect();
        let has_admin = |set: &[&Actor]| set.iter().any(|role| names::holds(&role.name, "admin"));
        sets.order_by_key(|set| (set.len() == 1, !has_admin(set)));
        sets
    }

    /// English's catalogue, which stays while others come and go, or else the first.
    pub fn main_locale(&self) -> Option<&Cited> {
        let named = |name| self.locales.iter().find(|it| names::fold(&it.name) == name);
        named("en")
            .or_else(|| named("enus"))
            .or_else(|| named("engb"))
            .or(self.locales.first())
    }

    /// The key that scopes the most rows: a tenant's, or else the user's.
    pub fn scope(&self) -> Option<&TenantKey> {
        let whole = self.tenancy.iter().rev().filter(|key| !key.is_partial);
        whole
            .max_by_key(|key| key.entities)
            .or(self.owner_key.as_ref())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    Build,
    Test,
    Migrate,
    Generate,
    Other,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    /// As it is typed.
    pub name: String,
    pub purpose: Purpose,
    /// Where it is typed; empty for the root.
    pub folder: String,
    pub path: String,
    pub line: u32,
    /// It is the tool's own command for the cited file, and no task that the project defines.
    pub is_built_in: bool,
}

/// The guard that stands before most routes in a folder, and a group that has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct UsualGuard {
    pub name: String,
    /// Or the file, where one holds many routes.
    pub folder: String,
    pub is_of_file: bool,
    /// Its majority, and its folder's share of all routes, are large enough to outlast a few new routes.
    pub is_clear: bool,
    /// Its routes were not counted, but the views beside them.
    pub is_estimate: bool,
    /// Two in three routes were counted behind it, which leaves room for some that were misread.
    pub is_proven: bool,
    pub path: String,
    pub line: u32,
}

/// A language or a framework of the project, and what is not read from it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unread {
    pub name: String,
    pub models: bool,
    pub routes: bool,
    /// Roles, libraries, jobs and flags.
    pub signals: bool,
}

/// A stored thing: an ORM's model, or else a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entity {
    pub name: String,
    pub table: Option<String>,
    pub path: String,
    pub line: u32,
    /// The ORM that declares it, or "SQL".
    pub orm: String,
    /// Inherited ones included, and the columns of its table.
    pub fields: Vec<Cited>,
    /// The fields that hold another entity and name their column, each with that name.
    pub join_columns: Vec<(String, String)>,
    /// Its superclasses and mixins, at any remove.
    pub bases: Vec<Cited>,
    pub relations: Vec<Relation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TenantKey {
    /// The column: `team_id`.
    pub name: String,
    pub path: String,
    pub line: u32,
    /// The entity that it points at: `Team`.
    pub tenant: String,
    /// How many entities carry it.
    pub entities: usize,
    /// Do two files have it?
    pub is_spread: bool,
    /// It divides a tenant further, and reaches only some of the rows.
    pub is_partial: bool,
    /// It is the user's key; or the user or a membership has this very column, which has one usual
    /// spelling.
    pub is_proven: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MarkerKind {
    SoftDelete,
    Audit,
    Translation,
}

/// A column, mixin or table that shows how data is kept.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marker {
    pub kind: MarkerKind,
    pub name: String,
    pub path: String,
    pub line: u32,
}

/// A role that a user can have.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    pub name: String,
    pub path: String,
    pub line: u32,
    /// The enum, constant or column that holds it.
    pub set: String,
    /// A person's row stores it or a guard asks for it. Otherwise only its list's name tells.
    pub is_proven: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Payment {
    pub name: String,
    pub path: String,
    pub line: u32,
    /// The kinds of money movement that the code asks for, each with the call that does.
    pub charges: Vec<(Charge, Cited)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Concern {
    pub topic: Topic,
    /// Do two files show it?
    pub confirmed: bool,
    /// The libraries, services and columns that show it. Never empty.
    pub entry_points: Vec<Cited>,
}

/// A controller, or the routes that share a prefix or a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RouteGroup {
    pub name: String,
    pub path: String,
    pub line: u32,
    /// The guards that are named on its routes. Empty is not public: one may apply from elsewhere.
    pub auth: Vec<String>,
    /// How many of its routes each guard stands before.
    pub guarded: BTreeMap<String, usize>,
    /// The guards whose count is of views, each of which may serve no route or many.
    pub estimated: Vec<String>,
    /// Where each guard is put before one of them.
    pub guard_places: Vec<Cited>,
    /// Each named like `GET /users/:id`.
    pub routes: Vec<Cited>,
}

impl RouteGroup {
    pub fn place_of(&self, guard: &str) -> (&str, u32) {
        let found = self.guard_places.iter().find(|it| it.name == guard);
        found.map_or((&self.path, self.line), |it| (&it.path, it.line))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BaseClass {
    pub name: String,
    pub path: String,
    pub line: u32,
    pub subclasses: usize,
}

/// An architecture that one member of the repository follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pattern {
    /// "layered MVC", "MVVM", "hexagonal or clean", "repository" or "module per feature".
    pub name: String,
    /// The member's root folder; empty for the repository's.
    pub member: String,
    /// The folders or file names that show it.
    pub basis: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Convention {
    /// "Python files", "Types", "Entity fields" or "Go tests".
    pub subject: String,
    /// "snake_case" or "*_test.go".
    pub style: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tests {
    pub frameworks: Vec<Cited>,
    /// Folders that hold tests.
    pub folders: Vec<String>,
    pub beside_code: bool,
    pub inside_code: bool,
    /// Services of continuous integration.
    pub ci: Vec<Cited>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AntiPattern {
    /// "TODO comments", "Type escapes" or "Empty catches".
    pub name: String,
    pub count: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Coverage {
    /// The product's source files that were read.
    pub files: usize,
    pub tests: usize,
    pub examples: usize,
    pub vendored: usize,
    /// Generated, minified or unreadable.
    pub unread: usize,
}

/// Activity, measured back from the commit's date.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Activity {
    /// Days since the first commit.
    pub age_days: u32,
    /// Always true: a clone that lacks the first commit has no activity.
    pub is_whole: bool,
    /// Commits by people in the last 12 months.
    pub commits: usize,
    /// People who wrote them.
    pub authors: usize,
}
