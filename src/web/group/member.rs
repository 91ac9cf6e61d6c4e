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
    chess::MemberId,
    group::Member,
    patch::Changed,
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form,
        form::{Field, Form, form, shown_again},
        name_entry,
        name_entry::PersonFields,
        paths,
        paths::Param,
        views,
        views::{Card, View, scale_name},
    },
};

/// The routes for a member's page.
pub fn routes() -> Router<Site> {
    let member_path = paths::Member::pattern();
    Router::new()
        .route(&member_path, get(open).post(edit))
        .route(&member_path.archive(), post(archive))
        .route(&member_path.remove(), post(remove))
        .route(&member_path.merge(), post(merge))
}

form! {
    /// A member's details.
    struct MemberForm { person: PersonFields }

    /// The other record of someone who is on the roster twice.
    struct MergeForm { duplicate: Field<MemberId> }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/member.html")]
struct MemberTemplate {
    frame: Frame,
    form: MemberForm,
    shown: String,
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

async fn page(
    context: &GroupPage,
    id: MemberId,
    mut form: MemberForm,
) -> Result<MemberTemplate, PageError> {
    let member = context.group.member(id).map_err(|_| PageError::NotFound)?.clone();
    let entered_in = context.app.tournaments_of_member(&context.keeper, id).await?;
    let listed = context.tournaments().await?.into_iter().map(|summary| summary.version.id);
    let played: Vec<_> = listed.filter(|id| entered_in.contains(id)).collect();
    let mut appearances = Vec::new();
    for snapshot in context.app.snapshots(&played).await? {
        let (tournament, view) = (
            &snapshot.tournament,
            View::new(snapshot.derived(), NameStyle::Full, context.app.now()),
        );
        let card = tournament.entry_of_member(id).and_then(|entry| view.card(entry));
        let (base, name) =
            (paths::tournament(snapshot.version.id), tournament.settings().name.clone());
        appearances.extend(card.map(|card| Appearance { base, name, card }));
    }
    let mut stored = MemberForm::default();
    for form in [&mut form, &mut stored] {
        form.person.fill(&member.person());
    }
    let others = by_name(context.group.members.iter().filter(|other| other.id != id));
    Ok(MemberTemplate {
        frame: context.frame(Tab::Roster),
        form,
        shown: form::shown(&stored),
        here: context.base.member(id),
        scale: scale_name(context.group.scale),
        appearances,
        others: others.into_iter().map(|(_, other)| other).collect(),
        member,
    })
}

async fn open(context: GroupPage, Param(id): Param<paths::Member>) -> Page {
    Ok(page(&context, id, MemberForm::default()).await?.into_response())
}

async fn edit(
    context: GroupPage,
    Param(id): Param<paths::Member>,
    Form(mut form): Form<MemberForm>,
) -> Page {
    let before =
        context.group.member(id).map_err(|refusal| context.keeper.refused(refusal))?.person();
    form.person.fill(&before);
    let details = name_entry::details(&mut form.person, before.rating, context.group.scale);
    let Some((person, scale)) = details.filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, id, form).await?));
    };
    let change = context.app.change_group(&context.keeper, |group| {
        group.edit_member(id, Changed { before, after: person }, scale)
    });
    change.await?;
    redirect(context.base.roster())
}

async fn archive(
    context: GroupPage,
    Param(id): Param<paths::Member>,
    Form(form): Form<buttons::ArchiveMember>,
) -> Page {
    let archived = form.archived.require()?;
    let change = context.app.change_group(&context.keeper, |group| group.archive(id, archived));
    change.await?;
    redirect(context.base.roster())
}

async fn remove(context: GroupPage, Param(id): Param<paths::Member>) -> Page {
    context.app.remove_member(&context.keeper, id).await?;
    redirect(context.base.roster())
}

async fn merge(
    context: GroupPage,
    Param(id): Param<paths::Member>,
    Form(form): Form<MergeForm>,
) -> Page {
    context.app.merge_members(&context.keeper, id, form.duplicate.require()?).await?;
    redirect(context.base.member(id))
}
