//! The source's layers: each may import only those before it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "base world cache repo watcher settings code docs history project witness context \
    gather affected rules engine report hook lsp cli fuzz lib main";

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn no_layer_imports_a_later_one() {
    let rank = |name: &str| LAYERS.split_whitespace().position(|layer| layer == name);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let import = regex::Regex::new(r"crate::(\{[^;]*|\w+)").unwrap();
    let mut faults = Vec::new();
    for file in sources(&root) {
        let path = file.strip_prefix(&root).unwrap();
        let top = Path::new(path.iter().next().unwrap()).file_stem().unwrap();
        let own = rank(top.to_str().unwrap()).expect("every module has a place in LAYERS");
        for found in import.captures_iter(&fs::read_to_string(&file).unwrap()) {
            let names = found[1].split(['{', ',']);
            for name in names.filter_map(|name| name.trim().split([':', '}']).next()) {
                if rank(name).is_some_and(|other| other > own) {
                    faults.push(format!("{} imports {name}", path.display()));
                }
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// Such a cell would hide what its value was read from, from all but the first to ask.
#[test]
fn what_is_worked_out_once_notes_its_reads() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = ["rules", "witness", "context"].map(|layer| sources(&root.join(layer)));
    let cell = regex::Regex::new(r"\b(OnceLock|OnceCell|LazyCell|RefCell)\b").unwrap();
    let has_a_cell = |file: &&PathBuf| cell.is_match(&fs::read_to_string(file).unwrap());
    let faults: Vec<_> = files.iter().flatten().filter(has_a_cell).collect();
    assert!(
        faults.is_empty(),
        "use `Project::part`, `Lazy` or `Memo` in {faults:?}"
    );
}
