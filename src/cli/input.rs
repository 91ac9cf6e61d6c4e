//! Reads the files named on the command line.

use std::{fmt::Display, fs::File, io::Read, path::Path};

use super::failure::Failure;
use crate::{chess::limits, files::trf, pairing::swiss::System};

/// Reads an individual event's TRF.
pub fn trf(path: &Path) -> Result<trf::Document, Failure> {
    trf_as(path, None)
}

/// The same, with a `system` in place of the one that the file names.
pub fn trf_as(path: &Path, system: Option<System>) -> Result<trf::Document, Failure> {
    trf::read_as(&bytes(path)?, system).map_err(|error| unusable(path, error))
}

/// Reads a class list, a TRF or a list of games.
pub fn bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    bytes_up_to(path, limits::FILE_BYTES)
}

/// Reads a file, but stops one byte past the limit, which is enough for a reader to refuse it.
pub fn bytes_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    let read = || {
        let file = File::open(path)?;
        let most = limit as u64 + 1;
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut bytes).map(|_| bytes)
    };
    read().map_err(|error| unusable(path, error))
}

/// The failure for a file that cannot be used, which names the file.
pub fn unusable(path: &Path, cause: impl Display) -> Failure {
    Failure::UnusableInput(format!("{}: {cause}", path.display()))
}
