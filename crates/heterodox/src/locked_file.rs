//! A file that no other game or match may write to meanwhile.

use std::fs::{self, File};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use fs4::fs_std::FileExt;
use same_file::Handle;

/// The system drops the lock when the process ends, however it does. Other programs need not heed
/// it, and may even put another file in this one's place.
pub(crate) struct LockedFile(Handle);

impl LockedFile {
    /// Locks the file, if there is one. One that may not be written to can still be read.
    pub(crate) fn open(path: &Path) -> Result<Option<Self>> {
        match fs::metadata(path) {
            Err(error) if error.kind() == NotFound => return Ok(None),
            metadata => ensure!(metadata?.is_file(), "it is not an ordinary file"),
        }
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {
                File::open(path)
            }
            opened => opened,
        };
        Self::lock(file?).map(Some)
    }

    /// Locks the file, and first makes it if there is none.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::lock(File::options().read(true).write(true).create(true).truncate(false).open(path)?)
    }

    pub(crate) fn lock(file: File) -> Result<Self> {
        ensure!(file.try_lock_exclusive()?, "a game or match that is still running writes to it");
        Ok(Self(Handle::from_file(file)?))
    }

    pub(crate) fn unlock(&self) -> io::Result<()> {
        FileExt::unlock(self.file())
    }

    /// Whether `path` still names this file.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        path.is_file() && Handle::from_path(path).is_ok_and(|named| named == self.0)
    }

    /// The file, to be read from this offset.
    pub(crate) fn at(&self, offset: u64) -> io::Result<&File> {
        self.file().seek(SeekFrom::Start(offset))?;
        Ok(self.file())
    }

    /// Writes in one call, so that a signal does not come between the parts.
    pub(crate) fn write_at(&self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.at(offset)?.write_all(bytes)
    }

    pub(crate) fn length(&self) -> io::Result<u64> {
        Ok(self.file().metadata()?.len())
    }

    pub(crate) fn file(&self) -> &File {
        self.0.as_file()
    }
}
