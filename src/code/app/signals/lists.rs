//! Closed lists of names, however the language writes them: enums, arrays, objects and unions.

use crate::code::app::names;
use crate::code::syntax::{Item, ItemKind, Language, Span, Tok};

/// The entries of the list that an item declares, each as the token that names it.
pub(super) fn of_item<'a>(item: Item<'a>) -> Vec<Tok<'a>> {
    let is_choices = item.kind == ItemKind::Class
        && (item.bases().any(|base| {
            ["Enum", "Choices"]
                .iter()
                .any(|end| base.text().ends_with(end))
        }) || item.tok.source.language != Language::JavaScript
            && item.members().all(|member| {
                member.kind == ItemKind::Constant
                    || is_upper_case(member.name)
                    || member.kind == ItemKind::Method
            }));
    match item.kind {
        ItemKind::Enum => item
            .members()
            .filter(|member| member.kind == ItemKind::Variant)
            .map(entry)
            .collect(),
        ItemKind::Class if is_choices => {
            let is_choice = |member: &Item| {
                member.kind != ItemKind::Method
                    && !member.value().is_empty()
                    && !member.value().first().is_any(&["[", "{"])
                    && !member.name.starts_with('_')
                    && !member.name.eq_ignore_ascii_case("choices")
            };
            item.members().filter(is_choice).map(entry).collect()
        }
        ItemKind::TypeAlias
            if !item.value().has("{") && !item.value().has("<") && !item.value().has("typeof") =>
        {
            strings(item.value())
        }
        ItemKind::Constant | ItemKind::Variable | ItemKind::Field => of_value(item.value()),
        _ => Vec::new(),
    }
}

fn is_upper_case(name: &str) -> bool {
    !name.chars().any(char::is_lowercase)
}

/// A member's stored value, if that is a word; otherwise its name.
fn entry(member: Item) -> Tok {
    let value = member.value().first();
    let is_word = |text: &str| text.len() > 2 && !text.contains(' ');
    if value.string().is_some_and(is_word) {
        value
    } else {
        member.tok
    }
}

fn strings(span: Span) -> Vec<Tok> {
    span.tokens().filter(|tok| tok.string().is_some()).collect()
}

/// The entries of the array or object that a value is, or that it wraps in a call.
pub(super) fn of_value(value: Span) -> Vec<Tok> {
    if value.has("=>") && value.source.language == Language::JavaScript || value.has("function") {
        return Vec::new();
    }
    let is_list = |tok: &Tok| {
        tok.is_any(&["[", "{"])
            && !tok.group().is_empty()
            && (tok.is("{")
                || tok.prev().ident().is_none()
                || tok.prev().is_any(&["vec", "Literal"]))
    };
    let tuple = Some(value.first()).filter(|tok| tok.is("("));
    let Some(open) = tuple.or_else(|| value.tokens().take(12).find(is_list)) else {
        return Vec::new();
    };
    let list = open.group();
    if list.tokens().all(|tok| tok.string().is_some()) {
        return strings(list);
    }
    list.split(",").filter_map(of_element).collect()
}

fn of_element(element: Span) -> Option<Tok> {
    let first = element.first();
    if element.get(1).is_any(&[":", "=>", "="]) {
        let value = element.get(2);
        let is_alias = value
            .string()
            .is_some_and(|text| text.len() > 2 && !text.contains(' '))
            && (is_upper_case(first.text())
                || value.string().map(names::fold) == Some(names::fold(first.text())));
        return Some(if is_alias { value } else { first }).filter(|tok| tok.name().is_some());
    }
    match first.text() {
        // A pair of a value and its label, where the value may be a letter or a constant.
        "(" | "[" if !first.after().is(":") => strings(first.group())
            .into_iter()
            .find(|tok| tok.text().len() > 4),
        "{" => ["value", "key", "id", "name"]
            .iter()
            .find_map(|key| first.group().keyword(key))
            .map(Span::first)
            .filter(|tok| tok.string().is_some()),
        _ => Some(first).filter(|_| element.string().is_some()),
    }
}
