//! `project-context.json`: what the docs say about the product, its users and its voice.
//!
//! Each doc is boiled down to a cached `Digest`. This module merges the digests by priority.

mod audience;
mod benefits;
pub mod commits;
pub mod config;
mod digest;
mod entries;
mod feature_names;
mod feature_sections;
mod features;
mod identity;
mod merge;
mod model;
mod nature;
mod opening;
mod run_in;
mod sources;
mod structure;
mod titles;
mod tone;
mod vision;
mod vocabulary;

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

pub use audience::addressed;
pub use digest::readable;
pub use identity::Identity;
pub use model::ProjectContext;
pub use sources::{Rank, Source, front_page, is_overview};

use super::REVISION;
use crate::base::log;
use crate::base::names::fold;
use crate::base::text::json_text;
use crate::project::Project;
use config::{Config, Fallback};

/// The project context, and what it was drawn from.
pub struct Profile {
    pub context: ProjectContext,
    pub config: Config,
    pub sources: Vec<Source>,
    /// For `sync` and `context` to print. A hook would repeat them after every commit.
    warnings: Vec<String>,
}

impl Profile {
    pub fn of(project: &Project) -> Self {
        let mut config = match project.text(config::FILE) {
            Some(Ok(text)) => Config::parse(&text),
            Some(Err(why)) => Config::unread(&why),
            None => Config::default(),
        };
        let mut warnings = std::mem::take(&mut config.warnings);
        let sources = sources::load(project, &config, &mut warnings);
        let context = merge::context(project, &config, &sources);
        Self {
            context,
            config,
            sources,
            warnings,
        }
    }

    /// The file's content, unless the settings ask for none.
    pub fn to_json(&self) -> Option<Value> {
        if self.context.fallback && self.config.fallback == Fallback::Skip {
            return None;
        }
        if let Err(fault) = self.context.validate() {
            log::notice(&format!("the project context is not written: {fault}"));
            return None;
        }
        let mut value = json!(self.context);
        value["truedoc"] = json!({ "revision": REVISION });
        Some(value)
    }

    pub fn warn(&self) {
        self.warnings
            .iter()
            .for_each(|warning| log::notice(warning));
    }

    pub fn render(&self) -> Option<String> {
        self.to_json().map(|value| json_text(&value))
    }
}

/// The first of each, however it is spelled, up to a limit.
fn distinct(texts: impl Iterator<Item = String>, limit: usize) -> Vec<String> {
    let mut seen = FxHashSet::default();
    texts
        .filter(|text| seen.insert(fold(text)))
        .take(limit)
        .collect()
}
