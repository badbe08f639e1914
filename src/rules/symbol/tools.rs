//! The parameters that a doc gives to an MCP tool. Every SDK declares them in its own way, so they
//! are searched for as words in the tool's code. One that is missing is reported if nearly all the
//! others are there.

use rustc_hash::FxHashMap;

use super::claims::{Form, Mention, claim};
use crate::base::data::Node;
use crate::base::memo::Lazy;
use crate::base::order::Order;
use crate::base::phrases::phrases;
use crate::code::offers::Offer;
use crate::code::symbols::is_name;
use crate::code::{Word, words};
use crate::docs::{Block, BlockKind, Claim, Doc};
use crate::project::Project;
use crate::witness::neighbours::is_closed;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds, slip};

/// A longer list is no one tool's.
const MOST_PARAMETERS: usize = 40;
/// Ways to take further parameters from elsewhere.
const BORROWING: [&str; 5] = ["...", "**", ".extend(", ".merge(", ".shape"];

/// The entries of each list of parameters that stands under a name.
pub(super) fn listed(doc: &Doc, claims: &mut Vec<Claim<Mention>>) {
    let cues = phrases!("parameter parameters params argument arguments args input inputs");
    let name_of = |block: &Block| Some(doc.slice(&doc.entry(block)?)).filter(|it| is_name(it));
    let mut lists = Vec::<(_, &str, Vec<&str>)>::new();
    for (block, list) in doc.blocks.iter().zip(doc.lists()) {
        let outer = block.item.map(|item| &doc.blocks[item]);
        let title = match &block.kind {
            BlockKind::Row { cells: _, header } => match &doc.blocks[*header].kind {
                BlockKind::Row { cells, .. }
                    if cells.first().is_some_and(|it| cues.end(&it.plain)) =>
                {
                    cells.first().map(|it| &it.plain)
                }
                _ => doc.lead_in(block).map(|it| &it.plain),
            },
            BlockKind::Item => outer.or(doc.lead_in(block)).map(|it| &it.plain),
            _ => None,
        };
        if !title.is_some_and(|it| it.len() < 40 && cues.end(it.trim_end_matches(':'))) {
            continue;
        }
        let above = outer.and_then(|it| it.item).map(|item| &doc.blocks[item]);
        let tool = above.or(doc.headings_over(block).next()).and_then(name_of);
        match (lists.last_mut(), tool, name_of(block)) {
            (Some((last, _, names)), Some(_), Some(name)) if *last == list => names.push(name),
            (_, Some(tool), Some(name)) => lists.push((list, tool, vec![name])),
            _ => {}
        }
    }
    for (_, tool, names) in lists {
        add(doc, tool, &names, claims);
    }
}

/// `{"name": "search", "arguments": {…}}`, which is how the protocol calls a tool.
pub(super) fn called(doc: &Doc, text: &str, call: &Node, claims: &mut Vec<Claim<Mention>>) {
    if let Some(tool) = call.get("name").or(call.get("tool")).and_then(Node::as_str) {
        let keys = call.entries_at(&["arguments"]).iter();
        let names = keys.filter_map(|key| Some(text.get(key.range.clone())?.trim_matches('"')));
        add(
            doc,
            tool,
            &names.filter(|it| is_name(it)).collect::<Vec<_>>(),
            claims,
        );
    }
}

fn add(doc: &Doc, tool: &str, names: &[&str], claims: &mut Vec<Claim<Mention>>) {
    for name in names.iter().filter(|_| names.len() <= MOST_PARAMETERS) {
        let form = Form::Parameter {
            tool: tool.to_owned(),
            listed: names.iter().map(|it| (*it).to_owned()).collect(),
        };
        claims.push(claim(doc, name, form, false, None));
    }
}

/// A tool's code, from its name to the next tool's.
struct Declaration {
    evidence: Evidence,
    text: String,
}

pub(super) struct Tools<'a> {
    project: &'a Project,
    /// Nothing for a name that several servers have.
    by_name: Lazy<FxHashMap<String, Option<Declaration>>>,
}

impl<'a> Tools<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            by_name: Lazy::default(),
        }
    }

    fn declarations(&self) -> FxHashMap<String, Option<Declaration>> {
        let mut all = FxHashMap::default();
        for file in Offer::Tool.homes(self.project.code()) {
            let mut tools = Offer::Tool.in_file(file);
            let text = tools
                .first()
                .and_then(|_| self.project.text(&file.path)?.ok());
            let mut lines: Vec<_> = text.iter().flat_map(|it| it.lines()).collect();
            tools.order_by_key(|(_, line)| *line);
            for (name, line) in tools.into_iter().rev() {
                let text = lines
                    .split_off(lines.len().min(line as usize - 1))
                    .join("\n");
                let evidence = Evidence::line(&file.path, line);
                all.entry(name)
                    .and_modify(|it| *it = None)
                    .or_insert(Some(Declaration { evidence, text }));
            }
        }
        all
    }

    pub fn verdict(&self, name: &str, tool: &str, listed: &[String]) -> Verdict {
        let found = self.by_name.get(|| self.declarations()).get(tool);
        let Declaration { evidence, text } =
            (found.and_then(Option::as_ref)).ok_or(Reason::NoWitness)?;
        if words(text).any(|word| word == Word::new(name)) {
            return holds(evidence.clone());
        }
        let borrows = |mark: &&str| {
            let mut rests = text.split(*mark).skip(1);
            rests.any(|rest| mark.len() > 3 || rest.starts_with(char::is_alphabetic))
        };
        let declared = declared_names(text);
        let found = listed
            .iter()
            .filter(|it| declared.contains(&it.as_str()))
            .count();
        Reason::OpenList
            .when(BORROWING.iter().any(borrows) || !is_closed(found, listed.len() - found, 1))?;
        let message = format!("the tool `{tool}` has no parameter `{name}`");
        let unlisted = declared
            .iter()
            .filter(|it| !listed.iter().any(|name| name == *it));
        match slip::nearest(name, unlisted.copied()) {
            Some(meant) => Refutation::slip(message, meant, evidence.clone()),
            None => Refutation::unlisted(message, evidence.clone())
                .label("it has the others that are listed here"),
        }
        .into()
    }
}

/// The names that stand before a colon, or first in a call such as `WithString("query", …)`.
fn declared_names(code: &str) -> Vec<&str> {
    let is_inner = |c: char| c.is_alphanumeric() || c == '_';
    let keys = code.match_indices(':').filter_map(|(at, _)| {
        let before = code[..at].trim_end_matches(['"', '\'', '?']);
        before.rsplit(|c| !is_inner(c)).next()
    });
    let added = code.split(".With").skip(1);
    let added = added.filter_map(|rest| {
        rest.trim_start_matches(is_inner)
            .strip_prefix("(\"")?
            .split('"')
            .next()
    });
    keys.chain(added).filter(|name| !name.is_empty()).collect()
}
