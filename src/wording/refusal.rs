//! Why an operation on a tournament or a group was refused.

use super::phrases;
use crate::{
    chess::limits,
    english::{count, list},
    group::GroupRefusal,
    tournament::{GameView, Names, Period, Refusal, Report},
};

const MAX_BOARDS_NAMED: usize = 6;

impl Refusal {
    /// The cause, with the players called by `names`.
    pub fn words(&self, names: &Names) -> String {
        match self {
            Self::PlayerIsGone => "That player is no longer in this tournament.".into(),
            Self::GameIsGone => "That game is no longer on the boards: it was unpaired or settled \
                                 after your page was loaded."
                .into(),
            Self::RoundIsGone(round) => format!("Round {round} has not been paired."),
            Self::NotAResult => "That is not a result this game can have.".into(),
            Self::NotOwed => "That game is no longer owed.".into(),
            Self::SamePlayerTwice => "Choose two different players.".into(),
            Self::TooFewPlayers => "A round needs at least two players who are here.".into(),
            Self::TooManyPlayers => {
                format!("A tournament can have at most {} players.", limits::PLAYERS)
            }
            Self::TooManyRounds => {
                format!("A tournament can have at most {} rounds.", limits::ROUNDS)
            }
            Self::ScheduleTooLong(rounds) => format!(
                "All-play-all would take {rounds} rounds, and the limit is {}. A Swiss suits a \
                 field this large.",
                limits::SCHEDULED_ROUNDS
            ),
            Self::FormatIsFixed => {
                "The format cannot change once a round is paired. Unpair the rounds first.".into()
            }
            Self::ScoringUnfitForBaku => {
                "Baku acceleration needs a win to be worth two draws, and a loss nothing.".into()
            }
            Self::RankingIsFixed => {
                "The ranking made the schedule, so it cannot change now.".into()
            }
            Self::NotInThisFormat => "That cannot be done in a tournament of this format.".into(),
            Self::RoundsAlreadyPaired(round) => {
                format!("Round {round} is already paired. Unpair it first to have fewer rounds.")
            }
            Self::AlreadyPaired(round) => format!("Round {round} has already been paired."),
            Self::NotTheNextRound(round) => format!("Round {round} is not the next round."),
            Self::NotTheLastRound(round) => {
                format!("Round {round} is not the last round paired, so it cannot be unpaired.")
            }
            Self::NotADraft(round) => format!("Round {round} is not a draft any more."),
            Self::StillADraft(round) => {
                format!("Round {round} is still a draft. Publish it before entering results.")
            }
            Self::NoRoundsLeft(rounds) => {
                format!("This tournament was set up with {}.", count(rounds, "round"))
            }
            Self::Finished => "This tournament has finished.".into(),
            Self::NothingPlayed => {
                "No round has been published yet, so there is nothing to finish.".into()
            }
            Self::ResultsMissing { round, latest, boards } => {
                let of_round =
                    if round == latest { String::new() } else { format!(" of round {round}") };
                match boards.len() {
                    1 => format!("Board {}{of_round} has no result yet.", boards[0]),
                    ..=MAX_BOARDS_NAMED => {
                        format!("Boards {}{of_round} have no result yet.", list(boards))
                    }
                    many => format!("{many} boards{of_round} have no result yet."),
                }
            }
            Self::StillPlaying { games: 1, .. } => {
                "1 game is still being played, and each result calls another.".into()
            }
            Self::StillPlaying { games, .. } => {
                format!("{games} games are still being played, and each result calls another.")
            }
            Self::PlayersUnseated(players) => {
                format!("The draft has no board or bye for {}.", names.list(players))
            }
            Self::AlreadyHasAGame { player, round } => {
                format!("{} already has a game in round {round}.", names.of(*player))
            }
            Self::BothWerePaired(round) => {
                format!("Both records have a game in round {round}, so they cannot be one player.")
            }
            Self::PlayingElsewhere(player) => format!("{} is still at a board in another section. Enter that result first.", names.of(*player)),
            Self::HeldAsDraft(round) => format!("Round {round} is held as a draft, which says what needs a look."),
            Self::HasTakenPart(player) => {
                format!("{} has been paired, and others’ scores depend on that.", names.of(*player))
            }
            Self::LeavesGames { player, games, .. } => {
                format!("{} still has {} to play.", names.of(*player), count(games, "game"))
            }
            Self::EndsWithGamesOwed(1) => "1 make-up game is still owed.".into(),
            Self::EndsWithGamesOwed(games) => format!("{games} make-up games are still owed."),
            Self::NewerResult { game, .. } => format!(
                "Board {} has changed since your page was loaded: {}.",
                game.board,
                game.state().words(game.players(), names)
            ),
            Self::BreaksRules { .. } => "That pairing breaks a rule.".into(),
            Self::ChangedSince => CHANGED_SINCE.into(),
            Self::NotYourLastChange => NOT_YOUR_LAST_CHANGE.into(),
            Self::BadScoring(fault) => fault.to_string(),
            Self::DayNotOpen => "Today’s register has not been taken yet.".into(),
            Self::RegisterIsStale { today } => format!(
                "That register was out of date, so it was not saved. Check the ticks for day {today}."
            ),
            Self::StartedAlready { here, away } => {
                let some = |players| phrases::list(players, &|id| names.of(id).to_owned());
                let state = match (here.is_empty(), away.is_empty()) {
                    (_, true) => format!("{} here", some(here)),
                    (true, _) => format!("{} away", some(away)),
                    _ => format!("{} here, and {} away", some(here), some(away)),
                };
                format!("Play has started already, with {state}. Tick whoever is here, and save again.")
            }
            Self::GameIsOver => "That game has a result already.".into(),
            Self::BoardWasFreed => {
                "That game’s board has been freed. Change its result, or press Undo to put it back."
                    .into()
            }
            Self::AtABoard { player, board } => {
                format!("{} is playing on board {board}.", names.of(*player))
            }
            Self::NeverPair => "The avoid list says that those two never play each other.".into(),
            Self::NeverSchoolmates => format!("Those two are {}s, who are set never to play each other.", names.school_word.mate()),
            Self::PrizeIsGone => "That prize is no longer on the list.".into(),
            Self::PrizesAreTheEvents => "This tournament is now a section, and its prizes are on the event’s list. Make the change there.".into(),
            Self::TooManyPrizes => format!("A list can have at most {} prizes.", limits::PRIZES),
            Self::TooManyWinners => format!("A prize can go to at most {} players.", limits::PRIZE_PLACES),
            Self::BothDone => {
                "Both have played all their games. Raise the number of games each in the settings."
                    .into()
            }
            Self::BothAtOnce => "Those two have played each other, or are both playing now, so \
                                 they cannot be one player."
                .into(),
            Self::BracketIsDrawn => "That knockout has been drawn, so nobody can move into it.".into(),
Self::BracketIsFixed => "The bracket has results in it, so its players cannot change. \
                                     Clear every game to draw it again."
                .into(),
            Self::NotDrawn => "That match is no longer level.".into(),
            Self::StillLevel(players) => {
                format!("{} are level. Choose a replay, or who goes through.", names.list(players))
            }
            Self::UndoesGames { .. } => {
                "Later games depend on that result. Changing it takes these back:".into()
            }
            Self::NotFinished => {
                "Finish the tournament first, so that its standings are final.".into()
            }
            Self::RegisterTooLate { round, period: Period::Round, players } => format!(
                "Round {round} was paired from another register before yours arrived. Yours differs for {}, and that has not been changed.",
                names.list(players)
            ),
            Self::RegisterTooLate { players, .. } => format!(
                "Play was started from another register before yours arrived. Yours differs for {}, and that has not been changed.",
                names.list(players)
            ),
            Self::HelperLinkChanged => "The helper link has been made or revoked since that page was loaded, so no new one was made.".into(),
            Self::TwoMakeUpsAtOnce(player) => format!(
                "{} can play only one make-up game instead of this round.",
                names.of(*player)
            ),
            Self::TeamIsGone => "That team is no longer in this tournament.".into(),
            Self::MatchIsGone => "That match was unpaired after your page was loaded.".into(),
            Self::SameTeamTwice => "Choose two different teams.".into(),
            Self::TooFewTeams => "A round needs at least two teams that are here.".into(),
            Self::TooManyTeams(2) => {
                "A match has two teams. For more, choose a league or a team Swiss in the settings."
                    .into()
            }
            Self::TooManyTeams(most) => format!("A tournament can have at most {most} teams."),
            Self::LeagueTooLong(rounds) => format!(
                "This league would take {rounds} rounds, and the limit is {}. A team Swiss suits \
                 a field this large.",
                limits::ROUNDS
            ),
            Self::NoSchools => "No player has a school yet. Add them on the Players page.".into(),
            Self::TeamsAreFixed => {
                "Round 1 was paired from the teams and their order, so those cannot change now."
                    .into()
            }
            Self::BoardsAreFixed => "The boards of a match and their colours cannot change once a \
                                     round is paired. Unpair the rounds first."
                .into(),
            Self::TeamNameTaken(team) => {
                format!("There is already a team called {}.", names.team(*team))
            }
            Self::TeamHasTakenPart(team) => {
                format!("{} has been paired, so it can withdraw but not be removed.", names.team(*team))
            }
            Self::PlaysForTeam { player, team } => format!(
                "{} has had a board for {}, and nobody can play for two teams.",
                names.of(*player),
                names.team(*team)
            ),
            Self::NotInSquad { player, team } => {
                format!("{} is not in the squad of {}.", names.of(*player), names.team(*team))
            }
            Self::OnTwoBoards(player) => format!("{} is on two boards.", names.of(*player)),
            Self::BoardHasResult(board) => {
                format!("Board {board} of that match has been played. Clear its result first.")
            }
            Self::LineUpHasChanged(team) => format!(
                "The line-up of {} has changed since your page was loaded. Look at it again.",
                names.team(*team)
            ),
            Self::AlreadyHasAMatch { team, round } => {
                format!("{} already has a match in round {round}.", names.team(*team))
            }
            Self::NotTheTopPlaces => {
                "The standings have changed since your page was loaded. Choose the players again."
                    .into()
            }
        }
    }

    /// The lines that follow the cause: the rules broken, or the games that would go.
    pub fn details(&self, names: &Names) -> Vec<String> {
        let later_game = |game: &GameView| match game.state() {
            Report::Playing => {
                format!("Round {}: the game between {}", game.round, names.list(&game.players()))
            }
            state => format!("Round {}: {}", game.round, state.words(game.players(), names)),
        };
        match self {
            Self::UndoesGames { later, .. } => later.iter().map(later_game).collect(),
            Self::BreaksRules { breaches, .. } => (breaches.iter())
                .flat_map(|breach| {
                    breach.sentences(&|id| names.of(id).to_owned(), names.school_word)
                })
                .map(|sentence| match sentence.rule {
                    Some(rule) => format!("{} (FIDE {rule})", sentence.text),
                    None => sentence.text,
                })
                .collect(),
            _ => Vec::new(),
        }
    }
}

const NOT_YOUR_LAST_CHANGE: &str = "Nothing was undone, as that is no longer your last change.";
const CHANGED_SINCE: &str = "That cannot be undone, because a later change depends on it. You can \
                             still put it right by hand.";

impl GroupRefusal {
    /// The cause.
    pub fn words(&self) -> String {
        match self {
            Self::MemberIsGone => "That member is no longer in this group.".into(),
            Self::TooFewMembers => "Choose at least two different members.".into(),
            Self::TooManyMembers => {
                format!("A group can have at most {} members.", limits::MEMBERS)
            }
            Self::BothEntered { tournament } => format!(
                "Both records are entered in {tournament}. Merge them on its Players page first."
            ),
            Self::HasEntries => {
                "This member has been entered in a tournament, so can be archived but not removed."
                    .into()
            }
            Self::HasFriendlies => {
                "This member has played a friendly game, so can be archived but not removed.".into()
            }
            Self::FriendlyIsGone => "That friendly game has been removed.".into(),
            Self::TooManyFriendlies => {
                format!("A group can have at most {} friendly games.", limits::FRIENDLIES)
            }
            Self::RosterChanged => "The roster changed just now. Go back and preview again.".into(),
            Self::SeasonIsGone => "That season has been removed.".into(),
            Self::SeasonEndsFirst => "A season cannot end before it starts.".into(),
            Self::SeasonExists => {
                "There is already a season with that name for some of those dates.".into()
            }
            Self::TooManySeasons => {
                format!("A group can have at most {} seasons.", limits::SEASONS)
            }
            Self::NotYourLastChange => NOT_YOUR_LAST_CHANGE.into(),
            Self::NotTheOwner => "Only the organiser who made this group can do that.".into(),
            Self::ChangedSince => CHANGED_SINCE.into(),
        }
    }
}
