-- The day on which a game was played, as YYYY-MM-DD. NULL is the day of its round.
ALTER TABLE games ADD COLUMN played_on TEXT;

-- The log says when each result was first entered, and when an owed game was last made up.
WITH entered AS MATERIALIZED (
    SELECT tournament_id, action ->> '$.reported.round' AS round,
        min(action ->> '$.reported.players[0]', action ->> '$.reported.players[1]') AS low,
        max(action ->> '$.reported.players[0]', action ->> '$.reported.players[1]') AS high,
        min(made_at) AS first_at,
        max(iif(action ->> '$.reported.was' = 'owed', made_at, NULL)) AS made_up_at
    FROM changes
    WHERE action ->> '$.reported.was' IN ('playing', 'owed')
        AND action ->> '$.reported.now' NOT IN ('playing', 'owed')
    GROUP BY 1, 2, 3, 4),
-- The log does not name the days of drop-in play, where only a make-up game leaves its day.
dated AS MATERIALIZED (
    SELECT g.tournament_id, g.id, r.paired_on,
        date(iif(g.owed, e.made_up_at, e.first_at), 'unixepoch', 'localtime') AS day
    FROM entered e
        JOIN seats one ON one.tournament_id = e.tournament_id AND one.entry_id = e.low
        JOIN seats other ON other.tournament_id = e.tournament_id
            AND other.pairing_id = one.pairing_id AND other.entry_id = e.high
        JOIN games g ON g.tournament_id = e.tournament_id AND g.pairing_id = one.pairing_id
        JOIN rounds r ON r.tournament_id = e.tournament_id AND r.number = one.round
    WHERE g.result IS NOT NULL AND (e.round = one.round OR e.round IS NULL AND g.owed))
UPDATE games SET played_on = dated.day FROM dated
WHERE games.tournament_id = dated.tournament_id AND games.id = dated.id
    AND dated.day > dated.paired_on;

-- The member that an erased player was, which keeps them one player for the club rating.
ALTER TABLE entries ADD COLUMN erased_member BLOB;

ALTER TABLE tournaments ADD COLUMN is_unrated INTEGER NOT NULL DEFAULT 0;

ALTER TABLE groups ADD COLUMN has_ratings INTEGER NOT NULL DEFAULT 1;
ALTER TABLE groups ADD COLUMN ratings_are_public INTEGER NOT NULL DEFAULT 0;
ALTER TABLE groups ADD COLUMN seeding TEXT NOT NULL DEFAULT 'official'
    CHECK (seeding IN ('official', 'ungraded', 'everyone'));
ALTER TABLE groups ADD COLUMN share_token TEXT;
CREATE UNIQUE INDEX groups_by_token ON groups (share_token) WHERE share_token IS NOT NULL;

CREATE TABLE seasons (
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    id BLOB NOT NULL,
    name TEXT NOT NULL,
    first_day TEXT NOT NULL,
    last_day TEXT NOT NULL,
    -- How many of each player's tournaments count. NULL is all of them.
    best INTEGER,
    PRIMARY KEY (group_id, id)
) STRICT, WITHOUT ROWID;

-- The players have no foreign key, as a game outlives an erased member.
CREATE TABLE friendlies (
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    id BLOB NOT NULL,
    -- The order recorded.
    number INTEGER NOT NULL,
    played_on TEXT NOT NULL,
    white_id BLOB NOT NULL,
    black_id BLOB NOT NULL,
    -- Their official four-digit ratings at the time.
    white_rating INTEGER,
    black_rating INTEGER,
    -- NULL is a draw.
    winner TEXT CHECK (winner IN ('white', 'black')),
    PRIMARY KEY (group_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    member_id BLOB NOT NULL REFERENCES members ON DELETE CASCADE,
    -- 'private', 'report', or the id of the season whose report it goes on.
    topic TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (member_id, topic)
) STRICT;
CREATE INDEX notes_by_group ON notes (group_id);

-- What a group's pages need of each tournament. It is derived, and written with the facts.
CREATE TABLE digests (
    tournament_id BLOB PRIMARY KEY NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    -- It starts from the tournament's own, and rises each time that the facts are written.
    revision INTEGER NOT NULL,
    -- The version of Nextboard that wrote it. No other reads it.
    written_by TEXT NOT NULL,
    -- JSON. NULL until the tournament is finished.
    body TEXT
) STRICT;
