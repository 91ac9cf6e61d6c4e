//! Downloading a backup, and restoring one after a preview.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};
use uuid::Uuid;

use super::{
    download::Download,
    home::{FilesForm, FilesTemplate},
    upload::{self, Upload, UploadFields},
};
use crate::{
    app::{
        Account, App,
        files::{Caller, Choice, Choices, Outcome, Restored},
    },
    files::backup::{Archive, container::MAX_BYTES},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{EnumField, FieldFamily, Flag, form, shown_again},
        group::GroupPage,
        notice::{Action, Notice},
        paths,
        views::day,
    },
};

/// The routes for backing up and restoring.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(paths::BACKUP, get(everything))
        .route(&paths::Group::pattern().export_backup(), get(one_group))
        .route(paths::RESTORE, post(restore))
}

form! {
    /// The answer to a preview.
    struct RestoreForm {
        restore: Flag,
        /// For each group or tournament that differs, under its id.
        choices as "": FieldFamily<Uuid, EnumField<Choice>>,
    }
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
    Ok(Download::new(&format!("{title} {}", app.now().date()), "nextboard", file))
}

#[derive(Template, WebTemplate)]
#[template(path = "files/restore.html")]
struct RestoreTemplate {
    carried: String,
    made: String,
    report: Vec<Restored>,
}

impl RestoreTemplate {
    fn choice_for(&self, line: &Restored) -> EnumField<Choice> {
        let mut field = RestoreForm::choices().of(line.id);
        field.fill(Choice::Keep);
        field
    }

    fn has_anything_to_do(&self) -> bool {
        self.report.iter().any(|line| !matches!(line.outcome, Outcome::AlreadyHere))
    }
}

async fn restore(
    State(app): State<App>,
    account: Account,
    upload: Upload<RestoreForm, MAX_BYTES>,
) -> Page {
    let Upload { form, file } = upload;
    let (archive, file) = app.work(move || (Archive::read(&file), file)).await?;
    let mut files = FilesForm::default();
    let Some(archive) = files.backup.check(archive) else {
        return Ok(shown_again(FilesTemplate::new(files)));
    };
    let caller = Caller::Organiser(&account);
    if form.restore.is_sent() {
        let choices: Choices = form
            .choices
            .sent()
            .filter_map(|(id, choice)| Some((id.into(), choice.get()?)))
            .collect();
        app.restore(caller, archive, &choices).await?;
        return redirect(paths::HOME);
    }
    let made = day(archive.made_at);
    let mut report = app.preview_restore(caller, archive).await?;
    report.sort_by_key(|line| matches!(line.outcome, Outcome::AlreadyHere));

    Ok(RestoreTemplate { carried: upload::carried(&file), made, report }.into_response())
}
