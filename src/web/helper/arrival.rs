//! What a helper meets first: being asked their name, and with an event's link its sections.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    extract::FromRequestParts,
    http::{HeaderMap, header, request::Parts},
    response::{IntoResponse, Response},
};
use axum_extra::extract::CookieJar;

use crate::{
    app::{self, App, HelperToken},
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{self, Field, Form, form, shown_again},
        live,
        paths::{self, Param},
        views::Sections,
    },
};

/// Holds the [`NameForm`] as it was sent, for every helper link that this browser opens.
const NAME_COOKIE: &str = "nextboard-helper-name";

form! {
    /// What the log is to call a helper.
    pub struct NameForm { name: Field }
}

/// Someone at a helper link's address, before the link has been checked.
pub struct Visitor {
    pub token: String,
    app: App,
    headers: HeaderMap,
    cookies: CookieJar,
}

impl FromRequestParts<Site> for Visitor {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let Param(token) = Param::<paths::Helper>::from_request_parts(parts, site).await?;
        let cookies = CookieJar::from_headers(&parts.headers);
        Ok(Self { token, app: site.app.clone(), headers: parts.headers.clone(), cookies })
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "helper/hall.html")]
struct HallTemplate {
    base: paths::Helper,
    tag: String,
    name: String,
    helper: Option<String>,
    /// Each with its name and how far it has got.
    sections: Vec<(paths::Helper, String, String)>,
}

impl Visitor {
    /// The value of one of the browser's cookies.
    pub fn cookie(&self, name: &str) -> Option<&str> {
        self.cookies.get(name).map(|cookie| cookie.value())
    }

    /// The name that they have given, if they have.
    pub fn name(&self) -> Option<String> {
        form::decode::<NameForm>(self.cookie(NAME_COOKIE)?.as_bytes()).name.title()
    }

    /// The sections that an event's link covers.
    pub async fn hall(&self) -> Page {
        let (event, now) = (self.app.helped_event(&self.token).await?, self.app.now());
        let (base, helper) = (paths::helper(&self.token), self.name());
        if helper.is_none() {
            return Ok(ask_name(base, NameForm::default()));
        }
        live::stop_if_current(&self.headers, || live::event_tag(&event, now))?;
        let sections = Sections::public(&event, now).all.into_iter().map(|it| {
            let token = HelperToken { secret: &self.token, section: Some(it.number) };
            (paths::helper(token.to_string()), it.name().to_owned(), it.view.progress())
        });
        let (tag, name) = (live::event_tag(&event, now), event.event.name.clone());
        Ok(HallTemplate { base, tag, name, helper, sections: sections.collect() }.into_response())
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "helper/name.html")]
struct NameTemplate {
    base: paths::Helper,
    form: NameForm,
}

/// The page that asks who is helping.
pub fn ask_name(base: paths::Helper, form: NameForm) -> Response {
    NameTemplate { base, form }.into_response()
}

/// Keeps the name in the browser. The server stores it only beside the changes that they make.
pub async fn give_name(visitor: Visitor, Form(mut form): Form<NameForm>) -> Page {
    match visitor.app.helper(HelperToken::parse(&visitor.token), "").await {
        Err(app::Error::NotFound) => drop(visitor.app.helped_event(&visitor.token).await?),
        checked => drop(checked?),
    }
    let (base, mut kept) = (paths::helper(&visitor.token), NameForm::default());
    let Some(name) = form.name.title() else { return Ok(shown_again(ask_name(base, form))) };
    kept.name.fill(name);
    let path = paths::helper(String::new());
    let cookie =
        format!("{NAME_COOKIE}={}; Path={path}; HttpOnly; SameSite=Lax", form::shown(&kept));
    Ok(([(header::SET_COOKIE, cookie)], redirect(base)?).into_response())
}
