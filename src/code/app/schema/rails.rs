//! Active Record's models and concerns, and its schema and migrations.

use super::{File, Model, Orm, Schema, Standing, Step, relation_kind};
use crate::code::app::classes::qualified;
use crate::code::syntax::{Call, Item, ItemKind, Span, Tok};

/// Macros of gems that change how rows are kept. They count as mixins.
const MACROS: [&str; 6] = [
    "acts_as_paranoid",
    "has_paper_trail",
    "audited",
    "translates",
    "acts_as_tenant",
    "rolify",
];
/// What a table's block can declare that is no column.
const NOT_COLUMNS: [&str; 5] = [
    "index",
    "check_constraint",
    "foreign_key",
    "unique_constraint",
    "remove_index",
];

pub(super) fn read(file: &File, schema: &mut Schema) {
    if !(file.is_under(&["models"])
        || file.source.contains("ApplicationRecord")
        || file.source.contains("ActiveRecord::Base"))
    {
        return;
    }
    for class in file
        .source
        .outline()
        .filter(|item| matches!(item.kind, ItemKind::Class | ItemKind::Module))
    {
        let mut model = Model::new(Orm::Rails, &full_name(class), class.line);
        model.bases = class
            .bases()
            .map(|base| base.text().trim_start_matches("::").to_owned())
            .collect();
        let mut is_abstract = false;
        // A concern declares its associations inside `included do`.
        let blocks = class
            .body()
            .top_level()
            .filter(|tok| tok.is("do") && tok.prev().is("included"))
            .map(Tok::group);
        for tok in blocks.chain([class.body()]).flat_map(Span::top_level) {
            match tok.text() {
                "abstract_class" | "primary_abstract_class" => is_abstract = true,
                "table_name" if tok.next().is("=") => {
                    model.table = tok.ahead(2).string().map(str::to_owned)
                }
                name if MACROS.contains(&name) => model.bases.push(name.to_owned()),
                _ => {}
            }
            // A polymorphic or indirect association has no key of its own.
            let is_direct = |(_, call): &(_, Call)| {
                ["through", "as", "polymorphic"]
                    .iter()
                    .all(|key| call.arguments.keyword(key).is_none())
            };
            let association = relation_kind(tok.text()).zip(tok.call());
            if let Some((kind, call)) = association.filter(is_direct) {
                let class_name = call.arguments.keyword("class_name");
                model.relate(
                    kind,
                    class_name.map_or(call.arguments.first().string(), Span::string),
                );
            }
        }
        let superclass = class
            .bases()
            .next()
            .map_or("", Span::text)
            .trim_start_matches("::");
        model.standing = match (class.kind, superclass) {
            (ItemKind::Module, _) if model.relations.is_empty() && model.bases.len() < 2 => {
                continue;
            }
            (ItemKind::Module, _) => Standing::Mixin,
            _ if is_abstract => Standing::Abstract,
            (_, "ApplicationRecord" | "ActiveRecord::Base") => Standing::Stored,
            (_, "") => continue,
            _ => Standing::Heir,
        };
        schema.models.push(model);
    }
}

fn full_name(class: Item) -> String {
    let mut parts: Vec<_> = std::iter::successors(Some(class), |item| item.parent())
        .take(4)
        .map(|item| qualified(item.tok))
        .collect();
    parts.reverse();
    parts.join("::")
}

pub(super) fn read_tables(file: &File, schema: &mut Schema) {
    if !file.source.contains("ActiveRecord::Schema")
        && !file.source.contains("ActiveRecord::Migration")
    {
        return;
    }
    let mut tok = file.source.all().first();
    while tok.exists() {
        if tok.matches(&["def", "down"]) || tok.is("do") && tok.prev().is("down") {
            tok = tok.partner();
        } else if let Some(call) = tok.call().filter(|_| tok.starts_line()) {
            read_statement(call, schema);
        }
        tok = tok.next();
    }
}

fn read_statement(call: Call, schema: &mut Schema) {
    let Some(table) = call.arguments.first().string() else {
        return;
    };
    let word = |position| {
        call.argument(position)
            .string()
            .unwrap_or_default()
            .to_owned()
    };
    let line = call.name.line();
    match call.name.text() {
        "create_table" => {
            schema.change(table, line, Step::Create);
            read_columns(table, call.block(), schema);
        }
        "change_table" => read_columns(table, call.block(), schema),
        "drop_table" => schema.change(table, line, Step::Drop),
        "rename_table" => schema.change(table, line, Step::RenameTo(word(1))),
        "add_column" => schema.change(table, line, Step::AddColumn(word(1))),
        "add_reference" => schema.change(table, line, Step::AddColumn(word(1) + "_id")),
        "remove_column" => schema.change(table, line, Step::DropColumn(word(1))),
        "remove_reference" => schema.change(table, line, Step::DropColumn(word(1) + "_id")),
        "rename_column" => schema.change(table, line, Step::RenameColumn(word(1), word(2))),
        _ => {}
    }
}

fn read_columns(table: &str, block: Span, schema: &mut Schema) {
    for call in block
        .top_level()
        .filter(|tok| tok.prev().is(".") && !tok.is_any(&NOT_COLUMNS))
        .filter_map(Tok::call)
    {
        let Some(name) = call.arguments.first().string() else {
            continue;
        };
        let step = match call.name.text() {
            "references" | "belongs_to" => Step::AddColumn(format!("{name}_id")),
            "remove" => Step::DropColumn(name.to_owned()),
            _ => Step::AddColumn(name.to_owned()),
        };
        schema.change(table, call.name.line(), step);
    }
}
