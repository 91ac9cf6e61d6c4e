//! Why an operation cannot be done as asked.

use super::{GameView, Period, Report};
use crate::{
    chess::{EntryId, ScoringFault, teams::TeamId},
    pairing::swiss::club::Breach,
};

/// The cause, as ids and numbers. `wording` makes the sentence, and the page adds the way on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("refused: {self:?}")]
pub enum Refusal {
    PlayerIsGone,
    GameIsGone,
    RoundIsGone(usize),
    NotAResult,
    NotOwed,
    SamePlayerTwice,
    TooFewPlayers,
    TooManyPlayers,
    TooManyRounds,
    ScheduleTooLong(usize),
    FormatIsFixed,
    ScoringUnfitForBaku,
    RankingIsFixed,
    NotInThisFormat,
    RoundsAlreadyPaired(usize),
    AlreadyPaired(usize),
    NotTheNextRound(usize),
    NotTheLastRound(usize),
    NotADraft(usize),
    StillADraft(usize),
    NoRoundsLeft(usize),
    Finished,
    NothingPlayed,
    /// `round` is the first with a result missing, and `latest` the last that is published.
    ResultsMissing {
        round: usize,
        latest: usize,
        boards: Vec<usize>,
    },
    StillPlaying {
        games: usize,
        day: usize,
    },
    PlayersUnseated(Vec<EntryId>),
    AlreadyHasAGame {
        player: EntryId,
        round: usize,
    },
    BothWerePaired(usize),
    HasTakenPart(EntryId),
    /// They have moved in from another section, where their last game is not over.
    PlayingElsewhere(EntryId),
    /// The round was paired, but not published.
    HeldAsDraft(usize),
    /// With `can_annul` they have played fewer than half their games.
    LeavesGames {
        player: EntryId,
        games: usize,
        can_annul: bool,
    },
    EndsWithGamesOwed(usize),
    /// The `game` is no longer as the sender of `report` saw it.
    NewerResult {
        game: Box<GameView>,
        report: Report,
    },
    BreaksRules {
        round: usize,
        pair: [EntryId; 2],
        breaches: Vec<Breach>,
    },
    ChangedSince,
    /// Undo was pressed on a page from before the presser's latest change.
    NotYourLastChange,
    BadScoring(ScoringFault),
    DayNotOpen,
    /// A day of drop-in play has begun, ended or been undone since the register was shown.
    RegisterIsStale {
        today: usize,
    },
    /// Play was started from another register, which differs in having these players here or away.
    StartedAlready {
        here: Vec<EntryId>,
        away: Vec<EntryId>,
    },
    GameIsOver,
    BoardWasFreed,
    AtABoard {
        player: EntryId,
        board: usize,
    },
    NeverPair,
    NeverSchoolmates,
    PrizeIsGone,
    PrizesAreTheEvents,
    TooManyPrizes,
    TooManyWinners,
    BothDone,
    BothAtOnce,
    BracketIsFixed,
    BracketIsDrawn,
    NotDrawn,
    StillLevel([EntryId; 2]),
    /// Entering `report` for `game` would take back the `later` games.
    UndoesGames {
        game: Box<GameView>,
        report: Report,
        later: Vec<GameView>,
    },
    NotFinished,
    /// A register came after the round was paired, or the day started, and marks these otherwise.
    RegisterTooLate {
        round: usize,
        period: Period,
        players: Vec<EntryId>,
    },
    TwoMakeUpsAtOnce(EntryId),
    HelperLinkChanged,
    /// Those chosen for a playoff are not the top of the standings as they are now.
    NotTheTopPlaces,
    TeamIsGone,
    MatchIsGone,
    SameTeamTwice,
    TooFewTeams,
    /// The format has room for no more than this.
    TooManyTeams(usize),
    LeagueTooLong(usize),
    NoSchools,
    TeamsAreFixed,
    BoardsAreFixed,
    TeamNameTaken(TeamId),
    TeamHasTakenPart(TeamId),
    PlaysForTeam {
        player: EntryId,
        team: TeamId,
    },
    NotInSquad {
        player: EntryId,
        team: TeamId,
    },
    OnTwoBoards(EntryId),
    /// By its number within its match.
    BoardHasResult(usize),
    LineUpHasChanged(TeamId),
    AlreadyHasAMatch {
        team: TeamId,
        round: usize,
    },
}
