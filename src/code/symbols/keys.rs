//! The keys that a configuration accepts, each with the mapping that holds it.

use super::name::is_name;
use super::{Definition, Kind};
use crate::base::paths;
use crate::base::text::listed;
use crate::code::syntax::{Item, ItemKind, Language, Source, Span, Tok};

const GO_TAGS: [&str; 6] = ["yaml", "toml", "mapstructure", "koanf", "json", "hcl"];
/// How the name of a type that holds settings ends.
const SETTINGS_TYPES: [&str; 5] = [
    "Config",
    "Configuration",
    "Settings",
    "Options",
    "Properties",
];
const PYTHON_MODELS: &str = "BaseSettings BaseModel TypedDict";
/// Data files that declare the project's own keys, rather than fill in another tool's.
const DECLARING_FILES: &str = "values action config defaults default settings configuration";
/// What programs call their settings, and how the methods that take a key begin.
const STORES: [&str; 7] = [
    "config", "cfg", "conf", "settings", "viper", "koanf", "nconf",
];
const ACCESSORS: [&str; 7] = [
    "get",
    "Get",
    "fetch",
    "SetDefault",
    "IsSet",
    "BindPFlag",
    "UnmarshalKey",
];
/// Keys below this depth are data rather than settings.
const DEEPEST: usize = 8;

pub(super) fn add<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    match source.language {
        Language::Yaml if declares_keys(source.path) => yaml(source, found),
        // `vite.config.ts` and its kin hold other tools' keys.
        Language::JavaScript if !source.path.contains(".config.") => objects(source, found),
        Language::Ruby => {
            let settings = source
                .find(&["config", "."])
                .map(|config| config.statement());
            for assignment in settings.filter(|statement| statement.has("=")) {
                let path = assignment
                    .top_level()
                    .take_while(|tok| !tok.is("="))
                    .filter(|tok| tok.ident().is_some());
                // `config.x.name` is the place that Rails keeps for an application's own settings.
                found.extend(
                    path.skip_while(|tok| !tok.is("x"))
                        .skip(1)
                        .map(|name| key(name.text(), name.behind(2).text(), name.line())),
                );
            }
        }
        _ => {}
    }
    if !source.language.is_config() {
        looked_up(source, found);
    }
    for holder in source
        .outline()
        .filter(|item| item.kind == ItemKind::Field || item.kind.is_type())
    {
        fields(holder, found);
    }
}

fn key<'a>(name: &'a str, owner: &'a str, line: u32) -> Definition<'a> {
    Definition {
        owner,
        ..Definition::new(Kind::Key, name, line)
    }
}

/// Keys that are asked for by name: `viper.GetInt("a.b")`, `config["a"]`, `@Value("${a.b}")`.
fn looked_up<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    for tok in source.all().tokens().filter(|tok| !tok.is_fragment()) {
        let Some(text) = tok.string().filter(|_| tok.prev().is_any(&["(", "["])) else {
            continue;
        };
        let (callee, receiver) = (tok.behind(2), tok.behind(4));
        let is_store = |tok: Tok| {
            STORES.iter().any(|store| {
                tok.text()
                    .trim_start_matches(['$', '@', '_'])
                    .eq_ignore_ascii_case(store)
            })
        };
        let is_accessor = callee.prev().is_any(&[".", "->", "::"])
            && ACCESSORS
                .iter()
                .any(|start| callee.text().starts_with(start));
        let is_lookup = is_store(callee)
            || is_accessor
                && (is_store(receiver) || receiver.is("v") && source.language == Language::Go);
        let path = match text.trim_start_matches('\\').strip_prefix("${") {
            Some(placeholder) if callee.is("Value") => {
                placeholder.split([':', '}']).next().unwrap_or("")
            }
            _ if is_lookup => text,
            _ => continue,
        };
        if path.split('.').all(is_name) {
            let mut owner = "";
            for name in path.split('.') {
                // Other files may ask for other keys.
                found.extend([
                    key(name, owner, tok.line()),
                    Definition {
                        owner,
                        ..Definition::new(Kind::Base, "?", tok.line())
                    },
                ]);
                owner = name;
            }
        }
    }
}

/// The fields of a type that a library fills from a file.
fn fields<'a>(holder: Item<'a>, found: &mut Vec<Definition<'a>>) {
    let language = holder.tok.source.language;
    let is_filled = match language {
        Language::Go => holder
            .members()
            .any(|field| GO_TAGS.iter().any(|tag| field.tag(tag).is_some())),
        Language::Rust => holder
            .decorators()
            .any(|decorator| decorator.has("Deserialize")),
        _ => {
            SETTINGS_TYPES
                .iter()
                .any(|ending| holder.name.ends_with(ending))
                || holder
                    .bases()
                    .any(|base| listed(PYTHON_MODELS, base.last().text()))
        }
    };
    if !is_filled {
        return;
    }
    for field in holder
        .members()
        .filter(|member| member.kind == ItemKind::Field)
    {
        let tags: Vec<_> = GO_TAGS.iter().filter_map(|tag| field.tag(tag)).collect();
        let arguments = field
            .decorators()
            .chain([field.value()])
            .flat_map(|span| span.tokens());
        let is_spelling = |tok: &Tok| {
            tok.prev().is("=")
                && tok
                    .behind(2)
                    .is_any(&["rename", "alias", "deserialize", "validation_alias"])
                || tok.behind(2).is_any(&["JsonProperty", "SerialName"])
        };
        let mut names: Vec<_> = arguments
            .filter(is_spelling)
            .filter_map(Tok::string)
            .collect();
        names.extend(tags.iter().filter_map(|tag| tag.split(',').next()));
        names.retain(|name| is_name(name));
        if names.is_empty()
            || field
                .decorators()
                .chain([field.value()])
                .any(|span| span.has("alias"))
        {
            names.push(field.name);
        }
        names.dedup();
        found.extend(
            names
                .into_iter()
                .map(|name| key(name, holder.name, field.line)),
        );
        let is_merged = field.decorators().any(|decorator| decorator.has("flatten"))
            || tags.iter().any(|tag| {
                [",inline", ",squash", ",remain"]
                    .iter()
                    .any(|mark| tag.contains(mark))
            });
        if is_merged {
            found.push(Definition {
                owner: holder.name,
                ..Definition::new(Kind::Base, "", field.line)
            });
        }
    }
}

/// The keys of zod schemas, and of the objects that hold defaults.
fn objects<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    let mut pending: Vec<(&str, Span, usize)> = Vec::new();
    for constant in source
        .outline()
        .filter(|item| item.kind == ItemKind::Constant)
    {
        let value = constant.value();
        let name = constant.name.to_lowercase();
        let holds_settings = value.first().is("{")
            && ["default", "config", "options", "settings"]
                .iter()
                .any(|word| name.contains(word));
        if holds_settings || value.first().is_any(&["z", "v", "Joi", "yup"]) {
            pending.push((constant.name, value, 0));
        }
    }
    while let Some((owner, value, depth)) = pending.pop() {
        let schema = value
            .top_level()
            .find(|tok| tok.is_any(&["object", "strictObject"]))
            .map(|call| call.ahead(2));
        let open = schema.unwrap_or(value.first());
        if !open.is("{") || depth > DEEPEST {
            continue;
        }
        for (name, value) in open.group().pairs() {
            let Some(text) = name.name().filter(|text| is_name(text)) else {
                continue;
            };
            found.push(key(text, owner, name.line()));
            pending.push((text, value, depth + 1));
        }
        // Defaults need not list every key, and a schema can be extended.
        if schema.is_none() || open.group().has("...") || value.has("extend") || value.has("merge")
        {
            found.push(Definition {
                owner,
                ..Definition::new(Kind::Base, "", open.line())
            });
        }
    }
}

fn declares_keys(path: &str) -> bool {
    let first_word = paths::name(path).split('.').next().unwrap_or("");
    listed(DECLARING_FILES, first_word) && (first_word == "action" || !path.starts_with('.'))
}

/// The keys of a Helm chart's values, an action's inputs, or a sample configuration.
fn yaml<'a>(source: &'a Source<'a>, found: &mut Vec<Definition<'a>>) {
    let mut above: Vec<(usize, &str)> = Vec::new();
    for (line, number) in source.text.lines().zip(1..) {
        let entry = line.trim_start_matches([' ', '-']);
        let Some((name, _)) = entry.split_once(':').filter(|(name, _)| is_name(name)) else {
            continue;
        };
        let indent = line.len() - entry.len();
        above.truncate(above.partition_point(|(outer, _)| *outer < indent));
        // An action's steps call other actions.
        if above.len() < DEEPEST && above.first().is_none_or(|(_, top)| *top != "runs") {
            found.push(key(
                name,
                above.last().map_or("", |(_, owner)| owner),
                number,
            ));
        }
        above.push((indent, name));
    }
}
