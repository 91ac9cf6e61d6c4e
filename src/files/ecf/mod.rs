//! The file in which results are sent to the English Chess Federation for rating.

mod results;

pub use results::{Entrant, Official, Submission};
