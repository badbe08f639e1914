//! Members that a type does not have, such as `Client.fetch_all`, where all its members are known.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Judge, NameRef, claims};
use crate::base::names::is_compound;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::symbols::{self, Kind, Presence};
use crate::code::syntax::Language;
use crate::code::{SourceFile, Word};
use crate::witness::{Evidence, Refutation, slip};

/// A word that more files than this have is too common to be looked at spelling by spelling.
const MOST_NAMESAKES: usize = 12;
/// A doc that gives `Client` more unknown members than this means another `Client`, such as an
/// SDK's.
const MOST_UNKNOWN: usize = 2;
/// Members that a language gives to every type.
const BUILT_IN: &str = "to_string to_owned try_from try_into from_str as_ref type_id toString valueOf hashCode getClass hasOwnProperty \
    allCases rawValue displayName class_eval instance_eval instance_exec instance_method instance_methods define_method \
    define_singleton_method singleton_class const_get const_set public_send respond_to is_a instance_variable_get \
    instance_variable_set any_instance alias_method tryFrom ToString GetType GetHashCode ReferenceEquals HasFlag \
    runtimeType module_info";

/// What a file has that writes code for other files' types.
const MACROS: [&str; 3] = ["TokenStream", "macro_rules", "defmacro"];

/// For each owner, the members that the doc gives it and no code has.
pub(super) type Unknown<'a> = FxHashMap<&'a str, FxHashSet<&'a str>>;

impl Judge<'_> {
    /// `Type.name`, where the type is ours and no code has the name.
    pub(super) fn unknown_member(&self, it: NameRef, unknown: &Unknown) -> Option<Refutation> {
        let name = it.name;
        let owner = it
            .owner
            .filter(|_| is_compound(name) && !listed(BUILT_IN, name))?;
        unknown
            .get(owner)
            .filter(|names| names.len() <= MOST_UNKNOWN)?;
        let declared = self
            .symbols
            .type_named(owner)
            .filter(|_| self.starts_with_our_type(it) && !self.is_a_library(owner))
            // Users cannot reach a private type, so a doc for them means another of that name.
            .filter(|found| found.definition.public || it.claim.framing.is_for_contributors())?;
        let languages = it.claim.language.zip(Language::of(&declared.file.path));
        if languages.is_some_and(|(sample, ours)| !sample.can_call(ours)) {
            return None;
        }
        let (members, is_closed) = self.symbols.members(owner);
        // `Kiln::Glaze` may be a type that other code adds to the namespace. A name with a capital
        // is a member only in languages such as C#.
        let is_constant = name.starts_with(char::is_uppercase)
            && !Language::of(&declared.file.path)
                .is_some_and(|it| it.capitalises_members(languages.is_some()));
        (is_closed && !is_constant && !members.is_empty()).then(|| {
            let meant = slip::nearest(name, members.iter().map(|member| member.definition.name));
            let evidence = Evidence::of(&declared.file.path, &declared.definition);
            let label = meant.map_or("not among its members".into(), |meant| {
                format!("did you mean `{meant}`?")
            });
            Refutation::unlisted(format!("`{owner}` has no member `{name}`"), evidence)
                .label(label)
                .suggest(meant.map(str::to_owned))
        })
    }

    /// `Owner.name`, where the code has the name, but elsewhere.
    pub(super) fn misplaced_member(&self, it: NameRef) -> Option<Refutation> {
        let (name, owner) = (it.name, it.owner?);
        let least = if owner.starts_with(char::is_uppercase) {
            Presence::Defined
        } else {
            Presence::Key
        };
        let homes = self.symbols.homes(owner, least);
        if homes.is_empty() || homes.iter().any(|file| file.mentions(name)) {
            return None;
        }
        if least == Presence::Key {
            return self.misplaced_key(it, owner, &homes);
        }
        // Go, Rust and Swift declare members apart from their type, and a macro declares them for any.
        let may_declare_it = |file: &&SourceFile| {
            file.presence(name) >= Presence::Defined && file.presence(owner) >= Presence::Used
                || MACROS.iter().any(|it| file.mentions(*it))
        };
        let is_declared_apart = self
            .symbols
            .homes(name, Presence::Used)
            .iter()
            .any(may_declare_it);
        let is_inherited = || {
            self.symbols
                .members(owner)
                .0
                .iter()
                .any(|member| Word::new(member.definition.name) == Word::new(name))
        };
        // Code that uses both shows that the member is made at run time.
        let uses_both =
            |file: &&SourceFile| file.presence(name) >= Presence::Used && file.mentions(owner);
        let is_in_use =
            || is_compound(name) && self.project.code().mentioning(name).iter().any(uses_both);
        if is_declared_apart || is_in_use() || !self.starts_with_our_type(it) {
            return None;
        }
        let removal = self.removed(it, |old| old.owner == owner);
        removal
            .or_else(|| self.misplaced_constant(it, owner))
            .filter(|_| !is_inherited())
    }

    /// `outer.name`, where the name is now no key at all, and nothing beside `outer` reads it.
    fn misplaced_key(&self, it: NameRef, outer: &str, homes: &[&SourceFile]) -> Option<Refutation> {
        let is_beside = |file: &SourceFile| {
            homes
                .iter()
                .any(|home| paths::is_within(&file.path, paths::parent(&home.path)))
        };
        let is_read = || {
            self.symbols
                .homes(it.name, Presence::Quoted)
                .iter()
                .any(|file| is_beside(file) && file.mentions(outer))
        };
        let is_a_member = || {
            self.symbols
                .homes(it.name, Presence::Defined)
                .iter()
                .any(|file| file.mentions(outer))
        };
        if !self.symbols.homes(it.name, Presence::Key).is_empty() || is_read() || is_a_member() {
            return None;
        }
        self.removed(it, |old| {
            old.kind == Kind::Key && Word::new(&old.owner) == Word::new(outer)
        })
    }

    /// Ruby's `A::B::C`, where our only `C` is declared apart from `B`.
    fn misplaced_constant(&self, it: NameRef, owner: &str) -> Option<Refutation> {
        let name = it.name;
        let [file] = self.symbols.homes(name, Presence::Defined)[..] else {
            return None;
        };
        let found = self
            .symbols
            .type_named(name)
            .filter(|_| Language::of(&file.path) == Some(Language::Ruby) && is_compound(name))?;
        let is_nested = it.claim.span.text.contains(&format!("{owner}::{name}"));
        (is_nested && !self.is_a_library(owner) && file.presence(owner) < Presence::Used).then(
            || {
                let evidence = Evidence::of(&file.path, &found.definition);
                Refutation::unlisted(format!("`{name}` is not declared in `{owner}`"), evidence)
                    .label("it is declared elsewhere")
            },
        )
    }

    /// A type or a function that is gone, where the code has only another spelling of its name,
    /// as the variable `widget` outlives the class `Widget`.
    pub(super) fn survived_by_namesake(&self, it: NameRef) -> Option<Refutation> {
        let name = it.name;
        let is_type_or_function =
            it.owner.is_none() && (it.claim.is_called || name.starts_with(char::is_uppercase));
        let was_dropped = || self.project.history().edits_dropping(name).next().is_some();
        let files =
            (is_type_or_function && was_dropped()).then(|| self.project.code().mentioning(name))?;
        let spells_it = |file: &&SourceFile| {
            let version = self.project.tree.version(&file.path, file.id());
            let packed = self
                .project
                .scan("spellings", &[&version], |path, text| {
                    Ok(symbols::spellings(path, text))
                })
                .pop();
            packed
                .and_then(Result::ok)
                .is_none_or(|packed| symbols::is_spelled(&packed, name))
        };
        (files.len() <= MOST_NAMESAKES && !files.iter().any(spells_it)).then_some(())?;
        self.removed(it, |old| {
            let is_distinct = matches!(old.kind, Kind::Type | Kind::Function)
                || old.kind == Kind::Member && is_compound(name);
            old.name == name && old.public && is_distinct
        })
    }

    /// Is the owner named after a dependency? The gem `kiln-glaze` reopens `module Kiln`, whose
    /// other members are in `kiln`.
    fn is_a_library(&self, owner: &str) -> bool {
        let manifests = self.project.manifests();
        let is_it = |name: &str| Word::new(name) == Word::new(owner);
        manifests.dependencies().any(|(_, it)| is_it(&it.name))
            && !manifests
                .iter()
                .any(|it| it.package_name().is_some_and(is_it))
    }

    /// Are all the names before this one types of ours? `Other::Client` is not our `Client`.
    fn starts_with_our_type(&self, it: NameRef) -> bool {
        let before = claims::names(it.claim).take_while(|name| name.as_ptr() != it.name.as_ptr());
        self.symbols.is_type_path(&before.collect::<Vec<_>>())
    }
}
