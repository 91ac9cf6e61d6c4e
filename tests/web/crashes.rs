//! The server is killed without warning, again and again, while two teachers work.

use std::{
    collections::BTreeSet,
    sync::{Mutex, mpsc},
    thread,
};

use crate::support::{Form, NO_ANSWER, Server, Visitor, trees};

const KILLS: usize = 200;
const PLAYERS: usize = 6;
/// Each kill comes after a random one of the first few changes has been sent, and then a random
/// number of health checks, which spreads the kills over a change on a machine of any speed.
const MAX_CHANGES_IN_A_LIFE: usize = 6;
const MAX_HEALTH_CHECKS: usize = 4;

/// What the server has said was saved, in the words of [`FACTS`].
type Promises = Mutex<BTreeSet<String>>;

const FACTS: &str = "
    SELECT lower(hex(id)) || ' exists' FROM tournaments
    UNION ALL SELECT lower(hex(tournament_id)) || ' round ' || number FROM rounds WHERE published
    UNION ALL SELECT lower(hex(tournament_id)) || ' drew ' || id FROM games WHERE result = '='";

fn half_made() -> String {
    format!(
        "SELECT 'round ' || number FROM rounds r
         WHERE {PLAYERS} <> (SELECT count(*) FROM seats WHERE tournament_id = r.tournament_id AND round = number)
         UNION ALL SELECT 'pairing ' || id FROM pairings p
         WHERE NOT EXISTS (SELECT 1 FROM games WHERE tournament_id = p.tournament_id AND pairing_id = p.id)
         UNION ALL SELECT 'tournament' FROM tournaments t
         WHERE {PLAYERS} <> (SELECT count(*) FROM entries WHERE tournament_id = t.id)
             OR revision <> (SELECT count(*) FROM changes WHERE tournament_id = t.id)
         UNION ALL SELECT 'reference from ' || \"table\" FROM pragma_foreign_key_check"
    )
}

/// Plays one three-round Swiss after another, until the server is gone.
fn work(
    teacher: &Visitor,
    tournament: &mut Option<String>,
    promises: &Promises,
    sending: mpsc::Sender<()>,
) -> ! {
    let send = |form: Form, id: &str, fact: String| {
        sending.send(()).unwrap();
        assert_eq!(teacher.submit(&form.action, &form.fields).status, 303, "{}", form.action);
        promises.lock().unwrap().insert(format!("{} {fact}", id.replace('-', "")));
    };
    loop {
        let Some(id) = tournament.clone() else {
            let form = teacher.open("/tournaments/new").form("Create tournament");
            let id = form.value("id").to_owned();
            send(
                form.set("name", "Swiss").set("names", &trees(PLAYERS)).set("rounds", "3"),
                &id,
                "exists".into(),
            );
            *tournament = Some(id);
            continue;
        };
        let page = teacher.open(&format!("/tournaments/{id}")).expect(200);
        let playing = page.attributes("#boards .playing form", "action");
        if page.text(".status").contains("Round 3 of 3 · all results in") {
            *tournament = None;
        } else if playing.is_empty() {
            let form = teacher.open(&format!("{}/register", page.path)).form("Pair and publish");
            let round = format!("round {}", form.value("round"));
            send(form, &id, round);
        } else {
            let mut draw = page.part("#boards .playing", "").form("Draw");
            for action in playing {
                let fact = format!("drew {}", action.rsplit('/').next().unwrap());
                draw.action = action;
                send(draw.clone(), &id, fact);
            }
        }
    }
}

#[test]
fn what_was_acknowledged_survives_and_nothing_is_left_half_made() {
    let mut server = Server::start();
    let teacher = server.administrator();
    let (mut luck, promises) = (fastrand::Rng::with_seed(9), Promises::default());
    let (mut tournaments, mut changes_sent) = ([None, None], 0);
    for _ in 0..KILLS {
        thread::scope(|scope| {
            let (teacher, promises) = (&teacher, &promises);
            let (sending, sent) = mpsc::channel();
            let workers = tournaments.each_mut().map(|own| {
                let sending = sending.clone();
                scope.spawn(move || work(teacher, own, promises, sending))
            });
            drop(sending);
            changes_sent += sent.iter().take(luck.usize(1..=MAX_CHANGES_IN_A_LIFE)).count();
            for _ in 0..luck.usize(..=MAX_HEALTH_CHECKS) {
                teacher.open("/healthz").expect(200);
            }
            changes_sent += sent.try_iter().count();
            server.stop();
            for worker in workers {
                let Err(panic) = worker.join();
                let cause = panic.downcast_ref::<String>();
                assert!(cause.is_some_and(|cause| cause.starts_with(NO_ANSWER)), "{cause:?}");
            }
        });
        server.restart();

        assert_eq!(server.sql("PRAGMA integrity_check".into()), ["ok"]);
        assert_eq!(server.sql(half_made()), [""; 0]);
        let kept: BTreeSet<_> = server.sql(FACTS.into()).into_iter().collect();
        assert_eq!(promises.lock().unwrap().difference(&kept).next(), None);
    }
    let promises = promises.into_inner().unwrap();
    assert!(promises.iter().any(|fact| fact.ends_with("round 3")), "play never got far");
    assert!(changes_sent > promises.len(), "no kill ever interrupted a change");
    println!("Of {changes_sent} changes sent before a kill, {} were acknowledged", promises.len());
}
