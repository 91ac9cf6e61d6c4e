//! A group's name and scale, who it is shared with, and deleting it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    extract::State,
    response::IntoResponse,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab};
use crate::{
    app::{Account, App, BIN_DAYS},
    chess::Scale,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form,
        form::{EnumField, Field, Flag, Form, Query, Questions, Yes, form, shown_again},
        name_entry, paths,
        paths::Param,
    },
};

/// The routes for a group's settings.
pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.settings(), get(open).post(save))
        .route(&group_path.sharing(), post(share))
        .route(&group_path.delete(), post(delete))
}

form! {
    /// The group's name and scale.
    struct SettingsForm {
        name: Field,
        scale: EnumField<Scale>,
        questions: Questions,
        /// In the address, once it is done.
        saved: Flag,
    }

    /// The accounts that the group is shared with.
    struct SharingForm {
        organiser: Field<i64>,
        /// How the page showed each, so that only the ticks that were changed count.
        was_shared: Field<i64>,
        was_not_shared: Field<i64>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/settings.html")]
struct SettingsTemplate {
    frame: Frame,
    form: SettingsForm,
    shown: String,
    sharing: SharingForm,
    is_owner: bool,
    is_admin: bool,
    colleagues: Vec<Account>,
}

async fn page(context: &GroupPage, mut form: SettingsForm) -> Result<SettingsTemplate, PageError> {
    let account = &context.keeper.account;
    let mut colleagues = context.app.accounts().await?;
    colleagues.retain(|other| other.id != account.id);
    let mut stored = SettingsForm::default();
    for form in [&mut form, &mut stored] {
        form.name.fill(&context.group.name);
        form.scale.fill_optional(context.group.scale);
    }
    let mut sharing = SharingForm::default();
    sharing.organiser.fill_all(context.app.group_shared_with(&context.keeper).await?);
    let (is_owner, is_admin) = (context.keeper.is_owner(), account.is_admin);
    Ok(SettingsTemplate {
        frame: context.frame(Tab::Settings),
        form,
        shown: form::shown(&stored),
        sharing,
        is_owner,
        is_admin,
        colleagues,
    })
}

async fn open(context: GroupPage, Query(query): Query<SettingsForm>) -> Page {
    let form = SettingsForm { saved: query.saved, ..Default::default() };
    Ok(page(&context, form).await?.into_response())
}

async fn save(context: GroupPage, Form(mut form): Form<SettingsForm>) -> Page {
    let is_renamed = form.name.is_sent();
    form.name.fill(&context.group.name);
    let new_scale: Option<Scale> =
        form.scale.get().filter(|&scale| Some(scale) != context.group.scale);
    let typed: Vec<_> = context.group.members.iter().filter_map(|member| member.rating).collect();
    let converts = name_entry::wants_conversion(&mut form.questions, typed, new_scale);
    let Some(name) = form.name.title().filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form).await?));
    };
    let change = context.app.change_group(&context.keeper, |group| {
        Ok(group.change_settings(Some(name).filter(|_| is_renamed), new_scale, converts))
    });
    change.await?;
    redirect(SettingsForm::saved().link(context.base.settings(), Yes))
}

async fn share(context: GroupPage, Form(form): Form<SharingForm>) -> Page {
    let is_whole_list = !form.was_shared.is_sent() && !form.was_not_shared.is_sent();
    let choice = |account| {
        let shares = form.organiser.holds(account);
        let opposite = if shares { &form.was_not_shared } else { &form.was_shared };
        (is_whole_list || opposite.holds(account)).then_some(shares)
    };
    context.app.share_group(&context.keeper, choice).await?;
    redirect(SettingsForm::saved().link(context.base.settings(), Yes))
}

async fn delete(State(app): State<App>, account: Account, Param(id): Param<paths::Group>) -> Page {
    app.delete_group(account, id).await?;
    redirect(paths::BIN)
}
