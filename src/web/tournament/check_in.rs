//! The register that starts each day of a drop-in event.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    context::{Frame, Tab, TournamentPage},
    players,
};
use crate::{
    app,
    chess::EntryId,
    group::InGroup,
    tournament::{Leftovers, Refusal, Report, Ticks},
    web::{
        Site, buttons,
        chooser::Chooser,
        error::{Page, redirect},
        form::{EnumField, Field, Flag, Form, Yes, form, shown_again},
        name_entry::ArrivalFields,
        paths,
        roll_call::{changed_ticks, shown_here},
        views::{BoardView, Player},
    },
};

/// The routes for starting a day.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Tournament::pattern().days(), post(start_day))
}

form! {
    /// Who is here today, and what becomes of the games left from the last day.
    pub struct CheckInForm {
        here: Field<EntryId>,
        /// Those whom the page had as here, with spaces between. Without it, `here` is everyone who came.
        was: Field,
        /// The day that the page was for.
        day: Field<usize>,
        /// The page said that play had started already.
        knows_of_start: Flag,
        leftovers: EnumField<Leftovers>,
        arrivals: ArrivalFields,
    }
}

impl CheckInForm {
    /// `None` if the form does not say what its page showed.
    fn ticks(&self) -> Option<Ticks> {
        let number = self.day.get().filter(|_| self.was.is_sent())?;
        let changes = changed_ticks(&self.was, &self.here);
        let knows_of_start = self.knows_of_start.is_sent();
        Some(Ticks { number, knows_of_start, changes, leftovers: self.leftovers.get() })
    }
}

/// The Boards tab before the day has started.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/check_in.html")]
pub struct CheckInTemplate {
    frame: Frame,
    form: CheckInForm,
    day: usize,
    /// A colleague has started the day since the form was first shown, and the sender has been told.
    has_started: bool,
    was: String,
    players: Vec<Player>,
    chooser: Chooser,
    /// Games from an earlier day that still hold a board.
    unfinished: Vec<BoardView>,
}

/// With no form `sent`, everyone is ticked.
pub fn page(context: &TournamentPage, sent: Option<CheckInForm>) -> CheckInTemplate {
    let (tournament, view, today) = (context.tournament(), context.view(), context.now.date());
    let all_here = || {
        let mut form = CheckInForm::default();
        form.arrivals.fill_usual();
        form.here.fill_all(tournament.active_players());
        form
    };
    let mut form = sent.unwrap_or_else(all_here);
    form.leftovers.fill(Leftovers::Abandon);
    let is_open = tournament.drop_in().is_some_and(|way| way.day_is_open(today));
    let has_started = is_open && form.knows_of_start.is_sent();
    let due = tournament.roll_call(today).filter(|_| has_started).unwrap_or_default();
    // The ticks that were changed go on top of what has happened since the form was first shown.
    // If that was a start that has been undone, there is nothing to put them on.
    if let Some(ticks) = form.ticks().filter(|ticks| is_open || !ticks.knows_of_start) {
        form.here.replace_all(tournament.active_players().filter(|&id| due.has_here(id, &ticks)));
    }
    let was: Vec<_> = tournament.active_players().filter(|id| !due.away.contains(id)).collect();
    CheckInTemplate {
        has_started,
        was: shown_here(&was),
        frame: context.frame(&view, Tab::Round, context.base.to_string()).without_refresh(),
        form,
        day: tournament.rounds().len() + usize::from(!is_open),
        players: view.alphabetical(tournament.active_players()),
        chooser: Chooser::of_players(tournament, tournament.active_players()),
        unfinished: if is_open { Vec::new() } else { view.drop_in().boards },
    }
}

async fn start_day(context: TournamentPage, Form(mut form): Form<CheckInForm>) -> Page {
    let here: Vec<EntryId> = form.here.list();
    let has_newcomers = !form.arrivals.names.is_blank();

    let arrivals =
        if has_newcomers { players::arrivals(&context, &mut form.arrivals).await? } else { None };
    if !form.is_settled() {
        return Ok(shown_again(page(&context, Some(form))));
    }
    let (leftovers, now) = (form.leftovers.get().unwrap_or(Leftovers::PlayOn), context.now);
    let open = |both: &mut InGroup| match form.ticks() {
        Some(ticks) => both.take_days_register(&ticks, arrivals, now),
        None => both.open_day(here, arrivals, leftovers, now),
    };
    let refused = match context.app.change_in_group(&context.arbiter, open).await {
        Err(app::Error::Refused(refused)) => refused,
        outcome => {
            outcome?;
            return redirect(&context.base);
        }
    };
    let context = context.reloaded().await?;
    match refused.refusal {
        Refusal::TooFewPlayers => form.here.reject("Tick at least two players."),
        Refusal::StartedAlready { .. } | Refusal::RegisterIsStale { .. } => {
            form.here.reject(refused.refusal.words(&refused.names));
            if !context.tournament().register_starts_play(now.date()) {
                form.knows_of_start.fill(Yes);
            }
        }
        _ => return Err(app::Error::Refused(refused).into()),
    }
    Ok(shown_again(page(&context, Some(form))))
}
