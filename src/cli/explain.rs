//! `explain` and `completions`.

use anyhow::{Result, bail};
use clap::CommandFactory;
use clap_complete::Shell;
use owo_colors::OwoColorize;

use super::{Outcome, print};
use crate::rules;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  truedoc explain         list the rules
  truedoc explain path    what `path` finds, and what it leaves alone")]
pub struct Args {
    /// The rule's name
    rule: Option<String>,
    /// Print every rule's manual, as one Markdown page
    #[arg(long, conflicts_with = "rule")]
    all: bool,
}

const PAGE_HEAD: &str = "# Rules

<!-- Written by `truedoc explain --all`. Edit the doc comments in src/rules/. -->
<!-- truedoc-ignore-file: its examples are wrong on purpose -->

Every finding has a *witness*: something in the repository that proves the doc wrong. That truedoc
could not find a name is never enough, since it may be a library's. There are four kinds:

| Witness | Meaning | Example |
|---|---|---|
| `history` | The thing was defined here, and a commit removed or renamed it | `load_plan()` became `read_plan()` |
| `closed-list` | The repository states the whole list or the value, and the claim is not it | `npm run dev`, and `package.json` has only `start` |
| `near-miss` | The claim is a typo, or *slip*, for a name of the same kind | `REDIS_POST` for `REDIS_PORT` |
| `counter-example` | The code does what the doc says it does not | No SQLite support, says the doc, and the code uses its driver |

[Settings](settings.md) tells how to switch a rule off or ignore one finding.
";

pub fn explain(args: &Args) -> Result<Outcome> {
    let rules = rules::ALL.iter();
    print(&match &args.rule {
        Some(name) => match rules.clone().find(|rule| rule.name == name) {
            Some(rule) => format!("{}\n\n{}", rule.name.bold(), rule.manual()),
            None => bail!(
                "there is no rule `{name}`; the rules are {}",
                crate::settings::RULES.join(", ")
            ),
        },
        None if args.all => {
            PAGE_HEAD.to_owned()
                + &rules
                    .map(|rule| format!("\n## {}\n\n{}", rule.name, rule.manual()))
                    .collect::<String>()
        }
        None => rules
            .map(|rule| format!("{:<11} {}\n", rule.name.bold(), rule.summary()))
            .collect(),
    })?;
    Ok(Outcome::Clean)
}

pub fn completions(shell: Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut super::args::Args::command(),
        "truedoc",
        &mut script,
    );
    print(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Clean)
}
