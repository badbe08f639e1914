//! Fingerprints the source, so that no binary trusts a cache that another one wrote.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in ["src", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
        fingerprint(Path::new(input), &mut hasher)?;
    }
    println!("cargo::rustc-env=TRUEDOC_BUILD={:016x}", hasher.finish());
    Ok(())
}

fn fingerprint(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
    } else if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| entry.map(|entry| entry.path()));
        let mut children = entries.collect::<io::Result<Vec<_>>>()?;
        children.sort();
        for child in children {
            fingerprint(&child, hasher)?;
        }
    }
    Ok(())
}
