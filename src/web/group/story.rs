//! A member's story, as their page tells it.

use super::{graph::Graph, names::MemberNames};
use crate::{
    chess::{Color, MemberId, Outcome, TournamentId},
    group::{
        Group,
        ledger::{Ledger, Occasion},
        season::ALL_TIME,
        story::{OwnGame, Story, Tally},
    },
    tournament::NameStyle,
    web::{paths, tournament::dates},
    wording::{
        club_rating::{signed, working},
        points_words,
        story::{day, place},
    },
};

/// What a member's page shows of their play.
pub struct StoryView {
    /// Their club rating, and whether it is provisional. `None` too where ratings are off.
    pub rating: Option<(i32, bool)>,
    pub graph: Option<Graph>,
    pub tally: Tally,
    pub days_present: usize,
    pub days_expected: usize,
    pub best_win: Option<String>,
    /// The latest first, as are the games.
    pub places: Vec<Place>,
    pub games: Vec<GameLine>,
    pub opponents: Vec<Opponent>,
}

/// How a member did in one tournament.
pub struct Place {
    pub id: TournamentId,
    pub url: paths::Player,
    pub tournament: String,
    pub is_on_podium: bool,
    pub words: String,
}

/// One game, which opens to say what it did to the rating.
pub struct GameLine {
    pub result: &'static str,
    /// For the stylesheet.
    pub tone: &'static str,
    pub opponent: String,
    pub color: Color,
    pub day: String,
    pub occasion: String,
    /// Such as "+16". Empty if it was not rated.
    pub change: String,
    pub working: Vec<String>,
    /// Where it can be corrected, and the words for that.
    pub correction: (String, &'static str),
}

/// A member's record against another.
pub struct Opponent {
    pub member: Option<MemberId>,
    pub name: String,
    pub tally: Tally,
}

struct Teller<'a> {
    base: &'a paths::Group,
    ledger: &'a Ledger,
    names: &'a MemberNames,
    member: MemberId,
    has_ratings: bool,
}

impl StoryView {
    /// With at most `games` of the latest games.
    pub fn new(
        base: &paths::Group,
        group: &Group,
        ledger: &Ledger,
        member: MemberId,
        games: usize,
    ) -> Self {
        let (story, names) =
            (Story::of(ledger, member, &ALL_TIME), MemberNames::new(group, NameStyle::Full));
        let has_ratings = group.journal.ratings.is_on;
        let teller = Teller { base, ledger, names: &names, member, has_ratings };
        let history = ledger.ratings().of(&member).filter(|_| has_ratings);
        let places = story.appearances.iter().map(|(event, entrant)| Place {
            id: event.id,
            url: paths::tournament(event.id).player(entrant.entry),
            tournament: event.digest.name.clone(),
            is_on_podium: entrant.is_on_podium,
            words: match (event.digest.is_finished, event.digest.games.is_empty()) {
                (true, _) if !event.digest.goes_by_points => place(&event.digest, entrant),
                (true, _) => {
                    format!("{} · {}", place(&event.digest, entrant), points_words(entrant.points))
                }
                _ if entrant.has_moved => place(&event.digest, entrant),
                (false, true) => "No results yet".into(),
                (false, false) => format!("{} so far", place(&event.digest, entrant)),
            },
        });
        let opponents = story.opponents().into_iter().map(|(other, tally)| Opponent {
            member: names.linkable(other),
            name: names.of(other).to_owned(),
            tally,
        });
        Self {
            rating: history.map(|history| (history.rating(), history.is_provisional())),
            graph: history.and_then(|_| Graph::of(&story.changes())),
            tally: story.tally(),
            days_present: story.days_present(),
            days_expected: story.attendance.len(),
            best_win: story.best(Outcome::Win).map(|game| teller.win(game)),
            places: places.collect(),
            games: story.games.iter().rev().take(games).map(|game| teller.line(game)).collect(),
            opponents: opponents.collect(),
        }
    }
}

impl Teller<'_> {
    fn win(&self, game: &OwnGame) -> String {
        let change = game.change.filter(|_| self.has_ratings);
        let rated = change.map(|change| format!(" (rated {} then)", change.opponent.rating));
        let opponent = self.names.of_opponent(game.opponent);
        format!("against {opponent}{} on {}", rated.unwrap_or_default(), day(game.day))
    }

    fn line(&self, game: &OwnGame) -> GameLine {
        let (result, tone) = match game.outcome {
            Outcome::Win => ("Won", "won"),
            Outcome::Draw => ("Drew", "drew"),
            Outcome::Loss => ("Lost", "lost"),
        };
        let (occasion, correction) = match game.occasion {
            Occasion::Friendly(id) => {
                ("Friendly".into(), (self.base.friendly(id).to_string(), "Correct this game"))
            }
            Occasion::Tournament { event, round } => {
                let event = &self.ledger.events()[event];
                let url = dates::link(&paths::tournament(event.id), round);
                (event.digest.name.clone(), (url, "Correct its date"))
            }
        };
        let (opponent, change) =
            (self.names.of_opponent(game.opponent), game.change.filter(|_| self.has_ratings));
        GameLine {
            result,
            tone,
            opponent: opponent.to_owned(),
            color: game.color,
            day: day(game.day),
            occasion,
            change: change.map(|change| signed(change.points())).unwrap_or_default(),
            working: match change {
                Some(change) => working(change, self.names.of(self.member), opponent),
                None if !self.has_ratings => Vec::new(),
                None if game.opponent.is_none() => {
                    vec!["Only games between members are rated.".into()]
                }
                None => vec!["This game is left out of the club ratings.".into()],
            },
            correction,
        }
    }
}
