//! Extractors that make access a parameter's type, so that a forgotten check does not compile.

use axum::{
    extract::{FromRequestParts, OriginalUri},
    http::{Method, request::Parts},
};
use axum_extra::extract::CookieJar;

use super::{
    Site,
    error::PageError,
    paths::{self, Param},
};
use crate::app::{Account, Arbiter, ChiefArbiter, GroupKeeper};

/// The cookie that holds an organiser's sign-in token.
pub const SIGN_IN_COOKIE: &str = "nextboard";

impl FromRequestParts<Site> for Account {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = match CookieJar::from_headers(&parts.headers)
            .get(&site.address.cookie_name(SIGN_IN_COOKIE))
        {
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
        let Param(id) = Param::<paths::Tournament>::from_request_parts(parts, site).await?;
        Ok(site.app.arbiter(account, id).await?)
    }
}

impl FromRequestParts<Site> for GroupKeeper {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = Account::from_request_parts(parts, site).await?;
        let Param(id) = Param::<paths::Group>::from_request_parts(parts, site).await?;
        Ok(site.app.group_keeper(account, id).await?)
    }
}

impl FromRequestParts<Site> for ChiefArbiter {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let account = Account::from_request_parts(parts, site).await?;
        let Param(id) = Param::<paths::Event>::from_request_parts(parts, site).await?;
        Ok(site.app.chief_arbiter(account, id).await?)
    }
}
