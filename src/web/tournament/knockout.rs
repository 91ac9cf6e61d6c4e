//! The Round tab of a knockout, and the playoff that leads to one.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    why::WhyQuery,
};
use crate::{
    app::{NewPlayoff, new_id},
    chess::{EntryId, TournamentId, limits},
    tournament::{Knockout, NextStep, Refusal, Report},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, Flag, Form, Query, Yes, form, shown_again},
        paths,
        paths::Param,
        views::{BoardView, BracketPart, Player, StandingsView},
    },
};

/// The routes for drawn matches and playoffs.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Game::pattern().decide(), post(decide))
        .route(&paths::Tournament::pattern().playoff(), get(open_playoff).post(create_playoff))
}

form! {
    /// A new playoff.
    struct PlayoffForm {
        /// Chosen by the page, so that sending it twice makes only one.
        id: Field<TournamentId>,
        size: Field<usize>,
        /// Those chosen from the players who are level at the cut.
        through: Field<EntryId>,
        name: Field,
        share: Flag,
    }
}

/// The Bracket tab.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/knockout.html")]
pub struct KnockoutTemplate {
    frame: Frame,
    next: NextStep,
    playoff_is_out_of_date: bool,
    podium: Option<StandingsView>,

    to_play: Vec<BoardView>,
    bracket: Vec<BracketPart>,
}

/// The bracket, with the games that can be played now.
pub fn page(
    context: &TournamentPage,
    tournament: &Knockout,
    playoff_is_out_of_date: bool,
) -> KnockoutTemplate {
    let view = context.view();

    KnockoutTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()),
        next: tournament.next_step(),
        playoff_is_out_of_date,
        podium: tournament.status().finished.then(|| view.podium()),

        to_play: view.games_to_play(),
        bracket: view.bracket(),
    }
}

async fn decide(Param(game): Param<paths::Game>, context: TournamentPost<buttons::Decide>) -> Page {
    let through = context.form.through.get();
    context.change(|t| t.knockout_mut()?.decide_match(game, through)).await
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/playoff.html")]
struct PlayoffTemplate {
    frame: Frame,
    form: PlayoffForm,
    sizes: Vec<usize>,
    size: usize,
    certain: Vec<Player>,
    level: Vec<Player>,
    places_left: usize,
    is_shared: bool,
}

fn playoff_page(
    context: &TournamentPage,
    mut form: PlayoffForm,
) -> Result<PlayoffTemplate, Refusal> {
    let (tournament, view) = (context.tournament(), context.view());
    let cut = tournament.playoff_cut(form.size.get())?;
    let (sizes, size) = (tournament.playoff_sizes(), cut.size());
    let stem: String =
        tournament.settings().name.chars().take(limits::NAME_CHARACTERS - 10).collect();
    let named = |players: Vec<EntryId>| players.into_iter().map(|id| view.player(id)).collect();
    form.id.fill(new_id::<TournamentId>());
    form.name.fill(format!("{stem} playoff"));
    Ok(PlayoffTemplate {
        frame: context.frame(&view, Tab::Round, context.base.playoff()).without_refresh(),
        form,
        sizes,
        size,
        certain: named(cut.certain),
        level: named(cut.level),
        places_left: cut.places_left,
        is_shared: context.snapshot.header.share_token.is_some(),
    })
}

async fn open_playoff(context: TournamentPage, Query(query): Query<PlayoffForm>) -> Page {
    let mut form = PlayoffForm { size: query.size, ..Default::default() };
    form.share.fill(Yes);
    Ok(playoff_page(&context, form)
        .map_err(|refusal| context.snapshot.refused(refusal))?
        .into_response())
}

async fn create_playoff(context: TournamentPage, Form(form): Form<PlayoffForm>) -> Page {
    let mut page =
        playoff_page(&context, form).map_err(|refusal| context.snapshot.refused(refusal))?;
    let chosen: Vec<EntryId> = page.form.through.list();
    if page.level.iter().filter(|player| chosen.contains(&player.id)).count() != page.places_left {
        page.form.through.reject(format!("Tick exactly {} of them.", page.places_left));
    }
    let id = page.form.id.require()?;
    let Some(name) = page.form.name.title().filter(|_| page.form.is_settled()) else {
        return Ok(shown_again(page));
    };
    let new =
        NewPlayoff { id, name, size: page.size, chosen, is_shared: page.form.share.is_sent() };
    redirect(paths::tournament(context.app.create_playoff(&context.arbiter, new).await?))
}
