//! The ids that keep their meaning on another installation.

pub type TournamentId = uuid::Uuid;
pub type GroupId = uuid::Uuid;
pub type MemberId = uuid::Uuid;
pub type GroupAvoidId = uuid::Uuid;
