//! Flags that a commit took from their parser, and that may live on where they are not seen.

use super::flags::{Certainty, Flags};
use crate::base::paths::Role;
use crate::code::SourceFile;
use crate::code::syntax::Language;
use crate::witness::Removal;

impl Flags<'_> {
    /// Did the commit only move the flag, to a kind of definition that is not understood?
    pub(super) fn has_moved(
        &self,
        removal: &Removal,
        name: &str,
        holders: &[&SourceFile],
        certainty: Certainty,
    ) -> bool {
        let is_sweeping = removal.others() > 2 && certainty < Certainty::Listed;
        // Running text may speak of a script that lives on elsewhere, or of a flag that is handed on.
        let was_declared = || {
            let old = self
                .project
                .options_at(&removal.edit.path, removal.edit.old);
            old.is_some_and(|old| {
                old.flags
                    .iter()
                    .any(|flag| flag.is_declared && flag.names.iter().any(|other| other == name))
            })
        };
        let may_live_on =
            || removal.edit.new.is_none() && is_sweeping || !holders.is_empty() && !was_declared();
        let bare = name.trim_start_matches('-');
        let has_gained_it = |file: &SourceFile| {
            let change = self
                .project
                .history()
                .change_beside(&removal.edit, &file.path);
            let old = change.and_then(|it| self.project.code_at(&it.path, it.old?));
            old.is_none_or(|old| !old.literals().has(bare))
        };
        // Many parsers accept `--no-color` for a declared `--color`. It did not go just because a
        // string that spelled it did.
        let is_derived = bare.strip_prefix("no-").is_some_and(|positive| {
            !self.named(&format!("--{positive}")).is_empty() && !was_declared()
        });
        let may_define = |file: &&SourceFile| {
            is_sweeping
                || file.literals().has(name)
                || file.literals().has(bare) && (self.computes_flags || has_gained_it(file))
        };
        is_derived
            || certainty == Certainty::Loose && may_live_on()
            || removal.went_to_a_library(self.project, true)
            || removal.went_to(self.project, holders.iter().copied().filter(may_define))
    }

    /// Could a flag that left this file now be made from a setting, by a macro or from a schema?
    pub(super) fn may_be_derived(&self, path: &str, name: &str) -> bool {
        let code = self.project.code();
        let (Some(file), key) = (code.file(path), name.trim_start_matches('-')) else {
            return false;
        };
        let key = key.trim_start_matches("no-");
        let is_config = |file: &&SourceFile| {
            file.role == Role::Product && Language::of(&file.path).is_some_and(Language::is_config)
        };
        self.commands.has_foreign_groups
            && key
                .rsplit('-')
                .next()
                .is_some_and(|field| file.mentions(field))
            || file.options().is_some_and(|options| options.computes_flags)
                && code.mentioning(key).iter().any(is_config)
    }
}
