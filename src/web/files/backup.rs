//! Downloading a backup, and restoring one after a preview.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    download::Download,
    home::FilesTemplate,
    upload::{self, Upload},
};
use crate::{
    app,
    app::{
        Account, App,
        files::{Caller, Choice, Choices, Outcome, Restored},
    },
    files::backup::{Archive, container::MAX_BYTES},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, code, from_code, shown_again},
        group::GroupPage,
        notice::{Action, Notice},
        paths,
        views::day,
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route(paths::BACKUP, get(everything))
        .route(&paths::Group::pattern().export_backup(), get(one_group))
        .route(paths::RESTORE, post(restore))
}

async fn everything(State(app): State<App>, account: Account) -> Result<Download, PageError> {
    download(&app, "Chess backup", app.archive(Caller::Organiser(&account)).await?).await
}

async fn one_group(context: GroupPage) -> Result<Download, PageError> {
    download(&context.app, &context.group.name, context.app.archive_group(&context.keeper).await?)
        .await
}

async fn download(app: &App, title: &str, archive: Archive) -> Result<Download, PageError> {
    let file = app.work(move || archive.write()).await?.map_err(|cause| {
        let notice = Notice::new(cause).advice("Export each group on its own instead.".into());
        PageError::Refused(Box::new(notice.action(Action::link("Home", paths::HOME))))
    })?;
    Ok(Download::new(&format!("{title} {}", app::today()), "nextboard", file))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/restore.html")]
struct RestoreTemplate {
    carried: String,
    made: String,
    report: Vec<Restored>,
    form: Form,
}

impl RestoreTemplate {
    fn has_anything_to_do(&self) -> bool {
        self.report.iter().any(|line| !matches!(line.outcome, Outcome::AlreadyHere))
    }
}

async fn restore(State(app): State<App>, account: Account, upload: Upload<MAX_BYTES>) -> Page {
    let Upload { mut form, file } = upload;
    let (archive, file) = app.work(move || (Archive::read(&file), file)).await?;
    let Some(archive) = form.check("backup", archive) else {
        return Ok(shown_again(FilesTemplate::new(form)));
    };
    let caller = Caller::Organiser(&account);
    if form.has("restore") {
        let choice = |(id, choice): (&str, &str)| Some((id.parse().ok()?, from_code(choice)?));
        let choices: Choices = form.fields().filter_map(choice).collect();
        app.restore(caller, archive, &choices).await?;
        return redirect(paths::HOME);
    }
    let made = day(archive.made_at);
    let mut report = app.preview_restore(caller, archive).await?;
    report.sort_by_key(|line| matches!(line.outcome, Outcome::AlreadyHere));
    let form =
        report.iter().fold(form, |form, line| form.with(&line.id.to_string(), code(Choice::Keep)));
    Ok(RestoreTemplate { carried: upload::carried(&file), made, report, form }.into_response())
}
