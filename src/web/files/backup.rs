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
    home::FilesPage,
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
        group::Room,
        notice::{Notice, Way},
        urls,
        views::day,
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/files/backup", get(everything))
        .route("/groups/{group}/export/backup", get(one_group))
        .route("/files/restore", post(restore))
}

async fn everything(State(app): State<App>, account: Account) -> Result<Download, PageError> {
    download(&app, "Chess backup", app.archive(Caller::Organiser(&account)).await?).await
}

async fn one_group(room: Room) -> Result<Download, PageError> {
    download(&room.app, &room.group.name, room.app.archive_group(&room.keeper).await?).await
}

async fn download(app: &App, title: &str, archive: Archive) -> Result<Download, PageError> {
    let file = app.work(move || archive.write()).await?.map_err(|cause| {
        let notice = Notice::new(cause).advice("Export each group on its own instead.".into());
        PageError::Refused(Box::new(notice.way(Way::link("Home", urls::HOME))))
    })?;
    Ok(Download::new(&format!("{title} {}", app::today()), "nextboard", file))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/restore.html")]
struct RestorePage {
    carried: String,
    made: String,
    report: Vec<Restored>,
    form: Form,
}

impl RestorePage {
    fn has_anything_to_do(&self) -> bool {
        self.report.iter().any(|line| !matches!(line.outcome, Outcome::AlreadyHere))
    }
}

async fn restore(State(app): State<App>, account: Account, upload: Upload<MAX_BYTES>) -> Page {
    let Upload { mut form, file } = upload;
    let (archive, file) = app.work(move || (Archive::read(&file), file)).await?;
    let Some(archive) = form.check("backup", archive) else {
        return Ok(shown_again(FilesPage::new(form)));
    };
    let caller = Caller::Organiser(&account);
    if form.has("restore") {
        let choice = |(id, choice): (&str, &str)| Some((id.parse().ok()?, from_code(choice)?));
        let choices: Choices = form.fields().filter_map(choice).collect();
        app.restore(caller, archive, &choices).await?;
        return redirect(urls::HOME);
    }
    let made = day(archive.made_at);
    let mut report = app.preview_restore(caller, archive).await?;
    report.sort_by_key(|line| matches!(line.outcome, Outcome::AlreadyHere));
    let form =
        report.iter().fold(form, |form, line| form.with(&line.id.to_string(), code(Choice::Keep)));
    Ok(RestorePage { carried: upload::carried(&file), made, report, form }.into_response())
}
