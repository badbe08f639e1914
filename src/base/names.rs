//! The anatomy of a name: its words, and what its spellings share.

use heck::{ToKebabCase, ToLowerCamelCase, ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

/// What `--max-size`, `MAX_SIZE` and `maxSize` have in common.
pub fn fold(name: &str) -> String {
    if name.is_ascii() {
        let mut folded = name.to_ascii_lowercase();
        folded.retain(|c| c.is_ascii_alphanumeric());
        return folded;
    }
    let kept = name.chars().filter(|c| c.is_alphanumeric());
    kept.flat_map(char::to_lowercase).collect()
}

/// `t:u` is short for `test:unit`, and `test` is not.
pub fn abbreviates(short: &str, name: &str) -> bool {
    let (short, name) = (short.to_lowercase(), name.to_lowercase());
    short.split(':').count() == name.split(':').count()
        && (short.split(':').zip(name.split(':'))).all(|(start, part)| part.starts_with(start))
}

/// The words of a name: `HTTPServer_url` has `HTTP`, `Server` and `url`.
pub fn parts(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric())
        .flat_map(|mut rest| {
            std::iter::from_fn(move || {
                let bytes = rest.as_bytes();
                let starts_word = |&at: &usize| {
                    let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase)
                        && bytes[at + 1..] != *b"s";
                    bytes[at].is_ascii_uppercase()
                        && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym)
                };
                let part;
                (part, rest) =
                    rest.split_at((1..bytes.len()).find(starts_word).unwrap_or(bytes.len()));
                (!part.is_empty()).then_some(part)
            })
        })
}

/// Is the name made of several words, so that it is not English and will not recur by chance?
pub fn is_compound(name: &str) -> bool {
    name.len() >= 6
        && parts(name)
            .filter(|part| part.starts_with(char::is_alphabetic))
            .nth(1)
            .is_some()
}

/// What a word in lower case shares with its plural. It need not be a word itself.
pub fn singular(word: &str) -> String {
    match word {
        "people" => "person".to_owned(),
        "children" => "child".to_owned(),
        // Dropping the final `e` too makes `boxes`, `statuses` and `cases` agree with their singulars.
        _ => match word.strip_suffix("ies").or(word.strip_suffix("ie")) {
            Some(stem) => format!("{stem}y"),
            None => word.trim_end_matches(['s', 'e']).to_owned(),
        },
    }
}

/// Are two words the same, or one the other's plural?
pub fn are_one_noun(one: &str, other: &str) -> bool {
    singular(&one.to_lowercase()) == singular(&other.to_lowercase())
}

/// How many words of one name the other has too.
pub fn shared_parts(one: &str, other: &str) -> usize {
    let is_shared = |part: &&str| parts(other).any(|own| own.eq_ignore_ascii_case(part));
    parts(one).filter(is_shared).count()
}

/// A new name in a doc's style, where the doc spelled the old one in a style of its own: for
/// `max_size` written as `maxSize`, `size_limit` becomes `sizeLimit`.
pub fn restyled(new: &str, old: &str, written: &str) -> String {
    let styles: [fn(&str) -> String; 5] = [
        str::to_snake_case,
        str::to_kebab_case,
        str::to_lower_camel_case,
        str::to_upper_camel_case,
        str::to_shouty_snake_case,
    ];
    let bare = written.trim_start_matches('-');
    let dashes = &written[..written.len() - bare.len()];
    let (new, old) = (
        new.trim_matches(['-', '?', '!']),
        old.trim_matches(['-', '?', '!']),
    );
    let style = styles
        .iter()
        .find(|style| old != bare && style(old) == bare);
    dashes.to_owned() + &style.map_or(new.to_owned(), |style| style(new))
}

#[test]
fn names_split_at_separators_and_capitals() {
    let found: Vec<_> = parts("HTTPServer_userIDs").collect();
    assert_eq!(found, ["HTTP", "Server", "user", "IDs"]);
}

#[test]
fn a_new_name_takes_the_docs_style() {
    assert_eq!(restyled("size_limit", "max_size", "maxSize"), "sizeLimit");
    assert_eq!(
        restyled("SizeLimit", "MaxSize", "--max-size"),
        "--size-limit"
    );
    assert_eq!(restyled("--to", "--out", "-out"), "-to");
}
