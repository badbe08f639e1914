//! The rules that a project's guides lay down, and which of them bear on the feature.

use serde::{Deserialize, Serialize};

use super::{best, quoted};
use crate::base::{paths, text};
use crate::context::{ContextFile, prose};
use crate::docs::{BlockKind, Doc};
use crate::gather::report::Statement;
use crate::gather::search::Search;
use crate::gather::words::{self, Term};
use crate::repo::File;

const ROOT_GUIDES: [&str; 6] = [
    "CONTRIBUTING.md",
    ".github/copilot-instructions.md",
    "CLAUDE.md",
    ".claude/spec-workflow/PROJECT.md",
    "README.md",
    "AGENTS.md",
];
/// These also govern the folder that they lie in.
const FOLDER_GUIDES: [&str; 2] = ["CLAUDE.md", "AGENTS.md"];
const STRICT_CUES: [&str; 6] = ["must", "never", "always", "do not", "don't", "forbidden"];
const MILD_CUES: [&str; 9] = [
    "require",
    "requires",
    "only",
    "should",
    "avoid",
    "prefer",
    "required",
    "ensure",
    "make sure",
];
const RULE_HEADINGS: &str =
    "constraints conventions critical guidelines important principles rules security";
const RULE_BYTES: std::ops::Range<usize> = 16..320;
const MAX_LITERALS: usize = 16;
const MAX_RULES: usize = 5;
const MAX_RULE_FILES: usize = 40;
/// So many strict rules are shown even if they have none of the prompt's words.
const MAX_GENERAL_RULES: usize = 2;

#[derive(Serialize, Deserialize)]
struct Rule {
    text: String,
    line: u32,
    is_strict: bool,
    /// Does its heading make it a rule for all work?
    is_general: bool,
    /// Of the rule and of its heading, sorted.
    terms: Vec<Term>,
    literals: Vec<String>,
}

/// The root's guides, and those above the related files.
pub fn files<'a>(search: &Search<'a>) -> Vec<&'a File> {
    let tree = &search.project.tree;
    let folders = search
        .related
        .iter()
        .flat_map(|file| paths::ancestors(search.path(*file)));
    let nested = folders.flat_map(|folder| FOLDER_GUIDES.map(|name| paths::join(folder, name)));
    let rule_files = tree.under(".claude/rules").iter().take(MAX_RULE_FILES);
    let rule_files = rule_files
        .filter(|file| file.path.ends_with(".md") && file.path != ContextFile::Brief.path());
    let mut files: Vec<&File> = Vec::new();
    for path in ROOT_GUIDES
        .map(String::from)
        .into_iter()
        .chain(nested.flatten())
        .chain(rule_files.map(|file| file.path.clone()))
    {
        let spelled = || tree.children("").find(|it| it.eq_ignore_ascii_case(&path));
        let file = tree.real_file(&path).or_else(|| tree.real_file(spelled()?));
        files.extend(file.filter(|file| !files.iter().any(|it| it.id() == file.id())));
    }
    files
}

pub fn rules(search: &Search) -> Vec<Statement> {
    let files = files(search);
    let guides = search.project.per_file("search rules", &files, extract);
    let usual = search.usual_weight();
    let (mut near, mut general) = (Vec::new(), Vec::new());
    for (file, rules) in files.iter().zip(guides) {
        let is_for_agents =
            crate::docs::is_agent_file(&file.path) || file.path.starts_with(".claude/rules/");
        for rule in rules.unwrap_or_default() {
            let places = rule.literals.iter().filter(|it| names_related(search, it));
            let terms = search.query.among(&rule.terms);
            let weight = search.matches.weigh(&terms) + usual * places.count().min(2) as f64;
            let statement = Statement::new(
                "Documented rule",
                quoted(&rule.text),
                (&file.path, rule.line),
            );
            // A README speaks to users too, so it must be plainly about the feature.
            if weight >= usual && (is_for_agents || rule.is_strict) {
                near.push((weight, statement));
            } else if is_for_agents && rule.is_strict && rule.is_general {
                general.push((weight, statement));
            }
        }
    }
    let mut found = best(near, MAX_RULES);
    found.extend(best(
        general,
        MAX_GENERAL_RULES.min(MAX_RULES - found.len()),
    ));
    found
}

/// Is this code span a related file, a folder or a pattern that holds one, or a type that a best file defines?
fn names_related(search: &Search, literal: &str) -> bool {
    let place = literal.trim_start_matches("./").trim_matches(['/', '*']);
    let mut related = search.related.iter().map(|file| search.path(*file));
    let is_best = |file: &usize| {
        let (path, index) = (search.path(*file), &search.corpus.files[*file].index);
        let matches = |(start, end): (&str, &str)| {
            let end = end.rsplit('*').next().unwrap_or(end);
            start.len() + end.len() > 4 && path.starts_with(start) && path.ends_with(end)
        };
        literal.ends_with('/') && !place.is_empty() && paths::is_within(path, place)
            || literal.split_once('*').is_some_and(matches)
            || index
                .definitions()
                .iter()
                .any(|it| it.name == literal && it.kind.is_type())
    };
    related.any(|path| {
        paths::name(path) == place || place.contains('/') && paths::is_within(path, place)
    }) || search.best_files().iter().any(is_best)
}

fn extract(path: &str, text: &str) -> Result<Vec<Rule>, String> {
    let doc = Doc::parse(path, text)?;
    let prose = doc
        .blocks
        .iter()
        .filter(|it| matches!(it.kind, BlockKind::Paragraph | BlockKind::Item));
    let is_readme = paths::stem(path).eq_ignore_ascii_case("readme");
    let mut rules = Vec::new();
    for block in prose {
        let above = doc.headings_over(block).next();
        let heading: String = above
            .iter()
            .flat_map(|it| it.plain.chars())
            .take(RULE_BYTES.end)
            .collect();
        let is_under_rules =
            text::words(&heading).any(|word| text::listed(RULE_HEADINGS, &word.to_lowercase()));
        let is_listed_rule = is_under_rules && block.kind == BlockKind::Item;
        let is_general = is_under_rules || above.is_none_or(|it| it.kind == BlockKind::Heading(1));
        let sentences: Vec<_> = match RULE_BYTES.contains(&block.plain.len()) {
            true => vec![block.plain.as_str()],
            false => prose::sentences(&block.plain).collect(),
        };
        let literals = doc.literals_in(&block.place).iter().take(MAX_LITERALS);
        let literals: Vec<_> = literals.map(|place| doc.slice(place)).collect();
        for sentence in sentences {
            let lower = sentence.to_lowercase().replace('’', "'");
            let has_cue = |cues: &[&str]| cues.iter().any(|cue| text::has_phrase(&lower, cue));
            // In a README's story, "they don't wait" and "we always welcome" order nothing.
            let is_order = || {
                let opens = |it: &str| STRICT_CUES.iter().any(|cue| it.trim().starts_with(cue));
                has_cue(&["must", "forbidden"]) || lower.split(['.', ',', ':', ';']).any(opens)
            };
            let is_strict = has_cue(&STRICT_CUES) && (!is_readme || is_under_rules || is_order());
            let is_whole = RULE_BYTES.contains(&sentence.len()) && !sentence.ends_with(':');
            if is_whole && (is_strict || is_listed_rule || has_cue(&MILD_CUES)) {
                let literals = literals.iter().filter(|it| sentence.contains(**it));

                rules.push(Rule {
                    text: sentence.trim().to_owned(),
                    line: doc.line(block.place.start),
                    is_strict,
                    is_general,
                    terms: words::terms(&format!("{heading}\n{sentence}")),
                    literals: literals.map(|it| (*it).to_owned()).collect(),
                });
            }
        }
    }
    Ok(rules)
}
