//! Grid tables, simple tables, and the tables that are written as lists or as CSV.

use std::collections::BTreeMap;

use super::{Reader, indented, item_body};
use crate::docs::columns::{dedented, is_blank, offsets, width};
use crate::docs::csv;
use crate::docs::layout::Layout;

/// Real tables have a few dozen at most. Each line is cut at every one.
const MOST_COLUMNS: usize = 256;

/// Its cells, and each cell's lines.
type Row<'a> = Vec<Vec<&'a str>>;

impl<'a> Reader<'_, 'a> {
    pub(super) fn table(&mut self, lines: &[&'a str]) -> Option<usize> {
        let is_grid =
            lines[0].starts_with("+-") && is_drawn(lines[0], "+-") && lines[0].ends_with("-+");
        let is_simple = is_drawn(lines[0], "= ") && lines[0].contains("= ");
        let (length, edges, rows, has_titles) = match () {
            () if is_grid => grid(lines),
            () if is_simple => simple(lines),
            () => return None,
        };
        if !self.out.is_in_cell() {
            let first = self.out.line_of(lines[0]);
            let margin = width(self.out.before(lines[0]));
            self.out.doc.layouts.push(Layout::Table {
                lines: first..=first + length as u32 - 1,
                edges: edges.iter().map(|edge| margin + edge).collect(),
                is_grid,
            });
        }
        self.rows(&rows, has_titles);
        Some(length)
    }

    pub(super) fn list_table(&mut self, lines: &[&'a str], has_titles: bool) {
        let rows: Vec<_> = items(lines).iter().map(|row| items(row)).collect();
        self.rows(&rows, has_titles);
    }

    pub(super) fn csv_table(
        &mut self,
        header: Option<&'a str>,
        lines: &[&'a str],
        has_titles: bool,
        delimiter: char,
    ) {
        let mut rows = csv::rows(header.as_slice(), delimiter);
        let has_titles = has_titles || !rows.is_empty();
        rows.extend(csv::rows(lines, delimiter));
        self.rows(&rows, has_titles);
    }

    fn rows(&mut self, rows: &[Row<'a>], has_titles: bool) {
        let starts = rows
            .iter()
            .filter_map(|row| Some((row, *row.iter().flatten().next()?)));
        for (index, (row, start)) in starts.enumerate() {
            if index == 0 {
                self.out.open_table(has_titles, start);
            }
            self.out.open_row(start);
            for cell in row {
                let is_open = self.out.open_cell();
                self.body(&dedented(cell));
                if is_open {
                    self.out.close_cell();
                }
            }
        }
    }
}

fn is_drawn(line: &str, marks: &str) -> bool {
    !line.is_empty() && line.chars().all(|c| marks.contains(c))
}

/// How many lines a table has, the columns at which its cells start, its rows, and whether the
/// first holds titles.
type Table<'a> = (usize, Vec<usize>, Vec<Row<'a>>, bool);

fn grid<'a>(lines: &[&'a str]) -> Table<'a> {
    let length = lines
        .iter()
        .take_while(|it| it.starts_with(['+', '|']))
        .count();
    let lines = &lines[..length];
    let borders = lines.iter().filter(|line| is_drawn(line, "+-="));
    let corners = borders.flat_map(|line| line.match_indices('+').map(|(at, _)| at));
    let mut edges: Vec<_> = corners.collect();
    edges.sort_unstable();
    edges.dedup();
    edges.truncate(MOST_COLUMNS);
    // By the line and the edge at which each starts. A cell goes on until a rule is drawn under it.
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    let mut tops = vec![None; edges.len()];
    for (number, line) in lines.iter().enumerate() {
        let cuts = offsets(line, &edges).into_iter().enumerate();
        let cuts: Vec<_> = cuts
            .filter(|(_, at)| line[*at..].starts_with(['|', '+']))
            .collect();
        for pair in cuts.windows(2).filter(|pair| pair[0].1 < pair[1].1) {
            let [(left, start), (right, end)] = [pair[0], pair[1]];
            let text = &line[start + 1..end];
            if line[start..].starts_with('+') && is_drawn(text, "-=") {
                tops[left..right].fill(None);
            } else {
                let top = *tops[left].get_or_insert(number);
                cells.entry((top, left)).or_default().push(text.trim_end());
            }
        }
    }
    let cells: Vec<_> = cells.into_iter().collect();
    let row = |cells: &[((usize, usize), Vec<&'a str>)]| {
        let mut row = Vec::new();
        for ((_, column), lines) in cells {
            // Where a cell above or to the left spans this place, the others keep their columns.
            row.resize(*column, Vec::new());
            row.push(lines.clone());
        }
        row
    };
    let rows = cells.chunk_by(|a, b| a.0.0 == b.0.0).map(row).collect();
    (
        length,
        edges,
        rows,
        lines.iter().any(|it| it.starts_with("+=")),
    )
}

fn simple<'a>(lines: &[&'a str]) -> Table<'a> {
    let starts = lines[0].match_indices(" =").map(|(at, _)| at + 1);
    let edges: Vec<_> = std::iter::once(0)
        .chain(starts)
        .take(MOST_COLUMNS)
        .collect();
    let (mut rows, mut length, mut has_titles) = (Vec::<Row>::new(), lines.len(), false);
    for (number, line) in lines.iter().enumerate().skip(1) {
        if line.starts_with('=') && is_drawn(line, "= ") {
            if has_titles || lines.get(number + 1).is_none_or(|next| is_blank(next)) {
                length = number + 1;
                break;
            }
            has_titles = true;
            continue;
        }
        if line.starts_with('-') && is_drawn(line, "- ") {
            continue;
        }
        // Text that runs over an edge spans the columns.
        let mut cuts = offsets(line, &edges);
        for index in (1..cuts.len()).rev() {
            if !line[..cuts[index]].ends_with([' ', '\t']) {
                cuts[index] = cuts.get(index + 1).copied().unwrap_or(line.len());
            }
        }
        let ends = cuts[1..].iter().copied().chain([line.len()]);
        let texts = cuts
            .iter()
            .zip(ends)
            .map(|(start, end)| line[*start..end].trim_end());
        let texts: Vec<_> = texts.collect();
        match rows.last_mut() {
            Some(row) if is_blank(texts[0]) => row
                .iter_mut()
                .zip(texts)
                .for_each(|(cell, text)| cell.push(text)),
            _ => rows.push(texts.into_iter().map(|text| vec![text]).collect()),
        }
    }
    (length, edges, rows, has_titles)
}

/// The bodies of a list's items.
fn items<'a>(lines: &[&'a str]) -> Row<'a> {
    let item = |(at, line): (usize, &&'a str)| {
        let text = line.strip_prefix(['*', '-', '+'])?;
        (text.is_empty() || text.starts_with([' ', '\t']))
            .then(|| item_body(line, text, indented(&lines[at + 1..])))
    };
    lines.iter().enumerate().filter_map(item).collect()
}
