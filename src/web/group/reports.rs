//! Reports to take home: the coach's comments, and one page of A4 for each child.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};

use super::{
    Frame, GroupPage, Paper, Tab, by_name,
    graph::Graph,
    names::MemberNames,
    notes::{NoteBox, NotesForm},
    period::{Choice, Period, PeriodQuery},
    prizes_won::{PrizesWon, prizes_won},
};
use crate::{
    chess::{MemberId, limits},
    english::count,
    group::{
        GroupRefusal, Member,
        ledger::Ledger,
        story::{Story, Tally},
    },
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{Field, Flag, Form, Query, form, shown_again},
        paths,
    },
    wording::story::{highlights, place},
};

/// A page has room for the best of these.
const MAX_PLACES: usize = 5;

/// The routes for reports.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.reports(), get(open).post(save))
        .route(&group_path.reports_print(), get(print))
}

form! {
    /// The comments on one period's reports.
    struct CommentsForm {
        comments: NotesForm,
        /// Goes on to the printed pages once they are saved.
        print: Flag,
    }

    /// With no member, the whole class.
    struct PrintQuery { period: PeriodQuery, member: Field<MemberId> }
}

/// The address of one member's report for the season that is running.
pub fn link(base: &paths::Group, member: MemberId) -> String {
    PrintQuery::member().link(base.reports_print(), member)
}

/// Those who came in the period, or have a comment for it, by name.
fn reported<'a>(
    context: &GroupPage,
    ledger: &'a Ledger,
    period: &Period,
) -> Vec<(Member, Story<'a>)> {
    let members = by_name(context.group.members.iter()).into_iter();
    let stories = members.map(|(_, it)| (Story::of(ledger, it.id, &period.days), it));
    let has_report = |(story, member): &(Story, Member)| {
        story.days_present() > 0
            || !context.group.journal.note(member.id, period.topic()).is_empty()
    };
    stories.filter(has_report).map(|(story, member)| (member, story)).collect()
}

#[derive(Template, WebTemplate)]
#[template(path = "group/reports.html")]
struct CommentsTemplate {
    frame: Frame,
    period: Period,
    periods: Vec<Choice>,
    children: Vec<Commented>,
}

struct Commented {
    member: Member,
    /// Something to write from.
    facts: String,
    comment: NoteBox,
}

async fn page(
    context: &GroupPage,
    period: Period,
    form: &NotesForm,
) -> Result<CommentsTemplate, PageError> {
    let ledger = context.ledger().await?;
    let children = reported(context, &ledger, &period).into_iter().map(|(member, story)| {
        let Tally { won, drawn, lost } = story.tally();
        let stored = context.group.journal.note(member.id, period.topic());
        let sessions = count(story.attendance.len(), "session");
        Commented {
            facts: format!(
                "Won {won}, drew {drawn}, lost {lost}. Came to {} of {sessions}.",
                story.days_present()
            ),
            comment: form.of(member.id, stored, limits::COMMENT_CHARACTERS),
            member,
        }
    });
    Ok(CommentsTemplate {
        frame: context.frame_at(Tab::Progress, period.link(context.base.reports())),
        periods: period.choices(&context.group, &context.base.reports()),
        children: children.collect(),
        period,
    })
}

async fn open(context: GroupPage, Query(query): Query<PeriodQuery>) -> Page {
    Ok(page(&context, context.period(&query), &NotesForm::default()).await?.into_response())
}

async fn save(
    context: GroupPage,
    Query(query): Query<PeriodQuery>,
    Form(form): Form<CommentsForm>,
) -> Page {
    let (app, keeper) = (&context.app, &context.keeper);
    let page = page(&context, context.period(&query), &form.comments).await?;
    if query.season.get().is_some() && page.period.season.is_none() {
        return Err(keeper.refused(GroupRefusal::SeasonIsGone).into());
    } else if page.children.iter().any(|child| child.comment.text.error().is_some()) {
        return Ok(shown_again(page));
    }
    let edited =
        page.children.into_iter().filter_map(|it| Some((it.member.id, it.comment.edited?)));
    let (edited, topic) = (edited.collect(), page.period.topic());
    app.change_group(keeper, |group| group.write_notes(topic, edited)).await?;
    let base = &context.base;
    redirect(page.period.link(if form.print.is_sent() {
        base.reports_print()
    } else {
        base.reports()
    }))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/paper/reports.html")]
struct ReportsTemplate {
    paper: Paper,
    period: Period,
    logo: Option<String>,
    signer: String,
    reports: Vec<Report>,
}

struct Report {
    name: String,
    tally: Tally,
    days_present: usize,
    days_expected: usize,
    rating: Option<i32>,
    graph: Option<Graph>,
    highlights: Vec<String>,
    /// Each tournament's name and how they did, the best first, and how many more there were.
    places: Vec<(String, String)>,
    more_places: usize,
    comment: String,
}

async fn print(
    context: GroupPage,
    Query(query): Query<PrintQuery>,
) -> Result<ReportsTemplate, PageError> {
    let (group, ledger) = (&context.group, context.ledger().await?);
    let (period, names) =
        (context.period(&query.period), MemberNames::new(group, NameStyle::Short));
    let mut children = reported(&context, &ledger, &period);
    children.retain(|(member, _)| query.member.get().is_none_or(|only| only == member.id));
    let has_ratings = group.journal.ratings.is_on;
    let prizes =
        prizes_won(&context, ledger.events_in(&period.days).map(|it| it.id).collect()).await?;
    let reports = children.into_iter().map(|(member, story)| {
        let changes = if has_ratings { story.changes() } else { Vec::new() };
        let mut places = places(&story, &ledger, member.id, &prizes);
        Report {
            name: member.name.to_string(),
            tally: story.tally(),
            days_present: story.days_present(),
            days_expected: story.attendance.len(),
            rating: changes.last().map(|last| last.after.rating),
            graph: Graph::of(&changes),
            highlights: highlights(
                &story,
                |other| names.of_opponent(other).to_owned(),
                has_ratings,
            ),
            more_places: places.drain(places.len().min(MAX_PLACES)..).count(),
            places,
            comment: group.journal.note(member.id, period.topic()).to_owned(),
        }
    });
    Ok(ReportsTemplate {
        paper: context.paper(period.link(context.base.reports())),
        logo: group.logo.as_ref().map(|_| context.base.logo()),
        signer: group.wording.signer.clone(),
        reports: reports.collect(),
        period,
    })
}

/// A place is named only if it is on the podium or in the top half. Games are those of the period.
fn places(
    story: &Story,
    ledger: &Ledger,
    member: MemberId,
    prizes: &PrizesWon,
) -> Vec<(String, String)> {
    let prizes_in = |id| prizes.get(&(member, id)).cloned().unwrap_or_default();
    let played = story
        .appearances
        .iter()
        .map(|(event, entrant)| (event, entrant, story.games_in(ledger, event.id)));
    let mut played: Vec<_> = played.filter(|&(_, _, games)| games > 0).collect();
    played.sort_by_key(|(event, entrant, _)| {
        (!event.digest.is_finished, prizes_in(event.id).is_empty(), entrant.rank)
    });
    let lines = played.into_iter().map(|(event, entrant, games)| {
        let digest = &event.digest;
        let words = match digest.placed_well(entrant) {
            true => place(digest, entrant),
            false => format!("Played {}", count(games, "game")),
        };
        (digest.name.clone(), [vec![words], prizes_in(event.id)].concat().join(" · "))
    });
    lines.collect()
}
