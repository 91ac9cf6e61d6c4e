//! Why an operation cannot be done as asked. The page adds the way on.

use super::{GameView, Names, Report, Tournament};
use crate::{
    chess::{EntryId, limits},
    english::{count, list},
    pairing::swiss::club::Sentence,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That player is no longer in this tournament.")]
    PlayerIsGone,
    #[error(
        "That game is no longer on the boards: it was unpaired or settled after your page was loaded."
    )]
    GameIsGone,
    #[error("Round {0} has not been paired.")]
    RoundIsGone(usize),
    #[error("That is not a result this game can have.")]
    NotAResult,
    #[error("That game is no longer owed.")]
    NotOwed,
    #[error("Choose two different players.")]
    SamePlayerTwice,
    #[error("A round needs at least two players who are here.")]
    TooFewPlayers,
    #[error("A tournament can have at most {} players.", limits::PLAYERS)]
    TooManyPlayers,
    #[error("A tournament can have at most {} rounds.", limits::ROUNDS)]
    TooManyRounds,
    #[error("All-play-all would take {0} rounds, and the limit is {most}. A Swiss suits a field this large.", most = limits::SCHEDULED_ROUNDS)]
    ScheduleTooLong(usize),
    #[error("The format cannot change once a round is paired. Unpair the rounds first.")]
    FormatIsFixed,
    #[error("Baku acceleration needs a win to be worth two draws, and a loss nothing.")]
    ScoringUnfitForBaku,
    #[error("The ranking made the schedule, so it cannot change now.")]
    RankingIsFixed,
    #[error("That cannot be done in a tournament of this format.")]
    NotInThisFormat,
    #[error("Round {0} is already paired. Unpair it first to have fewer rounds.")]
    RoundsAlreadyPaired(usize),
    #[error("Round {0} has already been paired.")]
    AlreadyPaired(usize),
    #[error("Round {0} is not the next round.")]
    NotTheNextRound(usize),
    #[error("Round {0} is not the last round paired, so it cannot be unpaired.")]
    NotTheLastRound(usize),
    #[error("Round {0} is not a draft any more.")]
    NotADraft(usize),
    #[error("Round {0} is still a draft. Publish it before entering results.")]
    StillADraft(usize),
    #[error("This tournament was set up with {}.", count(*.0, "round"))]
    NoRoundsLeft(usize),
    #[error("This tournament has finished.")]
    Finished,
    #[error("No round has been published yet, so there is nothing to finish.")]
    NothingPlayed,
    #[error("{boards} no result yet.")]
    ResultsMissing { round: usize, latest: usize, boards: String },
    #[error("{} still being played, and each result calls another.", if *games == 1 { "1 game is".into() } else { format!("{games} games are") })]
    StillPlaying { games: usize, day: usize },
    #[error("The draft has no board or bye for {0}.")]
    PlayersUnseated(String),
    #[error("{0} already has a game in round {1}.")]
    AlreadyHasAGame(String, usize),
    #[error("Both records have a game in round {0}, so they cannot be one player.")]
    BothWerePaired(usize),
    #[error("{1} has been paired, and others’ scores depend on that.")]
    HasTakenPart(EntryId, String),
    #[error("{1} still has {games} to play.", games = count(*.2, "game"))]
    LeavesGames(EntryId, String, usize),
    #[error("{} still owed.", if *.0 == 1 { "1 make-up game is".into() } else { format!("{} make-up games are", .0) })]
    EndsWithGamesOwed(usize),
    #[error("Board {} has changed since your page was loaded: {}.", game.board, game.state().words(game.players(), names))]
    NewerResult { game: Box<GameView>, report: Report, names: Names },
    #[error("That pairing breaks a rule.")]
    BreaksRules { round: usize, pair: [EntryId; 2], warnings: Vec<Sentence> },
    #[error(
        "That cannot be undone, because a later change depends on it. You can still put it right by hand."
    )]
    ChangedSince,
    #[error("Today’s register has not been taken yet.")]
    DayNotOpen,
    #[error("That game has a result already.")]
    GameIsOver,
    #[error("That game’s board has been freed. Change its result, or press Undo to put it back.")]
    BoardWasFreed,
    #[error("{0} is playing on board {1}.")]
    AtABoard(String, usize),
    #[error("The avoid list says that those two never play each other.")]
    NeverPair,
    #[error("Both have played all their games. Raise the number of games each in the settings.")]
    BothDone,
    #[error(
        "Those two have played each other, or are both playing now, so they cannot be one player."
    )]
    BothAtOnce,
    #[error(
        "The bracket has results in it, so its players cannot change. Clear every game to draw it again."
    )]
    BracketIsFixed,
    #[error("That match is no longer level.")]
    NotDrawn,
    #[error("{0} are level. Choose a replay, or who goes through.")]
    StillLevel(String),
    #[error("Later games depend on that result. Changing it takes these back:")]
    UndoesGames { game: Box<GameView>, report: Report, games: Vec<String> },
    #[error("Finish the tournament first, so that its standings are final.")]
    NotFinished,
}

impl Refusal {
    /// Names the first few open boards, with their round unless it is the latest.
    pub(super) fn results_missing(tournament: &Tournament, open: &[GameView]) -> Self {
        const NAMED: usize = 6;
        let latest = tournament.published_rounds();
        let round = open.iter().map(|game| game.round).min().unwrap_or(latest);
        let games = open.iter().filter(|game| game.round == round);
        let mut boards: Vec<_> = games.map(|&game| tournament.board_in_the_room(game)).collect();
        boards.sort();
        boards.dedup();
        let of_round = if round == latest { String::new() } else { format!(" of round {round}") };
        let boards = match boards[..] {
            [board] => format!("Board {board}{of_round} has"),
            _ if boards.len() <= NAMED => format!("Boards {}{of_round} have", list(boards)),
            _ => format!("{} boards{of_round} have", boards.len()),
        };
        Self::ResultsMissing { round, latest, boards }
    }
}
