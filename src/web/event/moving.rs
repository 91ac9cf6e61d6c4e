//! Moving a child to another section.

use axum::{Router, routing::post};

use super::context::EventPost;
use crate::{
    app::{EventSnapshot, Move, Snapshot},
    chess::{EntryId, MemberId, TournamentId},
    tournament::{Carry, Tournament},
    web::{
        Site,
        error::Page,
        form::{EnumField, Field, form},
        paths,
    },
};

/// The route for a move.
pub fn routes() -> Router<Site> {
    Router::new().route(&paths::Event::pattern().move_player(), post(move_player))
}

form! {
    /// Who is to move, and where to.
    pub struct MoveForm {
        from: Field<TournamentId>,
        player: Field<EntryId>,
        member: Field<MemberId>,
        to: Field<TournamentId>,
        carry: EnumField<Carry>,
    }
}

impl MoveForm {
    /// What a latecomer to a Swiss can be given, the usual one first.
    pub const CARRIES: [(Carry, &str); 3] = [
        (Carry::HalfPoint, "A half-point bye"),
        (Carry::NoPoints, "No points"),
        (Carry::SamePoints, "Byes worth the points they had"),
    ];
}

/// The sections that one child could move to.
pub struct MoveOffer {
    pub desk: paths::Event,
    pub from: TournamentId,
    pub player: EntryId,
    pub member: Option<MemberId>,
    /// Each with its name, and whether a latecomer changes its schedule.
    pub sections: Vec<(TournamentId, String, bool)>,
    /// Whether any of them has played rounds that a latecomer is given something for.
    pub has_missed_rounds: bool,
}

impl MoveOffer {
    /// `None` if the child has left `section` already, or has nowhere to go.
    pub fn new(event: &EventSnapshot, section: &Snapshot, player: EntryId) -> Option<Self> {
        let (from, entry) = (section.version.id, section.tournament.movable_entry(player).ok()?);
        let others = event
            .sections
            .iter()
            .filter(|it| it.version.id != from && it.tournament.require_room_for_movers().is_ok());
        let is_redrawn = |it: &Tournament| it.rules().is_drawn_at_start && !it.rounds().is_empty();
        let sections: Vec<_> = others
            .clone()
            .map(|it| {
                (it.version.id, it.tournament.settings().name.clone(), is_redrawn(&it.tournament))
            })
            .collect();
        let mut tournaments = others.map(|it| &it.tournament);
        let has_missed_rounds =
            tournaments.any(|it| it.rules().asks_about_missed_rounds && it.published_rounds() > 0);
        let desk = paths::event(event.id);
        (!sections.is_empty()).then_some(Self {
            desk,
            from,
            player,
            member: entry.member,
            sections,
            has_missed_rounds,
        })
    }
}

async fn move_player(context: EventPost<MoveForm>) -> Page {
    let MoveForm { from, player, member, to, carry } = &context.form;
    let (from, player, to) = (from.require()?, player.require()?, to.require()?);
    let order =
        Move { from, player, member: member.get(), to, carry: carry.get().unwrap_or_default() };
    context.app.move_player(&context.chief, order).await?;
    context.go_back()
}
