//! How much each sign counts. `bench/affected.py` fits these together and writes them here. Run it
//! after a change to any sign, as docs/affected.md tells.
//!
//! All are logarithms. A sign that is a count is taken as its logarithm too, so its weight is the
//! power to which the count is raised.

pub struct Sign {
    pub name: &'static str,
    pub weight: f64,
}

macro_rules! signs {
    ($(#[$about:meta])* $group:ident: $($(#[$note:meta])* $name:ident = $weight:literal;)*) => {
        $(#[$about])*
        pub mod $group {
            $($(#[$note])* pub const $name: super::Sign = super::Sign {
                name: stringify!($name),
                weight: $weight,
            };)*
        }
    };
}

signs! {
    /// What makes one shared term count.
    term:
    BASE = -0.95;
    CHANGED = 0.53;
    REMOVED = 0.33;
    STRING = 0.52;
    INTERFACE = 0.28;
    DEFINITION = 0.48;
    FILE_NAME = 0.30;
    VANISHED = 0.76;
    PAIR = 0.18;
    CITED_FILE = -0.84;
    /// Its words and their pairs have counted already.
    WHOLE_NAME = -0.72;
    VERY_COMMON = -0.94;
    COMMON = -0.16;
    HUNKS = 0.25;
    PASSAGES_WITH_IT = -0.75;
    DOCS_WITH_IT = 0.18;
    ALL_CLUES = -0.47;
    ALL_PASSAGES = 0.63;
    IN_A_LITERAL = 0.54;
    IN_ITS_HEADING = 0.53;
    ABOVE = 0.38;
}

signs! {
    /// What makes the odds that a passage needs an edit.
    passage:
    BASE = 1.13;
    SHARED = 1.95;
    SHARED_ON_ONE_LINE = 1.27;
    TERMS = -0.99;
    LINES = 0.41;
    FRONT_PAGE = -0.12;
    RECENT_EDITS = 0.46;
    POSTINGS_OF_ITS_DOC = -0.30;
    PASSAGES_OF_ITS_DOC = -0.09;
    BESIDE_THE_CODE = 0.78;
    OF_ANOTHER_FOLDER = -0.61;
    DOC_CHANGED_WITH_IT = 1.81;
    LINES_CHANGED_WITH_IT = 1.07;
    ALL_CLUES = 0.41;
    REMOVED_CLUES = -0.55;
    VANISHED_CLUES = -0.25;
    CHANGED_FILES = 0.14;
    OTHER_FILES = 0.68;
    ALL_PASSAGES = -1.38;
}

/// Nothing is said unless the odds of the best passages add up to this.
pub const WORTH_SAYING: f64 = -0.99;
/// A passage is left out if it falls so far behind the best.
pub const FAR_BEHIND: f64 = 4.0;
