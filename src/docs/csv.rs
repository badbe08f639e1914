//! The cells of a table that is written as comma-separated values, as slices of its lines.

/// Each row's cells, and each cell's lines. A quoted cell may have several.
pub(super) fn rows<'a>(lines: &[&'a str], delimiter: char) -> Vec<Vec<Vec<&'a str>>> {
    let (mut rows, mut row, mut cell) = (Vec::new(), Vec::new(), Vec::new());
    let mut is_quoted = false;
    for line in lines {
        if !is_quoted && line.trim().is_empty() {
            continue;
        }
        let (mut start, mut end, mut is_fresh) = (0, None, !is_quoted);
        let mut characters = line.char_indices().peekable();
        while let Some((at, c)) = characters.next() {
            match c {
                '"' if is_quoted && characters.next_if(|(_, c)| *c == '"').is_some() => {}
                '"' if is_quoted => (is_quoted, end) = (false, Some(at)),
                '"' if is_fresh => (is_quoted, start) = (true, at + 1),
                c if c == delimiter && !is_quoted => {
                    cell.push(line[start..end.take().unwrap_or(at)].trim());
                    row.push(std::mem::take(&mut cell));
                    (start, is_fresh) = (at + c.len_utf8(), true);
                    continue;
                }
                _ => {}
            }
            is_fresh &= c.is_whitespace();
        }
        cell.push(line[start..end.unwrap_or(line.len())].trim());
        if !is_quoted {
            row.push(std::mem::take(&mut cell));
            rows.push(std::mem::take(&mut row));
        }
    }
    rows
}
