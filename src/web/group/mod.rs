//! A group's pages: its tournaments, roster, progress, seasons, avoid list and settings.

mod avoid;
mod friendlies;
mod graph;
mod link;
mod log;
mod member;
pub mod names;
pub mod new;
mod new_year;
mod notes;
mod period;
mod prizes_won;
mod progress;
mod reports;
mod roster;
mod season;
mod season_settings;
mod settings;
mod story;
mod tables;

use std::{cell::LazyCell, sync::Arc};

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::FromRequestParts, http::request::Parts, routing::get};

use jiff::civil::Date;

use self::period::{Period, PeriodQuery};
pub use self::tables::TableKind;
use super::{
    Site,
    error::PageError,
    paths,
    tournament::new::NewTournamentForm,
    views::{TournamentCard, by_event, sort_by_name},
};
use crate::{
    app::{App, GroupKeeper, Reversible, Summary},
    english::count,
    group::{Group, GroupAction, Member, ledger::Ledger},
    web::{buttons, undo::UndoBar},
};

/// The routes for all of a group's pages.
pub fn routes() -> Router<Site> {
    Router::new()
        .merge(new::routes())
        .route(&paths::Group::pattern(), get(tournaments))
        .merge(avoid::routes())
        .merge(friendlies::routes())
        .merge(link::routes())
        .merge(log::routes())
        .merge(member::routes())
        .merge(roster::routes())
        .merge(new_year::routes())
        .merge(progress::routes())
        .merge(reports::routes())
        .merge(season::routes())
        .merge(season_settings::routes())
        .merge(tables::routes())
        .merge(settings::routes())
}

/// An organiser looking at a group.
pub struct GroupPage {
    pub app: App,
    pub keeper: GroupKeeper,
    pub group: Group,
    pub base: paths::Group,
    undo: Reversible<GroupAction>,
}

impl FromRequestParts<Site> for GroupPage {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Self, PageError> {
        let keeper = GroupKeeper::from_request_parts(parts, site).await?;
        let group = site.app.group(&keeper).await?;
        let undo = site.app.group_undo_state(&keeper).await?;
        Ok(Self { undo, app: site.app.clone(), base: paths::group(keeper.id()), keeper, group })
    }
}

/// Which of a group's tabs a page is under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Tournaments,
    Roster,
    Progress,
    Avoid,
    Season,
    Settings,
    Log,
}

/// The heading and tabs around every page of a group.
pub struct Frame {
    pub base: paths::Group,
    pub name: String,
    pub size: String,
    pub new_tournament: String,
    pub tab: Tab,
    /// Where Undo comes back to.
    pub here: String,
    pub undo: UndoBar,
}

/// The toolbar and the heading of one of a group's printed sheets.
struct Paper {
    back: String,
    group: String,
    today: String,
}

impl GroupPage {
    /// The frame for a page under `tab`.
    pub fn frame(&self, tab: Tab) -> Frame {
        let here = match tab {
            Tab::Tournaments => self.base.to_string(),
            Tab::Roster => self.base.roster(),
            Tab::Progress => self.base.ratings(),
            Tab::Avoid => self.base.avoid(),
            Tab::Season => self.base.season(),
            Tab::Settings => self.base.settings(),
            Tab::Log => self.base.log(),
        };
        Frame {
            here,
            undo: UndoBar::of_group(&self.undo, &self.group),
            base: self.base.clone(),
            name: self.group.name.clone(),
            size: count(self.group.current_members().count(), "member"),
            new_tournament: NewTournamentForm::link_for(self.keeper.id()),
            tab,
        }
    }

    /// The frame for a page under `tab` that is not the tab's first.
    fn frame_at(&self, tab: Tab, here: String) -> Frame {
        Frame { here, ..self.frame(tab) }
    }

    fn paper(&self, back: String) -> Paper {
        let today = self.today().strftime("%-d %B %Y").to_string();
        Paper { back, group: self.group.name.clone(), today }
    }

    fn today(&self) -> Date {
        self.app.now().date()
    }

    fn period(&self, query: &PeriodQuery) -> Period {
        Period::chosen(&self.group, query, self.today())
    }

    async fn ledger(&self) -> Result<Arc<Ledger>, PageError> {
        Ok(self.app.ledger(&self.keeper).await?)
    }

    /// The newest first.
    async fn tournaments(&self) -> Result<Vec<Summary>, PageError> {
        let mut tournaments =
            self.app.tournaments(&self.keeper.account, Some(self.keeper.id())).await?;
        tournaments.sort_by_key(|summary| std::cmp::Reverse(summary.created_at));
        Ok(tournaments)
    }
}

/// Each with the name to show.
pub fn by_name<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<(String, Member)> {
    let mut named: Vec<_> =
        members.map(|member| (member.name.to_string(), member.clone())).collect();
    sort_by_name(&mut named, |(name, _)| name);
    named
}

/// The current members by name, for a list to choose from, where a namesake has their details too.
pub fn to_choose_from(group: &Group) -> Vec<(String, Member)> {
    some_to_choose_from(group, |_| true)
}

/// Those of them who pass. One has their details even if their namesake does not pass.
pub fn some_to_choose_from(
    group: &Group,
    passes: impl Fn(&Member) -> bool,
) -> Vec<(String, Member)> {
    let names = LazyCell::new(|| names::MemberNames::for_choosing(group));
    let mut named = by_name(group.current_members().filter(|member| passes(member)));
    named.iter_mut().for_each(|(name, member)| names.of(member.id).clone_into(name));
    named
}

#[derive(Template, WebTemplate)]
#[template(path = "group/tournaments.html")]
struct TournamentsTemplate {
    frame: Frame,
    tournaments: Vec<TournamentCard>,
}

async fn tournaments(context: GroupPage) -> Result<TournamentsTemplate, PageError> {
    let cards = by_event(context.tournaments().await?).into_iter().map(TournamentCard::of);
    let tournaments = cards.map(|card| TournamentCard { group: None, ..card }).collect();
    Ok(TournamentsTemplate { frame: context.frame(Tab::Tournaments), tournaments })
}
