//! What a helper who runs the room can do beside entering results.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};
use jiff::civil::Date;

use super::{Frame, HelperPage};
use crate::{
    tournament::{Action, Refusal, Tournament},
    web::{
        Site,
        buttons::{self, Back},
        error::{Page, PageError, redirect},
        form::Form,
        paths::{self, Param},
        roll_call::{Roll, RollForm},
    },
};

/// The routes for the calls, the queue and pause.
pub fn buttons() -> Router<Site> {
    let path = paths::Helper::pattern();
    Router::new()
        .route(&path.pause(), post(pause))
        .route(&path.resume(), post(resume))
        .route(&path.calls_dismiss(), post(dismiss))
        .route(&paths::HelperGame::pattern().not_here(), post(not_here))
        .route(&paths::HelperPlayer::pattern().whereabouts(), post(set_whereabouts))
}

/// The routes for the register, whose form is too large for the limit on the others.
pub fn register() -> Router<Site> {
    Router::new()
        .route(&paths::Helper::pattern().register(), get(open_register).post(take_register))
}

/// "Register for round 3", if one is due.
pub fn register_name(tournament: &Tournament, today: Date) -> Option<String> {
    let period = if tournament.rules().has_queue() { "day" } else { "round" };
    Some(format!("Register for {period} {}", tournament.roll_call(today)?.number))
}

impl HelperPage {
    async fn run(
        &self,
        operation: impl FnOnce(&mut Tournament) -> Result<Action, Refusal>,
    ) -> Page {
        self.answer(self.app.run_room(&self.helper, operation).await, &Back::back())
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "helper/register.html")]
struct RegisterTemplate {
    frame: Frame,
    title: String,
    roll: Roll,
}

async fn open_register(context: HelperPage) -> Page {
    if !context.helper.runs_room() {
        return Err(PageError::NotFound);
    }
    let Some(title) = register_name(&context.snapshot.tournament, context.now.date()) else {
        return redirect(&context.base);
    };
    let frame = context.frame(context.base.register()).await?;
    Ok(RegisterTemplate { frame, title, roll: Roll::new(&context.view().alone(), false) }
        .into_response())
}

async fn take_register(context: HelperPage, Form(form): Form<RollForm>) -> Page {
    let (_, ticks) = form.ticks().pop().ok_or(PageError::BadField("due".into()))?;
    context.run(|it| it.take_roll_call(&ticks, context.now)).await
}

async fn pause(context: HelperPage) -> Page {
    context.run(|it| it.drop_in_mut()?.pause(context.now)).await
}

async fn resume(context: HelperPage) -> Page {
    context.run(|it| it.drop_in_mut()?.resume(context.now)).await
}

async fn dismiss(context: HelperPage, Form(form): Form<buttons::DismissCalls>) -> Page {
    let games: Vec<_> = form.game.list();
    context.run(|it| it.drop_in_mut()?.dismiss_calls(&games)).await
}

async fn not_here(
    context: HelperPage,
    Param(game): Param<paths::HelperGame>,
    Form(form): Form<buttons::ChoosePlayer>,
) -> Page {
    let player = form.player.require()?;
    context.run(|it| it.drop_in_mut()?.not_here(game, player)).await
}

/// Only an organiser can bring back a player who has withdrawn.
async fn set_whereabouts(
    context: HelperPage,
    Param(player): Param<paths::HelperPlayer>,
    Form(form): Form<buttons::SetWhereabouts>,
) -> Page {
    let whereabouts = form.whereabouts.require()?;
    let operation = |it: &mut Tournament| {
        if !it.active_players().any(|id| id == player) {
            return Err(Refusal::PlayerIsGone);
        }
        it.drop_in_mut()?.set_whereabouts(player, whereabouts, context.now)
    };
    context.run(operation).await
}
