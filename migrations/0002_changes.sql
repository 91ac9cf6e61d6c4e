-- A change can now belong to a group's log, and its patch can cover several tournaments and groups.

ALTER TABLE groups ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;

-- A link ends when its maker loses access to the tournament.
ALTER TABLE helper_links ADD COLUMN made_by INTEGER REFERENCES accounts ON DELETE CASCADE;
UPDATE helper_links SET made_by = (
    SELECT account_id FROM changes
    WHERE tournament_id = helper_links.tournament_id AND action = '"helper_link_made"'
    ORDER BY number DESC LIMIT 1);

ALTER TABLE changes RENAME TO old_changes;

-- The logs. `number` is the revision of the tournament or the group that the change made.
CREATE TABLE changes (
    tournament_id BLOB REFERENCES tournaments ON DELETE CASCADE,
    group_id BLOB REFERENCES groups ON DELETE CASCADE,
    log_id BLOB GENERATED ALWAYS AS (coalesce(tournament_id, group_id)) VIRTUAL,
    number INTEGER NOT NULL,
    account_id INTEGER REFERENCES accounts ON DELETE SET NULL,
    by_helper INTEGER NOT NULL DEFAULT 0,
    -- Tells apart the links, and the phones that share one.
    helper_key BLOB,
    made_at INTEGER NOT NULL,
    -- JSON, of ids and codes.
    action TEXT NOT NULL,
    -- Reversing the patch of an Undo is Redo.
    is_undo INTEGER NOT NULL DEFAULT 0,
    -- JSON of the rows before and after, which can hold names. NULL once it can no longer be undone.
    patch TEXT,
    CHECK ((tournament_id IS NULL) <> (group_id IS NULL))
) STRICT;

INSERT INTO changes (tournament_id, number, account_id, by_helper, made_at, action, patch)
SELECT tournament_id, number, account_id, by_helper, made_at, action,
    iif(patch IS NULL, NULL, json_object('groups', json_array(), 'tournaments',
        json_array(json_object('id', lower(hex(tournament_id)), 'facts', json(patch)))))
FROM old_changes;
DROP TABLE old_changes;

CREATE UNIQUE INDEX changes_by_log ON changes (log_id, number);
CREATE INDEX changes_by_tournament ON changes (tournament_id);
CREATE INDEX changes_by_group ON changes (group_id) WHERE group_id IS NOT NULL;
CREATE INDEX undoable_changes ON changes (log_id, account_id, helper_key, is_undo, number)
    WHERE patch IS NOT NULL;
