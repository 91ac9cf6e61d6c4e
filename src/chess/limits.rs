//! Sizes past which input is refused.

/// The most players in a tournament.
pub const PLAYERS: usize = 2_000;
/// The most members of a group, and so the most people on a list.
pub const MEMBERS: usize = 10_000;
/// The most sections in an event.
pub const SECTIONS: usize = 100;
/// The highest number that a section's first board can have.
pub const FIRST_BOARD: usize = 9_999;
/// The most rounds that an organiser can ask for.
pub const ROUNDS: usize = 60;
/// The most rounds in a schedule that is drawn in advance. An all-play-all of 64, one for each
/// square, needs a few more.
pub const SCHEDULED_ROUNDS: usize = 63;
/// The most players in one entry of an avoid list.
pub const AVOID_ENTRY_PLAYERS: usize = 20;
/// The most games in a drop-in tournament.
pub const DROP_IN_GAMES: usize = 20_000;
/// The most boards, which is enough for the largest field.
pub const BOARDS: usize = PLAYERS / 2;
/// The length of the longest name.
pub const NAME_CHARACTERS: usize = 100;
/// The size of the largest class list or TRF.
pub const FILE_BYTES: usize = 5_000_000;
/// The highest FIDE id, which is the most that a TRF has room for.
pub const FIDE_ID: u64 = 99_999_999_999;
/// How many places there are on the podium. The public is always shown at least these.
pub const PODIUM: usize = 3;
/// The size of the largest logo.
pub const LOGO_BYTES: usize = 500_000;
/// The most seasons in a group.
pub const SEASONS: usize = 200;
/// How many of each player's best tournaments a season can be told to count.
pub const BEST_TOURNAMENTS: std::ops::RangeInclusive<usize> = 1..=999;
/// The most friendly games in a group.
pub const FRIENDLIES: usize = 20_000;
/// The length of the longest private note about a member.
pub const NOTE_CHARACTERS: usize = 4_000;
/// The length of the longest comment that a report has room for.
pub const COMMENT_CHARACTERS: usize = 600;
/// The most prizes on a list.
pub const PRIZES: usize = 300;
/// The most places that one prize has, or winners that are chosen for it by hand.
pub const PRIZE_PLACES: usize = 12;
