//! A file that no other game or match may write to meanwhile.

use std::fs::{self, File};
use std::io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::io::{self, Result, Seek, SeekFrom, Write};
use std::path::Path;

use fs4::fs_std::FileExt;
use same_file::Handle;

/// The system drops the lock when the process ends, however it does. Other programs need not heed
/// it, and may even put another file in this one's place.
#[derive(Debug)]
pub struct LockedFile(Handle);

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
        let file = match File::options().read(true).write(true).open(path) {
            Err(error) if matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem) => {
                File::open(path)
            }
            opened => opened,
        };
        Self::lock(file?).map(Some)
    }

    /// Locks the file, and first makes it if there is none.
    pub fn create(path: &Path) -> Result<Self> {
        Self::lock(File::options().read(true).write(true).create(true).truncate(false).open(path)?)
    }

    /// Locks a file that is open.
    pub fn lock(file: File) -> Result<Self> {
        if !file.try_lock_exclusive()? {
            let reason = "a game or match that is still running writes to it";
            return Err(io::Error::new(ResourceBusy, reason));
        }
        Ok(Self(Handle::from_file(file)?))
    }

    /// Lets others have it.
    pub fn unlock(&self) -> Result<()> {
        FileExt::unlock(self.file())
    }

    /// Whether `path` still names this file.
    pub fn is_at(&self, path: &Path) -> bool {
        path.is_file() && Handle::from_path(path).is_ok_and(|named| named == self.0)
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
        self.0.as_file()
    }
}
