//! The web app through HTTP: the real program, a real database file, and the forms it serves.
//! A name that starts `r01` and so on is an acceptance scenario.

mod access;
mod accounts;
mod avoid_lists;
mod corrections;
mod double_swiss;
mod drafts;
mod drop_in;
mod groups;
mod helpers;
mod knockouts;
mod make_up_games;
mod register;
mod set_up;
mod sharing;
mod standings;
mod support;
mod systems;
mod two_organisers;
