//! The prize list, and the ways to change it.

use std::collections::BTreeSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    context::{Frame, Tab, TournamentPage, TournamentPost},
    schools::settings_in_use,
};
use crate::{
    chess::{EntryId, Rating, Year, limits, tidy},
    standings::prizes::{GoesTo, PrizeId, Terms},
    tournament::SchoolSettings,
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{EnumField, Field, Flag, Form, Yes, form, shown_again},
        paths,
        paths::Param,
        projector::ScreenQuery,
        views::{Player, PrizesView, scale_name, sort_by_name},
    },
};

/// Above any grade or rating.
const HIGHEST_LIMIT: u16 = 4_000;

/// The routes for the prize list and its buttons.
pub fn routes() -> Router<Site> {
    let (path, prize_path) = (paths::Tournament::pattern(), paths::Prize::pattern());
    Router::new()
        .route(&path.prizes(), get(open).post(add))
        .route(&path.prizes_each(), post(give_one_each))
        .route(&prize_path, get(open_prize).post(edit))
        .route(&prize_path.move_in_list(), post(move_in_list))
        .route(&prize_path.remove(), post(remove))
        .route(&prize_path.ruling(), post(rule))
}

form! {
    /// A prize's name, and who may win it.
    struct PrizeForm {
        name: Field,
        places: Field<usize>,
        goes_to: EnumField<GoesTo>,
        year: Field,
        label: Field,
        rated_under: Field<u16>,
        unrated: Flag,
    }

    /// Lets a player have a prize, or without the flag rules them out of it.
    struct RulingForm { player: Field<EntryId>, is_in as "in": Flag }

    /// Limits each player to one prize, or without the flag lifts the limit.
    struct EachForm { one_each: Flag }

    /// Where in the list a prize goes, from 1.
    struct MoveForm { place: Field<usize> }
}

impl PrizeForm {
    fn of(terms: &Terms) -> Self {
        let mut form = Self::default();
        form.name.fill(&terms.name);
        form.places.fill(terms.places);
        form.goes_to.fill(terms.goes_to);
        form.year.fill_all(terms.years.iter().map(ToString::to_string));
        form.label.fill_optional(terms.label.clone());
        form.rated_under.fill_optional(terms.rated_under.map(|rating| rating.0));
        form.unrated.fill_all(terms.unrated.then_some(Yes));
        form
    }

    /// Only the plain places can go without a name, and only players have conditions to meet.
    fn read(&mut self) -> Option<Terms> {
        let goes_to = self.goes_to.get().unwrap_or_default();
        let places = if goes_to == GoesTo::Chosen {
            1
        } else {
            self.places.number(1..=limits::PRIZE_PLACES)?
        };
        let plain = Terms { places, ..Terms::default() };
        let mut terms = Terms { goes_to, ..plain.clone() };
        if goes_to == GoesTo::Players {
            terms.years = self.year.texts().filter_map(Year::parse).collect();
            terms.label = Some(tidy(self.label.text())).filter(|label| !label.is_empty());
            terms.rated_under = self.rated_under.optional_number(1..=HIGHEST_LIMIT)?.map(Rating);
            terms.unrated = self.unrated.is_sent();
        }
        if terms != plain || !self.name.is_blank() {
            terms.name = self.name.title()?;
        }
        Some(terms)
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/prizes.html")]
struct PrizesTemplate {
    frame: Frame,
    list: PrizesView,
    one_each: bool,
    form: PrizeForm,
    /// The form changes a prize, and does not add one.
    is_editing: bool,
    /// Those that the players have, with any that the form names.
    years: Vec<String>,
    labels: Vec<String>,
    scale: &'static str,
    players: Vec<Player>,
    schools: Option<SchoolSettings>,
}

fn page(context: &TournamentPage, form: PrizeForm, editing: Option<PrizeId>) -> PrizesTemplate {
    let (tournament, view) = (context.tournament(), context.view());
    let details = || tournament.entries().values().map(|entry| &entry.details);
    let mut years: BTreeSet<_> = form.year.texts().filter_map(Year::parse).collect();
    years.extend(details().filter_map(|it| it.year.clone()));
    let labels = details().flat_map(|it| &it.labels).map(String::as_str).chain([form.label.text()]);
    let labels: BTreeSet<_> = labels.filter(|label| !label.is_empty()).collect();
    let mut labels: Vec<_> = labels.into_iter().map(str::to_owned).collect();
    sort_by_name(&mut labels, |label| label);
    let here = editing.map_or(context.base.prizes(), |id| context.base.prize(id).to_string());
    let frame = context.frame(&view, Tab::Standings, here).keeping_messages_of(&form);
    PrizesTemplate {
        frame: if editing.is_some() { frame.without_refresh() } else { frame },
        list: view.prizes(),
        one_each: tournament.settings().prizes.one_each,
        form,
        is_editing: editing.is_some(),
        years: years.into_iter().map(String::from).collect(),
        labels,
        scale: scale_name(tournament.settings().scale),
        players: view.everyone(),
        schools: settings_in_use(tournament),
    }
}

async fn open(context: TournamentPage) -> PrizesTemplate {
    page(&context, PrizeForm::of(&Terms { places: 1, ..Terms::default() }), None)
}

async fn open_prize(context: TournamentPage, Param(id): Param<paths::Prize>) -> Page {
    match context.tournament().settings().prizes.prizes.iter().find(|prize| prize.id == id) {
        Some(prize) => Ok(page(&context, PrizeForm::of(&prize.terms), Some(id)).into_response()),
        None => redirect(context.base.prizes()),
    }
}

async fn add(context: TournamentPage, Form(mut form): Form<PrizeForm>) -> Page {
    let Some(terms) = form.read() else { return Ok(shown_again(page(&context, form, None))) };
    context.app.change(&context.arbiter, |t| t.add_prize(terms)).await?;
    redirect(context.base.prizes())
}

async fn edit(
    context: TournamentPage,
    Param(id): Param<paths::Prize>,
    Form(mut form): Form<PrizeForm>,
) -> Page {
    let Some(terms) = form.read() else { return Ok(shown_again(page(&context, form, Some(id)))) };
    context.app.change(&context.arbiter, |t| t.edit_prize(id, terms)).await?;
    redirect(context.base.prizes())
}

async fn move_in_list(Param(id): Param<paths::Prize>, context: TournamentPost<MoveForm>) -> Page {
    let place = context.form.place.require()?;
    context.change(|t| t.move_prize(id, place)).await
}

async fn remove(Param(id): Param<paths::Prize>, context: TournamentPost) -> Page {
    context.change(|t| t.remove_prize(id)).await
}

async fn rule(Param(id): Param<paths::Prize>, context: TournamentPost<RulingForm>) -> Page {
    let (player, is_in) = (context.form.player.require()?, context.form.is_in.is_sent());
    context.change(|t| t.rule_on_prize(id, player, is_in)).await
}

async fn give_one_each(context: TournamentPost<EachForm>) -> Page {
    let one_each = context.form.one_each.is_sent();
    context.change(|t| t.give_one_prize_each(one_each)).await
}
