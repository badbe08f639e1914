//! The rule `license`.

use super::{NONE, found};
use crate::support::Repo;

#[test]
fn the_licence_text_outranks_the_docs() {
    let apache = ("LICENSE", "Apache License\nVersion 2.0, January 2004\n");
    let with = |licence, readme| found(&Repo::with(&[licence, ("README.md", readme)]));
    assert_eq!(
        with(apache, "## License\n\nMIT, see the file.\n"),
        ["README.md:3 MIT"]
    );
    assert_eq!(
        with(
            apache,
            "![](https://img.shields.io/badge/License-MIT-blue.svg)\n"
        ),
        ["README.md:1 MIT"]
    );
    assert_eq!(
        with(
            ("package.json", r#"{"license": "GPL-2.0-only"}"#),
            "Released under the GPLv3 license.\n"
        ),
        ["README.md:1 GPLv3"]
    );
    assert_eq!(with(apache, "## License\n\nMIT or Apache-2.0.\n"), NONE);
    assert_eq!(
        with(
            apache,
            "## License\n\nThe fonts are under the MIT license.\n"
        ),
        NONE
    );
    assert_eq!(
        with(("LICENSE", "Terms of our own.\n"), "## License\n\nMIT\n"),
        NONE
    );
}
