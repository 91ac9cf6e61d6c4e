//! Adding a season, and changing or removing one.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};
use jiff::{ToSpan, civil::Date};

use super::{Frame, GroupPage, Tab, period::PeriodQuery};
use crate::{
    app::{self, new_id},
    chess::{SeasonId, limits},
    group::{GroupRefusal, season::Season},
    patch::{ByField, Changed},
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{self, Field, Form, form, shown_again},
        paths::{self, Param},
    },
};

/// The routes for a season's name and dates.
pub fn routes() -> Router<Site> {
    let season_path = paths::Season::pattern();
    Router::new()
        .route(&paths::Group::pattern().seasons(), get(open_new).post(add))
        .route(&season_path, get(open).post(edit))
        .route(&season_path.remove(), post(remove))
}

form! {
    /// A season's name, its dates and how its table is made.
    pub struct SeasonFields {
        /// Of a new one. The page chooses it, so that sending it twice makes only one.
        id: Field<SeasonId>,
        name: Field,
        first_day: Field<Date>,
        last_day: Field<Date>,
        best: Field<usize>,
    }
}

impl SeasonFields {
    /// Fills in whatever was not sent.
    pub fn fill(&mut self, season: &Season) {
        self.name.fill(&season.name);
        self.first_day.fill(season.first_day);
        self.last_day.fill(season.last_day);
        self.best.fill_optional(season.best);
    }

    /// The season, or `None` with the causes beside the fields.
    pub fn read(&mut self) -> Option<Season> {
        let (name, best) = (self.name.title(), self.best.optional_number(limits::BEST_TOURNAMENTS));
        let (first_day, last_day) = (self.first_day.day(), self.last_day.day());
        if first_day? > last_day? {
            self.last_day.reject(GroupRefusal::SeasonEndsFirst.words());
            return None;
        }
        Some(Season { name: name?, first_day: first_day?, last_day: last_day?, best: best? })
    }

    /// Puts that one refusal beside the field, so that what was typed is not lost.
    fn is_refused_for_its_name(&mut self, outcome: app::Result<()>) -> app::Result<bool> {
        match outcome {
            Err(app::Error::GroupRefused { refusal: GroupRefusal::SeasonExists, .. }) => {
                self.name.reject(GroupRefusal::SeasonExists.words());
                Ok(true)
            }
            outcome => outcome.map(|()| false),
        }
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/season_settings.html")]
struct SeasonTemplate {
    frame: Frame,
    form: SeasonFields,
    /// For a season that is there already: its address, and what the form showed.
    existing: Option<(paths::Season, String)>,
}

fn new_page(context: &GroupPage, form: SeasonFields) -> SeasonTemplate {
    SeasonTemplate { frame: context.frame(Tab::Season), form, existing: None }
}

fn page(
    context: &GroupPage,
    id: SeasonId,
    season: &Season,
    mut form: SeasonFields,
) -> SeasonTemplate {
    let mut stored = SeasonFields::default();
    stored.fill(season);
    form.fill(season);
    let existing = Some((context.base.season_settings(id), form::shown(&stored)));
    SeasonTemplate { existing, ..new_page(context, form) }
}

/// It offers this school year, or else what is left of a year after the latest season.
async fn open_new(context: GroupPage) -> SeasonTemplate {
    let mut form = SeasonFields::default();
    form.id.fill(new_id::<SeasonId>());
    match context.group.seasons().first() {
        None => form.fill(&Season::school_year(context.today())),
        Some((_, latest)) => {
            let first_day = latest.last_day.saturating_add(1.day());
            let rest = Season::school_year(first_day);
            form.fill(&Season { name: String::new(), first_day, best: latest.best, ..rest });
        }
    }
    new_page(&context, form)
}

async fn add(context: GroupPage, Form(mut form): Form<SeasonFields>) -> Page {
    let id = form.id.require()?;
    let Some(season) = form.read() else { return Ok(shown_again(new_page(&context, form))) };
    let added = context.app.change_group(&context.keeper, |group| group.add_season(id, season));
    if form.is_refused_for_its_name(added.await)? {
        return Ok(shown_again(new_page(&context, form)));
    }
    redirect(PeriodQuery::season().link(context.base.season(), id))
}

async fn open(context: GroupPage, Param(id): Param<paths::Season>) -> Page {
    let season = context.group.season(id).map_err(|_| PageError::NotFound)?;
    Ok(page(&context, id, season, SeasonFields::default()).into_response())
}

async fn edit(
    context: GroupPage,
    Param(id): Param<paths::Season>,
    Form(mut form): Form<SeasonFields>,
) -> Page {
    let before = context.group.season(id).map_err(|refusal| context.keeper.refused(refusal))?;
    form.fill(before);
    let Some(after) = form.read() else { return Ok(shown_again(page(&context, id, before, form))) };
    let edit = |season: &mut Season| season.adopt(Changed { before: before.clone(), after });
    let edited = context.app.change_group(&context.keeper, |group| group.edit_season(id, edit));
    if form.is_refused_for_its_name(edited.await)? {
        return Ok(shown_again(page(&context, id, before, form)));
    }
    redirect(PeriodQuery::season().link(context.base.season(), id))
}

async fn remove(context: GroupPage, Param(id): Param<paths::Season>) -> Page {
    context.app.change_group(&context.keeper, |group| Ok(group.remove_season(id))).await?;
    redirect(context.base.season())
}
