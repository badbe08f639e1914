//! The names in a doc, wherever they stand: in prose, headings, tables, samples and pasted help.

use serde::{Deserialize, Serialize};

use super::{Block, BlockKind, Doc, Place};
use crate::base::names::is_compound;
use crate::base::order::Order;
use crate::base::phrases::Phrases;
use crate::base::text::{self, listed};
use crate::code::syntax::Language;

/// What joins a member to its owner.
const ACCESS: [&str; 4] = [".", "::", "->", "#"];

pub static LABELS: Phrases = Phrases::new(
    "tool tools event events key keys option options setting settings parameter parameters field fields table tables \
    metric metrics hook hooks rule rules column columns config configuration command commands subcommand subcommands \
    skill skills feature features",
);

/// What surrounds a name in a doc, which helps to tell whether it means one of ours.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Setting {
    /// In a code span or a code block.
    pub is_code: bool,
    pub is_in_block: bool,
    pub is_called: bool,
    /// It is what a list item, a row, a heading or a line of help text is about.
    pub is_entry: bool,
    /// Its sentence speaks of a tool, a key, a command or the like, or it follows a program's name.
    pub is_labelled: bool,
    /// It is a part of a path or an address.
    pub is_in_path: bool,
    /// The name before it in `owner.name`.
    pub owner: Option<String>,
    /// It is reached as `owner::name`, so the owner is a type or a namespace, and no variable.
    pub is_scoped: bool,
    /// The language of its sample, if that is a program.
    pub language: Option<Language>,
}

/// Tells a doc's lists apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum List {
    /// A table's rows, or a run of items, by the first block.
    From(u32),
    /// The items nested in an item, or the headings under a heading.
    Under(u32),
    /// "`a`, `b` or `c`", by its offset.
    InSentence(u32),
    /// The keys of one mapping in a sample.
    Mapping(u32),
}

/// Each stretch of a text that could be a name. A flag has its dashes, and `a:b` is given whole and
/// in its parts.
pub fn name_tokens(text: &str) -> impl Iterator<Item = &str> {
    let is_inner = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | ':' | '\\');
    let chains = text
        .split(move |c| !is_inner(c))
        .flat_map(|chain| chain.split("::"));
    let chains = chains
        .map(|chain| chain.trim_matches(':'))
        .filter(|chain| !chain.is_empty());
    let tokens = chains.flat_map(|chain| {
        let parts = chain
            .split(':')
            .filter(move |part| part.len() < chain.len());
        std::iter::once(chain).chain(parts)
    });
    // Markdown writes `a\_b` for `a_b`; any other backslash separates.
    let tokens = tokens.flat_map(|token| {
        let is_escaped = token.contains("\\_");
        token.split(move |c| c == '\\' && !is_escaped)
    });
    // A compiler's `-DNAME` defines `NAME`.
    let tokens = tokens.map(|token| {
        let defined = token.strip_prefix("-D").filter(|name| name.contains('_'));
        defined.unwrap_or(token)
    });
    tokens
        .map(|token| token.trim_end_matches('-'))
        .filter(|token| token.len() <= 80 && token.contains(|c: char| c.is_ascii_alphabetic()))
}

/// Can it be no ordinary word, like `load_plan` or `--force`?
pub fn is_distinct(token: &str) -> bool {
    is_compound(token) || token.starts_with("--") && token.len() > 4
}

impl Doc<'_> {
    /// The places of the names that `is_wanted` accepts, outside links' targets and comments.
    pub fn names(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Place> {
        let mut hidden: Vec<_> = self
            .links
            .iter()
            .map(|link| &link.place)
            .chain(&self.comments)
            .collect();
        hidden.order_by_key(|place| place.start);
        let is_shown = |place: &Place| {
            let next = hidden.partition_point(|other| other.start <= place.start);
            hidden[..next]
                .last()
                .is_none_or(|other| other.end <= place.start)
        };
        let blocks = self.blocks.iter().filter(|block| block.is_written());
        let tokens = blocks.flat_map(|block| name_tokens(self.slice(&block.place)));
        tokens
            .filter(|token| is_wanted(token))
            .map(|token| self.place_of(token))
            .filter(is_shown)
            .collect()
    }

    pub fn setting(&self, place: &Place) -> Setting {
        let block = self.block_at(place.start);
        let sentence = self.sentence(place);
        let (before, after) = (
            self.slice(&(sentence.start..place.start)),
            self.slice(&(place.end..sentence.end)),
        );
        let is_in_block = block.is_some_and(|block| block.language().is_some());
        let owner = ACCESS.iter().find_map(|access| before.strip_suffix(access));
        let owner = owner.and_then(|rest| {
            rest.rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        });
        let ending = after.strip_prefix('.').and_then(|rest| {
            text::words(rest)
                .next()
                .filter(|word| rest.starts_with(word))
        });
        let is_help_entry = is_in_block && before.trim().is_empty() && after.starts_with("  ");
        // `<Tag/>` and Elixir's `name/2` are no paths.
        let goes_on_as_path = after
            .strip_prefix('/')
            .is_some_and(|rest| !rest.starts_with(|c: char| c == '>' || c.is_ascii_digit()));
        Setting {
            is_code: is_in_block || self.literal_at(place.start).is_some(),
            is_in_block,
            is_called: after.starts_with('('),
            is_entry: is_help_entry
                || block
                    .and_then(|block| self.entry(block))
                    .is_some_and(|entry| entry.contains(&place.start)),
            is_labelled: LABELS.occur_in(before)
                || LABELS.occur_in(after)
                || is_in_block
                || self
                    .literal_at(place.start)
                    .is_some_and(|it| self.slice(it).contains(' ')),
            is_in_path: before.ends_with('/') && !before.ends_with("</")
                || goes_on_as_path
                || ending.is_some_and(|ending| listed(FILE_ENDINGS, ending)),
            owner: owner.filter(|owner| !owner.is_empty()).map(str::to_owned),
            is_scoped: before.ends_with("::"),
            language: self.language_at(place),
        }
    }

    /// The programming language of the sample that holds a place.
    pub fn language_at(&self, place: &Place) -> Option<Language> {
        let file = Language::file_for_fence(self.block_at(place.start)?.language()?)?;
        Language::of(file).filter(|language| language.is_program())
    }

    /// The name that a list item, a row or a heading starts with, and so is about.
    pub fn entry(&self, block: &Block) -> Option<Place> {
        let place = match &block.kind {
            BlockKind::Row { cells, header } if self.blocks[*header].place != block.place => {
                &cells.first()?.place
            }
            BlockKind::Item | BlockKind::Heading(_) => &block.place,
            BlockKind::Html => return Some(self.place_of(self.field(block)?.name)),
            _ => return None,
        };
        let text = self.slice(place).trim_start_matches([' ', '#', '*', '[']);
        // A table of a generator's may put an anchor first.
        let text = text
            .strip_prefix("<a ")
            .and_then(|rest| rest.split_once("</a> ["))
            .map_or(text, |(_, rest)| rest);
        if text.starts_with('`') {
            return self.literals_in(place).first().cloned();
        }
        let name = text.split([' ', '*', ']', ':', '(', '\n']).next()?;
        let rest = &text[name.len()..];
        let stands_alone = rest.trim().is_empty()
            || rest.starts_with(['*', '(', ']', ':'])
            || rest.starts_with(" - ");
        (stands_alone && !name.is_empty()).then(|| self.place_of(name))
    }

    /// For each block, the list in which it is an entry.
    pub fn lists(&self) -> Vec<Option<List>> {
        let mut run = None;
        let list_of = |(block, index): (&Block, u32)| {
            if block.kind != BlockKind::Item && block.item.is_none() {
                run = None;
            }
            match (&block.kind, block.item) {
                (BlockKind::Row { header, .. }, _) => Some(List::From(*header as u32)),
                (BlockKind::Item, Some(parent)) => Some(List::Under(parent as u32)),
                (BlockKind::Item, None) => Some(List::From(*run.get_or_insert(index))),
                (BlockKind::Html, _) if self.field(block).is_some() => {
                    Some(List::From(block.heading? as u32))
                }
                (BlockKind::Heading(_), _) => Some(List::Under(block.heading? as u32)),
                _ => None,
            }
        };
        self.blocks.iter().zip(0..).map(list_of).collect()
    }

    /// The list "`a`, `b` or `c`" that a code span is in.
    pub fn list_in_sentence(&self, literal: &Place) -> Option<List> {
        const LONGEST: usize = 200;
        let joins = |pair: &&[Place]| {
            let gap = self.slice(&(pair[0].end..pair[1].start));
            gap.len() < 10
                && matches!(
                    gap.trim_matches(['`', ' ', '\n']),
                    "," | "or" | "and" | ", or" | ", and"
                )
        };
        let at = self
            .literals
            .partition_point(|other| other.start < literal.start);
        let earlier = self
            .literals
            .get(..=at)?
            .windows(2)
            .rev()
            .take(LONGEST)
            .take_while(joins)
            .count();
        let goes_on = self.literals[at..]
            .windows(2)
            .next()
            .is_some_and(|pair| joins(&pair));
        (earlier > 0 || goes_on).then(|| List::InSentence(self.literals[at - earlier].start as u32))
    }
}

/// The endings that make a dotted word a file's name.
pub const FILE_ENDINGS: &str = "adoc astro bash bat c cc cfg cjs conf cpp crt cs css csv cts dart erb ex exs gemspec gif go \
    gradle graphql h hpp html ini ipynb j2 java jpeg jpg js json json5 jsonc jsonl jsx key kt kts lock lua md mdc mdx mjs mk \
    mod mts nix pem php plist png po prisma properties proto ps1 py pyi rake rb rs rst scala scss sh sql svelte svg swift tf \
    tmpl toml ts tsx txt vue xml yaml yml zig zsh";

/// Is this a name that the reader is meant to replace?
pub fn is_placeholder(name: &str) -> bool {
    const WORDS: &str = "foo baz qux xxx xxxx xyz yyy yyyy nnn nnnn my your some something whatever placeholder \
        myapp myproject mypackage myfile mymodule filename somefile";
    let is_made_up = |word: &str| listed(WORDS, &word.to_lowercase()) || word.starts_with("your");
    let is_camel = |word: &str| {
        ["My", "my", "Your", "your", "Example"].iter().any(|owner| {
            word.strip_prefix(owner)
                .is_some_and(|rest| rest.starts_with(char::is_uppercase))
        })
    };
    name.contains(['<', '>', '{', '}', '$', '*', '…'])
        || ["...", "X.X", "X.Y", "x.y.z"].iter().any(|it| name.contains(it))
        || name.to_lowercase().contains("path/to")
        // A `progress_bar` is real.
        || name.split(['/', '.', ':', ' ']).any(|it| it.eq_ignore_ascii_case("bar"))
        || has_a_counter(name)
        || is_shouted_blank(name)
        || is_lettered(name)
        || text::words(name).any(|word| is_made_up(word) || is_camel(word))
}

/// `partNN.json` and `stepXX` stand for any number.
fn has_a_counter(name: &str) -> bool {
    text::words(name).any(|word| {
        let start = word.strip_suffix("NN").or(word.strip_suffix("XX"));
        start.is_some_and(|start| {
            start
                .trim_end_matches(['N', 'X'])
                .ends_with(char::is_lowercase)
        })
    })
}

/// `module-a.js` and `notify_X.sh` stand for any file.
fn is_lettered(path: &str) -> bool {
    let stem = crate::base::paths::stem(path);
    let is_a_file = stem.len() < crate::base::paths::name(path).len();
    is_a_file
        && ["-a", "-b", "_a", "_b", "-X", "_X"]
            .iter()
            .any(|it| stem.ends_with(it))
}

/// `providers/PROVIDER_NAME.js` and the task `deploy:ENV`: nothing real is named so.
fn is_shouted_blank(path: &str) -> bool {
    let stem = crate::base::paths::stem(path);
    let is_shouted =
        |it: &str| it.len() > 2 && it.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    let is_a_task =
        |(start, end): (&str, &str)| start.ends_with(char::is_lowercase) && is_shouted(end);
    path.rsplit_once(':').is_some_and(is_a_task)
        || stem.contains('_')
            && !stem.contains(char::is_lowercase)
            && Language::of(path).is_some_and(Language::is_program)
}
