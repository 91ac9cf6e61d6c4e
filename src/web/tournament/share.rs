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

use super::context::{Frame, Tab, TournamentPage, TournamentPost};
use crate::{
    event::Event,
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError},
        paths,
        views::moment,
    },
};

/// The routes for the Share page.
pub fn routes() -> Router<Site> {
    let tournament_path = paths::Tournament::pattern();
    Router::new()
        .route(&tournament_path.share(), get(page).post(share))
        .route(&tournament_path.share_revoke(), post(revoke))
        .route(&tournament_path.share_names(), post(choose_names))
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/share.html")]
struct ShareTemplate {
    frame: Frame,
    link: Option<PublicLink>,
    names: NameStyle,
    /// When the helper link expires, if there is one.
    helper_until: Option<String>,
    revision: i64,
}

/// A link to give to phones, written in full.
pub struct PublicLink {
    pub path: String,
    /// The link on each address a phone might reach, the likeliest first.
    pub urls: Vec<String>,
}

impl PublicLink {
    /// The tournament's public link, if it is shared. A section of a shared event gives the event's.
    pub fn of(context: &TournamentPage, site: &Site, headers: &HeaderMap) -> Option<Self> {
        let path = paths::public(context.snapshot.header.share_token.as_ref()?).to_string();
        let of_event =
            context.snapshot.event().and_then(|(_, event)| Self::of_event(event, site, headers));
        of_event.or_else(|| Some(Self::to(path, site, headers)))
    }

    /// An event's public link, if it is shared.
    pub fn of_event(event: &Event, site: &Site, headers: &HeaderMap) -> Option<Self> {
        Some(Self::to(paths::public_event(event.share_token.as_ref()?).to_string(), site, headers))
    }

    /// The link to `path`, for the host that this request came by.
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
    context: TournamentPage,
    headers: HeaderMap,
) -> Result<ShareTemplate, PageError> {
    Ok(ShareTemplate {
        frame: context.frame(&context.view(), Tab::Share, context.base.share()),
        link: PublicLink::of(&context, &site, &headers),
        names: context.tournament().settings().public_names,
        helper_until: (context.snapshot.header.helper_link.as_ref().map(|link| link.expires_at))
            .filter(|&expires_at| expires_at > context.now.seconds)
            .map(moment),
        revision: context.snapshot.version.revision,
    })
}

async fn share(context: TournamentPost) -> Page {
    context.app.share(&context.arbiter).await?;
    context.go_back()
}

async fn revoke(context: TournamentPost) -> Page {
    context.app.stop_sharing(&context.arbiter).await?;
    context.go_back()
}

async fn choose_names(context: TournamentPost<buttons::ChooseNames>) -> Page {
    let public_names = context.form.names.require()?;
    context.change(|t| t.edit_settings(|settings| settings.public_names = public_names)).await
}
