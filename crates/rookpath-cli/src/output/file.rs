//! Output files, written whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use crate::site::Site;
use crate::{Failure, Result};

/// A file to write, and the kind that its extension asks for.
#[derive(Clone)]
pub struct Target<K> {
    path: PathBuf,
    pub kind: K,
}

impl<K: Copy> Target<K> {
    pub fn new(path: PathBuf, kinds: &[(&str, K)]) -> Result<Self, String> {
        let extension = path.extension().unwrap_or_default();
        match kinds.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)) {
            Some(&(_, kind)) => Ok(Self { path, kind }),
            None => {
                let known: Vec<_> = kinds.iter().map(|(known, _)| format!(".{known}")).collect();
                Err(format!("the file's name must end in {}", known.join(" or ")))
            }
        }
    }

    /// An older file stays as it was unless `fill` succeeds, and the map is never replaced.
    pub fn write(&self, site: &Site, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let is_target = |source: &PathBuf| {
            source.is_file() && same_file::is_same_file(source, &self.path).unwrap_or(false)
        };
        let written = if self.path.is_file() && site.sources.iter().any(is_target) {
            Err(io::Error::other("the map was read from it; choose another name"))
        } else {
            replace(&self.path, fill)
        };
        written
            .map_err(|cause| Failure::new(format!("cannot write {}: {cause}", self.path.display())))
    }
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A link keeps pointing at the file, and a file that may not be written is not replaced either.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = match OpenOptions::new().write(true).open(&path) {
        Ok(mut pipe) if !path.is_file() => return fill(&mut pipe),
        Ok(older) => Some(older.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let create = |draft: &Path| File::create_new(draft);
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().prefix(".rookpath-").make_in(folder, create)?;
    fill(draft.as_file_mut())?;
    if let Some(permissions) = permissions {
        draft.as_file().set_permissions(permissions)?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_older_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("field.csv");
        replace(&path, |file| file.write_all(b"older")).unwrap();
        let half = |file: &mut File| file.write_all(b"new").and(Err(io::Error::other("disk full")));
        assert!(replace(&path, half).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"older");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
