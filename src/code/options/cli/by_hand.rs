//! Programs that compare their arguments with strings, without a library.

use crate::base::text::listed;
use crate::code::options::reader::Reader;
use crate::code::options::{Flag, is_flag};
use crate::code::syntax::Tok;

const COMPARISONS: &[&str] = &["==", "===", "case", "when"];
const SEARCHES: &str = "includes indexOf contains include? has startsWith startswith starts_with start_with? HasPrefix \
    hasPrefix strip_prefix equals in_array Long";
/// Keys of a table that describes arguments.
const NAME_KEYS: &str = "name names flag flags long";

pub(super) fn read(reader: &mut Reader) {
    if !reader.contains_any(&["\"--", "'--"]) {
        return;
    }
    for tok in reader.source.all().tokens() {
        let name = tok.string().map_or("", |text| text.trim_end_matches('='));
        if name.starts_with("--") && is_flag(name) && !tok.is_fragment() && is_tested(tok) {
            let names = vec![name.to_owned()];
            reader.found.flags.push(Flag {
                names,
                line: tok.line(),
                ..Flag::default()
            });
        }
    }
}

fn is_tested(tok: Tok<'_>) -> bool {
    // The flag may be one of a few alternatives: `case "-v", "--verbose":`.
    let is_joined =
        |separator: Tok, other: Tok| separator.is_any(&[",", "|"]) && other.string().is_some();
    let first = if is_joined(tok.prev(), tok.behind(2)) {
        tok.behind(2)
    } else {
        tok
    };
    let last = if is_joined(tok.next(), tok.ahead(2)) {
        tok.ahead(2)
    } else {
        tok
    };
    let is_bracketed = first.prev().is_any(&["(", "["]);
    let before = first.behind(1 + usize::from(is_bracketed));
    first.prev().is_any(COMPARISONS)
        || last.next().is_any(&["=>", "->", "in", "==", "==="])
        || is_bracketed && (before.is("in") || listed(SEARCHES, before.text()))
        || before.is(":")
            && before
                .prev()
                .name()
                .is_some_and(|key| listed(NAME_KEYS, key))
        || last.next().is(":")
            && first.prev().is_any(&["{", ","])
            && last.ahead(2).is_any(&["Boolean", "String", "Number"])
}
