//! What the organiser chose for a tournament.

use jiff::civil::Date;

use super::{
    Action, NameStyle, PlaySetup, PlayState, Refusal, SchoolSettings, TeamSettings, Tournament,
};
use crate::{
    chess::{Color, Scale, Scoring, ScoringFault},
    patch::by_field,
    planner::Timing,
    standings::{TieBreak, prizes::PrizeList, teams},
};

/// Everything that the organiser chose, at set-up or since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub name: String,
    pub play: PlaySetup,
    /// Unknown until a first number is entered.
    pub scale: Option<Scale>,
    pub scoring: Scoring,
    pub tie_breaks: Vec<TieBreak>,
    pub team_tie_breaks: Vec<teams::TieBreak>,
    pub initial_color: Color,
    pub public_names: NameStyle,
    /// The last place that the public pages and the big screen show, or `None` for them all.
    pub public_places: Option<usize>,
    pub event: EventDetails,
    pub timing: Option<Timing>,
    pub schools: SchoolSettings,
    pub prizes: PrizeList,
    /// The number that its first board has in the hall.
    pub first_board: usize,
}

by_field!(Settings {
    name,
    play,
    scale,
    scoring,
    tie_breaks,
    team_tie_breaks,
    initial_color,
    public_names,
    public_places,
    event,
    timing,
    schools,
    prizes,
    first_board
});

/// What a rating officer needs to know. All of it is optional.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventDetails {
    /// The name of the event that the tournament is a section of, or empty.
    pub name: String,
    pub first_day: Option<Date>,
    pub last_day: Option<Date>,
    pub venue: String,
    pub arbiter: String,
    pub time_control: String,
    /// FIDE's three letters for the federation that the event is in.
    pub federation: String,
    /// Whether the players' ratings are FIDE's, and not national ones.
    pub has_fide_ratings: bool,
    pub ecf: EcfDetails,
}

/// What the ECF's results file needs besides. Text is empty where it is not known yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EcfDetails {
    pub event_code: String,
    /// It stands for each player who has no ECF code.
    pub club_code: String,
    /// How many files were sent before this one.
    pub corrections: u8,
    pub minutes: Option<u32>,
    pub seconds_per_move: u32,
    pub officer: String,
    /// An e-mail address, or a postal one on several lines.
    pub officer_address: String,
    pub treasurer: String,
    pub treasurer_address: String,
}

impl Settings {
    /// The usual settings for this way of playing.
    pub fn new(name: String, play: impl Into<PlaySetup>, initial_color: Color) -> Self {
        let play = play.into();
        Self {
            name,
            play,
            scale: None,
            scoring: Scoring::STANDARD,
            tie_breaks: play.current().rules().tie_breaks.to_vec(),
            team_tie_breaks: teams::TieBreak::DEFAULT.to_vec(),
            initial_color,
            public_names: NameStyle::Short,
            public_places: None,
            event: EventDetails::default(),
            timing: None,
            schools: SchoolSettings::default(),
            prizes: PrizeList::default(),
            first_board: 1,
        }
    }

    /// These settings, with those that set-up does not ask about taken from an earlier tournament.
    /// What belongs to that one alone, such as its dates, is left behind. Full names in public
    /// carry over only within a group, as other players may be children.
    pub fn like(self, last: &Self, is_same_group: bool) -> Self {
        let Self { name, play, scale, initial_color, timing, tie_breaks, public_names, .. } = self;
        let half_point_absences = last.play.options().swiss.half_point_absences;
        let is_same_format = play.format() == last.play.format();
        let ecf =
            EcfDetails { event_code: String::new(), corrections: 0, ..last.event.ecf.clone() };
        Self {
            name,
            play: play.with_options(|all| {
                all.swiss.half_point_absences = half_point_absences;
                let TeamSettings { rounds, has_return, boards, .. } = all.teams;
                all.teams =
                    TeamSettings { rounds, has_return, boards, ..last.play.options().teams };
            }),
            scale,
            initial_color,
            timing,
            public_names: if is_same_group { last.public_names } else { public_names },
            tie_breaks: if is_same_format { last.tie_breaks.clone() } else { tie_breaks },
            event: EventDetails {
                name: String::new(),
                first_day: None,
                last_day: None,
                ecf,
                ..last.event.clone()
            },
            first_board: 1,
            ..last.clone()
        }
    }

    /// What it is called away from its event, such as "Junior day: U9".
    pub fn title(&self) -> String {
        match self.event.name.as_str() {
            "" => self.name.clone(),
            event => format!("{event}: {}", self.name),
        }
    }

    /// The scale to work on: grades, until a number says otherwise.
    pub fn working_scale(&self) -> Scale {
        self.scale.unwrap_or(Scale::Grade)
    }

    /// Checks the points that differ from `old`'s. Any others may have come from a file.
    fn check_points(&self, old: &Self) -> Result<(), ScoringFault> {
        if self.scoring != old.scoring {
            self.scoring.check()?;
        }
        let [new, old] = [self, old].map(|it| it.play.options().teams.match_points);
        if new == old { Ok(()) } else { ScoringFault::check_results(new) }
    }
}

impl Tournament {
    /// Changes the settings as they stand now, so that what `edit` leaves alone stays. A new format
    /// brings its own tie-breaks, unless the same edit chooses some.
    pub fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) -> Result<Action, Refusal> {
        let (old, mut new) = (&self.settings, self.settings.clone());
        edit(&mut new);
        let is_new_format = new.play.format() != old.play.format();
        if is_new_format && !self.rounds.is_empty() {
            return Err(Refusal::FormatIsFixed);
        }
        new.check_points(old).map_err(Refusal::BadScoring)?;
        new.play.current().check(&old.play.options(), &new.scoring, self.rounds.len())?;
        let usual = new.play.current().rules().tie_breaks;
        if usual != self.rules().tie_breaks && new.tie_breaks == old.tie_breaks {
            new.tie_breaks = usual.to_vec();
        }
        let rounds = new.play.chosen_rounds();
        let only_rounds = new == Settings { play: old.play.with_rounds(rounds), ..old.clone() };
        let (public_names, public_places) = (new.public_names, new.public_places);
        let action = match &new {
            _ if only_rounds => Action::RoundsSet(rounds),
            new if *new == (Settings { public_names, public_places, ..old.clone() }) => {
                Action::PrivacyChanged
            }
            _ => Action::SettingsChanged,
        };
        let keeps_teams = self.rules().has_teams && new.play.current().rules().has_teams;
        self.settings = new;
        if is_new_format && !keeps_teams {
            self.start_new_format();
        }
        if let Some(way) = self.teams().filter(|way| !way.rounds.is_empty()) {
            way.require_teams()?;
        }
        let last = self.planned_rounds();
        self.absences.retain(|&(round, _), _| round <= last);
        Ok(action)
    }

    fn start_new_format(&mut self) {
        self.absences.clear();
        self.entries.values_mut().for_each(|entry| entry.team = None);
        self.state = PlayState::new(self.settings.play.current());
        if let Ok(way) = self.teams_mut() {
            way.place_by_school(&[]);
        }
    }

    /// Adds rounds, or takes away some that are not yet paired.
    pub fn set_rounds(&mut self, rounds: usize) -> Result<Action, Refusal> {
        if !self.rules().has_chosen_length() {
            return Err(Refusal::NotInThisFormat);
        }
        self.edit_settings(|new| new.play = new.play.with_rounds(rounds))
    }

    /// Takes on a change to the tournament whose playoff this is: to what the public may see, or to
    /// where it is in the hall.
    pub fn follow_main(&mut self, before: &Settings, after: &Settings) {
        if before.first_board != after.first_board {
            self.settings.first_board = after.first_board;
        }
        if before.public_names != after.public_names {
            self.settings.public_names = after.public_names;
        }
        if before.public_places != after.public_places {
            self.settings.public_places = after.public_places;
        }
    }

    /// Gives it another name.
    pub fn rename(&mut self, name: String) {
        self.settings.name = name;
    }

    /// Takes `scale` as its own if it has none yet.
    pub fn adopt_scale(&mut self, scale: Option<Scale>) {
        self.settings.scale = self.settings.scale.or(scale);
    }

    /// Puts the numbers that look as if they are on the other scale onto this tournament's.
    pub fn convert_ratings(&mut self) {
        let scale = self.settings.working_scale();
        for rating in self.entries.values_mut().filter_map(|entry| entry.rating.as_mut()) {
            *rating = rating.put_on(scale);
        }
        self.follow_ratings();
    }
}
