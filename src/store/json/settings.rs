//! A tournament's settings.

use anyhow::Result;
use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};

use super::Frozen;
use crate::{
    chess,
    pairing::swiss,
    planner, standings,
    tournament::{self, PlayOptions, PlaySetup, SwissSettings},
};

/// It holds every format's settings, whichever is in use.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    name: String,
    format: Format,
    rounds: usize,
    system: System,
    is_accelerated: bool,
    scale: Option<Scale>,
    scoring: Scoring,
    tie_breaks: Vec<String>,
    initial_color: Color,
    half_point_absences: usize,
    public_names: NameStyle,
    public_places: Option<usize>,
    event: EventDetails,
    drop_in: DropInSettings,
    timing: Option<Timing>,
    keizer: Option<KeizerSettings>,
    schools: Option<SchoolSettings>,
    prizes: Option<PrizeList>,
    first_board: Option<usize>,
    teams: Option<TeamSettings>,
    team_tie_breaks: Option<Vec<String>>,
}

structs! {
    Scoring: chess::Scoring {
        win: u32,
        draw: u32,
        loss: u32,
        forfeit_loss: u32,
        zero_point_bye: u32,
        pairing_bye: u32,
    }
    EventDetails: tournament::EventDetails {
        first_day: Option<Date>,
        last_day: Option<Date>,
        venue: String,
        arbiter: String,
        time_control: String,
        #[serde(default)]
        federation: String,
        #[serde(default)]
        has_fide_ratings: bool,
        #[serde(default = "no_ecf_details")]
        ecf: EcfDetails,
        #[serde(default)]
        name: String,
    }
    EcfDetails: tournament::EcfDetails {
        event_code: String,
        club_code: String,
        corrections: u8,
        minutes: Option<u32>,
        seconds_per_move: u32,
        officer: String,
        officer_address: String,
        treasurer: String,
        treasurer_address: String,
    }
    DropInSettings: tournament::DropInSettings {
        boards: Option<usize>,
        games_each: Option<usize>,
        day_ends_at: Option<Time>,
        last_game_minutes: usize,
        patience_minutes: usize,
        wants_close_match: bool,
        measure: Measure,
    }
    KeizerSettings: tournament::KeizerSettings {
        gap: usize,
        excused_limit: usize,
    }
    TeamSettings: tournament::TeamSettings {
        format: TeamFormat,
        rounds: usize,
        has_return: bool,
        boards: usize,
        black_boards: u32,
        primary: Unit,
        match_points: [u32; 3],
        bye: Option<[u32; 2]>,
        colors: ColorRules,
    }
    ColorRules: swiss::teams::Rules {
        preferences: Preferences,
        uses_secondary: bool,
    }
    SchoolSettings: tournament::SchoolSettings {
        word: SchoolWord,
        apart: Option<Strength>,
        counting: Counting,
        publicity: Publicity,
    }
    Counting: standings::schools::Counting {
        best: usize,
        min_players: usize,
    }
    PrizeList: standings::prizes::PrizeList {
        prizes: Vec<Prize>,
        one_each: bool,
    }
    Prize: standings::prizes::Prize {
        id: u32,
        terms: Terms,
        passed_over: Vec<Competitor>,
        chosen: Vec<Competitor>,
    }
    Terms: standings::prizes::Terms {
        name: String,
        places: usize,
        goes_to: GoesTo,
        section: Option<usize>,
        years: Vec<String>,
        label: Option<String>,
        rated_under: Option<u16>,
        unrated: bool,
    }
    Competitor: standings::Competitor {
        section: usize,
        player: u32,
    }
    Timing: planner::Timing {
        boards: Option<usize>,
        start: Time,
        round_minutes: usize,
        break_minutes: usize,
        lunch: Option<Lunch>,
    }
    Lunch: planner::Lunch {
        at: Time,
        minutes: usize,
    }
}

enums! {
    Format: tournament::Format {
        Swiss, RoundRobin, DoubleRoundRobin, DropIn, Knockout, DoubleElimination, Keizer,
        TeamMatch, TeamLeague, TeamSwiss
    }
    TeamFormat: tournament::TeamFormat { Match, League, Swiss }
    Unit: chess::teams::Unit { MatchPoints, GamePoints }
    Preferences: swiss::teams::Preferences { TypeA, TypeB, None }
    System: swiss::System { Dutch, Burstein, DoubleSwiss }
    Strength: swiss::club::Strength { Never, IfPossible }
    SchoolWord: tournament::SchoolWord { School, House, Club }
    Publicity: tournament::Publicity { Private, Totals, Players }
    GoesTo: standings::prizes::GoesTo { Players, Schools, Boards, Chosen }
    Scale: chess::Scale { Grade, Rating }
    Color: chess::Color { White, Black }
    NameStyle: tournament::NameStyle { Full, Short }
    Measure: standings::Measure { Points, Percentage { fewest_games: usize }, Best(games: usize) }
}

fn no_ecf_details() -> EcfDetails {
    Frozen::freeze(&tournament::EcfDetails::default())
}

impl Frozen<tournament::Settings> for Settings {
    fn freeze(settings: &tournament::Settings) -> Self {
        let PlayOptions { swiss, drop_in, keizer, teams } = settings.play.options();
        Self {
            name: settings.name.clone(),
            format: Frozen::freeze(&settings.play.format()),
            rounds: swiss.rounds,
            system: Frozen::freeze(&swiss.system),
            is_accelerated: swiss.is_accelerated,
            scale: Frozen::freeze(&settings.scale),
            scoring: Frozen::freeze(&settings.scoring),
            tie_breaks: settings.tie_breaks.iter().map(|each| each.code().into()).collect(),
            initial_color: Frozen::freeze(&settings.initial_color),
            half_point_absences: swiss.half_point_absences,
            public_names: Frozen::freeze(&settings.public_names),
            public_places: settings.public_places,
            event: Frozen::freeze(&settings.event),
            drop_in: Frozen::freeze(&drop_in),
            timing: Frozen::freeze(&settings.timing),
            keizer: Some(Frozen::freeze(&keizer)),
            schools: Some(Frozen::freeze(&settings.schools)),
            prizes: Some(Frozen::freeze(&settings.prizes)),
            first_board: Some(settings.first_board),
            teams: Some(Frozen::freeze(&teams)),
            team_tie_breaks: Some(
                settings.team_tie_breaks.iter().map(ToString::to_string).collect(),
            ),
        }
    }

    fn thaw(self) -> Result<tournament::Settings> {
        let swiss = SwissSettings {
            rounds: self.rounds,
            system: self.system.thaw()?,
            is_accelerated: self.is_accelerated,
            half_point_absences: self.half_point_absences,
        };
        let keizer = self.keizer.map(Frozen::thaw).transpose()?.unwrap_or_default();
        let teams = self.teams.map(Frozen::thaw).transpose()?.unwrap_or_default();
        let options = PlayOptions { swiss, drop_in: self.drop_in.thaw()?, keizer, teams };
        let team_tie_breaks = match self.team_tie_breaks {
            Some(codes) => codes.iter().map(|code| code.parse()).collect::<Result<_, _>>()?,
            None => standings::teams::TieBreak::DEFAULT.to_vec(),
        };
        Ok(tournament::Settings {
            name: self.name,
            play: PlaySetup::new(self.format.thaw()?, options),
            scale: self.scale.thaw()?,
            scoring: self.scoring.thaw()?,
            tie_breaks: self
                .tie_breaks
                .iter()
                .map(|code| code.parse())
                .collect::<Result<_, _>>()?,
            team_tie_breaks,
            initial_color: self.initial_color.thaw()?,
            public_names: self.public_names.thaw()?,
            public_places: self.public_places,
            event: self.event.thaw()?,
            timing: self.timing.thaw()?,
            first_board: self.first_board.unwrap_or(1),
            schools: self.schools.map(Frozen::thaw).transpose()?.unwrap_or_default(),
            prizes: self.prizes.map(Frozen::thaw).transpose()?.unwrap_or_default(),
        })
    }
}
