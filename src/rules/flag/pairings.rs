//! Flags that exist, but not with the subcommand or the short form that a doc gives them.

use super::claim::{Mention, Run};
use super::flags::Flags;
use crate::docs::Span;
use crate::rules::{Evidence, Finding, Witness};

impl Flags<'_> {
    /// A flag that only other subcommands have.
    pub(super) fn misplaced(&self, doc: &str, run: &Run, flag: &Span) -> Option<Finding> {
        let definitions = self.named(&flag.text);
        let first = definitions.first().filter(|_| {
            !self.computes_flags && !self.commands.are_forwarded && flag.text.len() > 2
        })?;
        let invoked: Vec<_> = run
            .arguments
            .iter()
            .flat_map(|word| self.commands.named(&word.text))
            .collect();
        let is_invoked = |owner: &String| invoked.iter().any(|command| command.name == *owner);
        if definitions
            .iter()
            .any(|flag| flag.owner.as_ref().is_none_or(is_invoked))
        {
            return None;
        }
        let leading = run
            .arguments
            .iter()
            .map_while(|word| self.commands.named(&word.text).first())
            .last()?;
        let own = self
            .project
            .interface()
            .flags()
            .find(|flag| flag.owner.as_ref() == Some(&leading.name))?;
        let message = format!(
            "the subcommand `{}` has no flag `{}`",
            leading.name, flag.text
        );
        let finding = Finding::new(
            doc,
            flag,
            message,
            Witness::ClosedList,
            Evidence::line(own.path, own.line),
        );
        Some(finding.label(format!("it belongs to `{}`", first.owner.as_ref()?)))
    }

    /// An entry that pairs a flag with another letter than the parser does.
    pub(super) fn wrong_short(&self, doc: &str, mention: &Mention) -> Option<Finding> {
        let (short, definitions) = (mention.short.as_ref()?, self.named(&mention.name.text));
        let [flag] = definitions else { return None };
        if flag.names.contains(&short.text) || !flag.is_declared {
            return None;
        }
        let message = format!("`{}` is not short for `{}`", short.text, mention.name.text);
        let finding = Finding::new(
            doc,
            short,
            message,
            Witness::ClosedList,
            Evidence::line(flag.path, flag.line),
        );
        match flag.names.iter().find(|name| name.len() == 2) {
            Some(real) => Some(
                finding
                    .label(format!("the parser has `{real}`"))
                    .suggest(Some(real.clone())),
            ),
            // Go's `flag` declares a short form as a flag of its own.
            None => {
                let traces = self.project.code().file(flag.path)?.traces();
                let is_spelled = traces.has(&short.text) || traces.has(&short.text[1..]);
                (self.named(&short.text).is_empty() && !self.computes_flags && !is_spelled)
                    .then(|| finding.label("it has no short form"))
            }
        }
    }
}
