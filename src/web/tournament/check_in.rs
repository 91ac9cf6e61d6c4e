//! The register that starts each day of a drop-in event.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::post};

use super::{
    context::{Frame, Tab, TournamentPage},
    players,
};
use crate::{
    chess::EntryId,
    group::{Arrivals, InGroup},
    tournament::{Leftovers, Report, Ticks},
    web::{
        Site, buttons,
        chooser::Chooser,
        error::{Page, redirect},
        form::{EnumField, Field, Flag, Form, form, shown_again},
        name_entry::{ArrivalFields, some_of},
        paths,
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
        /// Those whom the page listed, with spaces between. Without it, `here` is everyone who came.
        listed: Field,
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
        let number = self.day.get().filter(|_| self.listed.is_sent())?;
        let listed = self.listed.text().split(' ').filter_map(|id| id.parse::<EntryId>().ok());
        let changes = listed.filter(|&id| !self.here.holds(id)).map(|id| (id, false)).collect();
        Some(Ticks { number, changes, leftovers: self.leftovers.get() })
    }
}

/// The Boards tab before the day has started.
#[derive(Template, WebTemplate)]
#[template(path = "tournament/check_in.html")]
pub struct CheckInTemplate {
    frame: Frame,
    form: CheckInForm,
    day: usize,
    /// A colleague has started the day since the form was first shown.
    has_started: bool,
    listed: String,
    players: Vec<Player>,
    chooser: Chooser,
    /// Games from an earlier day that still hold a board.
    unfinished: Vec<BoardView>,
}

/// With no form `sent`, everyone is ticked.
pub fn page(context: &TournamentPage, sent: Option<CheckInForm>) -> CheckInTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let all_here = || {
        let mut form = CheckInForm::default();
        form.arrivals.fill_usual();
        form.leftovers.fill(Leftovers::Abandon);
        form.here.fill_all(tournament.active_players());
        form
    };
    let mut form = sent.unwrap_or_else(all_here);
    // Anyone who has been entered since the form was first shown is ticked, like the others.
    if let Some(ticks) = form.ticks() {
        let is_here = |&id: &EntryId| !ticks.changes.contains(&(id, false));
        form.here.replace_all(tournament.active_players().filter(is_here));
    }
    let listed: Vec<_> = tournament.active_players().map(|id| id.to_string()).collect();
    let has_started = tournament.drop_in().is_some_and(|way| way.day_is_open(context.now.date()));
    CheckInTemplate {
        has_started,
        listed: listed.join(" "),
        frame: context.frame(&view, Tab::Round, context.base.to_string()).without_refresh(),
        form,
        day: tournament.rounds().len() + usize::from(!has_started),
        players: view.alphabetical(tournament.active_players()),
        chooser: Chooser::of_players(tournament, tournament.active_players()),
        unfinished: if has_started { Vec::new() } else { view.drop_in().boards },
    }
}

/// The names of those who are not ticked, but are here in a day that has been started already.
fn here_by_another_register(context: &TournamentPage, form: &CheckInForm) -> Vec<String> {
    let (tournament, view) = (context.tournament(), context.view());
    let today = tournament.roll_call(context.now.date()).filter(|call| !call.starts_play);
    let Some((today, ticks)) = today.zip(form.ticks()) else { return Vec::new() };
    let is_overruled =
        |id: &EntryId| !today.away.contains(id) && ticks.changes.contains(&(*id, false));
    let players = tournament.active_players().filter(is_overruled);
    players.map(|id| view.names.of(id).to_owned()).collect()
}

async fn start_day(context: TournamentPage, Form(mut form): Form<CheckInForm>) -> Page {
    let here: Vec<EntryId> = form.here.list();
    let has_newcomers = !form.arrivals.names.is_blank();

    let arrivals =
        if has_newcomers { players::arrivals(&context, &mut form.arrivals).await? } else { None };
    if here.len() + arrivals.as_ref().map_or(0, Arrivals::size) < 2 && form.is_settled() {
        form.here.reject("Tick at least two players.");
    }
    let overruled = here_by_another_register(&context, &form);
    if !overruled.is_empty() && !form.knows_of_start.is_sent() {
        form.here.reject(format!(
            "Play has started already, with {} here. Tick whoever is here, and save again.",
            some_of(&overruled)
        ));
    }
    if !form.is_settled() {
        return Ok(shown_again(page(&context, Some(form))));
    }
    let (leftovers, now) = (form.leftovers.get().unwrap_or(Leftovers::PlayOn), context.now);
    let open = |both: &mut InGroup| match form.ticks() {
        Some(ticks) => both.take_days_register(&ticks, arrivals, now),
        None => both.open_day(here, arrivals, leftovers, now),
    };
    context.app.change_in_group(&context.arbiter, open).await?;
    redirect(&context.base)
}
