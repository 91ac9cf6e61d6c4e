-- A board of a team match is an ordinary pairing. These say who meets whom.

-- No foreign key, as a team's row is replaced when it changes.
ALTER TABLE entries ADD COLUMN team_id INTEGER;

CREATE TABLE teams (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    -- Null while its place follows its players' ratings.
    number INTEGER,
    PRIMARY KEY (tournament_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    table_number INTEGER NOT NULL,
    -- It has White on board 1.
    first_team INTEGER NOT NULL,
    second_team INTEGER NOT NULL,
    -- JSON.
    reason TEXT NOT NULL,
    colors_swapped INTEGER NOT NULL,
    first_by_hand INTEGER NOT NULL,
    second_by_hand INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE team_byes (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    team_id INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('pairing', 'full_point', 'half_point', 'zero_point')),
    -- JSON.
    reason TEXT NOT NULL,
    PRIMARY KEY (tournament_id, round, team_id)
) STRICT, WITHOUT ROWID;
