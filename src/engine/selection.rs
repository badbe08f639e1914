//! The docs and rules to which a command is kept.

use crate::base::paths;

/// An empty list stands for all.
#[derive(Clone, Default, Hash)]
pub struct Selection {
    /// Files and folders, from the root.
    pub paths: Vec<String>,
    pub rules: Vec<String>,
}

impl Selection {
    pub fn is_everything(&self) -> bool {
        self.paths.is_empty() && self.rules.is_empty()
    }

    pub fn has_doc(&self, doc: &str) -> bool {
        self.paths.is_empty() || self.paths.iter().any(|path| paths::is_within(doc, path))
    }

    pub fn has_rule(&self, rule: &str) -> bool {
        self.rules.is_empty() || self.rules.iter().any(|name| name == rule)
    }
}
