//! Starting a school year: years move up, leavers are archived, a list is merged in, a season opens.

use std::collections::{BTreeMap, BTreeSet};

use jiff::{ToSpan, civil::Date};
use uuid::Uuid;

use super::{Group, GroupAction, GroupRefusal, Member, Person, Topic, season::Season};
use crate::chess::{MemberId, Scale, SeasonId, Year};

/// This year's list, once it is known who on it is a member already.
#[derive(Clone, Debug, Default)]
pub struct YearList {
    /// What it says of members, archived or not.
    pub known: BTreeMap<MemberId, Person>,
    pub newcomers: Vec<Person>,
    /// The scale of its ratings.
    pub scale: Option<Scale>,
}

/// All that one press of "Start the new year" does.
pub struct NewYear {
    /// Chosen by the page, so that sending it twice moves nobody up twice.
    pub id: SeasonId,
    pub season: Season,
    /// The season to make of the play so far, in a group that has none.
    pub closing: Option<Season>,
    pub moves_up: bool,
    pub leavers: BTreeSet<MemberId>,
    pub list: YearList,
    /// The roster that was previewed.
    pub previewed: Vec<Member>,
}

impl Member {
    /// As they will be in the new year, before any list. Nobody knows how long an archived member
    /// has been gone, so their year stays.
    pub fn next_year(&self, moves_up: bool) -> Person {
        let mut person = self.person();
        let next = person.details.year.as_ref().and_then(Year::next);
        person.details.year = next.filter(|_| moves_up && !self.archived).or(person.details.year);
        person
    }
}

impl YearList {
    /// A member as they will be in the new year, with whatever the list says of them.
    pub fn updated(&self, member: &Member, moves_up: bool) -> Person {
        let person = member.next_year(moves_up);
        self.known.get(&member.id).map(|listed| person.updated_by(listed)).unwrap_or(person)
    }
}

impl Group {
    /// Who seems to be leaving: those missing from a list of the whole group, or else the oldest of
    /// several years. A list that names no current member is taken to be of newcomers alone.
    pub fn likely_leavers(&self, list: &YearList) -> BTreeSet<MemberId> {
        let is_listed = |member: &Member| list.known.contains_key(&member.id);
        let is_whole = self.current_members().any(is_listed);
        let years = self.current_members().filter_map(|member| member.details.year.as_ref());
        let years: BTreeSet<_> = years.filter(|year| year.next().is_some()).collect();
        let oldest = years.last().copied().filter(|_| years.len() > 1);
        let leaves = |member: &&Member| match is_whole {
            true => !is_listed(member),
            false => oldest.is_some() && member.details.year.as_ref() == oldest,
        };
        self.current_members().filter(leaves).map(|member| member.id).collect()
    }

    /// The season that keeps the play from `began` on as a table of its own, if the group has no
    /// seasons and `opening` would leave that play in none.
    pub fn closing_season(&self, began: Option<Date>, opening: &Season) -> Option<Season> {
        let began =
            began.filter(|&day| day < opening.first_day && self.journal.seasons.is_empty())?;
        let (usual, last_day) =
            (Season::school_year(began), opening.first_day.saturating_sub(1.day()));
        let name = if last_day <= usual.last_day {
            usual.name
        } else {
            format!("Up to {}", last_day.strftime("%B %Y"))
        };
        Some(Season { name, first_day: usual.first_day, last_day, best: None })
    }

    /// The season with the name and the days of a new year's, which that year takes over.
    pub fn added_beforehand(&self, id: SeasonId, new: &Season) -> Option<SeasonId> {
        self.twin_of(id, new).filter(|twin| self.journal.seasons[twin].days() == new.days())
    }

    /// Starts the year. Tournaments keep their own copies of each child's details, so none changes.
    pub fn start_year(
        &mut self,
        new: NewYear,
        new_id: fn() -> Uuid,
    ) -> Result<GroupAction, GroupRefusal> {
        let NewYear { id, mut season, closing, moves_up, leavers, list, previewed } = new;
        if self.journal.seasons.contains_key(&id) {
            return Ok(GroupAction::YearStarted(id));
        } else if self.members != previewed {
            return Err(GroupRefusal::RosterChanged);
        }
        if let Some(closing) = closing {
            self.add_season(new_id().into(), closing)?;
            self.journal.notes.retain(|&(_, topic), _| topic != Topic::Report);
        }
        if let Some(twin) = self.added_beforehand(id, &season) {
            season.best = season.best.or(self.season(twin)?.best);
            self.copy_comments(Topic::Season(twin), id);
            self.remove_season(twin);
        }
        self.add_season(id, season)?;
        self.scale = self.scale.or(list.scale);
        for member in &mut self.members {
            if leavers.contains(&member.id) {
                member.archived = true;
            } else if list.known.contains_key(&member.id) || !member.archived {
                let person = list.updated(member, moves_up);
                member.set_person(person);
                member.archived = false;
            }
        }
        self.add_people(list.newcomers, list.scale, new_id)?;
        Ok(GroupAction::YearStarted(id))
    }
}
