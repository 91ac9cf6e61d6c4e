//! The page for a refusal: its cause, and the ways on.

use std::{borrow::Cow, fmt::Display};

use askama::Template;
use askama_web::WebTemplate;

use super::{
    argument::Argument,
    buttons::{Back, OweGames, Pair, ReportResult, SetRounds, Settle},
    form::{Field, Spelling, Yes},
    paths,
};
use crate::{
    app::Refused,
    tournament::{GameView, Names, Refusal, Report, Settlement},
};

/// A page that says why something was not done.
#[derive(Debug, Template, WebTemplate)]
#[template(path = "notice.html")]
pub struct Notice {
    message: String,
    advice: Vec<String>,
    actions: Vec<Action>,
}

/// A link, or with `fields` a button that sends them.
#[derive(Debug)]
pub struct Action {
    label: String,
    hint: &'static str,
    url: String,
    fields: Option<Vec<(Cow<'static, str>, String)>>,
}

impl Action {
    /// An action that only opens a page.
    pub fn link(label: impl Display, url: impl Display) -> Self {
        Self { label: label.to_string(), hint: "", url: url.to_string(), fields: None }
    }

    fn button(label: impl Display, url: impl Display) -> Self {
        Self { fields: Some(Vec::new()), ..Self::link(label, url) }
    }

    fn field<T, S: Spelling<T>>(mut self, field: Field<T, S>, value: impl Argument<T>) -> Self {
        self.fields
            .get_or_insert_default()
            .push((field.name.clone(), field.spell(value).to_string()));
        self
    }

    fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }
}

impl Notice {
    /// A notice with only its heading.
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), advice: Vec::new(), actions: Vec::new() }
    }

    /// Adds a paragraph under the heading.
    pub fn advice(mut self, advice: String) -> Self {
        self.advice.push(advice);
        self
    }

    /// Adds a link or a button. The first is the main one.
    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    fn action_if(self, is_offered: bool, action: Action) -> Self {
        if is_offered { self.action(action) } else { self }
    }

    /// The notice for an organiser, with the actions that get past this refusal.
    pub fn of_refusal(Refused { tournament, refusal, names, rules, .. }: Refused) -> Self {
        let base = paths::tournament(tournament);
        let notice = Self { advice: refusal.details(&names), ..Self::new(refusal.words(&names)) };
        let back = Action::link("Back to the tournament", &base);
        match refusal {
            Refusal::ResultsMissing { round, latest, .. } => notice
                .action(Action::link("Enter the results", base.round(round)))
                .action_if(rules.allows_owed_games, put_off(&base, latest)),
            Refusal::StillPlaying { day, .. } => notice
                .action(Action::button("Pause, and enter the last results", base.pause()))
                .action(put_off(&base, day))
                .action(back),
            Refusal::NewerResult { game, report } => notice.keep_or_replace(
                &base.game(game.id),
                base.round(game.round).to_string(),
                *game,
                report,
                &names,
            ),
            Refusal::UndoesGames { game, report, .. } => {
                let insist = Action::button("Change it and take them back", base.game(game.id));
                notice.action(Action::link("Keep it as it is", &base)).action(
                    insist
                        .field(ReportResult::result(), report)
                        .field(ReportResult::seen(), game.state())
                        .field(ReportResult::insist(), Yes),
                )
            }
            Refusal::HelperLinkChanged => notice.action(Action::link("Open Share", base.share())),
            Refusal::TwoMakeUpsAtOnce(_) => {
                notice.action(Action::link("Back to the register", base.register()))
            }
            Refusal::NeverPair => {
                notice.action(Action::link("Open the avoid list", base.avoid())).action(back)
            }
            Refusal::BreaksRules { round, pair, .. } => {
                let insist = Action::button("Pair them anyway", base.round(round).boards());

                notice.action(Action::link("Choose other players", base.round(round))).action(
                    insist
                        .field(Pair::first(), pair[0])
                        .field(Pair::second(), pair[1])
                        .field(Pair::insist(), Yes),
                )
            }
            Refusal::LeavesGames { player, can_annul, .. } => {
                let url = base.player(player).withdraw();
                let forfeit = "Each opponent wins by forfeit.";
                let mut notice = notice.settlements(&url, "Withdraw", forfeit);
                let annul = Action::button("Withdraw and leave their results out of the table", &url).field(Settle::settlement(), Settlement::Annul).hint("They have played fewer than half their games, so this is what FIDE does. It is fair to those who never met them.");
                notice.actions.splice(..0, can_annul.then_some(annul));
                notice.action(back)
            }
            Refusal::EndsWithGamesOwed(_) => {
                let forfeit = "Whoever was away loses. If nobody was, it is a half each.";
                notice.settlements(&base.finish(), "Finish", forfeit).action(back)
            }
            Refusal::HasTakenPart(player) => notice
                .action(Action::button("Withdraw them instead", base.player(player).withdraw()))
                .action(back),
            Refusal::NoRoundsLeft(rounds) => notice.action(add_round(&base, rounds)).action(back),
            Refusal::Finished => {
                notice.action(Action::button("Reopen it", base.reopen())).action(back)
            }
            Refusal::TeamHasTakenPart(team) => notice
                .action(Action::button("Withdraw it instead", base.team(team).withdraw()))
                .action(back),
            Refusal::TooFewTeams
            | Refusal::TeamsAreFixed
            | Refusal::PlaysForTeam { .. }
            | Refusal::TeamIsGone => {
                notice.action(Action::link("Open the teams", base.teams())).action(back)
            }
            Refusal::NoSchools => {
                notice.action(Action::link("Open the players", base.players())).action(back)
            }
            Refusal::TooFewPlayers => notice
                .action(Action::link("Back to the register", base.register()))
                .action(Action::link("Add players", base.players())),
            Refusal::ScoringUnfitForBaku
            | Refusal::ScheduleTooLong(_)
            | Refusal::BracketIsFixed
            | Refusal::TooManyTeams(_)
            | Refusal::LeagueTooLong(_)
            | Refusal::BothDone
            | Refusal::FormatIsFixed
            | Refusal::RankingIsFixed
            | Refusal::TooManyRounds => {
                notice.action(Action::link("Open the settings", base.settings())).action(back)
            }
            _ => notice.action(back),
        }
    }

    /// For a `report` that conflicts with what the `game` at `url` now has.
    pub fn keep_or_replace(
        self,
        url: &str,
        back: String,
        game: GameView,
        report: Report,
        names: &Names,
    ) -> Self {
        let label = format!("Change it to: {}", report.words(game.players(), names));
        let replace = Action::button(label, url)
            .field(ReportResult::result(), report)
            .field(ReportResult::seen(), game.state());
        self.action(Action::link("Keep it", &back)).action(replace.field(Back::back(), back))
    }

    fn settlements(mut self, url: &str, verb: &str, forfeit: &'static str) -> Self {
        let choices = [
            (Settlement::HalfEach, "give a half each", "Both players get half a point."),
            (Settlement::Forfeit, "count forfeits", forfeit),
            (Settlement::Void, "make the games void", "Neither player scores."),
            (
                Settlement::KeepOpen,
                "keep the games open",
                "The standings stay provisional until they are played.",
            ),
        ];
        self.actions.extend(choices.map(|(settlement, label, hint)| {
            let action = Action::button(format!("{verb} and {label}"), url);
            action.field(Settle::settlement(), settlement).hint(hint)
        }));
        self
    }
}

fn put_off(base: &paths::Tournament, last_round: usize) -> Action {
    Action::button("Mark the unfinished games as owed", base.owed())
        .field(OweGames::round(), last_round)
        .hint("They become make-up games, to be played later, and hold nothing up.")
}

fn add_round(base: &paths::Tournament, rounds: usize) -> Action {
    Action::button("Add a round", base.length()).field(SetRounds::rounds(), rounds + 1)
}
