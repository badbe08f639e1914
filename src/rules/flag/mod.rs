//! Flags and subcommands in docs that the project's programs do not have.

mod claim;
mod commands;
mod flags;
mod pairings;

pub(super) use claim::leading_flags;

use super::launch::OwnPrograms;
use super::{Finding, Rule, rule};
use crate::docs::Doc;
use crate::project::{DocFile, Project};
use claim::Claim;

rule! {
    /// Finds a documented flag or subcommand that the project's own program does not have.
    ///
    /// | Language | Definitions are read from |
    /// |---|---|
    /// | Rust | clap (derive and builder), structopt, argh, bpaf |
    /// | Go | flag, pflag, cobra, urfave/cli, kingpin, kong, go-flags |
    /// | Python | argparse, optparse, click, typer, cleo |
    /// | JavaScript, TypeScript | commander, yargs, cac, sade, meow, citty, gunshi, oclif, `parseArgs` |
    /// | Ruby | Thor, OptionParser |
    /// | PHP | Symfony Console, Laravel's signatures |
    /// | Java, Kotlin | picocli, JCommander, args4j, Clikt |
    /// | Swift | swift-argument-parser |
    /// | any | Comparisons such as `arg == "--force"` |
    ///
    /// The witness is the commit that removed or renamed the name, a near miss, or the parser's
    /// closed list. If the parser declares only `--output`, this is reported:
    ///
    /// ```text
    /// tool build --out-dir dist
    /// ```
    ///
    /// The list counts as closed only if it holds nearly every other name that the docs give to
    /// the same program or list in the same place. A flag in running text needs history or a near
    /// miss. Aliases, negations and `--help` are accepted. Other programs' flags, all that follows
    /// `--`, and names in a passage about the past are left alone.
    Flag = "flag"
}

impl Rule for Flag {
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        claim::claims(doc)
    }

    fn words(claim: &Claim) -> Vec<&str> {
        match claim {
            Claim::Run(run) => run
                .arguments
                .iter()
                .map(|argument| argument.text.as_str())
                .collect(),
            Claim::Mention(mention) => vec![&mention.name.text],
        }
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        if claims.is_empty() {
            return Vec::new();
        }
        let own = OwnPrograms::new(project);
        let (mut runs, mut mentions) = (Vec::new(), Vec::new());
        for (doc, claim) in claims {
            match claim {
                Claim::Run(run) if own.contains(&run.program) => {
                    runs.push((doc.path.as_str(), run))
                }
                Claim::Mention(mention) if mention.users.iter().all(|user| own.contains(user)) => {
                    mentions.push((doc.path.as_str(), mention));
                }
                _ => {}
            }
        }
        let commands = commands::Commands::new(project);
        let mut findings = commands.findings(&runs);
        // The flags of a subcommand that does not exist are beside the point.
        let wrong: rustc_hash::FxHashSet<_> = findings
            .iter()
            .map(|finding| (finding.doc.clone(), finding.line))
            .collect();
        runs.retain(|(doc, run)| !wrong.contains(&((*doc).to_owned(), run.arguments[0].line)));
        findings.extend(flags::Flags::new(project, &commands).findings(&runs, &mentions));
        findings
    }
}
