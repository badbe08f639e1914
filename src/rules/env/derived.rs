//! Variables whose names the code or a settings library puts together when it runs.

use super::judge::{JOINED, Judge, only_sets};
use super::known::first_word;
use crate::base::names::fold;
use crate::base::paths::Role;
use crate::code::SourceFile;
use crate::code::symbols::Presence;
use crate::project::Table;
use crate::witness::joined;

impl Judge<'_> {
    /// Could the code build the name? `KLN_NO_AUTH` may come from `NO_AUTH` or `--no-auth`, and
    /// `DB_PASSWORD_FILE` from `DB_PASSWORD`.
    pub fn is_put_together(&self, name: &str, lessons: &Table) -> bool {
        let prefix = self.known.own_prefix(name).unwrap_or(first_word(name));
        let rest = name[prefix.len()..].trim_start_matches('_');
        let is_flag = || {
            let flags = || self.project.interface().flags();
            let folded = || flags().map(|flag| fold(flag.name())).collect();
            self.spells(prefix) && self.flags.get(folded).contains(&fold(rest))
        };
        let is_indexed = name
            .split('_')
            .any(|part| part.parse::<u8>().is_ok_and(|index| index < 2));
        lessons.has((JOINED, first_word(name))) && self.spells(rest)
            || self.known.own_prefix(name).is_some()
                && (is_flag() || self.spells(&name[..=prefix.len()]) && self.spells(rest))
            || is_indexed && self.known.own_prefix(name).is_some()
            || name
                .strip_suffix("_FILE")
                .is_some_and(|base| self.known.definition(base).is_some())
    }

    pub fn spells(&self, text: &str) -> bool {
        self.spelled.get(text, || {
            joined::spellers(self.project, text).any(|file| !only_sets(&file.path))
        })
    }

    /// Could it be put together from parts? A lone letter or digit, as in `KILN_SHELF_2`, suggests
    /// so.
    pub fn may_be_joined(&self, name: &str) -> bool {
        name.split('_').any(|part| part.len() == 1) || joined::may_get_a_prefix(self.project, name)
    }

    /// Could a settings library derive it from a key such as `section.some-name`?
    pub fn may_be_nested_key(&self, name: &str) -> bool {
        let keys = self
            .known
            .declared_prefixes()
            .filter_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('_'));
        keys.filter_map(|key| key.split_once('_'))
            .any(|(section, rest)| {
                let files = self.project.code().mentioning(rest);
                rest.contains('_')
                    && files
                        .iter()
                        .any(|file| file.role == Role::Product && file.mentions(section))
            })
    }

    /// Does Rust code still have `cache_dir`, from which a library may now derive `APP_CACHE_DIR`?
    pub fn is_now_a_key(&self, name: &str) -> bool {
        let mut keys = self
            .known
            .declared_prefixes()
            .filter_map(|prefix| name.strip_prefix(prefix)?.strip_prefix('_'));
        let is_field =
            |file: &&SourceFile| file.role == Role::Product && file.path.ends_with(".rs");
        keys.any(|key| {
            key.contains('_') && self.project.code().mentioning(key).iter().any(is_field)
        })
    }

    /// Does the code define a field of this name? A library may fill it from one variable, even if
    /// its type is a struct with fields of its own.
    pub fn is_a_field(&self, name: &str) -> bool {
        let files = self.project.code().mentioning(name);
        (files.iter())
            .any(|file| file.role == Role::Product && file.presence(name) >= Presence::Defined)
    }
}
