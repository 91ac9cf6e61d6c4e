//! The JSON of every released database reads, and is written back as it was.

use std::fs;

use serde_json::Value;

use super::*;
use crate::store::Store;

async fn released(column: &'static str) -> Vec<String> {
    let mut stored = Vec::new();
    for release in fs::read_dir("tests/fixtures/released").unwrap() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("nextboard.db");
        fs::write(&file, fs::read(release.unwrap().path().join("nextboard.db")).unwrap()).unwrap();
        let store = Store::open(&file, 0).await.unwrap();
        let rows = sqlx::query_scalar::<_, String>(column);
        stored.extend(rows.fetch_all(&mut *store.reader().await.unwrap()).await.unwrap());
        store.close().await;
    }
    assert!(!stored.is_empty());
    stored
}

/// Fields may have been added since, but none that was there is lost or different.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

#[tokio::test]
async fn released_settings_come_back_whole() {
    for json in released("SELECT settings FROM tournaments").await {
        let written = write_settings(&read_settings(&json).unwrap()).unwrap();
        assert!(holds(&value(&written), &value(&json)), "{json}");
    }
}

#[tokio::test]
async fn released_patches_come_back_whole() {
    for json in released("SELECT patch FROM changes WHERE patch IS NOT NULL").await {
        let patch = read_patch(&json).unwrap();
        let written = write_patch(&patch).unwrap();
        assert_eq!(read_patch(&written).unwrap(), patch);
        let facts = |json| {
            let patch = value(json);
            let changes =
                ["tournaments", "groups"].iter().flat_map(|kind| patch[kind].as_array().unwrap());
            Value::from_iter(changes.map(|change| {
                let mut facts = change["facts"].clone();
                // The parts of the status that did not change are not kept.
                facts["status"] = facts["status"].is_null().into();
                facts
            }))
        };
        assert!(holds(&facts(&written), &facts(&json)), "{json}");
    }
}
