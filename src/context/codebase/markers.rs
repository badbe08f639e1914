//! Columns, mixins and tables that show soft deletion, an audit trail or translated content.

use std::collections::BTreeMap;

use super::{Cited, Entity, Marker, MarkerKind};
use crate::base::text::listed;
use crate::code::app::names;
use crate::project::Project;

/// For each kind: its columns and mixins, folded, and the endings of its entities' names, as nouns.
const ROWS: [(MarkerKind, &str, &[&str]); 3] = [
    (
        MarkerKind::SoftDelete,
        "deletedat isdeleted discardedat deleteddate softdeletes softdelete actsasparanoid safedeletemodel",
        &[],
    ),
    (
        MarkerKind::Audit,
        "createdby createdbyid updatedby updatedbyid modifiedby lastmodifiedby haspapertrail audited auditable logsactivity",
        &[
            "auditlog",
            "auditlogentry",
            "auditevent",
            "auditentry",
            "audittrail",
            "activitylog",
        ],
    ),
    (
        MarkerKind::Translation,
        "translates translatable hastranslations translatablemodel",
        &["translation"],
    ),
];

const DELETIONS: &str = "tombstone tombstones deleted deletion deletions trash";

pub fn find(entities: &[Entity]) -> Vec<Marker> {
    let mut found = BTreeMap::new();
    for entity in entities {
        let mut add = |kind, key: &str, cited: &Cited| {
            let Cited { name, path, line } = cited.clone();
            found.entry((kind, key.to_owned())).or_insert(Marker {
                kind,
                name,
                path,
                line,
            });
        };
        for cited in entity.fields.iter().chain(&entity.bases) {
            let folded = names::fold(&cited.name);
            // A record of deletions has their date, and is itself not deleted.
            if folded.contains("deleted") && names::has_word(&entity.name, DELETIONS) {
                continue;
            }
            if let Some((kind, ..)) = ROWS.iter().find(|(_, marks, _)| listed(marks, &folded)) {
                add(*kind, folded.trim_end_matches("id"), cited);
            }
        }
        let noun = names::noun(&entity.name);
        for (kind, _, endings) in ROWS {
            if let Some(ending) = endings.iter().find(|ending| noun.ends_with(*ending)) {
                add(
                    kind,
                    ending,
                    &Cited::new(&entity.name, &entity.path, entity.line),
                );
            }
        }
    }
    found.into_values().collect()
}

/// GORM 2 deletes softly only through a type of its own, so a plain date needs code that uses it.
pub fn is_idle(project: &Project, marker: &Marker) -> bool {
    if marker.kind != MarkerKind::SoftDelete || !marker.path.ends_with(".go") {
        return false;
    }
    let Some(Ok(text)) = project.text(&marker.path) else {
        return false;
    };
    let is_used = |name: &str| {
        let mut naming = project.code().mentioning(name).into_iter();
        naming.any(|it| it.path != marker.path && it.path.ends_with(".go"))
    };
    text.contains("gorm.io/gorm")
        && !["gorm.DeletedAt", "gorm.Model", "soft_delete"]
            .iter()
            .any(|it| text.contains(it))
        && !is_used(&marker.name)
        && !is_used("DeletedAt")
}
