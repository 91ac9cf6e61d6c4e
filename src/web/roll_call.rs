//! The register of ticks that an event's desk and an assistant share.

use std::{collections::BTreeSet, str::FromStr};

use super::{
    chooser::Chooser,
    form::{EnumField, Field, FieldFamily, Flag, form},
    views::Sections,
};
use crate::{
    standings::Competitor,
    tournament::{Leftovers, NextStep, Ticks},
};

form! {
    /// Who is here, in any number of sections.
    pub struct RollForm {
        here: Field<Competitor>,
        /// Those whom the page showed as here, with spaces between.
        was: Field,
        /// By a section's number, the round or day that the page was for.
        due as "due-": FieldFamily<usize, Field<usize>>,
        /// The numbers of the sections whose day of drop-in play had started.
        started: Field<usize>,
        /// Goes on to pair the sections that are ready.
        pair: Flag,
        leftovers: EnumField<Leftovers>,
    }
}

impl RollForm {
    /// Each section's number, with the ticks that were changed in it.
    pub fn ticks(&self) -> Vec<(usize, Ticks)> {
        let changed = changed_ticks(&self.was, &self.here);
        let of_section = |(section, number): (usize, Field<usize>)| {
            let own = changed.iter().filter(|(child, _)| child.section == section);
            let changes = own.map(|&(child, is_here)| (child.player, is_here)).collect();
            let (knows_of_start, leftovers) = (self.started.holds(section), self.leftovers.get());
            Some((section, Ticks { number: number.get()?, knows_of_start, changes, leftovers }))
        };
        self.due.sent().filter_map(of_section).collect()
    }
}

/// What a register's page says of those whom it shows as here.
pub fn shown_here(here: &[impl ToString]) -> String {
    here.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Each tick that differs from what [`shown_here`] put in `was`, and whether it is now ticked.
pub fn changed_ticks<T: Copy + FromStr + Ord>(was: &Field, here: &Field<T>) -> Vec<(T, bool)> {
    let was: BTreeSet<T> = was.text().split(' ').filter_map(|it| it.parse().ok()).collect();
    let here: BTreeSet<T> = here.list();
    here.symmetric_difference(&was).map(|it| (*it, here.contains(it))).collect()
}

/// The registers that are due, as one list by name.
pub struct Roll {
    pub form: RollForm,
    /// The number of each section that has one, with its round or day.
    pub due: Vec<(usize, usize)>,
    /// The numbers of those whose day of drop-in play has started.
    pub started: Vec<usize>,
    /// Each child with their name and their section's.
    pub children: Vec<(Competitor, String, String)>,
    pub chooser: Chooser,
    /// Saving it starts a day of drop-in play.
    pub starts_play: bool,
    /// Games of an earlier day still hold boards.
    pub has_leftovers: bool,
}

impl Roll {
    /// Without `shows_details`, nobody's school, year or labels reach the page.
    pub fn new(sections: &Sections, shows_details: bool) -> Self {
        let views = sections.all.iter().map(|section| section.view);
        let calls: Vec<_> = views.map(|view| view.tournament.roll_call(view.now.date())).collect();
        let (mut children, mut details, mut here) = (Vec::new(), Vec::new(), Vec::new());
        for (index, player, entry) in sections.everyone() {
            let (section, Some(call)) = (&sections.all[index], &calls[index]) else { continue };
            if !entry.withdrawn {
                let child = Competitor { section: section.number, player };
                children.push((
                    child,
                    section.view.names.of(player).to_owned(),
                    section.name().to_owned(),
                ));
                details.push((child, &entry.details));
                here.extend((!call.away.contains(&player)).then_some(child));
            }
        }
        let mut form = RollForm::default();
        form.was.fill(shown_here(&here));
        form.here.fill_all(here);
        // The games are not listed here, so the choice that loses none comes first.
        form.leftovers.fill(Leftovers::PlayOn);
        let due =
            || sections.all.iter().zip(&calls).filter_map(|(it, call)| Some((it, call.as_ref()?)));
        let started =
            due().filter(|(it, call)| it.view.tournament.rules().has_queue() && !call.starts_play);
        Self {
            form,
            due: due().map(|(it, call)| (it.number, call.number)).collect(),
            started: started.map(|(it, _)| it.number).collect(),
            chooser: if shows_details {
                Chooser::new(details).with_word(sections.settings().schools.word)
            } else {
                Chooser::by_name_alone(children.len())
            },
            children,
            starts_play: calls.iter().flatten().any(|call| call.starts_play),
            has_leftovers: calls.iter().flatten().any(|call| call.has_leftovers),
        }
    }
}

/// The number of each section that can be paired or drawn now, with its round.
pub fn ready(sections: &Sections) -> Vec<(usize, usize)> {
    let paired = sections.all.iter().filter(|section| !section.view.tournament.rules().has_queue());
    let ready = paired.filter_map(|section| match section.view.derived.progress().next_step {
        NextStep::TakeRegister(round) => Some((section.number, round)),
        NextStep::DrawSchedule => Some((section.number, 1)),
        _ => None,
    });
    ready.collect()
}
