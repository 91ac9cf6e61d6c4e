//! Extractors that make access a parameter's type, so that a forgotten check does not compile.

use std::str::FromStr;

use axum::{
    RequestPartsExt,
    extract::{FromRequestParts, OriginalUri, RawPathParams},
    http::{Method, request::Parts},
};
use axum_extra::extract::CookieJar;

use super::{Site, error::PageError};
use crate::app::{Account, Arbiter, GroupKeeper};

pub const SIGN_IN_COOKIE: &str = "nextboard";

impl FromRequestParts<Site> for Account {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = match CookieJar::from_headers(&parts.headers).get(SIGN_IN_COOKIE) {
            Some(cookie) => site.app.signed_in(cookie.value()).await?,
            None => None,
        };
        let uri = parts.extensions.get::<OriginalUri>().map_or(&parts.uri, |original| &original.0);
        let wanted = uri.path_and_query().filter(|_| parts.method == Method::GET);
        account.ok_or_else(|| PageError::SignedOut { wanted: wanted.map(ToString::to_string) })
    }
}

impl FromRequestParts<Site> for Arbiter {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = Account::from_request_parts(parts, site).await?;
        Ok(site.app.arbiter(account, path_part(parts, "tournament").await?).await?)
    }
}

impl FromRequestParts<Site> for GroupKeeper {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = Account::from_request_parts(parts, site).await?;
        Ok(site.app.group_keeper(account, path_part(parts, "group").await?).await?)
    }
}

/// The `{item}` in a route: a round, a player or the like, within a tournament or a group.
pub struct Item<T>(pub T);

impl<T: FromStr> FromRequestParts<Site> for Item<T> {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, _: &Site) -> Result<Self, PageError> {
        path_part(parts, "item").await.map(Self)
    }
}

pub async fn path_part<T: FromStr>(parts: &mut Parts, name: &str) -> Result<T, PageError> {
    let params = parts.extract::<RawPathParams>().await.map_err(|_| PageError::NotFound)?;
    let found = params.iter().find(|(other, _)| *other == name);
    found.and_then(|(_, value)| value.parse().ok()).ok_or(PageError::NotFound)
}
