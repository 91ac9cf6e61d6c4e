//! Friendly games: tap one player, then the other, then the result.

use std::cmp::Reverse;

use askama::Template;
use askama_web::WebTemplate;
use axum::{
    Router,
    response::IntoResponse,
    routing::{get, post},
};
use jiff::civil::Date;

use super::{Frame, GroupPage, Tab, names::MemberNames, some_to_choose_from};
use crate::{
    app::new_id,
    chess::{Color, FriendlyId, MemberId},
    group::{Friendly, GroupRefusal, Member},
    tournament::NameStyle,
    web::{
        Site, buttons,
        error::{Page, PageError, redirect},
        form::{self, EnumField, Field, Form, Query, form, shown_again},
        paths::{self, Param},
    },
    wording::story,
};

const LATEST_SHOWN: usize = 20;

/// The routes for friendly games.
pub fn routes() -> Router<Site> {
    let friendly_path = paths::Friendly::pattern();
    Router::new()
        .route(&paths::Group::pattern().friendlies(), get(open).post(record))
        .route(&friendly_path, get(open_one).post(correct))
        .route(&friendly_path.remove(), post(remove))
}

/// Who won.
#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
enum Winner {
    White,
    Draw,
    Black,
}

impl Winner {
    fn of(color: Option<Color>) -> Self {
        match color {
            Some(Color::White) => Self::White,
            Some(Color::Black) => Self::Black,
            None => Self::Draw,
        }
    }

    fn color(self) -> Option<Color> {
        match self {
            Self::White => Some(Color::White),
            Self::Black => Some(Color::Black),
            Self::Draw => None,
        }
    }
}

form! {
    /// A friendly game, as far as it has been tapped in.
    struct FriendlyForm {
        /// Chosen by the page, so that sending it twice records only one.
        id: Field<FriendlyId>,
        white: Field<MemberId>,
        black: Field<MemberId>,
        winner: EnumField<Winner>,
        played_on: Field<Date>,
    }
}

#[derive(Template, WebTemplate)]
#[template(path = "group/friendlies.html")]
struct FriendliesTemplate {
    frame: Frame,
    form: FriendlyForm,
    white: Option<Member>,
    black: Option<Member>,
    /// Those who can be tapped next.
    members: Vec<(String, Member)>,
    /// The latest first: each one's address, day and result.
    latest: Vec<(paths::Friendly, String, String)>,
}

fn page(context: &GroupPage, mut form: FriendlyForm) -> FriendliesTemplate {
    let (group, names) = (&context.group, MemberNames::new(&context.group, NameStyle::Full));
    let member = |field: &Field<MemberId>| group.member(field.get()?).ok().cloned();
    let white = member(&form.white);
    let is_free = |member: &Member| white.as_ref().is_none_or(|white| white.id != member.id);
    let black = member(&form.black).filter(|black| white.is_some() && is_free(black));
    form.id.fill(new_id::<FriendlyId>());
    form.played_on.fill(context.today());
    let mut games: Vec<_> = group.journal.friendlies.iter().collect();
    games.sort_by_key(|(_, game)| Reverse(game.number));
    let latest = games.into_iter().take(LATEST_SHOWN).map(|(id, game)| {
        let result = story::result(game.players().map(|player| names.of(player)), game.winner);
        (context.base.friendly(id), story::day(game.played_on), result)
    });
    FriendliesTemplate {
        frame: context.frame_at(Tab::Progress, context.base.friendlies()),
        members: some_to_choose_from(group, is_free),
        latest: latest.collect(),
        form,
        white,
        black,
    }
}

async fn open(context: GroupPage, Query(query): Query<FriendlyForm>) -> FriendliesTemplate {
    page(&context, FriendlyForm { white: query.white, black: query.black, ..Default::default() })
}

async fn record(context: GroupPage, Form(mut form): Form<FriendlyForm>) -> Page {
    let (id, winner) = (form.id.require()?, form.winner.require()?.color());
    let players = [form.white.require()?, form.black.require()?];
    let Some(day) = form.played_on.day_up_to(context.today()) else {
        return Ok(shown_again(page(&context, form)));
    };
    let (app, keeper) = (&context.app, &context.keeper);
    app.change_group(keeper, |group| group.record_friendly(id, players, winner, day)).await?;
    redirect(context.base.friendlies())
}

#[derive(Template, WebTemplate)]
#[template(path = "group/friendly.html")]
struct FriendlyTemplate {
    frame: Frame,
    here: paths::Friendly,
    form: FriendlyForm,
    shown: String,
    white_won: String,
    black_won: String,
}

fn page_of(
    context: &GroupPage,
    id: FriendlyId,
    game: &Friendly,
    mut form: FriendlyForm,
) -> FriendlyTemplate {
    let (names, mut stored) =
        (MemberNames::new(&context.group, NameStyle::Full), FriendlyForm::default());
    for form in [&mut form, &mut stored] {
        form.winner.fill(Winner::of(game.winner));
        form.played_on.fill(game.played_on);
    }
    let won = |color| story::result(game.players().map(|player| names.of(player)), Some(color));
    FriendlyTemplate {
        frame: context.frame_at(Tab::Progress, context.base.friendlies()),
        here: context.base.friendly(id),
        shown: form::shown(&stored),
        white_won: won(Color::White),
        black_won: won(Color::Black),
        form,
    }
}

async fn open_one(context: GroupPage, Param(id): Param<paths::Friendly>) -> Page {
    let game = context.group.journal.friendlies.get(&id).ok_or(PageError::NotFound)?;
    Ok(page_of(&context, id, game, FriendlyForm::default()).into_response())
}

async fn correct(
    context: GroupPage,
    Param(id): Param<paths::Friendly>,
    Form(mut form): Form<FriendlyForm>,
) -> Page {
    let (app, keeper) = (&context.app, &context.keeper);
    let game = context.group.journal.friendlies.get(&id);
    let game = game.ok_or_else(|| keeper.refused(GroupRefusal::FriendlyIsGone))?;
    let day = form.played_on.is_sent().then(|| form.played_on.day_up_to(context.today()));
    if form.has_errors() {
        return Ok(shown_again(page_of(&context, id, game, form)));
    }
    let winner = form.winner.get().map(Winner::color);
    app.change_group(keeper, |group| group.correct_friendly(id, winner, day.flatten())).await?;
    redirect(context.base.friendlies())
}

async fn remove(context: GroupPage, Param(id): Param<paths::Friendly>) -> Page {
    context.app.change_group(&context.keeper, |group| Ok(group.remove_friendly(id))).await?;
    redirect(context.base.friendlies())
}
