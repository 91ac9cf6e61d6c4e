//! The group's avoid list, which its tournaments inherit.

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    routing::{get, post},
};

use super::{Frame, GroupPage, Tab, to_choose_from};
use crate::{
    english::list,
    pairing::swiss::club::Strength,
    tournament::GroupAvoid,
    web::{
        Site,
        avoid_list::{AvoidForm, AvoidList, AvoidRow, read_entry},
        buttons,
        chooser::Chooser,
        error::{Page, redirect},
        form::{Form, shown_again},
        paths,
        paths::Param,
    },
};

/// The routes for the group's avoid list.
pub fn routes() -> Router<Site> {
    Router::new()
        .route(&paths::Group::pattern().avoid(), get(open).post(add))
        .route(&paths::GroupAvoidEntry::pattern(), post(adjust))
}

#[derive(Template, WebTemplate)]
#[template(path = "group/avoid.html")]
struct AvoidTemplate {
    frame: Frame,
    list: AvoidList,
}

fn page(context: &GroupPage, form: AvoidForm) -> AvoidTemplate {
    let group = &context.group;
    let rows = group.avoids.iter().map(|avoid| AvoidRow {
        key: avoid.id.to_string(),
        url: context.base.avoid_entry(avoid.id).to_string(),
        names: list(avoid.members.iter().filter_map(|&id| group.member(id).ok()).map(|m| &m.name)),
        strength: Some(avoid.strength),
        is_inherited: false,
    });
    let people = to_choose_from(group).into_iter().map(|(name, m)| (m.id.to_string(), name));
    let chooser = Chooser::of_members(group.current_members());
    let list =
        AvoidList::new(context.base.avoid(), rows.collect(), people.collect(), chooser, form);
    AvoidTemplate { frame: context.frame(Tab::Avoid), list }
}

async fn open(context: GroupPage) -> AvoidTemplate {
    page(&context, AvoidForm::default())
}

async fn add(context: GroupPage, Form(mut form): Form<AvoidForm>) -> Page {
    let Some((members, strength)) = read_entry(&mut form) else {
        return Ok(shown_again(page(&context, form)));
    };
    let avoid = GroupAvoid { id: crate::app::new_id(), members, strength };
    context.app.change_group(&context.keeper, |group| group.add_avoid(avoid)).await?;
    redirect(context.base.avoid())
}

async fn adjust(
    context: GroupPage,
    Param(id): Param<paths::GroupAvoidEntry>,
    Form(form): Form<AvoidForm>,
) -> Page {
    let change = context
        .app
        .change_group(&context.keeper, |group| Ok(group.adjust_avoid(id, form.strength.get())));
    change.await?;
    redirect(context.base.avoid())
}
