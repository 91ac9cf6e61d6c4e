//! The formats on offer, and the settings that go with each.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    PlaySettings, Rules,
    drop_in::DropInSettings,
    keizer::KeizerSettings,
    knockout::KnockoutSettings,
    round_robin::RoundRobinSettings,
    swiss::SwissSettings,
    teams::{TeamFormat, TeamSettings},
};

/// What the organiser chooses at set-up: a way of playing, or one variety of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    Swiss,
    RoundRobin,
    DoubleRoundRobin,
    DropIn,
    Keizer,
    Knockout,
    DoubleElimination,
    TeamMatch,
    TeamLeague,
    TeamSwiss,
}

/// The settings of every way of playing side by side, as forms and files have them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayOptions {
    pub swiss: SwissSettings,
    pub drop_in: DropInSettings,
    pub keizer: KeizerSettings,
    /// Its `format` means nothing here.
    pub teams: TeamSettings,
}

/// How a tournament is played. What was chosen for other formats is set aside, where no rule can
/// read it, and comes back if the format does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaySetup {
    current: PlaySettings,
    set_aside: PlayOptions,
}

impl Format {
    /// Every format, in the order in which they are offered.
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Whether it is teams that play.
    pub fn has_teams(self) -> bool {
        self.rules().has_teams
    }

    /// Its rules with the usual settings, for before there is a tournament to ask.
    pub fn rules(self) -> Rules {
        PlaySetup::from(self).current().rules()
    }
}

impl PlaySetup {
    /// Plays in `format`, with its part of the `options`.
    pub fn new(format: Format, mut options: PlayOptions) -> Self {
        let round_robin = |cycles| PlaySettings::RoundRobin(RoundRobinSettings { cycles });
        let knockout = |lives| PlaySettings::Knockout(KnockoutSettings { lives });
        let mut teams = |format| {
            PlaySettings::Teams(TeamSettings { format, ..std::mem::take(&mut options.teams) })
        };
        let current = match format {
            Format::Swiss => PlaySettings::Swiss(std::mem::take(&mut options.swiss)),
            Format::RoundRobin => round_robin(1),
            Format::DoubleRoundRobin => round_robin(2),
            Format::DropIn => PlaySettings::DropIn(std::mem::take(&mut options.drop_in)),
            Format::Keizer => PlaySettings::Keizer(std::mem::take(&mut options.keizer)),
            Format::Knockout => knockout(1),
            Format::DoubleElimination => knockout(2),
            Format::TeamMatch => teams(TeamFormat::Match),
            Format::TeamLeague => teams(TeamFormat::League),
            Format::TeamSwiss => teams(TeamFormat::Swiss),
        };
        Self { current, set_aside: options }
    }

    /// The settings of the way in which it is played.
    pub fn current(&self) -> &PlaySettings {
        &self.current
    }

    pub(super) fn current_mut(&mut self) -> &mut PlaySettings {
        &mut self.current
    }

    /// The format that the organiser chose.
    pub fn format(&self) -> Format {
        match self.current {
            PlaySettings::Swiss(_) => Format::Swiss,
            PlaySettings::RoundRobin(RoundRobinSettings { cycles: 1 }) => Format::RoundRobin,
            PlaySettings::RoundRobin(_) => Format::DoubleRoundRobin,
            PlaySettings::Knockout(KnockoutSettings { lives: 1 }) => Format::Knockout,
            PlaySettings::Knockout(_) => Format::DoubleElimination,
            PlaySettings::DropIn(_) => Format::DropIn,
            PlaySettings::Keizer(_) => Format::Keizer,
            PlaySettings::Teams(teams) => match teams.format {
                TeamFormat::Match => Format::TeamMatch,
                TeamFormat::League => Format::TeamLeague,
                TeamFormat::Swiss => Format::TeamSwiss,
            },
        }
    }

    /// The settings in use together with those set aside, to fill a form or a file.
    pub fn options(&self) -> PlayOptions {
        match self.current {
            PlaySettings::Swiss(swiss) => PlayOptions { swiss, ..self.set_aside },
            PlaySettings::DropIn(drop_in) => PlayOptions { drop_in, ..self.set_aside },
            PlaySettings::Keizer(keizer) => PlayOptions { keizer, ..self.set_aside },
            PlaySettings::Teams(teams) => {
                let teams = TeamSettings { format: TeamFormat::default(), ..teams };
                PlayOptions { teams, ..self.set_aside }
            }
            PlaySettings::RoundRobin(_) | PlaySettings::Knockout(_) => self.set_aside,
        }
    }

    /// The number of rounds that was chosen, whether or not the format has a use for it.
    pub fn chosen_rounds(&self) -> usize {
        match self.current {
            PlaySettings::Teams(teams) => teams.rounds,
            _ => self.options().swiss.rounds,
        }
    }

    /// Enough rounds for a Swiss of so many players, or of the teams that they make.
    pub fn usual_rounds(&self, players: usize) -> usize {
        let in_a_team =
            if let PlaySettings::Teams(teams) = self.current { teams.boards } else { 1 };
        SwissSettings::for_field(players / in_a_team).rounds
    }

    /// The same with another number of rounds chosen.
    pub fn with_rounds(&self, rounds: usize) -> Self {
        let has_teams = self.current.rules().has_teams;
        self.with_options(|all| {
            *(if has_teams { &mut all.teams.rounds } else { &mut all.swiss.rounds }) = rounds
        })
    }

    /// The same options in another format.
    pub fn with_format(&self, format: Format) -> Self {
        Self::new(format, self.options())
    }

    /// The same format with its options edited.
    pub fn with_options(&self, edit: impl FnOnce(&mut PlayOptions)) -> Self {
        let mut options = self.options();
        edit(&mut options);
        Self::new(self.format(), options)
    }
}

impl From<Format> for PlaySetup {
    fn from(format: Format) -> Self {
        Self::new(format, PlayOptions::default())
    }
}
