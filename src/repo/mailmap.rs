//! Who an author is, whichever name and address they committed under.

use rustc_hash::FxHashMap;

/// A name and an address, in lower case. An empty name stands for any, and an empty value for no change.
type Author = (String, String);

pub struct Mailmap(FxHashMap<Author, Author>);

impl Mailmap {
    /// Reads the text of a `.mailmap`. Lines that do not parse are left out.
    pub fn parse(text: &str) -> Self {
        Self(text.to_lowercase().lines().filter_map(entry).collect())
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

/// Whom a line matches, and who they are. gix's parser would build a second copy of jiff.
fn entry(line: &str) -> Option<(Author, Author)> {
    fn author(text: &str) -> Option<(Author, &str)> {
        let (name, rest) = text.split_once('<')?;
        let (email, rest) = rest.split_once('>')?;
        let is_comment = name.trim_start().starts_with('#');
        (!is_comment).then(|| ((name.trim().to_owned(), email.trim().to_owned()), rest))
    }
    let (proper, rest) = author(line)?;
    Some(match author(rest) {
        Some((committed, _)) => (committed, proper),
        None => ((String::new(), proper.1), (proper.0, String::new())),
    })
}

#[cfg(test)]
mod tests {
    use super::Mailmap;

    #[test]
    fn the_four_forms_of_gitmailmap_are_read() {
        let map = Mailmap::parse(
            "# Ann <not@x>\nAnn <a@x> # was <b@x>\n<new@x> <b@x>\nCy <cy@x> <c@x>\nDi <di@x> Old <D@x>\nbroken <",
        );
        let is = |name, email| <[String; 2]>::from(map.resolve(name, email)).join(" ");
        assert_eq!(is("n", "A@x"), "ann a@x");
        assert_eq!(is("n", "b@x"), "n new@x");
        assert_eq!(is("n", "c@x"), "cy cy@x");
        assert_eq!(is("old", "d@x"), "di di@x");
        assert_eq!(is("other", "d@x"), "other d@x");
        assert_eq!(is("n", "not@x"), "n not@x");
    }
}
