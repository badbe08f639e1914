//! Plain SQL, in its own files and in the strings of a program.

use super::{File, Schema, Step};
use crate::base::paths;
use crate::code::syntax::{Source, Span, Tok};

/// Words that start a part of a table's definition that is no column.
const NOT_COLUMNS: [&str; 11] = [
    "constraint",
    "primary",
    "foreign",
    "unique",
    "check",
    "key",
    "index",
    "fulltext",
    "exclude",
    "like",
    "default",
];
/// Comments after which a migration file says how to undo it, in lower case and without spaces.
const DOWN_MARKS: [&str; 4] = [
    "+goosedown",
    "+migratedown",
    "migrate:down",
    "createabove/dropbelow",
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    let source = file.source;
    let stem = paths::stem(source.path);
    if stem
        .rsplit(['.', '_', '-'])
        .next()
        .is_some_and(|word| matches!(word, "down" | "rollback" | "undo"))
        || file.is_under(&["down", "revert"])
    {
        return;
    }
    let down = source.comments.iter().find(|comment| {
        let text = source.comment_text(comment).to_lowercase().replace(' ', "");
        DOWN_MARKS.iter().any(|mark| text.contains(mark))
    });
    read_statements(source, 0, schema);
    schema
        .changes
        .retain(|change| down.is_none_or(|down| change.line < down.line));
}

pub(super) fn read_strings(file: &File, schema: &mut Schema) {
    let holds_table = |text: &str| {
        [
            "CREATE TABLE",
            "ALTER TABLE",
            "DROP TABLE",
            "create table",
            "alter table",
            "drop table",
        ]
        .iter()
        .any(|words| text.contains(words))
    };
    if !(file.source.contains("TABLE ") || file.source.contains(" table "))
        || !holds_table(file.source.text)
    {
        return;
    }
    let undoes =
        |name: &str| name.starts_with("down") || name.starts_with("Down") || name == "rollback";
    let undoing: Vec<_> = file
        .source
        .outline()
        .filter(|item| undoes(item.name))
        .take(8)
        .map(|item| item.body())
        .collect();
    for tok in file.source.all().tokens() {
        let is_undoing = undoing
            .iter()
            .any(|body| (body.start..body.end).contains(&tok.index));
        let text = tok.string().filter(|text| !is_undoing && holds_table(text));
        let unescaped = text.map(|text| text.replace("\\`", "`").replace("\\\"", "\""));
        if let Some(sql) = unescaped
            .as_deref()
            .and_then(|text| Source::parse("string.sql", text))
        {
            read_statements(&sql, tok.line().saturating_sub(1), schema);
        }
    }
}

fn is(tok: Tok, keyword: &str) -> bool {
    tok.text().eq_ignore_ascii_case(keyword)
}

/// The first token that is none of these keywords.
fn skip<'a>(mut tok: Tok<'a>, keywords: &[&str]) -> Tok<'a> {
    while keywords.iter().any(|keyword| is(tok, keyword)) {
        tok = tok.next();
    }
    tok
}

/// The name at `public."users"` or `[users]` without its schema, and the token after it.
fn name<'a>(tok: Tok<'a>) -> Option<(&'a str, Tok<'a>)> {
    let mut tok = skip(tok, &["if", "not", "exists", "only"]);
    while tok.after().is(".") {
        tok = tok.after().next();
    }
    let name = if tok.is("[") {
        tok.next().ident()
    } else {
        tok.name()
    };
    let is_plain = |name: &&str| {
        name.chars()
            .all(|c| c.is_alphanumeric() || "_-".contains(c))
    };
    Some((name.filter(is_plain)?, tok.after()))
}

fn read_statements(sql: &Source, lines_before: u32, schema: &mut Schema) {
    for keyword in sql.all().tokens().filter(|tok| is(*tok, "table")) {
        let Some((table, after)) = name(keyword.next()) else {
            continue;
        };
        let mut change = |at: Tok, step| schema.change(table, lines_before + at.line(), step);
        let verb = if is(keyword.prev(), "unlogged") {
            keyword.behind(2)
        } else {
            keyword.prev()
        };
        if is(verb, "create") && after.is("(") {
            change(keyword, Step::Create);
            after
                .group()
                .split(",")
                .for_each(|part| read_definition(part, &mut change));
        } else if is(verb, "alter") {
            until_next_statement(after)
                .split(",")
                .for_each(|action| read_alteration(action, &mut change));
        } else if is(verb, "rename") && is(after, "to") {
            name(after.next())
                .into_iter()
                .for_each(|(new, _)| change(keyword, Step::RenameTo(new.to_owned())));
        } else if is(verb, "drop") {
            for (table, _) in until_next_statement(keyword.next())
                .split(",")
                .filter_map(|part| name(part.first()))
            {
                schema.change(table, lines_before + keyword.line(), Step::Drop);
            }
        }
    }
}

fn until_next_statement(from: Tok) -> Span {
    let rest = from.source.all().from(from);
    let end = rest
        .top_level()
        .find(|tok| tok.is(";") || is(*tok, "table") || tok.partner().index < tok.index);
    end.map_or(rest, |end| from.until(end))
}

/// A column, or a constraint.
fn read_definition(part: Span, change: &mut impl FnMut(Tok, Step)) {
    let first = part.first();
    // `key` is a column too, when a type follows and no list of columns.
    let is_key_column =
        is(first, "key") && !part.get(1).is("(") && part.get(2).group().idents().next().is_none();
    let column = name(first)
        .filter(|_| is_key_column || !NOT_COLUMNS.iter().any(|word| is(first, word)))
        .map(|(name, _)| name);
    column
        .into_iter()
        .for_each(|name| change(first, Step::AddColumn(name.to_owned())));
    if let Some(references) = part.top_level().find(|tok| is(*tok, "references"))
        && let Some((target, _)) = name(references.next())
    {
        let column = column
            .or(references.prev().group().first().name())
            .unwrap_or_default();
        change(first, Step::Refer(column.to_owned(), target.to_owned()));
    }
}

fn read_alteration(action: Span, change: &mut impl FnMut(Tok, Step)) {
    let verb = action.first();
    let subject = skip(verb.next(), &["column"]);
    let is_column = !NOT_COLUMNS.iter().any(|word| is(verb.next(), word));
    if is(verb, "add") {
        return read_definition(action.from(subject), change);
    }
    let Some((named, after)) = name(skip(subject, &["to", "as"])).filter(|_| is_column) else {
        return;
    };
    if is(verb, "drop") {
        change(verb, Step::DropColumn(named.to_owned()));
    } else if is(verb, "rename") {
        change(
            verb,
            match name(after.next()).filter(|_| is(after, "to")) {
                Some((new, _)) => Step::RenameColumn(named.to_owned(), new.to_owned()),
                None => Step::RenameTo(named.to_owned()),
            },
        );
    }
}
