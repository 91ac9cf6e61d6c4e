//! What a backup holds. Files of every version must open for good, so nothing here may be renamed
//! or removed, a new field must have a default, and nothing is shared with the rest of the program.
//!
//! Times are Unix seconds and points are tenths. Players are named by their ids.

use jiff::civil::{Date, Time};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use uuid::Uuid;

macro_rules! structs {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct $name { $($(#[$field_doc])* pub $field: $kind,)* }
    )*};
}

macro_rules! enums {
    ($($name:ident $variants:tt)*) => {$(
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name $variants
    )*};
}

/// The pairer's account of a decision, as ids and codes. It is shown, but play never depends on it.
pub type Explanation = Box<RawValue>;

structs! {
    Backup {
        made_at: i64,
        groups: Vec<Group>,
        tournaments: Vec<Tournament>,
    }
    Group {
        id: Uuid,
        /// Usernames are here only in a backup of a whole installation.
        owner: Option<String>,
        shared_with: Vec<String>,
        name: String,
        scale: Option<Scale>,
        members: Vec<Member>,
        avoids: Vec<GroupAvoid>,
        /// Since version 2.
        wording: Option<CertificateWording>,
        /// Since version 2. A PNG or a JPEG, in Base64.
        logo: Option<String>,
        /// Since version 2.
        public_token: Option<String>,
        /// Since version 2.
        journal: Option<Journal>,
    }
    Journal {
        has_ratings: bool,
        ratings_are_public: bool,
        seeding: Seeding,
        seasons: Vec<Season>,
        friendlies: Vec<Friendly>,
        notes: Vec<Note>,
        events: Vec<SectionedEvent>,
    }
    /// Each of its sections is a tournament that names it.
    SectionedEvent {
        id: Uuid,
        name: String,
        public_token: Option<String>,
        prizes: PrizeList,
        across: Across,
        has_overall: bool,
        shows_schools: bool,
    }
    Season {
        id: Uuid,
        name: String,
        first_day: Date,
        last_day: Date,
        best: Option<usize>,
    }
    /// A player who is not on the roster has been erased.
    Friendly {
        id: Uuid,
        number: u32,
        played_on: Date,
        white: Uuid,
        black: Uuid,
        white_rating: Option<u16>,
        black_rating: Option<u16>,
        winner: Option<Color>,
    }
    Note {
        member: Uuid,
        topic: Topic,
        text: String,
    }
    CertificateWording {
        title: String,
        message: String,
        signer: String,
    }
    Person {
        given_name: String,
        family_name: String,
        rating: Option<u16>,
        ecf_code: Option<String>,
        fide_id: Option<u64>,
        /// This and the year are since version 2.
        school: Option<String>,
        year: Option<String>,
    }
    Member {
        id: Uuid,
        person: Person,
        labels: Vec<String>,
        archived: bool,
    }
    GroupAvoid {
        id: Uuid,
        members: Vec<Uuid>,
        strength: Strength,
    }
    Tournament {
        id: Uuid,
        owner: Option<String>,
        group: Option<Uuid>,
        public_token: Option<String>,
        /// The id of the tournament that is its playoff.
        playoff: Option<Uuid>,
        in_season: bool,
        /// Since version 2. It is left out of the club ratings.
        #[serde(default)]
        is_unrated: bool,
        /// Since version 2. Its event, and the number that names it there.
        section: Option<(Uuid, usize)>,
        created_at: i64,
        play: Play,
    }
    Play {
        settings: Settings,
        status: Status,
        /// In ranking order.
        players: Vec<Player>,
        /// From round 1. In drop-in play, the days.
        rounds: Vec<Round>,
        pairings: Vec<Pairing>,
        byes: Vec<Bye>,
        absences: Vec<Absence>,
        avoids: Vec<Avoid>,
        adjusted_avoids: Vec<AdjustedAvoid>,
        in_the_room: Vec<Presence>,
        dismissed_calls: Vec<u32>,
        /// Since version 2.
        teams: Option<Teams>,
        /// Players, pairings, games, avoids, teams and matches take their ids from one series.
        last_id: u32,
    }
    Settings {
        name: String,
        format: Format,
        rounds: usize,
        scale: Option<Scale>,
        scoring: Scoring,
        /// FIDE's codes.
        tie_breaks: Vec<String>,
        initial_color: Color,
        half_point_absences: usize,
        public_names: NameStyle,
        /// Since version 2.
        public_places: Option<usize>,
        event: Event,
        system: System,
        baku: bool,
        drop_in: DropIn,
        timetable: Option<Timetable>,
        /// Since version 2.
        keizer: Option<Keizer>,
        /// Since version 2.
        schools: Option<Schools>,
        /// Since version 2.
        prizes: Option<PrizeList>,
        /// Since version 2.
        first_board: Option<usize>,
        /// Since version 2.
        teams: Option<TeamSettings>,
    }
    TeamSettings {
        rounds: usize,
        has_return: bool,
        boards: usize,
        /// One bit for each board, from the lowest: whether a match's first team has Black.
        black_boards: u32,
        primary: Unit,
        /// For a win, a draw and a loss.
        match_points: [u32; 3],
        /// Its match points and game points. With none, it is worth a drawn match.
        bye: Option<[u32; 2]>,
        preferences: Preferences,
        uses_secondary: bool,
        /// FIDE's codes.
        tie_breaks: Vec<String>,
    }
    Teams {
        teams: Vec<Team>,
        matches: Vec<Match>,
        byes: Vec<TeamBye>,
    }
    Team {
        id: u32,
        name: String,
        number: Option<usize>,
    }
    /// Its games are the pairings on its table's boards.
    Match {
        id: u32,
        round: usize,
        table: usize,
        teams: [u32; 2],
        reason: Reason,
        colors_swapped: bool,
        is_by_hand: [bool; 2],
    }
    TeamBye {
        round: usize,
        team: u32,
        kind: ByeKind,
        reason: Reason,
    }
    Schools {
        word: SchoolWord,
        apart: Option<Strength>,
        best: usize,
        min_players: usize,
        publicity: Publicity,
    }
    PrizeList {
        prizes: Vec<Prize>,
        one_each: bool,
    }
    Prize {
        id: u32,
        name: String,
        places: usize,
        goes_to: GoesTo,
        section: Option<usize>,
        years: Vec<String>,
        label: Option<String>,
        rated_under: Option<u16>,
        unrated: bool,
        /// This and the next name each player by their section and their id.
        passed_over: Vec<(usize, u32)>,
        chosen: Vec<(usize, u32)>,
    }
    Keizer {
        gap: usize,
        excused_limit: usize,
    }
    Scoring {
        win: u32,
        draw: u32,
        loss: u32,
        forfeit_loss: u32,
        zero_point_bye: u32,
        pairing_bye: u32,
    }
    Event {
        first_day: Option<Date>,
        last_day: Option<Date>,
        venue: String,
        arbiter: String,
        time_control: String,
        /// This and the rest are since version 2.
        #[serde(default)]
        federation: String,
        #[serde(default)]
        has_fide_ratings: bool,
        ecf: Option<EcfDetails>,
        #[serde(default)]
        name: String,
    }
    EcfDetails {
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
    Timetable {
        boards: Option<usize>,
        start: Time,
        round_minutes: usize,
        break_minutes: usize,
        lunch: Option<Lunch>,
    }
    Lunch {
        at: Time,
        minutes: usize,
    }
    DropIn {
        boards: Option<usize>,
        games_each: Option<usize>,
        day_ends_at: Option<Time>,
        last_game_minutes: usize,
        patience_minutes: usize,
        wants_close_match: bool,
        measure: Measure,
    }
    Status {
        finished: bool,
        ranked_by_hand: bool,
        register_saved_for: Option<usize>,
        paused_at: Option<i64>,
        seconds_paused: i64,
        countdown_ends_at: Option<i64>,
    }
    Player {
        id: u32,
        person: Person,
        member: Option<Uuid>,
        withdrawn: bool,
        virtual_points: Vec<u32>,
        former_ids: Vec<u32>,
        /// Since version 2.
        exclusion: Option<Exclusion>,
        /// Since version 2. Before that a player had their member's.
        labels: Option<Vec<String>>,
        /// Since version 2. The member that an erased player was.
        erased_member: Option<Uuid>,
        /// Since version 2. They have left for another section.
        #[serde(default)]
        has_moved: bool,
        /// Since version 2.
        team: Option<u32>,
    }
    Round {
        published: bool,
        paired_on: Date,
        notes: Explanation,
        dead_end: bool,
        /// Since version 2.
        #[serde(default)]
        is_out_of_date: bool,
    }
    Pairing {
        id: u32,
        round: usize,
        board: usize,
        white: u32,
        black: u32,
        games: Vec<Game>,
        reason: Reason,
        colors_swapped: bool,
        sitting: Option<Sitting>,
        /// In a knockout, who was sent through after a draw.
        through: Option<u32>,
    }
    Game {
        id: u32,
        result: Option<GameResult>,
        owed: bool,
        /// Since version 2. With none, it is the day of its round.
        played_on: Option<Date>,
        /// Since version 2.
        #[serde(default)]
        is_unrated: bool,
    }
    /// Only in drop-in play.
    Sitting {
        started_at: i64,
        ended_at: Option<i64>,
        guest: Option<u32>,
        unplayed: bool,
    }
    Bye {
        round: usize,
        player: u32,
        kind: ByeKind,
        reason: Reason,
    }
    Absence {
        round: usize,
        player: u32,
        kind: AbsenceKind,
    }
    Avoid {
        id: u32,
        players: Vec<u32>,
        strength: Strength,
    }
    /// With no strength, the group's entry is switched off in this tournament.
    AdjustedAvoid {
        group_avoid: Uuid,
        strength: Option<Strength>,
    }
    Presence {
        player: u32,
        ticket: i64,
        since: i64,
        on_break: bool,
        promised_to: Option<u32>,
        abandoned_with: Option<u32>,
    }
}

enums! {
    Scale { Grade, Rating }
    Strength { Never, IfPossible }
    Color { White, Black }
    SchoolWord { School, House, Club }
    Publicity { Private, Totals, Players }
    GoesTo { Players, Schools, Boards, Chosen }
    Across { BestOfAll, SumOfSections }
    NameStyle { Full, Short }
    Seeding { Official, Ungraded, Everyone }
    Topic { Private, Report, Season(Uuid) }
    System { Dutch, Burstein, DoubleSwiss }
    Format {
        Swiss, RoundRobin, DoubleRoundRobin, DropIn, Knockout, DoubleElimination, Keizer,
        TeamMatch, TeamLeague, TeamSwiss,
    }
    Unit { MatchPoints, GamePoints }
    Preferences { TypeA, TypeB, None }
    Measure { Points, Percentage { fewest_games: usize }, Best(usize) }
    GameResult { Win(Color), Draw, ForfeitWin(Color), DoubleForfeit, HalfOnly(Color), DoubleLoss }
    ByeKind { Pairing, FullPoint, HalfPoint, ZeroPoint }
    Exclusion { FromDraw, FromTable }
    AbsenceKind { HalfPoint, NoPoints, Owes, PlayingMakeUp, ClubDuty }
    Reason {
        Pairer(Explanation),
        Keizer(Explanation),
        Called(Explanation),
        Schedule,
        Bracket(usize),
        Imported,
        ByHand,
        Away,
        PlayingMakeUp,
        JoinedLater,
        GameNotPlayed,
        Settled(u32),
        MakeUp,
        Teams(Explanation),
        LineUp,
        Unopposed(usize),
        Reserve,
    }
}
