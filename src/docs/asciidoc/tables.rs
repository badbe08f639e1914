//! Tables. A cell starts at a separator, and a row ends when it has a cell for each column.

use std::sync::LazyLock;

use regex::Regex;

use super::attributes::Attributes;
use super::{Reader, block_macro, comment};
use crate::docs::columns::is_blank;
use crate::docs::csv;

/// Real tables have a few dozen at most.
const MOST_COLUMNS: usize = 256;

/// What may stand before a separator: how many columns and rows the cell spans or how often it is
/// repeated, its alignment and its style.
static SPECIFIER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:([0-9]*)(?:\.([0-9]+))?[*+])?[<^>]?(?:\.[<^>])?([adehlmsv])?$")
        .expect("it is a valid pattern")
});

#[derive(Default)]
struct Cell<'a> {
    lines: Vec<&'a str>,
    /// How many more columns and rows than one it fills.
    wider: usize,
    taller: usize,
    style: Option<char>,
    /// The index of the line on which it starts.
    line: usize,
    /// The comments, includes and conditions that stand above it.
    asides: Vec<&'a str>,
}

impl<'a> Reader<'_, 'a> {
    pub(super) fn table(&mut self, opening: &'a str, lines: &[&'a str], attributes: &Attributes) {
        let mark = opening.chars().next().unwrap_or('|');
        let separator = attributes
            .named("separator")
            .and_then(|it| it.chars().next());
        let cells = match (attributes.named("format"), mark) {
            (Some("csv"), _) | (None, ',') => separated(lines, separator.unwrap_or(',')),
            (Some("dsv"), _) | (None, ':') => separated(lines, separator.unwrap_or(':')),
            (Some("tsv"), _) => separated(lines, '\t'),
            _ => prefixed(lines, separator.unwrap_or(mark)),
        };
        let mut styles = attributes.named("cols").map(styles).unwrap_or_default();
        if styles.is_empty() {
            let first = cells.iter().take_while(|cell| cell.line == cells[0].line);
            let count: usize = first.map(|cell| 1 + cell.wider).sum();
            styles.resize(count.clamp(1, MOST_COLUMNS), None);
        }
        let stands_apart = lines.first().is_some_and(|it| !is_blank(it))
            && lines.get(1).is_some_and(|it| is_blank(it));
        let has_titles =
            attributes.has_option("header") || stands_apart && !attributes.has_option("noheader");
        self.out.open_table(has_titles, opening);
        // For each column, how many more rows a cell above fills.
        let mut filled = vec![0; styles.len()];
        let mut rest = cells.as_slice();
        let mut is_title = has_titles;
        while let Some(first) = rest.first() {
            let mut row = Vec::new();
            let mut taken = 0;
            while row.len() < styles.len()
                && let Some(cell) = rest.get(taken)
            {
                if filled[row.len()] > 0 {
                    filled[row.len()] -= 1;
                    row.push(None);
                    continue;
                }
                let end = styles.len().min(row.len() + 1 + cell.wider);
                filled[row.len()..end].fill(cell.taller);
                row.push(Some(cell));
                row.resize(end, None);
                taken += 1;
            }
            if taken == 0 {
                filled.fill(0);
                continue;
            }
            for line in row.iter().flatten().flat_map(|cell| &cell.asides) {
                self.body(&[line]);
            }
            if let Some(start) = first.lines.first() {
                self.out.open_row(start);
                for (cell, style) in row.iter().zip(&styles) {
                    let style = cell
                        .and_then(|it| it.style)
                        .or(*style)
                        .filter(|_| !is_title);
                    self.cell(cell.map_or(&[], |it| &it.lines), style);
                }
            }
            is_title = false;
            rest = &rest[taken..];
        }
    }

    fn cell(&mut self, lines: &[&'a str], style: Option<char>) {
        let is_open = self.out.open_cell();
        if style == Some('a') {
            self.body(lines);
        } else {
            for text in lines
                .split(|line| is_blank(line))
                .filter(|it| !it.is_empty())
            {
                self.out.aside();
                match text {
                    [code]
                        if matches!(style, Some('m' | 'l')) && !code.contains(['`', '[', '+']) =>
                    {
                        self.out.literal(code, code, "");
                    }
                    _ => self.text(text),
                }
            }
        }
        if is_open {
            self.out.close_cell();
        }
    }
}

/// The style of each column in `cols="1m,2*,3a"` or `cols=3`.
fn styles(list: &str) -> Vec<Option<char>> {
    if let Ok(count) = list.trim().parse::<usize>() {
        return vec![None; count.min(MOST_COLUMNS)];
    }
    let columns = list.split([',', ';']).flat_map(|column| {
        let count = column
            .split_once('*')
            .and_then(|(it, _)| it.trim().parse().ok());
        let style = column
            .trim()
            .chars()
            .next_back()
            .filter(char::is_ascii_lowercase);
        std::iter::repeat_n(style, count.unwrap_or(1))
    });
    columns.take(MOST_COLUMNS).collect()
}

fn separated<'a>(lines: &[&'a str], separator: char) -> Vec<Cell<'a>> {
    let data: Vec<_> = lines
        .iter()
        .copied()
        .filter(|it| block_macro(it).is_none())
        .collect();
    let rows = csv::rows(&data, separator).into_iter().enumerate();
    let cells = rows.flat_map(|(line, row)| {
        row.into_iter().map(move |lines| Cell {
            lines,
            line,
            ..Cell::default()
        })
    });
    cells.collect()
}

fn prefixed<'a>(lines: &[&'a str], separator: char) -> Vec<Cell<'a>> {
    let mut cells = Vec::<Cell>::new();
    let mut asides = Vec::new();
    for (number, line) in lines.iter().enumerate() {
        let is_directive = block_macro(line).is_some_and(|(name, ..)| name != "image");
        if comment(line).is_some() || is_directive {
            asides.push(*line);
            continue;
        }
        let mut start = 0;
        for (at, _) in line.match_indices(separator) {
            if line[..at].ends_with('\\') {
                continue;
            }
            let before = &line[start..at];
            let word = before.rsplit([' ', '\t']).next().unwrap_or(before);
            let stands_alone = start == 0 || word.len() < before.len();
            let specifier = SPECIFIER.captures(word).filter(|_| stands_alone);
            let text = &before[..before.len() - specifier.as_ref().map_or(0, |_| word.len())];
            if let Some(cell) = cells.last_mut() {
                cell.lines.push(if start == 0 {
                    text.trim_end()
                } else {
                    text.trim()
                });
            }
            let part = |index| Some(specifier.as_ref()?.get(index)?.as_str());
            let extra = |index| {
                part(index)
                    .and_then(|it| it.parse::<u8>().ok())
                    .map_or(0, |it| usize::from(it.saturating_sub(1)))
            };
            cells.push(Cell {
                lines: Vec::new(),
                wider: extra(1),
                taller: extra(2),
                style: part(3).and_then(|it| it.chars().next()),
                line: number,
                asides: std::mem::take(&mut asides),
            });
            start = at + separator.len_utf8();
        }
        if let Some(cell) = cells.last_mut() {
            cell.lines.push(if start == 0 {
                line
            } else {
                line[start..].trim()
            });
        }
    }
    // What follows the last cell may close a condition.
    cells.extend((!asides.is_empty()).then(|| Cell {
        asides,
        line: usize::MAX,
        ..Cell::default()
    }));
    cells
}
