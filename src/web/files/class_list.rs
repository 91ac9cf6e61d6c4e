//! The page for importing a class list, into a group or a tournament. It always shows the preview.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, routing::get};

use crate::{
    app::{App, new_id},
    group::{Arrivals, Destination},
    tournament::MissedRounds,
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Flag, form, shown_again},
        group::GroupPage,
        list_entry::{ListPost, Listed},
        name_entry::ArrivalFields,
        paths,
        tournament::{context::TournamentPage, players},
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

form! {
    /// A class list, and what becomes of its newcomers.
    struct ImportForm {
        arrivals: ArrivalFields,
        /// Says that the choices were offered, so that a box left unticked means no.
        offered: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "files/class_list.html")]
struct ListTemplate {
    /// The group's or the tournament's.
    name: String,
    back: String,
    here: String,
    form: ImportForm,
    offers_group: bool,
    has_missed_rounds: bool,
}

impl ListTemplate {
    fn new(name: &str, back: String, here: String) -> Self {
        let mut form = ImportForm::default();
        form.arrivals.fill_usual();
        Self { name: name.into(), back, here, form, offers_group: false, has_missed_rounds: false }
    }

    fn of_group(context: &GroupPage) -> Self {
        Self::new(&context.group.name, context.base.roster(), context.base.upload())
    }

    fn of_tournament(context: &TournamentPage) -> Self {
        let tournament = context.tournament();
        Self {
            offers_group: context.snapshot.group.is_some(),
            has_missed_rounds: tournament.published_rounds() > 0
                && tournament.rules().asks_about_missed_rounds,
            ..Self::new(&tournament.settings().name, context.base.players(), context.base.upload())
        }
    }

    /// Hands the people to `import` once the preview has been confirmed.
    async fn answer(
        self,
        app: &App,
        ListPost { mut form, list }: ListPost<ImportForm>,
        destination: Destination,
        import: impl AsyncFnOnce(Arrivals) -> Result<(), PageError>,
    ) -> Page {
        if !form.offered.is_sent() && !list.has_been_previewed() {
            form.arrivals.fill_usual();
        }
        if list.is_missing(&form.arrivals) {
            form.arrivals
                .upload
                .file
                .reject("Choose a file with something in it, or paste a list.");
        }
        match list.always_previewed().read(app, &mut form.arrivals, destination).await? {
            Listed::Ready(arrivals) => import(arrivals).await.and(redirect(self.back)),
            Listed::Preview(preview) => Ok(preview.page(&self.name, &self.here, &form)),
            Listed::Unsettled => Ok(shown_again(Self { form, ..self })),
        }
    }
}

async fn into_group(context: GroupPage, post: ListPost<ImportForm>) -> Page {
    let GroupPage { app, keeper, group, .. } = &context;
    let import = async |arrivals: Arrivals| {
        Ok(app.change_group(keeper, |group| group.take_in(arrivals, new_id)).await?)
    };
    ListTemplate::of_group(&context).answer(app, post, Destination::roster(group), import).await
}

async fn into_tournament(context: TournamentPage, post: ListPost<ImportForm>) -> Page {
    let TournamentPage { app, arbiter, .. } = &context;
    let import = async |arrivals: Arrivals| {
        Ok(app.change_in_group(arbiter, |both| both.add_players(arrivals)).await?)
    };
    let destination = players::destination(&context, &post.form.arrivals).await?;
    ListTemplate::of_tournament(&context).answer(app, post, destination, import).await
}
