//! A round's boards and byes.

use std::collections::HashSet;

use super::{TeamRoundView, View, drop_in::minutes, moment, sort_by_name};
use crate::{
    chess::{ByeKind, Color, EntryId, GameResult, Points},
    tournament::{GameId, GameView, Period, Reason, Report},
    wording::points_words,
};

/// One round, ready to show.
pub struct RoundView {
    pub number: usize,
    pub boards: Vec<BoardView>,
    /// Everyone in the round who has no board: the bye first, then by name.
    pub byes: Vec<ByeView>,
    /// The same boards as matches, where teams play.
    pub teams: Option<TeamRoundView>,
}

/// One game, ready to show.
pub struct BoardView {
    pub id: GameId,
    pub round: usize,
    pub number: usize,
    pub white: Side,
    pub black: Side,
    pub state: Report,
    /// "1–0", or empty while the game is being played.
    pub score: &'static str,
    /// When it starts by the timetable; in drop-in play, how long it has gone on or when it began.
    pub timing: String,
    /// It was called from a queue, and holds its board only until it has a result.
    pub is_called: bool,
    /// One of the two games of a Double Swiss match.
    pub is_in_match: bool,
    /// The return game of a Double Swiss match, which shares a card with the first.
    pub is_return: bool,
    /// How a match came out, where its games' scores do not say: "Ash wins the match 1½–½", or
    /// after a draw in a knockout "Ash goes through".
    pub match_score: String,
    /// On a team match's card, the first team has Black, and so Black is on the left.
    pub is_reversed: bool,
    /// On that card, "2nd" where its place in the match is not its number.
    pub place: String,
}

/// One of a game's two players.
pub struct Side {
    pub id: EntryId,
    pub name: String,
    pub color: Color,
    /// Points or a Keizer score, before the round, or in drop-in play as they are now.
    pub points: String,
    pub won: bool,
}

/// A player who has no board in a round, and why.
pub struct ByeView {
    pub id: EntryId,
    pub name: String,
    /// `None` for the free round of an odd all-play-all.
    pub kind: Option<ByeKind>,
    pub label: &'static str,
    /// "1 point". Empty in a Keizer season, where it changes with every round.
    pub worth: String,
}

impl RoundView {
    /// Each board's game, or in Double Swiss its two.
    pub fn matches(&self) -> impl Iterator<Item = &[BoardView]> {
        self.boards.chunk_by(BoardView::share_a_match)
    }
}

impl BoardView {
    /// " at 10:50" with a timetable, and otherwise nothing.
    pub fn at_its_time(&self) -> String {
        if self.is_called || self.timing.is_empty() {
            String::new()
        } else {
            format!(" at {}", self.timing)
        }
    }

    /// For grouping a list of boards by round.
    pub fn share_a_round(&self, other: &Self) -> bool {
        self.round == other.round
    }

    /// Whether it is one of `boards`.
    pub fn is_among(&self, boards: &[Self]) -> bool {
        boards.iter().any(|board| board.id == self.id)
    }

    /// White and then Black.
    pub fn sides(&self) -> [&Side; 2] {
        [&self.white, &self.black]
    }

    /// The two from left to right.
    pub fn seats(&self) -> [&Side; 2] {
        if self.is_reversed { [&self.black, &self.white] } else { self.sides() }
    }

    /// What the score alone does not say.
    pub fn remark(&self) -> &'static str {
        match self.state {
            Report::Owed => "Make-up game owed",
            Report::ForfeitWin(_) => "Won by forfeit",
            Report::DoubleForfeit => "Both forfeited",
            Report::DoubleLoss => "Both lost",
            Report::Playing | Report::Win(_) | Report::Draw | Report::HalfOnly(_) => "",
        }
    }

    /// With the points of game 1's White first, or those of a team match's first team.
    pub fn score_in_match(&self) -> String {
        match self.score.split_once('–').filter(|_| self.is_return || self.is_reversed) {
            Some((white, black)) => format!("{black}–{white}"),
            None => self.score.to_owned(),
        }
    }

    /// Neither put off nor forfeited.
    pub fn takes_place(&self) -> bool {
        self.state != Report::Owed && !self.is_forfeit()
    }

    /// Whether it was scored without being played.
    pub fn is_forfeit(&self) -> bool {
        matches!(self.state, Report::ForfeitWin(_) | Report::DoubleForfeit)
    }

    /// Whether the second continues the first's match.
    fn share_a_match(&self, next: &Self) -> bool {
        next.is_return && (self.round, self.number) == (next.round, next.number)
    }

    /// "Game 1" or "Game 2" in a match, and otherwise nothing.
    pub fn game(&self) -> &'static str {
        match (self.is_in_match, self.is_return) {
            (false, _) => "",
            (true, false) => "Game 1",
            (true, true) => "Game 2",
        }
    }
}

impl Side {
    /// The colour, for the stylesheet.
    pub fn class(&self) -> &'static str {
        if self.color == Color::White { "white" } else { "black" }
    }
}

impl View<'_> {
    /// In drop-in play, the games in progress.
    pub fn round(&self, number: usize) -> RoundView {
        let tournament = self.tournament;
        let games = if tournament.rules().period == Period::Day {
            self.games_in_progress()
        } else {
            self.derived.boards(number)
        };
        let boards = games.iter().map(|&game| self.board(game)).collect();
        RoundView {
            number,
            boards,
            byes: self.byes(number, &games),
            teams: self.team_round(number),
        }
    }

    /// A knockout's games that can be played now, which may be of several rounds.
    pub fn games_to_play(&self) -> Vec<BoardView> {
        let mut boards = self.boards(self.games_in_progress());
        boards.sort_by_key(|board| (board.round, board.timing.is_empty().then_some(board.number)));
        boards
    }

    /// One game, with its board and time by the timetable.
    pub fn board(&self, game: GameView) -> BoardView {
        let state = game.state();
        let side = |color| {
            let id = game.player(color);
            let won = state.winner() == Some(id);
            let points = self.derived.score_before(game.round, id);
            Side { id, name: self.names.of(id).to_owned(), color, points, won }
        };
        let score = match game.result {
            Some(GameResult::Win(Color::White) | GameResult::ForfeitWin(Color::White)) => "1–0",
            Some(GameResult::Win(Color::Black) | GameResult::ForfeitWin(Color::Black)) => "0–1",
            Some(GameResult::Draw) => "½–½",
            Some(GameResult::DoubleForfeit | GameResult::DoubleLoss) => "0–0",
            Some(GameResult::HalfOnly(Color::White)) => "½–0",
            Some(GameResult::HalfOnly(Color::Black)) => "0–½",
            None => "",
        };
        let (white, black) = (side(Color::White), side(Color::Black));
        let timing = game.occupancy.map(|sitting| match sitting.ended_at {
            None => minutes(self.now.seconds - sitting.started_at),
            Some(_) => moment(sitting.started_at),
        });
        let (number, start) = self.table_and_time(game.round, game.board);
        let timing = timing.or(start).unwrap_or_default();
        BoardView {
            id: game.id,
            round: game.round,
            number,
            is_called: game.occupancy.is_some(),
            is_in_match: self.tournament.rules().has_matches(),
            is_return: self.tournament.rules().has_matches() && game.place > 0,
            match_score: self.match_score(game),
            is_reversed: false,
            place: String::new(),
            white,
            black,
            state,
            score,
            timing,
        }
    }

    fn match_score(&self, game: GameView) -> String {
        let tournament = self.tournament;
        if tournament.rules().has_bracket() {
            return self.after_knockout_game(game);
        }
        let is_over = || tournament.games_with(game).all(|game| game.result.is_some());
        if !tournament.rules().has_matches() || game.place == 0 || !is_over() {
            return String::new();
        }
        let (pairing, scoring) =
            (&tournament.pairings()[&game.pairing], &tournament.settings().scoring);
        let total = |id| (pairing.points_of(id, scoring).into_iter().sum::<Points>(), id);
        let [one, other] = game.players().map(total);
        let ((most, winner), (least, _)) = (one.max(other), one.min(other));
        if most == least {
            format!("The match is level, {most}–{least}")
        } else {
            format!("{} wins the match {most}–{least}", self.names.of(winner))
        }
    }

    fn after_knockout_game(&self, game: GameView) -> String {
        let pairing = &self.tournament.pairings()[&game.pairing];
        match pairing.through {
            _ if game.place + 1 < pairing.games.len() => "Replayed".to_owned(),
            Some(player) => format!("{} goes through", self.names.of(player)),
            None if game.place > 0 => "The replay".to_owned(),
            None => String::new(),
        }
    }

    fn byes(&self, round: usize, games: &[GameView]) -> Vec<ByeView> {
        let tournament = self.tournament;
        let rules = tournament.rules();
        let view = |id, kind: Option<ByeKind>, label| {
            let points = kind.map(|kind| tournament.bye_points(kind));
            let name = self.names.of(id).to_owned();
            let worth = if rules.has_values() {
                String::new()
            } else {
                points_words(points.unwrap_or_default())
            };
            ByeView { id, name, kind, label, worth }
        };
        let reserves = self.reserves_in(round);
        let mut byes: Vec<_> = (tournament.byes_in(round))
            .map(|(id, bye)| match bye.reason {
                Reason::JoinedLater => view(id, Some(bye.kind), "Joined later"),
                Reason::Away if !rules.has_values() => view(id, Some(bye.kind), "Away"),
                Reason::PlayingMakeUp => view(id, Some(bye.kind), "Make-up game instead"),
                _ if reserves.contains(&id) => view(id, Some(bye.kind), "In reserve"),
                _ => view(id, Some(bye.kind), rules.name_of_bye(bye)),
            })
            .collect();
        if tournament.rules().has_free_rounds {
            let on_boards = games.iter().flat_map(GameView::players);
            let seated: HashSet<_> = on_boards.chain(byes.iter().map(|bye| bye.id)).collect();
            let free = tournament.active_players().filter(|id| !seated.contains(id));
            byes.extend(free.map(|id| view(id, None, "Free round")));
        }
        sort_by_name(&mut byes, |bye| &bye.name);
        byes.sort_by_key(|bye| bye.kind != Some(ByeKind::Pairing));
        byes
    }
}
