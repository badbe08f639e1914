//! What the extractors ask of a name.

pub use crate::base::names::fold;
use crate::base::names::{parts, singular};

/// The words of an identifier or a path, in lower case and between `_`.
pub fn snake(name: &str) -> String {
    parts(name)
        .collect::<Vec<_>>()
        .join("_")
        .to_ascii_lowercase()
}

/// Is one of the name's words in the table, whose entries are separated by spaces?
pub fn has_word(name: &str, table: &str) -> bool {
    snake(name)
        .split('_')
        .any(|word| crate::base::text::listed(table, word))
}

/// Does the name hold this lower-case text, in any letter case? It allocates nothing.
pub fn holds(name: &str, part: &str) -> bool {
    let mut runs = name.as_bytes().windows(part.len());
    runs.any(|run| run.eq_ignore_ascii_case(part.as_bytes()))
}

/// One spelling for a model and its table: `OrderEntry` and `order_entries` agree.
pub fn noun(name: &str) -> String {
    // `parts` knows only ASCII, and a name in another script must not come out empty.
    if !name.is_ascii() {
        return fold(name);
    }
    snake(name).split('_').map(singular).collect()
}

/// `Model` in `models.Model`, `ActiveRecord::Model` and `App\Model`.
pub fn last_segment(path: &str) -> &str {
    let path = path.split(['<', '[', '(']).next().unwrap_or(path);
    path.rsplit(['.', ':', '\\']).next().unwrap_or(path).trim()
}

/// Is the imported module this one, or inside it?
pub fn is_in_module(imported: &str, module: &str) -> bool {
    let rest = imported.strip_prefix(module);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '.', ':', '\\']))
}

/// Is this short enough, and plain enough, to be a key and not a sentence or a secret?
pub fn is_key(text: &str) -> bool {
    (2..=64).contains(&text.len())
        && text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.ends_with(|c: char| c.is_ascii_alphanumeric())
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "_-.:/".contains(c))
}

#[test]
fn a_model_and_its_table_are_one_noun() {
    for (model, table) in [
        ("OrderEntry", "order_entries"),
        ("Address", "addresses"),
        ("Status", "statuses"),
        ("Case", "cases"),
        ("Movie", "movies"),
        ("Person", "people"),
        ("UserOrganization", "users_organizations"),
    ] {
        assert_eq!(noun(model), noun(table));
    }
    assert_ne!(noun("Team"), noun("team_members"));
}
