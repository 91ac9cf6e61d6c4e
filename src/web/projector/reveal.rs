//! The prize-giving on the big screen, from the last prize's lowest place up.

use askama::Template;

use super::{Audience, ScreenQuery, podium::Podium};
use crate::{
    standings::prizes::PrizeList,
    web::{form::Yes, paths, views::Sections},
};

/// One podium, which the organiser uncovers a press at a time.
#[derive(Template)]
#[template(path = "projector/reveal.html")]
pub struct Reveal {
    here: String,
    tag: String,
    name: String,
    podium: Option<Podium>,
    /// What the next press does, and its address.
    next: Option<(String, String)>,
    /// The address of the usual big screen.
    screen: String,
}

impl Reveal {
    /// The reveal on the big screen at `screen`, after so many `presses`. One press uncovers each
    /// place, and one more brings on the next podium.
    pub fn new(
        sections: &Sections,
        name: String,
        audience: Audience,
        screen: &str,
        tag: String,
        presses: usize,
    ) -> Self {
        let link = |presses: usize| ScreenQuery::reveal().link(screen, presses);
        let (mut to_come, mut uncovered) = (podiums(sections, audience), presses);
        let mut podium = to_come.pop();
        while let Some(done) =
            podium.as_ref().filter(|it| uncovered > it.steps.len() && !to_come.is_empty())
        {
            uncovered -= done.steps.len() + 1;
            podium = to_come.pop();
        }
        podium.iter_mut().for_each(|it| it.cover(uncovered));
        let covered = podium.iter().flat_map(|it| &it.steps).rfind(|step| step.names.is_empty());
        let next = match covered {
            Some(step) if step.is_numbered() => Some(format!("Reveal {} place", step.place)),
            Some(_) => Some("Reveal the winner".to_owned()),
            None => to_come.last().and_then(|it| it.title.as_ref()).map(|it| format!("Next: {it}")),
        };
        Self {
            here: link(presses),
            tag,
            name,
            next: next.map(|words| (words, link(presses + 1))),
            podium,
            screen: ScreenQuery::revealed().link(screen, Yes),
        }
    }
}

/// In the list's order. The public link has the top three alone, as a prize can give away a child's
/// year or label, and would spoil the surprise.
fn podiums(sections: &Sections, audience: Audience) -> Vec<Podium> {
    if audience == Audience::Public || *sections.prizes == PrizeList::default() {
        return sections.all.iter().map(Podium::of_section).filter(Podium::has_places).collect();
    }
    let list = sections.prizes();
    list.prizes.iter().flat_map(|prize| Podium::of_prize(prize, list.is_provisional)).collect()
}
