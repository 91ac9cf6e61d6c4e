//! The file in which results are sent to the English Chess Federation for rating.

mod details;
mod results;

pub use details::{MAX_FILES, MAX_MINUTES, address, club_code, is_in_range};
pub use results::Submission;
