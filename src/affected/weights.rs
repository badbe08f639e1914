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
    BASE = -0.37;
    CHANGED = 0.63;
    REMOVED = 0.35;
    KEY = -0.03;
    STRING = 0.51;
    DEFINITION = 0.57;
    FILE_NAME = 0.31;
    VANISHED = 0.76;
    APPEARED = -0.02;
    PAIR = 0.18;
    CITED_FILE = -1.18;
    /// Its words and their pairs have counted already.
    WHOLE_NAME = -0.80;
    VERY_COMMON = -1.13;
    COMMON = -0.19;
    HUNKS = 0.27;
    PASSAGES_WITH_IT = -0.78;
    DOCS_WITH_IT = 0.23;
    ALL_CLUES = -0.60;
    ALL_PASSAGES = 0.65;
    IN_A_LITERAL = 0.55;
    IN_ITS_HEADING = 0.52;
    ABOVE = 0.30;
}

signs! {
    /// What makes the odds that a passage needs an edit.
    passage:
    BASE = 0.32;
    SHARED = 1.93;
    SHARED_ON_ONE_LINE = 1.22;
    TERMS = -0.90;
    LINES = 0.39;
    FRONT_PAGE = 0.21;
    INSTRUCTIONS = 0.06;
    PASSAGES_OF_ITS_DOC = -0.12;
    BESIDE_THE_CODE = 0.54;
    OF_ANOTHER_FOLDER = -0.83;
    DOC_CHANGED_WITH_IT = 2.26;
    LINES_CHANGED_WITH_IT = 1.12;
    ALL_CLUES = 0.55;
    REMOVED_CLUES = -0.58;
    VANISHED_CLUES = -0.17;
    CHANGED_FILES = 0.24;
    ALL_PASSAGES = -1.56;
}

/// Nothing is said unless the odds of the best passages add up to this.
pub const WORTH_SAYING: f64 = -1.07;
/// A passage is left out if it falls so far behind the best.
pub const FAR_BEHIND: f64 = 4.0;
