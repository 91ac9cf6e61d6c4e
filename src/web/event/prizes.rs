//! An event's prize list.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::{IntoResponse, Response},
};

use super::context::{EventPage, Frame, Tab};
use crate::{
    app,
    standings::prizes::{GoesTo, PrizeId, PrizeList},
    tournament::PrizeEdit,
    web::{
        Site, buttons,
        form::Yes,
        paths,
        prizes::{self, EachForm, Host, MoveForm, PrizeForm, PrizesPart, RulingForm},
        projector::ScreenQuery,
        tournament::print::event::SheetKind,
    },
};

/// The routes for the prize list and its buttons.
pub fn routes() -> Router<Site> {
    let (path, prize) = (paths::Event::pattern(), paths::EventPrize::pattern());
    let buttons = [prize.to_string(), prize.move_in_list(), prize.remove(), prize.ruling()];
    prizes::routes::<EventPage>([path.prizes(), path.prizes_each()], buttons)
}

#[derive(Template, WebTemplate)]
#[template(path = "event/prizes.html")]
struct PrizesTemplate {
    frame: Frame,
    part: PrizesPart,
}

impl Host for EventPage {
    const HAS_SECTIONS: bool = true;

    fn address(&self) -> String {
        self.base.prizes()
    }

    fn list(&self) -> Option<&PrizeList> {
        Some(&self.snapshot.event.prizes)
    }

    fn page(&self, form: PrizeForm, editing: Option<PrizeId>) -> Response {
        let frame = match editing {
            Some(id) => self.frame(Tab::Prizes, self.base.prize(id)).without_refresh(),
            None => self.frame(Tab::Prizes, self.base.prizes()).keeping_messages_of(&form),
        };
        PrizesTemplate { frame, part: PrizesPart::new(&self.sections(), form, editing) }
            .into_response()
    }

    async fn edit(&self, edit: PrizeEdit) -> app::Result<()> {
        self.app.change_event_prizes(&self.chief, edit).await
    }
}
