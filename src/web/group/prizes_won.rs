//! The prizes that members have won, beside the plain places.

use std::collections::{HashMap, HashSet};

use super::GroupPage;
use crate::{
    app::Summary,
    chess::{MemberId, TournamentId},
    standings::prizes::{GoesTo, PrizeList},
    tournament::NameStyle,
    web::{
        error::PageError,
        views::{Sections, View, by_event},
    },
};

/// The names of prizes.
pub type PrizesWon = HashMap<(MemberId, TournamentId), Vec<String>>;

/// By the member and the tournament in which each was won, among those `played`. Only a
/// finished tournament or event with a named prize is loaded.
pub async fn prizes_won(
    context: &GroupPage,
    played: HashSet<TournamentId>,
) -> Result<PrizesWon, PageError> {
    let GroupPage { app, keeper, group, .. } = context;
    let is_wanted = |together: &Vec<Summary>| {
        let of_event = together[0].event.and_then(|id| group.journal.events.get(&id));
        has_named_prize(of_event.map_or(&together[0].settings.prizes, |event| &event.prizes))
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
            let prizes = named_prizes(&Sections::new(&event, NameStyle::Full, now));
            prizes
                .into_iter()
                .map(|(member, index, words)| ((member, event.sections[index].version.id), words))
                .collect()
        } else {
            let snapshot = app.snapshot(version).await?;
            let prizes = named_prizes(&View::new(snapshot.derived(), NameStyle::Full, now).alone());
            prizes
                .into_iter()
                .map(|(member, _, words)| ((member, version.id), words))
                .collect::<Vec<_>>()
        };
        prizes.into_iter().for_each(|(id, words)| won.entry(id).or_default().push(words));
    }
    Ok(won)
}

fn has_named_prize(list: &PrizeList) -> bool {
    list.prizes.iter().any(|it| !it.terms.name.is_empty() && it.terms.goes_to != GoesTo::Schools)
}

/// Such as "Best girl" or "2nd, Best Year 4", each after its winner and the index of their section.
fn named_prizes(sections: &Sections) -> Vec<(MemberId, usize, String)> {
    let prizes = sections.prizes.prizes.iter().zip(sections.prizes().prizes);
    let mut won = Vec::new();
    for (prize, decided) in prizes.filter(|(prize, _)| !prize.terms.name.is_empty()) {
        for (winner, named) in decided.winners.iter().filter_map(|it| Some((it, it.player?))) {
            let index = sections.all.iter().position(|it| it.number == named.section);
            let member = index
                .and_then(|it| sections.all[it].view.tournament.entries()[&named.player].member);
            let place = if decided.has_places {
                format!("{}, ", winner.place_words())
            } else {
                String::new()
            };
            won.extend(
                member.zip(index).map(|(member, index)| (member, index, place + &prize.terms.name)),
            );
        }
    }
    won
}
