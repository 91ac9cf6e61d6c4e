//! One member: their games in all the group's tournaments, and their details.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab, by_name};
use crate::{
    chess::{MemberId, limits},
    group::Member,
    tournament::NameStyle,
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, shown_again},
        name_entry, paths,
        paths::Param,
        views,
        views::{Card, View, scale_name},
    },
};

pub fn routes() -> Router<Site> {
    let member_path = paths::Member::pattern();
    Router::new()
        .route(&member_path, get(open).post(edit))
        .route(&member_path.archive(), post(archive))
        .route(&member_path.remove(), post(remove))
        .route(&member_path.merge(), post(merge))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/member.html")]
struct MemberTemplate {
    frame: Frame,
    form: Form,
    here: paths::Member,
    member: Member,
    scale: &'static str,
    appearances: Vec<Appearance>,
    others: Vec<Member>,
}

struct Appearance {
    base: paths::Tournament,
    name: String,
    card: Card,
}

async fn page(context: &GroupPage, id: MemberId, sent: Form) -> Result<MemberTemplate, PageError> {
    let member = context.group.member(id).map_err(|_| PageError::NotFound)?.clone();
    let entered_in = context.app.tournaments_of_member(&context.keeper, id).await?;
    let listed = context.tournaments().await?.into_iter().map(|summary| summary.version.id);
    let played: Vec<_> = listed.filter(|id| entered_in.contains(id)).collect();
    let mut appearances = Vec::new();
    for snapshot in context.app.snapshots(&played).await? {
        let (tournament, view) =
            (&snapshot.tournament, View::new(snapshot.digest(), NameStyle::Full));
        let card = tournament.entry_of_member(id).and_then(|entry| view.card(entry));
        let (base, name) =
            (paths::tournament(snapshot.version.id), tournament.settings.name.clone());
        appearances.extend(card.map(|card| Appearance { base, name, card }));
    }
    let filled = name_entry::details_form(&member.name, member.rating, member.codes)
        .with("labels", member.labels.join(", "));
    let others = by_name(context.group.members.iter().filter(|other| other.id != id));
    Ok(MemberTemplate {
        frame: context.frame(Tab::Roster),
        form: sent.over(filled),
        here: context.base.member(id),
        scale: scale_name(context.group.scale),
        appearances,
        others: others.into_iter().map(|(_, other)| other).collect(),
        member,
    })
}

async fn open(context: GroupPage, Param(id): Param<paths::Member>) -> Page {
    Ok(page(&context, id, Form::default()).await?.into_response())
}

async fn edit(context: GroupPage, Param(id): Param<paths::Member>, mut form: Form) -> Page {
    let was = context.group.member(id).map_err(|refusal| context.keeper.refused(refusal))?.rating;
    if form.text("labels").chars().count() > 5 * limits::NAME_CHARACTERS {
        form.reject("labels", "That is too long. Use a few short labels, with commas between.");
    }
    let Some((person, scale)) = name_entry::details(&mut form, was, context.group.scale) else {
        return Ok(shown_again(page(&context, id, form).await?));
    };
    let change = context.app.change_group(&context.keeper, |group| {
        group.scale = group.scale.or(scale);
        group.member_mut(id)?.labels.clear();
        let labels = group.labels_from(form.text("labels"));
        let member = group.member_mut(id)?;
        (member.name, member.rating, member.codes) = (person.name, person.rating, person.codes);
        member.add_labels(&labels);
        Ok(())
    });
    change.await?;
    redirect(context.base.roster())
}

async fn archive(context: GroupPage, Param(id): Param<paths::Member>, form: Form) -> Page {
    let archived = form.require("archived")?;
    let change = context.app.change_group(&context.keeper, |group| {
        group.member_mut(id).map(|member| member.archived = archived)
    });
    change.await?;
    redirect(context.base.roster())
}

async fn remove(context: GroupPage, Param(id): Param<paths::Member>) -> Page {
    context.app.remove_member(&context.keeper, id).await?;
    redirect(context.base.roster())
}

async fn merge(context: GroupPage, Param(id): Param<paths::Member>, form: Form) -> Page {
    context.app.merge_members(&context.keeper, id, form.require("duplicate")?).await?;
    redirect(context.base.member(id))
}
