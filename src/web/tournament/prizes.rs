//! A tournament's prize list. A section's is its event's.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::{IntoResponse, Response},
};

use super::{
    context::{Frame, Tab, TournamentPage},
    schools::settings_in_use,
};
use crate::{
    app,
    standings::prizes::{GoesTo, PrizeId, PrizeList},
    tournament::{PrizeEdit, SchoolSettings},
    web::{
        Site, buttons,
        form::Yes,
        paths,
        prizes::{self, EachForm, Host, MoveForm, PrizeForm, PrizesPart, RulingForm},
        projector::ScreenQuery,
    },
};

/// The routes for the prize list and its buttons.
pub fn routes() -> Router<Site> {
    let (path, prize) = (paths::Tournament::pattern(), paths::Prize::pattern());
    let buttons = [prize.to_string(), prize.move_in_list(), prize.remove(), prize.ruling()];
    prizes::routes::<TournamentPage>([path.prizes(), path.prizes_each()], buttons)
}

#[derive(Template, WebTemplate)]
#[template(path = "tournament/prizes.html")]
struct PrizesTemplate {
    frame: Frame,
    part: PrizesPart,
    schools: Option<SchoolSettings>,
}

impl Host for TournamentPage {
    const HAS_SECTIONS: bool = false;

    fn address(&self) -> String {
        self.event_path().map_or(self.base.prizes(), |event| event.prizes())
    }

    fn list(&self) -> Option<&PrizeList> {
        self.snapshot.event().is_none().then_some(&self.tournament().settings().prizes)
    }

    fn page(&self, form: PrizeForm, editing: Option<PrizeId>) -> Response {
        let here = editing.map_or(self.base.prizes(), |id| self.base.prize(id).to_string());
        let frame = self.frame(&self.view(), Tab::Standings, here).keeping_messages_of(&form);
        let page = PrizesTemplate {
            frame: if editing.is_some() { frame.without_refresh() } else { frame },
            part: PrizesPart::new(&self.view().alone(), form, editing),
            schools: settings_in_use(self.tournament()),
        };
        page.into_response()
    }

    async fn edit(&self, edit: PrizeEdit) -> app::Result<()> {
        self.app.change_prizes(&self.arbiter, edit).await
    }
}
