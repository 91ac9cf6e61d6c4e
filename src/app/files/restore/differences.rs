//! Says how the version of something here differs from a backup's.

use std::{
    collections::{BTreeMap, HashMap},
    fmt::Display,
};

use crate::{
    chess::{Name, Rating},
    english::count,
    group::{Group, Journal, Member},
    tournament::{Entry, GameView, NameStyle, Names, Patch, Tournament},
};

const MAX_LISTED: usize = 8;

/// Such as "12 players and 6 results".
pub fn size(tournament: &Tournament) -> String {
    let results = tournament.games().filter(|game| game.result.is_some()).count();
    format!("{} and {}", count(tournament.entries().len(), "player"), count(results, "result"))
}

/// The differences in what both groups have. Empty if there are none.
pub fn of_groups(here: &Group, in_file: &Group) -> Vec<String> {
    let mut found = Vec::from_iter(contrast("The name", &here.name, &in_file.name));
    let members: HashMap<_, _> = here.members.iter().map(|member| (member.id, member)).collect();
    for theirs in &in_file.members {
        let Some(&ours) = members.get(&theirs.id) else { continue };
        let (name, rating) = (ours.name.clone(), ours.rating);
        found.extend(of_people((&name, rating), (&theirs.name, theirs.rating)));
        if *ours != (Member { name, rating, ..theirs.clone() }) {
            found.push(format!(
                "Other details of {} differ, such as codes, school or labels.",
                ours.name
            ));
        }
    }
    let is_reweighed = here.avoids.iter().any(|ours| {
        in_file.avoids.iter().any(|theirs| theirs.id == ours.id && theirs.strength != ours.strength)
    });
    found.extend(is_reweighed.then(|| "A line of the avoid list differs in strength.".into()));
    found.extend(of_journals(&here.journal, &in_file.journal));
    let is_reworded = here.wording != Default::default() && here.wording != in_file.wording;
    found.extend(is_reworded.then(|| "The wording on certificates differs.".into()));
    let logos = here.logo.as_ref().zip(in_file.logo.as_ref());
    found.extend(logos.filter(|(ours, theirs)| ours != theirs).map(|_| "The logo differs.".into()));
    shortened(found)
}

fn of_journals(ours: &Journal, theirs: &Journal) -> impl Iterator<Item = String> {
    fn disagree<K: Ord, V: PartialEq>(ours: &BTreeMap<K, V>, theirs: &BTreeMap<K, V>) -> bool {
        ours.iter().any(|(key, value)| theirs.get(key).is_some_and(|other| other != value))
    }
    let unlinked = |journal: &Journal| {
        let mut events = journal.events.clone();
        events.values_mut().for_each(|event| event.share_token = None);
        events
    };
    let parts = [
        (disagree(&unlinked(ours), &unlinked(theirs)), "An event’s prizes or settings differ."),
        (ours.ratings != theirs.ratings, "The settings of the club ratings differ."),
        (disagree(&ours.seasons, &theirs.seasons), "A season differs."),
        (disagree(&ours.friendlies, &theirs.friendlies), "A friendly game differs."),
        (disagree(&ours.notes, &theirs.notes), "A note or a comment differs."),
    ];
    parts.into_iter().filter(|(differs, _)| *differs).map(|(_, text)| text.into())
}

/// The differences between two versions of a tournament, whose `patch` is not empty.
pub fn of_tournaments(here: &Tournament, in_file: &Tournament, patch: &Patch) -> Vec<String> {
    let (ours, theirs) = (here.settings(), in_file.settings());
    let mut found = Vec::from_iter(contrast("The name", &ours.name, &theirs.name));
    let state = |it: &Tournament| if it.status().finished { "finished" } else { "unfinished" };
    found.extend(contrast("It", state(here), state(in_file)));
    found.extend(contrast(
        "The number of rounds paired",
        here.rounds().len(),
        in_file.rounds().len(),
    ));
    for (_, row) in &patch.entries {
        match (&row.before, &row.after) {
            (Some(ours), Some(theirs)) => found.extend(of_entries(ours, theirs)),
            (Some(ours), None) => found.push(format!("{} is entered only here.", ours.name)),
            (None, Some(theirs)) => {
                found.push(format!("{} is entered only in the backup.", theirs.name))
            }
            (None, None) => {}
        }
    }
    found.extend(of_games(here, in_file));
    let mut renamed = theirs.clone();
    renamed.name.clone_from(&ours.name);
    let others = [
        (renamed != *ours, "The settings differ."),
        (!patch.byes.is_empty() || !patch.absences.is_empty(), "Byes or absences differ."),
        (!patch.avoids.is_empty() || !patch.adjusted_avoids.is_empty(), "The avoid lists differ."),
        (patch.ranking.is_some() && patch.entries.is_empty(), "The ranking order differs."),
    ];
    found.extend(others.into_iter().filter(|(differs, _)| *differs).map(|(_, text)| text.into()));
    if found.is_empty() {
        found.push("The players and results agree. Boards, times or the queue differ.".into());
    }
    shortened(found)
}

fn of_entries(ours: &Entry, theirs: &Entry) -> Vec<String> {
    let mut found = of_people((&ours.name, ours.rating), (&theirs.name, theirs.rating));
    let part = |entry: &Entry| if entry.withdrawn { "withdrawn" } else { "playing" };
    found.extend(contrast(&ours.name, part(ours), part(theirs)));
    if found.is_empty() {
        found.push(format!(
            "Other details of {} differ, such as codes, school or labels.",
            ours.name
        ));
    }
    found
}

fn of_people(ours: (&Name, Option<Rating>), theirs: (&Name, Option<Rating>)) -> Vec<String> {
    let rating = |rating: Option<Rating>| rating.map_or("blank".into(), |it| it.to_string());
    let renamed =
        (ours.0 != theirs.0).then(|| format!("{} here is {} in the backup.", ours.0, theirs.0));
    let regraded = contrast(format!("{}’s rating", ours.0), rating(ours.1), rating(theirs.1));
    renamed.into_iter().chain(regraded).collect()
}

fn of_games(here: &Tournament, in_file: &Tournament) -> Vec<String> {
    let mut both = BTreeMap::<_, [Option<GameView>; 2]>::new();
    for (side, version) in [here, in_file].into_iter().enumerate() {
        version.games().for_each(|game| both.entry(game.id).or_default()[side] = Some(game));
    }
    let [our_names, their_names] = [here, in_file].map(|version| version.names(NameStyle::Full));
    let words = |game: GameView, names: &Names| game.state().words(game.players(), names);
    let facts = |game: GameView| (game.players(), game.state());
    let sentence = |[ours, theirs]: [Option<GameView>; 2]| match (ours, theirs) {
        (Some(ours), Some(theirs)) if facts(ours) != facts(theirs) => Some(format!(
            "Here {}, but in the backup {}.",
            words(ours, &our_names),
            words(theirs, &their_names)
        )),
        (Some(ours), None) => Some(format!("Only here: {}.", words(ours, &our_names))),
        (None, Some(theirs)) => {
            Some(format!("Only in the backup: {}.", words(theirs, &their_names)))
        }
        (Some(_), Some(_)) | (None, None) => None,
    };
    both.into_values().filter_map(sentence).collect()
}

fn contrast<T: Display + PartialEq>(what: impl Display, here: T, in_file: T) -> Option<String> {
    (here != in_file).then(|| format!("{what} is {here} here, and {in_file} in the backup."))
}

fn shortened(mut found: Vec<String>) -> Vec<String> {
    if found.len() > MAX_LISTED + 1 {
        let more = found.drain(MAX_LISTED..).count();
        found.push(format!("There are {more} more differences."));
    }
    found
}
