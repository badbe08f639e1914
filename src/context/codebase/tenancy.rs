//! The columns that tie rows to a tenant.
//!
//! The name alone proves little: `account_id` may be a bank account's and `company_id` a sales
//! lead's. A tenant is something that users belong to and that owns other rows.

use std::collections::BTreeMap;

use super::{Cited, Entity, RelationKind, TenantKey};
use crate::code::app::names;

/// What it takes for a word to name a tenant.
#[derive(Clone, Copy, PartialEq)]
enum Proof {
    Word,
    /// Users belong to it, directly or through a membership.
    Members,
    /// Each user belongs to one, or it has members and owns much of the data.
    Partition,
}

const TENANTS: [(&[&str], Proof); 17] = [
    (&["tenant"], Proof::Word),
    (&["workspace"], Proof::Members),
    (&["organization", "organisation", "org"], Proof::Members),
    (&["team"], Proof::Members),
    (&["company"], Proof::Members),
    (&["household"], Proof::Members),
    (&["family"], Proof::Members),
    (&["account"], Proof::Partition),
    (&["group"], Proof::Partition),
    (&["project"], Proof::Partition),
    (&["space"], Proof::Partition),
    (&["site"], Proof::Partition),
    (&["shop"], Proof::Partition),
    (&["store"], Proof::Partition),
    (&["school"], Proof::Partition),
    (&["business"], Proof::Partition),
    (&["realm"], Proof::Partition),
];

/// The things that an entity points at, each as a noun with the column that does.
struct Keys<'a> {
    entity: &'a Entity,
    columns: Vec<(String, Cited)>,
}

pub fn keys(entities: &[Entity]) -> Vec<TenantKey> {
    let all: Vec<_> = entities.iter().map(Keys::of).collect();
    let mut found = Vec::new();
    for (spellings, proof) in TENANTS {
        let nouns: Vec<_> = spellings.iter().map(|word| names::noun(word)).collect();
        let tenant = entities
            .iter()
            .find(|entity| nouns.contains(&plain_noun(&entity.name)));
        let mut carriers: Vec<_> = all
            .iter()
            .filter(|keys| keys.to(&nouns).next().is_some())
            .collect();
        let members = carriers.iter().filter(|keys| keys.is_membership()).count();
        let has_users = carriers.iter().any(|keys| is_user(keys.entity));
        let has_members = has_users
            || members > 0
            || tenant.is_some_and(|tenant| {
                tenant.relations.iter().any(|relation| {
                    relation.kind == RelationKind::ManyToMany
                        && plain_noun(&relation.target) == "user"
                })
            });
        let is_data = |keys: &&&Keys| {
            !keys.is_membership()
                && !names::has_word(&keys.entity.name, "invite invites invitation invitations")
        };
        let owned = carriers.iter().filter(is_data).count();
        let is_tenant = match (proof, tenant) {
            (Proof::Word, Some(_)) => owned >= 1,
            (Proof::Members, Some(_)) => has_members && owned >= 1,
            (Proof::Partition, Some(_)) => {
                owned >= 2 && (has_users || has_members && owned * 6 >= entities.len())
            }
            // An identity provider keeps the tenants, or an entity of another name does.
            (Proof::Word | Proof::Members, None) => {
                owned >= 3 || owned >= 1 && owned * 3 >= entities.len()
            }
            (Proof::Partition, None) => false,
        };
        if !is_tenant {
            continue;
        }
        // The user's or the membership's column is cited, since new entities do not displace it.
        carriers.sort_by_key(|keys| {
            (
                !is_user(keys.entity),
                !keys.is_membership(),
                keys.entity.name.len(),
            )
        });
        let mut files = carriers
            .iter()
            .map(|keys| keys.entity)
            .chain(tenant)
            .map(|entity| &entity.path);
        let first = files.next();
        let is_spread = files.any(|path| Some(path) != first);
        let mut columns = BTreeMap::<String, TenantKey>::new();
        for Cited { name, path, line } in carriers
            .iter()
            .filter_map(|keys| keys.to(&nouns).next())
            .cloned()
        {
            let tenant = tenant
                .map_or(spellings[0], |tenant| &tenant.name)
                .to_owned();
            columns
                .entry(names::fold(&name))
                .or_insert(TenantKey {
                    name,
                    path,
                    line,
                    tenant,
                    entities: 0,
                    is_spread,
                })
                .entities += 1;
        }
        found.extend(columns.into_values());
    }
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

/// `UserModel`, `users` and `Accounts::User` are all `user`.
fn plain_noun(name: &str) -> String {
    let name = names::last_segment(name);
    names::noun(
        ["Model", "Entity", "Table", "Schema"]
            .iter()
            .find_map(|end| name.strip_suffix(end))
            .unwrap_or(name),
    )
}

pub fn is_user(entity: &Entity) -> bool {
    matches!(
        plain_noun(&entity.name).as_str(),
        "user"
            | "appuser"
            | "localuser"
            | "customuser"
            | "authuser"
            | "useraccount"
            | "userprofil"
            | "profil"
    )
}

impl<'a> Keys<'a> {
    fn of(entity: &'a Entity) -> Self {
        let (mut columns, mut by_noun) = (Vec::new(), BTreeMap::new());
        for field in &entity.fields {
            by_noun.entry(names::noun(&field.name)).or_insert(field);
            let snake = names::snake(&field.name);
            // `teamsId` is not a team's.
            let by_id = snake
                .strip_suffix("_id")
                .filter(|target| !target.ends_with('s') || target.ends_with("ss"));
            if let Some(target) = by_id.or(snake.strip_suffix("_uuid")) {
                columns.push((names::noun(target), field.clone()));
            }
        }
        // Django, JPA and TypeORM imply the column of a field that holds another entity.
        for relation in entity
            .relations
            .iter()
            .filter(|relation| relation.kind == RelationKind::BelongsTo)
        {
            let noun = plain_noun(&relation.target);
            let field = by_noun.get(&noun).copied();
            let place = field.map_or((entity.path.as_str(), entity.line), |field| {
                (&field.path, field.line)
            });
            if field.is_some() || noun == "user" || entity.fields.is_empty() {
                let name = format!(
                    "{}_id",
                    names::snake(field.map_or(&relation.target, |field| &field.name))
                );
                columns.push((noun, Cited::new(name, place.0, place.1)));
            }
        }
        Self { entity, columns }
    }

    fn to(&self, nouns: &[String]) -> impl Iterator<Item = &Cited> {
        self.columns
            .iter()
            .filter(|(noun, _)| nouns.contains(noun))
            .map(|(_, column)| column)
    }

    /// Does it link users to something, or give them a role in it?
    fn is_membership(&self) -> bool {
        let name = &self.entity.name;
        let is_link =
            names::snake(name).split('_').count() == 2 && names::has_word(name, "user users");
        let has_user = self.columns.iter().any(|(noun, _)| noun == "user");
        let gives_role = self
            .entity
            .fields
            .iter()
            .any(|field| field.name == "role" || field.name.ends_with("Role"));
        has_user
            && (is_link
                || gives_role
                || names::has_word(name, "member members membership memberships"))
            || gives_role && names::has_word(name, "group groups member members")
    }
}
