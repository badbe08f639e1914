//! Migrations that are written with a schema builder: Laravel's, Knex and Kysely.

use super::{File, Schema, Step};
use crate::code::syntax::{Call, Span, Tok};

/// Methods of a table that add no column.
const NOT_COLUMNS: &str = "index unique primary foreign fullText comment engine charset collate check checkIn setNullable";

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !file.source.contains("Schema::") && !file.source.contains(".schema") {
        return;
    }
    let mut tok = file.source.all().first();
    while tok.exists() {
        if tok.is("down") && tok.next().is_any(&["(", "=", ":"]) {
            let body = std::iter::successors(Some(tok), |tok| Some(tok.after()))
                .take(16)
                .find(|tok| tok.is("{"));
            tok = body.map_or(tok, Tok::partner);
        } else if tok.is_any(&["Schema", "schema"]) && tok.next().is_any(&["::", "."]) {
            let calls = tok
                .ahead(2)
                .call()
                .into_iter()
                .flat_map(|first| [first].into_iter().chain(first.chain()));
            calls.for_each(|call| read_statement(call, schema));
        }
        tok = tok.next();
    }
}

fn read_statement(call: Call, schema: &mut Schema) {
    let Some(table) = call.argument(0).string() else {
        return;
    };
    let line = call.name.line();
    match call.name.text() {
        "create" | "createTable" | "createTableIfNotExists" => {
            schema.change(table, line, Step::Create)
        }
        "table" | "alterTable" => {}
        "drop" | "dropIfExists" | "dropTable" | "dropTableIfExists" => {
            return schema.change(table, line, Step::Drop);
        }
        "rename" | "renameTable" => {
            let name = call.argument(1).string().unwrap_or(table);
            return schema.change(table, line, Step::RenameTo(name.to_owned()));
        }
        _ => return,
    }
    let body = call.argument(1).last().group();
    let in_callback = body.top_level().filter(|tok| {
        tok.matches(&["<ident>", "<any>", "<ident>", "("]) && tok.prev().is_any(&["{", ";"])
            || tok.starts_line() && tok.ident().is_some()
    });
    let columns = in_callback
        .filter(|tok| tok.next().is_any(&["->", "."]))
        .filter_map(|tok| tok.ahead(2).call());
    let chained = call
        .chain()
        .take_while(|link| !link.name.text().contains("Table"))
        .filter(|link| link.name.text().ends_with("Column"));
    for column in columns.chain(chained) {
        for step in column_steps(column) {
            schema.change(table, column.name.line(), step);
        }
    }
}

fn column_steps(call: Call) -> Vec<Step> {
    let word = |span: Span| span.string().unwrap_or_default().to_owned();
    let (method, name) = (call.name.text(), word(call.argument(0)));
    let mut steps = match method {
        "softDeletes" | "softDeletesTz" => vec![Step::AddColumn("deleted_at".into())],
        "foreignIdFor" => vec![Step::AddColumn(
            super::names::snake(call.argument(0).first().text()) + "_id",
        )],
        "dropColumn" | "dropColumns" => call
            .arguments
            .strings()
            .map(|name| Step::DropColumn(name.to_owned()))
            .collect(),
        "renameColumn" => vec![Step::RenameColumn(name.clone(), word(call.argument(1)))],
        _ if name.is_empty()
            || method.starts_with("drop")
            || crate::base::text::listed(NOT_COLUMNS, method) =>
        {
            Vec::new()
        }
        _ => vec![Step::AddColumn(name.clone())],
    };
    for link in call.chain().chain(call.argument(2).calls("references")) {
        let target = link
            .argument(0)
            .string()
            .and_then(|target| match link.name.text() {
                "inTable" | "on" | "constrained" => Some(target),
                "references" => target.rsplit('.').nth(1),
                _ => None,
            });
        steps.extend(target.map(|target| Step::Refer(name.clone(), target.to_owned())));
    }
    steps
}
