//! A round that is paired but not yet published, and the ways to change it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    why::WhyQuery,
};
use crate::{
    chess::ByeKind,
    tournament::{Note, PairingOrder},
    web::{
        Site, buttons,
        error::Page,
        paths,
        paths::Param,
        views::{Player, RoundView},
    },
    wording::Sentence,
};

/// The routes for a draft's buttons.
pub fn routes() -> Router<Site> {
    let round_path = paths::Round::pattern();
    Router::new()
        .route(&round_path.publish(), post(publish))
        .route(&round_path.again(), post(pair_again))
        .route(&round_path.rest(), post(pair_the_rest))
        .route(&round_path.bye(), post(choose_bye))
        .route(&round_path.clear(), post(clear))
        .route(&round_path.discard(), post(discard))
        .route(&round_path.swap(), post(swap_players))
}

/// The Round tab while a round is a draft.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/draft.html")]
pub struct DraftTemplate {
    frame: Frame,
    round: RoundView,
    dead_end: bool,
    is_out_of_date: bool,
    involves_avoid_list: bool,
    can_become_keizer: bool,
    notes: Vec<Sentence>,
    warnings: Vec<Sentence>,
    unseated: Vec<Player>,
    /// Everyone with a board or the bye.
    seated: Vec<Player>,
    has_a_bye: bool,
}

/// The draft of round `number`.
pub fn page(context: &TournamentPage, number: usize) -> DraftTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let name = |id| view.names.of(id).to_owned();
    let (draft, round) = (&tournament.rounds()[&number], view.round(number));
    let with_the_bye: Vec<_> = round
        .byes
        .iter()
        .filter(|bye| bye.kind == Some(ByeKind::Pairing))
        .map(|bye| bye.id)
        .collect();
    let on_boards = round
        .boards
        .iter()
        .filter(|board| !board.is_return)
        .flat_map(|board| [board.white.id, board.black.id]);
    DraftTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()),
        dead_end: draft.dead_end,
        is_out_of_date: draft.is_out_of_date,
        involves_avoid_list: draft.notes.iter().any(Note::involves_avoid_list),
        can_become_keizer: tournament.can_become_keizer(),
        notes: draft.notes.iter().flat_map(|note| view.note(note)).collect(),
        warnings: tournament
            .draft_breaches()
            .iter()
            .flat_map(|breach| breach.sentences(&name, view.names.school_word))
            .collect(),
        unseated: view.alphabetical(tournament.unseated()),
        has_a_bye: !with_the_bye.is_empty(),
        seated: view.alphabetical(on_boards.chain(with_the_bye)),
        round,
    }
}

async fn publish(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    context.change(|t| t.publish(round)).await
}

async fn pair<F>(context: TournamentPost<F>, order: PairingOrder) -> Page {
    context.app.pair(&context.arbiter, &order).await?;
    context.go_back()
}

async fn pair_again(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    pair(context, PairingOrder::Again(round)).await
}

async fn pair_the_rest(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    pair(context, PairingOrder::Rest(round)).await
}

async fn choose_bye(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::ChoosePlayer>,
) -> Page {
    let player = context.form.player.require()?;
    pair(context, PairingOrder::ByeTo(round, player)).await
}

async fn clear(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    context.change(|t| t.clear_draft(round)).await
}

async fn discard(Param(round): Param<paths::Round>, context: TournamentPost) -> Page {
    context.change(|t| t.discard_draft(round)).await
}

async fn swap_players(
    Param(round): Param<paths::Round>,
    context: TournamentPost<buttons::Pair>,
) -> Page {
    let pair = context.form.players()?;
    context.change(|t| t.swap_players(round, pair)).await
}
