//! A doc as blocks, literals and links, each with its exact place in the text. Rules pick their
//! claims from these, and never learn the doc's format. Nothing here knows about code.

mod agents;
mod anchors;
mod asciidoc;
mod claim;
mod clause;
mod columns;
mod components;
mod csv;
mod cues;
mod framing;
mod generated;
mod html;
mod ignores;
mod layout;
mod markdown;
mod names;
mod nesting;
mod objects;
mod origins;
mod output;
mod plain;
mod records;
mod rst;
mod sample;
mod sections;
mod sentences;
pub mod shell;
mod slugs;
mod standing;
pub mod trees;
mod writer;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use agents::{PERSONAL_INSTRUCTIONS, follows_imports, is_agent_file, is_loaded};
pub use anchors::Anchors;
pub use claim::Claim;
pub use framing::{Framing, Mood, Owner, Time, address_after};
pub use html::unescape;
pub use ignores::InlineIgnores;
pub use layout::Replacement;
pub use names::{FILE_ENDINGS, LABELS, List, Setting, is_distinct, is_placeholder, name_tokens};
pub use objects::{Binding, Name, NameKind};
pub use records::{is_archived, is_named_as_a_record, may_be_named_as_a_record};
pub use sentences::sentence_ends;
pub use slugs::Slugs;
pub use standing::{
    Standing, is_at_root, is_checked_by_default, is_checked_sample, is_doc, is_in_a_usual_place,
    is_markdown, is_readme,
};

use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{self, Lines};

/// Byte offsets into `Doc::text`.
pub type Place = Range<usize>;

/// A doc's own words and where they stand: what a finding points at. It never crosses a line end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub text: String,
    pub line: u32,
    /// In characters, from 1.
    pub column: u32,
}

impl Span {
    /// The span of a piece that was sliced from this one's text.
    pub fn part(&self, piece: &str) -> Self {
        let before = &self.text[..text::offset(&self.text, piece)];
        Self {
            text: piece.to_owned(),
            line: self.line,
            column: self.column + before.chars().count() as u32,
        }
    }
}

pub struct Doc<'a> {
    pub path: &'a str,
    /// In one notation, whatever the format: a literal stands between single backticks, a cell
    /// between bars, and a link is `[text](target)`. For Markdown, it is the file's own text.
    pub text: Cow<'a, str>,
    /// The file's text. Lines, columns and spans count in this.
    source: &'a str,
    origins: origins::Origins,
    /// The YAML between the opening `---` lines, or `""`.
    pub front_matter: &'a str,
    /// In order, and not nested: a list is its items, and a table its rows.
    pub blocks: Vec<Block>,
    /// The contents of code spans and `<code>` elements, in order.
    pub literals: Vec<Place>,
    pub links: Vec<Link>,
    /// The runs of text outside code, links and HTML tags, in order.
    pub prose: Vec<Place>,
    /// The HTML comments, with their delimiters.
    pub comments: Vec<Place>,
    /// The texts of `<h1>` to `<h6>` elements.
    pub html_headings: Vec<String>,
    /// The names whose kind the markup gives, in order.
    pub marked: Vec<Name>,
    ids: Vec<String>,
    /// The ids that other docs may name too, with their lines.
    labels: Vec<anchors::Title>,
    /// The other names by which Antora knows the page.
    aliases: Vec<String>,
    /// The docs that it pulls in. A path that only the build knows is as it is written.
    includes: Vec<String>,
    layouts: Vec<layout::Layout>,
    lines: Lines,
    standing: OnceCell<Standing>,
    framings: framing::Memory,
    commands: OnceCell<Vec<ShellCommand>>,
}

pub struct Block {
    pub kind: BlockKind,
    /// Of a code block, the code without its fences.
    pub place: Place,
    /// The text as a reader sees it, without markup or images. Empty for a code block.
    pub plain: String,
    /// The index of the heading above it. For a heading, that is its parent.
    pub heading: Option<usize>,
    /// The index of the list item that it is nested in.
    pub item: Option<usize>,
    /// The index of the paragraph that introduces its list, table or code.
    pub lead_in: Option<usize>,
    pub quoted: bool,
    /// The time of which its markup says that it speaks, as a note on a release does.
    time: Time,
}

#[derive(PartialEq, Eq)]
pub enum BlockKind {
    Heading(u8),
    Paragraph,
    /// The first paragraph of a list item.
    Item,
    /// `header` is the index of the table's first row, which may be this one.
    Row {
        cells: Vec<Cell>,
        header: usize,
    },
    /// The language is in lower case, and `""` when none is given. `info` is the whole fence line.
    Code {
        language: String,
        info: String,
    },
    Html,
}

#[derive(PartialEq, Eq)]
pub struct Cell {
    pub place: Place,
    pub plain: String,
}

/// How a link's target is found.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    /// As a browser or a forge would.
    Address,
    /// The others are found by the tool that builds the doc. This is another doc.
    Page,
    Include,
    /// `path#text`: the text marks the part of a file that is included.
    Excerpt,
    Image,
    /// A file to download.
    File,
    /// A label anywhere on the site.
    Label,
    /// A title or an id in the same document.
    Title,
    /// It depends on what the build is given.
    Unknown,
}

/// A link, an image, a badge or an include.
pub struct Link {
    pub kind: LinkKind,
    /// With escapes resolved.
    pub target: String,
    /// Where the target is written, which for a reference link is its definition.
    pub place: Place,
    /// The link's text, or the image's alternative text.
    pub label: String,
    pub is_image: bool,
}

/// A command in a shell block or a code span.
pub struct ShellCommand {
    pub command: shell::Command,
    /// The offset in the doc from which the command's own offsets count.
    pub offset: usize,
    pub is_inline: bool,
}

impl ShellCommand {
    pub fn place(&self, word: &shell::Word) -> Place {
        self.offset + word.start as usize..self.offset + word.end as usize
    }
}

/// Real lines stay far below this, apart from embedded images.
const MAX_LINE_BYTES: usize = 512 << 10;

pub fn is_asciidoc(path: &str) -> bool {
    let extension = paths::extension(path);
    extension.eq_ignore_ascii_case("adoc") || extension.eq_ignore_ascii_case("asciidoc")
}

const SHELLS: &str = "sh bash zsh fish shell console terminal shell-session shellsession sh-session \
    shell-script shellscript bash-session powershell pwsh ps1 cmd bat";

impl Block {
    pub fn language(&self) -> Option<&str> {
        match &self.kind {
            BlockKind::Code { language, .. } => Some(language),
            _ => None,
        }
    }

    /// Did a person write it? A longer one is a dump of data.
    pub fn is_written(&self) -> bool {
        self.place.len() <= 16 << 10
    }

    /// A code block that is marked as shell, or not marked at all.
    pub fn is_shell(&self) -> bool {
        self.language()
            .is_some_and(|language| language.is_empty() || text::listed(SHELLS, language))
    }
}

impl<'a> Doc<'a> {
    pub fn parse(path: &'a str, text: &'a str) -> Result<Self, String> {
        if text.starts_with("version https://git-lfs.github.com/spec/") {
            return Err("it is a Git LFS pointer".into());
        }
        let mut doc = Self {
            path,
            text: text.into(),
            source: text,
            origins: origins::Origins::default(),
            front_matter: "",
            blocks: Vec::new(),
            literals: Vec::new(),
            links: Vec::new(),
            prose: Vec::new(),
            comments: Vec::new(),
            html_headings: Vec::new(),
            marked: Vec::new(),
            ids: Vec::new(),
            labels: Vec::new(),
            aliases: Vec::new(),
            includes: Vec::new(),
            layouts: Vec::new(),
            lines: Lines::new(text),
            standing: OnceCell::new(),
            framings: framing::Memory::default(),
            commands: OnceCell::new(),
        };
        if text.lines().any(|line| line.len() > MAX_LINE_BYTES) {
            return Err(format!(
                "it has a line longer than {} KiB",
                MAX_LINE_BYTES >> 10
            ));
        }
        if let Some(format) = paths::sample_format(path) {
            sample::read(&mut doc, format);
            return Ok(doc);
        }
        match paths::extension(path) {
            _ if is_asciidoc(path) => asciidoc::read(&mut doc)?,
            ending if ending.eq_ignore_ascii_case("rst") => rst::read(&mut doc)?,
            _ if !standing::is_plain(path) => markdown::read(&mut doc)?,
            _ if rst::is_marked_up(text) => rst::read(&mut doc)?,
            _ => plain::read(&mut doc),
        }
        if standing::is_plain(path) {
            doc.ids.extend(html::passed_ids(text).map(str::to_owned));
        }
        Ok(doc)
    }

    pub fn slice(&self, place: &Place) -> &str {
        self.text.get(place.clone()).unwrap_or_default()
    }

    /// The place of a piece that was sliced from this doc's text.
    pub fn place_of(&self, piece: &str) -> Place {
        let start = (piece.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        let start = start.min(self.text.len());
        start..self.text.len().min(start + piece.len())
    }

    pub fn line(&self, offset: usize) -> u32 {
        self.lines.line(self.origins.start(offset))
    }

    /// The last line on which a part of the place stands.
    pub fn last_line(&self, place: &Place) -> u32 {
        (self.lines).line(self.origins.furthest(place).saturating_sub(1))
    }

    pub fn span(&self, place: &Place) -> Span {
        let shown = self.slice(place).lines().next().unwrap_or_default();
        let start = self.origins.start(place.start);
        let end = self.origins.end(place.start + shown.len());
        let written = self.source.get(start..end).filter(|_| !shown.is_empty());
        let before = self.source.get(self.lines.start(start)..start);
        Span {
            text: written
                .and_then(|it| it.lines().next())
                .unwrap_or_default()
                .to_owned(),
            line: self.lines.line(start),
            column: before.unwrap_or_default().chars().count() as u32 + 1,
        }
    }

    /// The latest text, passing over a run of code blocks.
    fn last_text(&self) -> Option<usize> {
        let last = self.blocks.last()?;
        match last.kind {
            BlockKind::Paragraph | BlockKind::Item => Some(self.blocks.len() - 1),
            BlockKind::Code { .. } => last.lead_in,
            _ => None,
        }
    }

    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        let after = self
            .blocks
            .partition_point(|block| block.place.start <= offset);
        self.blocks[..after]
            .last()
            .filter(|block| offset <= block.place.end)
    }

    /// The headings above a block, nearest first.
    pub fn headings_over(&self, block: &Block) -> impl Iterator<Item = &Block> {
        let above = |block: &Block| block.heading.map(|index| &self.blocks[index]);
        std::iter::successors(above(block), move |heading| above(heading))
    }

    /// The paragraph or list item that introduces a list, a table or a code block.
    pub fn lead_in(&self, block: &Block) -> Option<&Block> {
        block.lead_in.map(|index| &self.blocks[index])
    }

    /// The code span that holds an offset.
    pub fn literal_at(&self, offset: usize) -> Option<&Place> {
        let after = self
            .literals
            .partition_point(|literal| literal.start <= offset);
        self.literals[..after]
            .last()
            .filter(|literal| offset < literal.end)
    }

    /// The literals that start within a place.
    pub fn literals_in(&self, place: &Place) -> &[Place] {
        let from = |offset: usize| {
            self.literals
                .partition_point(|literal| literal.start < offset)
        };
        &self.literals[from(place.start)..from(place.end.max(place.start))]
    }

    /// The commands in shell blocks, and in code spans of more than one word, in order.
    pub fn commands(&self) -> &[ShellCommand] {
        self.commands.get_or_init(|| {
            let blocks = self
                .blocks
                .iter()
                .filter(|block| block.is_shell())
                .map(|block| (&block.place, false));
            let inline = self
                .literals
                .iter()
                .filter(|literal| self.slice(literal).contains(char::is_whitespace));
            let mut commands = Vec::new();
            for (place, is_inline) in blocks.chain(inline.map(|literal| (literal, true))) {
                let found = shell::commands(self.slice(place)).into_iter();
                commands.extend(found.map(|command| ShellCommand {
                    command,
                    offset: place.start,
                    is_inline,
                }));
            }
            commands.order_by_key(|command| command.offset);
            commands
        })
    }
}
