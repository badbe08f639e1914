//! Flags and subcommands in docs that the project's programs do not have.

mod claim;
mod commands;
mod flags;
mod moves;
mod pairings;
mod spellings;

pub(super) use claim::{follows_a_tool, leading_flags, user_at};

use super::invocation::OwnPrograms;
use super::{Docket, Rule, Verdicts, rule};
use crate::docs::{Claim, Doc};
use crate::project::{Project, Rows, Share, Table};
use crate::witness::{Reason, Ruling, Verdict};
use claim::Usage;
use commands::Commands;
use flags::Flags;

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
    /// That needs a command line whose subcommand is known, and a parser that has nearly all the
    /// other flags which the docs pass to the program. If it lacks many, or takes flags from
    /// another crate, they may be defined where truedoc cannot see. In a table, a list or running
    /// text, only a removed flag or a typo is reported.
    ///
    /// Aliases, negations and `--help` are accepted, and so are abbreviations and other spellings
    /// where the parser takes them.
    ///
    /// Left alone: other programs' flags, all that follows `--`, and names in a passage about the
    /// past. A table or a help text with many unknown flags is taken for another program's, as a
    /// pasted `curl --help` is, and is not searched for typos. Many is more than 12, and over a
    /// fifth of them.
    Flag = "flag"
}

impl Rule for Flag {
    type What = Usage;

    fn claims(doc: &Doc) -> Vec<Claim<Usage>> {
        let mut claims = claim::claims(doc);
        // A flag with escaped dashes, as in reStructuredText's `\-\-all`, is found only by the
        // search for removed names in `sweep`.
        claims.retain(|it| !it.text().contains('\\'));
        claims
    }

    fn share(claim: &Claim<Usage>) -> Option<Share> {
        match &claim.what {
            Usage::Argument(run) => Some(Share::of((claim.text(), run))),
            Usage::Mention(_) => None,
        }
    }

    fn learn(project: &Project, claims: &[Claim<Usage>], lessons: &mut Rows) {
        let own = OwnPrograms::new(project);
        let runs = claims.iter().filter_map(|claim| match &claim.what {
            Usage::Argument(run) if own.contains(&run.program) => Some((claim.text(), run)),
            _ => None,
        });
        let (flags, words): (Vec<_>, Vec<_>) = runs.partition(|(name, _)| name.starts_with('-'));
        let commands = Commands::new(project);
        commands.teach(&words, lessons);
        Flags::new(project, &commands).teach(&flags, lessons);
    }

    fn judge(project: &Project, docket: &Docket<Usage>) -> Verdicts {
        let (own, commands) = (OwnPrograms::new(project), Commands::new(project));
        let flags = Flags::new(project, &commands);
        docket.each_doc(|claims| verdicts(&own, &flags, claims, docket.lessons))
    }
}

/// Judges the claims of one doc.
fn verdicts(
    own: &OwnPrograms,
    flags: &Flags,
    claims: &[Claim<Usage>],
    lessons: &Table,
) -> Vec<Verdict> {
    let (project, commands) = (flags.project, flags.commands);
    let is_ours = |claim: &&Claim<Usage>| match &claim.what {
        Usage::Argument(run) => own.contains(&run.program),
        Usage::Mention(mention) => mention.users.iter().all(|user| own.contains(user)),
    };
    let listings = flags.listings(claims.iter().filter(is_ours));
    let mut wrong_line = None;
    let judge = |claim: &Claim<Usage>| {
        Reason::AnothersName.unless(is_ours(&claim))?;
        let line = Some(claim.span.line);
        match &claim.what {
            Usage::Argument(run) if !claim.text().starts_with('-') => {
                let ruling = of_its_script(
                    project,
                    claim,
                    commands.verdict(claim.text(), run, lessons)?,
                )?;
                wrong_line = line.filter(|_| matches!(ruling, Ruling::Refuted(_)));
                Ok(ruling)
            }
            // The flags of a subcommand that does not exist are beside the point.
            Usage::Argument(_) if line == wrong_line => Err(Reason::OpenList),
            _ => of_its_script(project, claim, flags.verdict(claim, &listings, lessons)?),
        }
    };
    claims.iter().map(judge).collect()
}

/// Drops a refutation that may not apply to the script that is run. `python kiln.py glaze` is not
/// reported if `kiln.py` has the word `glaze`, which it may parse by hand.
fn of_its_script(project: &Project, claim: &Claim<Usage>, ruling: Ruling) -> Verdict {
    if let (Ruling::Refuted(refutation), Usage::Argument(run)) = (&ruling, &claim.what) {
        let (code, name) = (project.code(), claim.text());
        Reason::AnothersName.unless(run.program.may_use(code, refutation))?;
        let has_it = run.program.script(code).is_some_and(|it| it.mentions(name));
        Reason::OpenList.when(has_it && refutation.edit.is_none() && !name.starts_with('-'))?;
    }
    Ok(ruling)
}
