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
    BASE = 0.0;
    CHANGED = 0.65;
    REMOVED = 0.0;
    KEY = 0.18;
    STRING = 0.51;
    DEFINITION = 0.49;
    FILE_NAME = 0.15;
    VANISHED = 0.62;
    APPEARED = 0.0;
    PAIR = 0.0;
    CITED_FILE = 0.0;
    /// Its words and their pairs have counted already.
    WHOLE_NAME = -0.34;
    VERY_COMMON = -0.69;
    COMMON = -0.29;
    HUNKS = 0.42;
    PASSAGES_WITH_IT = -0.99;
    DOCS_WITH_IT = 0.33;
    ALL_CLUES = -0.51;
    ALL_PASSAGES = 0.59;
    IN_A_LITERAL = 0.31;
    IN_ITS_HEADING = 0.52;
    ABOVE = 0.37;
}

signs! {
    /// What makes the odds that a passage needs an edit.
    passage:
    BASE = 0.0;
    SHARED = 2.02;
    SHARED_ON_ONE_LINE = 0.86;
    TERMS = -0.83;
    LINES = 0.48;
    FRONT_PAGE = 0.32;
    INSTRUCTIONS = 0.0;
    PASSAGES_OF_ITS_DOC = 0.0;
    BESIDE_THE_CODE = 1.08;
    OF_ANOTHER_FOLDER = -0.67;
    DOC_CHANGED_WITH_IT = 1.43;
    LINES_CHANGED_WITH_IT = 1.05;
    ALL_CLUES = -0.31;
    REMOVED_CLUES = 0.0;
    VANISHED_CLUES = 0.0;
    CHANGED_FILES = 0.0;
    ALL_PASSAGES = -1.18;
}

/// Nothing is said unless the odds of the best passages add up to this.
pub const WORTH_SAYING: f64 = -3.0;
/// A passage is left out if it falls so far behind the best.
pub const FAR_BEHIND: f64 = 4.0;
