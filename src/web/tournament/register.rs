//! The register: who is here, taken before each round.

use std::collections::{BTreeMap, HashMap, HashSet};

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{
    context::{Frame, Tab, TournamentPage},
    players,
};
use crate::{
    app,
    chess::EntryId,
    tournament::{
        Absence, GameId, MissedRounds, NextStep, PairingOrder, Refusal, Register, Tournament,
        suggested_rounds,
    },
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, code, from_code, shown_again},
        name_entry::NAMES,
        paths,
        views::Player,
    },
};

pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().register(), get(open).post(submit))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/register.html")]
pub struct RegisterTemplate {
    frame: Frame,
    form: Form,
    round: usize,
    lines: Vec<Line>,
    withdrawn: Vec<Player>,
    make_ups: Vec<MakeUp>,
    /// Boards of the last round that still have no result.
    unfinished: usize,
    /// The size of the field and the rounds to suggest, if there are too many for it.
    too_many_rounds: Option<(usize, usize)>,
    rounds: usize,
}

struct Line {
    player: Player,
    is_here: bool,
    /// What being away would mean, or does.
    absence: Absence,
}

impl Line {
    fn is_away(&self) -> bool {
        !self.is_here
    }
}

struct MakeUp {
    game: GameId,
    round: usize,
    players: [Player; 2],
    both_here: bool,
    instead: bool,
}

async fn open(context: TournamentPage) -> Page {
    let tournament = context.tournament();
    let round = tournament.published_rounds() + 1;
    let is_due = round <= tournament.settings.rounds && tournament.is_swiss();
    match tournament.next_step() {
        NextStep::TakeRegister(_) | NextStep::Publish(_) | NextStep::EnterResults if is_due => {
            Ok(page(&context, round, None).into_response())
        }
        _ => redirect(&context.base),
    }
}

/// With `sent`, the page shows that register and form again.
pub fn page(
    context: &TournamentPage,
    round: usize,
    sent: Option<(Register, Form)>,
) -> RegisterTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let mut marks = tournament.proposed_register(round, app::today()).marks;
    let form = match sent {
        Some((register, form)) => {
            marks.extend(register.marks);
            form
        }
        None => players::blank_form(),
    };
    let mark = |id| marks.get(&id).copied().flatten();
    let away = |id| mark(id).filter(|absence| absence.is_away());
    let line = |player: Player| Line {
        is_here: away(player.id).is_none(),
        absence: away(player.id).unwrap_or_else(|| tournament.usual_absence((round, player.id))),
        player,
    };
    let mut owed = tournament.owed_games();
    // One question does for both games of a match.
    owed.dedup_by_key(|game| game.pairing);
    let make_ups = (owed.into_iter())
        .filter(|game| game.players().iter().all(|id| !tournament.entries[id].withdrawn))
        .map(|game| MakeUp {
            game: game.id,
            round: game.round,
            players: game.players().map(|id| view.player(id)),
            both_here: game.players().map(away) == [None; 2],
            instead: game.players().map(mark) == [Some(Absence::PlayingMakeUp); 2],
        });
    let field = tournament.active_players().count();
    let withdrawn = tournament.entries.iter().filter(|(_, entry)| entry.withdrawn);
    RegisterTemplate {
        frame: context.frame(&view, Tab::Round, context.base.register()).without_refresh(),
        form,
        round,
        lines: view.alphabetical(tournament.active_players()).into_iter().map(line).collect(),
        withdrawn: view.alphabetical(withdrawn.map(|(&id, _)| id)),
        make_ups: make_ups.collect(),
        unfinished: tournament.unfinished_games().count(),
        too_many_rounds: (round == 1 && tournament.has_too_many_rounds())
            .then(|| (field, suggested_rounds(field))),
        rounds: tournament.settings.rounds,
    }
}

fn read(form: &Form, tournament: &Tournament) -> Result<Register, PageError> {
    let here: HashSet<EntryId> = form.list("here");
    let listed: HashMap<EntryId, Absence> = (form.fields())
        .filter_map(|(name, value)| {
            Some((name.strip_prefix("away-")?.parse().ok()?, from_code(value)?))
        })
        .collect();
    let mut marks: BTreeMap<_, _> = listed
        .into_iter()
        .map(|(id, absence)| (id, (!here.contains(&id)).then_some(absence)))
        .collect();
    for game in tournament.owed_games() {
        let both_here = game.players().iter().all(|id| here.contains(id));
        if both_here && form.is(&format!("make-up-{}", game.id), "instead") {
            marks.extend(game.players().map(|id| (id, Some(Absence::PlayingMakeUp))));
        }
    }
    let round: std::num::NonZeroU8 = form.require("round")?;
    Ok(Register { round: round.get().into(), marks })
}

/// Every button saves the ticks, so that none is lost on the way to another page.
async fn submit(context: TournamentPage, mut form: Form) -> Page {
    let TournamentPage { app, arbiter, base, .. } = &context;
    let register = read(&form, context.tournament())?;
    let (round, wish) = (register.round, form.text("do").to_owned());
    if wish == "cancel" {
        return Ok(page(&context, round, Some((register, players::blank_form()))).into_response());
    }
    // A name that was typed is added whichever button was pressed, not dropped in silence.
    if wish == "add" || !form.text(NAMES).trim().is_empty() {
        let Some(arrivals) = players::arrivals(&context, &mut form) else {
            return Ok(shown_again(page(&context, round, Some((register, form)))));
        };
        app.add_players(arbiter, arrivals, Some(&register)).await?;
    }
    if let Some(player) = form.get("bring-back") {
        app.change(arbiter, |t| t.save_register(&register).and_then(|_| t.bring_back(player)))
            .await?;
    }
    match wish.as_str() {
        "publish" | "draft" => pair(&context, register, wish == "publish").await,
        "save" => {
            app.change(arbiter, |t| t.save_register(&register)).await?;
            redirect(base)
        }
        _ => redirect(base.register()),
    }
}

async fn pair(context: &TournamentPage, register: Register, publish: bool) -> Page {
    let TournamentPage { app, arbiter, base, .. } = context;
    let order = PairingOrder::Round { register: register.clone(), publish };
    match app.pair(arbiter, &order).await {
        Ok(()) => redirect(base),
        Err(app::Error::Refused { refusal, .. }) => match *refusal {
            // Someone else pressed the same button first, and there is the round to show for it.
            Refusal::AlreadyPaired(_) => redirect(base),
            refusal => {
                app.change(arbiter, |t| t.save_register(&register)).await?;
                Err(arbiter.refused(refusal).into())
            }
        },
        Err(error) => Err(error.into()),
    }
}
