//! The commands that the project's workflows and its contributors' guide run.

use crate::base::data::{self, Format};
use crate::base::paths;
use crate::base::text::listed;
use crate::context::profile::readable;
use crate::context::prose::{Kind, Page};
use crate::project::Project;

/// Words that only start a program, or tell it where to look.
const LAUNCHERS: &str = "python bundle exec run poetry uv pipenv pdm hatch ...";

/// Each step as its words, with a path cut to its last name.
pub struct Practice(Vec<Vec<String>>);

impl Practice {
    pub fn of(project: &Project) -> Self {
        let tree = &project.tree;
        let workflows = tree.children(".github/workflows");
        let workflows = workflows.filter(|path| listed("yml yaml", paths::extension(path)));
        let guides = ["", ".github", "docs"]
            .into_iter()
            .flat_map(|folder| tree.children(folder))
            .filter(|path| paths::name(path).eq_ignore_ascii_case("contributing.md"));
        let files: Vec<_> = workflows
            .chain(guides)
            .filter_map(|path| tree.file(path))
            .collect();
        let read = project.per_file("steps that test", &files, steps);
        Self(read.into_iter().flatten().flatten().collect())
    }

    /// Does a step have the command's words, in their order?
    pub fn runs(&self, command: &str) -> bool {
        let wanted = || words(command).filter(|word| !listed(LAUNCHERS, word));
        self.0.iter().any(|step| {
            let mut rest = step.iter();
            wanted().all(|word| rest.any(|it| it == word))
        })
    }
}

fn words(command: &str) -> impl Iterator<Item = &str> {
    command.split_whitespace().map(paths::name)
}

fn steps(path: &str, text: &str) -> Result<Vec<Vec<String>>, String> {
    let scripts: Vec<String> = if Format::of(path).is_some() {
        let Ok(root) = data::parse(Format::Yaml, text) else {
            return Ok(Vec::new());
        };
        let jobs = root.entries_at(&["jobs"]).iter();
        jobs.flat_map(|job| job.node.items_at(&["steps"]))
            .filter_map(|step| Some(step.get("run")?.as_str()?.to_owned()))
            .collect()
    } else {
        let doc = readable(path, text)?;
        let page = Page::of(&doc);
        let blocks = page.passages.iter().filter(|it| it.kind == Kind::Code);
        blocks.map(|it| doc.slice(&it.place).to_owned()).collect()
    };
    let lines = scripts.iter().flat_map(|script| script.lines());
    let steps = lines
        .flat_map(|line| {
            line.split('#')
                .next()
                .unwrap_or(line)
                .split(['&', ';', '|'])
        })
        .filter(|step| !words(step).any(|word| listed("install add echo", word)));
    Ok(steps
        .map(|step| words(step).map(str::to_owned).collect())
        .collect())
}
