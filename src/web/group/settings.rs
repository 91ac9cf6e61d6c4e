//! A group's name and scale, who it is shared with, and deleting it.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab};
use crate::{
    app::{Account, BIN_DAYS},
    chess::Scale,
    web::{
        Site,
        error::{Page, PageError, redirect},
        form::{Form, Query, code, shown_again},
        name_entry, paths,
    },
};

pub fn routes() -> Router<Site> {
    let group_path = paths::Group::pattern();
    Router::new()
        .route(&group_path.settings(), get(open).post(save))
        .route(&group_path.sharing(), post(share))
        .route(&group_path.delete(), post(delete))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/settings.html")]
struct SettingsTemplate {
    frame: Frame,
    form: Form,
    is_owner: bool,
    is_admin: bool,
    colleagues: Vec<Account>,
}

async fn page(context: &GroupPage, sent: Form) -> Result<SettingsTemplate, PageError> {
    let account = &context.keeper.account;
    let mut colleagues = context.app.accounts().await?;
    colleagues.retain(|other| other.id != account.id);
    let filled = Form::default()
        .with("name", &context.group.name)
        .with("scale", context.group.scale.map(code).unwrap_or_default());
    let shared_with = context.app.group_shared_with(&context.keeper).await?;
    let filled = shared_with.iter().fold(filled, |form, id| form.with("organiser", id));
    let (is_owner, is_admin) = (context.keeper.is_owner(), account.is_admin);
    Ok(SettingsTemplate {
        frame: context.frame(Tab::Settings),
        form: sent.over(filled),
        is_owner,
        is_admin,
        colleagues,
    })
}

async fn open(context: GroupPage, Query(query): Query) -> Page {
    let form = if query.has("saved") { Form::default().with("saved", "") } else { Form::default() };
    Ok(page(&context, form).await?.into_response())
}

async fn save(context: GroupPage, mut form: Form) -> Page {
    let new_scale: Option<Scale> =
        form.choice("scale").filter(|&scale| Some(scale) != context.group.scale);
    let typed: Vec<_> = context.group.members.iter().filter_map(|member| member.rating).collect();
    let converts = name_entry::wants_conversion(&mut form, typed, new_scale);
    let Some(name) = form.title("name").filter(|_| form.is_settled()) else {
        return Ok(shown_again(page(&context, form).await?));
    };
    let change = context.app.change_group(&context.keeper, |group| {
        (group.name, group.scale) = (name, new_scale.or(group.scale));
        if let Some(scale) = new_scale.filter(|_| converts) {
            let ratings = group.members.iter_mut().filter_map(|member| member.rating.as_mut());
            ratings.for_each(|rating| *rating = rating.put_on(scale));
        }
        Ok(())
    });
    change.await?;
    redirect(format!("{}?saved", context.base.settings()))
}

async fn share(context: GroupPage, form: Form) -> Page {
    context.app.share_group(&context.keeper, &form.list::<i64, Vec<_>>("organiser")).await?;
    redirect(format!("{}?saved", context.base.settings()))
}

async fn delete(context: GroupPage) -> Page {
    context.app.delete_group(&context.keeper).await?;
    redirect(paths::BIN)
}
