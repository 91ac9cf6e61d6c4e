//! Knockout and double elimination: each game is made as soon as both its players are known.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{
    Action, Game, GameId, GameView, NameStyle, Pairing, PairingId, Reason, Refusal, Report, Round,
    Tournament,
};
use crate::{
    chess::{EntryId, GameResult},
    pairing::{knockout, knockout::Match},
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

impl Tournament {
    /// By their index in the bracket.
    pub fn bracket_pairings(&self) -> HashMap<usize, PairingId> {
        self.pairings
            .iter()
            .filter_map(|(&id, pairing)| Some((pairing.match_index()?, id)))
            .collect()
    }

    pub fn bracket(&self) -> Vec<Match> {
        let (seeds, made) = (self.seeds(), self.bracket_pairings());
        knockout::bracket(self.ranking.len(), self.has_losers_bracket(), |index, pair| {
            let (id, pairing) = made.get(&index).map(|id| (*id, &self.pairings[id]))?;
            let is_theirs = pair.iter().all(|seed| pairing.includes(self.ranking[seed.0]));
            pairing.winner(id).filter(|_| is_theirs).map(|winner| seeds[&winner])
        })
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

    /// The games that the results before them no longer lead to: replays of what is no longer a
    /// draw, and matches whose players have changed.
    pub(super) fn overtaken_games(&self) -> Vec<GameView> {
        let bracket = if self.is_knockout() { self.bracket() } else { Vec::new() };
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

    /// As [`report`](Self::report), but unless `insist` it first says which later games would go.
    pub fn correct(
        &mut self,
        id: GameId,
        report: Report,
        seen: Report,
        insist: bool,
    ) -> Result<Action, Refusal> {
        let (game, action) = (self.game(id)?, self.report(id, report, seen)?);
        let overtaken = self.overtaken_games();
        if insist || overtaken.is_empty() {
            return Ok(action);
        }
        let names = self.names(NameStyle::Full);
        let describe = |later: &GameView| match later.state() {
            Report::Playing => {
                format!("Round {}: the game between {}", later.round, names.list(&later.players()))
            }
            state => format!("Round {}: {}", later.round, state.words(later.players(), &names)),
        };
        Err(Refusal::UndoesGames {
            game: Box::new(game),
            report,
            games: overtaken.iter().map(describe).collect(),
        })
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
        let replay = Game { id: GameId(self.new_id()), result: None, owed: false };
        self.pairings.entry(game.pairing).and_modify(|pairing| {
            pairing.through = through;
            pairing.games.extend(through.is_none().then_some(replay));
        });
        Ok(Action::MatchDecided { players: game.players(), through })
    }

    /// Drops the games that are overtaken, and makes those that have become possible.
    pub(super) fn advance_bracket(&mut self, today: Date) {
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
        self.status.finished &= self.bracket().last().is_some_and(|last| last.winner.is_some());
    }

    /// The size of the field shapes the whole bracket, so it can change only before any result.
    pub(super) fn lay_out_bracket(&mut self, today: Date) -> Result<(), Refusal> {
        if self.games().any(|game| game.result.is_some()) {
            return Err(Refusal::BracketIsFixed);
        }
        self.drop_rounds_from(1);
        self.make_known_matches(today);
        Ok(())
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
            self.seat_pair(
                each.round,
                board,
                seeds.map(|seed| self.ranking[seed.0]),
                Reason::Bracket(index),
            );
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

    /// For each seed, the round in which they went out; `None` for those who are still in.
    pub fn exits(&self) -> Vec<Option<usize>> {
        let lives = if self.has_losers_bracket() { 2 } else { 1 };
        let (mut losses, mut exits) = (vec![0; self.ranking.len()], vec![None; self.ranking.len()]);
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
