//! One member: the story of their play, the coach's notes, and their details.

use std::collections::HashMap;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{
    Frame, GroupPage, Tab, by_name,
    names::{MemberNames, has_namesake},
    notes::{NoteBox, NotesForm},
    prizes_won::prizes_won,
    reports,
    story::StoryView,
};
use crate::{
    chess::TournamentId,
    chess::{MemberId, limits},
    group::{Member, Topic},
    patch::Changed,
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form,
        form::{Field, Flag, Form, Query, form, shown_again},
        name_entry,
        name_entry::PersonFields,
        paths,
        paths::Param,
        views::scale_name,
    },
};

const LATEST_GAMES: usize = 15;

/// The routes for a member's page.
pub fn routes() -> Router<Site> {
    let member_path = paths::Member::pattern();
    Router::new()
        .route(&member_path, get(open).post(edit))
        .route(&member_path.archive(), post(archive))
        .route(&member_path.notes(), post(write_notes))
        .route(&member_path.remove(), post(remove))
        .route(&member_path.merge(), post(merge))
}

form! {
    /// A member's details.
    struct MemberForm { person: PersonFields }

    /// Whether to list more than their latest games.
    struct MemberQuery { all_games: Flag }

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
    /// What tables and the public page call them, if they have a namesake.
    known_as: Option<[String; 2]>,
    scale: &'static str,
    story: StoryView,
    prizes: HashMap<TournamentId, Vec<String>>,
    note: NoteBox,
    report: String,
    others: Vec<Member>,
}

async fn page(
    context: &GroupPage,
    id: MemberId,
    mut form: MemberForm,
    games: usize,
) -> Result<MemberTemplate, PageError> {
    let member = context.group.member(id).map_err(|_| PageError::NotFound)?.clone();
    let (group, ledger) = (&context.group, context.ledger().await?);
    let story = StoryView::new(&context.base, group, &ledger, id, games);
    let prizes = prizes_won(context, story.places.iter().map(|place| place.id).collect()).await?;
    let prizes = prizes
        .into_iter()
        .filter(|((of, _), _)| *of == id)
        .map(|((_, at), won)| (at, won))
        .collect();
    let mut stored = MemberForm::default();
    for form in [&mut form, &mut stored] {
        form.person.fill(&member.person());
    }
    let mut others = by_name(context.group.members.iter().filter(|other| other.id != id));
    name_entry::likeliest_first(&mut others, &member.person(), |(_, other)| other.person());
    let name_in = |style| MemberNames::new(group, style).of(id).to_owned();
    Ok(MemberTemplate {
        known_as: has_namesake(&context.group, id)
            .then(|| [NameStyle::Full, NameStyle::Short].map(name_in)),
        frame: context.frame(Tab::Roster),
        form,
        shown: form::shown(&stored),
        here: context.base.member(id),
        scale: scale_name(context.group.scale),
        story,
        prizes,
        note: note(context, id, &NotesForm::default()),
        report: reports::link(&context.base, id),
        others: others.into_iter().map(|(_, other)| other).collect(),
        member,
    })
}

fn note(context: &GroupPage, id: MemberId, form: &NotesForm) -> NoteBox {
    form.of(id, context.group.journal.note(id, Topic::Private), limits::NOTE_CHARACTERS)
}

async fn open(
    context: GroupPage,
    Param(id): Param<paths::Member>,
    Query(query): Query<MemberQuery>,
) -> Page {
    let games = if query.all_games.is_sent() { usize::MAX } else { LATEST_GAMES };
    Ok(page(&context, id, MemberForm::default(), games).await?.into_response())
}

async fn write_notes(
    context: GroupPage,
    Param(id): Param<paths::Member>,
    Form(form): Form<NotesForm>,
) -> Page {
    let note = note(&context, id, &form);
    if note.text.error().is_some() {
        let page = page(&context, id, MemberForm::default(), LATEST_GAMES).await?;
        return Ok(shown_again(MemberTemplate { note, ..page }));
    }
    let notes = Vec::from_iter(note.edited.map(|text| (id, text)));
    let (app, keeper) = (&context.app, &context.keeper);
    app.change_group(keeper, |group| group.write_notes(Topic::Private, notes)).await?;
    redirect(context.base.member(id))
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
        return Ok(shown_again(page(&context, id, form, LATEST_GAMES).await?));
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
