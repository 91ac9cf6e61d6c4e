//! Takes a form from a request's body or from its address.

use std::convert::Infallible;

use axum::{
    body::Bytes,
    extract::{FromRequest, FromRequestParts, Request},
    http::{StatusCode, request::Parts},
};

use super::{FormPart, SHOWN, Sent};
use crate::{
    chess::limits,
    web::{connections::READ_TIMEOUT, error::PageError},
};

/// The register of the largest tournament sends three for each player.
const MAX_FIELDS: usize = 10 * limits::PLAYERS;
/// All that someone who has not signed in can make the server hold.
pub const SMALL_FORM_BYTES: usize = 8_000;

/// Extracts the form in the body.
pub struct Form<F>(pub F);

/// Extracts the form in the address.
pub struct Query<F>(pub F);

/// Reads a form from URL-encoded text.
pub fn decode<F: FormPart>(encoded: &[u8]) -> F {
    let mut sent = parse(encoded);
    if let Some(shown) = sent.remove(SHOWN) {
        let shown = parse(shown.concat().as_bytes());
        let filled = |values: &[String]| -> Vec<String> {
            values.iter().filter(|value| !value.is_empty()).cloned().collect()
        };
        sent.retain(|name, values| shown.get(name).is_none_or(|was| filled(was) != filled(values)));
    }
    F::decode("".into(), &sent)
}

impl<F: FormPart, S: Send + Sync> FromRequest<S> for Form<F> {
    type Rejection = PageError;

    async fn from_request(request: Request, state: &S) -> Result<Self, PageError> {
        let body = tokio::time::timeout(READ_TIMEOUT, Bytes::from_request(request, state));
        match body.await.map_err(|_| PageError::TooSlow)? {
            Ok(body) => Ok(Self(decode(&body))),
            Err(cause) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(PageError::TooLarge)
            }
            Err(_) => Err(PageError::BadField("body".into())),
        }
    }
}

impl<F: FormPart, S: Send + Sync> FromRequestParts<S> for Query<F> {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self(decode(parts.uri.query().unwrap_or_default().as_bytes())))
    }
}

fn parse(encoded: &[u8]) -> Sent {
    let mut sent = Sent::new();
    for (name, value) in form_urlencoded::parse(encoded).into_owned().take(MAX_FIELDS) {
        sent.entry(name).or_default().push(value);
    }
    sent
}
