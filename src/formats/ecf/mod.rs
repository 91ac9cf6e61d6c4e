//! The English Chess Federation's player codes.

mod code;

pub use code::{EcfCode, EcfCodeError};
