//! Which lists hold the roles of users: those that a person's row stores, or that a guard asks for.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::keys::{Graph, Keys, USER};
use super::{Actor, Cited, nearness, top};
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app::{self, Orm, Schema, names};
use crate::code::syntax::Language;

/// A boolean such as `is_admin` makes a role of these.
const FLAGGED: &str = "admin administrator superadmin super_admin superuser staff moderator owner site_admin instance_admin";
/// Words of a list's name that do not say whose roles they are.
const NEUTRAL: &str = "role roles type types level enum choices constants name names code values all default permissions policy";
/// Words that say that they are users'.
const OF_USERS: &str = "user users member membership account team org organization organisation workspace app system global";

/// Words in the path of code about the product's own users.
const ABOUT_ACCESS: &str = "auth user users role roles permission permissions rbac acl security member members constants enums models";

/// A list that may hold roles.
#[derive(Clone, Serialize, Deserialize)]
pub struct Candidate {
    pub name: String,
    pub entries: Vec<Cited>,
}

/// What the data model knows of roles.
#[derive(Default, Serialize, Deserialize)]
pub struct Storage {
    columns: Vec<Column>,
    /// The roles that are a boolean of the user, or a subclass of it.
    flags: Vec<Actor>,
    /// The booleans that Django gives every user, whether or not the product has such people.
    inherited: Vec<String>,
    pub tables: Vec<Cited>,
    /// The top folders that hold entities, each with their language; none for a schema's own.
    homes: Vec<(String, Option<Language>)>,
    entities: usize,
}

/// A field such as `role` or `type`.
#[derive(Serialize, Deserialize)]
struct Column {
    entity: Cited,
    field: Cited,
    /// The names in its declaration.
    types: Vec<String>,
    is_persons: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    Stored,
    Checked,
    /// It is called the roles of users, and has an administrator or an owner.
    Named,
}

impl Storage {
    pub fn of(graph: &Graph, files: &[(&str, Schema)]) -> Self {
        let mut types = FxHashMap::<_, Vec<_>>::default();
        for (path, schema) in files {
            for kind in &schema.kinds {
                types
                    .entry((*path, kind.line))
                    .or_default()
                    .push(kind.name.clone());
            }
        }
        let mut storage = Self {
            entities: graph.all.len(),
            ..Self::default()
        };
        for keys in &graph.all {
            let entity = Cited::new(&keys.entity.name, &keys.entity.path, keys.entity.line);
            let language = Language::of(&entity.path).filter(|it| app::is_read(*it));
            storage.homes.push((top(&entity.path).to_owned(), language));
            let is_table = is_role_table(graph, keys);
            let is_persons = keys.is_person() || is_table;
            for field in &keys.entity.fields {
                let snake = names::snake(&field.name);
                let name = snake.strip_prefix("is_").unwrap_or(&snake);
                let is_relation = || {
                    keys.entity
                        .relations
                        .iter()
                        .any(|it| names::noun(&it.target) == names::noun(&snake))
                };
                if keys.is_user() && listed(FLAGGED, name) && snake != "owner" && !is_relation() {
                    // Such a field is declared on the line of the class that inherits it.
                    if keys.entity.orm == Orm::Django.name()
                        && keys
                            .entity
                            .bases
                            .iter()
                            .any(|it| (&it.path, it.line) == (&field.path, field.line))
                    {
                        storage.inherited.push(name.to_owned());
                    }
                    let Cited { path, line, .. } = field.clone();
                    let set = format!("the column {}", field.name);
                    storage.flags.push(Actor {
                        name: name.to_owned(),
                        path,
                        line,
                        set,
                        is_proven: true,
                    });
                } else if names::has_word(&snake, "role roles type level") {
                    let types = types.get(&(field.path.as_str(), field.line)).cloned();
                    storage.columns.push(Column {
                        entity: entity.clone(),
                        field: field.clone(),
                        types: types.unwrap_or_default(),
                        is_persons,
                    });
                }
            }
            storage.tables.extend(is_table.then_some(entity));
        }
        storage.flags.extend(kinds_of_user(graph));
        storage.homes.dedup();
        storage
    }

    /// The column whose declaration holds the list, as in `role: enum("admin", "cook")`.
    fn holder(&self, set: &Candidate) -> Option<&Column> {
        let first = &set.entries[0];
        let is_named = |column: &&Column| names::fold(&column.field.name) == names::fold(&set.name);
        let is_above =
            |column: &&Column| column.entity.path == first.path && column.entity.line <= first.line;
        // A concern of `User` lies in `user/`.
        let is_part = |column: &&Column| {
            Some(paths::parent(&first.path)) == column.entity.path.strip_suffix(".rb")
        };
        let named = self.columns.iter().filter(is_named);
        named
            .filter(|it| is_above(it) || is_part(it))
            .max_by_key(|column| column.entity.line)
    }

    /// Does it lie with the data model? A front end repeats what the server declares, or a template's guess.
    fn is_at_home(&self, path: &str) -> bool {
        let is_front_end = path
            .split('/')
            .any(|it| listed("frontend client ui mobile components", &it.to_lowercase()));
        let mut homes = self.homes.iter();
        !is_front_end
            && homes.any(|(folder, language)| {
                folder == top(path)
                    || *language == Language::of(path) && *language != Some(Language::JavaScript)
            })
    }
}

/// Rails keeps the subclasses of a user in its table, and their names in the column `type`.
fn kinds_of_user(graph: &Graph) -> Vec<Actor> {
    let is_divided = |keys: &&Keys| {
        keys.noun == USER
            && keys.entity.orm == Orm::Rails.name()
            && keys.entity.fields.iter().any(|it| it.name == "type")
    };
    let Some(user) = graph.all.iter().find(is_divided).map(|keys| keys.entity) else {
        return Vec::new();
    };
    let all = graph.all.iter().map(|keys| keys.entity);
    let heirs = all.filter(|it| it.bases.first().is_some_and(|base| base.name == user.name));
    heirs
        .map(|it| Actor {
            name: it.name.clone(),
            path: it.path.clone(),
            line: it.line,
            set: format!("the subclasses of {}", user.name),
            is_proven: true,
        })
        .collect()
}

/// `roles`, `role_permissions` and `WorkspaceRole`; not the `PersonRole` of a book's credits.
fn is_role_table(graph: &Graph, keys: &Keys) -> bool {
    let words = names::snake(&keys.entity.name);
    let is_access = |word: &str| listed("role roles permission permissions", word);
    let is_of_users = keys.parents.contains(USER)
        || keys.parents.contains(&names::noun("role"))
        || graph.children(&keys.noun).any(Keys::is_person)
        || words
            .split('_')
            .all(|word| is_access(word) || listed(OF_USERS, word));
    words.rsplit('_').next().is_some_and(is_access) && is_of_users
}

/// The lists among a file's entries, each of which comes with the name and first line of its list.
pub fn candidates(entries: Vec<((String, u32), Cited)>) -> Vec<Candidate> {
    let mut lists = BTreeMap::<_, Vec<Cited>>::new();
    for ((name, start), entry) in entries {
        // Rows may be seeded by several files.
        let file = if start == 0 {
            String::new()
        } else {
            entry.path.clone()
        };
        let list = lists.entry((name, file, start)).or_default();
        if list.len() < 64
            && list
                .iter()
                .all(|it| names::fold(&it.name) != names::fold(&entry.name))
        {
            list.push(entry);
        }
    }
    lists
        .into_iter()
        .map(|((name, ..), entries)| Candidate { name, entries })
        .collect()
}

pub fn join(sets: &[Candidate], checked: &BTreeSet<String>, storage: &Storage) -> Vec<Actor> {
    let mut proven: Vec<_> = sets
        .iter()
        .filter_map(|set| Some((proof(set, sets, checked, storage)?, set)))
        .collect();
    // The current schema beats a migration, and a later migration an earlier one.
    proven.order_by_key(|(proof, set)| {
        let path = &set.entries[0].path;
        let migration =
            app::is_migration(path).then(|| std::cmp::Reverse(super::tables::natural(path)));
        (
            migration,
            *proof != Proof::Stored,
            !storage.is_at_home(path),
            *proof,
            std::cmp::Reverse(set.entries.len()),
            set.name.len(),
            path.len(),
        )
    });
    let mut kept: Vec<FxHashSet<String>> = Vec::new();
    let mut roles = Vec::new();
    for (proof, set) in proven {
        let path = &set.entries[0].path;
        let names: FxHashSet<_> = set.entries.iter().map(|it| names::fold(&it.name)).collect();
        let is_past = app::is_migration(path) && set.name != app::SEEDED_ROLES;
        let is_weak =
            proof == Proof::Named || is_past || !storage.is_at_home(path) && proof != Proof::Stored;
        let repeats = |known: &FxHashSet<_>| {
            let shared = names.intersection(known).count();
            // A space's roles and a user's may both have an `admin`.
            let is_other = !is_past && storage.is_at_home(path) && shared * 2 < names.len();
            shared == names.len() || is_weak && shared > 0 && !is_other
        };
        let is_stray = proof != Proof::Stored
            && !storage.is_at_home(path)
            && storage.entities > 0
            && !kept.is_empty();
        if kept.iter().any(repeats) || is_stray {
            continue;
        }
        kept.push(names);
        let is_proven = proof != Proof::Named
            || set.name == app::SEEDED_ROLES
            || set.entries.iter().any(|it| checked.contains(&it.name));
        let holder = storage.holder(set).filter(|it| it.field.name == set.name);
        let title = holder.map_or(set.name.clone(), |it| {
            format!("{}.{}", it.entity.name, it.field.name)
        });
        roles.extend(
            set.entries
                .iter()
                .cloned()
                .map(|Cited { name, path, line }| Actor {
                    name,
                    path,
                    line,
                    set: title.clone(),
                    is_proven,
                }),
        );
    }
    // Grants that only repeat a list add nothing.
    let (seeded, others): (Vec<_>, Vec<_>) =
        roles.iter().partition(|it| it.set == app::SEEDED_ROLES);
    if seeded.iter().all(|role| {
        others
            .iter()
            .any(|it| names::fold(&it.name) == names::fold(&role.name))
    }) {
        roles.retain(|role| role.set != app::SEEDED_ROLES);
    }
    // A user model of the project's own declares the roles that Django's would bring.
    let is_flag = |role: &Actor| storage.flags.iter().any(|flag| flag.name == role.name);
    roles.retain(|role| role.set != app::DJANGO_USER || !is_flag(role));
    let mut seen: FxHashSet<_> = roles.iter().map(|role| names::fold(&role.name)).collect();
    let asked = sets
        .iter()
        .filter(|set| set.name == app::DJANGO_USER)
        .flat_map(|set| &set.entries);
    let is_used = |flag: &&Actor| {
        !storage.inherited.contains(&flag.name) || asked.clone().any(|it| it.name == flag.name)
    };
    let flags = storage
        .flags
        .iter()
        .filter(is_used)
        .filter(|flag| seen.insert(names::fold(&flag.name)));
    roles.extend(flags.cloned());
    roles.order_by(|a, b| (&a.set, &a.name).cmp(&(&b.set, &b.name)));
    roles
}

fn proof(
    set: &Candidate,
    all: &[Candidate],
    checked: &BTreeSet<String>,
    storage: &Storage,
) -> Option<Proof> {
    let path = &set.entries[0].path;
    // A library asks for Django's roles on behalf of its users.
    if set.name == app::DJANGO_USER {
        return (storage.entities >= 3).then_some(Proof::Stored);
    }
    let has_chief = (set.entries.iter())
        .any(|it| names::has_word(&it.name, "admin administrator superadmin owner"));
    if set.name == app::SEEDED_ROLES {
        let stored = (!storage.tables.is_empty()).then_some(Proof::Stored);
        return stored.or(has_chief.then_some(Proof::Named));
    }
    if let Some(column) = storage.holder(set) {
        return column.is_persons.then_some(Proof::Stored);
    }
    let is_typed_by = |column: &Column| {
        let namesakes = || all.iter().filter(|other| other.name == set.name);
        let nearest = || {
            namesakes()
                .map(|it| nearness(&it.entries[0].path, &column.field.path))
                .max()
        };
        column.types.contains(&set.name) && nearest() == Some(nearness(path, &column.field.path))
    };
    let typed: Vec<_> = storage
        .columns
        .iter()
        .filter(|it| is_typed_by(it))
        .collect();
    // A type that no column has any more is all that is left of a dropped one.
    if typed.is_empty() && app::is_migration(path) && storage.entities > 0 {
        return None;
    }
    let says_roles = names::has_word(&set.name, "role roles");
    if !typed.is_empty() {
        let holds_roles = |it: &&Column| {
            it.is_persons && (has_chief || names::has_word(&it.field.name, "role roles"))
        };
        return typed.iter().any(holds_roles).then_some(Proof::Stored);
    }
    let words = names::snake(&set.name);
    let is_of_users = words
        .split('_')
        .all(|word| listed(NEUTRAL, word) || listed(OF_USERS, word));
    let has_role_column = || {
        storage
            .columns
            .iter()
            .any(|it| it.is_persons && names::has_word(&it.field.name, "role roles"))
    };
    let asked = set
        .entries
        .iter()
        .filter(|it| checked.contains(&it.name))
        .count();
    if says_roles && checked.contains(&set.name) || is_of_users && asked >= 2 {
        Some(Proof::Checked)
    } else if set.name == "Role" && storage.is_at_home(path) && has_role_column() {
        Some(Proof::Named)
    } else {
        let is_about_users = says_roles
            || words
                .split('_')
                .any(|word| listed("user member membership policy", word));
        // A bare `Roles` may be another service's, so its place must say whose they are.
        let says_whose = words
            .split('_')
            .any(|word| listed(OF_USERS, word) || word == "policy")
            || names::has_word(path, ABOUT_ACCESS)
            || storage.entities == 0;
        (is_of_users && is_about_users && says_whose && has_chief).then_some(Proof::Named)
    }
}
