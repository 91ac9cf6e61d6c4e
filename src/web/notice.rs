//! The page for a refusal: its cause, and the ways on.

use std::fmt::Display;

use askama::Template;
use askama_web::WebTemplate;

use super::{form::code, paths};
use crate::{
    chess::TournamentId,
    pairing::swiss::Sentence,
    tournament::{GameView, Names, Refusal, Report, Settlement},
};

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
    fields: Option<Vec<(&'static str, String)>>,
}

impl Action {
    pub fn link(label: impl Display, url: impl Display) -> Self {
        Self { label: label.to_string(), hint: "", url: url.to_string(), fields: None }
    }

    fn button(label: impl Display, url: impl Display) -> Self {
        Self { fields: Some(Vec::new()), ..Self::link(label, url) }
    }

    fn field(mut self, name: &'static str, value: impl Display) -> Self {
        self.fields.get_or_insert_default().push((name, value.to_string()));
        self
    }

    fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }
}

impl Notice {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), advice: Vec::new(), actions: Vec::new() }
    }

    pub fn advice(mut self, advice: String) -> Self {
        self.advice.push(advice);
        self
    }

    pub fn action(mut self, action: Action) -> Self {
        self.actions.push(action);
        self
    }

    pub fn of_refusal(tournament: TournamentId, refusal: Refusal) -> Self {
        let base = paths::tournament(tournament);
        let notice = Self::new(&refusal);
        let back = Action::link("Back to the tournament", &base);
        match refusal {
            Refusal::ResultsMissing { round, latest, .. } => notice
                .action(Action::link("Enter the results", base.round(round)))
                .action(put_off(&base, latest)),
            Refusal::StillPlaying { day, .. } => notice
                .action(Action::button("Pause, and enter the last results", base.pause()))
                .action(put_off(&base, day))
                .action(back),
            Refusal::NewerResult { game, report, names } => notice.keep_or_replace(
                &base.game(game.id),
                base.round(game.round).to_string(),
                *game,
                report,
                &names,
            ),
            Refusal::UndoesGames { game, report, games } => {
                let insist = Action::button("Change it and take them back", base.game(game.id));
                Self { advice: games, ..notice }
                    .action(Action::link("Keep it as it is", &base))
                    .action(
                        insist
                            .field("result", report)
                            .field("seen", game.state())
                            .field("insist", "yes"),
                    )
            }
            Refusal::NeverPair => {
                notice.action(Action::link("Open the avoid list", base.avoid())).action(back)
            }
            Refusal::BreaksRules { round, pair, warnings } => {
                let insist = Action::button("Pair them anyway", base.round(round).boards());
                let advice = (warnings.into_iter())
                    .map(|Sentence { text, rule }| {
                        rule.map_or(text.clone(), |rule| format!("{text} (FIDE {rule})"))
                    })
                    .collect();
                Self { advice, ..notice }
                    .action(Action::link("Choose other players", base.round(round)))
                    .action(
                        insist
                            .field("first", pair[0])
                            .field("second", pair[1])
                            .field("insist", "yes"),
                    )
            }
            Refusal::LeavesGames(player, ..) => {
                let url = base.player(player).withdraw();
                let forfeit = "Each opponent wins by forfeit.";
                notice.settlements(&url, "Withdraw", forfeit).action(back)
            }
            Refusal::EndsWithGamesOwed(_) => {
                let forfeit = "Whoever was away loses. If nobody was, it is a half each.";
                notice.settlements(&base.finish(), "Finish", forfeit).action(back)
            }
            Refusal::HasTakenPart(player, _) => notice
                .action(Action::button("Withdraw them instead", base.player(player).withdraw()))
                .action(back),
            Refusal::NoRoundsLeft(rounds) => notice.action(add_round(&base, rounds)).action(back),
            Refusal::Finished => {
                notice.action(Action::button("Reopen it", base.reopen())).action(back)
            }
            Refusal::TooFewPlayers => notice
                .action(Action::link("Back to the register", base.register()))
                .action(Action::link("Add players", base.players())),
            Refusal::ScoringUnfitForBaku
            | Refusal::ScheduleTooLong(_)
            | Refusal::BracketIsFixed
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
        let replace =
            Action::button(label, url).field("result", report).field("seen", game.state());
        self.action(Action::link("Keep it", &back)).action(replace.field("back", back))
    }

    fn settlements(mut self, url: &str, verb: &str, forfeit: &'static str) -> Self {
        let choices = [
            (Settlement::HalfEach, "give a half each", "Both players get a half-point bye."),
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
            action.field("settlement", code(settlement)).hint(hint)
        }));
        self
    }
}

fn put_off(base: &paths::Tournament, last_round: usize) -> Action {
    Action::button("Mark the unfinished games as owed", base.owed())
        .field("round", last_round)
        .hint("They become make-up games, to be played later, and hold nothing up.")
}

fn add_round(base: &paths::Tournament, rounds: usize) -> Action {
    Action::button("Add a round", base.length()).field("rounds", rounds + 1)
}
