//! The web app through HTTP: the real program, a real database file, and the forms it serves.
//! A name that starts `r01` and so on is an acceptance scenario.

mod access;
mod accounts;
mod avoid_lists;
mod awkward_names;
mod corrections;
mod crashes;
mod double_swiss;
mod drafts;
mod drop_in;
mod files;
mod groups;
mod helpers;
mod knockouts;
mod limits;
mod make_up_games;
mod planner;
mod privacy;
mod queries;
mod register;
mod roles;
mod set_up;
mod sharing;
mod standings;
mod storage;
mod support;
mod systems;
mod two_organisers;
