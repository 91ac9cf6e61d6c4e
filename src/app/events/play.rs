//! What the desk does to several sections in one press, and moving a child between two.

use tokio::task::JoinSet;
use uuid::Uuid;

use super::{ChiefArbiter, EventSnapshot};
use crate::{
    app::{App, Error, Result},
    chess::{EntryId, MemberId, TournamentId},
    event::{EventAction, EventRefusal},
    standings::Competitor,
    tournament::{
        Action, Answer, Carry, Moment, NextStep, PairingOrder, Question, Refusal, Ticks, Tournament,
    },
};

/// One section's part in a press: its register, and whether it is then to be paired.
struct Call {
    section: TournamentId,
    ticks: Ticks,
    pairs: bool,
}

/// A child who is to change sections.
pub struct Move {
    pub from: TournamentId,
    pub player: EntryId,
    /// Who the page took them to be, so that sending it twice moves them once.
    pub member: Option<MemberId>,
    pub to: TournamentId,
    pub carry: Carry,
}

/// How far a call gets without the pairer.
enum Step {
    Done(Action),
    Ask(PairingOrder, Box<Question>),
}

impl Call {
    /// If the section cannot be paired, its register is still kept.
    fn prepare(&self, tournament: &mut Tournament, now: Moment) -> Result<Step, Refusal> {
        if tournament.rules().is_drawn_at_start {
            let is_due = self.pairs && tournament.next_step() == NextStep::DrawSchedule;
            let draw = |it: &mut Tournament| it.draw_schedule(now.date());
            return Ok(Step::Done(if is_due {
                attempt(tournament, draw)?
            } else {
                Action::Unlogged
            }));
        }
        let saved = attempt(tournament, |it| it.take_roll_call(&self.ticks, now))?;
        let is_ready = tournament.next_step() == NextStep::TakeRegister(self.ticks.number);
        if !(self.pairs && is_ready && tournament.rules().has_register) {
            return Ok(Step::Done(saved));
        }
        let register = tournament.proposed_register(self.ticks.number, now.date());
        let order = PairingOrder::Round { register, publish: true };
        let question = attempt(tournament, |it| it.prepare(&order, now.date()))?;
        Ok(Step::Ask(order, question.into()))
    }
}

/// Leaves the tournament as it was if the operation is refused.
fn attempt<T>(
    tournament: &mut Tournament,
    operation: impl FnOnce(&mut Tournament) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    let mut copy = tournament.clone();
    operation(&mut copy).inspect(|_| *tournament = copy)
}

impl App {
    /// Takes several registers and pairs the sections that are ready, as one change. A section
    /// that refuses does not hold up the others, and its refusal is returned. Each register comes
    /// with its section's number.
    pub async fn call_sections(
        &self,
        chief: &ChiefArbiter,
        registers: Vec<(usize, Ticks)>,
        pairs: bool,
    ) -> Result<Vec<Error>> {
        let event = self.event(chief).await?;
        let section = |number| {
            event
                .sections
                .iter()
                .find(|it| it.header.section.is_some_and(|key| key.number == number))
        };
        let has_lost_a_tick = registers.iter().any(|(number, ticks)| match section(*number) {
            Some(section) => section.tournament.lacks_someone_in(ticks),
            None => !ticks.changes.is_empty(),
        });
        let mut found: Vec<_> = registers
            .into_iter()
            .filter_map(|(number, ticks)| Some((section(number)?, ticks)))
            .collect();
        // Starting a day can end the game that a child who has moved left open, so that comes first.
        found.sort_by_key(|(section, _)| section.tournament.movers_at_boards().is_empty());
        let pairs = pairs && !has_lost_a_tick;
        // The first register of a day of drop-in play cannot be saved without starting games.
        let today = self.now().date();
        found.retain(|(it, _)| !(has_lost_a_tick && it.tournament.register_starts_play(today)));
        let calls =
            found.into_iter().map(|(it, ticks)| Call { section: it.version.id, ticks, pairs });
        let mut refusals = self.make_calls(chief, &event, &Vec::from_iter(calls)).await?;
        refusals.extend(has_lost_a_tick.then(|| chief.refused(EventRefusal::TickIsLost)));
        Ok(refusals)
    }

    async fn make_calls(
        &self,
        chief: &ChiefArbiter,
        event: &EventSnapshot,
        calls: &[Call],
    ) -> Result<Vec<Error>> {
        let (now, mut questions) = (self.now(), Vec::new());
        for call in calls {
            if let Some(section) = event.section(call.section)
                && let Ok(Step::Ask(_, question)) =
                    call.prepare(&mut section.tournament.clone(), now)
            {
                questions.push(*question);
            }
        }
        let mut answers = Vec::new();
        loop {
            answers.extend(self.answer_all(std::mem::take(&mut questions)).await?);
            let (mut edit, sections) = self.edit_event(chief).await?;
            let (mut notes, mut refusals) = (Vec::new(), Vec::new());
            for call in calls {
                let busy = edit.movers_at_boards(&sections);
                let Ok(copy) = edit.section(chief, call.section) else { continue };
                let action = match call.prepare(&mut copy.tournament, now) {
                    Ok(Step::Done(action)) => action,
                    Ok(Step::Ask(order, question)) => {
                        // With no answer, a result or a player has changed since the pairer was asked.
                        let Some((_, answer)) =
                            answers.iter().find(|(asked, _)| *asked == *question)
                        else {
                            questions.push(*question);
                            continue;
                        };
                        let seated = copy.tournament.seat_answer(
                            &order,
                            answer.clone(),
                            &copy.before.tournament,
                        );
                        seated.map_err(|refusal| copy.refused(refusal))?
                    }
                    Err(refusal) => {
                        refusals.push(copy.refused(refusal));
                        continue;
                    }
                };
                if let Err(refusal) = copy.tournament.require_free(&copy.before.tournament, &busy) {
                    copy.tournament = copy.before.tournament.clone();
                    refusals.push(copy.refused(refusal));
                    if copy.tournament.rules().has_register {
                        copy.tournament
                            .take_roll_call(&call.ticks, now)
                            .map_err(|it| copy.refused(it))?;
                        notes.push((call.section, Action::RegisterSaved(call.ticks.number)));
                    }
                    continue;
                } else if let Action::Drafted(round) = action {
                    refusals.push(copy.refused(Refusal::HeldAsDraft(round)));
                }
                if copy.tournament != copy.before.tournament {
                    notes.push((call.section, action));
                }
            }
            if questions.is_empty() {
                let is_start = |action: &Action| match action {
                    Action::Drafted(_) => false,
                    action => action.moves_play_on() || *action == Action::ScheduleDrawn,
                };
                let action = match notes.iter().filter(|(_, action)| is_start(action)).count() {
                    0 => EventAction::RegisterSaved,
                    sections if notes.iter().all(|(_, it)| matches!(it, Action::DayOpened(_))) => {
                        EventAction::PlayStarted(sections)
                    }
                    sections => EventAction::Paired(sections),
                };
                return edit.commit_to_event(chief, action, notes).await.map(|()| refusals);
            }
        }
    }

    async fn answer_all(
        &self,
        questions: Vec<Question>,
    ) -> anyhow::Result<Vec<(Question, Answer)>> {
        let mut pairers = JoinSet::new();
        for question in questions {
            let (app, ask) = (self.clone(), move || {
                let answer = question.answer();
                (question, answer)
            });
            pairers.spawn(async move { app.work(ask).await });
        }
        pairers.join_all().await.into_iter().collect()
    }

    /// Pauses or resumes every section that has a queue today.
    pub async fn pause_event(&self, chief: &ChiefArbiter, pauses: bool) -> Result<()> {
        let ((mut edit, sections), mut notes) = (self.edit_event(chief).await?, Vec::new());
        for id in sections {
            let (now, way) = (edit.now, edit.tournaments[&id].tournament.drop_in());
            if way.is_some_and(|way| way.day_is_open(now.date()) && way.is_paused() != pauses) {
                let change = |it: &mut Tournament| match pauses {
                    true => it.drop_in_mut()?.pause(now),
                    false => it.drop_in_mut()?.resume(now),
                };
                notes.push((id, edit.apply(id, change).await?));
            }
        }
        let action = if pauses { EventAction::Paused } else { EventAction::Resumed };
        edit.commit_to_event(chief, action, notes).await
    }

    /// Finishes every section and playoff that has nothing left to play, and returns the refusals
    /// of any that need a decision first.
    pub async fn finish_sections(&self, chief: &ChiefArbiter) -> Result<Vec<Error>> {
        let (mut edit, sections) = self.edit_event(chief).await?;
        let (mut notes, mut refusals) = (Vec::new(), Vec::new());
        for id in edit.with_playoffs(&sections).await? {
            if edit.tournament(id).await?.tournament.could_finish() {
                match edit.apply(id, |tournament| attempt(tournament, |it| it.finish(None))).await {
                    Ok(action) => notes.push((id, action)),
                    Err(refusal) => refusals.push(refusal),
                }
            }
        }
        let finished = notes.iter().filter(|(id, _)| sections.contains(id)).count();
        edit.commit_to_event(chief, EventAction::Finished(finished), notes).await.map(|()| refusals)
    }

    /// Moves a child to another section. One who is on no roster joins it as an archived member,
    /// which is what ties their two records together.
    pub async fn move_player(
        &self,
        chief: &ChiefArbiter,
        Move { from, player, member, to, carry }: Move,
    ) -> Result<()> {
        let ((mut edit, _), group) = (self.edit_event(chief).await?, chief.keeper.id());
        let (now, [old, new]) =
            (edit.now, [edit.section(chief, from)?.number(), edit.section(chief, to)?.number()]);
        let is_there =
            edit.tournaments[&to].tournament.members_placed().any(|it| Some(it) == member);
        if is_there || from == to {
            return Ok(());
        }
        let mut mover = edit.apply(from, |tournament| tournament.release(player, now)).await?;
        let member = mover.member.unwrap_or_else(|| Uuid::new_v4().into());
        if mover.member.replace(member).is_none() {
            let roster = &mut edit.group(group).await?.group;
            let added = roster.add(member, mover.person.clone(), mover.scale);
            added
                .and_then(|()| roster.archive(member, true))
                .map_err(|it| chief.keeper.refused(it))?;
            edit.section(chief, from)?.tournament.link_to_members([(player, member)]);
        }
        let arrived = edit.apply(to, |tournament| tournament.receive(mover, carry, now)).await?;
        let (was, is) =
            (Competitor { section: old, player }, Competitor { section: new, player: arrived });
        edit.event(chief).await?.prizes.pass_on(|it| Some(if it == was { is } else { it }));
        let [from_name, to_name] = [from, to].map(|id| edit.tournaments[&id].name());
        let left =
            edit.tournaments[&from].tournament.entries().contains_key(&player).then_some(player);
        let notes = vec![
            (from, Action::MovedOut { player: left, to: to_name.clone() }),
            (to, Action::MovedIn { player: arrived, from: from_name }),
        ];
        edit.commit_to_event(chief, EventAction::Moved { member, to: to_name }, notes).await
    }
}
