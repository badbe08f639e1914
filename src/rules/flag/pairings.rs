//! Flags that exist, but not with the subcommand or the short form that a doc gives them.

use super::claim::{Mention, Run, Usage};
use super::flags::Flags;
use crate::docs::Claim;
use crate::witness::{Evidence, Refutation, Ruling, Witness};

impl Flags<'_> {
    /// A flag that only other subcommands have.
    pub(super) fn misplaced(&self, run: &Run, name: &str) -> Option<Refutation> {
        let is_understood = !self.computes_flags
            && !self.commands.are_forwarded
            && !self.commands.has_foreign_groups
            && name.len() > 2;
        let owners: Vec<_> = self
            .named(name)
            .iter()
            .map(|flag| flag.fact.owner.as_ref())
            .collect::<Option<_>>()?;
        let mut invoked = run
            .leading
            .iter()
            .chain(&run.others)
            .flat_map(|word| self.commands.named(word));
        if !is_understood || invoked.any(|command| owners.contains(&&command.name)) {
            return None;
        }
        let leading = run
            .leading
            .iter()
            .map_while(|word| self.commands.named(word).first())
            .last()?;
        let own = self
            .project
            .interface()
            .flags()
            .find(|flag| flag.owner.as_ref() == Some(&leading.name))?;
        let message = format!("the subcommand `{}` has no flag `{name}`", leading.name);
        Some(
            Refutation::unlisted(message, Evidence::of(own.path, own.fact))
                .label(format!("it belongs to `{}`", owners.first()?)),
        )
    }

    /// Turns the replacement into a guess where it may be a flag of another subcommand or program
    /// than the one on this line.
    pub(super) fn doubting(&self, ruling: Ruling, claim: &Claim<Usage>) -> Ruling {
        let Ruling::Refuted(refutation) = &ruling else {
            return ruling;
        };
        let Usage::Argument(run) = &claim.what else {
            // Prose does not say which of several parsers it means.
            let mut parsers = self
                .project
                .interface()
                .parsers()
                .filter(|file| !file.flags.is_empty());
            let is_sure = refutation.witness != Witness::NearMiss || parsers.nth(1).is_none();
            return refutation.clone().sure_if(is_sure).into();
        };
        let invoked: Vec<_> = (run.leading.iter().chain(&run.others))
            .flat_map(|word| self.commands.named(word))
            .collect();
        let has_commands = self.project.interface().commands().next().is_some();
        let is_stray = has_commands && invoked.is_empty() && !run.leading.is_empty();
        let is_invoked = |owner: &String| invoked.iter().any(|command| command.name == *owner);
        let mut meant = self.named(refutation.mend.text().unwrap_or("--")).iter();
        // If it is not known which subcommand has the flag, it must be declared in the file of the
        // one that is run, or of the program itself.
        let is_near = |path: &str| {
            let mut programs = self.project.interface().programs();
            refutation.witness == Witness::History
                || invoked.is_empty()
                || invoked.iter().any(|command| command.path == path)
                || programs.any(|it| it.path == path && !it.names.is_empty())
        };
        let is_at_hand = meant.any(|flag| {
            flag.owner
                .as_ref()
                .map_or_else(|| is_near(flag.path), is_invoked)
        });
        refutation.clone().sure_if(is_at_hand && !is_stray).into()
    }

    /// An entry that pairs a flag with another letter than the parser does.
    pub(super) fn wrong_short(&self, mention: &Mention, name: &str) -> Option<Refutation> {
        let (short, [flag]) = (mention.short.as_ref()?, self.named(name)) else {
            return None;
        };
        if flag.names.contains(&short.text) || !flag.is_declared {
            return None;
        }
        let message = format!("`{}` is not short for `{name}`", short.text);
        let refutation = Refutation::unlisted(message, self.cite(name)?).at(short.clone());
        if let Some(real) = flag.names.iter().find(|name| name.len() == 2) {
            return Some(
                refutation
                    .label(format!("the parser has `{real}`"))
                    .suggest(Some(real.clone())),
            );
        }
        // Go's `flag` declares a short form as a flag of its own.
        let literals = self.project.code().file(flag.path)?.literals();
        let is_spelled = literals.has(&short.text) || literals.has(&short.text[1..]);
        (self.named(&short.text).is_empty() && !self.computes_flags && !is_spelled)
            .then(|| refutation.label("it has no short form"))
    }
}
