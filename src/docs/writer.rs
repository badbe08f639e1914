//! Builds a `Doc` from another format than Markdown. The doc's text is written anew in the one
//! notation that rules know, and each part of it remembers its place in the file.

use std::borrow::Cow;

use super::nesting::Item;
use super::{Block, BlockKind, Cell, Doc, Link, LinkKind, Name, NameKind, Place, Time};

/// Real docs nest lists, notes and tables about ten deep.
const MAX_NESTING: usize = 64;

/// The pieces of text that its methods take are slices of the file, or of what `join` last gave.
pub(super) struct Writer<'d, 'a> {
    pub doc: &'d mut Doc<'a>,
    /// The time of which the markup says that the next blocks speak.
    pub time: Time,
    pub quotes: usize,
    text: String,
    open: Option<Block>,
    /// The open block is a term, and the next paragraph goes on with it.
    awaits_description: bool,
    is_hidden: bool,
    heading: Option<usize>,
    items: Vec<Item>,
    /// The item that ended last, its depth, and how many blocks there were then.
    sibling: Option<(Item, usize, usize)>,
    table: Option<usize>,
    /// Where the open cell starts, in the text and in its row's plain text.
    cell: Option<(usize, usize)>,
    /// The text so far of the open link.
    label: Option<String>,
    depth: usize,
    is_too_deep: bool,
    /// The address of each line of the joined text, and its offset in the file.
    joined: Vec<(usize, usize)>,
}

impl<'d, 'a> Writer<'d, 'a> {
    pub fn new(doc: &'d mut Doc<'a>) -> Self {
        Self {
            doc,
            time: Time::Present,
            quotes: 0,
            text: String::new(),
            open: None,
            awaits_description: false,
            is_hidden: false,
            heading: None,
            items: Vec::new(),
            sibling: None,
            table: None,
            cell: None,
            label: None,
            depth: 0,
            is_too_deep: false,
            joined: Vec::new(),
        }
    }

    pub fn finish(mut self) -> Result<(), String> {
        self.close();
        self.doc.text = self.text.into();
        match self.is_too_deep {
            true => Err(format!("it nests more than {MAX_NESTING} levels deep")),
            false => Ok(()),
        }
    }

    /// May the reader go one level deeper? If so, it calls `ascend` afterwards.
    pub fn descend(&mut self) -> bool {
        self.is_too_deep |= self.depth >= MAX_NESTING;
        self.depth += usize::from(!self.is_too_deep);
        !self.is_too_deep
    }

    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Lines as one text, without their indentation.
    pub fn join(&mut self, lines: &[&'a str]) -> Cow<'a, str> {
        if let [only] = lines {
            return only.trim().into();
        }
        let lines: Vec<_> = lines.iter().map(|line| line.trim()).collect();
        let text = lines.join("\n");
        let mut address = text.as_ptr().addr();
        self.joined.clear();
        for line in lines {
            self.joined.push((address, self.source_of(line).start));
            address += line.len() + 1;
        }
        text.into()
    }

    /// Where a piece starts and ends in the file.
    fn source_of(&self, piece: &str) -> Place {
        let source = self.doc.source;
        let offset = |address: usize| {
            let direct = address.wrapping_sub(source.as_ptr().addr());
            let line = self.joined.partition_point(|(start, _)| *start <= address);
            match self.joined[..line].last() {
                Some((start, offset)) if direct > source.len() => offset + (address - start),
                _ => direct,
            }
            .min(source.len())
        };
        let start = piece.as_ptr().addr();
        offset(start)..offset(start + piece.len())
    }

    pub fn line_of(&self, piece: &str) -> u32 {
        self.doc.lines.line(self.source_of(piece).start)
    }

    /// What stands before a piece on its line.
    pub fn before(&self, piece: &str) -> &'a str {
        let start = self.source_of(piece).start;
        &self.doc.source[self.doc.lines.start(start)..start]
    }

    /// Is nothing that a reader sees written yet?
    pub fn is_at_top(&self) -> bool {
        self.open.is_none() && self.doc.blocks.is_empty()
    }

    /// Is the reader within no other construct?
    pub fn is_outermost(&self) -> bool {
        self.depth == 1
    }

    pub fn is_in_cell(&self) -> bool {
        self.cell.is_some()
    }

    /// Adds words that rules may read, and that the page does not show.
    pub fn copy(&mut self, piece: &str) -> Place {
        let start = self.text.len();
        for line in piece.split_inclusive('\n') {
            let from = self.source_of(line).start;
            let length = line.trim_end_matches('\n').len();
            (self.doc.origins).add(self.text.len(), from..from + length, true);
            self.text.push_str(line);
        }
        start..self.text.len()
    }

    /// Adds the notation's mark in the place of the file's markup, which may be empty.
    pub fn mark(&mut self, mark: &str, markup: &str) {
        let source = self.source_of(markup);
        self.doc.origins.add(self.text.len(), source, false);
        self.text.push_str(mark);
    }

    /// Adds a mark for which the file has nothing.
    pub fn glue(&mut self, mark: &str) {
        let at = self.doc.origins.reach();
        self.doc.origins.add(self.text.len(), at..at, false);
        self.text.push_str(mark);
    }

    /// Adds to what a reader sees.
    pub fn say(&mut self, words: &str) {
        let plain = self.open.as_mut().map(|block| &mut block.plain);
        for text in plain.into_iter().chain(&mut self.label) {
            text.extend(words.chars().map(|c| if c == '\n' { ' ' } else { c }));
        }
    }

    pub fn prose(&mut self, piece: &str) {
        let place = self.copy(piece);
        self.say(piece);
        match self.doc.prose.last_mut() {
            _ if self.label.is_some() || place.is_empty() => {}
            Some(run) if run.end == place.start => run.end = place.end,
            _ => self.doc.prose.push(place),
        }
    }

    /// A code span, as a part of the markup `whole`. `ending` is what a renderer adds to it.
    pub fn literal(&mut self, whole: &str, code: &str, ending: &str) -> Place {
        let code = code.trim();
        if code.is_empty() {
            return self.text.len()..self.text.len();
        }
        self.mark("`", &whole[..0]);
        let place = self.copy(code);
        if !ending.is_empty() {
            self.glue(ending);
        }
        self.doc.literals.push(place.start..self.text.len());
        self.mark("`", &whole[whole.len()..]);
        self.say(code);
        self.say(ending);
        place
    }

    /// Notes what kind of name the markup says that the start of a code span is.
    pub fn name(&mut self, span: Place, length: usize, kind: NameKind) {
        let place = span.start..span.end.min(span.start + length);
        self.doc.marked.push(Name { place, kind });
    }

    /// A label that links in other docs may name.
    pub fn label(&mut self, id: &str) {
        let line = self.line_of(id);
        self.doc.labels.push((id.to_owned(), line));
    }

    pub fn is_in_link(&self) -> bool {
        self.label.is_some()
    }

    /// What follows, up to `close_link`, is the link's text.
    pub fn open_link(&mut self, whole: &str) {
        self.mark("[", &whole[..0]);
        self.label = Some(String::new());
    }

    /// Without a target, it leads to where nothing here can follow.
    pub fn close_link(&mut self, written: &str, target: Option<String>, kind: LinkKind) {
        self.glue("](");
        let place = self.copy(written);
        self.glue(")");
        let label = self.label.take().unwrap_or_default();
        self.doc.links.push(Link {
            kind: target.as_ref().map_or(LinkKind::Unknown, |_| kind),
            target: target.unwrap_or_default(),
            place,
            label,
            is_image: false,
        });
    }

    /// A link that shows no text of its own, such as an include.
    pub fn reference(&mut self, written: &str, target: Option<String>, kind: LinkKind) {
        let outer = self.label.take();
        self.open_link(written);
        self.close_link(written, target, kind);
        self.label = outer;
    }

    pub fn image(&mut self, written: &str, target: Option<String>, alternative: &str) {
        self.mark("!", &written[..0]);
        self.reference(written, target, LinkKind::Image);
        if let Some(link) = self.doc.links.last_mut() {
            (link.is_image, link.label) = (true, alternative.to_owned());
        }
    }

    pub fn heading(&mut self, level: usize) {
        self.begin(BlockKind::Heading(level.clamp(1, 6) as u8));
    }

    /// Starts a paragraph, or an item's first one, or goes on with a term.
    pub fn paragraph(&mut self) {
        if std::mem::take(&mut self.awaits_description) {
            self.glue(": ");
            return self.say(": ");
        }
        match self.items.last() {
            Some(Item { block: None, .. }) => self.begin(BlockKind::Item),
            _ => self.begin(BlockKind::Paragraph),
        }
    }

    /// Starts a block that does not describe the term before it.
    pub fn aside(&mut self) {
        self.end_term();
        self.paragraph();
    }

    pub fn awaits_description(&self) -> bool {
        self.awaits_description
    }

    pub fn end_term(&mut self) {
        self.awaits_description = false;
    }

    /// No reader sees the open block.
    pub fn hide(&mut self) {
        self.is_hidden = self.cell.is_none();
    }

    /// The open block is a term. With the paragraph that describes it, it makes one item.
    pub fn await_description(&mut self) {
        self.awaits_description = true;
    }

    pub fn open_item(&mut self) {
        self.awaits_description = false;
        if self.cell.is_none() {
            self.close();
        }
        let here = (self.items.len(), self.doc.blocks.len());
        let lead_in = match self.sibling {
            Some((item, depth, count)) if (depth, count) == here => item.lead_in,
            _ => self.last_text(),
        };
        self.items.push(Item {
            block: None,
            lead_in,
        });
    }

    /// An item such as `:param size:` or a page of a toctree. The paragraph above is no lead-in to
    /// it.
    pub fn open_entry(&mut self) {
        self.open_item();
        if let Some(item) = self.items.last_mut() {
            item.lead_in = None;
        }
    }

    pub fn close_item(&mut self) {
        self.awaits_description = false;
        if self.cell.is_none() {
            self.close();
        }
        let item = self.items.pop();
        self.sibling = item.map(|item| (item, self.items.len(), self.doc.blocks.len()));
    }

    /// Puts the innermost item, or else the section, in the past.
    pub fn date_the_subject(&mut self) {
        if self.cell.is_none() {
            self.close();
            let item = self.items.iter().rev().find_map(|item| item.block);
            if let Some(index) = item.or(self.heading) {
                self.doc.blocks[index].time = Time::Past;
            }
        }
    }

    pub fn code(&mut self, lines: &[&'a str], language: &str, info: &str) {
        let is_filled = |line: &&str| !line.trim().is_empty();
        let (first, last) = (
            lines.iter().position(is_filled),
            lines.iter().rposition(is_filled),
        );
        let Some(lines) = first.zip(last).map(|(first, last)| &lines[first..=last]) else {
            return;
        };
        if self.cell.is_some() {
            for line in lines {
                self.aside();
                self.literal(line, line, "");
            }
            return;
        }
        self.close();
        self.mark("```\n", &lines[0][..0]);
        self.begin(BlockKind::Code {
            language: language.to_lowercase(),
            info: info.to_owned(),
        });
        for line in lines {
            self.copy(line);
            self.mark("\n", &line[line.len()..]);
        }
        self.close();
        self.glue("```\n\n");
    }

    pub fn comment(&mut self, lines: &[&'a str]) {
        let Some(first) = lines.first().filter(|_| self.cell.is_none()) else {
            return;
        };
        self.close();
        let start = self.text.len();
        self.mark("<!-- ", &first[..0]);
        let text = self.join(lines);
        self.copy(&text);
        self.glue(" -->");
        self.doc.comments.push(start..self.text.len());
        self.glue("\n\n");
    }

    /// A table without titles gets an empty row for them. `at` is where it starts.
    pub fn open_table(&mut self, has_titles: bool, at: &str) {
        if self.cell.is_none() {
            self.close();
            self.table = None;
            if !has_titles {
                self.open_row(at);
            }
        }
    }

    pub fn open_row(&mut self, at: &str) {
        if self.cell.is_none() {
            self.close();
            let header = *self.table.get_or_insert(self.doc.blocks.len());
            let cells = Vec::new();
            self.begin(BlockKind::Row { cells, header });
            self.mark("|", &at[..0]);
        }
    }

    /// All that is written up to `close_cell` is one run of text. A table within it adds no cells,
    /// so this says whether there is one to close.
    pub fn open_cell(&mut self) -> bool {
        let is_outermost = self.cell.is_none();
        if is_outermost {
            let plain = self.open.as_ref().map_or(0, |row| row.plain.len());
            self.cell = Some((self.text.len(), plain));
        }
        is_outermost
    }

    pub fn close_cell(&mut self) {
        self.glue(" ");
        if let Some((start, said)) = self.cell.take()
            && let Some(row) = &mut self.open
            && let BlockKind::Row { cells, .. } = &mut row.kind
        {
            let plain = row.plain.split_off(said).trim().to_owned();
            row.plain.extend([&plain, " | "]);
            let place = start..self.text.len();
            cells.push(Cell { place, plain });
        }
        self.glue("|");
    }

    fn begin(&mut self, kind: BlockKind) {
        self.awaits_description = false;
        if self.cell.is_some() {
            self.glue(" ");
            return self.say(" ");
        }
        self.close();
        let (place, last_text) = (self.text.len()..self.text.len(), self.last_text());
        self.open = Some(Block {
            quoted: self.quotes > 0,
            time: self.time,
            ..(self.doc).next_block(kind, place, &mut self.heading, &mut self.items, last_text)
        });
    }

    fn close(&mut self) {
        self.awaits_description = false;
        if let Some(mut block) = self.open.take() {
            block.place.end = self.text.len();
            let words = block.plain.trim_end_matches(" | ").split_whitespace();
            block.plain = words.collect::<Vec<_>>().join(" ");
            if std::mem::take(&mut self.is_hidden) {
                block.plain.clear();
            }
            if block.language().is_none() {
                self.glue("\n\n");
            }
            self.doc.blocks.push(block);
        }
    }

    /// The text that leads in to the next block. A `versionchanged` note is none to the blocks
    /// after it.
    fn last_text(&self) -> Option<usize> {
        let index = self.doc.last_text()?;
        (self.doc.blocks[index].time <= self.time).then_some(index)
    }
}

/// Finds closing marks in one text. Once there is none of a kind, it does not look again, so many
/// opening marks cost no more than one.
#[derive(Default)]
pub(super) struct Closers(Vec<&'static str>);

impl Closers {
    /// The first `mark` from an offset on that `closes`. Offsets must not go back.
    pub fn find(
        &mut self,
        text: &str,
        from: usize,
        mark: &'static str,
        closes: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if self.0.contains(&mark) {
            return None;
        }
        let rest = text.get(from..)?.as_bytes();
        let mut starts = memchr::memchr_iter(mark.as_bytes()[0], rest).map(|at| from + at);
        let found = starts.find(|at| text[*at..].starts_with(mark) && closes(*at));
        self.0.extend(found.is_none().then_some(mark));
        found
    }
}
