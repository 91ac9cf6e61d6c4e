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
    group::Member,
    web::{
        Site,
        error::{Page, redirect},
        form::{Form, shown_again},
        name_entry,
        name_entry::NAMES,
        paths,
        views::scale_name,
    },
};

pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.roster(), get(open).post(add))
        .route(&group_path.labels(), post(label))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/roster.html")]
struct RosterTemplate {
    frame: Frame,
    form: Form,
    scale: &'static str,
    members: Vec<(String, Member)>,
    archived: Vec<(String, Member)>,
}

fn page(context: &GroupPage, form: Form) -> RosterTemplate {
    let (archived, members) =
        by_name(context.group.members.iter()).into_iter().partition(|(_, member)| member.archived);
    RosterTemplate {
        frame: context.frame(Tab::Roster),
        form,
        scale: scale_name(context.group.scale),
        members,
        archived,
    }
}

async fn open(context: GroupPage) -> RosterTemplate {
    page(&context, Form::default())
}

async fn add(context: GroupPage, mut form: Form) -> Page {
    if form.text(NAMES).trim().is_empty() {
        form.reject(NAMES, "Type a name.");
    }
    let present: Vec<_> = context.group.members.iter().map(|member| &member.name).collect();
    let (people, scale) = name_entry::people(&mut form, &present, context.group.scale);
    if !form.is_settled() {
        return Ok(shown_again(page(&context, form)));
    }
    context.app.add_members(&context.keeper, people, scale).await?;
    redirect(context.base.roster())
}

async fn label(context: GroupPage, mut form: Form) -> Page {
    let ticked: HashSet<MemberId> = form.list("member");
    if ticked.is_empty() {
        form.reject("member", "Tick at least one name.");
    }
    let Some(label) = form.title("label").filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form)));
    };
    let change = context.app.change_group(&context.keeper, |group| {
        let labels = group.labels_from(&label);
        for member in group.members.iter_mut().filter(|member| ticked.contains(&member.id)) {
            member.add_labels(&labels);
        }
        Ok(())
    });
    change.await?;
    redirect(context.base.roster())
}
