//! A tournament as pages show it. The organiser's pages, the public ones and print share these.

mod bracket;
mod card;
mod crosstable;
mod drop_in;
mod keizer;
mod matches;
mod prizes;
mod round;
mod run;
mod schools;
mod sections;
mod standings;
mod team;
mod team_table;
mod timetable;
mod working;

use std::sync::LazyLock;

pub use bracket::{BracketPart, MatchLine};
pub use card::{Card, Now};
pub use crosstable::CrosstableView;
pub use drop_in::{DropInView, QueuedPlayer, RoomView};
use icu_collator::{CollatorBorrowed, options::CollatorOptions};
use jiff::{Timestamp, tz::TimeZone};
pub use matches::{MatchView, TeamRoundView};
pub use prizes::{Candidate, PrizeView, PrizesView, WinnerView};
pub use round::{BoardView, RoundView};
pub use run::Run;
pub use schools::SchoolsView;
pub use sections::{OverallRow, SectionView, Sections};
pub use standings::{StandingRow, StandingsView};
pub use team::{Fixture, TeamView};
pub use team_table::{TeamCrosstable, TeamRow, TeamTableView};
pub use timetable::TimetableView;
pub use working::anchor;

use super::paths;
use crate::{
    app::{Snapshot, Summary},
    chess::{EntryId, Scale, teams::TeamId},
    english::count,
    tournament::{
        Derived, Length, Moment, NameStyle, Names, NextStep, Note, PlaySettings, Reason,
        TeamResults, Teams, Tournament,
    },
    wording::{Sentence, points_words},
};

/// A tournament at one moment, with one style of names. Every page's parts are made from it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub tournament: &'a Tournament,
    pub derived: Derived<'a>,
    pub names: &'a Names,
    pub now: Moment,
    /// Places below this one are not to be shown.
    pub last_place: Option<usize>,
    /// Its first place is not the champion's, as a playoff decides that.
    pub has_playoff: bool,
}

/// A player's id, with the name to show.
#[derive(Clone)]
pub struct Player {
    pub id: EntryId,
    pub name: String,
}

/// A team's id, with its name.
#[derive(Clone)]
pub struct TeamName {
    pub id: TeamId,
    pub name: String,
}

impl<'a> View<'a> {
    /// The tournament now, with names in `style`.
    pub fn new(derived: Derived<'a>, style: NameStyle, now: Moment) -> Self {
        let (tournament, names) = (derived.tournament, derived.names(style));
        Self { tournament, derived, names, now, last_place: None, has_playoff: false }
    }

    /// With the names and the places that the organiser lets the public see.
    pub fn public(derived: Derived<'a>, now: Moment) -> Self {
        let settings = derived.tournament.settings();
        Self {
            last_place: settings.public_places,
            ..Self::new(derived, settings.public_names, now)
        }
    }

    /// The same, knowing whether a playoff follows.
    pub fn with_playoff_of(self, snapshot: &Snapshot) -> Self {
        Self { has_playoff: snapshot.playoff.is_some(), ..self }
    }

    /// One player, named in this view's style.
    pub fn player(&self, id: EntryId) -> Player {
        Player { id, name: self.names.of(id).to_owned() }
    }

    /// One team, with its name.
    pub fn team(&self, id: TeamId) -> TeamName {
        TeamName { id, name: self.names.team(id).to_owned() }
    }

    /// The tournament as one of teams, with their results. `None` unless teams play.
    pub fn teams(&self) -> Option<(&'a Teams, &'a TeamResults)> {
        self.tournament.teams().zip(self.derived.teams())
    }

    /// A stored reason in words, with this view's names.
    pub fn reason(&self, reason: &Reason) -> Vec<Sentence> {
        reason.sentences(self.names, self.tournament.rules())
    }

    /// A round's note in words, with this view's names.
    pub fn note(&self, note: &Note) -> Vec<Sentence> {
        note.sentences(&|id| self.names.of(id).to_owned(), self.names.school_word)
    }

    /// The players in the order of their names, for a list to pick from.
    pub fn alphabetical(&self, players: impl IntoIterator<Item = EntryId>) -> Vec<Player> {
        let mut players: Vec<_> = players.into_iter().map(|id| self.player(id)).collect();
        sort_by_name(&mut players, |player| &player.name);
        players
    }

    /// All who are entered, withdrawn or not, by name.
    pub fn everyone(&self) -> Vec<Player> {
        let sort = || {
            let players = self.alphabetical(self.tournament.ranking().iter().copied());
            players.iter().map(|player| player.id).collect()
        };
        self.names.in_order(sort).iter().map(|&id| self.player(id)).collect()
    }

    /// Whether it has finished, or has nothing left to do but that.
    pub fn is_played_out(&self) -> bool {
        matches!(self.derived.progress().next_step, NextStep::Finish | NextStep::Finished)
    }

    /// What a player's turns are numbered by.
    pub fn unit(&self) -> &'static str {
        if self.tournament.rules().counts_games() || self.tournament.rules().has_matches() {
            "Game"
        } else {
            "Round"
        }
    }

    /// "Round 3 of 7 · 4 of 14 boards still playing". It never mentions a draft.
    pub fn progress(&self) -> String {
        let tournament = self.tournament;
        if let Some(drop_in) = tournament.drop_in() {
            return self.drop_in_progress(drop_in);
        }
        let play = self.derived.progress();
        let (round, rounds) = (play.round, play.planned_rounds);
        if tournament.status().finished {
            return format!("Finished after {}", count(round, "round"));
        }
        let is_open_ended = tournament.rules().length == Length::Open;
        if round == 0 {
            let players = match tournament.teams() {
                Some(way) => count(way.state().teams.len(), "team"),
                None => count(tournament.entries().len(), "player"),
            };
            let length =
                or_blank((!is_open_ended).then(|| format!(" · {}", count(rounds, "round"))));
            return format!("Not started · {players}{length}");
        }
        let (playing, boards) = (play.boards_still_playing, count(play.boards_in_round, "board"));
        let state = match (playing, play.next_step) {
            (0, NextStep::EnterResults) if play.unfinished.is_empty() => {
                "a draw to settle".to_owned()
            }
            (0, NextStep::EnterResults) => "an earlier result is missing".to_owned(),
            (0, _) if play.owed.iter().any(|game| game.round == round) => {
                "done, but for make-up games".to_owned()
            }
            (0, _) => "all results in".to_owned(),
            _ => format!("{playing} of {boards} still playing"),
        };
        let length = or_blank((!is_open_ended).then(|| format!(" of {rounds}")));
        format!("Round {round}{length} · {state}")
    }
}

/// A line in a list of tournaments, or of events.
pub struct TournamentCard {
    pub url: String,
    pub name: String,
    pub group: Option<String>,
    pub state: String,
    pub details: String,
    pub finished: bool,
}

impl From<Summary> for TournamentCard {
    fn from(summary: Summary) -> Self {
        let Summary { settings, published_rounds, finished, .. } = summary;
        let state = match published_rounds {
            _ if finished => "Finished".to_owned(),
            0 => "Not started".to_owned(),
            round => match settings.play.current() {
                PlaySettings::Swiss(swiss) => format!("Round {round} of {}", swiss.rounds),
                PlaySettings::Keizer(_) | PlaySettings::Teams(_) => format!("Round {round}"),
                PlaySettings::RoundRobin(_)
                | PlaySettings::Knockout(_)
                | PlaySettings::DropIn(_) => "In play".to_owned(),
            },
        };
        let (players, since) = (count(summary.players, "player"), day(summary.created_at));
        Self {
            url: paths::tournament(summary.version.id).to_string(),
            details: format!("{} · {players} · {since}", settings.play.format().name()),
            name: settings.name,
            group: summary.group.map(|(_, name)| name),
            state,
            finished,
        }
    }
}

impl TournamentCard {
    /// The line for a tournament on its own, or for all the sections of one event.
    pub fn of(mut together: Vec<Summary>) -> Self {
        let Some(event) = together[0].event else { return together.remove(0).into() };
        let finished = together.iter().all(|section| section.finished);
        let has_started = together.iter().any(|section| section.published_rounds > 0);
        let state = if finished {
            "Finished"
        } else if has_started {
            "In play"
        } else {
            "Not started"
        };
        let (sections, first) = (count(together.len(), "section"), together.remove(0));
        Self {
            url: paths::event(event).to_string(),
            details: format!("{sections} · {}", day(first.created_at)),
            name: first.settings.event.name,
            group: first.group.map(|(_, name)| name),
            state: state.into(),
            finished,
        }
    }
}

/// Each tournament alone, but an event's sections together, in the place of the first.
pub fn by_event(all: Vec<Summary>) -> Vec<Vec<Summary>> {
    let mut lines: Vec<Vec<Summary>> = Vec::new();
    for summary in all {
        match summary
            .event
            .and_then(|event| lines.iter_mut().find(|line| line[0].event == Some(event)))
        {
            Some(sections) => sections.push(summary),
            None => lines.push(vec![summary]),
        }
    }
    lines
}

/// Puts "Émile" between "Ella" and "Eva", not after "Zoe".
pub fn sort_by_name<T>(items: &mut [T], name: impl Fn(&T) -> &str) {
    static COLLATOR: LazyLock<Option<CollatorBorrowed<'static>>> = LazyLock::new(|| {
        CollatorBorrowed::try_new(Default::default(), CollatorOptions::default()).ok()
    });
    items.sort_by_cached_key(|item| {
        let Some(collator) = &*COLLATOR else { return name(item).into() };
        let mut key = Vec::with_capacity(2 * name(item).len());
        let Ok(()) = collator.write_sort_key_to(name(item), &mut key);
        key
    });
}

/// The heading for the numbers beside names.
pub fn scale_name(scale: Option<Scale>) -> &'static str {
    match scale {
        Some(Scale::Rating) => "Rating",
        Some(Scale::Grade) | None => "Grade",
    }
}

/// Empty for `None`.
pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A timestamp's local date, such as "3 Sep 2026".
pub fn day(seconds: i64) -> String {
    local(seconds, "%-d %b %Y")
}

/// A timestamp's local day and time, such as "3 Sep, 14:05".
pub fn moment(seconds: i64) -> String {
    local(seconds, "%-d %b, %H:%M")
}

fn local(seconds: i64, format: &str) -> String {
    let time =
        Timestamp::from_second(seconds).unwrap_or_default().to_zoned_datetime(TimeZone::system());
    time.strftime(format).to_string()
}
