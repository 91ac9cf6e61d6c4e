//! Two organisers play an event by pressing at random, often from a stale page and often twice.

use fastrand::Rng;

use super::Day;
use crate::{
    seams::random::{STATE, send},
    support::{Form, Visitor},
};

/// What Undo must put back beside each tournament's own state.
const EVENT_STATE: &str = "
    UNION ALL SELECT concat_ws(' ', name, share_token, prizes, across, has_overall, shows_schools) FROM events
    UNION ALL SELECT concat_ws(' ', hex(event_id), section_number, share_token, paused_at) FROM tournaments
    UNION ALL SELECT concat_ws(' ', hex(tournament_id), id, has_moved) FROM entries";

const IN_TWO_SECTIONS: &str = "
    SELECT e.given_name FROM entries e JOIN tournaments t ON t.id = e.tournament_id
    WHERE t.event_id IS NOT NULL AND t.deleted_at IS NULL AND NOT e.has_moved
    GROUP BY e.member_id HAVING count(*) > 1";

/// A split leaves its new section in the bin when it is undone, and the others cannot be undone.
const SPARED: [&str; 7] =
    ["Undo", "Redo", "Put it in the bin", "Take it out", "Split", "Add the section", "Called"];

fn some_form(luck: &mut Rng, who: &Visitor, day: &Day) -> Option<Form> {
    let (desk, search) = (who.open(&day.0.path), format!("{}?find=U", day.0.path));
    let mut page = match luck.u8(..12) {
        0..3 => desk,
        3..5 => who.open(&search),
        5..9 => who.open(&luck.choice(desk.attributes(".busy-boards a", "href"))?),
        9 => desk.click("Register"),
        10 => desk.click(luck.choice(["Prizes", "Tables"])?),
        _ => who.open(
            &luck.choice(desk.click("Sections").attributes("a[href*='/sections/']", "href"))?,
        ),
    };
    if page.texts("#found").len() == 1 {
        page = page.part("#found", "");
    }
    let mut forms = page.forms("form");
    forms.retain(|(label, form)| {
        form.is_change()
            && form.action != "/logout"
            && !SPARED.iter().any(|word| label.starts_with(word))
    });
    let (_, mut form) = luck.choice(forms)?;
    form.fields.retain(|(name, _)| name != "here" || luck.u8(..8) > 0);
    Some(form)
}

/// Returns how many moves were made and how many changes were undone.
fn play(seed: u64, formats: [&str; 2]) -> [usize; 2] {
    let luck = &mut Rng::with_seed(seed);
    let day = Day::set_up(|mut form| {
        let own = form.fields.iter_mut().filter(|(name, _)| name.starts_with("format-"));
        own.zip(formats).for_each(|((_, value), format)| *value = format.into());
        form
    });
    let colleague = day.0.server.organiser(&day.0.teacher, "ben");
    day.desk().click("Roster").click("Settings").form("Share with them").tick("ben").send();
    day.open("register").forms("#register .next .actions").pop().unwrap().1.send().expect(200);
    let organisers = [day.0.teacher.clone(), colleague];
    let state = || day.0.server.sql(format!("{STATE} {EVENT_STATE} ORDER BY 1"));
    let (mut stale, mut moves, mut undone) = (Vec::new(), 0, 0);
    for _ in 0..60 {
        let who = luck.usize(..2);
        stale.extend(some_form(luck, &organisers[who], &day).map(|form| (who, form)));
        if stale.is_empty() || luck.u8(..4) == 0 {
            continue;
        }
        let place = if luck.u8(..3) == 0 { luck.usize(..stale.len()) } else { stale.len() - 1 };
        let ((who, form), before) = (stale.remove(place), state());
        send(&form);
        let (after, why) =
            (state(), format!("seed {seed}, {formats:?}: {} {:?}", form.action, form.fields));
        assert!(day.0.server.sql(IN_TWO_SECTIONS.into()).is_empty(), "nobody is in two: {why}");
        if after == before {
            continue;
        }
        moves += usize::from(form.action.ends_with("/move") && !form.value("to").is_empty());
        if luck.bool() {
            send(&form);
            assert_eq!(state(), after, "a second press changes nothing: {why}");
        }
        if luck.u8(..3) == 0 {
            let page = organisers[who].open(&day.0.path).press("Undo").expect(200);
            assert_eq!(state(), before, "Undo puts everything back: {why}");
            undone += 1;
            if luck.bool() {
                page.press("Redo").expect(200);
                assert_eq!(state(), after, "Redo does it again: {why}");
            }
        }
    }
    [moves, undone]
}

/// `SEAM_SEEDS=50 cargo test --test web an_event_played` searches harder.
#[test]
fn an_event_played_at_random_keeps_each_child_in_one_section_and_can_undo_everything() {
    for seed in 0..std::env::var("SEAM_SEEDS").map_or(1, |seeds| seeds.parse().unwrap()) {
        let formats = [
            ["swiss", "keizer"],
            ["drop_in", "drop_in"],
            ["round_robin", "swiss"],
            ["knockout", "drop_in"],
        ];
        let counts = formats.map(|formats| play(seed, formats));
        assert!([0, 1].iter().all(|&kind| counts.iter().any(|it| it[kind] > 0)), "{counts:?}");
    }
}
