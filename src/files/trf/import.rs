//! Makes a tournament from a TRF, to be carried on here.

use crate::{chess::Row, files::trf::Player};
use std::{
    cmp::Reverse,
    collections::{BTreeSet, HashSet},
};

use jiff::civil::Date;

use super::{dates, matches, schedule};
use crate::{
    chess::{
        ByeKind, Cell, Codes, Color, Details, EntryId, GameResult, Outcome, Points, Scale, Seed,
        limits, tidy,
    },
    english::{count, list},
    files::trf::{self, Document},
    pairing::{swiss, swiss::club::Strength},
    standings::RankingMethod,
    tournament::{
        Absence, Avoid, AvoidId, Bye, Entry, EventDetails, Facts, Format, Game, GameId, Length,
        Pairing, PairingId, Reason, Round, Settings, SwissSettings, Tournament, Unsound,
        suggested_rounds,
    },
};

/// A tournament that was read from a TRF.
pub struct Imported {
    pub tournament: Tournament,
    /// Sentences: every guess, and whatever could not be kept.
    pub notes: Vec<String>,
}

/// Why a file cannot become a tournament.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    Unreadable(#[from] trf::Error),
    #[error(transparent)]
    Unsound(#[from] Unsound),
    #[error("it has {0} players, and a tournament can have at most {most}", most = limits::PLAYERS)]
    TooManyPlayers(usize),
}

/// Makes a tournament from a TRF of either kind, individual or team.
pub fn import_file(file: &[u8], today: Date) -> Result<Imported, ImportError> {
    match trf::read_any(file, None)? {
        trf::Event::Individual(document) => Ok(import(&document, today)?),
        trf::Event::Teams(it) if it.players.len() > limits::PLAYERS => {
            Err(ImportError::TooManyPlayers(it.players.len()))
        }
        trf::Event::Teams(document) => Ok(trf::teams::import::import(&document, today)?),
    }
}

/// Makes a tournament from a TRF. It fails only if the games cannot all have been played in its
/// format.
pub fn import(document: &Document, today: Date) -> Result<Imported, Unsound> {
    let mut importer = Importer::of_players(document);
    (1..=document.table.rounds()).for_each(|round| importer.round(round, today));
    if document.headers.is_keizer() {
        importer.keizer(today);
    } else if document.headers.system() == RankingMethod::RoundRobin {
        importer.all_play_all(today);
    } else {
        importer.swiss(today);
    }
    importer.tie_breaks();
    importer.forbidden_pairs(Tournament::try_from(importer.facts.clone())?.planned_rounds());
    let Importer { facts, notes, .. } = importer;
    let tournament = Tournament::try_from(facts)?;
    let last_round = match tournament.rules().length {
        Length::Chosen => document.total_rounds.and(Some(tournament.planned_rounds())),
        Length::Drawn => Some(tournament.planned_rounds()),
        Length::Open => document.total_rounds,
    };
    let is_over = last_round == Some(tournament.rounds().len())
        && tournament.games().all(|game| game.result.is_some());
    let mut facts = Facts::from(tournament);
    facts.status.finished = is_over && !facts.rounds.is_empty();
    Ok(Imported { tournament: facts.try_into()?, notes })
}

pub(super) struct Importer<'a> {
    document: &'a Document,
    pub facts: Facts,
    pub notes: Vec<String>,
}

impl<'a> Importer<'a> {
    /// Starts with the players and the event's details.
    pub fn of_players(document: &'a Document) -> Self {
        let name = Some(short_text(&document.headers.name)).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| "Imported tournament".into());
        let settings = Settings::new(name, Format::Swiss, document.initial_color);
        let notes = document.guesses.iter().map(ToString::to_string).collect();
        let mut importer = Importer { document, facts: Facts::new(settings), notes };
        importer.players();
        importer.event();
        importer.left_out();
        importer
    }

    /// Tells the organiser that a tie-break has been left out.
    pub fn note_unknown_tie_break(&mut self, code: &str) {
        self.note(format!("The tie-break “{}” is unknown, so is not used.", short_text(code)));
    }

    /// Tells the organiser something about the import.
    pub fn note(&mut self, sentence: impl Into<String>) {
        self.notes.push(sentence.into());
    }

    fn edit_swiss(&mut self, edit: impl FnOnce(&mut SwissSettings)) {
        let play = &mut self.facts.settings.play;
        *play = play.with_options(|all| edit(&mut all.swiss));
    }

    fn players(&mut self) {
        let Document { players, table, .. } = self.document;
        for (seed, player) in table.seeds().zip(players) {
            let code = player.national_code.as_deref();
            let ecf = code.and_then(|code| code.parse().ok());
            if let Some(code) = code.filter(|_| ecf.is_none()) {
                let start = player.start;
                self.note(format!(
                    "Player {start}’s code “{code}” is not an ECF code, so was left out."
                ));
            }
            let entry = Entry {
                has_moved: false,
                erased_member: None,
                team: None,
                name: player.name(),
                rating: table[seed].rating,
                codes: Codes { ecf, fide: player.fide_id },
                details: Details::new(
                    &short_text(player.school.as_deref().unwrap_or_default()),
                    "",
                    [],
                ),
                member: None,
                withdrawn: false,
                virtual_points: self.virtual_points(seed),
                former_ids: Vec::new(),
                exclusion: None,
            };
            let id = EntryId(self.facts.new_id());
            self.facts.entries.insert(id, entry);
            self.facts.ranking.push(id);
        }
        if !players.iter().zip(1..).all(|(player, place)| player.start == EntryId(place)) {
            self.note("Players are numbered afresh, from 1, in the file’s ranking order.");
        }
        let ratings = || table.rows.iter().map(|row| row.rating);
        self.facts.status.ranked_by_hand = !ratings().is_sorted_by_key(Reverse);
        self.facts.settings.scale = Scale::proposed_for(ratings().flatten());
        self.facts.settings.scoring = table.scoring;
    }

    fn virtual_points(&self, player: Seed) -> Vec<Points> {
        let points = |round| self.document.virtual_points.get(player, round);
        let last = (1..=limits::ROUNDS).rfind(|&round| points(round) != Points::ZERO);
        (1..=last.unwrap_or(0)).map(points).collect()
    }

    fn event(&mut self) {
        let headers = &self.document.headers;
        self.facts.settings.event = EventDetails {
            first_day: self.date(&headers.start_date),
            last_day: self.date(&headers.end_date),
            venue: short_text(&headers.venue),
            arbiter: short_text(&headers.arbiter),
            time_control: short_text(&headers.time_control),
            federation: short_text(&headers.federation),
            has_fide_ratings: self.goes_by_fide_ratings(),
            ..EventDetails::default()
        };
    }

    fn goes_by_fide_ratings(&self) -> bool {
        let Document { players, table, .. } = self.document;
        table.rows.iter().any(|row| row.rating.is_some())
            && table.rows.iter().zip(players).all(|(row, player)| row.rating == player.fide_rating)
    }

    /// Names whatever the file has that a report written from here will lack.
    fn left_out(&mut self) {
        let Document { headers, players, table, .. } = self.document;
        let details = players.iter().flat_map(|player| &player.unread_details);
        let details = list(details.collect::<BTreeSet<_>>());
        if !details.is_empty() {
            self.note(format!(
                "Each player’s {details} will not be stored, or be in a report written from here. \
                 Keep this file if a rating officer needs that."
            ));
        }
        let is_fide = self.goes_by_fide_ratings();
        let is_altered = |(row, player): (&Row, &Player)| match is_fide {
            true => player.national_rating.is_some(),
            false => player.fide_rating.is_some() || player.national_rating != row.rating,
        };
        if table.rows.iter().zip(players).any(is_altered) {
            let kind = if is_fide { "FIDE" } else { "national" };
            self.note(format!(
                "A player has one rating here: the one that the file ranks by. A report written \
                 from here gives it as a {kind} rating, and leaves out any other."
            ));
        }
        if !headers.unread_records.is_empty() {
            let records = list(&headers.unread_records);
            self.note(format!("Lines that start with {records} are not read, so were left out."));
        }
        let mut dated = headers.round_dates.iter().zip(1..).take(table.rounds());
        if dated.any(|(text, round)| !text.is_empty() && self.round_date(round).is_none()) {
            self.note("Some rounds’ dates are unclear, so were left out.");
        }
    }

    /// One outside the event's own days has its parts in some other order.
    pub fn round_date(&self, round: usize) -> Option<Date> {
        let event = &self.facts.settings.event;
        let days = event.first_day.unwrap_or(Date::MIN)..=event.last_day.unwrap_or(Date::MAX);
        let text = self.document.headers.round_dates.get(round - 1)?;
        dates::read_round_date(text).filter(|day| days.contains(day))
    }

    fn date(&mut self, text: &str) -> Option<Date> {
        let (reading, text) = (dates::read(text), short_text(text));
        match reading {
            Some(dates::Reading { date, is_ambiguous: true }) => {
                self.note(format!("“{text}” was taken as {}.", date.strftime("%-d %B %Y")));
            }
            None if !text.is_empty() => {
                self.note(format!("The date “{text}” is unclear, so was left out."))
            }
            _ => {}
        }
        reading.map(|reading| reading.date)
    }

    /// A TRF has no board numbers, so they follow the leaders' scores, as they would here.
    fn round(&mut self, round: usize, today: Date) {
        let (table, paired_on) = (&self.document.table, self.round_date(round).unwrap_or(today));
        self.facts.rounds.insert(round, Round::published_on(paired_on));
        let mut games = Vec::new();
        for seed in table.seeds() {
            let cell = table[seed].cells[round - 1];
            if let Cell::Bye(kind) = cell {
                self.facts.byes.insert((round, id(seed)), Bye { kind, reason: Reason::Imported });
            } else if let Some((black, Color::White)) = cell.scheduled() {
                games.push(([seed, black], result(cell, table[black].cells[round - 1])));
            }
        }
        let score = |seed: Seed| -> Points {
            table[seed].cells[..round - 1].iter().map(|&cell| table.scoring.points(cell)).sum()
        };
        games.sort_by_cached_key(|&([white, black], _)| {
            let scores = [score(white), score(black)];
            (Reverse((scores[0].max(scores[1]), scores[0] + scores[1])), white.min(black))
        });
        for ((players, result), board) in games.into_iter().zip(1..) {
            let is_unrated = players
                .iter()
                .any(|seed| self.document.players[seed.0].unrated_rounds.contains(&round));
            let games = vec![Game { result, is_unrated, ..Game::new(GameId(self.facts.new_id())) }];
            let pairing = Pairing::new(round, board, players.map(id), games, Reason::Imported);
            let key = PairingId(self.facts.new_id());
            self.facts.pairings.insert(key, pairing);
        }
    }

    fn all_play_all(&mut self, today: Date) {
        let rounds = self.document.total_rounds.unwrap_or(self.document.table.rounds());
        let requested = self.document.requested_byes.iter();
        let byes: Vec<_> = requested.map(|bye| ((bye.round, id(bye.player)), bye.kind)).collect();
        match schedule::complete(self.facts.clone(), &byes, rounds, today) {
            Some((facts, note)) => {
                self.facts = facts;
                self.notes.extend(note.map(String::from));
            }
            None => {
                self.note(
                    "The games do not fit an all-play-all’s schedule, so it goes on as a Swiss.",
                );
                self.swiss(today);
            }
        }
    }

    fn swiss(&mut self, today: Date) {
        let Document { table, total_rounds, requested_byes, .. } = self.document;
        let foreseen = requested_byes.iter().map(|bye| bye.round).fold(table.rounds(), usize::max);
        let rounds = total_rounds.unwrap_or_else(|| {
            let rounds = if foreseen == 0 { suggested_rounds(table.rows.len()) } else { foreseen };
            self.note(format!("The number of rounds is not given, and was taken as {rounds}."));
            rounds
        });
        self.edit_swiss(|swiss| swiss.rounds = rounds);
        self.owe_earlier_games();
        self.rounds_of_byes_alone(rounds, today);
        self.requested_byes(rounds);
        self.pairing_system();
    }

    fn keizer(&mut self, today: Date) {
        self.facts.settings.play = Format::Keizer.into();
        self.owe_games_with_uneven_results();
        self.owe_earlier_games();
        self.rounds_of_byes_alone(limits::ROUNDS, today);
        self.requested_byes(limits::ROUNDS);
    }

    fn pairing_system(&mut self) {
        let code = self.document.headers.type_code.as_str();
        match swiss::System::of_type_code(code) {
            swiss::System::Burstein => {
                self.edit_swiss(|swiss| swiss.system = swiss::System::Burstein)
            }
            swiss::System::DoubleSwiss => match matches::joined(&self.facts) {
                Some(joined) => self.facts = joined,
                None => self.go_on_without_matches(),
            },
            swiss::System::Dutch if code.is_empty() || code.starts_with("FIDE_DUTCH") => {}
            swiss::System::Dutch => {
                let code = short_text(code);
                self.note(format!(
                    "The file’s type is {code}. Here rounds are paired by the Dutch system."
                ));
            }
        }
    }

    fn go_on_without_matches(&mut self) {
        self.note("The rounds do not make two-game matches, so it goes on as a Dutch Swiss.");
        self.owe_games_with_uneven_results();
    }

    /// Makes each ½–0 or 0–0 an owed game, for a format that has no such result.
    pub fn owe_games_with_uneven_results(&mut self) {
        let games = self.facts.pairings.values_mut().flat_map(|pairing| &mut pairing.games);
        let uneven = games.filter(|game| game.result.is_some_and(GameResult::needs_a_match));
        let owed = uneven.map(|game| (game.result, game.owed) = (None, true)).count();
        if owed > 0 {
            let games = count(owed, "game");
            self.note(format!("This format has no ½–0 or 0–0, so {games} will be listed as owed."));
        }
    }

    /// A last round with no game reads as byes asked for ahead. With nobody left to pair, it is over.
    fn rounds_of_byes_alone(&mut self, rounds: usize, today: Date) {
        let (document, tournament) = (self.document, &mut self.facts);
        for round in tournament.rounds.len() + 1..=rounds {
            let byes = || document.requested_byes.iter().filter(|bye| bye.round == round);
            if byes().count() < document.players.len().max(1) {
                break;
            }
            tournament.rounds.insert(round, Round::published_on(today));
            let imported = |kind| Bye { kind, reason: Reason::Imported };
            tournament.byes.extend(byes().map(|bye| ((round, id(bye.player)), imported(bye.kind))));
            self.notes
                .push(format!("Everyone has a bye in round {round}, so it is taken as over."));
        }
    }

    fn requested_byes(&mut self, rounds: usize) {
        let (document, rules) = (self.document, self.facts.settings.play.current().rules());
        let to_come = self.facts.rounds.len() + 1..=rounds;
        for bye in document.requested_byes.iter().filter(|bye| to_come.contains(&bye.round)) {
            let absence = match bye.kind {
                ByeKind::ZeroPoint => Absence::NoPoints,
                ByeKind::HalfPoint => Absence::HalfPoint,
                ByeKind::FullPoint if rules.absences.contains(&Absence::ClubDuty) => {
                    Absence::ClubDuty
                }
                ByeKind::FullPoint | ByeKind::Pairing => {
                    self.note(format!(
                        "Player {} is to have a full point for round {}. That is entered as a \
                         half-point bye: change it once the round is paired.",
                        document.players[bye.player.0].start, bye.round
                    ));
                    Absence::HalfPoint
                }
            };
            self.facts.absences.insert((bye.round, id(bye.player)), absence);
        }
    }

    /// Makes each game with no result an owed one, unless it is in the last round.
    pub fn owe_earlier_games(&mut self) {
        let last = self.facts.rounds.len();
        let earlier = self.facts.pairings.values_mut().filter(|pairing| pairing.round < last);
        let open =
            earlier.flat_map(|pairing| &mut pairing.games).filter(|game| game.result.is_none());
        let owed = open.map(|game| game.owed = true).count();
        if owed > 0 {
            let games = count(owed, "game");
            self.note(format!(
                "With no result before round {last}, {games} will be listed as owed."
            ));
        }
    }

    fn tie_breaks(&mut self) {
        if self.facts.settings.play.current().rules().tie_breaks.is_empty() {
            return self.facts.settings.tie_breaks.clear();
        }
        let (mut known, unknown) = self.document.known_tie_breaks();
        let mut seen = HashSet::new();
        known.retain(|&tie_break| seen.insert(tie_break));
        unknown.into_iter().for_each(|code| self.note_unknown_tie_break(code));
        if known.is_empty() {
            self.note("No tie-breaks are given, so the usual ones apply. See Settings.");
            known = self.facts.settings.play.current().rules().tie_breaks.to_vec();
        }
        self.facts.settings.tie_breaks = known;
    }

    /// The avoid list has no rounds, so a bar holds throughout unless it has lapsed.
    fn forbidden_pairs(&mut self, rounds: usize) {
        let next = rounds.min(self.document.table.rounds() + 1);
        let bars = &self.document.forbidden;
        if bars.iter().any(|bar| *bar.rounds.start() > next || *bar.rounds.end() < rounds) {
            self.note(
                "A pair barred in only some rounds is on the avoid list for all that remain, \
                 unless the bar has lapsed.",
            );
        }
        let in_force = bars.iter().filter(|bar| *bar.rounds.end() >= next);
        for (first, second) in in_force.map(|bar| bar.players).collect::<BTreeSet<_>>() {
            let avoid = Avoid { players: vec![id(first), id(second)], strength: Strength::Never };
            let key = AvoidId(self.facts.new_id());
            self.facts.avoids.insert(key, avoid);
        }
    }
}

/// Players are the first to be given ids, in ranking order.
pub(super) fn id(player: Seed) -> EntryId {
    EntryId(player.0 as u32 + 1)
}

fn result(white: Cell, black: Cell) -> Option<GameResult> {
    Some(match (white, black) {
        (Cell::Played { outcome: white, .. }, Cell::Played { outcome: black, .. }) => {
            match (white, black) {
                (Outcome::Win, _) => GameResult::Win(Color::White),
                (_, Outcome::Win) => GameResult::Win(Color::Black),
                (Outcome::Draw, Outcome::Draw) => GameResult::Draw,
                (Outcome::Draw, Outcome::Loss) => GameResult::HalfOnly(Color::White),
                (Outcome::Loss, Outcome::Draw) => GameResult::HalfOnly(Color::Black),
                (Outcome::Loss, Outcome::Loss) => GameResult::DoubleLoss,
            }
        }
        (Cell::Forfeit { won: true, .. }, _) => GameResult::ForfeitWin(Color::White),
        (_, Cell::Forfeit { won: true, .. }) => GameResult::ForfeitWin(Color::Black),
        (Cell::Forfeit { .. }, _) => GameResult::DoubleForfeit,
        (Cell::Played { .. } | Cell::Open { .. } | Cell::Bye(_), _) => return None,
    })
}

pub(super) fn short_text(text: &str) -> String {
    tidy(&tidy(text).chars().take(limits::NAME_CHARACTERS).collect::<String>())
}
