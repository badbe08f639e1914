//! The columns that tie rows to a tenant, or else to a user.
//!
//! A name proves little: `account_id` may be a bank account's, and `family_id` may stand in three
//! tables of thirty. A tenant is something that users belong to, and that most rows lead to.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::keys::{Graph, Keys, USER, noun_of};
use super::{Cited, RelationKind, TenantKey};
use crate::base::order::Order;
use crate::code::app::names;

/// An identity provider may keep the members of these, so none need be in the schema.
const KEPT_ELSEWHERE: [&str; 3] = ["tenant", "organization", "workspace"];
/// It may keep these as well. With a table but no members they are a fixture list or a sales lead.
const KEPT_WHOLLY_ELSEWHERE: [&str; 2] = ["team", "company"];

pub fn keys(graph: &Graph) -> Vec<TenantKey> {
    let nouns = graph
        .all
        .iter()
        .flat_map(|keys| &keys.columns)
        .map(|(noun, _)| noun.as_str());
    let nouns: BTreeSet<_> = nouns.filter(|noun| *noun != USER).collect();
    let candidates: Vec<_> = nouns
        .into_iter()
        .filter(|noun| !is_reference_data(noun) && has_members(graph, noun))
        .take(64)
        .collect();
    let users = graph.reach(USER);
    let holds_most = |noun: &&str| {
        let reached = graph.reach(noun);
        let owned = reached.union(&users).count();
        let data = graph.children(noun).filter(|keys| is_data(keys)).count();
        // What is only named by the odd row, such as a user's picture, is no tenant however far that leads.
        reached.len() * 2 >= owned
            && reached.len() * 3 >= graph.all.len()
            && data >= 1
            && !draws_on_users_data(graph, noun, &reached)
            && core(graph, noun).is_none_or(|core| reached.contains(&core))
            && graph.children(noun).count() * 8 >= graph.all.len()
    };
    let (wide, rest): (Vec<_>, Vec<_>) = candidates.into_iter().partition(holds_most);
    // A tenant's documents may be shared with users too, and lead to many rows. They are still its data.
    let parents = |noun: &str| entity(graph, noun).map(|keys| &keys.parents);
    let is_inside = |noun: &&str| {
        let is_above = |other: &&str| {
            let mut reached = graph.reach(other).into_iter();
            other != noun
                && reached.any(|at| graph.all[at].noun == *noun)
                && parents(other).is_none_or(|it| !it.contains(*noun))
        };
        wide.iter().any(is_above)
    };
    let (inner, whole): (Vec<&str>, Vec<&str>) = wide.iter().copied().partition(is_inside);
    let divides_tenant = |noun: &&str| {
        let is_its_own = |keys: &Keys| {
            keys.is_user()
                || keys.gives_role()
                    && wide.iter().all(|other| {
                        other == noun || whole.contains(other) || !keys.parents.contains(*other)
                    })
        };
        is_inside(noun)
            && graph.children(noun).any(is_its_own)
            && graph.children(noun).filter(|keys| is_data(keys)).count() >= 3
    };
    let partial = rest.iter().chain(&inner).copied().filter(divides_tenant);
    let all = whole
        .iter()
        .map(|noun| (*noun, false))
        .chain(partial.map(|noun| (noun, true)));
    let mut found: Vec<_> = all
        .flat_map(|(noun, is_partial)| columns(graph, noun, is_partial))
        .collect();
    found.order_by(|a, b| (a.is_partial, &a.name).cmp(&(b.is_partial, &b.name)));
    found
}

/// The commonest key to the user, if that very key leads there from most entities and from the
/// core one. A wiki's views and favourites have a `user_id`, and its pages are nobody's.
pub fn owner_key(graph: &Graph) -> Option<TenantKey> {
    let keys = columns(graph, USER, false).into_iter().rev();
    let key = keys.max_by_key(|key| key.entities)?;
    let reached = graph.reach_by(USER, |keys| {
        let column = keys.column_to(USER);
        column.is_some_and(|it| names::fold(&it.name) == names::fold(&key.name))
    });
    let is_wide = key.entities >= 2
        && key.entities * 5 >= graph.all.len()
        && reached.len() * 2 >= graph.all.len();
    (is_wide && core(graph, USER).is_none_or(|core| reached.contains(&core))).then_some(key)
}

fn entity<'g>(graph: &'g Graph, noun: &str) -> Option<&'g Keys<'g>> {
    graph.all.iter().find(|keys| keys.noun == noun)
}

/// What the product is about: the entity that most others point at, apart from people, this
/// candidate and what holds it, and lists to pick from. A contest's teams do not own its puzzles.
fn core(graph: &Graph, candidate: &str) -> Option<usize> {
    const FEWEST_REFERRERS: usize = 5;
    const FIELDS_OF_A_LIST: usize = 6;
    let holders = entity(graph, candidate).map(|keys| &keys.parents);
    let things = graph.all.iter().enumerate().filter(|(_, keys)| {
        is_data(keys)
            && keys.noun != candidate
            && keys.entity.fields.len() > FIELDS_OF_A_LIST
            && holders.is_none_or(|it| !it.contains(&keys.noun))
    });
    let ranked = things.map(|(at, keys)| (graph.children(&keys.noun).count(), at));
    ranked
        .max()
        .filter(|(referrers, _)| *referrers >= FEWEST_REFERRERS)
        .map(|(_, at)| at)
}

/// Users and most rows may name one of these, and none belongs to it.
fn is_reference_data(noun: &str) -> bool {
    let mut lists =
        "currency country language locale timezone role plan status unit theme".split(' ');
    lists.any(|list| noun_of(list) == noun)
}

/// Do its rows point at several kinds of thing that users own outside it? Then it is a document
/// that they share, such as a trip made of their places. One such kind is only their pictures.
fn draws_on_users_data(graph: &Graph, noun: &str, inside: &FxHashSet<usize>) -> bool {
    let is_used = |keys: &Keys| {
        inside
            .iter()
            .any(|at| is_data(&graph.all[*at]) && graph.all[*at].parents.contains(&keys.noun))
    };
    let holders = entity(graph, noun).map(|keys| &keys.parents);
    let outside = graph.all.iter().enumerate().filter(|(at, keys)| {
        let is_personal =
            keys.parents.contains(USER) && is_data(keys) && !has_members(graph, &keys.noun);
        !inside.contains(at) && keys.noun != noun && is_personal && is_used(keys)
    });
    holders.is_some_and(|it| it.contains(USER)) && outside.take(2).count() == 2
}

fn is_data(keys: &Keys) -> bool {
    !keys.is_membership()
        && !keys.is_user()
        && !names::has_word(&keys.entity.name, "invite invites invitation invitations")
}

fn has_members(graph: &Graph, noun: &str) -> bool {
    let is_among = |words: &[&str]| words.iter().any(|word| noun_of(word) == noun);
    let Some(tenant) = entity(graph, noun) else {
        return is_among(&KEPT_ELSEWHERE) || is_among(&KEPT_WHOLLY_ELSEWHERE);
    };
    let joining = || {
        let carriers = graph
            .children(noun)
            .filter(|keys| keys.column_to(noun).is_some());
        carriers.filter(|keys| keys.is_user() || keys.is_membership())
    };
    let mut relations = tenant.entity.relations.iter();
    let is_linked = joining().next().is_some()
        || relations.any(|it| it.kind == RelationKind::ManyToMany && noun_of(&it.target) == USER);
    // Favourites link users to rows as well, so a bare link proves less than a membership.
    let share = if tenant.parents.contains(USER) { 2 } else { 4 };
    let is_central =
        graph.children(noun).count() * share >= graph.all.len() && !has_mostly_parts(graph, noun);
    !tenant.is_user()
        && (is_among(&KEPT_ELSEWHERE)
            || joining().any(|keys| keys.is_user() || keys.gives_role())
            || is_linked && is_central)
}

/// A tenant holds things in their own right. `tool_recipe` and `recipe_steps` only make up a recipe.
fn has_mostly_parts(graph: &Graph, noun: &str) -> bool {
    let data = || graph.children(noun).filter(|keys| is_data(keys));
    let is_part = |keys: &&Keys| {
        let words = names::snake(&keys.entity.name);
        words.split('_').any(|word| noun_of(word) == noun)
    };
    data().filter(is_part).count() * 2 > data().count()
}

/// One key for each spelling of the column, but for those that are rare beside another.
fn columns(graph: &Graph, noun: &str, is_partial: bool) -> Vec<TenantKey> {
    let tenant = entity(graph, noun).map(|keys| keys.entity);
    let mut carriers: Vec<_> = graph.children(noun).collect();
    // The user's or the membership's column is cited, since new entities do not displace it.
    carriers.order_by_key(|keys| {
        (
            !keys.is_user(),
            !keys.is_membership(),
            keys.entity.name.len(),
        )
    });
    let entities = carriers.iter().map(|keys| keys.entity).chain(tenant);
    let is_spread = entities
        .map(|entity| &entity.path)
        .collect::<BTreeSet<_>>()
        .len()
        > 1;
    let mut found = BTreeMap::new();
    for Cited { name, path, line } in carriers
        .iter()
        .filter_map(|keys| keys.column_to(noun))
        .cloned()
    {
        let words = names::snake(&name);
        let unkept = if noun == USER {
            USER
        } else {
            let words = words.trim_end_matches("_fk");
            words.rsplit_once('_').map_or("", |(target, _)| target)
        };
        let tenant = tenant.map_or(unkept, |tenant| &tenant.name).to_owned();
        let key = TenantKey {
            name: name.clone(),
            path,
            line,
            tenant,
            entities: 0,
            is_spread,
            is_partial,
            is_proven: false,
        };
        found.entry(names::fold(&name)).or_insert(key).entities += 1;
    }
    let most = found.values().map(|key| key.entities).max().unwrap_or(0);
    found.retain(|_, key| key.entities * 4 > most);
    let is_on_members = |spelling: &str| {
        let members = carriers.iter().filter(|it| it.is_user() || it.gives_role());
        let mut columns = members.filter_map(|keys| keys.column_to(noun));
        columns.any(|it| names::fold(&it.name) == spelling)
    };
    let is_alone = found.len() == 1;
    for (spelling, key) in &mut found {
        key.is_proven = noun == USER || is_alone && is_on_members(spelling);
    }
    found.into_values().collect()
}
