//! The page for a refusal: its cause, and the ways on.

use std::fmt::Display;

use askama::Template;
use askama_web::WebTemplate;
use uuid::Uuid;

use super::{
    form::code,
    urls::{self, Base},
};
use crate::{
    pairing::swiss::Sentence,
    tournament::{GameView, Names, Refusal, Report, Settlement},
};

#[derive(Debug, Template, WebTemplate)]
#[template(path = "notice.html")]
pub struct Notice {
    message: String,
    advice: Vec<String>,
    ways: Vec<Way>,
}

/// A link, or with `fields` a button that sends them.
#[derive(Debug)]
pub struct Way {
    label: String,
    hint: &'static str,
    url: String,
    fields: Option<Vec<(&'static str, String)>>,
}

impl Way {
    pub fn link(label: impl Display, url: impl Display) -> Self {
        Self { label: label.to_string(), hint: "", url: url.to_string(), fields: None }
    }

    fn button(label: impl Display, url: String) -> Self {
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
        Self { message: message.to_string(), advice: Vec::new(), ways: Vec::new() }
    }

    pub fn advice(mut self, advice: String) -> Self {
        self.advice.push(advice);
        self
    }

    pub fn way(mut self, way: Way) -> Self {
        self.ways.push(way);
        self
    }

    pub fn of_refusal(tournament: Uuid, refusal: Refusal) -> Self {
        let base = urls::tournament(tournament);
        let notice = Self::new(&refusal);
        let back = Way::link("Back to the tournament", &base);
        match refusal {
            Refusal::ResultsMissing { round, latest, .. } => notice
                .way(Way::link("Enter the results", base.round(round)))
                .way(put_off(&base, latest)),
            Refusal::StillPlaying { day, .. } => notice
                .way(Way::button("Pause, and enter the last results", base.at("pause")))
                .way(put_off(&base, day))
                .way(back),
            Refusal::NewerResult { game, report, names } => {
                notice.keep_or_replace(&base, base.round(game.round), *game, report, &names)
            }
            Refusal::UndoesGames { game, report, games } => {
                let insist = Way::button("Change it and take them back", base.game(game.id));
                Self { advice: games, ..notice }.way(Way::link("Keep it as it is", &base)).way(
                    insist
                        .field("result", report)
                        .field("seen", game.state())
                        .field("insist", "yes"),
                )
            }
            Refusal::NeverPair => {
                notice.way(Way::link("Open the avoid list", base.at("avoid"))).way(back)
            }
            Refusal::BreaksRules { round, pair, warnings } => {
                let insist =
                    Way::button("Pair them anyway", format!("{}/boards", base.round(round)));
                let advice = (warnings.into_iter())
                    .map(|Sentence { text, rule }| {
                        rule.map_or(text.clone(), |rule| format!("{text} (FIDE {rule})"))
                    })
                    .collect();
                Self { advice, ..notice }
                    .way(Way::link("Choose other players", base.round(round)))
                    .way(
                        insist
                            .field("first", pair[0])
                            .field("second", pair[1])
                            .field("insist", "yes"),
                    )
            }
            Refusal::LeavesGames(player, ..) => {
                let url = format!("{}/withdraw", base.player(player));
                let forfeit = "Each opponent wins by forfeit.";
                notice.settlements(&url, "Withdraw", forfeit).way(back)
            }
            Refusal::EndsWithGamesOwed(_) => {
                let forfeit = "Whoever was away loses. If nobody was, it is a half each.";
                notice.settlements(&base.at("finish"), "Finish", forfeit).way(back)
            }
            Refusal::HasTakenPart(player, _) => notice
                .way(Way::button(
                    "Withdraw them instead",
                    format!("{}/withdraw", base.player(player)),
                ))
                .way(back),
            Refusal::NoRoundsLeft(rounds) => notice.way(add_round(&base, rounds)).way(back),
            Refusal::Finished => notice.way(Way::button("Reopen it", base.at("reopen"))).way(back),
            Refusal::TooFewPlayers => notice
                .way(Way::link("Back to the register", base.at("register")))
                .way(Way::link("Add players", base.at("players"))),
            Refusal::ScoringUnfitForBaku
            | Refusal::ScheduleTooLong(_)
            | Refusal::BracketIsFixed
            | Refusal::BothDone
            | Refusal::FormatIsFixed
            | Refusal::RankingIsFixed
            | Refusal::TooManyRounds => {
                notice.way(Way::link("Open the settings", base.at("settings"))).way(back)
            }
            _ => notice.way(back),
        }
    }

    /// For a `report` that conflicts with what the `game` now has.
    pub fn keep_or_replace(
        self,
        base: &Base,
        back: String,
        game: GameView,
        report: Report,
        names: &Names,
    ) -> Self {
        let label = format!("Change it to: {}", report.words(game.players(), names));
        let replace = Way::button(label, base.game(game.id))
            .field("result", report)
            .field("seen", game.state());
        self.way(Way::link("Keep it", &back)).way(replace.field("back", back))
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
        self.ways.extend(choices.map(|(settlement, label, hint)| {
            let way = Way::button(format!("{verb} and {label}"), url.to_owned());
            way.field("settlement", code(settlement)).hint(hint)
        }));
        self
    }
}

fn put_off(base: &Base, last_round: usize) -> Way {
    Way::button("Mark the unfinished games as owed", base.at("owed"))
        .field("round", last_round)
        .hint("They become make-up games, to be played later, and hold nothing up.")
}

fn add_round(base: &Base, rounds: usize) -> Way {
    Way::button("Add a round", base.at("length")).field("rounds", rounds + 1)
}
