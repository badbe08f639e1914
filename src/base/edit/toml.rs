//! Setting and removing one key of a TOML table.

use std::ops::Range;

use anyhow::{Context, Result};
use toml_edit::{Document, Item, TableLike, Value};

use super::Typed;

/// Gives a key of a top-level table a value, or without one removes the key. Comments stay.
pub fn set(file: &mut Typed, table: &str, key: &str, value: Option<Value>) -> Result<()> {
    let text = file.text();
    let document = Document::parse(text.as_str())?;
    let value = value.map(|value| written(&value, file.is_unicode()));
    let Some(item) = document.get(table) else {
        if let Some(value) = value {
            let addition = format!("{}[{table}]\n{key} = {value}\n", gap_after(&text));
            file.splice(text.len()..text.len(), &addition);
        }
        return Ok(());
    };
    let entries = item.as_table_like();
    let entries = entries.with_context(|| format!("`{table}` is not a table"))?;
    let edit = match (place_of(entries, key), value) {
        (Some((_, old)), Some(value)) => Some((old, value)),
        (Some((key, old)), None) => Some((removal(&text, item, key.start..old.end), String::new())),
        (None, Some(value)) => addition(&text, item, table, &format!("{key} = {value}")),
        (None, None) => return Ok(()),
    };
    let (place, new) = edit.with_context(|| format!("cannot tell where `{table}` ends"))?;
    file.splice(place, &new);
    Ok(())
}

/// Adds a table to a top-level list of them, whichever way that is written.
pub fn push(file: &mut Typed, list: &str, entries: &[(&str, Value)]) -> Result<()> {
    let text = file.text();
    let document = Document::parse(text.as_str())?;
    let entry =
        |(key, value): &(&str, Value)| format!("{key} = {}", written(value, file.is_unicode()));
    let entries: Vec<_> = entries.iter().map(entry).collect();
    let (at, new) = match document.get(list).and_then(Item::as_array) {
        Some(array) => {
            let place = array
                .span()
                .with_context(|| format!("cannot tell where `{list}` is"))?;
            let (at, table) = (place.start + 1, format!("{{ {} }}", entries.join(", ")));
            match (
                line_end(&text, at),
                array.iter().next().and_then(Value::span),
            ) {
                (end, Some(first)) if end < first.start => (end, format!("\n  {table},")),
                (_, Some(_)) => (at, format!("{table}, ")),
                (_, None) => (at, table),
            }
        }
        None => {
            let tables = format!("{}[[{list}]]\n{}\n", gap_after(&text), entries.join("\n"));
            (text.len(), tables)
        }
    };
    file.splice(at..at, &new);
    Ok(())
}

/// What leaves one blank line between a text and a table that is added to it.
fn gap_after(text: &str) -> &'static str {
    match text.trim_start_matches(' ') {
        "" => "",
        text if text.ends_with('\n') => "\n",
        _ => "\n\n",
    }
}

/// On one line, so that it reads the same whatever the file's line ends.
fn written(value: &Value, is_unicode: bool) -> String {
    let Some(text) = value.as_str() else {
        return value.to_string();
    };
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        c if c.is_control() || !c.is_ascii() && !is_unicode => format!("\\U{:08X}", u32::from(c)),
        c => c.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

fn place_of(entries: &dyn TableLike, key: &str) -> Option<(Range<usize>, Range<usize>)> {
    let (key, item) = entries.get_key_value(key)?;
    Some((key.span()?, item.span()?))
}

fn addition(text: &str, item: &Item, table: &str, entry: &str) -> Option<(Range<usize>, String)> {
    let values = item.as_table_like()?.iter();
    let last = values
        .filter_map(|(_, value)| Some(value.span()?.end))
        .max();
    let (at, new) = match (item.as_table(), last) {
        (None, Some(last)) => (last, format!(", {entry}")),
        (None, None) => (item.span()?.start + 1, format!(" {entry} ")),
        (Some(dotted), Some(last)) if dotted.is_dotted() => {
            (line_end(text, last), format!("\n{table}.{entry}"))
        }
        (Some(_), _) => {
            let after = last.or(item.span().map(|header| header.start))?;
            (line_end(text, after), format!("\n{entry}"))
        }
    };
    Some((at..at, new))
}

fn removal(text: &str, item: &Item, entry: Range<usize>) -> Range<usize> {
    let after = text[entry.end..].trim_start_matches([' ', '\t']);
    let offset = |rest: &str| text.len() - rest.len();
    if item.is_inline_table() {
        let before = text[..entry.start].trim_end();
        return match (after.strip_prefix(','), before.strip_suffix(',')) {
            (Some(rest), _) => entry.start..offset(rest.trim_start_matches(' ')),
            (None, Some(rest)) if after.starts_with('}') => rest.len()..entry.end,
            _ => entry,
        };
    }
    let line = text[..entry.start].rfind('\n').map_or(0, |at| at + 1);
    let next_line = after.strip_prefix("\r\n").or(after.strip_prefix('\n'));
    line..offset(next_line.unwrap_or(after))
}

fn line_end(text: &str, at: usize) -> usize {
    let rest = text[at..].find(['\r', '\n']);
    rest.map_or(text.len(), |length| at + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_key_changes_in_every_form_of_table() {
        let cases: [(&[u8], Option<&str>, &[u8]); 15] = [
            (b"", Some("v"), b"[t]\nk = \"v\"\n"),
            (b"# a = 1\n", Some("v"), b"# a = 1\n\n[t]\nk = \"v\"\n"),
            (
                b"a=1\r\nb=2",
                Some("v"),
                b"a=1\r\nb=2\r\n\r\n[t]\r\nk = \"v\"\r\n",
            ),
            (b"[t] # c\r[u]\r", Some("v"), b"[t] # c\rk = \"v\"\r[u]\r"),
            (
                b"[t]\nj=1 # c\n\n[u]",
                Some("v"),
                b"[t]\nj=1 # c\nk = \"v\"\n\n[u]",
            ),
            (
                b"\xef\xbb\xbf[t]\nk  = 1 # c",
                Some("v"),
                b"\xef\xbb\xbf[t]\nk  = \"v\" # c",
            ),
            (b"t.j = 1\n", Some("v"), b"t.j = 1\nt.k = \"v\"\n"),
            (b"t = { j = 1 }", Some("v"), b"t = { j = 1, k = \"v\" }"),
            (b"t = {}", Some("\"\n"), b"t = { k = \"\\\"\\n\" }"),
            (
                b"[t]\nj='\xe9'",
                Some("\u{e9}"),
                b"[t]\nj='\xe9'\nk = \"\\U000000E9\"",
            ),
            (
                b"[t]\r\n# why\r\nk = 1\r\nj = 2",
                None,
                b"[t]\r\n# why\r\nj = 2",
            ),
            (b"t.k = 1 # why\n", None, b"# why\n"),
            (b"t = { k = 1, j = 2 }", None, b"t = { j = 2 }"),
            (b"t = { j = 2, k = 1 }", None, b"t = { j = 2 }"),
            (
                b"\xff\xfe[\0t\0]\0",
                Some(""),
                b"\xff\xfe[\0t\0]\0\n\0k\0 \0=\0 \0\"\0\"\0",
            ),
        ];
        for (before, value, after) in cases {
            let mut file = Typed::new(before).unwrap();
            set(&mut file, "t", "k", value.map(Value::from)).unwrap();
            let shown = |bytes: &[u8]| bytes.escape_ascii().to_string();
            assert_eq!(shown(&file.into_bytes()), shown(after));
        }
    }
}
