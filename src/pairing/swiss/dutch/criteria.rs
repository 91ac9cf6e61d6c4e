//! The quality criteria C6 to C21 (article 2.4), each as a charge on single pairs.

use serde::{Deserialize, Serialize};

use crate::{
    chess::Points,
    pairing::swiss::{
        colors::{Preference, Urgency},
        player::Float,
    },
};

/// What makes one Dutch pairing better than another, in order of priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Criterion {
    MostPairs,
    LowDownfloaters,
    NextBracketPairs,
    NextBracketDownfloaters,
    ByeUnplayedGames,
    ColorDifference,
    ColorThreeTimes,
    ColorPreferences,
    StrongColorPreferences,
    RepeatedDownfloat,
    RepeatedUpfloat,
    EarlierDownfloat,
    EarlierUpfloat,
    RepeatedDownfloatGap,
    RepeatedUpfloatGap,
    EarlierDownfloatGap,
    EarlierUpfloatGap,
}

/// Where someone stands with respect to the bracket being paired, from the top down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    MovedDown,
    Resident,
    NextGroup,
    #[default]
    Beyond,
    Bye,
}

/// All that the criteria can tell about a player. Outside the bracket that is only the role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub role: Role,
    pub score: Points,
    pub preference: Preference,
    pub floats: [Option<Float>; 2],
    pub unplayed_rounds: u32,
}

impl Profile {
    /// Whether the player belongs to the bracket being paired.
    pub fn in_bracket(&self) -> bool {
        self.role <= Role::Resident
    }

    /// What the colour criteria read.
    pub fn color_only(self) -> Self {
        let role = if self.in_bracket() { Role::Resident } else { Role::Beyond };
        Self { role, preference: self.preference, ..Self::default() }
    }

    /// What the other criteria read.
    pub fn without_color(self) -> Self {
        Self { preference: Preference::default(), ..self }
    }
}

impl Criterion {
    /// Every criterion with FIDE's number for it, in order of priority.
    pub(super) const ALL: [(Self, &'static str); 17] = [
        (Self::MostPairs, "C6"),
        (Self::LowDownfloaters, "C7"),
        (Self::NextBracketPairs, "C8"),
        (Self::NextBracketDownfloaters, "C8"),
        (Self::ByeUnplayedGames, "C9"),
        (Self::ColorDifference, "C10"),
        (Self::ColorThreeTimes, "C11"),
        (Self::ColorPreferences, "C12"),
        (Self::StrongColorPreferences, "C13"),
        (Self::RepeatedDownfloat, "C14"),
        (Self::RepeatedUpfloat, "C15"),
        (Self::EarlierDownfloat, "C16"),
        (Self::EarlierUpfloat, "C17"),
        (Self::RepeatedDownfloatGap, "C18"),
        (Self::RepeatedUpfloatGap, "C19"),
        (Self::EarlierDownfloatGap, "C20"),
        (Self::EarlierUpfloatGap, "C21"),
    ];

    /// FIDE's number, such as "C12".
    pub fn code(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// Whether the criterion judges colours, and not floats or scores.
    pub(super) fn is_about_color(self) -> bool {
        matches!(
            self,
            Self::ColorDifference
                | Self::ColorThreeTimes
                | Self::ColorPreferences
                | Self::StrongColorPreferences
        )
    }

    /// Whether pairing these two counts against a candidate, and how gravely. The best candidate
    /// has the fewest charges of the highest grade, then of the next, and so on.
    pub(super) fn charge(self, a: &Profile, b: &Profile) -> Option<u32> {
        let (high, low) = if a.role <= b.role { (a, b) } else { (b, a) };
        let (first, second) = (high.preference, low.preference);
        let is_moved_down = high.role == Role::MovedDown;
        let floats = high.in_bracket() && !low.in_bracket();
        let passes_next = high.role <= Role::NextGroup && low.role > Role::NextGroup;
        let clash = |urgency| low.in_bracket() && first.clashes(second, urgency);
        let down_again = |ago: usize| floats && high.floats[ago] == Some(Float::Down);
        let up_again = |ago: usize| is_moved_down && low.floats[ago] == Some(Float::Up);
        let counted = |offends: bool| offends.then_some(0);
        let by_score = |offends: bool| offends.then_some(high.score.tenths());
        match self {
            Self::MostPairs => counted(floats),
            // How many residents float follows from the number of pairs and of other floaters.
            Self::LowDownfloaters => by_score(floats && is_moved_down),
            Self::NextBracketPairs => counted(passes_next),
            Self::NextBracketDownfloaters => by_score(floats && passes_next),
            Self::ByeUnplayedGames => {
                Some(high.unplayed_rounds).filter(|&rounds| low.role == Role::Bye && rounds > 0)
            }
            Self::ColorDifference => {
                counted(clash(Urgency::Absolute) && first.imbalance().min(second.imbalance()) >= 2)
            }
            Self::ColorThreeTimes => {
                counted(clash(Urgency::Absolute) && runs_to_three(first, second))
            }
            Self::ColorPreferences => counted(clash(Urgency::Mild)),
            Self::StrongColorPreferences => {
                counted(clash(Urgency::Strong) && !clash(Urgency::Absolute))
            }
            Self::RepeatedDownfloat => counted(down_again(0) && !is_moved_down),
            Self::RepeatedUpfloat => counted(up_again(0)),
            Self::EarlierDownfloat => counted(down_again(1) && !is_moved_down),
            Self::EarlierUpfloat => counted(up_again(1)),
            Self::RepeatedDownfloatGap => by_score(down_again(0) && is_moved_down),
            Self::RepeatedUpfloatGap => by_score(up_again(0)),
            Self::EarlierDownfloatGap => by_score(down_again(1) && is_moved_down),
            Self::EarlierUpfloatGap => by_score(up_again(1)),
        }
    }
}

/// Whether the one of two absolute preferences that must give way gets a colour a third time.
fn runs_to_three(a: Preference, b: Preference) -> bool {
    if a.imbalance() == b.imbalance() {
        return a.repeated.is_some() && a.repeated == b.repeated;
    }
    let denied = if a.imbalance() < b.imbalance() { a } else { b };
    denied.repeated.is_some_and(|repeated| Some(!repeated) == denied.color)
}
