//! How a command fails, and the exit status that scripts see.

use std::{io, process::ExitCode};

/// Why a command did not succeed.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// No legal pairing exists, or a check found a difference.
    #[error("{0}")]
    Negative(String),
    #[error("{0}")]
    WrongCall(String),
    #[error("{0}")]
    UnusableInput(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    /// Prints the cause, and gives the exit status for it.
    pub fn report(&self) -> ExitCode {
        let status = match self {
            // The reader has all it wants, as in `nextboard standings FILE | head`.
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Negative(_) => 1,
            Self::WrongCall(_) => 2,
            Self::UnusableInput(_) | Self::Output(_) => 3,
        };
        eprintln!("nextboard: {self}");
        ExitCode::from(status)
    }
}
