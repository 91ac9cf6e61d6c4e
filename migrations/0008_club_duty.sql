-- A Keizer season's register can mark a player as away on club duty.

ALTER TABLE absences RENAME TO old_absences;

CREATE TABLE absences (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entry_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL
        CHECK (kind IN ('half_point', 'no_points', 'owes', 'playing_make_up', 'club_duty')),
    PRIMARY KEY (tournament_id, entry_id, round),
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

INSERT INTO absences SELECT tournament_id, entry_id, round, kind FROM old_absences;
DROP TABLE old_absences;
