//! A file that no other game or match may write to meanwhile, and that anyone may read.

use std::fs::{self, File, OpenOptions};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Result, Seek, SeekFrom, Write};
use std::path::Path;
use std::process;

use same_file::Handle;

/// The system drops the lock when the process ends, however it does. Other programs need not heed
/// it, and may even put another file in this one's place.
///
/// A forked process must drop its copy at once, or the lock would outlive a parent that is killed.
#[derive(Debug)]
pub struct LockedFile {
    handle: Handle,
    /// The process that took the lock.
    owner: u32,
}

#[allow(clippy::missing_errors_doc, reason = "they are the system's, or that the file is in use")]
impl LockedFile {
    /// Locks the file, if there is one. One that may not be written to can still be read.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        match fs::metadata(path) {
            Err(error) if error.kind() == NotFound => return Ok(None),
            Ok(metadata) if !metadata.is_file() => {
                return Err(io::Error::other("it is not an ordinary file"));
            }
            metadata => _ = metadata?,
        }
        match Self::lock(File::options().write(true), path) {
            Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {
                Self::lock(&mut File::options(), path)
            }
            opened => opened,
        }
        .map(Some)
    }

    /// Locks the file, and first makes it if there is none.
    pub fn create(path: &Path) -> Result<Self> {
        Self::lock(File::options().write(true).create(true).truncate(false), path)
    }

    /// Makes and locks a file that must not exist yet.
    pub fn create_new(path: &Path) -> Result<Self> {
        Self::lock(File::options().write(true).create_new(true), path)
    }

    fn lock(options: &mut OpenOptions, path: &Path) -> Result<Self> {
        let file = system::open_locked(options.read(true), path)?;
        let file = file.ok_or_else(|| io::Error::new(ResourceBusy, system::IN_USE))?;
        Ok(Self { handle: Handle::from_file(file)?, owner: process::id() })
    }

    /// Whether `path` still names this file.
    pub fn is_at(&self, path: &Path) -> bool {
        path.is_file() && Handle::from_path(path).is_ok_and(|named| named == self.handle)
    }

    /// The file, to be read from this offset.
    pub fn at(&self, offset: u64) -> Result<&File> {
        self.file().seek(SeekFrom::Start(offset))?;
        Ok(self.file())
    }

    /// Writes in one call, so that a signal does not come between the parts.
    pub fn write_at(&self, offset: u64, bytes: &[u8]) -> Result<()> {
        self.at(offset)?.write_all(bytes)
    }

    /// Its length in bytes.
    pub fn length(&self) -> Result<u64> {
        Ok(self.file().metadata()?.len())
    }

    /// The file itself.
    pub fn file(&self) -> &File {
        self.handle.as_file()
    }
}

/// A forked process shares the lock. It must not release its parent's, and the parent must not
/// leave it to a child that has yet to drop its copy.
impl Drop for LockedFile {
    fn drop(&mut self) {
        if self.owner == process::id() {
            system::unlock(self.file());
        }
    }
}

/// `flock`. A lock of `fcntl` is not inherited, but is lost as soon as anything else in the process,
/// such as a callback in Python, reads and closes the file.
#[cfg(not(windows))]
mod system {
    use fs4::fs_std::FileExt;

    use super::{File, OpenOptions, Path, Result};

    pub(super) const IN_USE: &str = "a game or match that is still running writes to it";

    pub(super) fn open_locked(options: &mut OpenOptions, path: &Path) -> Result<Option<File>> {
        let file = options.open(path)?;
        Ok(file.try_lock_exclusive()?.then_some(file))
    }

    pub(super) fn unlock(file: &File) {
        // Closing the file is all that is left to try.
        let _ = FileExt::unlock(file);
    }
}

/// A sharing mode that admits no second writer. `LockFileEx` would bar readers too.
#[cfg(windows)]
mod system {
    use std::os::windows::fs::OpenOptionsExt;

    use super::{File, OpenOptions, Path, Result};

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    pub(super) const IN_USE: &str =
        "a game or match that is still running writes to it, or another program holds it open";

    pub(super) fn open_locked(options: &mut OpenOptions, path: &Path) -> Result<Option<File>> {
        match options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// The mode ends with the handle, which no child inherits.
    pub(super) fn unlock(_: &File) {}
}
