//! The database's tables, after every migration has been applied in order.

use std::collections::{BTreeMap, BTreeSet};

use super::Cited;
use crate::base::order::Order;
use crate::base::{paths, text};
use crate::code::app::{self, Change, Schema, Step};

/// Tables that a migration tool or a scheduler keeps for itself.
const BOOKKEEPING: &str = "migration migration_history __efmigrationshistory schema_version schema_versions \
    goose_db_version alembic_version ar_internal_metadata flyway_schema_history";

pub struct Table {
    /// Its name as written, where it is created.
    pub place: Cited,
    pub columns: Vec<Cited>,
    /// Foreign keys: a column, and the table that it points at.
    pub references: Vec<(String, String)>,
}

/// The tables by their names in lower case.
pub fn replay(files: &[(&str, Schema)]) -> BTreeMap<String, Table> {
    let mut files: Vec<_> = files
        .iter()
        .filter(|(_, schema)| !schema.changes.is_empty())
        .collect();
    files.order_by_key(|(path, _)| (stage(path), natural(path)));
    let stale = stale_dump(&files);
    files.retain(|(path, _)| Some(*path) != stale);
    // Each database has its own history, and one's first steps would undo another's last.
    let first = files.iter().filter_map(|(path, _)| dialect(path)).min();
    files.retain(|(path, _)| dialect(path).is_none_or(|it| Some(it) == first));
    let mut tables = BTreeMap::new();
    for (path, schema) in files {
        if stage(path) == Stage::Dump {
            forget_superseded(&mut tables, schema);
        }
        for change in &schema.changes {
            apply(&mut tables, path, change);
        }
    }
    tables.retain(|name, _| {
        !text::listed(BOOKKEEPING, name)
            && !["qrtz_", "solid_queue_"]
                .iter()
                .any(|it| name.starts_with(it))
            && !app::names::has_word(name, "migrations")
    });
    tables
}

/// The rank of the database whose folder holds a migration. SQLite is last, as it has to copy a
/// table to alter it.
fn dialect(path: &str) -> Option<usize> {
    const DIALECTS: [&str; 4] = [
        "postgres postgresql pg",
        "mysql mariadb",
        "mssql sqlserver",
        "sqlite sqlite3",
    ];
    let mut folders = paths::parent(path).split('/');
    let rank = folders.find_map(|folder| DIALECTS.iter().position(|it| text::listed(it, folder)));
    rank.filter(|_| stage(path) == Stage::Migration)
}

/// Rails keeps up only one of `schema.rb` and `structure.sql`. The other lacks what later
/// migrations added.
fn stale_dump<'a>(files: &[&(&'a str, Schema)]) -> Option<&'a str> {
    let columns = |schema: &Schema| -> BTreeSet<_> {
        let added = schema.changes.iter().filter_map(|it| match &it.step {
            Step::AddColumn(name) => Some((it.table.to_lowercase(), name.to_lowercase())),
            _ => None,
        });
        added.collect()
    };
    let ruby = files.iter().find(|it| paths::name(it.0) == "schema.rb")?;
    let beside = paths::join(paths::parent(ruby.0), "structure.sql")?;
    let sql = files.iter().find(|it| it.0 == beside)?;
    let migrations = files.iter().filter(|it| stage(it.0) == Stage::Migration);
    let migrated: BTreeSet<_> = migrations.flat_map(|it| columns(&it.1)).collect();
    let known = |dump: &Schema| columns(dump).intersection(&migrated).count();
    Some(if known(&ruby.1) > known(&sql.1) {
        sql.0
    } else {
        ruby.0
    })
}

/// A dump that has most of a folder's migrated tables is their schema, so what it lacks is gone.
/// One that has few of them is where the migrations began, or another database's.
fn forget_superseded(tables: &mut BTreeMap<String, Table>, dump: &Schema) {
    let created = dump.changes.iter().filter(|it| it.step == Step::Create);
    let created: BTreeSet<_> = created.map(|it| it.table.to_lowercase()).collect();
    let home = |table: &Table| {
        let path = Some(&table.place.path).filter(|path| stage(path) == Stage::Migration)?;
        let outermost = paths::upwards(path)
            .filter(|it| app::is_migration(it))
            .last();
        outermost.map(str::to_owned)
    };
    let mut balance = BTreeMap::<_, isize>::new();
    for (name, table) in tables.iter() {
        *balance.entry(home(table)).or_default() += if created.contains(name) { 1 } else { -1 };
    }
    balance.remove(&None);
    tables.retain(|_, table| balance.get(&home(table)).is_none_or(|shared| *shared <= 0));
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Setup,
    Migration,
    /// The whole schema as it is now, which has the last word.
    Dump,
}

fn stage(path: &str) -> Stage {
    match paths::stem(path).to_lowercase().as_str() {
        "latest" | "current" => Stage::Dump,
        _ if app::is_migration(path) => Stage::Migration,
        "schema" | "structure" => Stage::Dump,
        _ => Stage::Setup,
    }
}

/// A key under which `V2__` comes before `V10__`.
pub fn natural(path: &str) -> Vec<(usize, &[u8])> {
    let runs = path
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| {
        run.iter()
            .skip_while(|byte| **byte == b'0')
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    runs.map(|run| {
        (
            key(run),
            if run[0].is_ascii_digit() {
                &run[run.len() - key(run)..]
            } else {
                run
            },
        )
    })
    .collect()
}

fn apply(tables: &mut BTreeMap<String, Table>, path: &str, change: &Change) {
    let key = change.table.to_lowercase();
    let cited = |name: &str| Cited::new(name, path, change.line);
    match &change.step {
        Step::Create if !tables.contains_key(&key) || stage(path) == Stage::Dump => {
            let table = Table {
                place: cited(&change.table),
                columns: Vec::new(),
                references: Vec::new(),
            };
            tables.insert(key, table);
        }
        Step::Drop => drop(tables.remove(&key)),
        Step::RenameTo(name) => {
            let Some(mut table) = tables.remove(&key) else {
                return;
            };
            table.place = cited(name);
            tables.entry(name.to_lowercase()).or_insert(table);
            // A table that is set aside while its successor is made keeps no foreign keys.
            if !app::names::has_word(name, "old tmp temp backup bak") {
                let references = tables.values_mut().flat_map(|it| &mut it.references);
                for (_, target) in references.filter(|(_, it)| it.eq_ignore_ascii_case(&key)) {
                    target.clone_from(name);
                }
            }
        }
        step => {
            if let Some(table) = tables.get_mut(&key) {
                table.alter(step, cited);
            }
        }
    }
}

impl Table {
    fn alter(&mut self, step: &Step, cited: impl Fn(&str) -> Cited) {
        /// PostgreSQL's limit. It bounds the searches below.
        const MOST_COLUMNS: usize = 1600;
        let position = |name: &str| {
            self.columns
                .iter()
                .position(|column| column.name.eq_ignore_ascii_case(name))
        };
        match step {
            Step::AddColumn(name)
                if self.columns.len() < MOST_COLUMNS && position(name).is_none() =>
            {
                self.columns.push(cited(name))
            }
            Step::DropColumn(name) => {
                self.columns
                    .retain(|column| !column.name.eq_ignore_ascii_case(name));
                self.references
                    .retain(|(column, _)| !column.eq_ignore_ascii_case(name));
            }
            Step::RenameColumn(old, new) => {
                if let Some(index) = position(old) {
                    self.columns[index] = cited(new);
                }
            }
            Step::Refer(column, target) if self.references.len() < MOST_COLUMNS => {
                self.references.push((column.clone(), target.clone()))
            }
            _ => {}
        }
    }
}
