//! A prize list and the ways to change it, for a tournament and for an event alike.

use std::collections::BTreeSet;

use axum::{
    Router,
    extract::FromRequestParts,
    response::Response,
    routing::{get, post},
};

use super::{
    Site,
    error::{Page, PageError, redirect},
    form::{EnumField, Field, Flag, Form, Yes, form, shown_again},
    paths::{self, Param},
    views::{Candidate, PrizesView, Sections, scale_name, sort_by_name},
};
use crate::{
    app,
    chess::{Rating, Year, limits, tidy},
    standings::{
        Competitor,
        prizes::{GoesTo, PrizeId, PrizeList, Terms},
    },
    tournament::PrizeEdit,
};

/// Above any grade or rating.
const HIGHEST_LIMIT: u16 = 4_000;

/// An organiser looking at something that has a prize list.
pub trait Host: FromRequestParts<Site, Rejection = PageError> + Send + Sync + 'static {
    /// Whether a prize can be for one section.
    const HAS_SECTIONS: bool;

    /// The address of the list.
    fn address(&self) -> String;

    /// The list, unless it is kept somewhere else.
    fn list(&self) -> Option<&PrizeList>;

    /// The page, whose form changes the prize that is being edited or else adds one.
    fn page(&self, form: PrizeForm, editing: Option<PrizeId>) -> Response;

    /// Makes the change.
    fn edit(&self, edit: PrizeEdit) -> impl Future<Output = app::Result<()>> + Send;
}

/// The routes for a list and its "one each" button, and for a prize and its three buttons.
pub fn routes<H: Host>(
    [list, each]: [String; 2],
    [prize, place, removal, ruling]: [String; 4],
) -> Router<Site> {
    Router::new()
        .route(&list, get(open::<H>).post(add::<H>))
        .route(&each, post(give_one_each::<H>))
        .route(&prize, get(open_prize::<H>).post(edit::<H>))
        .route(&place, post(move_in_list::<H>))
        .route(&removal, post(remove::<H>))
        .route(&ruling, post(rule::<H>))
}

form! {
    /// A prize's name, and who may win it.
    pub struct PrizeForm {
        name: Field,
        places: Field<usize>,
        goes_to: EnumField<GoesTo>,
        section: Field<usize>,
        year: Field,
        label: Field,
        rated_under: Field<u16>,
        unrated: Flag,
    }

    /// Lets a player have a prize, or without the flag rules them out of it.
    pub struct RulingForm { player: Field<Competitor>, is_in as "in": Flag }

    /// Limits each player to one prize, or without the flag lifts the limit.
    pub struct EachForm { one_each: Flag }

    /// Where in the list a prize goes, from 1.
    pub struct MoveForm { place: Field<usize> }
}

impl PrizeForm {
    fn of(terms: &Terms) -> Self {
        let mut form = Self::default();
        form.name.fill(&terms.name);
        form.places.fill(terms.places);
        form.goes_to.fill(terms.goes_to);
        form.section.fill_optional(terms.section);
        form.year.fill_all(terms.years.iter().map(ToString::to_string));
        form.label.fill_optional(terms.label.clone());
        form.rated_under.fill_optional(terms.rated_under.map(|rating| rating.0));
        form.unrated.fill_all(terms.unrated.then_some(Yes));
        form
    }

    /// Only the plain places can go without a name, and only players have conditions to meet.
    fn read(&mut self, has_sections: bool) -> Option<Terms> {
        let goes_to = self.goes_to.get().unwrap_or_default();
        let places = if goes_to.has_runners_up() {
            self.places.number(1..=limits::PRIZE_PLACES)?
        } else {
            1
        };
        let section = self.section.get().filter(|_| goes_to.has_section() && has_sections);
        let plain = Terms { places, section, ..Terms::default() };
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

/// What `parts/prizes.html` shows.
pub struct PrizesPart {
    pub list: PrizesView,
    pub one_each: bool,
    pub form: PrizeForm,
    /// The form changes a prize, and does not add one.
    pub is_editing: bool,
    /// Each one's number and name. Empty in a tournament on its own.
    pub sections: Vec<(usize, String)>,
    /// Those that the players have, with any that the form names.
    pub years: Vec<String>,
    pub labels: Vec<String>,
    pub scale: &'static str,
    pub players: Vec<Candidate>,
    pub has_schools: bool,
    pub has_teams: bool,
}

impl PrizesPart {
    /// The list of these sections, with its form.
    pub fn new(sections: &Sections, form: PrizeForm, editing: Option<PrizeId>) -> Self {
        let mut years: BTreeSet<_> = form.year.texts().filter_map(Year::parse).collect();
        years.extend(sections.details().filter_map(|it| it.year.clone()));
        let labels = sections.details().flat_map(|it| &it.labels).map(String::as_str);
        let labels: BTreeSet<_> =
            labels.chain([form.label.text()]).filter(|it| !it.is_empty()).collect();
        let mut labels: Vec<_> = labels.into_iter().map(str::to_owned).collect();
        sort_by_name(&mut labels, |label| label);
        let numbered = sections.all.iter().filter(|section| section.number > 0);
        Self {
            list: sections.prizes(),
            one_each: sections.prizes.one_each,
            form,
            is_editing: editing.is_some(),
            sections: numbered.map(|section| (section.number, section.name().into())).collect(),
            years: years.into_iter().map(String::from).collect(),
            labels,
            scale: scale_name(sections.settings().scale),
            players: sections.candidates(),
            has_schools: sections.has_schools(),
            has_teams: sections.has_teams(),
        }
    }
}

async fn open<H: Host>(host: H) -> Page {
    match host.list() {
        Some(_) => Ok(host.page(PrizeForm::of(&Terms { places: 1, ..Terms::default() }), None)),
        None => redirect(host.address()),
    }
}

async fn open_prize<H: Host>(host: H, Param(id): Param<paths::Prize>) -> Page {
    match host.list().and_then(|list| list.prizes.iter().find(|prize| prize.id == id)) {
        Some(prize) => Ok(host.page(PrizeForm::of(&prize.terms), Some(id))),
        None => redirect(host.address()),
    }
}

async fn change(host: impl Host, edit: PrizeEdit) -> Page {
    host.edit(edit).await?;
    redirect(host.address())
}

async fn add<H: Host>(host: H, Form(mut form): Form<PrizeForm>) -> Page {
    match form.read(H::HAS_SECTIONS) {
        Some(terms) => change(host, PrizeEdit::Add(terms)).await,
        None => Ok(shown_again(host.page(form, None))),
    }
}

async fn edit<H: Host>(
    host: H,
    Param(id): Param<paths::Prize>,
    Form(mut form): Form<PrizeForm>,
) -> Page {
    match form.read(H::HAS_SECTIONS) {
        Some(terms) => change(host, PrizeEdit::Change(id, terms)).await,
        None => Ok(shown_again(host.page(form, Some(id)))),
    }
}

async fn move_in_list<H: Host>(
    host: H,
    Param(id): Param<paths::Prize>,
    Form(form): Form<MoveForm>,
) -> Page {
    change(host, PrizeEdit::Move(id, form.place.require()?)).await
}

async fn remove<H: Host>(host: H, Param(id): Param<paths::Prize>) -> Page {
    change(host, PrizeEdit::Remove(id)).await
}

async fn rule<H: Host>(
    host: H,
    Param(prize): Param<paths::Prize>,
    Form(form): Form<RulingForm>,
) -> Page {
    let (competitor, is_in) = (form.player.require()?, form.is_in.is_sent());
    change(host, PrizeEdit::Rule { prize, competitor, is_in }).await
}

async fn give_one_each<H: Host>(host: H, Form(form): Form<EachForm>) -> Page {
    change(host, PrizeEdit::OneEach(form.one_each.is_sent())).await
}
