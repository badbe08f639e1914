//! The keys of a sample configuration, against those that the code accepts in the same mapping.

use heck::ToSnakeCase;
use rustc_hash::FxHashMap;

use super::{Judge, NameRef};
use crate::base::names::{fold, is_compound, parts, restyled};
use crate::base::paths;
use crate::code::symbols::{Found, Kind, Presence};
use crate::code::syntax::Language;
use crate::code::{SourceFile, Word};
use crate::witness::{Evidence, Refutation, Witness};

/// A larger mapping is data.
const MOST_KEYS: usize = 200;

impl<'a> Judge<'a> {
    /// The keys of one mapping in a sample that the settings type lacks: `prot` beside `host` and
    /// `timeout`, where the struct has `port`.
    pub(super) fn stray_keys<'c>(&self, written: &[NameRef<'c>]) -> Vec<(NameRef<'c>, Refutation)> {
        let Some((accepted, is_closed)) = self.accepted_keys(written) else {
            return Vec::new();
        };
        let has =
            |found: &Found, it: &NameRef| Word::new(found.definition.name) == Word::new(it.name);
        let (known, strays): (Vec<&NameRef>, Vec<_>) = written
            .iter()
            .partition(|it| accepted.iter().any(|found| has(found, it)));
        let unwritten: Vec<_> = accepted
            .iter()
            .filter(|found| !known.iter().any(|it| has(found, it)))
            .collect();
        let slips = |name: &str| {
            let is_close = |found: &&Found| {
                name.len() >= 3
                    && strsim::osa_distance(&fold(name), &fold(found.definition.name)) == 1
            };
            unwritten
                .iter()
                .copied()
                .filter(is_close)
                .collect::<Vec<_>>()
        };
        let recognised = known.len()
            + strays
                .iter()
                .filter(|it| !slips(it.name).is_empty())
                .count();
        if recognised * 3 < written.len() * 2 {
            return Vec::new();
        }
        // A private type, such as `_Options`, is unlikely to be the one that the sample fills.
        let is_certain = is_closed
            && !accepted[0].definition.owner.starts_with('_')
            && known.len() >= 3
            && (recognised >= 6 || known.iter().any(|it| is_compound(it.name)));
        let owner = accepted[0].definition.owner;
        let judge = |it: &NameRef| {
            let name = it.name;
            // Another type may take the same mapping, and read the key as a string.
            let is_read =
                || !self.symbols.homes(name, Presence::Literal).is_empty() && !is_compound(name);
            let is_unaccepted = is_closed && !is_read() || !self.symbols.is_live(name);
            let removal = is_unaccepted
                .then(|| self.removed(*it, |old| old.kind == Kind::Key && old.owner == owner));
            if let Some(Some(refutation)) = removal {
                return Some(refutation);
            }
            let is_unknown = || {
                let holders = self.project.code().mentioning(name);
                holders.iter().all(|file| *file.path == *it.claim.doc)
            };
            let shares_start = |found: &&&Found| {
                is_compound(name) && parts(found.definition.name).next() == parts(name).next()
            };
            let kin: Vec<_> = unwritten.iter().filter(shares_start).collect();
            let (found, witness, meant) = match (&slips(name)[..], &kin[..]) {
                ([found], _)
                    if is_certain && !found.file.literals().has(name)
                        || !self.symbols.is_live(name) =>
                {
                    (**found, Witness::NearMiss, Some(found.definition.name))
                }
                (_, [found]) if is_closed && is_unknown() => {
                    (***found, Witness::ClosedList, Some(found.definition.name))
                }
                _ if is_certain && is_unknown() => (accepted[0], Witness::ClosedList, None),
                _ => return None,
            };
            let label = meant.map_or(format!("not among the keys of `{owner}`"), |meant| {
                format!("did you mean `{meant}`?")
            });
            let evidence = Evidence::of(&found.file.path, &found.definition);
            // The code may spell the key in a style that its library converts.
            let is_sure = meant.is_some_and(|meant| strsim::osa_distance(name, meant) == 1);
            let suggestion = meant.map(|meant| match is_sure {
                true => meant.to_owned(),
                false => restyled(meant, &name.to_snake_case(), name),
            });
            let message = format!("the key `{name}` is not accepted here");
            Some(
                Refutation::new(witness, message, evidence)
                    .label(label)
                    .suggest(suggestion)
                    .sure_if(is_sure),
            )
        };
        strays
            .into_iter()
            .filter_map(|key| Some((*key, judge(key)?)))
            .collect()
    }

    /// The keys of the type that has most of these, and whether it can have no others.
    fn accepted_keys(&self, written: &[NameRef]) -> Option<(Vec<Found<'a>>, bool)> {
        let is_enough = |count: usize| count >= 2 && count * 4 >= written.len();
        if !(3..=MOST_KEYS).contains(&written.len()) {
            return None;
        }
        let holders = written
            .iter()
            .flat_map(|key| self.symbols.homes(key.name, Presence::Key).to_vec())
            .filter(|file| *file.path != *written[0].claim.doc);
        let homes = crate::witness::neighbours::homes(holders);
        let (most, _) = *homes
            .first()
            .filter(|(most, _)| is_enough(*most) && *most < written.len())?;
        let words: Vec<_> = written.iter().map(|it| Word::new(it.name)).collect();
        let mut owners: FxHashMap<(&str, &str), (Vec<Word>, &SourceFile)> = FxHashMap::default();
        for (_, file) in homes.into_iter().take_while(|(count, _)| *count == most) {
            for Found { definition, .. } in self
                .symbols
                .in_file(file)
                .filter(|found| found.definition.kind == Kind::Key)
            {
                let word = Word::new(definition.name);
                if words.contains(&word) {
                    let (matched, _) = owners
                        .entry((&file.path, definition.owner))
                        .or_insert((Vec::new(), file));
                    matched.extend((!matched.contains(&word)).then_some(word));
                }
            }
        }
        let ((_, owner), (matched, file)) = owners
            .into_iter()
            .max_by_key(|(place, (matched, _))| (matched.len(), std::cmp::Reverse(*place)))?;
        if !is_enough(matched.len()) || matched.len() == written.len() {
            return None;
        }
        let all: Vec<_> = self
            .symbols
            .in_file(file)
            .filter(|found| found.definition.owner == owner)
            .collect();
        // A sample file need not show every key, but an action declares all its inputs.
        let is_sample = Language::of(&file.path).is_some_and(Language::is_config)
            && paths::stem(&file.path) != "action";
        let is_open = all.iter().any(|found| {
            found.definition.kind == Kind::Base && is_open_base(found.definition.name)
        });
        Some((
            all.into_iter()
                .filter(|found| found.definition.kind == Kind::Key)
                .collect(),
            !is_sample && !is_open,
        ))
    }
}

fn is_open_base(name: &str) -> bool {
    !crate::base::text::listed("BaseModel BaseSettings TypedDict Default Display", name)
}
