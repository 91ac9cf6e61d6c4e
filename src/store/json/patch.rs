//! The patches that Undo reverses.

use anyhow::Result;
use base64::{Engine, engine::general_purpose::STANDARD};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::{
    Changed, Frozen,
    journal::JournalPatch,
    settings::{Color, Scale, Settings, Strength},
};
use crate::{
    chess, event, group,
    patch::{self, changed},
    store::{changes, events, headers},
    tournament::{self, Note, Reason, RoomPatch},
};

type Rows<K, V> = Vec<(K, Changed<Option<V>>)>;
type Seat = (usize, u32);

structs! {
    ChangePatch: changes::ChangePatch {
        tournaments: Vec<TournamentChange>,
        groups: Vec<GroupChange>,
    }
    TournamentChange: changes::TournamentChange {
        id: Uuid,
        header: Option<Changed<Header>>,
        facts: Patch,
    }
    GroupChange: changes::GroupChange {
        id: Uuid,
        header: Option<Changed<GroupHeader>>,
        facts: GroupPatch,
    }
    Header: headers::Header {
        group: Option<Uuid>,
        share_token: Option<String>,
        helper_link: Option<HelperLink>,
        playoff: Option<Uuid>,
        in_season: bool,
        #[serde(default)]
        is_unrated: bool,
        section: Option<SectionKey>,
        deleted_at: Option<i64>,
    }
    SectionKey: event::SectionKey {
        event: Uuid,
        number: usize,
    }
    HelperLink: headers::HelperLink {
        token_hash: Vec<u8>,
        expires_at: i64,
        made_by: Option<i64>,
        #[serde(default)]
        runs_room: bool,
    }
    EventHelperLink: events::EventHelperLink {
        event: Uuid,
        sections: Vec<usize>,
        link: HelperLink,
    }
    GroupHeader: headers::GroupHeader {
        shared_with: Vec<i64>,
        helper_links: Vec<EventHelperLink>,
        share_token: Option<String>,
        deleted_at: Option<i64>,
    }
    GroupPatch: group::GroupPatch {
        name: Option<Changed<String>>,
        scale: Option<Changed<Option<Scale>>>,
        members: Rows<usize, Member>,
        avoids: Rows<usize, GroupAvoid>,
        wording: Option<Changed<CertificateWording>>,
        logo: Option<Changed<Option<String>>>,
        journal: Option<JournalPatch>,
    }
    CertificateWording: group::CertificateWording {
        title: String,
        message: String,
        signer: String,
    }
    Member: group::Member {
        id: Uuid,
        name: Name,
        rating: Option<u16>,
        codes: Codes,
        details: Details,
        archived: bool,
    }
    GroupAvoid: tournament::GroupAvoid {
        id: Uuid,
        members: Vec<Uuid>,
        strength: Strength,
    }
    Entry: tournament::Entry {
        name: Name,
        rating: Option<u16>,
        codes: Codes,
        #[serde(default = "no_details")]
        details: Details,
        member: Option<Uuid>,
        withdrawn: bool,
        #[serde(default)]
        has_moved: bool,
        virtual_points: Vec<u32>,
        former_ids: Vec<u32>,
        exclusion: Option<Exclusion>,
        erased_member: Option<Uuid>,
        team: Option<u32>,
    }
    TeamPatch: tournament::TeamPatch {
        teams: Rows<u32, Team>,
        matches: Rows<u32, Match>,
        byes: Rows<(usize, u32), Bye>,
    }
    Team: tournament::Team {
        name: String,
        number: Option<usize>,
    }
    Match: tournament::Match {
        round: usize,
        table: usize,
        teams: [u32; 2],
        reason: Reason,
        colors_swapped: bool,
        is_by_hand: [bool; 2],
    }
    Details: chess::Details {
        school: Option<String>,
        year: Option<String>,
        labels: Vec<String>,
    }
    Codes: chess::Codes {
        ecf: Option<String>,
        fide: Option<u64>,
    }
    Round: tournament::Round {
        published: bool,
        paired_on: Date,
        notes: Vec<Note>,
        dead_end: bool,
        #[serde(default)]
        is_out_of_date: bool,
    }
    Pairing: tournament::Pairing {
        round: usize,
        board: usize,
        white: u32,
        black: u32,
        games: Vec<Game>,
        reason: Reason,
        colors_swapped: bool,
        #[serde(rename = "sitting")]
        occupancy: Option<Occupancy>,
        through: Option<u32>,
    }
    Game: tournament::Game {
        id: u32,
        result: Option<GameResult>,
        owed: bool,
        played_on: Option<Date>,
        #[serde(default)]
        is_unrated: bool,
    }
    Occupancy: tournament::Occupancy {
        started_at: i64,
        ended_at: Option<i64>,
        guest: Option<u32>,
        unplayed: bool,
    }
    Bye: tournament::Bye {
        kind: ByeKind,
        reason: Reason,
    }
    Avoid: tournament::Avoid {
        players: Vec<u32>,
        strength: Strength,
    }
    Adjustment: tournament::Adjustment {
        strength: Option<Strength>,
    }
    Presence: tournament::Presence {
        ticket: i64,
        since: i64,
        on_break: bool,
        promised_to: Option<u32>,
        abandoned_with: Option<u32>,
    }
    WaitingClock: tournament::WaitingClock {
        paused_at: Option<i64>,
        seconds_paused: i64,
    }
    Stage: tournament::Stage {
        rounds: usize,
        has_draft: bool,
        finished: bool,
    }
}

enums! {
    ByeKind: chess::ByeKind { Pairing, FullPoint, HalfPoint, ZeroPoint }
    Exclusion: tournament::Exclusion { FromDraw, FromTable }
    Absence: tournament::Absence { HalfPoint, NoPoints, Owes, PlayingMakeUp, ClubDuty }
    GameResult: chess::GameResult {
        Win(color: Color), Draw, ForfeitWin(color: Color), DoubleForfeit, HalfOnly(color: Color),
        DoubleLoss
    }
}

#[derive(Serialize, Deserialize)]
struct Name {
    given: String,
    family: String,
}

impl Frozen<chess::Name> for Name {
    fn freeze(name: &chess::Name) -> Self {
        Self { given: name.given().into(), family: name.family().into() }
    }

    fn thaw(self) -> Result<chess::Name> {
        Ok(chess::Name::new(&self.given, &self.family)?)
    }
}

impl Frozen<chess::EcfCode> for String {
    fn freeze(code: &chess::EcfCode) -> Self {
        code.to_string()
    }

    fn thaw(self) -> Result<chess::EcfCode> {
        Ok(self.parse()?)
    }
}

fn no_details() -> Details {
    Frozen::freeze(&chess::Details::default())
}

impl Frozen<chess::Year> for String {
    fn freeze(year: &chess::Year) -> Self {
        year.to_string()
    }

    fn thaw(self) -> Result<chess::Year> {
        self.try_into().map_err(anyhow::Error::msg)
    }
}

/// The status together with the clock of drop-in play. Only the fields that differ matter.
#[derive(Serialize, Deserialize)]
struct Status {
    finished: bool,
    ranked_by_hand: bool,
    register_saved_for: Option<usize>,
    clock: WaitingClock,
    countdown_ends_at: Option<i64>,
}

type StatusAndClock = (tournament::Status, tournament::WaitingClock);

impl Frozen<StatusAndClock> for Status {
    fn freeze((status, clock): &StatusAndClock) -> Self {
        let tournament::Status { finished, ranked_by_hand, register_saved_for, countdown_ends_at } =
            *status;
        let clock = Frozen::freeze(clock);
        Self { finished, ranked_by_hand, register_saved_for, clock, countdown_ends_at }
    }

    fn thaw(self) -> Result<StatusAndClock> {
        let Self { finished, ranked_by_hand, register_saved_for, clock, countdown_ends_at } = self;
        let status =
            tournament::Status { finished, ranked_by_hand, register_saved_for, countdown_ends_at };
        Ok((status, clock.thaw()?))
    }
}

#[derive(Serialize, Deserialize)]
struct Patch {
    settings: Option<Changed<Settings>>,
    status: Option<Changed<Status>>,
    ranking: Option<Changed<Vec<u32>>>,
    entries: Rows<u32, Entry>,
    rounds: Rows<usize, Round>,
    pairings: Rows<u32, Pairing>,
    byes: Rows<Seat, Bye>,
    absences: Rows<Seat, Absence>,
    avoids: Rows<u32, Avoid>,
    adjusted_avoids: Rows<Uuid, Adjustment>,
    presence: Rows<u32, Presence>,
    dismissed_calls: Option<Changed<Vec<u32>>>,
    teams: Option<TeamPatch>,
    stage: Option<Stage>,
}

fn sides<T: Copy + Default>(change: &Option<patch::Changed<T>>) -> [T; 2] {
    change.as_ref().map(|change| [change.before, change.after]).unwrap_or_default()
}

impl Frozen<tournament::Patch> for Patch {
    fn freeze(patch: &tournament::Patch) -> Self {
        let (status, clock) = (sides(&patch.status), sides(&patch.room.clock));
        Self {
            settings: Frozen::freeze(&patch.settings),
            status: Frozen::freeze(&changed(&(status[0], clock[0]), &(status[1], clock[1]))),
            ranking: Frozen::freeze(&patch.ranking),
            entries: Frozen::freeze(&patch.entries),
            rounds: Frozen::freeze(&patch.rounds),
            pairings: Frozen::freeze(&patch.pairings),
            byes: Frozen::freeze(&patch.byes),
            absences: Frozen::freeze(&patch.absences),
            avoids: Frozen::freeze(&patch.avoids),
            adjusted_avoids: Frozen::freeze(&patch.adjusted_avoids),
            presence: Frozen::freeze(&patch.room.presence),
            dismissed_calls: Frozen::freeze(&patch.room.dismissed_calls),
            teams: Some(Frozen::freeze(&patch.teams)),
            stage: Frozen::freeze(&patch.stage),
        }
    }

    fn thaw(self) -> Result<tournament::Patch> {
        let [before, after]: [StatusAndClock; 2] = sides(&self.status.thaw()?);
        Ok(tournament::Patch {
            settings: self.settings.thaw()?,
            status: changed(&before.0, &after.0),
            ranking: self.ranking.thaw()?,
            entries: self.entries.thaw()?,
            rounds: self.rounds.thaw()?,
            pairings: self.pairings.thaw()?,
            byes: self.byes.thaw()?,
            absences: self.absences.thaw()?,
            avoids: self.avoids.thaw()?,
            adjusted_avoids: self.adjusted_avoids.thaw()?,
            room: RoomPatch {
                clock: changed(&before.1, &after.1),
                presence: self.presence.thaw()?,
                dismissed_calls: self.dismissed_calls.thaw()?,
            },
            teams: self.teams.map(Frozen::thaw).transpose()?.unwrap_or_default(),
            stage: self.stage.thaw()?,
        })
    }
}

/// In Base64.
impl Frozen<group::Logo> for String {
    fn freeze(logo: &group::Logo) -> Self {
        STANDARD.encode(logo.bytes())
    }

    fn thaw(self) -> Result<group::Logo> {
        Ok(group::Logo::new(&STANDARD.decode(self)?)?)
    }
}
