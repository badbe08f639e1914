//! The entities as a graph of keys: what each points at, and by which column.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cited, Entity, RelationKind};
use crate::base::text::listed;
use crate::code::app::{Orm, names};

/// The noun of the user's entity, whatever it is called.
pub const USER: &str = "user";
const USERS: &str = "user appuser localuser customuser authuser applicationuser useraccount";

/// The things that an entity points at, each as a noun.
pub struct Keys<'a> {
    pub entity: &'a Entity,
    pub noun: String,
    /// With the column that does, where it is named after its target.
    pub columns: Vec<(String, Cited)>,
    pub parents: FxHashSet<String>,
}

/// `UserModel`, `users` and `Accounts::User` are all `user`, and `org` is an organisation.
pub fn noun_of(name: &str) -> String {
    let name = names::last_segment(name);
    let bare = ["Model", "Entity", "Table", "Schema"]
        .iter()
        .find_map(|end| name.strip_suffix(end));
    let noun = names::noun(bare.filter(|bare| !bare.is_empty()).unwrap_or(name));
    match noun.as_str() {
        "org" | "organisation" => "organization".into(),
        _ if listed(USERS, &noun) => USER.into(),
        _ => noun,
    }
}

impl<'a> Keys<'a> {
    pub fn of(entity: &'a Entity) -> Self {
        let (mut columns, mut by_noun) = (Vec::new(), FxHashMap::default());
        for field in &entity.fields {
            by_noun.entry(noun_of(&field.name)).or_insert(field);
            let snake = names::snake(&field.name);
            let snake = snake.strip_suffix("_fk").unwrap_or(&snake);
            // `teamsId` is not a team's.
            let by_id = snake
                .strip_suffix("_id")
                .filter(|target| !target.ends_with('s') || target.ends_with("ss"));
            if let Some(target) = by_id.or(snake.strip_suffix("_uuid")) {
                columns.push((noun_of(target), field.clone()));
            }
        }
        let mut parents: FxHashSet<_> = columns.iter().map(|(noun, _)| noun.clone()).collect();
        // Django, JPA and TypeORM imply the column of a field that holds another entity.
        for relation in entity
            .relations
            .iter()
            .filter(|it| it.kind == RelationKind::BelongsTo)
        {
            let noun = noun_of(&relation.target);
            let owner = || by_noun.get("owner").filter(|_| noun == USER);
            let implied = match by_noun.get(&noun).or_else(owner) {
                Some(&field) => Some(field.clone()),
                None => (entity.fields.is_empty())
                    .then(|| Cited::new(&relation.target, &entity.path, entity.line)),
            };
            if let Some(field) = implied.filter(|_| !parents.contains(&noun)) {
                // In the others the field is the column.
                let is_column = [Orm::SqlAlchemy, Orm::SqlModel, Orm::Drizzle, Orm::Mongoose]
                    .iter()
                    .any(|orm| orm.name() == entity.orm);
                let given = entity.join_columns.iter().find(|(of, _)| *of == field.name);
                let name = if let Some((_, column)) = given {
                    column.clone()
                } else if is_column {
                    field.name.clone()
                } else {
                    format!("{}_id", names::snake(&field.name))
                };
                columns.push((noun.clone(), Cited { name, ..field }));
            }
            parents.insert(noun);
        }
        let noun = noun_of(&entity.name);
        // A table's own key may be named after it.
        parents.remove(&noun);
        columns.retain(|(target, _)| *target != noun);
        Self {
            entity,
            noun,
            columns,
            parents,
        }
    }

    fn call_user(&mut self, noun: &str) {
        let nouns = self.columns.iter_mut().map(|(target, _)| target);
        for target in nouns.chain([&mut self.noun]).filter(|it| *it == noun) {
            *target = USER.into();
        }
        if self.parents.remove(noun) {
            self.parents.insert(USER.into());
        }
    }

    pub fn column_to(&self, noun: &str) -> Option<&Cited> {
        let mut columns = self.columns.iter();
        columns
            .find(|(target, _)| target == noun)
            .map(|(_, column)| column)
    }

    pub fn is_user(&self) -> bool {
        self.noun == USER
            || self.noun == names::noun("profile")
            || self.noun == names::noun("user_profile")
    }

    /// Does it make users members of something, or give them a role in it?
    pub fn gives_role(&self) -> bool {
        let name = &self.entity.name;
        let has_role =
            (self.entity.fields.iter()).any(|field| names::has_word(&field.name, "role"));
        let is_named = names::has_word(name, "member members membership memberships");
        self.parents.contains(USER) && (has_role || is_named)
            || has_role && (is_named || names::has_word(name, "group groups"))
    }

    /// Does it do that, or only link users to something?
    pub fn is_membership(&self) -> bool {
        let words = names::snake(&self.entity.name);
        let is_link = words.split('_').count() == 2
            && words
                .split('_')
                .all(|word| self.parents.contains(&noun_of(word)));
        is_link && self.parents.contains(USER) || self.gives_role()
    }

    /// Is a row of it somebody: a user, a member, or whoever has an address?
    pub fn is_person(&self) -> bool {
        let has_address = self
            .entity
            .fields
            .iter()
            .any(|it| names::fold(&it.name) == "email");
        self.is_user() || self.is_membership() || has_address
    }
}

/// `KilnUser`, where there is no plain user and it is the only one that signs in.
fn user_by_another_name(all: &[Keys]) -> Option<String> {
    let signs_in = |keys: &&Keys| {
        let mut fields = keys.entity.fields.iter();
        keys.noun.ends_with(USER) && fields.any(|it| names::holds(&it.name, "password"))
    };
    let users: Vec<_> = all.iter().filter(signs_in).collect();
    let is_alone = users.len() == 1 && all.iter().all(|keys| keys.noun != USER);
    is_alone.then(|| users[0].noun.clone())
}

pub struct Graph<'a> {
    pub all: Vec<Keys<'a>>,
    children: FxHashMap<String, Vec<usize>>,
}

impl<'a> Graph<'a> {
    pub fn new(entities: &'a [Entity]) -> Self {
        let mut all: Vec<_> = entities.iter().map(Keys::of).collect();
        if let Some(noun) = user_by_another_name(&all) {
            all.iter_mut().for_each(|keys| keys.call_user(&noun));
        }
        let mut children = FxHashMap::<_, Vec<_>>::default();
        for (at, keys) in all.iter().enumerate() {
            for parent in &keys.parents {
                children.entry(parent.clone()).or_default().push(at);
            }
        }
        Self { all, children }
    }

    pub fn children(&self, noun: &str) -> impl Iterator<Item = &Keys<'a>> {
        self.children
            .get(noun)
            .into_iter()
            .flatten()
            .map(|at| &self.all[*at])
    }

    /// The entities that lead to this one by their keys. What only leads there through the user
    /// is the user's.
    pub fn reach(&self, noun: &str) -> FxHashSet<usize> {
        self.reach_by(noun, |_| true)
    }

    /// The same, where the last step is from one of the chosen children.
    pub fn reach_by(&self, noun: &str, is_chosen: impl Fn(&Keys) -> bool) -> FxHashSet<usize> {
        let (mut reached, mut pending) = (FxHashSet::default(), vec![noun]);
        while let Some(parent) = pending.pop() {
            for &child in self.children.get(parent).into_iter().flatten() {
                let keys = &self.all[child];
                let is_step = keys.noun != noun && (parent != noun || is_chosen(keys));
                if is_step && reached.insert(child) && keys.noun != USER {
                    pending.push(&keys.noun);
                }
            }
        }
        reached
    }
}
