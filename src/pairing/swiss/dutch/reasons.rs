//! Finds out what decided each bracket, by narrowing its candidates again and watching for the
//! criterion at which some other choice drops out.

use std::ops::ControlFlow;

use super::{
    bracket::{Bracket, Candidate},
    criteria::Criterion,
    pairer::Pairer,
    view::Horizon,
    window::Window,
};
use crate::pairing::{
    NoLegalPairing,
    matching::Method,
    swiss::{
        explain::{Ground, Obstacle},
        field::{Field, Opponents, Place},
    },
};

/// A choice that was not made: a player and an opponent, or no opponent for a float.
type Choice = (Place, Option<Place>);

/// Pairs the field, and gives the reasons by place. Those of a pair are under its higher-ranked
/// player.
pub fn explained(field: &Field) -> Result<(Opponents, Vec<Vec<Ground>>), NoLegalPairing> {
    let mut reasons = vec![Vec::new(); field.players.len()];
    let opponents = Pairer::new(field, Method::Shortcuts)?.run(|left, bracket, candidate| {
        let decision = Decision { field: left, bracket, candidate };
        decision.explain(|place, reason| reasons[place].push(reason));
    });
    Ok((opponents, reasons))
}

/// The first rule that pairing these two would break or worsen. None if they are paired.
pub fn obstacle(field: &Field, a: Place, b: Place) -> Result<Option<Obstacle>, NoLegalPairing> {
    let pairer = Pairer::new(field, Method::Shortcuts)?;
    let fits = |field: &Field, taken: &[(Place, Place)]| {
        let rest = field.present.without(taken.iter().flat_map(|&(a, b)| [a, b]));
        rest.contains(a) && rest.contains(b) && field.can_pair(&rest.without([a, b]))
    };
    let broken = (field.bar(a, b))
        .or_else(|| (!fits(field, &[])).then_some(Obstacle::Completion))
        .or_else(|| (!fits(pairer.field(), &[])).then_some(Obstacle::ByeScore));
    if broken.is_some() {
        return Ok(broken);
    }
    let verdict = pairer.run_until(|field, bracket, candidate| {
        if fits(field, &candidate.pairs) {
            return ControlFlow::Continue(());
        }
        let decision = Decision { field, bracket, candidate };
        let is_paired = candidate.pairs.contains(&(a.min(b), a.max(b)));
        ControlFlow::Break((!is_paired).then(|| decision.obstacle_to(a, b)))
    });
    Ok(verdict.break_value().flatten())
}

struct Decision<'a> {
    field: &'a Field<'a>,
    bracket: &'a Bracket<'a>,
    candidate: &'a Candidate,
}

impl Decision<'_> {
    fn explain(&self, mut record: impl FnMut(Place, Ground)) {
        let (field, floaters) = (self.field, &self.candidate.floaters);
        if !self.bracket.next_group.is_empty() {
            let (score, size) = (field[self.bracket.residents[0]].score, self.bracket.size());
            for &place in floaters.iter().filter(|&&place| !self.takes_bye(place)) {
                let player = field[place].id;
                record(place, Ground::Floated { player, score, size, floaters: floaters.len() });
                self.missed_fellow(place).into_iter().for_each(|reason| record(place, reason));
            }
        }

        // Each with the player whose board or bye it explains.
        let mut missed: Vec<(Place, Choice)> = self.missed_float().into_iter().collect();
        for (pair @ (head, opponent), expected) in self.expected_opponents() {
            let players @ [player, _] = field.ids(pair);
            if expected != opponent {
                missed.push((head, (head, Some(expected))));
            } else if self.bracket.moved_down.contains(&head) {
                record(head, Ground::FirstOfLowerGroup { player, opponent: players[1] });
            } else if self.bracket.size() > 2 {
                record(head, Ground::SamePlaceInHalves { players });
            }
        }

        let choices: Vec<Choice> = missed.iter().map(|&(_, choice)| choice).collect();
        let obstacles = self.judge(&choices, self.candidate.horizon);
        for ((place, (player, opponent)), obstacle) in missed.into_iter().zip(obstacles) {
            let (player, expected) = (field[player].id, field[opponent.unwrap_or(player)].id);
            let reason = match opponent {
                Some(_) => Ground::NotExpected { player, expected, obstacle },
                None if self.takes_bye(place) => Ground::NotBye { expected, obstacle },
                None => Ground::NotFloated { expected, obstacle },
            };
            record(place, reason);
        }
    }

    /// Whether this downfloater is bound for the bye.
    fn takes_bye(&self, floater: Place) -> bool {
        self.candidate.floaters.len() == 1 && self.may_take_bye(floater)
    }

    fn may_take_bye(&self, place: Place) -> bool {
        let Field { graph, present, .. } = self.field;
        present.contains(self.field.bye()) && graph.has(place, self.field.bye())
    }

    /// Why a downfloater does not meet the lowest-ranked resident who floats too.
    fn missed_fellow(&self, floater: Place) -> Option<Ground> {
        let &fellow = self.candidate.floaters.iter().rfind(|&&other| other != floater)?;
        let is_resident = |place| place >= self.bracket.residents[0];
        // If they could meet, only C4 can have kept the bracket from having one more pair.
        let obstacle = self.field.bar(floater, fellow).unwrap_or(Obstacle::Completion);
        (is_resident(floater) || is_resident(fellow))
            .then(|| Ground::NotPaired { players: self.field.ids((floater, fellow)), obstacle })
    }

    /// A single downfloater is normally the lowest-ranked player who can be one.
    fn missed_float(&self) -> Option<(Place, Choice)> {
        let [floater] = self.candidate.floaters[..] else { return None };
        let can_float = |&&place: &&Place| !self.takes_bye(floater) || self.may_take_bye(place);
        let &lowest = self.bracket.residents.iter().rfind(can_float)?;
        (lowest != floater).then_some((floater, (lowest, None)))
    }

    /// Each pair, with the opponent that its head would have had with no transposition or exchange.
    fn expected_opponents(&self) -> Vec<((Place, Place), Place)> {
        let is_moved_down = |pair: &(Place, Place)| pair.0 < self.bracket.residents[0];
        let pairs = &self.candidate.pairs;
        let (moved_down, rest) = pairs.split_at(pairs.partition_point(is_moved_down));
        let mut remainder = self.bracket.residents.to_vec();
        let mut expected = Vec::new();
        for &pair in moved_down {
            expected.push((pair, remainder[0]));
            remainder.retain(|&place| place != pair.1);
        }
        for &pair in rest {
            let number = remainder.partition_point(|&place| place < pair.0);
            let across = number.checked_sub(rest.len()).unwrap_or(number + rest.len());
            expected.push((pair, remainder[across]));
        }
        expected
    }

    fn judge(&self, choices: &[Choice], horizon: Horizon) -> Vec<Obstacle> {
        let mut stages = None;
        let judge = |&choice @ (player, opponent): &Choice| {
            let bar = opponent.and_then(|opponent| self.field.bar(player, opponent));
            bar.unwrap_or_else(|| blame(stages.get_or_insert_with(|| self.stages(horizon)), choice))
        };
        choices.iter().map(judge).collect()
    }

    /// The same for one pair in the whole field, which needs no step after the one that decides.
    fn obstacle_to(&self, a: Place, b: Place) -> Obstacle {
        if let Some(bar) = self.field.bar(a, b) {
            return bar;
        }
        let mut window = self.window(Horizon::Field);
        if !window.allows(a, Some(b)) {
            return self.entry_condition(Horizon::Field);
        }
        let mut criteria = Criterion::ALL.into_iter().map(|(criterion, _)| criterion);
        let decisive = criteria.find(|&it| window.narrow(it) && !window.allows(a, Some(b)));
        decisive.map_or(Obstacle::Order, Obstacle::Criterion)
    }

    fn window(&self, horizon: Horizon) -> Window {
        Window::new(self.field, self.bracket, horizon, Method::Shortcuts)
            .expect("the bracket was decided within this horizon")
    }

    /// The window after each step, with the obstacle that the step is.
    fn stages(&self, horizon: Horizon) -> Vec<(Obstacle, Window)> {
        let mut window = self.window(horizon);
        let mut stages = vec![(self.entry_condition(horizon), window.clone())];
        for (criterion, _) in Criterion::ALL {
            if window.narrow(criterion) {
                stages.push((Obstacle::Criterion(criterion), window.clone()));
            }
        }
        stages
    }

    /// What a candidate has to meet to be in the window at all.
    fn entry_condition(&self, horizon: Horizon) -> Obstacle {
        if horizon == Horizon::Field || self.bracket.next_group.is_empty() {
            Obstacle::Completion
        } else {
            Obstacle::Criterion(Criterion::MostPairs)
        }
    }
}

/// The step at which a choice dropped out. Most do late or never, so this works backwards.
fn blame(stages: &mut [(Obstacle, Window)], (player, opponent): Choice) -> Obstacle {
    let without_it = |(obstacle, window): &mut (Obstacle, Window)| {
        (!window.allows(player, opponent)).then_some(*obstacle)
    };
    stages.iter_mut().rev().map_while(without_it).last().unwrap_or(Obstacle::Order)
}
