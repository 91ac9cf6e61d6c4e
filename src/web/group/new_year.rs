//! "Start a new school year": one page, with a preview and one Undo.

use askama::Template;
use askama_web::WebTemplate;
use axum::{Router, response::IntoResponse, routing::get};
use jiff::ToSpan;

use super::{Frame, GroupPage, Tab, by_name, season_settings::SeasonFields};
use crate::{
    app::new_id,
    chess::{Match, MemberId, Person, SeasonId, match_list},
    english::{count, list},
    group::{
        Arrivals, Destination, Group, GroupRefusal, Member,
        ledger::Competition,
        new_year::{NewYear, YearList},
        season::Season,
    },
    web::{
        Site, buttons,
        chooser::Chooser,
        error::{Page, redirect},
        form::{Field, Flag, Yes, fingerprint, form, shown_again},
        list_entry::{Confirmation, ListPost, Listed, PreviewForm},
        name_entry::ArrivalFields,
        paths,
        views::or_blank,
    },
};

/// From June on, the new year is the one that starts in September.
const MONTHS_AHEAD: i64 = 3;

/// The route for starting a year.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Group::pattern().new_year(), get(open).post(send))
}

form! {
    /// The new year, and what was made of it in the preview.
    struct YearForm {
        season: SeasonFields,
        moves_up: Flag,
        arrivals: ArrivalFields,
        leaver: Field<MemberId>,
        /// Stands for the roster and the list that were previewed.
        previewed: Field<u64>,
        start: Flag,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/new_year.html")]
struct YearTemplate {
    frame: Frame,
    form: YearForm,
    /// If the list had a preview of its own, it stays as it was confirmed there.
    confirmation: Confirmation,
    preview: Option<Preview>,
}

struct Preview {
    stamp: u64,
    summary: String,
    /// What is worth knowing before going on.
    cautions: Vec<String>,
    /// The name of the season that the play so far becomes.
    closing: Option<String>,
    /// Each current member, with what changes if they stay.
    members: Vec<(Member, String)>,
    chooser: Chooser,
    newcomers: String,
    returning: String,
}

fn page(context: &GroupPage, form: YearForm, confirmation: Confirmation) -> YearTemplate {
    YearTemplate { frame: context.frame(Tab::Season), form, confirmation, preview: None }
}

async fn open(context: GroupPage) -> YearTemplate {
    let mut form = YearForm::default();
    form.season.id.fill(new_id::<SeasonId>());
    form.season.fill(&Season::school_year(context.today().saturating_add(MONTHS_AHEAD.months())));
    form.moves_up.fill(Yes);
    page(&context, form, Vec::new())
}

async fn send(context: GroupPage, ListPost { mut form, list }: ListPost<YearForm>) -> Page {
    let (group, id) = (&context.group, form.season.id.require()?);
    if group.season(id).is_ok() {
        return redirect(context.base.roster());
    }
    // Members are matched afterwards, as they will be once they have moved up.
    let nobody = Destination::roster(&Group { scale: group.scale, ..Group::new(String::new()) });
    let mut season = form.season.read();
    let is_taken = |it: &mut Season| group.twin_of(id, it) != group.added_beforehand(id, it);
    if season.take_if(is_taken).is_some() {
        form.season.name.reject(GroupRefusal::SeasonExists.words());
    }
    let (listed, confirmation) =
        list.read_as_a_step(&context.app, &mut form.arrivals, nobody).await?;
    let list = match listed {
        Listed::Ready(arrivals) => Some(match_members(group, arrivals, &mut form)),
        Listed::Preview(preview) if season.is_some() => {
            return Ok(preview.into_step().page(&group.name, &context.base.new_year(), &form));
        }
        Listed::Preview(_) | Listed::Unsettled => None,
    };
    let Some((season, list)) = season.zip(list).filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form, confirmation)));
    };
    let ledger = context.ledger().await?;
    let (moves_up, began) =
        (form.moves_up.is_sent(), ledger.events().first().map(Competition::day));
    let stamp = stamp(group, &list, moves_up);
    let was_previewed = form.previewed.get() == Some(stamp);
    if !was_previewed {
        form.leaver = YearForm::leaver();
        form.leaver.fill_all(group.likely_leavers(&list));
    }
    let (closing, leavers) = (group.closing_season(began, &season), form.leaver.list());
    let new =
        NewYear { id, season, closing, moves_up, leavers, list, previewed: group.members.clone() };
    if !was_previewed || !form.start.is_sent() {
        let mut preview = preview(group, &new, stamp);
        preview.cautions.extend(still_running(ledger.events()));
        let changed = "Nothing has been done yet, as the list or the roster changed. Check this \
                       and press again.";
        preview.cautions.extend(form.start.is_sent().then(|| changed.to_owned()));
        let page = YearTemplate { preview: Some(preview), ..page(&context, form, confirmation) };
        return Ok(page.into_response());
    }
    context.app.change_group(&context.keeper, |group| group.start_year(new, new_id)).await?;
    redirect(context.base.roster())
}

fn still_running(tournaments: &[Competition]) -> Option<String> {
    let unfinished = tournaments.iter().filter(|it| !it.digest.is_finished && !it.is_copy());
    let names = list(unfinished.map(|it| &it.digest.name));
    (!names.is_empty()).then(|| format!("Not finished yet: {names}. Leavers stay entered until you finish a tournament or withdraw them."))
}

/// Asks about anyone who may or may not be a member already.
fn match_members(group: &Group, arrivals: Arrivals, form: &mut YearForm) -> YearList {
    let Arrivals { people, scale, .. } = arrivals;
    let present: Vec<_> =
        group.members.iter().map(|it| it.next_year(form.moves_up.is_sent())).collect();
    let (matches, mut list) =
        (match_list(&present, &people), YearList { scale, ..Default::default() });
    for ((person, found), row) in people.into_iter().zip(matches).zip(1..) {
        let is_same = |&index: &usize| {
            let (listed, member) = (described(&person), described(&group.members[index].person()));
            let text = format!("Is {listed}, number {row} on the list, the member {member}?");
            let answers =
                vec![("same", "Yes, the same child".into()), ("other", "No, someone else".into())];
            !list.known.contains_key(&group.members[index].id)
                && form.arrivals.questions.ask(text, answers) != Some("other")
        };
        let index = match found {
            Match::Same(index) => Some(index),
            Match::Near(candidates) => candidates.into_iter().find(is_same),
            Match::New | Match::Repeat(_) | Match::NearRow(_) => None,
        };
        match index {
            Some(index) => drop(list.known.insert(group.members[index].id, person)),
            None => list.newcomers.push(person),
        }
    }
    list
}

/// "Ada Reed (Year 4)".
fn described(person: &Person) -> String {
    let details = person.details.texts().into_iter().filter(|text| !text.is_empty());
    let details = details.collect::<Vec<_>>().join(", ");
    if details.is_empty() {
        person.name.to_string()
    } else {
        format!("{} ({details})", person.name)
    }
}

fn stamp(group: &Group, list: &YearList, moves_up: bool) -> u64 {
    fingerprint(format!("{:?}", (&group.members, list, moves_up)))
}

fn preview(group: &Group, new: &NewYear, stamp: u64) -> Preview {
    let change = |member: &Member| {
        let next = new.list.updated(member, new.moves_up);
        match [&member.details.year, &next.details.year].map(|year| or_blank(year.as_ref())) {
            [was, now] if was == now || was.is_empty() => now,
            [was, now] => format!("{was} → {now}"),
        }
    };
    let members = by_name(group.current_members()).into_iter().map(|(_, it)| (change(&it), it));
    let mut members: Vec<_> = members.map(|(change, member)| (member, change)).collect();
    members.sort_by_key(|(member, _)| !new.leavers.contains(&member.id));
    let returning =
        group.members.iter().filter(|it| it.archived && new.list.known.contains_key(&it.id));
    let returning: Vec<_> = returning.map(|member| &member.name).collect();
    let leaving = members.iter().filter(|(member, _)| new.leavers.contains(&member.id)).count();
    let joining = new.list.newcomers.len() + returning.len();
    let is_repeat = group.journal.seasons.values().any(|other| other.days() == new.season.days());
    let repeat = "There is a season with these dates already. If this year has been started, \
                  everyone would move up twice.";
    Preview {
        stamp,
        summary: format!(
            "Staying: {}. Leaving: {leaving}. Joining: {joining}. That makes {}.",
            members.len() - leaving,
            count(members.len() - leaving + joining, "member")
        ),
        cautions: Vec::from_iter(is_repeat.then(|| repeat.to_owned())),
        closing: new.closing.as_ref().map(|past| past.name.clone()),
        newcomers: list(new.list.newcomers.iter().map(described)),
        returning: list(returning),
        chooser: Chooser::of_members(group.current_members()),
        members,
    }
}
