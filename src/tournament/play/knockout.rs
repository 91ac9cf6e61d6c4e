//! Knockout and double elimination: each game is made as soon as both its players are known.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{Columns, Length, Pairer, Period, RanksBy, Rules, Unpair, WayOfPlaying};
use crate::{
    chess::{Crosstable, EntryId, GameResult},
    pairing::knockout::{self, Match},
    standings::Standings,
    tournament::{
        Action, Game, GameId, GameView, MissedRounds, Moment, NextStep, Pairing, PairingId, Reason,
        Refusal, Report, Round,
    },
};

way_of_playing! {
    /// A tournament that is played as a knockout or a double elimination.
    Knockout, KnockoutSettings
}

/// What the organiser chooses for a knockout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KnockoutSettings {
    /// How many losses put a player out: one or two.
    pub lives: usize,
}

pub(super) const RULES: Rules = Rules {
    period: Period::Round,
    games_per_round: 1,
    length: Length::Drawn,
    ranks_by: RanksBy::Lasting,
    has_teams: false,
    has_register: false,
    absences: &[],
    asks_about_missed_rounds: false,
    is_drawn_at_start: true,
    has_byes: false,
    has_free_rounds: false,
    allows_owed_games: false,
    can_clear_results: true,
    leaver_has_games: false,
    has_timetable: true,
    offers_playoff: false,
    tie_breaks: &[],
    columns: Columns::Games,
    unpair: Unpair::Everything,
};

impl Pairing {
    fn match_index(&self) -> Option<usize> {
        if let Reason::Bracket(index) = self.reason { Some(index) } else { None }
    }

    fn winner(&self, id: PairingId) -> Option<EntryId> {
        let all_played = self.games.iter().all(|game| game.result.is_some());
        self.views(id)
            .find_map(|game| game.state().winner())
            .or(self.through.filter(|_| all_played))
    }
}

impl WayOfPlaying for Knockout {
    fn pairer(&self) -> Option<&dyn Pairer> {
        None
    }

    fn planned_rounds(&self) -> usize {
        let last = self.bracket().iter().map(|each| each.round).max();
        self.rounds.len().max(last.unwrap_or(0))
    }

    fn rounds_counted(&self) -> usize {
        self.published_rounds()
    }

    fn games_by_round(&self) -> Vec<usize> {
        let mut games = vec![0; self.planned_rounds()];
        for each in self.bracket().iter().filter(|each| each.board.is_some()) {
            games[each.round - 1] += 1;
        }
        games
    }

    fn next_step(&self) -> NextStep {
        if self.undecided_matches().is_empty() {
            self.next_step_of_draw()
        } else {
            NextStep::EnterResults
        }
    }

    fn standings(&self, table: &Crosstable) -> Standings {
        Standings::of_knockout(table, self.settings.working_scale(), self.exits())
    }

    fn has_places(&self) -> bool {
        self.has_a_winner()
    }

    fn require_all_results(&self) -> Result<(), Refusal> {
        self.require_results_of_rounds()?;
        self.undecided_matches()
            .first()
            .map_or(Ok(()), |game| Err(Refusal::StillLevel(game.players())))
    }

    /// The games that the results before them no longer lead to: replays of what is no longer a
    /// draw, and matches whose players have changed.
    fn overtaken_games(&self) -> Vec<GameView> {
        let bracket = self.bracket();
        let overtaken = |(&id, pairing): (&PairingId, &Pairing)| {
            let players = bracket.get(pairing.match_index()?).and_then(Match::players);
            let stands = players
                .is_some_and(|pair| pair.iter().all(|seed| pairing.includes(self.ranking[seed.0])));
            let is_drawn = |game: &&Game| {
                matches!(game.result, Some(GameResult::Draw | GameResult::DoubleForfeit))
            };
            let needed =
                if stands { pairing.games.iter().take_while(is_drawn).count() + 1 } else { 0 };
            Some(pairing.views(id).skip(needed).collect::<Vec<_>>())
        };
        self.pairings.iter().filter_map(overtaken).flatten().collect()
    }

    fn is_sound(&self) -> bool {
        self.each_has_one_seat_a_round()
    }

    fn draw(&mut self, today: Date) -> Result<(), Refusal> {
        self.lay_out_bracket(today)
    }

    fn admit(&mut self, _: &[EntryId], _: MissedRounds) {}

    /// The game that they forfeited is open again, unless its winner has played since.
    fn readmit(&mut self, player: EntryId) -> Result<(), Refusal> {
        let own = self.games().filter(|game| game.includes(player));
        let forfeited: Vec<_> = own
            .filter(|game| game.state() == Report::ForfeitWin(game.opponent_of(player)))
            .collect();
        let since_playing = self
            .games()
            .filter(|game| game.includes(player) && !forfeited.contains(game))
            .map(|game| game.id)
            .max();
        let Some(&game) = forfeited.iter().find(|game| Some(game.id) > since_playing) else {
            return Ok(());
        };
        self.update_game(game, |game| game.result = None);
        if self
            .overtaken_games()
            .iter()
            .any(|later| self.was_contested(later) && !later.includes(player))
        {
            self.update_game(game, |kept| kept.result = game.result);
        }
        Ok(())
    }

    fn merge_games(&mut self, _: EntryId, _: EntryId) -> Result<(), Refusal> {
        if self.rounds.is_empty() { Ok(()) } else { Err(Refusal::BracketIsFixed) }
    }

    fn hold_play(&mut self, _: Moment) -> Result<(), Refusal> {
        Ok(())
    }

    fn make_room_after_undo(&mut self) {}

    fn move_on(&mut self, _: &Action, now: Moment) {
        if !self.rounds.is_empty() {
            self.advance_bracket(now.date());
        }
    }
}

impl Knockout {
    /// Whether it is a double elimination.
    pub fn has_losers_bracket(&self) -> bool {
        self.options().lives > 1
    }

    /// The pairings that have been made, by the index of their match in the bracket.
    pub fn bracket_pairings(&self) -> foldhash::HashMap<usize, PairingId> {
        self.pairings
            .iter()
            .filter_map(|(&id, pairing)| Some((pairing.match_index()?, id)))
            .collect()
    }

    /// Every match, with its players and its winner where they are known.
    pub fn bracket(&self) -> Vec<Match> {
        let (seeds, made) = (self.seeds(), self.bracket_pairings());
        knockout::bracket(self.field_size(), self.has_losers_bracket(), |index, pair| {
            let (id, pairing) = made.get(&index).map(|id| (*id, &self.pairings[id]))?;
            let is_theirs = pair.iter().all(|seed| pairing.includes(self.ranking[seed.0]));
            pairing.winner(id).filter(|_| is_theirs).map(|winner| seeds[&winner])
        })
    }

    /// The board in the room for each round's numbered games. It is empty with a timetable, which
    /// gives each game a time and a board of its own.
    pub fn room_boards(&self) -> HashMap<(usize, usize), usize> {
        if self.settings.timing.is_some() {
            return HashMap::new();
        }
        knockout::room_boards(self.field_size(), self.has_losers_bracket())
    }

    /// Whether the last match has been decided.
    pub fn has_a_winner(&self) -> bool {
        self.bracket().last().is_some_and(|last| last.winner.is_some())
    }

    /// The last game of each match that has been drawn and not yet settled.
    pub fn undecided_matches(&self) -> Vec<GameView> {
        let stuck = self.pairings.iter().filter(|&(&id, pairing)| {
            pairing.match_index().is_some()
                && pairing.winner(id).is_none()
                && pairing.games.iter().all(|game| game.result.is_some())
        });
        stuck.filter_map(|(&id, pairing)| pairing.views(id).last()).collect()
    }

    /// Settles a drawn match: `through` goes on, or with `None` it is played again, colours reversed.
    pub fn decide_match(
        &mut self,
        id: GameId,
        through: Option<EntryId>,
    ) -> Result<Action, Refusal> {
        let game = self.undecided_matches().into_iter().find(|game| game.id == id);
        let game = game.filter(|game| through.is_none_or(|player| game.includes(player)));
        let game = game.ok_or(Refusal::NotDrawn)?;
        let replay = Game::new(GameId(self.new_id()));
        self.pairings.entry(game.pairing).and_modify(|pairing| {
            pairing.through = through;
            pairing.games.extend(through.is_none().then_some(replay));
        });
        Ok(Action::MatchDecided { players: game.players(), through })
    }

    /// Drops the games that are overtaken, and makes those that have become possible.
    fn advance_bracket(&mut self, today: Date) {
        loop {
            for game in self.overtaken_games() {
                self.pairings
                    .entry(game.pairing)
                    .and_modify(|pairing| pairing.games.retain(|g| g.id != game.id));
            }
            self.pairings.retain(|_, pairing| !pairing.games.is_empty());
            self.make_known_matches(today);
            if !self.forfeit_for_the_withdrawn() {
                break;
            }
        }
        let last = self.pairings.values().map(|pairing| pairing.round).max().unwrap_or(0);
        self.rounds.retain(|&round, _| round <= last);
        let has_a_winner = self.has_a_winner();
        self.status.finished &= has_a_winner;
    }

    /// The size of the field shapes the whole bracket, so it can change only before any result.
    fn lay_out_bracket(&mut self, today: Date) -> Result<(), Refusal> {
        if self.games().any(|game| self.was_contested(&game)) {
            return Err(Refusal::BracketIsFixed);
        }
        self.drop_rounds_from(1);
        self.exclude_the_withdrawn();
        self.line_up_field();
        self.make_known_matches(today);
        Ok(())
    }

    /// Whether it has a result, other than the forfeit of someone who has left.
    fn was_contested(&self, game: &GameView) -> bool {
        let is_forfeit = matches!(game.state(), Report::ForfeitWin(_) | Report::DoubleForfeit);
        game.result.is_some()
            && !(is_forfeit && game.players().iter().any(|id| self.entries[id].withdrawn))
    }

    fn make_known_matches(&mut self, today: Date) {
        let made = self.bracket_pairings();
        let mut balance: HashMap<EntryId, i32> = HashMap::new();
        for game in self.games() {
            *balance.entry(game.white).or_default() += 1;
            *balance.entry(game.black).or_default() -= 1;
        }
        for (index, each) in
            self.bracket().into_iter().enumerate().filter(|(i, _)| !made.contains_key(i))
        {
            let (Some(mut seeds), Some(board)) = (each.players(), each.board) else { continue };
            // White goes to whoever has had it less, and otherwise to the higher seed.
            seeds.sort_by_key(|&seed| {
                (balance.get(&self.ranking[seed.0]).copied().unwrap_or(0), seed)
            });
            for round in self.rounds.len() + 1..=each.round {
                self.rounds.insert(round, Round::published_on(today));
            }
            let pair = seeds.map(|seed| self.ranking[seed.0]);
            self.seat_pair(each.round, board, pair, Reason::Bracket(index));
        }
    }

    /// Returns whether there were any. Where both have left, the slot passes on with White.
    fn forfeit_for_the_withdrawn(&mut self) -> bool {
        let has_left = |player: &EntryId| self.entries[player].withdrawn;
        let stranded: Vec<_> = (self.unfinished_games())
            .map(|game| (game, game.players().map(|player| has_left(&player))))
            .filter(|(_, left)| left.contains(&true))
            .collect();
        for &(game, left) in &stranded {
            let stayer = if left == [true, false] { game.black } else { game.white };
            let result = if left == [true, true] {
                GameResult::DoubleForfeit
            } else {
                GameResult::ForfeitWin(game.color_of(stayer))
            };
            self.update_game(game, |game| game.result = Some(result));
            self.pairings
                .entry(game.pairing)
                .and_modify(|pairing| pairing.through = (left == [true, true]).then_some(stayer));
        }
        !stranded.is_empty()
    }

    /// For each seed, the round in which they went out: 0 for those outside the draw, and `None`
    /// for those who are still in.
    pub fn exits(&self) -> Vec<Option<usize>> {
        let lives = self.options().lives;
        let (mut losses, mut exits) = (vec![0; self.ranking.len()], vec![None; self.ranking.len()]);
        exits[self.field_size()..].fill(Some(0).filter(|_| !self.rounds.is_empty()));
        let mut bracket = self.bracket();
        bracket.sort_by_key(|each| each.round);
        for (loser, round) in bracket.iter().filter_map(|each| Some((each.loser()?.0, each.round)))
        {
            losses[loser] += 1;
            exits[loser] = (losses[loser] == lives).then_some(round);
        }
        exits
    }
}
