//! Everything that ends a request early, and the page that says so.

use std::borrow::Cow;

use axum::{
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};

use super::{
    accounts::SignInForm,
    connections::READ_TIMEOUT,
    form::SMALL_FORM_BYTES,
    notice::{Action, Notice},
    paths,
};
use crate::{app, chess::limits};

/// What a handler returns.
pub type Page = Result<Response, PageError>;

/// Sends the browser on to a page, so that reloading repeats nothing.
pub fn redirect(to: impl ToString) -> Page {
    Ok(Redirect::to(&to.to_string()).into_response())
}

/// Why a request ends without its page.
#[derive(Debug)]
pub enum PageError {
    SignedOut {
        wanted: Option<String>,
    },
    NotFound,
    /// A helper link whose time is up.
    Expired,
    /// The address of a form's action, opened as if it were a page.
    NotAPage,
    /// The browser has this revision already.
    NotModified(String),
    BadField(Cow<'static, str>),
    TooLarge,
    TooSlow,
    CrossSite,
    Refused(Box<Notice>),
    Internal(anyhow::Error),
}

impl From<app::Error> for PageError {
    fn from(error: app::Error) -> Self {
        let notice = match error {
            app::Error::NotFound => return Self::NotFound,
            app::Error::Internal(cause) => return Self::Internal(cause),
            app::Error::Expired => return Self::Expired,
            app::Error::Refused(refused) => Notice::of_refusal(*refused),
            app::Error::GroupRefused { group, refusal } => Notice::new(refusal.words())
                .action(Action::link("Back to the roster", paths::group(group).roster())),
            app::Error::EventRefused { event, refusal } => Notice::new(refusal.words())
                .action(Action::link("Open the desk", paths::event(event))),
            app::Error::Account(cause) => {
                Notice::new(cause).action(Action::link("Home", paths::HOME))
            }
        };
        Self::Refused(Box::new(notice))
    }
}

impl From<askama::Error> for PageError {
    fn from(cause: askama::Error) -> Self {
        Self::Internal(cause.into())
    }
}

impl From<anyhow::Error> for PageError {
    fn from(cause: anyhow::Error) -> Self {
        Self::Internal(cause)
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        let (status, message, advice) = match self {
            Self::SignedOut { wanted } => {
                let wanted = wanted.filter(|path| path != paths::HOME);
                let with_next = wanted.map(|path| SignInForm::next().link(paths::SIGN_IN, path));
                return Redirect::to(with_next.as_deref().unwrap_or(paths::SIGN_IN)).into_response();
            }
            Self::NotModified(tag) => return super::live::not_modified(tag),
            Self::Refused(notice) => return (StatusCode::CONFLICT, *notice).into_response(),
            Self::NotFound => (
                StatusCode::NOT_FOUND,
                "There is nothing at this address.",
                "The link may be mistyped or may have been revoked. Ask the organiser for a new one."
                    .into(),
            ),
            Self::Expired => (StatusCode::NOT_FOUND, "This helper link has expired.", "Ask the organiser for a new one.".into()),
Self::NotAPage => (
                StatusCode::METHOD_NOT_ALLOWED,
                "This address belongs to a button, not a page.",
                "Nothing was changed.".into(),
            ),
            Self::BadField(name) => (
                StatusCode::BAD_REQUEST,
                "That form did not arrive whole.",
                format!("Its “{name}” was missing or unreadable. Go back, reload and try again."),
            ),
            Self::TooLarge => (
                StatusCode::PAYLOAD_TOO_LARGE,
                "That is too much to send at once.",
                format!(
                    "The limit is {} MB, or {} kB without signing in. Nothing was changed.",
                    limits::FILE_BYTES / 1_000_000,
                    SMALL_FORM_BYTES / 1000
                ),
            ),
            Self::TooSlow => (
                StatusCode::REQUEST_TIMEOUT,
                "That took too long to arrive.",
                format!(
                    "The limit is {} seconds. Nothing was changed. Check the connection, go back and try again.",
                    READ_TIMEOUT.as_secs()
                ),
            ),
            Self::CrossSite => (
                StatusCode::FORBIDDEN,
                "That form was sent from another site.",
                "Nothing was changed. Behind a proxy, check that it passes on the Host header.".into(),
            ),
            Self::Internal(cause) => {
                tracing::error!("request failed: {cause:#}");
                if let Some(fault) = app::Fault::behind(&cause) {
                    let advice = format!("Nothing was changed. {}", fault.advice());
                    let notice = Notice::new(fault).advice(advice).action(Action::link("Home", paths::HOME));
                    let status = match fault {
                        app::Fault::Busy => StatusCode::SERVICE_UNAVAILABLE,
                        app::Fault::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
                        _ => StatusCode::INTERNAL_SERVER_ERROR,
                    };
                    return (status, notice).into_response();
                }
                (
                    StatusCode::INTERNAL_SERVER_ERROR,
                    "Something went wrong on the server.",
                    "Your change was not saved. Try again; the server’s log has the cause.".into(),
                )
            }
        };
        (status, Notice::new(message).advice(advice).action(Action::link("Home", paths::HOME)))
            .into_response()
    }
}
