//! The roster: adding members, and labelling many at once.

use std::collections::HashSet;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab, by_name};
use crate::{
    chess::MemberId,
    group::{Group, Member, NameCounts},
    web::{
        Site, buttons,
        error::{Page, redirect},
        form::{Field, Form, Questions, form, shown_again},
        name_entry, paths,
        views::scale_name,
    },
};

/// The routes for the roster.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.roster(), get(open).post(add))
        .route(&group_path.labels(), post(label))
}

form! {
    /// New members.
    struct AddForm { names: Field, questions: Questions }

    /// A label, and the members who get it.
    struct LabelForm { label: Field, member: Field<MemberId> }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/roster.html")]
struct RosterTemplate {
    frame: Frame,
    form: AddForm,
    labelling: LabelForm,
    scale: &'static str,
    members: Vec<(String, Member)>,
    archived: Vec<(String, Member)>,
}

fn page(context: &GroupPage, form: AddForm, labelling: LabelForm) -> RosterTemplate {
    let (archived, members) =
        by_name(context.group.members.iter()).into_iter().partition(|(_, member)| member.archived);
    RosterTemplate {
        frame: context.frame(Tab::Roster),
        form,
        labelling,
        scale: scale_name(context.group.scale),
        members,
        archived,
    }
}

async fn open(context: GroupPage) -> RosterTemplate {
    page(&context, AddForm::default(), LabelForm::default())
}

async fn add(context: GroupPage, Form(mut form): Form<AddForm>) -> Page {
    if form.names.is_blank() {
        form.names.reject("Type a name.");
    }
    let present: Vec<_> = context.group.members.iter().map(|member| &member.name).collect();
    let (mut people, scale) =
        name_entry::people(&mut form.names, &mut form.questions, &present, context.group.scale);
    if !form.is_settled() {
        return Ok(shown_again(page(&context, form, LabelForm::default())));
    }
    let checked = NameCounts::of(present);
    let add = |group: &mut Group| {
        let now = NameCounts::of(group.members.iter().map(|member| &member.name));
        checked.drop_added_since(&now, &mut people);
        group.add_people(people, scale, crate::app::new_id)
    };
    context.app.change_group(&context.keeper, add).await?;
    redirect(context.base.roster())
}

async fn label(context: GroupPage, Form(mut form): Form<LabelForm>) -> Page {
    let ticked: HashSet<MemberId> = form.member.list();
    if ticked.is_empty() {
        form.member.reject("Tick at least one name.");
    }
    let Some(label) = form.label.title().filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, AddForm::default(), form)));
    };
    let change =
        context.app.change_group(&context.keeper, |group| Ok(group.label(&ticked, &label)));
    change.await?;
    redirect(context.base.roster())
}
