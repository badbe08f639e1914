//! A declaration that a commit removed, and whether a doc means it or something else of that name.

use super::{Evidence, Refutation, Removal};
use crate::base::names::{is_compound, parts, restyled, shared_parts};
use crate::base::text::listed;
use crate::code::Word;
use crate::code::declared::Declared;
use crate::code::options::is_shouted;
use crate::code::symbols::{Hints, Kind};
use crate::code::syntax::Language;
use crate::docs::Setting;
use crate::project::{DocFile, Project};

/// A declaration that an edit took away.
pub struct Gone {
    pub declared: Declared,
    pub(super) removal: Removal,
    pub(super) heir: Option<(String, Evidence)>,
}

impl Gone {
    pub fn has_heir(&self) -> bool {
        self.heir.is_some()
    }

    /// Could the name be another party's, such as the string `"glaze-maker-plugin"` that the code
    /// only passed on? A rename shows it to be ours.
    pub fn may_be_borrowed(&self) -> bool {
        is_borrowable(self.declared.kind) && self.heir.is_none()
    }

    /// Could the doc mean something else of this name? `job.open_the_vent()` in a Java sample is
    /// not our Ruby method. A short name such as `shelf_id` recurs in many samples, so it is taken
    /// for our parameter or member only if the doc names its owner too, or if it was renamed.
    pub fn may_be_a_namesake(&self, doc: &DocFile, setting: &Setting) -> bool {
        let Declared {
            kind, name, owner, ..
        } = &self.declared;
        let languages = setting.language.zip(Language::of(&self.removal.edit.path));
        let is_translated = !is_borrowable(*kind)
            && !matches!(kind, Kind::Key | Kind::Variable | Kind::Flag | Kind::Entry)
            && languages.is_some_and(|(sample, ours)| !sample.can_call(ours));
        let is_short = matches!(kind, Kind::Member | Kind::Parameter)
            && (setting.is_in_block || !setting.is_code)
            && !setting.is_entry
            && parts(name).count() <= 2;
        let is_tied = !owner.is_empty() && doc.has(owner.as_str())
            || (setting.owner.as_ref())
                .is_some_and(|written| owner.is_empty() || shared_parts(written, owner) > 0)
            || self.heir.is_some();
        // A string with hyphens or colons is as often a package, a header or a model.
        let is_any_string = self.may_be_borrowed()
            && *kind == Kind::Text
            && name.contains(['-', ':'])
            && !setting.is_entry
            && (setting.is_in_block || !setting.is_labelled);
        // A sample cannot call what is private, and any URL may share a word with a removed route.
        // So these are reported only while the removal is recent.
        let is_out_of_reach = self.heir.is_none()
            && !self.removal.edit.is_fresh()
            && (setting.is_in_block && !self.declared.public
                || *kind == Kind::Route && !setting.is_entry);
        // A deleted data file was most often written for another tool. Its keys, such as
        // `mcpServers`, are still right in a sample for that tool.
        let is_a_tools_key = *kind == Kind::Key
            && setting.is_in_block
            && self.removal.edit.new.is_none()
            && Language::of(&self.removal.edit.path).is_some_and(Language::is_config);
        is_a_tools_key || is_translated || is_short && !is_tied || is_any_string || is_out_of_reach
    }

    /// Was it a variable that only CI read? A sample that sets it then does so for some other tool.
    pub fn is_of_a_workflow(&self) -> bool {
        let path = &self.removal.edit.path;
        self.declared.kind == Kind::Variable
            && (path.starts_with('.') || path.contains("pipeline") && path.ends_with("ml"))
    }

    /// Did the commit that removed the name write code that may build it at run time? For a public
    /// function or type, only code in the same file counts.
    pub fn may_be_built(&self, project: &Project, hints: &Hints, name: &str) -> bool {
        let mut builders = hints.builders(name);
        builders.retain(|it| !self.is_a_public_declaration() || it.path == self.removal.edit.path);
        self.removal.went_to(project, builders)
    }

    fn is_a_public_declaration(&self) -> bool {
        self.declared.public
            && matches!(
                self.declared.kind,
                Kind::Type | Kind::Function | Kind::Member | Kind::Export
            )
    }

    /// Is it public and at least three words long, like `read_heat_curve`? No other project or
    /// sample has such a name by chance.
    pub fn is_unmistakable(&self) -> bool {
        self.is_a_public_declaration() && parts(&self.declared.name).count() > 2
    }

    /// The refutation, with how firmly the mention is tied to what went.
    pub fn refutation_in(&self, written: &str, setting: &Setting) -> Refutation {
        let is_tied = self.heir.is_some()
            || setting.is_entry
            || self.declared.kind == Kind::Function
            || self.is_unmistakable();
        Refutation {
            is_surely_ours: self.is_a_public_declaration() && is_compound(written)
                || setting.is_entry && setting.is_code,
            may_be_a_namesake: !is_tied,
            ..self.refutation(written)
        }
    }

    pub fn refutation(&self, written: &str) -> Refutation {
        let name = written.replace('\\', "");
        let heir = self
            .heir
            .clone()
            .map(|(heir, evidence)| (restyled(&heir, &self.declared.name, &name), evidence));
        let noun = if written.starts_with('-') {
            "flag"
        } else {
            self.declared.kind.noun()
        };
        self.removal
            .refutation(noun, &name, heir)
            .if_mentioned_before()
    }
}

/// A string or a mapping's key may be another party's name: a header, a model or a field of its API.
pub(super) fn is_borrowable(kind: Kind) -> bool {
    matches!(kind, Kind::Text | Kind::Property | Kind::Route)
}

/// Could the doc's name mean this removed declaration? `--dry-run` means only a flag, and a plain
/// word such as `run` means a method only where it is called or follows its type.
pub(super) fn is_meant(written: &str, setting: &Setting, old: &Declared) -> bool {
    let name = written.replace('\\', "");
    let is_spelled_alike = old.name.trim_matches(['-', '?', '!']) == name.trim_start_matches('-');
    let has_its_owner = setting
        .owner
        .as_ref()
        .is_some_and(|owner| Word::new(owner) == Word::new(&old.owner));
    if name.starts_with('-') || old.kind == Kind::Flag {
        return name.starts_with('-')
            && is_spelled_alike
            && (old.kind == Kind::Flag || old.kind == Kind::Text && setting.is_entry);
    }
    if setting.is_in_path || old.kind == Kind::Route {
        return setting.is_in_path
            && is_spelled_alike
            && matches!(old.kind, Kind::Route | Kind::Entry)
            && is_compound(&name);
    }
    // "GitHub" and "read-only" are words of the prose, unless they are marked as code.
    let is_no_word = name.contains('_')
        || name.starts_with(char::is_lowercase) && name.contains(char::is_uppercase);
    let is_marked = setting.is_code || is_no_word || setting.is_entry && old.kind == Kind::Entry;
    if !is_marked || !has_its_owner && has_another_owner(&name, setting, old) {
        return false;
    }
    match old.kind {
        // Libraries convert the spelling of keys.
        Kind::Key if is_compound(&name) => is_spelled_alike || name.starts_with(char::is_lowercase),
        Kind::Key => has_its_owner || is_spelled_alike && setting.is_entry,
        _ if !is_spelled_alike => false,
        Kind::Text | Kind::Property => is_compound(&name) && !looks_foreign(&name),
        _ if is_compound(&name) || has_its_owner => true,
        _ if !old.public || setting.is_in_block => false,
        Kind::Type => true,
        Kind::Function => setting.is_called || setting.owner.is_none(),
        Kind::Member | Kind::Value | Kind::Export => setting.is_called,
        _ => false,
    }
}

/// Does the doc put the name under another owner? `Other.fire` is not our `Oven.fire`, and nor is
/// `job.fire`, since many things have a method of one plain word.
fn has_another_owner(name: &str, setting: &Setting, old: &Declared) -> bool {
    let is_type = |owner: &str| owner.starts_with(char::is_uppercase);
    setting.owner.as_ref().is_some_and(|owner| match old.kind {
        Kind::Member if is_type(owner) => !old.owner.is_empty(),
        Kind::Member => {
            let is_a_namespace = setting.is_scoped && !listed("self static parent", owner);
            (is_a_namespace || !is_compound(name)) && shared_parts(owner, &old.owner) == 0
        }
        Kind::Function | Kind::Export => is_type(owner) && !is_type(name),
        Kind::Text => is_type(owner),
        _ => false,
    })
}

/// `X-Request-Id` is a header, `OpenAI` a product, and `gpt-4o` one of its models.
pub(super) fn looks_foreign(name: &str) -> bool {
    let is_numbered = name.contains('-') && name.contains(|c: char| c.is_ascii_digit());
    is_numbered
        || name.starts_with("x-")
        || name.starts_with(char::is_uppercase) && !is_shouted(name)
}
