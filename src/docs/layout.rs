//! Markup that depends on the width of the text: a heading's underline, and a drawn table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::columns::{self, width};
use super::{Doc, Span};

pub(super) enum Layout {
    /// A title's line. There is a rule below it, and perhaps one above.
    Title { line: u32, has_overline: bool },
    /// `edges` are the columns of the lines at which its cells start.
    Table {
        lines: RangeInclusive<u32>,
        edges: Vec<usize>,
        is_grid: bool,
    },
}

/// Words of the file, and what takes their place. No two overlap.
pub type Replacement<'r> = (Span, &'r str);

impl Doc<'_> {
    /// What the lines must be, by their numbers, for the markup to hold after these replacements.
    pub fn realigned(&self, replacements: &[Replacement]) -> Vec<(u32, String)> {
        let lines: Vec<_> = self.source.lines().collect();
        let line = |number: u32| lines.get(number as usize - 1).copied().unwrap_or_default();
        let mut by_line = BTreeMap::<_, Vec<_>>::new();
        for replacement in replacements {
            (by_line.entry(replacement.0.line).or_default()).push(replacement);
        }
        let edits = |number| by_line.get(&number).map_or(&[][..], Vec::as_slice);
        let mut changed = Vec::new();
        for layout in &self.layouts {
            match layout {
                Layout::Title {
                    line: number,
                    has_overline,
                } if by_line.contains_key(number) => {
                    let old = line(*number).trim_end();
                    let rule = line(number + 1).trim_end();
                    let (was, is) = (width(old), width(&replaced(old, 0, edits(*number))));
                    // AsciiDoc wants the rule as long as the title, and reStructuredText no shorter.
                    let length = match rule.len().saturating_sub(was) {
                        spare if spare <= 1 + columns::indent(old) => is + spare,
                        _ => is.max(rule.len()),
                    };
                    let rules = [has_overline.then(|| number - 1), Some(number + 1)];
                    let redrawn = |number| (number, rule[..1].repeat(length));
                    changed.extend(rules.into_iter().flatten().map(redrawn));
                }
                Layout::Table {
                    lines,
                    edges,
                    is_grid,
                } if by_line.range(lines.clone()).next().is_some() => {
                    let rows = (lines.clone()).map(|it| cut(line(it), edges, *is_grid, edits(it)));
                    changed.extend(lines.clone().zip(redrawn(rows.collect(), edges)));
                }
                _ => {}
            }
        }
        changed
    }
}

/// The part of a line from one edge to a later one. The last has no end.
struct Piece {
    text: String,
    /// The index of the edge at which it ends.
    end: Option<usize>,
    /// How much room it wants after its text.
    margin: usize,
}

fn cut(line: &str, edges: &[usize], is_grid: bool, edits: &[&Replacement]) -> Vec<Piece> {
    let offsets = columns::offsets(line, edges).into_iter().enumerate();
    let ends = offsets.filter(|(_, at)| match is_grid {
        true => line[*at..].starts_with(['|', '+']),
        false => *at == line.len() || *at == 0 || line[..*at].ends_with([' ', '\t']),
    });
    let ends = ends.map(|(index, at)| (Some(index), at));
    let (mut start, mut skipped, mut column) = (0, 0, 0);
    let piece = |(end, at): (Option<usize>, usize)| {
        let old = &line[start..at];
        let mut text = String::new();
        // A tab would move when what stands before it does.
        for c in replaced(old, skipped, edits).chars() {
            match c {
                '\t' => text.push_str(
                    &" ".repeat(columns::after(column + width(&text), c) - column - width(&text)),
                ),
                c => text.push(c),
            }
        }
        let gap = old.len() - old.trim_end().len();
        (start, skipped) = (at, skipped + old.chars().count());
        column = end.map_or(column, |end| edges[end]);
        Piece {
            text,
            end,
            margin: gap.min(if is_grid { 1 } else { 2 }),
        }
    };
    ends.chain([(None, line.len())]).map(piece).collect()
}

/// Moves each edge as far as the widest text before it needs, and fills the rest up to it.
fn redrawn(rows: Vec<Vec<Piece>>, edges: &[usize]) -> Vec<String> {
    // For each edge, the pieces that end there: the edge at which each starts, and its width.
    let mut needs = vec![Vec::new(); edges.len()];
    for row in &rows {
        let mut start = None;
        for (piece, end) in row.iter().filter_map(|it| Some((it, it.end?))) {
            needs[end].push((
                start.replace(end),
                width(piece.text.trim_end()) + piece.margin,
            ));
        }
    }
    let (mut moved, mut shift) = (Vec::<usize>::new(), 0);
    for (edge, needs) in edges.iter().zip(needs) {
        let reach = |(start, width): (Option<usize>, _)| start.map_or(0, |it| moved[it]) + width;
        let place = needs.into_iter().map(reach).fold(edge + shift, usize::max);
        shift = place - edge;
        moved.push(place);
    }
    let draw = |row: Vec<Piece>| {
        let (mut line, mut column) = (String::new(), 0);
        for piece in row {
            let text = piece.text.trim_end();
            line.push_str(text);
            let Some(end) = piece.end.map(|end| moved[end]) else {
                break;
            };
            let room = end - column - width(text);
            let marks = text.strip_prefix('+').unwrap_or(text);
            let rule = ["-", "="]
                .into_iter()
                .find(|mark| marks.len() > 1 && marks.trim_start_matches(mark).is_empty());
            let drawn = rule.map_or(0, |_| room.saturating_sub(piece.text.len() - text.len()));
            line.push_str(&rule.unwrap_or_default().repeat(drawn));
            line.push_str(&" ".repeat(room - drawn));
            column = end;
        }
        line.trim_end().to_owned()
    };
    rows.into_iter().map(draw).collect()
}

/// A part of a line, before which so many characters stand, with the replacements that fall in it.
fn replaced(part: &str, skipped: usize, edits: &[&Replacement]) -> String {
    let mut text = part.to_owned();
    for (old, new) in edits.iter().rev() {
        let position = (old.column as usize).checked_sub(skipped + 1);
        if let Some((at, _)) = position.and_then(|it| part.char_indices().nth(it))
            && text.get(at..at + old.text.len()) == Some(&old.text)
        {
            text.replace_range(at..at + old.text.len(), new);
        }
    }
    text
}
