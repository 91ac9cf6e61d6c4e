//! The prizes that members have won, beside their places in the standings.

use std::collections::{HashMap, HashSet};

use super::GroupPage;
use crate::{
    app::Summary,
    chess::{MemberId, TournamentId},
    standings::prizes::{GoesTo, Prize},
    tournament::NameStyle,
    web::{
        error::PageError,
        views::{Sections, View, by_event},
    },
    wording::{before_the_playoff, prize_name},
};

/// The names of prizes.
pub type PrizesWon = HashMap<(MemberId, TournamentId), Vec<String>>;

/// By the member and the tournament in which each was won, among those `played`. Only a
/// finished tournament or event with such a prize is loaded.
pub async fn prizes_won(
    context: &GroupPage,
    played: HashSet<TournamentId>,
) -> Result<PrizesWon, PageError> {
    let GroupPage { app, keeper, group, .. } = context;
    let is_wanted = |together: &Vec<Summary>| {
        let of_event = together[0].event.and_then(|id| group.journal.events.get(&id));
        let list = of_event.map_or(&together[0].settings.prizes, |event| &event.prizes);
        list.prizes.iter().any(adds_to_places)
            && together.iter().all(|it| it.finished)
            && together.iter().any(|it| played.contains(&it.version.id))
    };
    let mut all = by_event(app.tournaments(&keeper.account, Some(keeper.id())).await?);
    all.retain(is_wanted);
    let (mut won, now) = (HashMap::<_, Vec<_>>::new(), app.now());
    for together in all {
        let Summary { version, event, .. } = together[0];
        let prizes = if let Some(id) = event {
            let event = app.event(&app.chief_arbiter(keeper.account.clone(), id).await?).await?;
            let prizes = prizes_of(&Sections::new(&event, NameStyle::Full, now));
            prizes
                .into_iter()
                .map(|(member, index, words)| ((member, event.sections[index].version.id), words))
                .collect()
        } else {
            let snapshot = app.snapshot(version).await?;
            let view =
                View::new(snapshot.derived(), NameStyle::Full, now).with_playoff_of(&snapshot);
            let prizes = prizes_of(&view.alone());
            prizes
                .into_iter()
                .map(|(member, _, words)| ((member, version.id), words))
                .collect::<Vec<_>>()
        };
        prizes.into_iter().for_each(|(id, words)| won.entry(id).or_default().push(words));
    }
    Ok(won)
}

/// The plain places say no more than the standings do, unless someone was passed over for them.
fn adds_to_places(prize: &Prize) -> bool {
    let is_plain = prize.terms.name.is_empty() && prize.passed_over.is_empty();
    !is_plain && prize.terms.goes_to != GoesTo::Schools
}

/// Such as "Best girl", "2nd, Best Year 4" or "1st prize", each after its winner and the index of
/// their section.
fn prizes_of(sections: &Sections) -> Vec<(MemberId, usize, String)> {
    let prizes = sections.prizes.prizes.iter().zip(sections.prizes().prizes);
    let mut won = Vec::new();
    for (prize, decided) in prizes.filter(|(prize, _)| adds_to_places(prize)) {
        for (winner, named) in decided.winners.iter().filter_map(|it| Some((it, it.player?))) {
            let index = sections.all.iter().position(|it| it.number == named.section);
            let member = index
                .and_then(|it| sections.all[it].view.tournament.entries()[&named.player].member);
            let words = match (prize.terms.name.as_str(), winner.place_words()) {
                ("", place) if index.is_some_and(|it| sections.all[it].view.has_playoff) => {
                    before_the_playoff(&format!("{place} prize"))
                }
                ("", place) => format!("{place} prize"),
                (name, place) if decided.has_places => format!("{place}, {name}"),
                (name, _) => prize_name(name, winner.board, winner.is_shared),
            };
            won.extend(member.zip(index).map(|(member, index)| (member, index, words)));
        }
    }
    won
}
