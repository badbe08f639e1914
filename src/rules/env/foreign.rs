//! Variables that a library, a service's client or a workflow's tool may read.

use super::judge::Judge;
use super::known::first_word;
use crate::base::paths::Role;
use crate::base::{secrets, text};

impl Judge<'_> {
    /// Is it a service's credential? While the code names `glazeai`, that service's client may read
    /// `GLAZEAI_API_KEY` by itself.
    pub fn is_of_a_service(&self, name: &str) -> bool {
        let service = first_word(name);
        let is_named = || {
            self.project
                .code()
                .mentioning(service)
                .iter()
                .any(|file| file.role == Role::Product)
        };
        let is_shared = || {
            self.known
                .read
                .keys()
                .any(|other| first_word(other) == service)
        };
        let is_in_use = || match name.ends_with("_API_KEY") {
            true => is_named() || is_shared(),
            false => is_named() && !is_shared(),
        };
        secrets::names_credential(name)
            && !secrets::names_credential(service)
            && self.known.own_prefix(name).is_none()
            && is_in_use()
    }

    /// A workflow may hand it to some tool as a secret.
    pub fn is_in_a_workflow(&self, name: &str) -> bool {
        let is_secret = ["_TOKEN", "_KEY", "_SECRET", "_PASSWORD"]
            .iter()
            .any(|end| name.ends_with(end));
        is_secret
            && self
                .project
                .code()
                .mentioning(name)
                .iter()
                .any(|file| file.path.starts_with(".github/"))
    }

    /// Is it named after a library that the project uses, which may read it?
    pub fn is_of_dependency(&self, name: &str) -> bool {
        let libraries = self.libraries.get(|| {
            let dependencies = self.project.manifests().dependencies();
            let words = dependencies.flat_map(|(_, it)| text::words(&it.name));
            words.map(str::to_ascii_lowercase).collect()
        });
        libraries.contains(&first_word(name).to_ascii_lowercase())
            && self.known.own_prefix(name).is_none()
    }
}
