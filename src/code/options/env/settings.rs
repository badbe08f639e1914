//! Libraries that fill settings from the environment: pydantic-settings, zod and its like, viper,
//! and serde through envy, figment or config.

use heck::ToShoutySnakeCase;

use crate::base::text::listed;
use crate::code::options::reader::{Reader, keyword, positional};
use crate::code::options::{Affix, Origin, Usage, is_shouted, is_word};
use crate::code::syntax::{Item, ItemKind, Language, Span};

/// Calls and keys whose string is the prefix of derived names.
const PREFIX_SETTERS: &str = "SetEnvPrefix env_prefix envPrefix EnvPrefix auto_envvar_prefix auto_env_var_prefix \
    with_prefix prefixed PrefixLookuper WithEnvVarPrefix DefaultEnvars autoEnvvarPrefix";
const FLAG_BINDERS: &[&str] = &[
    "BindPFlag",
    "auto_envvar_prefix",
    "auto_env_var_prefix",
    "autoEnvvarPrefix",
    "WithEnvVarPrefix",
    "DefaultEnvars",
];

pub(super) fn read(reader: &mut Reader) {
    prefixes(reader);
    reader.found.binds_flags =
        reader.contains_any(FLAG_BINDERS) || reader.contains("yargs") && reader.contains(".env(");
    match reader.source.language {
        Language::Python if reader.contains("Settings") => pydantic(reader),
        Language::JavaScript => schemas(reader),
        Language::Go if reader.contains("viper") => viper(reader),
        Language::Rust
            if reader.contains_any(&[
                "envy",
                "figment",
                "Environment::",
                "Envconfig",
                "confique",
            ]) =>
        {
            serde(reader)
        }
        _ => {}
    }
}

fn prefixes<'a>(reader: &mut Reader<'a>) {
    for tok in reader
        .source
        .all()
        .tokens()
        .filter(|tok| tok.next().is_any(&["(", "=", ":"]))
    {
        let is_setter = match tok.text() {
            "Process" | "MustProcess" => tok.behind(2).is("envconfig"),
            "Prefix" | "Provider" => {
                reader.source.language == Language::Go
                    && (0..6).any(|back| tok.behind(back).is("env"))
            }
            "env" => {
                tok.prev().is(".")
                    && reader.source.language == Language::JavaScript
                    && tok.behind(2).is(")")
                    && tok.starts_line()
            }
            name => {
                name.len() > 7
                    && (name.contains("refix") || name.contains("Envar"))
                    && listed(PREFIX_SETTERS, name)
            }
        };
        if let Some(prefix) = is_setter
            .then(|| reader.text(tok.ahead(2).expression()))
            .flatten()
            .filter(|text| is_word(text))
        {
            reader
                .found
                .affixes
                .push(Affix::Declared(prefix.trim_end_matches('_').to_uppercase()));
        }
    }
}

fn pydantic<'a>(reader: &mut Reader<'a>) {
    let is_settings = |class: &Item| class.bases().any(|base| base.text().ends_with("Settings"));
    for class in reader.source.outline().filter(is_settings) {
        let prefix = class
            .body()
            .find(&["env_prefix", "=", "<string>"])
            .and_then(|tok| tok.ahead(2).string());
        for field in class
            .members()
            .filter(|field| field.kind != ItemKind::Method && !field.kind.is_type())
        {
            if field.name == "model_config" || field.name.starts_with('_') {
                continue;
            }
            let call = field.value().calls("Field").next();
            let given = match call {
                Some(call) => call
                    .arguments
                    .keyword("default")
                    .or(positional(call.arguments).next()),
                None => Some(field.value()).filter(|value| !value.is_empty()),
            };
            let default = given.map(|value| reader.value(value));
            let aliases = call
                .and_then(|call| keyword(call.arguments, &["validation_alias", "alias", "env"]));
            for alias in aliases.into_iter().flat_map(Span::strings) {
                reader.variable(
                    &alias.to_uppercase(),
                    Usage::Read,
                    default.clone(),
                    field.line,
                );
            }
            let name = format!("{}{}", prefix.unwrap_or(""), field.name).to_uppercase();
            let usage = if prefix.is_some() {
                Usage::Read
            } else {
                Usage::Derived
            };
            reader.variable(&name, usage, default, field.line);
            if reader.contains("env_nested_delimiter") && !is_plain_type(field.declared_type()) {
                reader.variable(&format!("{name}_"), Usage::Derived, None, field.line);
            }
        }
    }
}

fn is_plain_type(declared: Span<'_>) -> bool {
    declared.idents().all(|name| {
        listed(
            "str int float bool Path Optional None Literal SecretStr",
            name,
        )
    })
}

/// `PORT: z.coerce.number().default(80)`, and convict's `env: "PORT"`.
fn schemas<'a>(reader: &mut Reader<'a>) {
    if !reader.contains_any(&[
        "zod", "Joi", "joi", "envalid", "valibot", "yup", "convict", "znv",
    ]) {
        return;
    }
    for key in reader
        .source
        .all()
        .tokens()
        .filter(|key| key.next().is(":") && key.prev().is_any(&["{", ","]))
    {
        let value = key.ahead(2);
        if let Some(name) = value
            .string()
            .filter(|name| key.is("env") && is_shouted(name))
        {
            reader.variable(name, Usage::Read, None, key.line());
        } else if is_shouted(key.text()) && value.ident().is_some() && value.expression().has("(") {
            let schema = value.expression();
            let method = schema
                .top_level()
                .filter(|tok| tok.is_any(&["default", "prefault"]))
                .last();
            let property = schema
                .find(&["default", ":"])
                .map(|tok| tok.ahead(2).expression());
            let default = method.map(|tok| tok.next().group()).or(property);
            reader.variable(
                key.text(),
                Usage::Read,
                default.map(|value| reader.value(value)),
                key.line(),
            );
        }
    }
}

fn viper<'a>(reader: &mut Reader<'a>) {
    let is_wanted = |name: &str| {
        name.starts_with("Get") || matches!(name, "SetDefault" | "BindEnv" | "BindPFlag" | "IsSet")
    };
    for call in reader.calls(is_wanted) {
        let receiver = call.name.behind(2).text().to_lowercase();
        let is_viper =
            receiver == "v" || receiver.contains("viper") || !call.name.text().starts_with("Get");
        let Some(key) = is_viper.then(|| reader.text(call.argument(0))).flatten() else {
            continue;
        };
        let line = call.name.line();
        let default = call
            .name
            .is("SetDefault")
            .then(|| reader.value(call.argument(1)));
        reader.variable(
            &key.to_shouty_snake_case(),
            Usage::Derived,
            default.clone(),
            line,
        );
        if let Some(value) = default {
            reader.default(&key, Origin::Name, value, line);
        }
        for name in call
            .arguments
            .strings()
            .skip(1)
            .filter(|_| call.name.is("BindEnv"))
        {
            reader.variable(name, Usage::Read, None, line);
        }
    }
}

fn serde(reader: &mut Reader) {
    for field in reader
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Field)
    {
        let given = |attribute, key| {
            field
                .decorated(attribute)
                .find_map(|arguments| arguments.keyword(key)?.string())
        };
        let is_read = |parent: Item| {
            parent
                .decorated("derive")
                .any(|traits| traits.has("Deserialize") || traits.has("Envconfig"))
        };
        if let Some(name) = given("envconfig", "from").or(given("config", "env")) {
            reader.variable(name, Usage::Read, None, field.line);
        } else if field.parent().is_some_and(is_read) {
            for name in [
                given("serde", "rename").or(Some(field.name)),
                given("serde", "alias"),
            ]
            .into_iter()
            .flatten()
            {
                reader.variable(
                    &name.to_shouty_snake_case(),
                    Usage::Derived,
                    None,
                    field.line,
                );
            }
        }
    }
}
