//! Keeps the backup abreast of the database.

use crate::support::Server;

/// A table, and then its columns.
const IN_THE_BACKUP: &str = "
    groups id name scale certificate_title certificate_message certificate_signer logo
    members id group_id position given_name family_name rating ecf_code fide_id labels archived
    members school year
    groups has_ratings ratings_are_public seeding share_token
    seasons group_id id name first_day last_day best
    friendlies group_id id number played_on white_id black_id white_rating black_rating winner
    notes group_id member_id topic body
    events id group_id name share_token prizes across has_overall shows_schools
    tournaments is_unrated event_id section_number
    entries has_moved team_id
    teams tournament_id id name number
    matches tournament_id id round table_number first_team second_team reason colors_swapped
    matches first_by_hand second_by_hand
    team_byes tournament_id round team_id kind reason
    entries erased_member
    games played_on
    group_avoids id group_id position strength members
    tournaments id group_id settings finished ranked_by_hand register_saved_for last_id share_token
    tournaments playoff_id
    tournaments in_season created_at paused_at seconds_paused countdown_ends_at dismissed_calls
    entries tournament_id id member_id position given_name family_name rating ecf_code fide_id
    entries exclusion withdrawn virtual_points former_ids school year labels
    rounds tournament_id number published paired_on notes dead_end is_out_of_date
    pairings tournament_id id round board reason colors_swapped started_at ended_at guest_id unplayed
    pairings through_id
    games tournament_id id pairing_id result owed is_unrated
    seats tournament_id round entry_id vacated pairing_id color bye_kind bye_reason
    absences tournament_id entry_id round kind
    presence tournament_id entry_id ticket since on_break promised_to abandoned_with
    avoids tournament_id id strength players
    adjusted_avoids tournament_id group_avoid_id strength";

/// By username, and only in a backup of a whole installation.
const OWNERS: &str = "
    groups owner_id
    group_shares group_id account_id
    tournaments owner_id";

const WAYS_TO_SIGN_IN_OR_MAKE_CHANGES: &str = "
    accounts id username username_key password_hash is_admin
    sign_ins token_hash account_id expires_at
    helper_links tournament_id token_hash expires_at made_by runs_room
    event_helper_links token_hash event_id sections runs_room expires_at made_by";

/// The bin, and the log of who changed what.
const THIS_INSTALLATIONS_HISTORY: &str = "
    groups deleted_at revision
    tournaments deleted_at revision changed_at
    changes tournament_id number account_id by_helper made_at action patch
    changes group_id helper_key helper_name is_undo
    clock_readings trusted doubted";

/// Written again from the facts.
const DERIVED: &str = "
    digests tournament_id revision written_by body";

fn tables(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.lines().filter_map(|line| line.trim().split_once(' '))
}

/// Every value that a backup should carry.
pub fn contents(server: &Server) -> Vec<String> {
    let rows = tables(IN_THE_BACKUP).flat_map(|(table, columns)| {
        let values: Vec<_> = columns.split(' ').map(|column| format!("quote({column})")).collect();
        server.sql(format!(
            "SELECT concat_ws(' ', '{table}', {}) FROM {table} ORDER BY 1",
            values.join(", ")
        ))
    });
    rows.collect()
}

/// The tables that a backup carries, and that have no row.
pub fn empty_tables(server: &Server) -> Vec<&'static str> {
    let is_empty =
        |table: &&str| server.sql(format!("SELECT 'a row' FROM {table} LIMIT 1")).is_empty();
    tables(IN_THE_BACKUP).map(|(table, _)| table).filter(is_empty).collect()
}

#[test]
fn every_column_is_in_the_backup_or_left_out_on_purpose() {
    let lists = [
        IN_THE_BACKUP,
        OWNERS,
        WAYS_TO_SIGN_IN_OR_MAKE_CHANGES,
        THIS_INSTALLATIONS_HISTORY,
        DERIVED,
    ]
    .concat();
    let mut listed: Vec<_> = tables(&lists)
        .flat_map(|(table, columns)| {
            columns.split(' ').map(move |column| format!("{table}.{column}"))
        })
        .collect();
    listed.sort();
    let stored = Server::start().sql(
        "SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT IN ('sqlite_sequence', '_sqlx_migrations') ORDER BY 1".into(),
    );
    assert_eq!(stored, listed);
}
