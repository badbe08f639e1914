//! The places in a doc that a link's fragment can name.

use serde::{Deserialize, Serialize};

use super::slugs::{Numbering, without_emoji_codes};
use super::{BlockKind, Doc, LinkKind, Slugs};

/// Marks of text that a site generator pulls in from elsewhere, headings included.
const INCLUDES: [&str; 14] = [
    "--8<--",
    "{{#include",
    "{% include",
    "{%include",
    "include-markdown",
    "{!",
    "@include:",
    "{include}",
    "':include",
    "[!INCLUDE",
    "{{<",
    "{{%",
    "{eval-rst}",
    "```{auto",
];

/// A text and its line.
pub type Title = (String, u32);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Anchors {
    pub headings: Vec<Title>,
    /// What only a site gives an id: a tab, a defined term, a heading that is none to CommonMark.
    pub site_titles: Vec<Title>,
    /// The lines of fenced code that look like headings.
    pub fenced: Vec<Title>,
    /// Ids that the doc declares itself.
    pub ids: Vec<String>,
    /// Those that other docs may name without naming this one.
    pub labels: Vec<Title>,
    /// The other names by which Antora knows the page.
    pub aliases: Vec<String>,
    /// The paths, as written, of the docs that it pulls in.
    pub included: Vec<String>,
    /// May a site generator add headings that are not in the text?
    pub is_open: bool,
    /// Does it use components, to which a theme may give ids?
    pub has_components: bool,
    pub has_footnotes: bool,
}

impl Anchors {
    /// Each heading's id and line. A repeated id is numbered.
    pub fn slugs(&self, rule: Slugs) -> Vec<Title> {
        match rule {
            Slugs::GitHub => self.numbered(rule, false, str::to_owned),
            Slugs::MkDocs | Slugs::VitePress => self.numbered(rule, true, without_emoji_codes),
            _ => self.numbered(rule, true, |text| text.trim().to_owned()),
        }
    }

    /// The ids that the headings get with other versions, extensions or settings.
    pub fn other_slugs(&self, rule: Slugs) -> Vec<Title> {
        let mut found = self.numbered(rule, false, |text| text.trim().to_owned());
        if rule != Slugs::GitHub {
            let rewrites: [fn(&str) -> String; 5] = [
                str::to_owned,
                without_emoji_codes,
                // VitePress takes an entity as it is written.
                |text| {
                    without_emoji_codes(text)
                        .replace('&', "&amp;")
                        .replace('<', "&lt;")
                        .replace('>', "&gt;")
                },
                |text| without_emoji_codes(text).trim().to_owned(),
                |text| text.trim().replace("---", "—").replace("--", "–"),
            ];
            found.extend(
                rewrites
                    .into_iter()
                    .flat_map(|rewrite| self.numbered(rule, true, rewrite)),
            );
        }
        found
    }

    fn numbered(
        &self,
        rule: Slugs,
        reads_attributes: bool,
        rewrite: fn(&str) -> String,
    ) -> Vec<Title> {
        let mut numbering = Numbering::new(rule);
        let id = |(heading, line): &Title| {
            let split = split_attributes(heading).filter(|_| reads_attributes);
            let (text, attributes) = split.unwrap_or((heading, ""));
            let id = ids_in(attributes).next().map(str::to_owned);
            (
                numbering.unique(id.unwrap_or_else(|| rule.slug(&rewrite(text)))),
                *line,
            )
        };
        self.headings.iter().map(id).collect()
    }
}

impl Doc<'_> {
    pub fn anchors(&self) -> Anchors {
        let mut anchors = Anchors {
            ids: self.ids.clone(),
            labels: self.labels.clone(),
            aliases: self.aliases.clone(),
            is_open: self
                .front_matter
                .lines()
                .any(|line| line.starts_with("openapi:")),
            has_footnotes: self.text.contains("\n[^"),
            ..Anchors::default()
        };
        let headings =
            (self.blocks.iter()).filter(|block| matches!(block.kind, BlockKind::Heading(_)));
        anchors
            .headings
            .extend(headings.map(|block| (block.plain.clone(), self.line(block.place.start))));
        anchors
            .headings
            .extend(self.html_headings.iter().map(|text| (text.clone(), 1)));
        if matches!(self.text, std::borrow::Cow::Owned(_)) {
            let includes = self.links.iter().filter(|it| it.kind == LinkKind::Include);
            anchors
                .included
                .extend(includes.map(|it| it.target.clone()));
            anchors.included.extend_from_slice(&self.includes);
            anchors.is_open = !self.includes.is_empty();
            return anchors;
        }
        // A container such as `:::tip` is closed, and a directive that pulls in an API is not.
        let has_containers = (self.text.lines().map(str::trim))
            .any(|line| line.len() > 2 && line.bytes().all(|byte| byte == b':'));
        let includes: Vec<_> =
            (INCLUDES.iter().filter(|mark| self.text.contains(**mark))).collect();
        let mut previous = "";
        for (number, line) in (1..).zip(self.text.lines()) {
            let text = line.trim();
            if text.contains(['{', '#', '(', ':']) {
                anchors.ids.extend(declared_ids(text).map(str::to_owned));
            }
            if includes.iter().any(|mark| text.contains(**mark))
                || text.starts_with("import ") && text.contains(".md")
            {
                anchors.is_open = true;
                anchors.included.extend(doc_paths(text).map(str::to_owned));
            }
            anchors.is_open |=
                !has_containers && text.trim_start_matches(['#', ' ']).starts_with(":::");
            if text.starts_with(['#', '=', '/', ':', '{', 't']) || text.contains('<') {
                self.read_site_syntax(line, previous, number, &mut anchors);
            }
            if !text.is_empty() {
                previous = text;
            }
        }
        anchors
    }

    /// Reads a line as site generators do, to whom indented text is not code.
    fn read_site_syntax(&self, line: &str, previous: &str, number: u32, anchors: &mut Anchors) {
        let text = line.trim();
        let place = self.place_of(text);
        let block = self.block_at(place.start);
        let kind = block.map(|block| &block.kind);
        let heading = text.strip_prefix('#').map(|rest| rest.trim_matches('#'));
        let is_nested = match kind {
            Some(BlockKind::Code { info, .. }) if !info.is_empty() || !line.starts_with("    ") => {
                let titled = heading.filter(|_| text.starts_with("##"));
                return anchors
                    .fenced
                    .extend(titled.map(|title| (title.trim().to_owned(), number)));
            }
            Some(BlockKind::Code { .. } | BlockKind::Html) => text.starts_with("##"),
            _ => false,
        };
        let mut add = |title: &str| anchors.site_titles.push((title.to_owned(), number));
        match heading {
            _ if matches!(kind, Some(BlockKind::Heading(_))) => {}
            Some(title) if is_nested && title.starts_with(' ') => {
                anchors.headings.push((title.trim().to_owned(), number))
            }
            Some(title) => add(title),
            None if text.starts_with(": ") => add(previous),
            None if place.start < self.front_matter.len() => {
                text.strip_prefix("title:").into_iter().for_each(add)
            }
            None => {
                if let Some(tab) = tab_title(text) {
                    let above = block.and_then(|block| self.headings_over(block).next());
                    add(tab);
                    add(&format!(
                        "{} {tab}",
                        above.map_or("", |heading| &heading.plain)
                    ));
                } else if let Some(title) = panel_title(text) {
                    add(title);
                }
            }
        }
        anchors.is_open |= text.starts_with("{%") || text.starts_with("{{");
        for tag in text
            .split('<')
            .skip(1)
            .filter(|tag| tag.starts_with(|c: char| c.is_ascii_uppercase()))
        {
            let start = self.place_of(tag).start;
            if self.literal_at(start).is_none() {
                anchors.has_components = true;
                // A self-closing component, such as `<Options />`, may render headings of its own.
                let rest = self.text[start..].split('<').next().unwrap_or_default();
                anchors.is_open |= rest.lines().any(|line| line.trim_end().ends_with("/>"));
            }
        }
    }
}

/// The title in `=== "Title"` and `/// tab | Title`.
fn tab_title(line: &str) -> Option<&str> {
    let quoted = || line.strip_prefix("===")?.split('"').nth(1);
    quoted().or_else(|| {
        line.strip_prefix("///")?
            .trim_start_matches(['/', ' '])
            .strip_prefix("tab |")
    })
}

/// Sites open a panel or a step with a run of marks and its title, perhaps after an icon:
/// `==- :gear: Options`.
fn panel_title(line: &str) -> Option<&str> {
    let (marks, title) = line.split_once(' ')?;
    let is_opening = marks.len() >= 3 && marks.chars().all(|c| "=-+>|".contains(c));
    let after_icon = title
        .strip_prefix(':')
        .and_then(|rest| rest.split_once(':'));
    is_opening.then(|| after_icon.map_or(title, |(_, rest)| rest.trim_start_matches("&nbsp;")))
}

/// The paths of docs that a line has, without a section's name after them.
fn doc_paths(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|c: char| c.is_whitespace() || "\"'`{}()!:#=<>".contains(c));
    words
        .map(|word| word.trim_end_matches('-'))
        .filter(|word| super::is_markdown(word))
}

/// A heading's text, and the list of attributes that ends it: `{ .wide #id }`.
fn split_attributes(heading: &str) -> Option<(&str, &str)> {
    let (text, attributes) = heading.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    Some((text.trim_end(), attributes))
}

/// The `#id` and `id="id"` among attributes.
fn ids_in(attributes: &str) -> impl Iterator<Item = &str> {
    let words = attributes.trim_start_matches(':').split_whitespace();
    let ids = words.filter_map(|word| word.strip_prefix('#').or(word.strip_prefix("id=")));
    ids.map(|id| id.trim_matches(['"', '\'', '\\']))
        .filter(|id| !id.is_empty())
}

/// The ids in the site generators' notations: attribute lists, `<!-- #id -->`, `[#id]`, `:id=id`,
/// `(id)=`, a directive's `:name: id`, and DocFX's heading that opens a tab, `# [Title](#tab/id)`.
fn declared_ids(line: &str) -> impl Iterator<Item = &str> {
    let after = |opener: &'static str, closer: &'static str| {
        let rests = line.split(opener).skip(1);
        rests.map(move |rest| rest.split(closer).next().unwrap_or(rest))
    };
    let label = line
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(")="));
    let option = [":name:", ":label:"]
        .iter()
        .find_map(|key| line.strip_prefix(key));
    let on_heading = after("<!--", "-->")
        .flat_map(ids_in)
        .chain(after(":id=", " "))
        .chain(after("](#", ")").filter(|id| id.starts_with("tab/")));
    (after("{", "}").flat_map(ids_in))
        .chain(after(" [#", "]"))
        .chain(on_heading.filter(|_| line.starts_with('#')))
        .chain(label)
        .chain(option.map(str::trim))
}
