//! Reads the files named on the command line.

use std::{fmt::Display, fs::File, io::Read, path::Path};

use super::failure::Failure;
use crate::{chess::limits, files::trf, pairing::swiss::System};

/// What `--system` takes.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SystemName {
    /// The Dutch system (C.04.3).
    Dutch,
    /// The Burstein system (C.04.4.2).
    Burstein,
    /// Two-game matches (C.04.5).
    DoubleSwiss,
    /// A club season in which whoever comes plays a neighbour in the ranking.
    Keizer,
}

/// A TRF, by the rules that it is paired and ranked under.
pub enum Event {
    Swiss(trf::Document),
    Keizer(trf::Document),
    Teams(trf::teams::Document),
}

/// Reads any TRF, with a `system` in place of the one that an individual event's file names. What
/// is odd about a team event's records goes to standard error.
pub fn event(path: &Path, system: Option<SystemName>) -> Result<Event, Failure> {
    let swiss = system.map(|name| match name {
        SystemName::Dutch | SystemName::Keizer => System::Dutch,
        SystemName::Burstein => System::Burstein,
        SystemName::DoubleSwiss => System::DoubleSwiss,
    });
    match trf::read_any(&bytes(path)?, swiss).map_err(|error| unusable(path, error))? {
        trf::Event::Individual(document) => {
            let is_keizer =
                system.map_or(document.headers.is_keizer(), |it| it == SystemName::Keizer);
            Ok(if is_keizer { Event::Keizer(document) } else { Event::Swiss(document) })
        }
        trf::Event::Teams(document) => {
            if system.is_some() {
                eprintln!("nextboard: This is a team event, so --system is not used.");
            }
            document.warnings.iter().for_each(|warning| eprintln!("nextboard: {warning}"));
            Ok(Event::Teams(document))
        }
    }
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
