//! Markdown to cases.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};

use super::Failure;
use super::expectation::{Expectation, Kind, words};

#[derive(Clone)]
pub struct Case {
    /// Its heading, after those above it.
    pub name: String,
    /// The heading's line in the file of cases.
    pub source: usize,
    pub commits: Vec<Commit>,
    /// The last of the commits is only staged.
    pub is_uncommitted: bool,
    /// The files that `fix` must change, if it is to be run.
    pub fixed: Option<Files>,
    /// The line of every expectation, so that none goes unchecked.
    written: BTreeSet<usize>,
}

#[derive(Clone, Default)]
pub struct Commit {
    pub files: Files,
    pub checks_since: bool,
}

pub type Files = BTreeMap<String, File>;

#[derive(Clone, Default)]
pub struct File {
    pub text: String,
    /// The line of the block's opening fence.
    pub source: usize,
    /// For each line of the text, its line in the file of cases.
    pub sources: Vec<usize>,
    expectations: Vec<Expectation>,
}

type Lines<'a> = dyn Iterator<Item = (&'a str, usize)> + 'a;

/// The cases in a file, or what is wrong with it.
pub fn cases(text: &str) -> Result<Vec<Case>, Failure> {
    let mut cases = Vec::new();
    // The headings above this line, each with its level. A case starts as a copy of its parent.
    let mut open: Vec<(usize, Case)> = Vec::new();
    let mut lines = text.lines().zip(1..);
    while let Some((line, source)) = lines.next() {
        let at_line = |error: anyhow::Error| Failure::new(source, format!("{error:#}"));
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        if level > 0 && line[level..].starts_with(' ') {
            cases.extend(open.pop_if(|(last, _)| *last >= level).map(|it| it.1));
            open.retain(|(above, _)| *above < level);
            let parent = open.last().map(|it| &it.1);
            open.push((level, Case::under(parent, line[level..].trim(), source)));
            continue;
        }
        let case = open.last_mut().map(|it| &mut it.1);
        let case = case.context("a case starts with a heading");
        if line.starts_with("```") {
            let file = block(line, source, &mut lines)?;
            let info = line.trim_start_matches('`');
            case.and_then(|case| case.add(info, file))
                .map_err(at_line)?;
        } else if line.trim_end() == "---" {
            case.and_then(Case::next_commit).map_err(at_line)?;
        } else if let Some(step) = line.strip_prefix('>') {
            case.and_then(|case| case.step(step)).map_err(at_line)?;
        } else if ["^ ", "```", "~~~", "> "]
            .iter()
            .any(|mark| line.trim_start().starts_with(mark))
        {
            return Err(Failure::new(source, "this line would be taken for prose"));
        }
    }
    cases.extend(open.pop().map(|it| it.1));
    if cases.is_empty() {
        return Err(Failure::new(1, "the file has no case"));
    }
    cases.iter().try_for_each(Case::validate)?;
    Ok(cases)
}

/// Reads up to the closing fence, and takes the expectations out of the text.
fn block(opening: &str, source: usize, lines: &mut Lines) -> Result<File, Failure> {
    let fence = &opening[..opening.len() - opening.trim_start_matches('`').len()];
    let mut file = File {
        source,
        ..File::default()
    };
    for (line, source) in lines {
        if line.starts_with(fence) && line.trim_end().bytes().all(|byte| byte == b'`') {
            return Ok(file);
        }
        if let Some(text) = line.trim_start().strip_prefix("^ ") {
            if file.sources.is_empty() {
                return Err(Failure::new(source, "an expectation goes under its line"));
            }
            let expectation = Expectation::parse(text, source, file.sources.len() as u64)
                .map_err(|error| Failure::new(source, format!("{error:#}")))?;
            file.expectations.push(expectation);
            continue;
        }
        let is_escaped = line.trim_start().starts_with("\\^ ");
        file.text += &line.replacen('\\', "", usize::from(is_escaped));
        file.text.push('\n');
        file.sources.push(source);
    }
    Err(Failure::new(source, "the block is not closed"))
}

impl Case {
    fn under(parent: Option<&Self>, heading: &str, source: usize) -> Self {
        match parent {
            Some(parent) => Self {
                name: format!("{} > {heading}", parent.name),
                source,
                ..parent.clone()
            },
            None => Self {
                name: heading.to_owned(),
                source,
                commits: vec![Commit::default()],
                is_uncommitted: false,
                fixed: None,
                written: BTreeSet::new(),
            },
        }
    }

    fn last(&mut self) -> &mut Commit {
        self.commits.last_mut().unwrap()
    }

    fn add(&mut self, info: &str, file: File) -> Result<()> {
        let words = words(info)?;
        ensure!(words.len() > 1, "a block needs a language and a path");
        let sources = file.expectations.iter().map(|it| it.source);
        self.written.extend(sources);
        let files = match &mut self.fixed {
            Some(fixed) => fixed,
            None => &mut self.commits.last_mut().unwrap().files,
        };
        for path in &words[1..] {
            files.insert(inside(path)?, file.clone());
        }
        Ok(())
    }

    fn next_commit(&mut self) -> Result<()> {
        ensure!(
            self.fixed.is_none() && !self.is_uncommitted,
            "no commit can follow `fix` or `uncommitted`"
        );
        let files = self.last().files.clone();
        self.commits.push(Commit {
            files,
            checks_since: false,
        });
        Ok(())
    }

    fn step(&mut self, step: &str) -> Result<()> {
        ensure!(self.fixed.is_none(), "only files can follow `fix`");
        match words(step)?[..] {
            ["delete", path] => drop(self.take(path)?),
            ["move", from, to] => {
                for (rest, file) in self.take(from)? {
                    let path = inside(to.trim_end_matches('/'))? + &rest;
                    self.last().files.insert(path, file);
                }
            }
            ["replace", path, old, new] => {
                let file = self.last().files.get_mut(path);
                let file = file.with_context(|| format!("there is no {path}"))?;
                ensure!(file.text.contains(old), "{path} does not hold `{old}`");
                file.text = file.text.replace(old, new);
            }
            ["since" | "uncommitted"] if self.commits.len() == 1 => {
                bail!("this step needs an earlier commit")
            }
            ["since"] => self.last().checks_since = true,
            ["uncommitted"] => self.is_uncommitted = true,
            ["fix"] => self.fixed = Some(Files::new()),
            _ => bail!(
                "the steps are `delete PATH`, `move FROM TO`, `replace PATH OLD NEW`, `since`, \
                 `uncommitted` and `fix`"
            ),
        }
        Ok(())
    }

    /// Removes a file or a folder. Each file comes with what its path has after `path`.
    fn take(&mut self, path: &str) -> Result<Vec<(String, File)>> {
        let mut taken = Vec::new();
        self.last().files.retain(|name, file| {
            let rest = name.strip_prefix(path.trim_end_matches('/'));
            let rest = rest.filter(|rest| rest.is_empty() || rest.starts_with('/'));
            taken.extend(rest.map(|rest| (rest.to_owned(), file.clone())));
            rest.is_none()
        });
        ensure!(!taken.is_empty(), "there is no {path}");
        Ok(taken)
    }

    /// The expectations about a commit, counted from 1, each with its doc.
    pub fn expectations(&self, number: usize) -> Vec<(&str, &Expectation)> {
        let is_kept = |file: &File| {
            let next = self.commits.get(number);
            next.is_some_and(|next| next.files.values().any(|it| it.source == file.source))
        };
        let mut expectations = Vec::new();
        for (doc, file) in &self.commits[number - 1].files {
            let due = file.expectations.iter().filter(|it| {
                it.commits.contains(&number) || it.commits.is_empty() && !is_kept(file)
            });
            expectations.extend(due.map(|it| (doc.as_str(), it)));
        }
        expectations
    }

    fn validate(&self) -> Result<(), Failure> {
        if self.written.is_empty() {
            let text = "the case expects nothing; say `^ quiet` under a line";
            return Err(Failure::new(self.source, text));
        }
        let mut checked = BTreeMap::<usize, Vec<usize>>::new();
        let mut all = Vec::new();
        for number in 1..=self.commits.len() {
            for (_, expectation) in self.expectations(number) {
                checked.entry(expectation.source).or_default().push(number);
                all.push(expectation);
            }
        }
        let is_partly_checked = |it: &&Expectation| {
            let numbers = &checked[&it.source];
            let has_since = numbers.iter().any(|at| self.commits[at - 1].checks_since);
            it.commits.iter().any(|number| !numbers.contains(number))
                || matches!(&it.kind, Kind::Finding(_, details) if details.is_old && !has_since)
        };
        let partly = all.into_iter().find(is_partly_checked).map(|it| &it.source);
        let never = self.written.iter().find(|it| !checked.contains_key(it));
        match never.or(partly) {
            Some(&source) => {
                let text = format!("this is never checked in \"{}\"", self.name);
                Err(Failure::new(source, text))
            }
            None => Ok(()),
        }
    }
}

fn inside(path: &str) -> Result<String> {
    let mut parts = Path::new(path).components();
    ensure!(
        parts.all(|part| matches!(part, Component::Normal(name) if name != ".git")),
        "{path} is not a path from the repository's root"
    );
    Ok(path.to_owned())
}
