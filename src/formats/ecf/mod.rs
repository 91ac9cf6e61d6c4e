//! The file in which results are sent to the English Chess Federation for rating.

mod results;

pub use results::{Date, Entrant, Missing, Official, Submission};
