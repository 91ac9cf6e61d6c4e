//! The English Chess Federation's player codes, and the file in which results are sent for rating.

mod code;
mod results;

pub use code::{EcfCode, EcfCodeError};
pub use results::{Date, Entrant, Missing, Official, Submission};
