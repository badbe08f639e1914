//! Reading and writing files of the work tree without leaving it.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The real place of a path under a root. A symlink that leads out of the root, or into the git
/// directory, is an error.
pub fn inside(root: &Path, relative: impl AsRef<Path>) -> Result<PathBuf> {
    let relative = relative.as_ref();
    let root = root.canonicalize()?;
    let wanted = root.join(relative);
    let existing = wanted
        .ancestors()
        .find(|path| path.symlink_metadata().is_ok());
    let existing = existing.unwrap_or(&root);
    let mut real = existing
        .canonicalize()
        .with_context(|| format!("{} is behind a broken symlink", relative.display()))?;
    real.extend(wanted.strip_prefix(existing)?);
    let is_plain = |rest: &Path| rest.iter().all(|part| part != ".git" && part != "..");
    ensure!(
        real.strip_prefix(&root).is_ok_and(is_plain),
        "{} leads out of the work tree",
        relative.display()
    );
    Ok(real)
}

/// A file's bytes, or nothing if there is no such file.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => {
            Ok(Some(other.with_context(|| {
                format!("cannot read {}", path.display())
            })?))
        }
    }
}

/// Replaces a file in one step, keeping its permissions, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Unlike tempfile's default, this gives a new file the permissions that the umask allows.
        let mut file =
            tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(bytes)?;
        if let Ok(old) = fs::metadata(path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}
