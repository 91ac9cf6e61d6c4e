//! Ranks, tie-breaks and performance, each with its working. Articles are those of FIDE's C.07
//! of March 2026.
//!
//! To add a tie-break, list it in `tie_break.rs` and give it an arm in `Context::working`. The
//! compiler then asks for its words, in `wording`.

mod context;
mod direct_encounter;
pub mod keizer;
mod measure;
mod opposition;
mod own_record;
mod performance;
pub mod prizes;
mod ranking;
pub mod schools;
mod section;
mod shared_ranks;
pub mod teams;
mod tie_break;
mod value;
mod working;

pub use context::RankingMethod;
pub use measure::{Measure, Score};
pub use performance::Performance;
pub use ranking::{DropReason, Dropped, Line, Standings};
pub use section::{Competitor, Entrant, Section};
pub use shared_ranks::share_ranks;
pub use tie_break::{TieBreak, UnknownTieBreak};
pub use value::Value;
pub use working::{Adjustment, Cut, Encounter, Method, Operation, Term, Working};
