//! Keeps two setups from working on one folder at once.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use crate::root::{Digest, Root};
use crate::{Cause, Trouble};

/// It lies among the temporary files, since the folder may not exist yet and must be left as it was found.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// None where no lock is to be had, which is no reason to refuse the work.
    pub fn take(folder: &Root) -> Result<Option<Self>, Trouble> {
        let name = Digest::of(folder.path().as_os_str().as_encoded_bytes());
        let path = std::env::temp_dir().join(format!("redcliffs-setup-{}.lock", name.as_str()));
        let Ok(file) = File::create_new(&path).or_else(|_| File::open(&path)) else { return Ok(None) };
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { path, _file: file })),
            Err(TryLockError::WouldBlock) => Err(Cause::Busy.at(folder.path())),
            Err(TryLockError::Error(_)) => Ok(None),
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that stays, as after a kill, holds nobody up.
        _ = fs::remove_file(&self.path);
    }
}
