//! Sizes past which input is refused.

pub const PLAYERS: usize = 2_000;
pub const ROUNDS: usize = 60;
/// An all-play-all of 64, one for each square, needs a few more.
pub const SCHEDULED_ROUNDS: usize = 63;
pub const AVOID_ENTRY_PLAYERS: usize = 20;
pub const DROP_IN_GAMES: usize = 20_000;
pub const BOARDS: usize = PLAYERS / 2;
pub const NAME_CHARACTERS: usize = 100;
/// For a class list or a TRF.
pub const FILE_BYTES: usize = 5_000_000;
/// The most that a TRF has room for.
pub const FIDE_ID: u64 = 99_999_999_999;
