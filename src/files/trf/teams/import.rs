//! Makes a team tournament from a team event's document.

use std::collections::HashSet;

use jiff::civil::Date;

use super::{Document, PairingMethod, write};
use crate::{
    chess::{
        ByeKind, Color, EntryId, GameResult, Outcome, Seed,
        teams::{BoardResult, TeamId, TeamRound},
    },
    english::count,
    files::trf::import::{Imported, Importer, id, short_text},
    pairing::swiss::VirtualPoints,
    standings::teams::TieBreak,
    tournament::{
        self, Absence, Bye, Facts, Game, GameId, Match, MatchId, NextStep, Pairing, PairingId,
        PlayOptions, PlaySetup, PlayState, Reason, Round, Team, TeamFormat, TeamSettings,
        TeamState, Tournament, Unsound, suggested_rounds,
    },
};

/// Makes a tournament from a team event, which has no more players than one can hold.
pub fn import(document: &Document, today: Date) -> Result<Imported, Unsound> {
    let games = write::games(document);
    let mut common = Importer::of_players(&games);
    common.notes.splice(..0, document.guesses.iter().map(ToString::to_string));
    let name = |id| {
        let found = document.table.rows.iter().position(|row| row.id == id);
        let name = found.map(|seed| short_text(&document.teams[seed].name));
        name.filter(|name| !name.is_empty()).unwrap_or_else(|| id.to_string())
    };
    common.notes.extend(document.warnings.iter().map(|warning| warning.words(name)));
    let mut importer =
        TeamImporter { document, common, state: TeamState::default(), ids: Vec::new() };
    importer.teams();
    (1..=document.table.rounds()).for_each(|round| importer.round(round, today));
    importer.tie_breaks();
    importer.left_out();
    importer.finish()
}

struct TeamImporter<'a> {
    document: &'a Document,
    common: Importer<'a>,
    state: TeamState,
    /// By seed.
    ids: Vec<TeamId>,
}

impl TeamImporter<'_> {
    /// A squad's order is that of the ranking, so its players change places among themselves.
    fn teams(&mut self) {
        let facts = &mut self.common.facts;
        for (team, number) in self.document.teams.iter().zip(1..) {
            let key = TeamId(facts.new_id());
            let name = Some(short_text(&team.name)).filter(|name| !name.is_empty());
            let wanted = name.unwrap_or_else(|| format!("Team {number}"));
            let name = self.state.free_name(&wanted);
            if name != wanted {
                self.common
                    .notes
                    .push(format!("Two teams are called {wanted}, so one is now {name}."));
            }
            self.state.teams.insert(key, Team { name, number: Some(number) });
            self.ids.push(key);
            let mut slots = team.squad.clone();
            slots.sort_unstable();
            facts.status.ranked_by_hand |= slots != team.squad;
            for (slot, &player) in slots.into_iter().zip(&team.squad) {
                facts.ranking[slot] = id(Seed(player));
                facts.entries.entry(id(Seed(player))).and_modify(|entry| entry.team = Some(key));
            }
        }
    }

    fn round(&mut self, round: usize, today: Date) {
        let paired_on = self.common.round_date(round).unwrap_or(today);
        self.common.facts.rounds.insert(round, Round::published_on(paired_on));
        let (table, mut tables) = (&self.document.table, 1..);
        for team in table.seeds() {
            match &table[team].rounds[round - 1] {
                TeamRound::Match(found) if found.color == Color::White => {
                    self.seat(round, tables.next().unwrap_or_default(), [team, found.opponent]);
                }
                TeamRound::Match(_) | TeamRound::Bye(ByeKind::ZeroPoint) => {}
                &TeamRound::Bye(kind) => {
                    let bye = Bye { kind, reason: Reason::Imported };
                    self.state.byes.insert((round, self.ids[team.0]), bye);
                }
            }
        }
    }

    fn seat(&mut self, round: usize, table: usize, teams: [Seed; 2]) {
        let (settings, key) = (self.settings(), MatchId(self.common.facts.new_id()));
        let ids = teams.map(|team| self.ids[team.0]);
        self.state.matches.insert(key, Match::new(round, table, ids, Reason::Imported));
        let [first, second] = teams.map(|team| self.side(round, team));
        for (place, sides) in first.into_iter().zip(second).enumerate() {
            let board = (table - 1) * settings.boards + place + 1;
            let is_white = settings.color_on(place) == Color::White;
            match if is_white { sides } else { (sides.1, sides.0) } {
                ((Some(white), ours), (Some(black), theirs)) => {
                    self.game(round, board, [white, black], result(ours, theirs));
                }
                ((Some(alone), BoardResult::Forfeit { won: true } | BoardResult::Open), _)
                | (_, (Some(alone), BoardResult::Forfeit { won: true } | BoardResult::Open)) => {
                    let bye = Bye { kind: ByeKind::FullPoint, reason: Reason::Unopposed(board) };
                    self.common.facts.byes.insert((round, alone), bye);
                }
                _ => {}
            }
        }
    }

    /// Each board's player and result. A team that came, with no line-up given, sits in order.
    fn side(&self, round: usize, team: Seed) -> Vec<(Option<EntryId>, BoardResult)> {
        let Some(found) = self.document.table[team].rounds[round - 1].as_match() else {
            return Vec::new();
        };
        let mut line_up = self.document.line_ups.get(&(round, team)).cloned().unwrap_or_default();
        if !found.is_forfeited() && line_up.iter().all(Option::is_none) {
            line_up = self.document.teams[team.0].squad.iter().copied().map(Some).collect();
        }
        line_up.resize(found.boards.len(), None);
        let players = line_up.into_iter().map(|player| player.map(|index| id(Seed(index))));
        players.zip(found.boards.iter().copied()).collect()
    }

    fn game(&mut self, round: usize, board: usize, pair: [EntryId; 2], result: Option<GameResult>) {
        let is_unrated = pair
            .iter()
            .any(|it| self.document.players[it.0 as usize - 1].unrated_rounds.contains(&round));
        let facts = &mut self.common.facts;
        let games = vec![Game { result, is_unrated, ..Game::new(GameId(facts.new_id())) }];
        let key = PairingId(facts.new_id());
        facts.pairings.insert(key, Pairing::new(round, board, pair, games, Reason::LineUp));
    }

    fn settings(&self) -> TeamSettings {
        let Document { table, board_colors, format, total_rounds, .. } = self.document;
        let (scoring, usual) = (table.scoring, TeamSettings::default());
        let is_black = |board: &usize| board_colors[*board] != board_colors[0];
        let black_boards = (0..scoring.boards).filter(is_black).map(|board| 1 << board).sum();
        let is_usual = black_boards == usual.black_boards % (1 << scoring.boards);
        let unstated = if table.rounds() == 0 { suggested_rounds(table.rows.len()) } else { 0 };
        let mut settings = TeamSettings {
            format: TeamFormat::default(),
            rounds: total_rounds.unwrap_or(unstated).max(table.rounds()).max(1),
            has_return: *format == PairingMethod::AllPlayAll { cycles: 2 },
            boards: scoring.boards,
            black_boards: if is_usual { usual.black_boards } else { black_boards },
            primary: scoring.primary,
            match_points: [scoring.matches.win, scoring.matches.draw, scoring.matches.loss],
            bye: None,
            colors: if let PairingMethod::Swiss(rules) = format { *rules } else { usual.colors },
        };
        if settings.scoring(scoring.games) != scoring {
            settings.bye = Some([scoring.matches.pairing_bye, scoring.bye_game_points]);
        }
        settings
    }

    fn tie_breaks(&mut self) {
        let mut known: Vec<TieBreak> = Vec::new();
        for code in &self.document.tie_breaks {
            match code.parse() {
                Ok(tie_break) if known.contains(&tie_break) => {}
                Ok(tie_break) => known.push(tie_break),
                Err(_) => self.common.note_unknown_tie_break(code),
            }
        }
        known.truncate(TieBreak::MAX_CHOSEN);
        if known.is_empty() {
            self.common.note("No tie-breaks are given, so the usual ones apply. See Settings.");
        } else {
            self.common.facts.settings.team_tie_breaks = known;
        }
    }

    fn left_out(&mut self) {
        let document = self.document;
        if document.virtual_points != VirtualPoints::default() {
            self.common
                .note("The acceleration is left out, so later rounds are paired without it.");
        }
        if !document.forbidden.is_empty() {
            self.common.note("The forbidden matches are left out, so those teams may be paired.");
        }
        let scoring = document.requested_byes.iter().filter(|bye| bye.kind != ByeKind::ZeroPoint);
        if let byes @ 1.. = scoring.count() {
            self.common.note(format!(
                "A team that is away scores nothing here. Give the {} still to come their points \
                 once those rounds are paired.",
                count(byes, "bye")
            ));
        }
    }

    /// The facts so far, played in one of the team formats.
    fn tournament(&self, format: tournament::Format) -> Result<Tournament, Unsound> {
        let mut facts = self.common.facts.clone();
        let options = PlayOptions { teams: self.settings(), ..PlayOptions::default() };
        (facts.settings.play, facts.settings.tie_breaks) =
            (PlaySetup::new(format, options), vec![]);
        facts.state = PlayState::Teams(self.state.clone());
        facts.try_into()
    }

    fn finish(mut self) -> Result<Imported, Unsound> {
        self.common.owe_games_with_uneven_results();
        self.common.owe_earlier_games();
        let mut tournament = self.tournament(match (self.document.format, self.ids.len()) {
            (PairingMethod::Swiss(_), _) => tournament::Format::TeamSwiss,
            (PairingMethod::AllPlayAll { .. }, 2) => tournament::Format::TeamMatch,
            (PairingMethod::AllPlayAll { .. }, _) => tournament::Format::TeamLeague,
        })?;
        if tournament.teams().is_some_and(|way| !way.can_keep_to_schedule()) {
            self.common
                .note("The matches do not fit a league’s schedule, so it goes on as a Swiss.");
            tournament = self.tournament(tournament::Format::TeamSwiss)?;
        }
        let to_come = tournament.rounds().len() + 1..=tournament.planned_rounds();
        let has_an_end =
            self.document.total_rounds.is_some() || !tournament.rules().has_chosen_length();
        let is_over = has_an_end && tournament.next_step() == NextStep::Finish;
        let mut facts = Facts::from(tournament);
        facts.status.finished = is_over;
        let away: HashSet<_> =
            self.document.requested_byes.iter().map(|it| (it.round, it.player)).collect();
        for (round, team) in away.into_iter().filter(|(round, _)| to_come.contains(round)) {
            let squad = self.document.teams[team.0].squad.iter();
            facts.absences.extend(squad.map(|&it| ((round, id(Seed(it))), Absence::NoPoints)));
        }
        Ok(Imported { tournament: facts.try_into()?, notes: self.common.notes })
    }
}

fn result(white: BoardResult, black: BoardResult) -> Option<GameResult> {
    use BoardResult::{Forfeit, Open, Played};
    Some(match (white, black) {
        (Open, _) | (_, Open) => return None,
        (Played(Outcome::Win), _) => GameResult::Win(Color::White),
        (_, Played(Outcome::Win)) => GameResult::Win(Color::Black),
        (Played(Outcome::Draw), Played(Outcome::Draw)) => GameResult::Draw,
        (Played(Outcome::Draw), _) => GameResult::HalfOnly(Color::White),
        (_, Played(Outcome::Draw)) => GameResult::HalfOnly(Color::Black),
        (Forfeit { won: true }, _) => GameResult::ForfeitWin(Color::White),
        (_, Forfeit { won: true }) => GameResult::ForfeitWin(Color::Black),
        (Forfeit { .. }, Forfeit { .. }) => GameResult::DoubleForfeit,
        (Played(Outcome::Loss), _) | (_, Played(Outcome::Loss)) => GameResult::DoubleLoss,
    })
}
