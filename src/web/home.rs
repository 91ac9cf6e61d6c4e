//! What an organiser has to do now, group by group.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, extract::State, routing::get};

use super::{
    Site, buttons,
    error::PageError,
    files::Receipt,
    form::{Field, Query, form},
    paths,
    tournament::new::NewTournamentForm,
    views::{TournamentCard, View, by_event, sort_by_name},
};
use crate::{
    app::{Account, App, GroupSummary, Snapshot, Summary},
    chess::{GroupId, NameKey},
    english::count,
    tournament::{Moment, NameStyle, NextStep},
};

/// With more groups and tournaments than this, the page offers a search.
const LONG_LIST: usize = 10;
/// Only this many of the latest are loaded to find their next step, so that the page stays quick.
const LOADED: usize = 12;

/// The routes for the home page.
pub fn routes() -> Router<Site> {
    Router::new().route(paths::HOME, get(home))
}

form! {
    /// Narrows the page to the groups and tournaments with these words in their names.
    struct Search { find: Field }
}

#[derive(Template, WebTemplate)]
#[template(path = "home.html")]
struct HomeTemplate {
    /// Those with something running come first.
    lists: Vec<GroupList>,
    finished: Vec<TournamentCard>,
    search: Option<Search>,
    is_empty: bool,
    binned: usize,
    /// What a restore has just done.
    receipt: Option<String>,
}

impl HomeTemplate {
    fn is_searching(&self) -> bool {
        self.search.as_ref().is_some_and(|search| !search.find.is_blank())
    }

    fn has_running(&self) -> bool {
        self.lists.iter().any(|list| !list.running.is_empty())
    }
}

/// A group's unfinished tournaments, or those that have no group.
struct GroupList {
    group: Option<GroupSummary>,
    running: Vec<Running>,
    /// How to start the group's next tournament.
    start: Step,
}

struct Running {
    url: String,
    name: String,
    progress: String,
    step: Step,
}

/// A button that moves things on.
pub struct Step {
    pub label: &'static str,
    pub url: String,
    /// It makes the change itself, and does not lead to a page that does.
    pub is_post: bool,
}

impl Step {
    fn link(label: &'static str, url: impl ToString) -> Self {
        Self { label, url: url.to_string(), is_post: false }
    }

    /// The one for a tournament as it stands.
    pub fn of(snapshot: &Snapshot, now: Moment) -> Self {
        let (base, tournament) = (paths::tournament(snapshot.version.id), &snapshot.tournament);
        let day_is_open = tournament.drop_in().map(|way| way.day_is_open(now.date()));
        match (snapshot.derived().progress().next_step, day_is_open) {
            (NextStep::AddPlayers, _) => Self::link("Add players", base.players()),
            (NextStep::MakeTeams, _) => Self::link("Make the teams", base.teams()),
            (NextStep::Finish, _) => Self { is_post: true, ..Self::link("Finish", base.finish()) },
            (NextStep::Finished, _) | (_, Some(true)) => Self::link("Open", base),
            (NextStep::TakeRegister(1), _) | (_, Some(false)) => Self::link("Take register", base),
            (NextStep::TakeRegister(_), None) => Self::link("Take register", base.register()),
            (NextStep::DrawSchedule, None) => Self::link("Make the draw", base),
            (NextStep::Publish(_), None) => Self::link("Open the draft", base),
            (NextStep::EnterResults, None) => Self::link("Enter results", base),
        }
    }
}

impl Running {
    /// Without its snapshot, a tournament can only be opened, as an event is.
    fn new(together: Vec<Summary>, snapshot: Option<&Snapshot>, now: Moment) -> Self {
        let sections =
            together[0].event.map(|_| format!("{} · ", count(together.len(), "section")));
        let TournamentCard { url, name, state, .. } = TournamentCard::of(together);
        let Some(snapshot) = snapshot else {
            let progress = sections.unwrap_or_default() + &state;
            return Self { step: Step::link("Open", &url), url, name, progress };
        };
        let progress = View::new(snapshot.derived(), NameStyle::Full, now).progress();
        Self { step: Step::of(snapshot, now), url, name, progress }
    }
}

fn group_of(summary: &Summary) -> Option<GroupId> {
    summary.group.as_ref().map(|(id, _)| *id)
}

/// The list for `group`, made if there is none yet.
fn list_of(lists: &mut Vec<GroupList>, group: Option<GroupId>) -> &mut GroupList {
    let found = lists.iter().position(|list| list.group.as_ref().map(|group| group.id) == group);
    let place = found.unwrap_or_else(|| {
        let start = Step::link("New tournament", paths::NEW_TOURNAMENT);
        lists.push(GroupList { group: None, running: Vec::new(), start });
        lists.len() - 1
    });
    &mut lists[place]
}

async fn home(
    State(app): State<App>,
    account: Account,
    Query((receipt, search)): Query<(Receipt, Search)>,
) -> Result<HomeTemplate, PageError> {
    let mut tournaments = app.tournaments(&account, None).await?;
    let mut groups = app.groups(&account).await?;
    let size = tournaments.len() + groups.len();
    sort_by_name(&mut groups, |group| &group.name);

    let is_found =
        |name: &str| search.find.is_blank() || NameKey::of(name).contains(search.find.text());
    let is_wanted = |summary: &Summary| {
        let group = summary.group.as_ref().map_or("", |(_, name)| name);
        search.find.is_blank() || is_found(&format!("{group} {}", summary.settings.title()))
    };
    let mut lists = Vec::new();
    for group in groups {
        let own = || tournaments.iter().filter(|summary| group_of(summary) == Some(group.id));
        if is_found(&group.name) || own().any(|summary| !summary.finished && is_wanted(summary)) {
            let start = match Summary::last_set_up(own()) {
                Some(last) => Step::link("Same as last time", NewTournamentForm::link_like(last)),
                None => Step::link("Set one up", NewTournamentForm::link_for(group.id)),
            };
            lists.push(GroupList { group: Some(group), running: Vec::new(), start });
        }
    }

    tournaments.retain(is_wanted);
    let (finished, unfinished): (Vec<_>, Vec<_>) = by_event(tournaments)
        .into_iter()
        .partition(|together| together.iter().all(|it| it.finished));
    let alone = unfinished.iter().flatten().filter(|summary| summary.event.is_none());
    let latest: Vec<_> = alone.take(LOADED).map(|summary| summary.version).collect();
    let (snapshots, now) = (app.snapshots_at(&latest).await?, app.now());
    for together in unfinished {
        let snapshot = snapshots.iter().find(|it| it.version.id == together[0].version.id);
        let list = list_of(&mut lists, group_of(&together[0]));
        list.running.push(Running::new(together, snapshot.map(AsRef::as_ref), now));
    }
    lists.sort_by_key(|list| list.running.is_empty());

    Ok(HomeTemplate {
        lists,
        finished: finished.into_iter().map(TournamentCard::of).collect(),
        search: (size > LONG_LIST || !search.find.is_blank()).then_some(search),
        is_empty: size == 0,
        binned: app.bin(&account).await?.len(),
        receipt: receipt.sentence(),
    })
}
