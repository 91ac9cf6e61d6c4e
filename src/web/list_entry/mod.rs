//! The one way in for a list, typed, pasted or uploaded, whichever form it comes with.
//!
//! A plain list of names goes straight through. Anything else gets a preview, which carries the
//! list and the rest of the form, and posts them back to the same address.

mod columns;
mod lines;
mod preview;

use axum::{
    extract::{DefaultBodyLimit, FromRequest, Request},
    http::header::CONTENT_TYPE,
};

use self::preview::Preview;
pub use self::preview::PreviewForm;
use super::{
    Site,
    error::PageError,
    files::upload::{self, Upload, UploadFields},
    form::{Form, FormPart},
    name_entry::{self, ArrivalFields},
};
use crate::{
    app::App,
    files::class_list::{self, Reading, Role, Table},
    group::{Arrivals, Destination},
};

/// Extracts a form that has [`ArrivalFields`], whether or not it was sent with a file.
pub struct ListPost<F> {
    pub form: F,
    pub list: List,
}

/// What came with such a form: any file, and any choices that were made in a preview.
pub struct List {
    file: Vec<u8>,
    choices: PreviewForm,
    is_always_previewed: bool,
}

/// What a list has come to.
pub enum Listed {
    Ready(Arrivals),
    Preview(Box<Preview>),
    /// The form is to be shown again, with a fault or a question, or because Back was pressed.
    Unsettled,
}

/// The fields that confirmed a preview. Sent again with its list, they give the same people.
pub type Confirmation = Vec<(String, String)>;

impl<F: FormPart> FromRequest<Site> for ListPost<F> {
    type Rejection = PageError;

    async fn from_request(mut request: Request, site: &Site) -> Result<Self, PageError> {
        let kind = request.headers().get(CONTENT_TYPE);
        let (form, choices, file) =
            if kind.is_some_and(|it| it.as_bytes().starts_with(b"multipart/")) {
                DefaultBodyLimit::max(upload::MAX_RECEIVED_BYTES).apply(&mut request);
                let Upload { form: (form, choices), file } =
                    Upload::<(F, PreviewForm)>::from_request(request, site).await?;
                (form, choices, file)
            } else {
                let Form((form, (choices, own))) =
                    Form::<(F, (PreviewForm, UploadFields))>::from_request(request, site).await?;
                (form, choices, upload::uncarried(own.carried.text().as_bytes())?)
            };
        Ok(Self { form, list: List { file, choices, is_always_previewed: false } })
    }
}

impl List {
    /// The same, with a preview even if it is plain.
    pub fn always_previewed(self) -> Self {
        Self { is_always_previewed: true, ..self }
    }

    /// Whether it was sent from its preview.
    pub fn has_been_previewed(&self) -> bool {
        self.choices.seen.is_sent()
    }

    /// Whether nothing was typed and no file was chosen.
    pub fn is_missing(&self, form: &ArrivalFields) -> bool {
        self.file.is_empty() && form.names.is_blank()
    }

    /// Reads the list, and checks it against those who are at its `destination`.
    pub async fn read(
        self,
        app: &App,
        form: &mut ArrivalFields,
        destination: Destination,
    ) -> Result<Listed, PageError> {
        Ok(self.read_as_a_step(app, form, destination).await?.0)
    }

    /// The same, for a form that has a page of its own to come. That page carries the confirmation,
    /// which is empty if the list needed none.
    pub async fn read_as_a_step(
        self,
        app: &App,
        form: &mut ArrivalFields,
        destination: Destination,
    ) -> Result<(Listed, Confirmation), PageError> {
        let mut own = form.clone();
        let (read, own) = app.work(move || (self.read_into(&mut own, &destination), own)).await?;
        *form = own;
        Ok(read)
    }

    fn read_into(
        self,
        form: &mut ArrivalFields,
        destination: &Destination,
    ) -> (Listed, Confirmation) {
        let as_typed = |form: &mut ArrivalFields| {
            (
                name_entry::typed(form, destination).map_or(Listed::Unsettled, Listed::Ready),
                Vec::new(),
            )
        };
        if self.is_missing(form) {
            return as_typed(form);
        }
        let Some(table) = self.table(form).filter(|_| !self.choices.cancel.is_sent()) else {
            return (Listed::Unsettled, Vec::new());
        };
        let is_wanted =
            self.is_always_previewed || self.has_been_previewed() || destination.is_finished;
        // Repeats and slips in ratings are asked about beside the names, where they were typed.
        if !is_wanted
            && self.file.is_empty()
            && class_list::people(&table.grid, &table.layout)
                .is_ok_and(|it| is_only_names(&table, &it))
        {
            return as_typed(form);
        }
        let preview = Preview::new(table, self.choices, destination, self.is_always_previewed);
        if preview.is_confirmed() || !is_wanted && preview.has_nothing_to_show() {
            let confirmation = preview.confirmation();
            (Listed::Ready(form.with_choices(preview.arrivals)), confirmation)
        } else {
            (Listed::Preview(Box::new(preview)), Vec::new())
        }
    }

    /// Puts any file into the form, so that it is not lost if that is shown again.
    pub fn keep_file(&self, form: &mut ArrivalFields) {
        form.upload = UploadFields::default();
        form.upload.carried.fill_all((!self.file.is_empty()).then(|| upload::carried(&self.file)));
    }

    fn table(&self, form: &mut ArrivalFields) -> Option<Table> {
        if self.file.is_empty() {
            let table = class_list::from_text(form.names.text());
            return form.names.check(table);
        }
        let sheet = self.choices.sheet.get().filter(|sheet| !sheet.is_empty());
        form.upload = UploadFields::default();
        let table = form.upload.file.check(class_list::from_sheet(&self.file, sheet.as_deref()))?;
        self.keep_file(form);
        if !form.names.is_blank() {
            form.names.reject("Add one list at a time: clear these names, or untick the file.");
            return None;
        }
        Some(table)
    }
}

/// Each name and value that a form holds, for a page's hidden fields.
fn owned_pairs(form: &impl FormPart) -> Vec<(String, String)> {
    form.pairs().into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}

/// Whether this is one list of names, perhaps with ratings, of which nothing was left out.
fn is_only_names(table: &Table, Reading { people, rows }: &Reading) -> bool {
    let others = table.layout.roles.iter().filter(|it| !matches!(it, Role::Rating | Role::Ignored));
    others.eq([&Role::FullName])
        && table.notes.is_empty()
        && table.unused_columns().is_empty()
        && people.iter().all(|person| person.details.is_empty())
        && rows.iter().all(|row| row.remarks.is_empty() && row.doubt.is_none())
}
