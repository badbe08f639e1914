//! JSON, with comments and trailing commas.

use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast};

use super::{Node, ParseError, Source, Value};

pub(super) fn parse(source: &Source) -> Result<Node, ParseError> {
    let options = ParseOptions {
        allow_missing_commas: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(source.text, &CollectOptions::default(), &options)
        .map_err(|error| source.error(error.range().start, error.kind()))?;
    match parsed.value {
        Some(value) => convert(source, value, 0),
        None => Err(source.error(0, "it holds no JSON value")),
    }
}

fn convert(source: &Source, json: ast::Value, depth: usize) -> Result<Node, ParseError> {
    let range = json.start()..json.end();
    source.check_depth(depth, range.start)?;
    let value = match json {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(literal) => Value::Bool(literal.value),
        ast::Value::NumberLit(literal) => Value::Number(literal.value.to_owned()),
        ast::Value::StringLit(literal) => Value::String(literal.value.into_owned()),
        ast::Value::Array(array) => {
            let items = array
                .elements
                .into_iter()
                .map(|item| convert(source, item, depth + 1));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        ast::Value::Object(object) => {
            let entries = object.properties.into_iter().map(|property| {
                let key_range = property.name.start()..property.name.end();
                let node = convert(source, property.value, depth + 1)?;
                Ok(source.entry(property.name.into_string(), key_range, node))
            });
            Value::Map(entries.collect::<Result<_, ParseError>>()?)
        }
    };
    Ok(source.node(value, range))
}
