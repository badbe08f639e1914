//! Who an author is, whichever name and address they committed under.

use rustc_hash::FxHashMap;

/// A name and an address, in lower case. An empty name stands for any, and an empty value for no change.
type Author = (String, String);

pub struct Mailmap(FxHashMap<Author, Author>);

impl Mailmap {
    /// Reads the text of a `.mailmap`. Lines that do not parse are left out.
    pub fn parse(text: &str) -> Self {
        let lower = |text: Option<&gix::bstr::BStr>| {
            text.map(|text| text.to_string().to_lowercase())
                .unwrap_or_default()
        };
        let entries = gix::mailmap::parse_ignore_errors(text.as_bytes()).map(|entry| {
            let old = (lower(entry.old_name()), lower(Some(entry.old_email())));
            (old, (lower(entry.new_name()), lower(entry.new_email())))
        });
        Self(entries.collect())
    }

    /// The proper name and address, in lower case.
    pub fn resolve(&self, name: &str, email: &str) -> Author {
        let author = (name.to_lowercase(), email.to_lowercase());
        let proper = self
            .0
            .get(&author)
            .or_else(|| self.0.get(&(String::new(), author.1.clone())));
        let (name, email) = proper.cloned().unwrap_or_default();
        let or = |proper: String, committed| if proper.is_empty() { committed } else { proper };
        (or(name, author.0), or(email, author.1))
    }
}
