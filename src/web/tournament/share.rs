//! The public link and its QR code.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    http::{HeaderMap, header},
    routing::{get, post},
};
use qrcode::{EcLevel, QrCode, render::svg};

use super::desk::{Desk, Frame, Press, Tab};
use crate::{
    tournament::{NameStyle, Settings},
    web::{
        Site,
        error::{Page, PageError},
        form::code,
        urls,
        views::moment,
    },
};

pub fn routes() -> Router<Site> {
    Router::new()
        .route("/share", get(page).post(share))
        .route("/share/revoke", post(revoke))
        .route("/share/names", post(choose_names))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/share.html")]
struct SharePage {
    frame: Frame,
    link: Option<PublicLink>,
    names: NameStyle,
    /// When the helper link expires, if there is one.
    helper_until: Option<String>,
    countdown_is_set: bool,
}

pub struct PublicLink {
    pub path: String,
    /// The link on each address a phone might reach, the likeliest first.
    pub urls: Vec<String>,
}

impl PublicLink {
    pub fn of(desk: &Desk, site: &Site, headers: &HeaderMap) -> Option<Self> {
        let path = urls::public(desk.snapshot.share_token.as_ref()?).to_string();
        Some(Self::to(path, site, headers))
    }

    pub fn to(path: String, site: &Site, headers: &HeaderMap) -> Self {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let urls =
            site.address.for_phones(host).iter().map(|base| format!("{base}{path}")).collect();
        Self { path, urls }
    }

    /// An `svg` element. It holds the pattern alone, none of the link's text.
    pub fn qr_code(&self) -> Option<String> {
        let code = QrCode::with_error_correction_level(self.urls.first()?, EcLevel::M).ok()?;
        let document = code.render::<svg::Color>().build();
        Some(document[document.find("<svg")?..].to_owned())
    }
}

async fn page(
    State(site): State<Site>,
    desk: Desk,
    headers: HeaderMap,
) -> Result<SharePage, PageError> {
    Ok(SharePage {
        frame: desk.frame(&desk.view(), Tab::Share, desk.base.at("share")),
        link: PublicLink::of(&desk, &site, &headers),
        names: desk.tournament().settings.public_names,
        helper_until: desk.app.helper_link_expiry(&desk.arbiter).await?.map(moment),
        countdown_is_set: desk.tournament().status.countdown_ends_at.is_some(),
    })
}

async fn share(press: Press) -> Page {
    press.app.share(&press.arbiter).await?;
    press.go_back()
}

async fn revoke(press: Press) -> Page {
    press.app.stop_sharing(&press.arbiter).await?;
    press.go_back()
}

async fn choose_names(press: Press) -> Page {
    let public_names = press.form.require_choice("names")?;
    press.change(|t| t.change_settings(Settings { public_names, ..t.settings.clone() })).await
}
