//! The Round tab of a knockout, and the playoff that leads to one.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    chess::{EntryId, TournamentId, limits},
    tournament::{CUT_SIZES, NextStep, Refusal, Report},
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, Query, shown_again},
        paths,
        paths::Param,
        views,
        views::{BoardView, BracketPart, Player, StandingsView},
    },
};

const USUAL_CUT: usize = 4;

pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Game::pattern().decide(), post(decide))
        .route(&paths::Tournament::pattern().playoff(), get(open_playoff).post(create_playoff))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/knockout.html")]
pub struct KnockoutTemplate {
    frame: Frame,
    next: NextStep,
    podium: Option<StandingsView>,
    drawn: Vec<BoardView>,
    to_play: Vec<BoardView>,
    bracket: Vec<BracketPart>,
}

pub fn page(context: &TournamentPage) -> KnockoutTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let mut to_play: Vec<_> = tournament.unfinished_games().collect();
    to_play.sort_by_key(|game| (game.round, game.board));
    KnockoutTemplate {
        frame: context.frame(&view, Tab::Round, context.base.to_string()),
        next: tournament.next_step(),
        podium: tournament.status.finished.then(|| view.podium()),
        drawn: view.boards(tournament.undecided_matches()),
        to_play: view.boards(to_play),
        bracket: view.bracket(),
    }
}

async fn decide(Param(game): Param<paths::Game>, context: TournamentPost) -> Page {
    let through = context.form.get("through");
    context.change(|t| t.decide_match(game, through)).await
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/playoff.html")]
struct PlayoffTemplate {
    frame: Frame,
    form: Form,
    sizes: Vec<usize>,
    size: usize,
    certain: Vec<Player>,
    level: Vec<Player>,
    places_left: usize,
    is_shared: bool,
}

fn playoff_page(context: &TournamentPage, form: Form) -> Result<PlayoffTemplate, Refusal> {
    let (tournament, view) = (context.tournament(), context.view());
    if !tournament.status.finished {
        return Err(Refusal::NotFinished);
    }
    let field = tournament.active_players().count();
    let sizes: Vec<_> = CUT_SIZES.into_iter().filter(|&size| size <= field).collect();
    let usual = if field > USUAL_CUT { USUAL_CUT } else { CUT_SIZES[0] };
    let size = form.get("size").filter(|size| sizes.contains(size)).unwrap_or(usual);
    let cut = tournament.top_cut(size).ok_or(Refusal::TooFewPlayers)?;
    let stem: String =
        tournament.settings.name.chars().take(limits::NAME_CHARACTERS - 10).collect();
    let named = |players: Vec<EntryId>| players.into_iter().map(|id| view.player(id)).collect();
    Ok(PlayoffTemplate {
        frame: context.frame(&view, Tab::Round, context.base.playoff()).without_refresh(),
        form: form.over(
            Form::default()
                .with("id", TournamentId::new_v4())
                .with("name", format!("{stem} playoff")),
        ),
        sizes,
        size,
        certain: named(cut.certain),
        level: named(cut.level),
        places_left: cut.places_left,
        is_shared: context.snapshot.share_token.is_some(),
    })
}

async fn open_playoff(context: TournamentPage, Query(query): Query) -> Page {
    let form = Form::default().with("size", query.text("size")).with("share", "yes");
    Ok(playoff_page(&context, form)
        .map_err(|refusal| context.arbiter.refused(refusal))?
        .into_response())
}

async fn create_playoff(context: TournamentPage, form: Form) -> Page {
    let mut page =
        playoff_page(&context, form).map_err(|refusal| context.arbiter.refused(refusal))?;
    let chosen: Vec<_> =
        page.level.iter().filter(|player| page.form.is("through", player.id)).collect();
    let players: Vec<_> = page.certain.iter().chain(chosen).map(|player| player.id).collect();
    if players.len() != page.size {
        page.form.reject("through", format!("Tick exactly {} of them.", page.places_left));
    }
    let id = page.form.require("id")?;
    let Some(name) = page.form.title("name").filter(|_| page.form.is_settled()) else {
        return Ok(shown_again(page));
    };
    context
        .app
        .create_playoff(&context.arbiter, id, name, &players, page.form.has("share"))
        .await?;
    redirect(paths::tournament(id))
}
