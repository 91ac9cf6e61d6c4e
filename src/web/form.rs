//! A form as it was sent, with what is wrong with it, so that it can be shown again.

use std::{
    collections::HashSet, convert::Infallible, fmt::Display, ops::RangeInclusive, str::FromStr,
    sync::OnceLock,
};

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use serde::{Serialize, de::DeserializeOwned};

use super::{connections::READ_TIMEOUT, error::PageError, name_entry::Question};
use crate::chess::{limits, tidy};

/// The register of the largest tournament sends three for each player.
const MAX_FIELDS: usize = 10 * limits::PLAYERS;
/// All that someone who has not signed in can make the server hold.
pub const SMALL_FORM_BYTES: usize = 8_000;

#[derive(Clone, Debug, Default)]
pub struct Form {
    fields: Vec<(String, String)>,
    /// Of `fields`, as a page asks about each of its thousands of boxes.
    index: OnceLock<HashSet<(String, String)>>,
    errors: Vec<(&'static str, String)>,
    pub questions: Vec<Question>,
}

impl Form {
    fn decode(encoded: &[u8]) -> Self {
        let fields = form_urlencoded::parse(encoded)
            .take(MAX_FIELDS)
            .map(|(name, value)| (name.into(), value.into()));
        Self { fields: fields.collect(), ..Self::default() }
    }

    /// Fills in a field before the form is first shown.
    pub fn with(mut self, name: &str, value: impl Display) -> Self {
        self.fields.push((name.to_owned(), value.to_string()));
        self.index.take();
        self
    }

    /// Lays these fields over `defaults`, for a page that holds more forms than the one sent.
    pub fn over(mut self, defaults: Self) -> Self {
        let unsent: Vec<_> =
            defaults.fields.into_iter().filter(|(name, _)| !self.has(name)).collect();
        self.fields.extend(unsent);
        self.index.take();
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.fields().filter(move |(other, _)| *other == name).map(|(_, value)| value)
    }

    /// Empty if it was not sent.
    pub fn text(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn has(&self, name: &str) -> bool {
        self.all(name).next().is_some()
    }

    pub fn is(&self, name: &str, value: impl Display) -> bool {
        let index = self.index.get_or_init(|| self.fields.iter().cloned().collect());
        index.contains(&(name.to_owned(), value.to_string()))
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }

    pub fn list<T: FromStr, C: FromIterator<T>>(&self, name: &str) -> C {
        self.all(name).filter_map(|value| value.parse().ok()).collect()
    }

    /// For a hidden field or a button, which only a broken page could get wrong.
    pub fn require<T: FromStr>(&self, name: &'static str) -> Result<T, PageError> {
        self.get(name).ok_or(PageError::BadField(name))
    }

    /// The variant of an enum that [`code`] names.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        from_code(self.text(name))
    }

    pub fn require_choice<T: DeserializeOwned>(&self, name: &'static str) -> Result<T, PageError> {
        self.choice(name).ok_or(PageError::BadField(name))
    }

    pub fn reject(&mut self, name: &'static str, cause: impl Display) {
        self.errors.push((name, cause.to_string()));
    }

    /// The value, or `None` with the cause put beside the field.
    pub fn check<T>(&mut self, name: &'static str, value: Result<T, impl Display>) -> Option<T> {
        value.map_err(|cause| self.reject(name, cause)).ok()
    }

    /// `Some(None)` for a field left blank, and `None` for one that `read` refuses.
    pub fn optional<T, E: Display>(
        &mut self,
        name: &'static str,
        read: impl FnOnce(&str) -> Result<T, E>,
    ) -> Option<Option<T>> {
        let typed = Some(self.text(name).trim()).filter(|typed| !typed.is_empty());
        self.check(name, typed.map(read).transpose())
    }

    /// The name of a group or a tournament.
    pub fn title(&mut self, name: &'static str) -> Option<String> {
        let title = tidy(self.text(name));
        let verdict = match title.chars().count() {
            0 => Err("Type a name.".to_owned()),
            1..=limits::NAME_CHARACTERS => Ok(title),
            _ => Err(format!("A name can have at most {} characters.", limits::NAME_CHARACTERS)),
        };
        self.check(name, verdict)
    }

    pub fn number(&mut self, name: &'static str, range: RangeInclusive<usize>) -> Option<usize> {
        let number = self.get(name).filter(|number| range.contains(number));
        let cause = || format!("Type a whole number from {} to {}.", range.start(), range.end());
        self.check(name, number.ok_or_else(cause))
    }

    /// `Some(None)` for a field left blank.
    pub fn optional_number(
        &mut self,
        name: &'static str,
        range: RangeInclusive<usize>,
    ) -> Option<Option<usize>> {
        if self.text(name).trim().is_empty() {
            Some(None)
        } else {
            self.number(name, range).map(Some)
        }
    }

    pub fn error(&self, name: &str) -> Option<&str> {
        self.errors.iter().find(|(other, _)| *other == name).map(|(_, cause)| cause.as_str())
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn needs_attention(&self) -> bool {
        self.has_errors() || !self.questions.is_empty()
    }
}

/// The page again, with what was typed and the causes beside the fields.
pub fn shown_again(page: impl IntoResponse) -> Response {
    (StatusCode::UNPROCESSABLE_ENTITY, page).into_response()
}

/// An enum's variant as a form's value, such as `half_point`.
pub fn code(value: impl Serialize) -> String {
    serde_json::to_value(value).and_then(serde_json::from_value).unwrap_or_default()
}

pub fn from_code<T: DeserializeOwned>(code: &str) -> Option<T> {
    serde_json::from_value(code.into()).ok()
}

impl<S: Send + Sync> FromRequest<S> for Form {
    type Rejection = PageError;

    async fn from_request(request: Request, state: &S) -> Result<Self, PageError> {
        let body = tokio::time::timeout(READ_TIMEOUT, Bytes::from_request(request, state));
        match body.await.map_err(|_| PageError::TooSlow)? {
            Ok(body) => Ok(Self::decode(&body)),
            Err(cause) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(PageError::TooLarge)
            }
            Err(_) => Err(PageError::BadField("body")),
        }
    }
}

/// The fields in the address.
pub struct Query(pub Form);

impl<S: Send + Sync> FromRequestParts<S> for Query {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(Form::decode(parts.uri.query().unwrap_or_default().as_bytes())))
    }
}
