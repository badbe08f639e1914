//! Turns pulldown-cmark's events into a `Doc`.

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::nesting::Item;
use super::{Block, BlockKind, Cell, Doc, Link, LinkKind, Place, html};
use crate::base::order::Order;

/// Real docs nest lists and quotes about ten deep.
const MAX_NESTING: usize = 200;

pub(super) fn read(doc: &mut Doc) -> Result<(), String> {
    let options = Options::ENABLE_GFM
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS;
    let body = front_matter_end(doc.source).unwrap_or(0);
    doc.front_matter = doc.source[..body].trim_matches(['-', '\n']);

    let text = doc.source;
    let mut events = Parser::new_ext(&text[body..], options).into_offset_iter();
    let mut reader = Reader {
        doc,
        open: None,
        depth: 0,
        quotes: 0,
        lists: Vec::new(),
        links: Vec::new(),
        table: 0,
        cell_start: 0,
        heading: None,
        code_tag: None,
    };
    while let Some((event, place)) = events.next() {
        let mut definition = None;
        if let Event::Start(Tag::Link { link_type, id, .. } | Tag::Image { link_type, id, .. }) =
            &event
            && matches!(
                link_type,
                LinkType::Reference | LinkType::Collapsed | LinkType::Shortcut
            )
        {
            let found = events.reference_definitions().get(id);
            definition = found.map(|found| found.span.start + body..found.span.end + body);
        }
        reader.take(event, place.start + body..place.end + body, definition);
        if reader.depth > MAX_NESTING {
            return Err(format!("it nests more than {MAX_NESTING} levels deep"));
        }
    }
    doc.literals.order_by_key(|literal| literal.start);
    doc.marked = doc.objects_in_markdown();
    Ok(())
}

/// pulldown-cmark would also take any later pair of `---` rules for metadata.
pub(super) fn front_matter_end(text: &str) -> Option<usize> {
    let rest = text
        .strip_prefix("---\n")
        .filter(|rest| !rest.starts_with('\n'))?;
    Some(text.len() - rest.len() + rest.find("\n---")? + "\n---".len())
}

struct Reader<'d, 'a> {
    doc: &'d mut Doc<'a>,
    open: Option<Block>,
    depth: usize,
    quotes: usize,
    lists: Vec<Item>,
    /// The indexes of the links and images that are open.
    links: Vec<usize>,
    table: usize,
    cell_start: usize,
    heading: Option<usize>,
    /// Where the content of an open inline `<code>` starts.
    code_tag: Option<usize>,
}

impl Reader<'_, '_> {
    fn take(&mut self, event: Event, place: Place, definition: Option<Place>) {
        match event {
            Event::Start(tag) => {
                self.depth += 1;
                self.start(tag, place, definition);
            }
            Event::End(tag) => {
                self.depth -= 1;
                self.end(tag, place);
            }
            Event::Text(text) => self.text(&text, place),
            Event::Code(code) => {
                self.say(&code, &place);
                let content = self.doc.slice(&place).trim_matches('`').trim();
                self.doc.literals.push(self.doc.place_of(content));
            }
            Event::InlineHtml(tag) => self.inline_html(&tag, place),
            Event::SoftBreak | Event::HardBreak => self.say(" ", &place),
            Event::TaskListMarker(_) | Event::FootnoteReference(_) => self.say("", &place),
            Event::Rule => self.close(),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, place: Place, definition: Option<Place>) {
        match tag {
            Tag::Heading { level, .. } => self.begin(BlockKind::Heading(level as u8), place),
            Tag::CodeBlock(kind) => {
                let info = match kind {
                    CodeBlockKind::Fenced(info) => info.to_string(),
                    CodeBlockKind::Indented => String::new(),
                };
                let mut words = info
                    .split([' ', ',', '{', '}', ':', '.'])
                    .filter(|word| !word.is_empty());
                let language = words.next().unwrap_or_default().to_lowercase();
                self.begin(BlockKind::Code { language, info }, place.start..place.start);
            }
            Tag::HtmlBlock => {
                for place in self.doc.parts_of_html(&place) {
                    self.begin(BlockKind::Html, place.clone());
                    let plain = html::read(self.doc, &place);
                    self.say(&plain, &place);
                }
            }
            Tag::TableHead | Tag::TableRow => {
                self.close();
                if tag == Tag::TableHead {
                    self.table = self.doc.blocks.len();
                }
                self.begin(
                    BlockKind::Row {
                        cells: Vec::new(),
                        header: self.table,
                    },
                    place,
                );
            }
            Tag::TableCell => self.cell_start = self.open.as_ref().map_or(0, |row| row.plain.len()),
            Tag::Link {
                link_type: LinkType::Email,
                dest_url,
                ..
            } => {
                self.link(&format!("mailto:{dest_url}"), false, place, None);
            }
            Tag::Link { dest_url, .. } => self.link(&dest_url, false, place, definition),
            Tag::Image { dest_url, .. } => self.link(&dest_url, true, place, definition),
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough => self.say("", &place),
            _ => {
                self.close();
                match tag {
                    Tag::BlockQuote(_) => self.quotes += 1,
                    Tag::List(_) => self.lists.push(Item {
                        lead_in: self.doc.last_text(),
                        block: None,
                    }),
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd, place: Place) {
        match tag {
            TagEnd::Link | TagEnd::Image => drop(self.links.pop()),
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough => {}
            TagEnd::TableCell => {
                if let Some(Block {
                    kind: BlockKind::Row { cells, .. },
                    plain,
                    ..
                }) = &mut self.open
                {
                    cells.push(Cell {
                        place,
                        plain: plain[self.cell_start..].trim().to_owned(),
                    });
                    plain.push_str(" | ");
                }
            }
            _ => {
                self.close();
                match (tag, self.lists.last_mut()) {
                    (TagEnd::BlockQuote(_), _) => self.quotes -= 1,
                    (TagEnd::Item, Some(list)) => list.block = None,
                    (TagEnd::List(_), _) => drop(self.lists.pop()),
                    _ => {}
                }
            }
        }
    }

    fn text(&mut self, text: &str, place: Place) {
        if let Some(Block {
            kind: BlockKind::Code { .. },
            place: code,
            ..
        }) = &mut self.open
        {
            let start = if code.start == code.end {
                place.start
            } else {
                code.start
            };
            *code = start..place.end;
            return;
        }
        if self
            .open
            .as_ref()
            .is_some_and(|block| block.kind == BlockKind::Html)
        {
            return;
        }
        self.say(text, &place);
        if self.links.is_empty() && self.code_tag.is_none() {
            match self.doc.prose.last_mut() {
                Some(run) if run.end == place.start => run.end = place.end,
                _ => self.doc.prose.push(place),
            }
        }
    }

    fn inline_html(&mut self, tag: &str, place: Place) {
        let plain = html::read(self.doc, &place);
        self.say(&plain, &place);
        match tag {
            "<code>" => self.code_tag = Some(place.end),
            "</code>" => self
                .doc
                .literals
                .extend(self.code_tag.take().map(|start| start..place.start)),
            _ => {}
        }
    }

    fn link(&mut self, target: &str, is_image: bool, place: Place, definition: Option<Place>) {
        self.say("", &place);
        let source = self.doc.slice(definition.as_ref().unwrap_or(&place));
        let opening = if definition.is_some() {
            source.find("]:")
        } else {
            source.rfind("](")
        };
        let rest = opening.map_or(source, |at| &source[at + 2..]).trim_start();
        let written = match rest.find(target) {
            Some(at) => &rest[at..at + target.len()],
            // The target is written with escapes.
            None => rest
                .split([' ', '\n'])
                .next()
                .unwrap_or(rest)
                .trim_end_matches(')'),
        };
        self.links.push(self.doc.links.len());
        let place = self.doc.place_of(written);
        self.doc.links.push(Link {
            kind: LinkKind::Address,
            target: target.to_owned(),
            place,
            label: String::new(),
            is_image,
        });
    }

    /// Adds to the open block, and opens one for the text of a paragraph or an item.
    fn say(&mut self, words: &str, place: &Place) {
        if self.open.is_none() {
            let is_item = self.lists.last().is_some_and(|list| list.block.is_none());
            self.begin(
                if is_item {
                    BlockKind::Item
                } else {
                    BlockKind::Paragraph
                },
                place.clone(),
            );
        }
        if let Some(link) = self.links.last().map(|index| &mut self.doc.links[*index]) {
            link.label.push_str(words);
            if link.is_image {
                return;
            }
        }
        if let Some(block) = &mut self.open {
            block.plain.push_str(words);
            block.place.end = block.place.end.max(place.end);
        }
    }

    fn begin(&mut self, kind: BlockKind, place: Place) {
        self.close();
        let last_text = self.doc.last_text();
        self.open = Some(Block {
            quoted: self.quotes > 0,
            ..(self.doc).next_block(kind, place, &mut self.heading, &mut self.lists, last_text)
        });
    }

    fn close(&mut self) {
        self.code_tag = None;
        if let Some(mut block) = self.open.take() {
            // GitHub keeps a hyphen for the space beside an image in a heading, so that stays.
            if !matches!(block.kind, BlockKind::Heading(_)) {
                block.plain = block.plain.trim_end_matches(" | ").trim().to_owned();
            }
            self.doc.blocks.push(block);
        }
    }
}
