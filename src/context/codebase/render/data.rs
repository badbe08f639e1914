//! The Data model section.

use super::capped;
use crate::context::codebase::{Codebase, Entity, MarkerKind, RelationKind};
use crate::context::markdown::{code, found, plain};

pub fn lines(codebase: &Codebase) -> Vec<String> {
    let tenancy = codebase.tenancy.iter().map(|key| {
        format!(
            "- Tenant key: {} ties rows to {} {}",
            code(&key.name),
            code(&key.tenant),
            found(&key.path, key.line)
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
    let roles = codebase.roles.iter().map(|role| {
        let set = if role.set.contains(' ') {
            plain(&role.set)
        } else {
            code(&role.set)
        };
        format!(
            "- Role: {}, from {set} {}",
            code(&role.name),
            found(&role.path, role.line)
        )
    });
    let role_tables = codebase.role_tables.iter().map(|table| {
        format!(
            "- Role or permission table: {} {}",
            code(&table.name),
            found(&table.path, table.line)
        )
    });

    let mut lines = capped(codebase.entities.iter().map(entity), 400, "entities");
    lines.extend(
        tenancy
            .chain(markers)
            .chain(capped(roles, 60, "roles"))
            .chain(role_tables),
    );
    lines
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
    format!("{line} {}", found(&entity.path, entity.line))
}
