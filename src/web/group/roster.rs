//! The roster: one table of members, to sort, add to and change many at once.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab, by_name};
use crate::{
    app::new_id,
    chess::{GroupId, MemberId, Year},
    english,
    group::{BulkChange, Destination, Group, Member},
    web::{
        Site, buttons,
        chooser::{Chooser, Kind},
        error::{Page, PageError, redirect},
        form::{self, EnumField, Field, Flag, Form, Query, Questions, Yes, form, shown_again},
        list_entry::{ListPost, Listed},
        name_entry::{ArrivalFields, described, some_of},
        paths,
        views::{or_blank, scale_name, sort_by_name},
    },
};

/// More pairs than this that may be one child wait until these have been dealt with.
const DUPLICATES_SHOWN: usize = 50;

/// The routes for the roster.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.roster(), get(open).post(add))
        .route(&group_path.change_members(), post(change))
        .route(&group_path.labels(), post(change))
}

/// What the table is sorted by.
#[derive(Clone, Copy, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Order {
    #[default]
    Name,
    Surname,
    School,
    Year,
    Labels,
    Rating,
}

/// The buttons beside the table.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Bulk {
    SetSchool,
    ClearSchool,
    SetYear,
    ClearYear,
    AddLabel,
    RemoveLabel,
    Archive,
    Move,
    /// This one is for the whole roster, whoever is ticked.
    MakeYears,
}

form! {
    /// The order of the table.
    struct Sorting { sort: EnumField<Order>, reversed: Flag }

    /// A change to the members who are ticked.
    struct BulkForm {
        member: Field<MemberId>,
        school: Field,
        year: Field,
        label: Field,
        to: Field<GroupId>,
        pressed as "do": EnumField<Bulk>,
        sorting: Sorting,
        questions: Questions,
    }
}

impl Sorting {
    fn order(&self) -> Order {
        self.sort.get().unwrap_or_default()
    }

    /// Those without the value come last, and the highest rating first.
    fn apply(&self, members: &mut [(String, Member)]) {
        let is_blank = |member: &Member| match self.order() {
            Order::Name | Order::Surname => false,
            Order::School => member.details.school.is_none(),
            Order::Year => member.details.year.is_none(),
            Order::Labels => member.details.labels.is_empty(),
            Order::Rating => member.rating.is_none(),
        };
        match self.order() {
            Order::Name => {}
            Order::Surname => sort_by_name(members, |(_, it)| it.name.family()),
            Order::School => {
                sort_by_name(members, |(_, it)| it.details.school.as_deref().unwrap_or_default());
            }
            Order::Year => members.sort_by_cached_key(|(_, it)| it.details.year.clone()),
            Order::Labels => {
                sort_by_name(members, |(_, it)| {
                    it.details.labels.first().map_or("", String::as_str)
                });
            }
            Order::Rating => members.sort_by_key(|(_, it)| std::cmp::Reverse(it.rating)),
        }
        if self.reversed.is_sent() {
            members.reverse();
        }
        members.sort_by_key(|(_, member)| is_blank(member));
    }

    fn link(&self, base: &paths::Group) -> String {
        form::link(&base.roster(), self).trim_end_matches('?').to_owned()
    }
}

impl BulkForm {
    /// The Enter key names no button, and means the one field that has been filled in. A press is
    /// one change, so with more than one it is refused.
    fn action(&mut self) -> Bulk {
        if let Some(pressed) = self.pressed.get() {
            return pressed;
        }
        let mut filled = vec![
            (Bulk::SetSchool, &mut self.school),
            (Bulk::SetYear, &mut self.year),
            (Bulk::AddLabel, &mut self.label),
        ];
        filled.retain(|(_, field)| !field.is_blank());
        if filled.len() + usize::from(!self.to.is_blank()) > 1 {
            for (_, field) in &mut filled {
                field.reject("Nothing has changed. Make one change at a time, with its button.");
            }
        }
        filled.first().map_or(Bulk::AddLabel, |&(action, _)| action)
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/roster.html")]
struct RosterTemplate {
    frame: Frame,
    form: ArrivalFields,
    bulk: BulkForm,
    scale: &'static str,
    members: Vec<(String, Member)>,
    archived: Vec<(String, Member)>,
    chooser: Chooser,
    has_ratings: bool,
    /// A label that could be a year, if any member has one.
    year_label: Option<String>,
    /// Pairs of members who may be one child, each with a description.
    duplicates: Vec<[(MemberId, String); 2]>,
    other_groups: Vec<(GroupId, String)>,
}

impl RosterTemplate {
    /// The roster in this order, or the other way round if it is in that order already.
    fn sorted_by(&self, order: Order) -> String {
        let mut sorting = Sorting::default();
        sorting.sort.fill(order);
        if self.is_sorted_by(order) && !self.bulk.sorting.reversed.is_sent() {
            sorting.reversed.fill(Yes);
        }
        sorting.link(&self.frame.base)
    }

    fn is_sorted_by(&self, order: Order) -> bool {
        self.bulk.sorting.order() == order
    }
}

async fn page(
    context: &GroupPage,
    form: ArrivalFields,
    bulk: BulkForm,
) -> Result<RosterTemplate, PageError> {
    let group = &context.group;
    let (archived, mut members): (Vec<_>, Vec<_>) =
        by_name(group.members.iter()).into_iter().partition(|(_, member)| member.archived);
    bulk.sorting.apply(&mut members);
    let mut other_groups = context.app.group_names(&context.keeper.account).await?;
    other_groups.retain(|&(id, _)| id != context.keeper.id());
    sort_by_name(&mut other_groups, |(_, name)| name);
    let own = group.clone();
    let find_duplicates = move || {
        let pairs = own.possible_duplicates().into_iter().take(DUPLICATES_SHOWN);
        pairs.map(|pair| pair.map(|member| (member.id, described(&member.person())))).collect()
    };
    Ok(RosterTemplate {
        frame: Frame { here: bulk.sorting.link(&context.base), ..context.frame(Tab::Roster) },
        scale: scale_name(group.scale),
        chooser: Chooser::of_members(group.current_members()),
        has_ratings: group.current_members().any(|member| member.rating.is_some()),
        year_label: group.current_members().find_map(|it| Some(it.year_label()?.0.to_owned())),
        duplicates: context.app.work(find_duplicates).await?,
        form,
        bulk,
        members,
        archived,
        other_groups,
    })
}

async fn open(context: GroupPage, Query(sorting): Query<Sorting>) -> Page {
    let bulk = BulkForm { sorting, ..BulkForm::default() };
    Ok(page(&context, ArrivalFields::default(), bulk).await?.into_response())
}

async fn add(context: GroupPage, ListPost { mut form, list }: ListPost<ArrivalFields>) -> Page {
    let GroupPage { app, keeper, group, base, .. } = &context;
    if list.is_missing(&form) {
        form.names.reject("Type a name, or choose a file.");
    }
    match list.read(app, &mut form, Destination::roster(group)).await? {
        Listed::Ready(arrivals) => {
            app.change_group(keeper, |group| group.take_in(arrivals, new_id)).await?;
            redirect(base.roster())
        }
        Listed::Preview(preview) => Ok(preview.page(&group.name, &base.roster(), &form)),
        Listed::Unsettled => Ok(shown_again(page(&context, form, BulkForm::default()).await?)),
    }
}

async fn change(context: GroupPage, Form(mut form): Form<BulkForm>) -> Page {
    let GroupPage { app, keeper, group, base, .. } = &context;
    let (ticked, action): (HashSet<MemberId>, _) = (form.member.list(), form.action());
    if ticked.is_empty() && action != Bulk::MakeYears {
        form.member.reject("Tick at least one name.");
    }
    let change = match action {
        Bulk::SetSchool => value(&mut form.school, "school").map(BulkChange::School),
        Bulk::ClearSchool => Some(BulkChange::School(String::new())),
        Bulk::SetYear => value(&mut form.year, "year").map(|it| BulkChange::Year(Year::parse(&it))),
        Bulk::ClearYear => Some(BulkChange::Year(None)),
        Bulk::AddLabel => value(&mut form.label, "label").map(BulkChange::AddLabels),
        Bulk::RemoveLabel => value(&mut form.label, "label").map(BulkChange::RemoveLabels),
        Bulk::Archive => Some(BulkChange::Archive),
        Bulk::Move | Bulk::MakeYears => None,
    };
    let to = form.to.get().filter(|_| action == Bulk::Move);
    if action == Bulk::Move && to.is_none() {
        form.to.reject("Choose a group.");
    } else if let Some(warning) = to.and_then(|_| parted_by_move(group, &ticked)) {
        form.questions.point_out(warning);
    }
    if !form.is_settled() {
        return Ok(shown_again(page(&context, ArrivalFields::default(), form).await?));
    }
    match (change, to) {
        (Some(change), _) => {
            app.change_group(keeper, |group| Ok(group.change_members(&ticked, &change))).await?;
        }
        (None, Some(to)) => app.move_members(keeper, &ticked, to).await?,
        (None, None) => app.change_group(keeper, |group| Ok(group.make_years_of_labels())).await?,
    }
    redirect(form.sorting.link(base))
}

/// Says which avoid entries would lapse, as they hold both members who move and others who do not.
fn parted_by_move(group: &Group, ticked: &HashSet<MemberId>) -> Option<String> {
    let parted = group.avoids.iter().filter_map(|avoid| {
        let members = avoid.members.iter().filter_map(|&id| group.member(id).ok());
        let (going, staying): (Vec<_>, Vec<_>) =
            members.partition(|member| ticked.contains(&member.id) && !member.archived);
        let [going, staying] =
            [going, staying].map(|side| english::list(side.iter().map(|member| &member.name)));
        (!going.is_empty() && !staying.is_empty()).then(|| format!("{going} from {staying}"))
    });
    let parted: Vec<_> = parted.collect();
    (!parted.is_empty()).then(|| {
        format!("After this move, the avoid list will no longer keep {}.", some_of(&parted))
    })
}

/// What was typed for a school, a year or a label, or `None` with the cause beside the field.
fn value(field: &mut Field, what: &str) -> Option<String> {
    if field.is_blank() {
        field.reject(format!("Type a {what}."));
    }
    field.title()
}
