//! TOML.

use toml::Spanned;
use toml::de::DeValue;

use super::{Node, ParseError, Source, Value};

pub(super) fn parse(source: &Source) -> Result<Node, ParseError> {
    let table = toml::de::DeTable::parse(source.text).map_err(|error| {
        source.error(error.span().map_or(0, |span| span.start), error.message())
    })?;
    let root = Spanned::new(0..source.text.len(), DeValue::Table(table.into_inner()));
    convert(source, &root, 0)
}

fn convert(source: &Source, toml: &Spanned<DeValue>, depth: usize) -> Result<Node, ParseError> {
    let range = toml.span();
    source.check_depth(depth, range.start)?;
    let written = || {
        source
            .text
            .get(range.clone())
            .unwrap_or_default()
            .to_owned()
    };
    let value = match toml.get_ref() {
        DeValue::Boolean(value) => Value::Bool(*value),
        DeValue::Integer(_) | DeValue::Float(_) => Value::Number(written()),
        DeValue::Datetime(_) => Value::String(written()),
        DeValue::String(text) => Value::String(text.to_string()),
        DeValue::Array(array) => {
            let items = array.iter().map(|item| convert(source, item, depth + 1));
            Value::List(items.collect::<Result<_, _>>()?)
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                let node = convert(source, value, depth + 1)?;
                Ok(source.entry(key.get_ref().to_string(), key.span(), node))
            });
            Value::Map(entries.collect::<Result<_, ParseError>>()?)
        }
    };
    Ok(source.node(value, range))
}
