//! What `why` says of the claim under the cursor.

use anyhow::Result;
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use super::workspace::{Buffer, View};
use crate::base::text::inert;
use crate::report;

pub fn at(view: &View, buffer: &Buffer, position: Position) -> Result<Option<Hover>> {
    if view.checkout.project()?.doc(&buffer.path).is_none() {
        return Ok(None);
    }
    let line = position.line.saturating_add(1);
    let claims = view.checkout.why(&buffer.path, Some(line))?;
    let placed = claims
        .iter()
        .map(|it| (buffer.text.range(it.line, it.column, &it.claim), it));
    let under: Vec<_> = placed
        .filter(|(range, _)| (range.start..range.end).contains(&position))
        .collect();
    let said = under.iter().map(|(_, it)| {
        let line = format!(
            "{}[{}] `{}`: {}",
            it.verdict,
            it.rule,
            it.claim,
            report::because(it)
        );
        inert(&line).into_owned()
    });
    // Plain text, so that no doc can put a link or an image into the editor's popup.
    let contents = HoverContents::Markup(MarkupContent {
        kind: MarkupKind::PlainText,
        value: said.collect::<Vec<_>>().join("\n"),
    });
    Ok(under.last().map(|(range, _)| Hover {
        contents,
        range: Some(*range),
    }))
}
