//! How much each sign counts. These were fitted together, as docs/affected.md tells, so a change to
//! one of them, or to what it weighs, needs measuring.
//!
//! All are logarithms. A sign that is a count is taken as its logarithm too, so its weight is the
//! power to which the count is raised.

/// What makes one shared term count.
pub mod term {
    pub const BASE: f64 = 0.0;
    pub const CHANGED: f64 = 0.65;
    pub const KEY: f64 = 0.18;
    pub const STRING: f64 = 0.51;
    pub const DEFINITION: f64 = 0.49;
    pub const FILE_NAME: f64 = 0.15;
    pub const VANISHED: f64 = 0.62;
    /// Its words and their pairs have counted already.
    pub const WHOLE_NAME: f64 = -0.34;
    pub const VERY_COMMON: f64 = -0.69;
    pub const COMMON: f64 = -0.29;
    pub const HUNKS: f64 = 0.42;
    pub const PASSAGES_WITH_IT: f64 = -0.99;
    pub const DOCS_WITH_IT: f64 = 0.33;
    pub const ALL_CLUES: f64 = -0.51;
    pub const ALL_PASSAGES: f64 = 0.59;
    pub const IN_A_LITERAL: f64 = 0.31;
    pub const IN_ITS_HEADING: f64 = 0.52;
    pub const ABOVE: f64 = 0.37;
}

/// What makes the odds that a passage needs an edit.
pub mod passage {
    pub const BASE: f64 = 0.0;
    pub const SHARED: f64 = 2.02;
    pub const SHARED_ON_ONE_LINE: f64 = 0.86;
    pub const TERMS: f64 = -0.83;
    pub const LINES: f64 = 0.48;
    pub const FRONT_PAGE: f64 = 0.32;
    pub const BESIDE_THE_CODE: f64 = 1.08;
    pub const OF_ANOTHER_FOLDER: f64 = -0.67;
    pub const DOC_CHANGED_WITH_IT: f64 = 1.43;
    pub const LINES_CHANGED_WITH_IT: f64 = 1.05;
    pub const ALL_CLUES: f64 = -0.31;
    pub const ALL_PASSAGES: f64 = -1.18;
}

/// Nothing is said unless the odds of the best passages add up to this.
pub const WORTH_SAYING: f64 = -1.0;
/// A passage is left out if it falls so far behind the best.
pub const FAR_BEHIND: f64 = 4.0;
