//! A group's journal, into a backup and out of one.

use super::stored;
use crate::{
    chess::{MemberId, Rating, SeasonId, limits, tidy},
    event::Event,
    group::{Friendly, Journal, RatingOptions, Topic, season::Season},
};

/// A journal in the file's types.
pub fn pack(journal: &Journal) -> stored::Journal {
    let seasons = journal.seasons.iter().map(|(id, season)| stored::Season {
        id: id.0,
        name: season.name.clone(),
        first_day: season.first_day,
        last_day: season.last_day,
        best: season.best,
    });
    let friendlies = journal.friendlies.iter().map(|(id, game)| stored::Friendly {
        id: id.0,
        number: game.number,
        played_on: game.played_on,
        white: game.white.0,
        black: game.black.0,
        white_rating: game.white_rating.map(|rating| rating.0),
        black_rating: game.black_rating.map(|rating| rating.0),
        winner: game.winner.map(Into::into),
    });
    let notes = journal.notes.iter().map(|((member, topic), text)| stored::Note {
        member: member.0,
        topic: match topic {
            Topic::Private => stored::Topic::Private,
            Topic::Report => stored::Topic::Report,
            Topic::Season(id) => stored::Topic::Season(id.0),
        },
        text: text.clone(),
    });
    let events = journal.events.iter().map(|(id, event)| stored::SectionedEvent {
        id: id.0,
        name: event.name.clone(),
        public_token: event.share_token.clone(),
        prizes: event.prizes.clone().into(),
        across: event.across.into(),
        has_overall: event.has_overall,
        shows_schools: event.shows_schools,
    });
    stored::Journal {
        events: events.collect(),
        has_ratings: journal.ratings.is_on,
        ratings_are_public: journal.ratings.is_public,
        seeding: journal.ratings.seeding.into(),
        seasons: seasons.collect(),
        friendlies: friendlies.collect(),
        notes: notes.collect(),
    }
}

/// A file's journal in the program's types. The error ends the sentence "The backup is damaged: …".
pub fn unpack(saved: stored::Journal) -> Result<Journal, String> {
    if saved.seasons.len() > limits::SEASONS || saved.friendlies.len() > limits::FRIENDLIES {
        return Err("a group has too many seasons or friendly games".into());
    }
    let friendly = |game: stored::Friendly| {
        let friendly = Friendly {
            number: game.number,
            played_on: game.played_on,
            white: game.white.into(),
            black: game.black.into(),
            white_rating: game.white_rating.map(Rating),
            black_rating: game.black_rating.map(Rating),
            winner: game.winner.map(Into::into),
        };
        (game.id.into(), friendly)
    };
    let event = |saved: stored::SectionedEvent| {
        let event = Event {
            name: tidy(&saved.name),
            share_token: saved.public_token,
            prizes: saved.prizes.into(),
            across: saved.across.into(),
            has_overall: saved.has_overall,
            shows_schools: saved.shows_schools,
        };
        (saved.id.into(), event)
    };
    Ok(Journal {
        events: saved.events.into_iter().map(event).collect(),
        ratings: RatingOptions {
            is_on: saved.has_ratings,
            is_public: saved.ratings_are_public,
            seeding: saved.seeding.into(),
        },
        seasons: saved.seasons.into_iter().map(season).collect::<Result<_, _>>()?,
        friendlies: saved.friendlies.into_iter().map(friendly).collect(),
        notes: saved.notes.into_iter().filter(|note| !note.text.is_empty()).map(note).collect(),
    })
}

fn season(saved: stored::Season) -> Result<(SeasonId, Season), String> {
    let stored::Season { id, name, first_day, last_day, best } = saved;
    let name = tidy(&name);
    if !(1..=limits::NAME_CHARACTERS).contains(&name.chars().count()) {
        return Err("the name of a season is empty or too long".into());
    } else if best.is_some_and(|best| !limits::BEST_TOURNAMENTS.contains(&best)) {
        return Err("a season counts too few or too many tournaments".into());
    }
    Ok((id.into(), Season { name, first_day, last_day, best }))
}

fn note(stored::Note { member, topic, text }: stored::Note) -> ((MemberId, Topic), String) {
    let topic = match topic {
        stored::Topic::Private => Topic::Private,
        stored::Topic::Report => Topic::Report,
        stored::Topic::Season(id) => Topic::Season(id.into()),
    };
    ((member.into(), topic), text)
}
