//! A group's logo and its wording for certificates.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, http::header, response::IntoResponse, routing::get};

use super::upload::Upload;
use crate::{
    chess::{limits, tidy},
    group::{GroupAction, Logo},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{self, Field, Flag, Form, Query, Yes, form, shown_again},
        group::{Frame, GroupPage, Tab},
        paths,
    },
};

/// The routes for the page and its wording.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Group::pattern().certificates(), get(open).post(save_wording))
}

/// The routes for the logo.
pub fn upload_routes() -> Router<Site> {
    Router::new().route(&paths::Group::pattern().logo(), get(logo).post(save_logo))
}

form! {
    /// The group's own words.
    struct WordingForm {
        title: Field,
        message: Field,
        signer: Field,
        /// In the address, once it is done.
        saved: Flag,
    }

    /// A new logo, or none.
    struct LogoForm { file: Field, remove: Flag, showed as "shown": Field }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/certificates.html")]
struct CertificatesTemplate {
    frame: Frame,
    form: WordingForm,
    shown: String,
    logo: LogoForm,
    /// Tells one logo from another, so that Undo changes the picture on the page.
    logo_size: Option<usize>,
}

fn page(context: &GroupPage, mut form: WordingForm, logo: LogoForm) -> CertificatesTemplate {
    let (wording, mut stored) = (&context.group.wording, WordingForm::default());
    for form in [&mut form, &mut stored] {
        form.title.fill(&wording.title);
        form.message.fill(&wording.message);
        form.signer.fill(&wording.signer);
    }
    let mut frame = context.frame(Tab::Settings);
    frame.here = context.base.certificates();
    let logo_size = context.group.logo.as_ref().map(|logo| logo.bytes().len());
    CertificatesTemplate { frame, form, shown: form::shown(&stored), logo, logo_size }
}

async fn open(context: GroupPage, Query(query): Query<WordingForm>) -> CertificatesTemplate {
    page(&context, WordingForm { saved: query.saved, ..Default::default() }, LogoForm::default())
}

/// `None` if the field was left as it was.
fn edited_line(field: &mut Field) -> Option<String> {
    let line = tidy(field.text());
    if line.chars().count() > limits::NAME_CHARACTERS {
        field.reject(format!("There is room for {} characters.", limits::NAME_CHARACTERS));
    }
    field.is_sent().then_some(line)
}

async fn save_wording(context: GroupPage, Form(form): Form<WordingForm>) -> Page {
    save(context, form, LogoForm::default(), None).await
}

/// Saves the wording that was edited, and the `logo` if that has changed too.
async fn save(
    context: GroupPage,
    mut form: WordingForm,
    logo_form: LogoForm,
    logo: Option<Option<Logo>>,
) -> Page {
    let edited = [&mut form.title, &mut form.message, &mut form.signer].map(edited_line);
    if form.has_errors() || logo_form.has_errors() {
        return Ok(shown_again(page(&context, form, logo_form)));
    }
    let change = context.app.change_group(&context.keeper, |group| {
        let words = &mut group.wording;
        let lines = [&mut words.title, &mut words.message, &mut words.signer];
        for (line, new) in lines.into_iter().zip(edited) {
            *line = new.unwrap_or_else(|| line.clone());
        }
        if let Some(logo) = logo {
            group.logo = logo;
        }
        Ok(GroupAction::CertificatesChanged)
    });
    change.await?;
    redirect(WordingForm::saved().link(context.base.certificates(), Yes))
}

/// A group with none of its own has Nextboard's.
async fn logo(context: GroupPage) -> Page {
    let Some(logo) = &context.group.logo else { return redirect(paths::asset("icon.svg")) };
    Ok(([(header::CONTENT_TYPE, logo.media_type())], logo.bytes().to_vec()).into_response())
}

async fn save_logo(
    context: GroupPage,
    upload: Upload<(WordingForm, LogoForm), { limits::LOGO_BYTES }>,
) -> Page {
    let Upload { form: (wording, mut form), file } = upload;
    let chosen = (!form.remove.is_sent()).then(|| Logo::new(&file)).transpose();
    let logo = form.file.check(chosen);
    let wording = form::edited(&wording, form.showed.text());
    save(context, wording, form, logo).await
}
