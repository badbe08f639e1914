//! Lists that may hold the roles of users: enums, constants, a column's choices and seeded rows.
//! Only the other files can tell which of them do.

use std::collections::BTreeMap;

use super::{File, SignalKind, Signals, lists};
use crate::base::text::listed;
use crate::code::app::{dotnet, names};
use crate::code::syntax::{Import, Item, ItemKind, Language, Span, Tok};

/// With one of these words, as in `ROLE_LABELS`, a name is not that of the list of roles itself.
const NOT_THE_LIST: &str = "map mapping labels label hierarchy permissions permission colors color icons icon descriptions \
    description default to by for with can request response props form input params filter routes query columns errors fields";
/// Who speaks in a chat with a language model.
const SPEAKERS: &str = "system tool function model";
/// The set of the roles that no file of the project declares.
pub const DJANGO_USER: &str = "Django's user";
pub const SEEDED_ROLES: &str = "seeded rows";
/// The set of a file's constants that each hold one role.
const ROLE_CONSTANTS: &str = "role constants";
const MOST_ROLES: usize = 24;

pub(super) fn read(file: &File, signals: &mut Signals) {
    let source = file.source;
    built_in(file, signals);
    if !file.has_any(&["role", "admin"]) {
        return;
    }
    let mut sets = Vec::from_iter(django_groups(file));
    if !file.is_migration() {
        declared(file, &mut sets);
    }
    for tok in source.all().tokens() {
        if names::holds(tok.text(), "role") {
            sets.extend(around(file, tok));
        } else if file.language == Language::Prisma && tok.prev().is("enum") {
            sets.extend(Some(prisma_enum(tok)).filter(has_administrator));
        }
    }
    for (set, entries) in sets {
        let names = || entries.iter().map(|(name, _)| name.as_str());
        let is_chat = names().any(|name| name.eq_ignore_ascii_case("assistant"))
            && (entries.len() == 2 || names().any(|name| listed(SPEAKERS, &name.to_lowercase())));
        let is_plain = |name: &str| {
            name.len() <= 32
                && name.split(' ').count() <= 3
                && names::is_key(&name.replace(' ', "_"))
                && !name.contains(['.', ':', '/'])
        };
        if entries.len() <= MOST_ROLES && !is_chat && names().all(is_plain) {
            // Rows are seeded one by one, and are one set all the same.
            let start = entries.first().filter(|_| set != SEEDED_ROLES);
            let kind = SignalKind::Role(set.clone(), start.map_or(0, |(_, line)| *line));
            for (name, line) in &entries {
                signals.add(kind.clone(), name, *line);
            }
        }
    }
}

fn prisma_enum(name: Tok) -> Set {
    let values = name.next().group().top_level();
    set(name.text(), values.filter(|tok| tok.starts_line()))
}

/// An enum with an `admin` is kept whatever its name, since a user's column may turn out to hold
/// it.
fn has_administrator((_, entries): &Set) -> bool {
    entries.iter().any(|(name, _)| names::holds(name, "admin"))
}

/// The name of a list, and its entries with their lines.
type Set = (String, Vec<(String, u32)>);

fn set<'a>(name: &str, entries: impl IntoIterator<Item = Tok<'a>>) -> Set {
    let entries = entries
        .into_iter()
        .filter_map(|tok| Some((tok.name()?.to_owned(), tok.line())));
    (name.to_owned(), entries.collect())
}

fn names_roles(name: &str) -> bool {
    let snake = names::snake(name);
    let has = |table| snake.split('_').any(|word| listed(table, word));
    has("role roles") && !has(NOT_THE_LIST)
}

/// `ROLE_PERMISSIONS = { "Owner": [ … ] }` says what each role may do.
fn grants<'a>(item: Item<'a>) -> Option<Set> {
    let is_named = names::fold(item.name).ends_with("rolepermissions");
    let map = Some(item.value()).filter(|value| is_named && value.first().is("{"))?;
    let keys = map.first().group().pairs().map(|(key, _)| key);
    Some(set(item.name, keys))
}

fn declared_in_csharp(file: &File, sets: &mut Vec<Set>) {
    for it in dotnet::types(file.source) {
        let name = it.name.text();
        if it.head.has("enum") {
            let variants = it.body().split(",");
            let variants = variants.filter_map(|it| it.top_level().find(|tok| !tok.is("[")));
            let found = set(name, variants);
            sets.extend(Some(found).filter(|it| names_roles(name) || has_administrator(it)));
            continue;
        }
        let constants = it.members().into_iter().filter(|member| {
            member.head.has("const") && (names_roles(name) || member.name.text().ends_with("Role"))
        });
        let values = constants.map(|member| member.rest.get(1));
        sets.push(set(name, values.filter(|tok| tok.string().is_some())));
    }
}

fn declared(file: &File, sets: &mut Vec<Set>) {
    if file.language == Language::CSharp {
        return declared_in_csharp(file, sets);
    }
    let mut constants = BTreeMap::<&str, Vec<(String, u32)>>::new();
    let mut go_type = "";
    for item in file
        .source
        .outline()
        .filter(|item| item.kind != ItemKind::Variant)
    {
        let value = item.value();
        // In Go, a constant with no value repeats the type of the one before it.
        if file.language == Language::Go && (item.kind != ItemKind::Constant || !value.is_empty()) {
            go_type = item.declared_type().text();
        }
        let is_constant = item.kind == ItemKind::Constant
            || item.kind == ItemKind::Field && !item.name.contains(char::is_lowercase);
        let snake = if is_constant {
            names::snake(item.name)
        } else {
            String::new()
        };
        let actor = snake
            .strip_suffix("_role")
            .or(snake.split_once("role_").map(|(_, actor)| actor));
        // One constant for each role: `ROLE_ADMIN = "admin"`, or Go's `RoleAdmin Role = iota`.
        if let Some(actor) = actor.filter(|_| {
            value.len() <= 3
                && !value.has("[")
                && !names::has_word(item.name, NOT_THE_LIST)
                && !names::has_word(item.name, "key id name header env")
        }) {
            let name = value
                .string()
                .filter(|text| text.len() > 2)
                .unwrap_or(actor);
            constants
                .entry(item.owner().unwrap_or(ROLE_CONSTANTS))
                .or_default()
                .push((name.to_owned(), item.line));
        } else if (item.kind.is_type() || item.parent().is_none() || is_constant)
            && names_roles(item.name)
        {
            let mut found = set(item.name, lists::of_item(item));
            // Rust and Go spell `Role::Admin` as `RoleAdmin` at times.
            found.1.iter_mut().for_each(|(name, _)| {
                *name = name.strip_prefix(item.name).unwrap_or(name).to_owned()
            });
            sets.push(found);
        } else if item.kind.is_type() {
            sets.extend(Some(set(item.name, lists::of_item(item))).filter(has_administrator));
        } else if let Some(found) = grants(item) {
            sets.push(found);
        } else if file.language == Language::Go && is_constant && names_roles(go_type) {
            let name = value.string().unwrap_or(item.name);
            constants
                .entry(go_type)
                .or_default()
                .push((name.to_owned(), item.line));
        }
    }
    sets.extend(
        constants
            .into_iter()
            .map(|(name, entries)| (name.to_owned(), entries)),
    );
}

/// The roles that are written next to a word such as `role`.
fn around(file: &File, tok: Tok) -> Option<Set> {
    let name = tok.name().filter(|name| {
        name.len() < 48 && !name.contains(' ') && names::has_word(name, "role roles")
    })?;
    let (before, after) = (tok.prev(), tok.next());
    let is = |tok: Tok, keyword: &str| tok.text().eq_ignore_ascii_case(keyword);
    let strings = |span: Span<'_>| set(name, span.tokens().filter(|tok| tok.string().is_some()));
    match file.language {
        Language::Prisma if before.is("enum") => Some(prisma_enum(tok)),
        Language::Prisma => None,
        Language::Sql if is(after, "as") && is(after.next(), "enum") => {
            Some(strings(tok.ahead(3).group()))
        }
        Language::Sql if is(after, "enum") || is(after, "in") && is(tok.behind(2), "check") => {
            Some(strings(after.next().group()))
        }
        Language::Sql if is(before, "into") && listed("role roles", &name.to_lowercase()) => {
            Some(set(SEEDED_ROLES, inserted_names(after)))
        }
        Language::Sql => None,
        // `new IdentityRole("admin")` and `new Role { Name = "admin" }`.
        Language::CSharp if before.is("new") && name.ends_with("Role") => {
            let given = after.group().keyword("Name").unwrap_or(after.group());
            Some(set(SEEDED_ROLES, given.string().map(|_| given.first())))
        }
        Language::CSharp if tok.behind(2).is("Authorize") && after.is("=") => {
            let asked = after.next().string()?.split(',');
            let asked = asked.map(|role| (role.trim().to_owned(), tok.line()));
            Some((SEEDED_ROLES.into(), asked.collect()))
        }
        // Rails' `enum :role, { … }` and `enum role: [ … ]`.
        Language::Ruby if before.is("enum") || tok.behind(2).is("enum") => {
            Some(set(name, lists::of_value(after.next().expression())))
        }
        _ => choices(tok, name).or_else(|| seeded(tok, name)),
    }
}

/// A column's values: `role: text({ enum: [ … ] })`, `pgEnum("role", [ … ])`, `$table->enum('role', [ … ])`.
fn choices(tok: Tok, name: &str) -> Option<Set> {
    let is_enum =
        |tok: &Tok| names::holds(tok.text(), "enum") && tok.ident().is_some() || tok.is("enu");
    if tok.next().is(",") && is_enum(&tok.behind(2)) {
        return Some(set(name, lists::of_value(tok.ahead(2).expression())));
    }
    let value =
        Some(tok.ahead(2).expression()).filter(|_| tok.next().is(":") && names_roles(name))?;
    let values = value.tokens().take(24).find(is_enum)?;
    // Zod describes a request, and `roleEnum("role")` names the column and not its values.
    if values.behind(2).is("z") || values.next().group().string().is_some() {
        return None;
    }
    let values = values.next();
    let list = if values.is(":") {
        values.next()
    } else {
        values
    };
    Some(set(
        name,
        list.group().tokens().filter(|tok| tok.string().is_some()),
    ))
}

/// A row that the code creates: `CreateRole("Owner")`, `Role::create(['name' => 'owner'])`,
/// `DB::table('roles')->insert([ … ])`, `add_role(:owner)`.
fn seeded(tok: Tok, name: &str) -> Option<Set> {
    const CREATES: &str = "create insert add assign seed ensure";
    let from = if tok.string().is_some() && tok.next().is(")") {
        tok.next()
    } else {
        tok
    };
    let method = std::iter::successors(Some(from), |tok| {
        tok.next().is_any(&[".", "::", "->"]).then(|| tok.ahead(2))
    })
    .take(4)
    .find_map(Tok::call)?;
    let is_on_roles =
        listed("Role Roles roles", name) && names::has_word(method.name.text(), CREATES);
    if !is_on_roles && !names::has_word(name, CREATES) {
        return None;
    }
    let is_name_key = |key: &Tok| {
        key.name()
            .is_some_and(|key| listed("name Name display_name", key))
            && key.next().is_any(&[":", "=", "=>"])
    };
    let keyed: Vec<_> = method
        .arguments
        .tokens()
        .take(256)
        .filter(is_name_key)
        .map(|key| key.ahead(2))
        .filter(|tok| tok.string().is_some())
        .collect();
    let positional = method
        .arguments
        .split(",")
        .find(|argument| argument.string().is_some())
        .map(Span::first);
    Some(if keyed.is_empty() {
        set(SEEDED_ROLES, positional)
    } else {
        set(SEEDED_ROLES, keyed)
    })
}

/// The groups of Django's own that the code creates, by name or from a list that it loops over.
fn django_groups(file: &File) -> Option<Set> {
    let is_djangos = |it: &Import| {
        it.module == "django.contrib.auth.models" && it.names.iter().any(|name| name.is("Group"))
    };
    file.imports.iter().find(|it| is_djangos(it))?;
    let all = file.source.all();
    let calls = file
        .source
        .find(&["Group", ".", "objects", "."])
        .filter_map(|tok| tok.ahead(4).call());
    let given = calls
        .filter(|call| call.name.text().ends_with("create"))
        .take(MOST_ROLES);
    let values = given
        .filter_map(|call| call.arguments.keyword("name"))
        .flat_map(|name| {
            let looped = || {
                let over = all.find(&["for", name.text(), "in"])?.ahead(3);
                let list = if over.is("[") {
                    over
                } else {
                    all.find(&[over.ident()?, "=", "["])?.ahead(2)
                };
                Some(list.group())
            };
            let items = looped().unwrap_or(name).split(",");
            items.filter(|it| it.string().is_some()).map(Span::first)
        });
    Some(set(SEEDED_ROLES, values))
}

/// Django's own user has two roles, which the application shows to be in use by asking for them.
fn built_in(file: &File, signals: &mut Signals) {
    let taken = file
        .imports
        .iter()
        .filter(|_| file.language == Language::Python)
        .flat_map(|it| &it.names);
    for guard in taken.filter(|name| name.is_any(&["IsAdminUser", "staff_member_required"])) {
        signals.add(
            SignalKind::Role(DJANGO_USER.into(), 0),
            "staff",
            guard.line(),
        );
    }
    for role in ["is_staff", "is_superuser"]
        .into_iter()
        .filter(|role| file.language == Language::Python && file.source.contains(role))
    {
        let mut uses = file
            .source
            .all()
            .tokens()
            .filter(|tok| tok.is(role) && tok.prev().is("."));
        let is_users = |tok: Tok| tok.is("self") || names::has_word(tok.text(), "user");
        if let Some(user) = uses.find(|tok| is_users(tok.behind(2)) && !tok.next().is("=")) {
            signals.add(
                SignalKind::Role(DJANGO_USER.into(), 0),
                role.trim_start_matches("is_"),
                user.line(),
            );
        }
    }
}

/// The name in each row of an `INSERT`, from the token after its table.
fn inserted_names(columns: Tok) -> Vec<Tok> {
    let is = |tok: Tok, word: &str| {
        tok.name()
            .is_some_and(|name| name.eq_ignore_ascii_case(word))
    };
    let position = columns
        .group()
        .split(",")
        .position(|column| is(column.first(), "name"));
    let statement = columns
        .source
        .all()
        .from(columns)
        .top_level()
        .take(64)
        .take_while(|tok| !tok.is(";"));
    let is_word = |tok: &Tok| {
        tok.string()
            .is_some_and(|text| !text.contains(|c: char| c.is_ascii_digit()))
    };
    let rows = statement.skip_while(|tok| !is(*tok, "values"));
    rows.filter_map(|row| {
        row.group()
            .split(",")
            .skip(position.unwrap_or(0))
            .map(Span::first)
            .find(is_word)
    })
    .collect()
}
