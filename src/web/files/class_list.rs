//! Uploading or pasting a class list, for a group or for a tournament.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{
    preview::{ListForm, Preview, State},
    upload::{Upload, UploadFields},
};
use crate::{
    app::App,
    chess::Scale,
    files::{
        class_list,
        class_list::{
            Role,
            update::{people_of_group, people_of_tournament},
        },
    },
    group::{Arrivals, NameCounts, Person},
    tournament::MissedRounds,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::shown_again,
        group::GroupPage,
        paths,
        tournament::context::TournamentPage,
        views::{or_blank, scale_name},
    },
};

/// The routes for importing a class list.
pub fn routes() -> Router<Site> {
    let of_group = get(async |context: GroupPage| ListTemplate::of_group(&context));
    let of_tournament = get(async |context: TournamentPage| ListTemplate::of_tournament(&context));
    Router::new()
        .route(&paths::Group::pattern().upload(), of_group.post(into_group))
        .route(&paths::Tournament::pattern().upload(), of_tournament.post(into_tournament))
}

#[derive(Default, Template, WebTemplate)]
#[template(path = "files/class_list.html")]
struct ListTemplate {
    /// The group's or the tournament's.
    name: String,
    back: String,
    here: String,
    form: ListForm,
    preview: Option<Preview>,
    offers_group: bool,
    has_missed_rounds: bool,
}

impl ListTemplate {
    fn of_group(context: &GroupPage) -> Self {
        let (back, here) = (context.base.roster(), context.base.upload());
        Self { name: context.group.name.clone(), back, here, ..Self::default() }
    }

    fn of_tournament(context: &TournamentPage) -> Self {
        let tournament = context.tournament();
        Self {
            name: tournament.settings().name.clone(),
            back: context.base.players(),
            here: context.base.upload(),
            offers_group: context.snapshot.group.is_some(),
            has_missed_rounds: tournament.published_rounds() > 0
                && tournament.rules().asks_about_missed_rounds,
            ..Self::default()
        }
    }

    /// Reads the list into the page. Returns its people and their scale once that is confirmed.
    async fn read(
        &mut self,
        app: &App,
        Upload { mut form, file }: Upload<ListForm>,
        present: &[Person],
        scale: Option<Scale>,
    ) -> Result<Option<(Vec<Person>, Option<Scale>)>, PageError> {
        if !form.seen.is_sent() {
            form.arrivals.fill_usual();
        }
        let sheet = form.sheet.get().filter(|sheet| !sheet.is_empty());
        let read = move || (class_list::from_sheet(&file, sheet.as_deref()), file);
        let (table, file) = app.work(read).await?;
        if file.is_empty() {
            form.upload.file.reject("Choose a file with something in it, or paste a list.");
        } else if let Some(table) = form.upload.file.check(table) {
            self.preview = Some(Preview::new(&file, table, &mut form, present, scale));
        }
        self.form = form;
        let preview = self.preview.as_ref();
        Ok(preview.and_then(|preview| Some((preview.confirmed(&self.form)?, preview.scale))))
    }

    fn show(self) -> Page {
        Ok(if self.form.has_errors() { shown_again(self) } else { self.into_response() })
    }
}

async fn into_group(context: GroupPage, upload: Upload<ListForm>) -> Page {
    let mut page = ListTemplate::of_group(&context);
    let present = people_of_group(&context.group);
    let confirmed = page.read(&context.app, upload, &present, context.group.scale).await?;
    let Some((people, scale)) = confirmed else { return page.show() };
    context.app.import_members(&context.keeper, people, scale).await?;
    redirect(page.back)
}

async fn into_tournament(context: TournamentPage, upload: Upload<ListForm>) -> Page {
    let (mut page, tournament) = (ListTemplate::of_tournament(&context), context.tournament());
    let present = people_of_tournament(tournament);
    let confirmed = page.read(&context.app, upload, &present, tournament.settings().scale).await?;
    let Some((people, scale)) = confirmed else { return page.show() };
    let (join_group, missed) =
        (page.form.arrivals.join.is_sent(), page.form.arrivals.missed.get().unwrap_or_default());
    let checked_against = Some(NameCounts::of(present.iter().map(|person| &person.name)));
    let arrivals =
        Arrivals { members: Vec::new(), people, scale, join_group, missed, checked_against };
    context.app.import_players(&context.arbiter, arrivals).await?;
    redirect(page.back)
}
