//! XML, as maps whose keys may repeat.

use roxmltree::{Document, ParsingOptions};

use super::{Entry, Node, ParseError, Source, Value};

pub(super) fn parse(source: &Source) -> Result<Node, ParseError> {
    check_nesting(source)?;
    // Entities could bring in nesting that the check cannot see.
    let allow_dtd = !source.text.contains("<!ENTITY");
    let options = ParsingOptions {
        allow_dtd,
        ..ParsingOptions::default()
    };
    let document =
        Document::parse_with_options(source.text, options).map_err(|error| ParseError {
            line: error.pos().row,
            message: error.to_string(),
        })?;
    let root = convert(source, document.root_element());
    Ok(source.node(Value::Map(vec![root]), 0..source.text.len()))
}

/// Counts open tags beforehand, because the parser recurses once for each.
fn check_nesting(source: &Source) -> Result<(), ParseError> {
    const UNNESTED: [(&str, &str); 4] =
        [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
    let mut depth = 0usize;
    let mut rest = source.text;
    while let Some((_, tag)) = rest.split_once('<') {
        let unnested = |(open, close)| Some((tag.strip_prefix(open)?, close));
        if let Some((body, close)) = UNNESTED.into_iter().find_map(unnested) {
            rest = body.split_once(close).map_or("", |(_, after)| after);
            continue;
        }
        let Some(end) = tag_end(tag) else { break };
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag[..end].ends_with('/') {
            depth += 1;
            source.check_depth(depth, source.text.len() - tag.len())?;
        }
        rest = &tag[end..];
    }
    Ok(())
}

/// The first `>` outside quotes.
fn tag_end(tag: &str) -> Option<usize> {
    let mut quote = None;
    tag.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    })
}

fn convert(source: &Source, element: roxmltree::Node) -> Entry {
    let range = element.range();
    let attributes = element.attributes().map(|attribute| {
        let value = Value::String(attribute.value().to_owned());
        let node = source.node(value, attribute.range());
        source.entry(format!("@{}", attribute.name()), attribute.range(), node)
    });
    let children = element.children().filter(roxmltree::Node::is_element);
    let mut entries: Vec<_> = attributes
        .chain(children.map(|child| convert(source, child)))
        .collect();

    let texts = element.children().filter(roxmltree::Node::is_text);
    let text: String = texts.filter_map(|child| child.text()).collect();
    let mut node = source.node(Value::String(text.trim().to_owned()), range.clone());
    if !entries.is_empty() {
        if !text.trim().is_empty() {
            entries.push(source.entry("#text", range.clone(), node));
        }
        node = source.node(Value::Map(entries), range.clone());
    }
    source.entry(element.tag_name().name(), range, node)
}
