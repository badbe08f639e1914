//! Lines as an editor shows them, for formats in which the column matters.

use unicode_width::UnicodeWidthChar;

const TAB: usize = 8;

pub(super) fn is_blank(line: &str) -> bool {
    line.trim_start().is_empty()
}

/// The column after a character that stands at this one.
pub(super) fn after(column: usize, c: char) -> usize {
    match c {
        '\t' => column / TAB * TAB + TAB,
        c => column + c.width().unwrap_or(1),
    }
}

pub(super) fn width(text: &str) -> usize {
    text.chars().fold(0, after)
}

pub(super) fn indent(line: &str) -> usize {
    width(&line[..line.len() - line.trim_start_matches([' ', '\t']).len()])
}

/// The offset at which each of the rising columns starts, or else the line's length.
pub(super) fn offsets(line: &str, columns: &[usize]) -> Vec<usize> {
    let mut characters = line.char_indices().peekable();
    let mut reached = 0;
    let offset = |wanted: &usize| {
        while let Some((_, c)) =
            characters.next_if(|(_, c)| reached < *wanted || after(reached, *c) == reached)
        {
            reached = after(reached, c);
        }
        characters.peek().map_or(line.len(), |(at, _)| *at)
    };
    columns.iter().map(offset).collect()
}

/// Lines without the indentation that they share.
pub(super) fn dedented<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let filled = lines.iter().filter(|line| !is_blank(line));
    let shared = filled.map(|line| indent(line)).min().unwrap_or(0);
    let rest = |line: &&'a str| {
        let (mut column, mut rest) = (0, *line);
        while column < shared
            && let Some(c @ (' ' | '\t')) = rest.chars().next()
        {
            (column, rest) = (after(column, c), &rest[1..]);
        }
        rest
    };
    lines.iter().map(rest).collect()
}
