//! Writing an ignore for one finding: a comment in its doc, or an entry in the settings.

use anyhow::{Context, Result, ensure};
use toml_edit::Value;

use super::{Checkout, Session};
use crate::base::edit::{self, Typed};
use crate::base::{disk, paths};
use crate::docs::{self, BlockKind, Doc};
use crate::rules::Finding;
use crate::settings::{self, RULES, Settings};

/// Text to insert into a doc.
pub struct Comment {
    pub line: u32,
    pub column: u32,
    pub text: String,
    /// Does it stand above a block, and not on the finding's own line?
    pub covers_block: bool,
}

impl Checkout {
    /// Nothing, where no comment would be read as covering the finding.
    pub fn ignore_comment(&self, finding: &Finding) -> Option<Comment> {
        let path =
            Some(finding.doc.as_str()).filter(|it| docs::is_markdown(it) && !finding.generated)?;
        let text = self.read(path).ok()??.ok()?;
        let doc = Doc::parse(path, &text).ok()?;
        let lines: Vec<_> = text.lines().collect();
        let line = |number: u32| lines.get((number as usize).checked_sub(1)?).copied();
        let mark = match paths::extension(path).eq_ignore_ascii_case("mdx") {
            true => format!("{{/* truedoc-ignore {} */}}", finding.rule),
            false => format!("<!-- truedoc-ignore {} -->", finding.rule),
        };
        let own = line(finding.line)?;
        let block = doc.block_at(doc.place_of(own.trim_end()).end.saturating_sub(1));

        // Where it goes, as the text before it on its line.
        let (before, inserted, covers_block) = match block.map(|it| (&it.kind, it.place.start)) {
            // In code it would be code, and in a heading it would change the anchor.
            Some((kind @ (BlockKind::Code { .. } | BlockKind::Heading(_)), start)) => {
                let is_code = matches!(kind, BlockKind::Code { .. });
                let first = line(doc.line(start) - u32::from(is_code))?;
                let rest = first.trim_start_matches([' ', '\t', '>']);
                if is_code && !rest.starts_with("```") && !rest.starts_with("~~~") {
                    return None;
                }
                let margin = &first[..first.len() - rest.len()];
                (margin, format!("{mark}\n{margin}"), true)
            }
            // After a row's last bar it would be dropped, and after a backslash undo a line break.
            _ => {
                let content = own.trim_end().trim_end_matches(['|', '\\']).trim_end();
                (content, format!(" {mark}"), false)
            }
        };
        let at = doc.place_of(before).end;
        let edited = [&text[..at], &inserted, &text[at..]].concat();
        let moved = finding.line + u32::from(covers_block);
        let ignores = Doc::parse(path, &edited).ok()?.ignores();
        ignores
            .covers(moved, &finding.rule, &RULES)
            .then(|| Comment {
                line: doc.line(at),
                column: before.chars().count() as u32 + 1,
                text: inserted,
                covers_block,
            })
    }
}

impl Session {
    /// Adds an entry for this claim in this doc to the settings, and keeps every other byte.
    pub fn ignore(&self, finding: &Finding) -> Result<()> {
        let _lock = disk::lock(self.repo.git_dir());
        let file = self.repo.editable(&self.cache, settings::FILE)?;
        let typed = Typed::new(file.bytes.as_deref().unwrap_or_default());
        let mut typed = typed.with_context(|| format!("{} is not text", settings::FILE))?;
        let entry = [
            ("rule", Value::from(&finding.rule)),
            ("doc", globset::escape(&finding.doc).into()),
            ("claim", Value::from(&finding.claim)),
        ];
        edit::toml::push(&mut typed, "ignore", &entry)?;
        let settings = Settings::parse(&typed.text())?;
        let covering = settings.ignores_covering(&finding.rule, &finding.doc, &finding.claim);
        ensure!(
            !covering.is_empty(),
            "no `ignore` entry can name this finding"
        );
        file.write(&typed.into_bytes())
    }
}
