//! `nextboard plan`: the rounds, games and finish of each format.

use std::{
    io::{self, Write},
    ops::RangeInclusive,
};

use jiff::civil::Time;
use serde_json::{Value, json};

use super::failure::Failure;
use crate::{
    english::count,
    planner,
    planner::{Goal, Lunch, Plan, PlannedFormat, Timetable, Timing},
};

#[derive(clap::Args)]
pub struct Options {
    /// How many will play.
    #[arg(long, value_parser = within(planner::PLAYERS), env = "NEXTBOARD_PLAYERS")]
    players: usize,
    /// How many boards there are. The default is enough for everyone.
    #[arg(long, value_parser = within(planner::BOARDS), env = "NEXTBOARD_BOARDS")]
    boards: Option<usize>,
    /// The length of a round.
    #[arg(long, default_value_t = 60, value_parser = within(planner::ROUND_MINUTES))]
    #[arg(env = "NEXTBOARD_ROUND_MINUTES")]
    round_minutes: usize,
    /// The break between sittings.
    #[arg(long, default_value_t = 10, value_parser = within(planner::BREAK_MINUTES))]
    #[arg(env = "NEXTBOARD_BREAK_MINUTES")]
    break_minutes: usize,
    /// When round 1 starts.
    #[arg(long, default_value = "09:00", value_name = "HH:MM", value_parser = planner::time_of_day)]
    #[arg(env = "NEXTBOARD_START")]
    start: Time,
    /// When lunch starts.
    #[arg(long, value_name = "HH:MM", value_parser = planner::lunch_time)]
    lunch_at: Option<Time>,
    /// The length of lunch.
    #[arg(long, default_value_t = 45, requires = "lunch_at")]
    #[arg(value_parser = within(planner::ROUND_MINUTES))]
    lunch_minutes: usize,
    /// What the Swiss has to settle.
    #[arg(long, value_enum, default_value_t, env = "NEXTBOARD_GOAL")]
    goal: Goal,
    /// The number of Swiss rounds, in place of the one suggested.
    #[arg(long)]
    rounds: Option<usize>,
    /// Also show what fits into this many minutes.
    #[arg(long, value_name = "MINUTES", value_parser = within(planner::ROUND_MINUTES))]
    available: Option<usize>,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

fn within(range: RangeInclusive<usize>) -> impl Fn(&str) -> Result<usize, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number
            .ok_or_else(|| format!("give a whole number from {} to {}", range.start(), range.end()))
    }
}

/// Prints the plan that the options ask for.
pub fn run(options: Options) -> Result<(), Failure> {
    let Options { players, boards, round_minutes, break_minutes, start, goal, rounds, .. } =
        options;
    let lunch = options.lunch_at.map(|at| Lunch { at, minutes: options.lunch_minutes });
    let timing = Timing { boards, start, round_minutes, break_minutes, lunch };
    let plan = Plan { players, goal, rounds, timing };
    let most = plan.most_rounds();
    if rounds.is_some_and(|rounds| !(1..=most).contains(&rounds)) {
        let cause = format!("--rounds: {players} players can play from 1 to {most} rounds");
        return Err(Failure::WrongCall(cause));
    }
    let output = &mut io::stdout().lock();
    if options.json {
        return Ok(writeln!(output, "{:#}", as_json(&plan, options.available))?);
    }
    write_formats(output, &plan)?;
    if let Some(minutes) = options.available {
        write_fits(output, &plan, minutes)?;
    }
    write_records(output, &plan)?;
    Ok(write_timetable(output, &plan)?)
}

fn as_json(plan: &Plan, available: Option<usize>) -> Value {
    let totals = |timetable: Timetable| {
        json!({
            "rounds": timetable.rounds(),
            "games": timetable.games(),
            "minutes": timetable.minutes(),
            "finish": timetable.finish().to_string(),
        })
    };
    let mut answer = json!({});
    for format in PlannedFormat::ALL {
        let mut entry = totals(plan.timetable(format));
        if let Some(fit) = available.map(|minutes| plan.fit(format, minutes)) {
            entry["fit"] = json!({ "rounds": fit.rounds, "round_minutes": fit.round_minutes });
        }
        answer[json!(format).as_str().expect("a format is written as its name")] = entry;
    }
    answer["swiss"]["unbeaten"] =
        planner::expected_unbeaten(plan.players, plan.swiss_rounds(), 0.0).into();
    answer["knockout"]["byes"] = planner::knockout_byes(plan.players).into();
    if let Some(timetable) = plan.with_playoff() {
        answer["swiss_and_playoff"] = totals(timetable);
    }
    answer
}

fn write_formats(output: &mut impl Write, plan: &Plan) -> io::Result<()> {
    let formats = PlannedFormat::ALL.map(|format| (format.name(), plan.timetable(format)));
    let playoff = plan.with_playoff().map(|timetable| ("Swiss and playoff", timetable));
    let has_swiss = plan.swiss_rounds() > 0;
    if !has_swiss {
        writeln!(output, "With 8 players or fewer, go straight to the knockout.\n")?;
    }
    writeln!(output, "{:18}  Rounds    Games   Minutes  Finish", "")?;
    let rows = formats.into_iter().chain(playoff.filter(|_| has_swiss));
    for (name, timetable) in rows.filter(|(_, timetable)| timetable.rounds() > 0) {
        let (rounds, games) = (timetable.rounds(), timetable.games());
        let (minutes, finish) = (timetable.minutes(), timetable.finish());
        writeln!(output, "{name:18}  {rounds:6} {games:8} {minutes:9}  {finish}")?;
    }
    Ok(())
}

fn write_fits(output: &mut impl Write, plan: &Plan, minutes: usize) -> io::Result<()> {
    writeln!(output, "\nIn {}", count(minutes, "minute"))?;
    for format in PlannedFormat::ALL.into_iter().filter(|&format| !plan.games(format).is_empty()) {
        writeln!(output, "{:18}  {}", format.name(), plan.fit_in_words(format, minutes))?;
    }
    writeln!(output, "{:18}  About {}.", "Drop-in", count(plan.drop_in_games(minutes), "game"))
}

fn write_records(output: &mut impl Write, plan: &Plan) -> io::Result<()> {
    if plan.swiss_rounds() == 0 {
        return Ok(());
    }
    writeln!(output, "\nExpected Swiss scores, with evenly matched players and no draws")?;
    writeln!(output, "Wins  Players  Running total  {}", plan.goal.prize())?;
    for record in planner::expected_records(plan.players, plan.swiss_rounds(), 0.0) {
        let (wins, prospect) = (record.score.to_string(), record.prospect(plan.goal.places()));
        let (players, total) = (record.players, record.running_total);
        writeln!(output, "{wins:>4} {players:8.2} {total:14.2}  {}", prospect.name())?;
    }
    Ok(())
}

fn write_timetable(output: &mut impl Write, plan: &Plan) -> io::Result<()> {
    let timetable = plan.with_playoff().unwrap_or_else(|| plan.timetable(PlannedFormat::Swiss));
    writeln!(output, "\nTimetable")?;
    for sitting in timetable.sittings() {
        writeln!(
            output,
            "{}  Round {}, {}",
            sitting.start,
            sitting.round,
            sitting.boards_in_words()
        )?;
    }
    writeln!(output, "{}  Finish", timetable.finish())
}
