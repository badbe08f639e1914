//! The Data model section.

use rustc_hash::FxHashMap;

use super::capped;
use crate::base::order::Order;
use crate::context::codebase::{Actor, Codebase, Entity, MarkerKind, RelationKind, TenantKey};
use crate::context::markdown::{code, found, inferred, plain};
use crate::context::prose::enumerated;

pub fn lines(codebase: &Codebase) -> Vec<String> {
    let tenancy = codebase.tenancy.iter().map(|key| {
        let (label, rows) = if key.is_partial {
            ("Key within a tenant", "some rows")
        } else {
            ("Tenant key", "rows")
        };
        format!(
            "- {label}: {} ties {rows} to {} {}",
            code(&key.name),
            code(&key.tenant),
            key.basis()
        )
    });
    let owner = codebase.owner_key.iter().map(|key| {
        format!(
            "- Owner key: {} ties rows to {} {}",
            code(&key.name),
            code(&key.tenant),
            key.basis()
        )
    });
    let markers = codebase.markers.iter().map(|marker| {
        let kind = match marker.kind {
            MarkerKind::SoftDelete => "Soft-delete",
            MarkerKind::Audit => "Audit",
            MarkerKind::Translation => "Translation",
        };
        format!(
            "- {kind} marker: {} {}",
            code(&marker.name),
            found(&marker.path, marker.line)
        )
    });
    let roles = codebase.role_sets().into_iter().map(|set| {
        let Actor {
            path,
            line,
            is_proven,
            ..
        } = set[0];
        let basis = match is_proven {
            true => found(path, *line),
            false => inferred("the list's name,", path, *line),
        };
        format!("- {} {basis}", listing(&set))
    });
    let role_tables = codebase.role_tables.iter().map(|table| {
        format!(
            "- Role or permission table: {} {}",
            code(&table.name),
            found(&table.path, table.line)
        )
    });

    let entities = capped(
        core_first(&codebase.entities).into_iter().map(entity),
        400,
        "entities",
    );
    let lines = tenancy
        .chain(owner)
        .chain(capped(roles, 12, "sets of roles"));
    lines
        .chain(entities)
        .chain(markers)
        .chain(role_tables)
        .collect()
}

impl TenantKey {
    /// The line shows a column. That it scopes the rows is a conclusion.
    fn basis(&self) -> String {
        inferred("the keys between entities, as", &self.path, self.line)
    }

    pub fn reading(&self) -> String {
        let (name, tenant) = (code(&self.name), code(&self.tenant));
        format!("the key {name} ties rows to {tenant}, directly or through a parent")
    }
}

/// "Roles in `Role`: `admin` and `member`".
pub fn listing(set: &[&Actor]) -> String {
    let source = if set[0].set.contains(' ') {
        plain(&set[0].set)
    } else {
        code(&set[0].set)
    };
    let mut names: Vec<_> = set.iter().map(|role| code(&role.name)).collect();
    names.order();
    match set[0].set.as_str() {
        // Rows are data, so there may be others.
        crate::code::app::SEEDED_ROLES => format!("Roles include {}", enumerated(&names)),
        _ => format!("Roles in {source}: {}", enumerated(&names)),
    }
}

/// The entities that most others point at, and then the rest by name.
pub fn core_first(entities: &[Entity]) -> Vec<&Entity> {
    const FEWEST_REFERRERS: usize = 2;
    let mut referrers = FxHashMap::<&str, usize>::default();
    for relation in entities.iter().flat_map(|entity| &entity.relations) {
        if matches!(
            relation.kind,
            RelationKind::BelongsTo | RelationKind::ManyToMany
        ) {
            *referrers.entry(&relation.target).or_default() += 1;
        }
    }
    referrers.retain(|_, count| *count >= FEWEST_REFERRERS);
    let mut sorted: Vec<_> = entities.iter().collect();
    sorted.order_by_key(|entity| std::cmp::Reverse(referrers.get(entity.name.as_str())));
    sorted
}

/// Only the side that holds the key is shown, so a new entity changes no other's line.
fn entity(entity: &Entity) -> String {
    let mut line = format!("- Entity {}", code(&entity.name));
    if let Some(table) = entity.table.as_ref().filter(|table| **table != entity.name) {
        line += &format!(", table {}", code(table));
    }
    for (kind, words) in [
        (RelationKind::BelongsTo, "belongs to"),
        (RelationKind::ManyToMany, "many-to-many with"),
    ] {
        let targets: Vec<_> = entity
            .relations
            .iter()
            .filter(|relation| relation.kind == kind)
            .map(|relation| code(&relation.target))
            .collect();
        if !targets.is_empty() {
            line += &format!("; {words} {}", targets.join(", "));
        }
    }
    // A migration states what was so once, and a later one may not have been understood.
    let basis = match crate::code::app::is_migration(&entity.path) {
        true => inferred("the migrations in order, as", &entity.path, entity.line),
        false => found(&entity.path, entity.line),
    };
    format!("{line} {basis}")
}
