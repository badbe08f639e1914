//! The names of the files that a program reads or writes when it runs, such as its config file.

use super::syntax::Source;
use crate::base::paths;

/// The endings that make a string a file's name. `words` keeps such a name whole, too.
pub const EXTENSIONS: [&str; 12] = [
    "cfg", "cjs", "conf", "db", "ini", "js", "json", "md", "toml", "txt", "yaml", "yml",
];

/// Each name that a string spells out, without its folder, and its line.
pub fn extract(source: &Source) -> Vec<(String, u32)> {
    if source.language.is_config() {
        return Vec::new();
    }
    let named = source.all().tokens().filter_map(|tok| {
        let path = tok
            .string()
            .filter(|path| path.len() < 100 && EXTENSIONS.contains(&paths::extension(path)))?;
        let is_import =
            tok.prev().is_any(&["from", "import"]) || tok.behind(2).is_any(&["require", "import"]);
        let is_path = !is_import && !path.contains([' ', ':', '*', '{', '%']);
        is_path.then(|| (paths::name(path).to_owned(), tok.line()))
    });
    named.collect()
}
