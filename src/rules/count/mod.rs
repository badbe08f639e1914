mod claim;

use std::rc::Rc;

use crate::base::memo::Memo;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Docket, Rule, Verdicts, rule};
use crate::base::paths::{self, Role};
use crate::base::text::counted;
use crate::code::offers::Offer;
use crate::code::syntax::Language;
use crate::docs::{self, Claim, Doc};
use crate::history::{Definition, Edit};
use crate::project::Project;
use crate::repo::Change;
use crate::witness::{Evidence, Reason, Refutation, Verdict, holds};
use claim::Count;

rule! {
    /// A count that was right, until a commit added or removed one of the things counted.
    ///
    /// MCP tools, subcommands and routes are counted, and so is whatever has a folder of its name,
    /// such as `skills/` or `packages/`. "No tests yet", "no code yet" and "no CI yet" are counts too.
    ///
    /// ```markdown
    /// The server has 12 tools.   <!-- it had, until a commit registered another -->
    /// ```
    ///
    /// It is reported only if the number was right when the doc gave it. One that never was may
    /// count something else, and is left alone. So are estimates ("over 20", "20+"), a doc that
    /// gives several counts of one kind, and things that are spread over several packages.
    Counted = "count"
}

/// What is counted.
#[derive(Clone, PartialEq, Eq, Hash)]
enum List {
    Offered(Offer),
    /// The folders in a folder or, if it has none, its files.
    Entries(String, bool),
    /// The programs or the tests within a folder.
    Files(String, Role),
}

/// A list's length now, and the newest edit before which it had each other length.
struct Lengths {
    now: usize,
    evidence: Evidence,
    earlier: FxHashMap<usize, Edit>,
}

impl Rule for Counted {
    type What = Count;

    fn claims(doc: &Doc) -> Vec<Claim<Count>> {
        claim::claims(doc)
    }

    fn judge(project: &Project, docket: &Docket<Count>) -> Verdicts {
        let known = Memo::default();
        docket.each_doc(|claims| verdicts(project, claims, &known))
    }
}

/// Judges the counts of one doc.
fn verdicts(
    project: &Project,
    claims: &[Claim<Count>],
    known: &Memo<List, Option<Rc<Lengths>>>,
) -> Vec<Verdict> {
    let mut given = FxHashMap::<_, FxHashSet<_>>::default();
    for claim in claims {
        if let Count::Of(count, noun) = &claim.what {
            given.entry(noun).or_default().insert(*count);
        }
    }
    let verdicts = claims.iter().map(|claim| {
        let (count, noun) = match &claim.what {
            Count::Of(count, noun) => (*count, Some(noun)),
            _ => (0, None),
        };
        let mut verdict = Err(Reason::NoWitness);
        for list in lists(project, claim) {
            match known.get(&list, || list.lengths(project).map(Rc::new)) {
                Some(it) if it.now == count => return holds(it.evidence.clone()),
                Some(it) => verdict = verdict.or_else(|_| changed(claim, count, &it)),
                None => {}
            }
        }
        // A doc that says both "4 tools" and "8 tools" is counting groups of them.
        Reason::Partial.when(noun.is_some_and(|noun| given[noun].len() > 1))?;
        verdict
    });
    verdicts.collect()
}

fn changed(claim: &Claim<Count>, count: usize, lengths: &Lengths) -> Verdict {
    let (edit, now) = (
        lengths.earlier.get(&count).ok_or(Reason::NoWitness)?,
        lengths.now,
    );
    let message = match &claim.what {
        Count::Of(_, noun) => format!("the number of {noun} is {now}, not {count}"),
        Count::NoCode => format!("there is code: {}", counted(now, "source file")),
        Count::NoTests => format!("there are tests: {}", counted(now, "test file")),
        Count::NoWorkflows => format!("there is CI: {}", counted(now, "workflow")),
    };
    let did = if count == 0 {
        "the first came"
    } else {
        "changed"
    };
    // The new number is only a guess, since the sentence may go on to list the things.
    let guess = claim.text().parse::<usize>().ok().map(|_| now.to_string());
    Refutation::history(message, did, edit, lengths.evidence.clone())
        .guess(guess)
        .if_mentioned_before()
        .into()
}

/// The lists that a claim may count.
fn lists(project: &Project, claim: &Claim<Count>) -> Vec<List> {
    let home = Some(paths::parent(&claim.doc))
        .filter(|it| !it.starts_with('.') && Role::of(&claim.doc) != Role::Docs)
        .unwrap_or_default();
    let noun = match &claim.what {
        Count::Of(_, noun) => noun.as_str(),
        Count::NoCode => return vec![List::Files(home.to_owned(), Role::Product)],
        Count::NoTests => return vec![List::Files(home.to_owned(), Role::Test)],
        Count::NoWorkflows => return vec![List::Entries(".github/workflows".into(), false)],
    };
    let offered = match noun {
        "tools" => Some(Offer::Tool),
        "commands" | "subcommands" => Some(Offer::Subcommand),
        "endpoints" | "routes" => Some(Offer::Route),
        _ => None,
    };
    let has_code = |folder: &&str| {
        let mut files = project.tree.under(folder).iter();
        files.any(|it| matches!(it.role, Role::Product | Role::Example))
    };
    let named = project.tree.named(noun).filter(has_code);
    let folder = crate::witness::slip::only(named.filter(|it| paths::is_within(it, home)));
    let entries = folder.map(|folder| {
        let mut children = project.tree.children(folder);
        List::Entries(
            folder.to_owned(),
            children.any(|it| project.tree.is_folder(it)),
        )
    });
    offered
        .map(List::Offered)
        .into_iter()
        .chain(entries)
        .collect()
}

impl List {
    /// The members that one version of a file brings. `offered` gives its names of a kind.
    fn members(
        &self,
        path: &str,
        offered: impl FnOnce(Offer) -> Option<Vec<Definition>>,
    ) -> Vec<String> {
        match self {
            Self::Offered(offer) => {
                let names = offered(*offer).unwrap_or_default();
                let apart = |name| {
                    if *offer == Offer::Tool {
                        name
                    } else {
                        format!("{name} {path}")
                    }
                };
                names.into_iter().map(|(name, _)| apart(name)).collect()
            }
            Self::Entries(folder, has_folders) => {
                let rest = path
                    .strip_prefix(folder)
                    .and_then(|it| it.strip_prefix('/'));
                let entry = rest.filter(|it| it.contains('/') == *has_folders);
                let name = entry.and_then(|it| it.split('/').next());
                let is_a_member = |name: &&str| {
                    !name.starts_with(['.', '_'])
                        && !docs::is_readme(name)
                        && !matches!(paths::stem(name), "index" | "mod")
                };
                Vec::from_iter(name.filter(is_a_member).map(str::to_owned))
            }
            Self::Files(folder, role) => {
                let is_one = paths::is_within(path, folder)
                    && !path.starts_with('.')
                    && Role::of(path) == *role
                    && Language::of(path).is_some_and(Language::is_program);
                Vec::from_iter(is_one.then(|| path.to_owned()))
            }
        }
    }

    /// Undoes one commit after another. Only the files that have members today are read again.
    fn lengths(&self, project: &Project) -> Option<Lengths> {
        let (mut members, mut homes) =
            (FxHashMap::<String, isize>::default(), FxHashSet::default());
        let mut first = None;
        let is_offered = matches!(self, Self::Offered(_));
        let (files, mut folders): (Vec<&str>, FxHashSet<&str>) = match self {
            Self::Offered(offer) => {
                let files = offer.homes(project.code()).map(|it| it.path.as_str());
                (files.collect(), FxHashSet::default())
            }
            Self::Entries(folder, _) | Self::Files(folder, _) => {
                let files = project.tree.under(folder).iter().map(|it| it.path.as_str());
                (files.collect(), FxHashSet::from_iter([folder.as_str()]))
            }
        };
        for path in files {
            for member in self.members(path, |offer| {
                Some(offer.in_file(project.code().file(path)?))
            }) {
                *members.entry(member).or_default() += 1;
                homes.extend(is_offered.then_some(path));
                first.get_or_insert(path);
            }
        }
        // Each package may be a program of its own, and a doc may count any of them.
        let package_of = |path: &&str| {
            let mut above = project.manifests().above(paths::parent(path));
            above.find(|it| it.kind.is_package()).map(|it| it.folder())
        };
        let packages: FxHashSet<_> = homes.iter().map(package_of).collect();
        (packages.len() <= 1).then_some(())?;
        let evidence = match self {
            Self::Entries(folder, _) => Evidence::path(first.and(Some(folder))?),
            _ => Evidence::path(first?),
        };
        let (now, mut earlier) = (members.len(), FxHashMap::default());
        let members_at =
            |path: &str, id| self.members(path, |offer| project.offers_at(offer, path, id));
        folders.extend(homes.iter().map(|it| paths::parent(it)));
        let is_telling = |it: &Change| match is_offered {
            true => it.new.is_none() && folders.contains(paths::parent(&it.path)),
            false => (it.old.or(it.new)).is_some_and(|id| !members_at(&it.path, id).is_empty()),
        };
        for changes in project.history().changes_of(&homes, &folders, is_telling) {
            let (after, mut cause) = (members.len(), None);
            for (change, edit) in changes {
                let length = members.len();
                for (id, step) in [(change.old, 1), (change.new, -1)] {
                    for member in id.into_iter().flat_map(|id| members_at(&change.path, id)) {
                        let count = members.entry(member.clone()).or_default();
                        *count += step;
                        if *count <= 0 {
                            members.remove(&member);
                        }
                    }
                }
                cause = cause.or((members.len() != length).then_some(edit));
            }
            if let Some(edit) = cause.filter(|_| members.len() != after) {
                earlier.entry(members.len()).or_insert(edit);
            }
        }
        Some(Lengths {
            now,
            evidence,
            earlier,
        })
    }
}
