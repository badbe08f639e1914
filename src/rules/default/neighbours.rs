//! Defaults in code that no extractor understands, such as `register("heat", 900)`. If most rows of
//! a doc's table match such lines in one file, a row that does not is wrong: the doc gives `vent`
//! 45, and the file has `register("vent", 40)`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::amount::{self, Likeness};
use super::claim::Keyed;
use super::judge::last_part;
use crate::base::paths::Role;
use crate::cache::Key;
use crate::code::{Word, words};
use crate::docs::Claim;
use crate::project::Project;
use crate::witness::neighbours::{homes, is_closed};
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};

/// At least so many of the section's defaults must match the file, each with a different value.
const FEWEST_TRUE: usize = 3;
/// How many of the files that hold most of the keys are tried.
const MOST_HOMES: usize = 2;

/// What a file gives one key, each with its line.
type Values = Vec<(String, u32)>;

pub fn read_like_the_rest(project: &Project, claims: &[Claim<Keyed>], verdicts: &mut [Verdict]) {
    let mut start = 0;
    for section in claims.chunk_by(|a, b| a.section == b.section) {
        let verdicts = &mut verdicts[start..start + section.len()];
        start += section.len();
        let is_unknown = |verdict: &Verdict| matches!(verdict, Err(Reason::NoWitness));
        if section.len() <= FEWEST_TRUE || !verdicts.iter().any(is_unknown) {
            continue;
        }
        let keys: Vec<_> = section
            .iter()
            .map(|claim| last_part(&claim.keys[0]))
            .collect();
        let holders = keys.iter().flat_map(|key| project.code().mentioning(*key));
        let homes = homes(holders.filter(|file| file.role == Role::Product));
        let mut homes = homes
            .into_iter()
            .take(MOST_HOMES)
            .filter(|(count, _)| count * 2 > keys.len());
        let Some(read) = homes.find_map(|(_, file)| read(project, &file.path, section, &keys))
        else {
            continue;
        };
        for (verdict, read) in verdicts
            .iter_mut()
            .zip(read)
            .filter(|(verdict, _)| is_unknown(verdict))
        {
            *verdict = read;
        }
    }
}

/// The verdicts that one file gives, if it bears out nearly all of the section.
fn read(
    project: &Project,
    path: &str,
    section: &[Claim<Keyed>],
    keys: &[&str],
) -> Option<Vec<Verdict>> {
    let file = project.tree.file(path)?;
    let stated = project
        .cache
        .memo(Key::new("stated values", (file.id(), keys)), || {
            stated_values(&project.tree.text(file).unwrap_or_default(), keys)
        });
    let is_true =
        |claim: &Claim<Keyed>, value: &str| amount::compare(claim.text(), value) == Likeness::Same;
    let rows = || section.iter().zip(&stated);
    let true_ones =
        rows().filter_map(|(claim, values)| values.iter().find(|(value, _)| is_true(claim, value)));
    let true_values: Vec<_> = true_ones.map(|(value, _)| value).collect();
    let differing = rows().filter(|(_, values)| !values.is_empty()).count() - true_values.len();
    let is_varied = true_values.iter().collect::<FxHashSet<_>>().len() >= FEWEST_TRUE;
    let verdict = |((claim, values), key): ((&Claim<Keyed>, &Values), &&str)| match (
        values.iter().find(|(value, _)| is_true(claim, value)),
        &values[..],
    ) {
        (Some((_, line)), _) => holds(Evidence::line(path, *line)),
        (None, [(value, line)]) => {
            Reason::NotComparable
                .unless(amount::compare(claim.text(), value) == Likeness::Different)?;
            let message = format!(
                "the default of `{key}` is `{value}`, not `{}`",
                claim.text().replace('`', "")
            );
            let refutation = Refutation::unlisted(message, Evidence::line(path, *line))
                .label(format!("the code has `{value}`"));
            let (text, is_sure) = amount::reworded(claim.text(), None, value).unzip();
            refutation
                .suggest(text)
                .sure_if(is_sure == Some(true))
                .into()
        }
        (None, []) => Err(Reason::NoWitness),
        _ => Err(Reason::CommonName),
    };
    (is_varied && is_closed(true_values.len(), differing, FEWEST_TRUE))
        .then(|| rows().zip(keys).map(verdict).collect())
}

/// For each key, the value of every line that has the key and then ends in one literal.
fn stated_values(text: &str, keys: &[&str]) -> Vec<Values> {
    let positions: FxHashMap<_, _> = keys.iter().map(|key| Word::new(key)).zip(0..).collect();
    let mut found = vec![Vec::new(); keys.len()];
    for (line, number) in text.lines().zip(1..) {
        let code = line
            .split(" //")
            .next()
            .and_then(|code| code.split('#').next())
            .unwrap_or_default();
        let code = code.trim_end_matches([' ', ',', ';', ')', '}']);
        let Some((head, value)) = code
            .rsplit_once(['=', ':', ',', '('])
            .filter(|(head, _)| !head.ends_with(['=', '!', '<', '>']))
        else {
            continue;
        };
        let value = value.trim_start_matches([' ', '>']);
        let is_plain = crate::history::is_value(value);
        let quoted = ['"', '\'']
            .iter()
            .find_map(|quote| value.strip_prefix(*quote)?.strip_suffix(*quote));
        let named: FxHashSet<usize> = words(head)
            .filter_map(|word| positions.get(&word).copied())
            .collect();
        if let (Some(value), [position]) = (
            quoted.or(is_plain.then_some(value)),
            &Vec::from_iter(named)[..],
        ) {
            found[*position].push((value.to_owned(), number));
        }
    }
    found
}
