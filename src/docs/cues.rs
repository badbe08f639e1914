//! The English cues from which a claim's framing is read, with a few for other languages. Each
//! table says where in a sentence it counts, and quotes a line that it exists for.

use crate::base::phrases::Phrases;

/// Where another clause begins: "Use `a` **to** clean up old rows".
pub static CLAUSE_STARTS: Phrases = Phrases::new(
    "to which that when whenever so because but while whether where what how until then by with",
);

/// Close before a name: "the **old** `a`", "we **no longer** have `a`".
pub static PAST_BEFORE: Phrases = Phrases::new(
    "removed deleted dropped renamed moved replaced replaces replacing supersedes superseded retired \
     old legacy obsolete former formerly previous previously originally no_longer was were",
);
/// Said of a name: "`a` was **removed**". Only `LINKING` words may come between.
pub static PAST_AFTER: Phrases = Phrases::new(
    "removed deleted dropped renamed moved replaced superseded retired obsolete gone no_longer \
     is_now are_now became has_changed have_changed",
);
pub static LINKING: Phrases =
    Phrases::new("is are was were has have had been be got now since also will");
/// How the description of an entry starts: "`a`: **removed** in 2.0".
pub static PAST_DESCRIPTION: Phrases = Phrases::new(
    "removed deleted obsolete no_longer renamed_to replaced_by moved_to superseded now",
);
/// Anywhere in a sentence: "**Prior to** 2.0, the server read `a`".
pub static PAST_ANYWHERE: Phrases = Phrases::new(
    "prior_to earlier_versions older_versions previous_versions are_removed_in is_removed_in was_removed_in were_removed_in been_removed_in older_builds older_releases earlier_releases migrating_from upgrading_from \
     used_to_be used_to_live entfernt umbenannt supprimé supprimée renommé eliminado eliminada \
     removido removida rimosso удалён удален удалена 已删除 已移除 削除され",
);
/// Right under a title: "This feature **has been removed**".
pub static REMOVAL_NOTICE: Phrases = Phrases::new(
    "has_been_removed have_been_removed was_removed were_removed is_no_longer are_no_longer \
     was_deprecated was_replaced has_been_replaced",
);
/// Opening a sentence: "**Previously**, the server read `a` and then `b`".
pub static PAST_OPENING: Phrases = Phrases::new("previously formerly originally historically");
/// In another clause, or under a title: "`a` is **deprecated**". The thing may be there or not.
pub static UNSURE: Phrases = Phrases::new(
    "deprecat* removed dropped renamed replaced replaces superseded obsolete retired legacy is_gone are_gone \
     formerly previously no_longer proposed planned veraltet 弃用 废弃 非推奨",
);

/// In a name's clause: "we **plan to add** `a`", "`a` is **not yet** there".
pub static PLANNED: Phrases =
    Phrases::new("planned proposed future todo not_yet will_be_added would coming_soon deferred");
pub static PLANNED_OPENING: Phrases =
    Phrases::new("todo in_the_future we_plan we_will planned proposal eventually");

/// Right before a name: "use `a`, **not** `b`".
pub static DENIAL: Phrases = Phrases::new(
    "no not never instead_of rather_than as_opposed_to unlike avoid not_use don't_use never_use not_call \
     don't_call never_call not_run don't_run never_run not_add don't_add not_create don't_create",
);
/// Close before a name: "**there is no** top-level `a`".
pub static ABSENCE: Phrases =
    Phrases::new("there_is_no there's_no there_are_no has_no have_no no_separate");
/// Before a list: "**Not allowed**: `a`, `b`".
pub static FORBIDDING: Phrases = Phrases::new("not_allowed forbidden banned prohibited disallowed");
/// Anywhere in a sentence: "it catches **typos** like `a`".
pub static MISTAKES: Phrases = Phrases::new("typo typos misspel*");
/// Right after a name: "`a` **does not exist**".
pub static DENIED_AFTER: Phrases =
    Phrases::new("does_not_exist doesn't_exist do_not_exist don't_exist");

/// In a name's clause: "**create** `a`", "`a` is **generated**".
pub static MAKING: Phrases = Phrases::new(
    "create creates created creating generate generates generated generating new touch mkdir \
     scaffold scaffolds write writes written save saves saved output outputs produce produces \
     produced emit emits emitted download downloads downloaded named called gitignored ignored \
     untracked",
);
/// "Create a **copy of** `a`" and "is **called in** `a`" make nothing at `a`.
pub static SOURCE: Phrases = Phrases::new("copy_of called_in from");
/// Before a name: "**e.g.** `a`", "**if** `a` exists".
pub static SUPPOSING: Phrases = Phrases::new(
    "e.g eg example examples for_instance such_as like suppose imagine assume assuming say if \
     optional optionally could might should_go",
);
/// Anywhere in a sentence: "in **your project**, edit `a`".
pub static READERS: Phrases = Phrases::new(
    "your_project your_project's your_app your_app's your_application your_application's your_repo \
     your_repository your_own your_package your_codebase your_site your_workspace user's upstream \
     other_repo other_repository another_repo another_repository separate_repo separate_repository \
     other_frameworks other_libraries other_languages other_tools",
);

/// How a comment above a sample's line starts: "# **Before**".
pub static PAST_CAPTION: Phrases =
    Phrases::new("before old previously legacy deprecated removed bad wrong incorrect don't avoid");
/// The title of a table's column that shows the past.
pub static PAST_COLUMN: Phrases = Phrases::new("old before previous removed legacy was");

pub static PAST_TITLES: Phrases = Phrases::new(
    "removed breaking migrating upgrading migration_guide upgrade_guide migrate_from migrate_to \
     upgrade_from upgrade_to \
     migration_from what's_new whats_new release_notes",
);
pub static PLANNED_TITLES: Phrases = Phrases::new("roadmap future planned proposed proposal todo");
pub static READERS_TITLES: Phrases =
    Phrases::new("tutorial tutorials walkthrough your_first your_project your_app your_own");
/// In a doc's path. A specification says "the server reads `a`" of what may not be built yet.
pub static SPECIFICATIONS: Phrases =
    Phrases::new("spec specs specification specifications blueprint blueprints");
pub static EXAMPLE_TITLES: Phrases = Phrases::new("example examples");
/// On a front page. In a user's guide, "Development" means the reader's own.
pub static CONTRIBUTORS_TITLES: Phrases = Phrases::new(
    "contribut* development developing develop hacking maintainers releasing source architecture \
     internals codebase structure layout",
);

/// Between "the" and "repository", where that is still this one.
pub static OUR_REPOSITORY: Phrases = Phrases::new(
    "git github gitlab main same whole entire current local cloned forked project source root",
);
/// No English text is without these.
pub static FUNCTION_WORDS: Phrases = Phrases::new("the and of to is with that this you");
