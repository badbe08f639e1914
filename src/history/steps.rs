//! What each commit changed against its first parent, worked out once and cached.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::marks::{self, Mark};
use super::moves::Additions;
use crate::base::log;
use crate::base::paths::{self, Role};
use crate::base::progress::Progress;
use crate::cache::{self, Bytes, Cache, Key, Sections};
use crate::code;
use crate::repo::{Change, FileKind, Id, Repo, Snapshot, Unreadable};

/// A thread takes so many commits at a time. Fewer are not worth starting threads for.
const RUN: usize = 50;
const HEADER: usize = 0;
const CHANGES: usize = 1;
const PATH_MARKS: usize = 2;

pub struct Step {
    pub commit: Option<Id>,
    sections: Sections,
    changes: OnceLock<Vec<Change>>,
    additions: OnceLock<Additions>,
    by_path: OnceLock<FxHashMap<String, usize>>,
}

#[derive(Default, Serialize, Deserialize)]
struct Header {
    parent: Option<Id>,
    /// How many source files were changed or deleted.
    sources: usize,
    /// How many more source files were deleted than files were added.
    shrinkage: usize,
}

impl Step {
    fn new(commit: Option<Id>, record: Bytes) -> Self {
        Self {
            commit,
            sections: Sections(record),
            changes: OnceLock::new(),
            additions: OnceLock::new(),
            by_path: OnceLock::new(),
        }
    }

    pub fn changes(&self) -> &[Change] {
        self.changes.get_or_init(|| {
            recorded_changes(&self.sections).expect("a step decodes as it was encoded")
        })
    }

    pub fn additions(&self) -> &Additions {
        self.additions.get_or_init(|| Additions::of(self.changes()))
    }

    pub fn change_of(&self, path: &str) -> Option<&Change> {
        let index = self.by_path.get_or_init(|| {
            self.changes()
                .iter()
                .zip(0..)
                .map(|(change, index)| (change.path.clone(), index))
                .collect()
        });
        self.changes().get(*index.get(path)?)
    }

    /// One change, without decoding the others.
    pub fn change(&self, index: usize) -> Option<Change> {
        cache::decode(self.sections.nested(CHANGES, index))
    }

    pub fn parent(&self) -> Option<Id> {
        self.sections.get::<Header>(HEADER).parent
    }

    pub fn sources(&self) -> usize {
        self.sections.get::<Header>(HEADER).sources
    }

    pub fn shrinkage(&self) -> usize {
        self.sections.get::<Header>(HEADER).shrinkage
    }

    pub fn path_marks(&self) -> Bytes {
        self.sections.shared(PATH_MARKS)
    }
}

/// The steps that lead to a snapshot, newest first.
pub fn walk(tree: &Snapshot, cache: &Cache, limit: usize) -> Vec<Step> {
    let repo = &tree.repo;
    let mut line = Vec::new();
    let mut next = tree.head();
    while let Some(id) = next.filter(|_| line.len() < limit) {
        let cached = recall(repo, cache, "step", id).and_then(|record| {
            let header: Header = cache::decode(Sections(record.clone()).raw(HEADER))?;
            Some((record, header.parent))
        });
        next = match &cached {
            Some((_, parent)) => *parent,
            None => match repo.commit(id) {
                Some(commit) => commit.parents.first().copied(),
                // A shallow clone ends here, and the commit must not pass for the first one.
                None => break,
            },
        };
        line.push(((id, next), cached.map(|(record, _)| record)));
    }
    let records = complete("history step", &mut line, |&(id, parent)| {
        let changes = compare(repo, id, parent);
        let key = key(repo, "step", id, changes.is_some());
        cache.put(key, record(parent, &changes.unwrap_or_default()))
    });

    let head = tree
        .head()
        .filter(|_| !tree.is_commit)
        .and_then(|id| Snapshot::of_commit(repo, cache, id).ok());
    let pending =
        head.map(|head| Step::new(None, record(tree.head(), &tree.changes_from(&head)).into()));
    let pending = pending.filter(|step| !step.changes().is_empty());
    let committed = line
        .iter()
        .zip(records)
        .map(|(((id, _), _), record)| Step::new(Some(*id), record));
    pending.into_iter().chain(committed).collect()
}

/// What any commit changed against its first parent, from its step if that is cached.
pub fn changes(repo: &Repo, cache: &Cache, id: Id, parent: Option<Id>) -> Option<Vec<Change>> {
    let step = cache.get(key(repo, "step", id, true));
    step.and_then(|record| recorded_changes(&Sections(record)))
        .or_else(|| compare(repo, id, parent))
}

fn recorded_changes(record: &Sections) -> Option<Vec<Change>> {
    let changes = Sections(record.shared(CHANGES));
    (0..changes.count())
        .map(|index| cache::decode(changes.raw(index)))
        .collect()
}

fn compare(repo: &Repo, id: Id, parent: Option<Id>) -> Option<Vec<Change>> {
    parent.map_or(Some(Vec::new()), |parent| {
        repo.changes(repo.commit(parent)?.tree, repo.commit(id)?.tree)
    })
}

/// For each step, the marks of the words on the lines that it took from source files, and the
/// values that it swapped there.
pub fn changed_lines(tree: &Snapshot, cache: &Cache, steps: &[Step]) -> Vec<(Bytes, Bytes)> {
    let repo = &tree.repo;
    let cached = |step: &Step| recall(repo, cache, "dropped words", step.commit?);
    let mut line: Vec<_> = steps.iter().map(|step| (step, cached(step))).collect();
    let records = complete("history diff", &mut line, |step| {
        let mut is_whole = !step.changes().is_empty();
        let (mut marks, mut swaps) = (Vec::new(), Vec::new());
        for (index, change) in step
            .changes()
            .iter()
            .enumerate()
            .filter(|(_, change)| is_traced(change))
        {
            let read = |id: Option<Id>| {
                id.map_or(Ok(String::new()), |id| {
                    tree.text(&tree.version(&change.path, id))
                })
            };
            match (read(change.old), read(change.new)) {
                (Ok(old), Ok(new)) => {
                    let (dropped, added) = differing_lines(&old, &new);
                    let words = dropped.iter().copied().flat_map(code::words);
                    marks.extend(words.map(|word| (Mark::from(word), index)));
                    swaps.extend(
                        super::swaps::between(&old, &dropped, &added)
                            .into_iter()
                            .map(|swap| (index, swap)),
                    );
                }
                (Err(Unreadable::Missing), _) | (_, Err(Unreadable::Missing)) => is_whole = false,
                _ => {}
            }
        }
        let record = Sections::pack([marks::pack(marks), cache::encode(&swaps)]);
        match step.commit {
            Some(id) => cache.put(key(repo, "dropped words", id, is_whole), record),
            None => record.into(),
        }
    });
    records
        .into_iter()
        .map(Sections)
        .map(|record| (record.shared(0), record.shared(1)))
        .collect()
}

/// Works out the results that the cache did not have.
fn complete<T: Send>(
    kind: &str,
    line: &mut [(T, Option<Bytes>)],
    work: impl Fn(&T) -> Bytes + Sync,
) -> Vec<Bytes> {
    let total = line.len();
    let mut missing: Vec<_> = line
        .iter_mut()
        .filter(|(_, result)| result.is_none())
        .collect();
    log::tally(kind, total - missing.len(), missing.len());
    let progress = Progress::new(kind, missing.len());
    let fill = |run: &mut [&mut (T, Option<Bytes>)]| {
        for (input, result) in run {
            progress.advance();
            *result = Some(work(input));
        }
    };
    if missing.len() <= RUN {
        fill(&mut missing);
    } else {
        missing.par_chunks_mut(RUN).for_each(fill);
    }
    line.iter()
        .filter_map(|(_, result)| result.clone())
        .collect()
}

/// A result that lacked objects holds only until the clone gains some.
fn key(repo: &Repo, table: &str, commit: Id, is_whole: bool) -> Key {
    Key::new(table, (commit, (!is_whole).then(|| repo.extent())))
}

fn recall(repo: &Repo, cache: &Cache, table: &str, commit: Id) -> Option<Bytes> {
    [true, false]
        .into_iter()
        .find_map(|is_whole| cache.get(key(repo, table, commit, is_whole)))
}

fn record(parent: Option<Id>, changes: &[Change]) -> Vec<u8> {
    let mut marks = Vec::new();
    for (index, change) in changes
        .iter()
        .enumerate()
        .filter(|(_, change)| change.old.is_some())
    {
        marks.push((Mark::changed(&change.path), index));
        if change.new.is_none() && Role::of(&change.path) != Role::Vendored {
            marks.extend(
                change
                    .path
                    .split('/')
                    .map(|name| (Mark::deleted(name), index)),
            );
            let ending = crate::base::paths::extension(&change.path);
            marks.push((Mark::deleted_ending(ending), index));
        }
    }
    let sources: Vec<_> = changes.iter().filter(|change| is_traced(change)).collect();
    let deleted = sources.iter().filter(|change| change.new.is_none()).count();
    let added = changes.iter().filter(|change| change.old.is_none()).count();
    let header = Header {
        parent,
        sources: sources.len(),
        shrinkage: deleted.saturating_sub(added),
    };
    Sections::pack([
        cache::encode(&header),
        Sections::pack(changes.iter().map(cache::encode)),
        marks::pack(marks),
    ])
}

fn is_traced(change: &Change) -> bool {
    change.old.is_some_and(|id| {
        let file = crate::repo::File::new(change.path.clone(), id, FileKind::Regular);
        // A chart's or a site's templates are the product's own, but a generator's are the reader's.
        let is_text = ["yaml", "yml", "tpl", "html", "j2"].contains(&paths::extension(&file.path));
        let is_readers = paths::is_template(&file.path) && !is_text;
        file.role == Role::Product
            && code::is_source(&file)
            && !is_readers
            && !is_catalogue(&file.path)
    })
}

/// Translations, whose keys and words are the same in every file but one.
fn is_catalogue(path: &str) -> bool {
    let mut folders = paths::parent(path).split('/');
    folders.any(|folder| {
        crate::base::text::listed("locales locale lang i18n translations l10n", folder)
    })
}

/// The lines that the changed part of one text has and that of the other does not: old, and new.
fn differing_lines<'a>(old: &'a str, new: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let (old, new) = without_common_ends(old, new);
    let (old, new): (Vec<_>, Vec<_>) = (lines(old).collect(), lines(new).collect());
    let head = old.iter().zip(&new).take_while(|(a, b)| a == b).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
    // A line counts with its neighbours, since `default = 5` may well stand elsewhere too.
    let pairs = |lines: &[&str]| {
        let hashes = Vec::from_iter(lines.iter().map(|line| xxh3_64(line.as_bytes())));
        Vec::from_iter(hashes.windows(2).map(|it| it[0].rotate_left(1) ^ it[1]))
    };
    let (old_pairs, new_pairs) = (pairs(old), pairs(new));
    let only_in = |lines: &[&'a str], pairs: &[u64], others: &[u64]| {
        let others: FxHashSet<_> = others.iter().copied().collect();
        let is_moved = |at: usize| {
            let around = at.checked_sub(1).and_then(|before| pairs.get(before..=at));
            around.is_some_and(|it| it.iter().any(|pair| others.contains(pair)))
        };
        let differing = (0..lines.len()).filter(|at| !is_moved(*at));
        differing.map(|at| lines[at]).collect()
    };
    (
        only_in(old, &old_pairs, &new_pairs),
        only_in(new, &new_pairs, &old_pairs),
    )
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim_ascii())
}

/// Two texts without the whole lines that they start and end with alike.
fn without_common_ends<'a>(old: &'a str, new: &'a str) -> (&'a str, &'a str) {
    const STRIDE: usize = 64;
    fn alike<'b>(
        one: impl Iterator<Item = &'b [u8]>,
        other: impl Iterator<Item = &'b [u8]>,
    ) -> usize {
        one.zip(other)
            .take_while(|(one, other)| one == other)
            .count()
            * STRIDE
    }
    let head = alike(
        old.as_bytes().chunks_exact(STRIDE),
        new.as_bytes().chunks_exact(STRIDE),
    );
    let head = memchr::memrchr(b'\n', &old.as_bytes()[..head]).map_or(0, |at| at + 1);
    let (old, new) = (&old[head..], &new[head..]);
    let tail = alike(
        old.as_bytes().rchunks_exact(STRIDE),
        new.as_bytes().rchunks_exact(STRIDE),
    );
    let tail = memchr::memchr(b'\n', &old.as_bytes()[old.len() - tail..]).map_or(0, |at| tail - at);
    (&old[..old.len() - tail], &new[..new.len() - tail])
}
