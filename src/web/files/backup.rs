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
        files::{Caller, Choice, Choices, Conflict, Outcome, Restored},
    },
    files::backup::{Archive, container::MAX_BYTES},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{EnumField, Field, FieldFamily, Flag, Query, Yes, form, link, shown_again},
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
        /// Says that `add` is complete. Without it a group gains everyone that it lacks.
        members_chosen: Flag,
        add: Field<Uuid>,
        scope: Scope,
    }

    /// Whose groups and tournaments are meant.
    pub struct Scope {
        /// The whole installation's, for the administrator.
        everyone: Flag,
    }

    /// What a restore did, in the address of the page that follows it.
    pub struct Receipt { restored: Field<usize>, kept: Field<usize> }
}

impl Scope {
    fn caller<'a>(&self, account: &'a Account) -> Result<Caller<'a>, PageError> {
        Ok(if self.everyone.is_sent() {
            Caller::for_everyone(account)?
        } else {
            Caller::Organiser(account)
        })
    }
}

impl Receipt {
    fn of(report: &[Restored]) -> Self {
        let (kept, restored): (Vec<_>, Vec<_>) =
            report.iter().partition(|line| matches!(line.outcome, Outcome::AlreadyHere));
        let mut receipt = Self::default();
        receipt.restored.fill(restored.len());
        receipt.kept.fill(kept.len());
        receipt
    }

    /// What to tell the organiser, if they have just restored a backup.
    pub fn sentence(&self) -> Option<String> {
        let (restored, kept) = (self.restored.get()?, self.kept.get()?);
        let things = |number: usize| match number {
            1 => "1 group or tournament was".to_owned(),
            _ => format!("{number} groups and tournaments were"),
        };
        Some(match (restored, kept) {
            (0, _) => "The backup was read, and everything here was kept as it is.".into(),
            (_, 0) => format!("{} restored from the backup.", things(restored)),
            _ => {
                format!("{} restored from the backup, and {kept} kept unchanged.", things(restored))
            }
        })
    }
}

async fn everything(
    State(app): State<App>,
    account: Account,
    Query(scope): Query<Scope>,
) -> Result<Download, PageError> {
    let title = if scope.everyone.is_sent() { "Whole chess backup" } else { "Chess backup" };
    download(&app, title, app.archive(scope.caller(&account)?).await?).await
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
    /// Whether each thing goes back to its own organiser.
    is_for_everyone: bool,
}

impl RestoreTemplate {
    fn choice_for(&self, line: &Restored) -> EnumField<Choice> {
        let mut field = RestoreForm::choices().of(line.id);
        field.fill(Choice::Keep);
        field
    }

    /// A group's boxes start unticked if one of them may be a child who was erased.
    fn boxes_for(&self, line: &Restored) -> Field<Uuid> {
        let mut field = RestoreForm::add();
        field.fill_all(
            line.new_members.iter().filter(|_| !line.has_had_erasure).map(|(id, _)| id.0),
        );
        field
    }

    fn if_kept(&self, conflict: &Conflict) -> String {
        let bin = if conflict.is_binned { ", and stays in the bin" } else { "" };
        format!("It has {}{bin}.", conflict.here)
    }

    fn if_replaced(&self, line: &Restored, conflict: &Conflict) -> String {
        let then = match (conflict.is_binned, line.opens_public_link) {
            (true, true) => " It comes out of the bin, and its public link works again.",
            (true, false) => " It comes out of the bin.",
            (false, _) => "",
        };
        format!("That has {}.{then} Undo takes this back.", conflict.in_file)
    }

    fn has_anything_to_do(&self) -> bool {
        self.report.iter().any(|line| !line.is_the_same_here())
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
        return Ok(shown_again(FilesTemplate::new(&account, files)));
    };
    if form.restore.is_sent() {
        let versions = form.choices.sent().filter_map(|(id, choice)| Some((id, choice.get()?)));
        let ticked = form.add.list::<Vec<_>>().into_iter().map(Into::into);
        let members = form.members_chosen.is_sent().then(|| ticked.collect());
        let choices = Choices { versions: versions.collect(), members };
        let report = app.restore(form.scope.caller(&account)?, archive, &choices).await?;
        return redirect(link(paths::HOME, &Receipt::of(&report)));
    }
    let mut scope = Scope::default();
    let owners = archive.groups.iter().map(|saved| &saved.owner);
    let mut owners = owners.chain(archive.tournaments.iter().map(|saved| &saved.owner));
    if account.is_admin && owners.any(Option::is_some) {
        scope.everyone.fill(Yes);
    }
    let (made, is_for_everyone) = (day(archive.made_at), scope.everyone.is_sent());
    let mut report = app.preview_restore(scope.caller(&account)?, archive).await?;
    report.sort_by_key(Restored::is_the_same_here);
    let carried = upload::carried(&file);
    Ok(RestoreTemplate { carried, made, report, is_for_everyone }.into_response())
}
