//! Why a Keizer board or bye came about, and how a score is made up.

use super::{NameOf, Sentence, phrases::both};
use crate::{
    english::{count, ordinal},
    pairing::keizer::{ColorRule, Credit, Note, Obstacle, Reason},
    standings::keizer::{Sum, Term},
    tournament::SchoolWord,
};

impl Reason {
    /// Words one part of the answer to "Why?".
    pub fn sentence(&self, name: NameOf, word: SchoolWord) -> Sentence {
        let mate = word.mate();
        Sentence::plain(match *self {
            Self::Places { players: [high, low], places } => format!(
                "{} is {} in the ranking and {} is {}.",
                name(high),
                ordinal(places[0]),
                name(low),
                ordinal(places[1])
            ),
            Self::Neighbor => "They are the highest two who still needed a game.".into(),
            Self::PassedOver { player, other, obstacle } => {
                passed_over(&name(player), &name(other), obstacle, &mate)
            }
            Self::MorePassedOver { count: more } => {
                format!("The same kinds of reason ruled out {}.", count(more, "more player"))
            }
            Self::MetLongAgo { round } => {
                format!("They met in round {round}, which is long enough ago for another game.")
            }
            Self::White { player, rule } => white(&name(player), rule),
            Self::Bye { player, earlier_byes } => format!(
                "There is an odd number of players, so one has a bye. It goes to the lowest-ranked \
                 of those with the fewest byes, and {} has had {}.",
                name(player),
                if earlier_byes == 0 { "none".into() } else { earlier_byes.to_string() }
            ),
            Self::NewcomersPlay => "Anyone who is yet to play a game is passed over for it.".into(),
            Self::ByeNeededElsewhere { due_to } => format!(
                "It was due to {}, but the others could not then all be paired.",
                name(due_to)
            ),
            Self::Note(note) => return note.sentence(name, word),
            Self::NotHere { player } => format!("{} was not here to be paired.", name(player)),
            Self::Paired { players } => format!("{} do play each other.", both(players, name)),
            Self::KeptApart { players, obstacle } => {
                kept_apart(&both(players, name), obstacle, &mate)
            }
            Self::HasTheBye { player } => {
                format!("{} has the bye, which is given before any board.", name(player))
            }
            Self::Taken { player, by } => format!(
                "Boards are made from the top, so {} was paired first with {}.",
                name(player),
                name(by)
            ),
        })
    }
}

fn passed_over(player: &str, other: &str, obstacle: Obstacle, mate: &str) -> String {
    match obstacle {
        Obstacle::Met { round } => {
            format!("{other} is nearer in the ranking, but played {player} in round {round}.")
        }
        Obstacle::AvoidList => {
            format!(
                "{other} is nearer in the ranking, but the avoid list keeps them from {player}."
            )
        }
        Obstacle::Schoolmates => {
            format!("{other} is nearer in the ranking, but is a {mate} of {player}.")
        }
        Obstacle::Completion => {
            format!(
                "{other} is nearer in the ranking, but the others could not then all be paired."
            )
        }
    }
}

fn kept_apart(both: &str, obstacle: Obstacle, mate: &str) -> String {
    match obstacle {
        Obstacle::Met { round } => format!("{both} met as recently as round {round}."),
        Obstacle::AvoidList => format!("The avoid list keeps {both} apart."),
        Obstacle::Schoolmates => format!("{both} are {mate}s, who are kept apart."),
        Obstacle::Completion => format!("If {both} met, the others could not all be paired."),
    }
}

fn white(player: &str, rule: ColorRule) -> String {
    match rule {
        ColorRule::Balance => format!("{player} has White, needing it more to even up."),
        ColorRule::Reversed => format!("{player} has White, having had Black when they last met."),
        ColorRule::LatestColor => {
            format!("{player} has White, as that follows best from the colours they each had last.")
        }
        ColorRule::LowerRanked => format!("{player} has White, as the lower-ranked player."),
    }
}

impl Note {
    /// Says which wish had to give way, and why.
    pub fn sentence(&self, name: NameOf, word: SchoolWord) -> Sentence {
        let mate = word.mate();
        Sentence::plain(match *self {
            Self::Rematch { players, round } => format!(
                "So that everyone has a game, {} play again although they met in round {round}.",
                both(players, name)
            ),
            Self::GaveWay { players, are_top_two: true } => format!(
                "{} play each other despite the avoid list, because they are the top two.",
                both(players, name)
            ),
            Self::GaveWay { players, are_top_two: false } => format!(
                "{} play each other despite the avoid list, because keeping them apart would need \
                 a recent rematch or break another entry.",
                both(players, name)
            ),
            Self::SchoolmatesMeet { players, are_top_two: true } => {
                format!("{} are {mate}s, but the top two are not kept apart.", both(players, name))
            }
            Self::SchoolmatesMeet { players, are_top_two: false } => format!(
                "{} are {mate}s, but some had to meet for everyone to have a game.",
                both(players, name)
            ),
            Self::NoOpponent { player } => format!(
                "The pairs who may never meet leave no full pairing, so {} has a bye.",
                name(player)
            ),
        })
    }
}

impl Sum {
    /// A sentence for the player's own value, and one for each round.
    pub fn sentences(&self, name: NameOf) -> Vec<String> {
        let own = format!("The player's own place is worth {}.", self.own_value);
        [own].into_iter().chain(self.terms.iter().map(|term| term.sentence(name))).collect()
    }
}

impl Term {
    /// What happened in the round, such as "Beat Ada".
    pub fn event(&self, name: NameOf) -> String {
        let opponent = self.opponent.map(name).unwrap_or_default();
        match self.credit {
            Credit::Win => format!("Beat {opponent}"),
            Credit::Draw => format!("Drew with {opponent}"),
            Credit::Loss => format!("Lost to {opponent}"),
            Credit::Open => format!("Still to play {opponent}"),
            Credit::OddOneOut => "Bye".into(),
            Credit::ClubDuty => "Club duty".into(),
            Credit::Excused | Credit::ExcusedTooOften => "Excused".into(),
            Credit::Absent => "Away".into(),
        }
    }

    /// Where what it earns comes from, such as "½ of their value, 9". Empty if that is plain.
    pub fn working(&self) -> String {
        let value = self.value;
        match self.credit {
            Credit::Win => format!("Their value, {value}"),
            Credit::Draw => format!("½ of their value, {value}"),
            Credit::OddOneOut | Credit::ClubDuty => format!("⅔ of own value, {value}"),
            Credit::Excused => format!("⅓ of own value, {value}"),
            Credit::ExcusedTooOften => "Past the limit of absences that earn anything".into(),
            Credit::Loss | Credit::Open | Credit::Absent => String::new(),
        }
    }

    /// Says what the round earns, and why.
    pub fn sentence(&self, name: NameOf) -> String {
        let Self { round, value, earns, .. } = *self;
        let opponent = self.opponent.map(name).unwrap_or_default();
        match self.credit {
            Credit::Win => {
                format!("Round {round}: a win against {opponent} earns their value, {earns}.")
            }
            Credit::Draw => {
                format!("Round {round}: a draw with {opponent} earns half of {value}, {earns}.")
            }
            Credit::Loss => format!("Round {round}: a loss to {opponent} earns nothing."),
            Credit::Open => {
                format!("Round {round}: the game with {opponent} earns nothing until it is played.")
            }
            Credit::OddOneOut => format!("Round {round}: the bye earns ⅔ of {value}, {earns}."),
            Credit::ClubDuty => format!("Round {round}: club duty earns ⅔ of {value}, {earns}."),
            Credit::Excused => {
                format!("Round {round}: an excused absence earns ⅓ of {value}, {earns}.")
            }
            Credit::ExcusedTooOften => {
                format!("Round {round}: an excused absence past the limit earns nothing.")
            }
            Credit::Absent => format!("Round {round}: an absence earns nothing."),
        }
    }
}
