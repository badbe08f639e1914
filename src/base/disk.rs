//! Reading and writing files of the work tree without leaving it.

use std::fs;
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};

static STAGING: OnceLock<PathBuf> = OnceLock::new();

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
    // Git refuses `.GIT` everywhere, since some file systems take it for its own folder.
    let is_plain =
        |rest: &Path| (rest.iter()).all(|part| !part.eq_ignore_ascii_case(".git") && part != "..");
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

/// Names the folder in which files are made before they are moved into place, so that a killed run
/// leaves nothing in the work tree.
pub fn stage_in(folder: &Path) {
    STAGING.get_or_init(|| folder.to_owned());
}

/// Gives a file new content. Its permissions, owner and other names stay, and a read-only file is
/// an error. The folder is made if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> Result<()> {
        let Ok(old) = fs::metadata(path) else {
            return Ok(swap(path, bytes, |_| Ok(()))?);
        };
        ensure!(!old.permissions().readonly(), "it is read-only");
        // A rename asks only the folder's permission, so the file's is asked here.
        let mut file = fs::File::options().write(true).open(path)?;
        if !has_other_names(&old) {
            match swap(path, bytes, |new| take_after(new, &old)) {
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
                done => return Ok(done?),
            }
        }
        // No new file can stand in for this one. It grows first, so a full disk spoils nothing.
        let (head, growth) = bytes.split_at(bytes.len().min(old.len() as usize));
        file.seek(SeekFrom::End(0))?;
        if let Err(error) = file.write_all(growth) {
            file.set_len(old.len())?;
            return Err(error.into());
        }
        file.rewind()?;
        file.write_all(head)?;
        Ok(file.set_len(bytes.len() as u64)?)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Puts a new file at a path in one step, once `prepare` has given it its permissions.
pub fn swap(
    path: &Path,
    bytes: &[u8],
    prepare: impl Fn(&fs::File) -> io::Result<()>,
) -> io::Result<()> {
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    fs::create_dir_all(folder)?;
    let by_way_of = |staging: &Path| -> io::Result<()> {
        // Unlike tempfile's default, this gives a new file the permissions that the umask allows.
        let mut file = tempfile::Builder::new()
            .prefix(".tmp-truedoc-")
            .make_in(staging, |name| fs::File::create_new(name))?;
        prepare(file.as_file())?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    // The staging folder may be read-only, or on another file system.
    match STAGING.get().map(|staging| by_way_of(staging)) {
        Some(Ok(())) => Ok(()),
        _ => by_way_of(folder),
    }
}

/// Gives a new file the owner and permissions of an old one.
pub fn take_after(new: &fs::File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(new, Some(old.uid()), Some(old.gid()))?;
    }
    new.set_permissions(old.permissions())
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

/// Keeps other runs from editing in a folder until the result is dropped, or this run ends.
#[cfg(unix)]
pub fn lock(folder: &Path) -> Option<fs::File> {
    let handle = fs::File::open(folder).ok()?;
    // A file system without locks is still written to.
    rustix::fs::flock(&handle, rustix::fs::FlockOperation::LockExclusive).ok()?;
    Some(handle)
}

#[cfg(not(unix))]
pub fn lock(_: &Path) -> Option<fs::File> {
    None
}

#[test]
fn the_git_directory_is_outside_in_any_letter_case() {
    let root = tempfile::tempdir().unwrap();
    assert!(inside(root.path(), ".github/config").is_ok());
    assert!(inside(root.path(), ".GIT/config").is_err());
}
