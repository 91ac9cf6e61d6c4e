-- Times are Unix seconds. Groups, members and tournaments have UUIDs, so they keep their identity
-- on another installation; everything inside a tournament is numbered within it.

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    username TEXT NOT NULL,
    -- The username in lower case. SQLite's NOCASE knows only ASCII.
    username_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    is_admin INTEGER NOT NULL
) STRICT;

CREATE TABLE sign_ins (
    token_hash BLOB PRIMARY KEY NOT NULL,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE groups (
    id BLOB PRIMARY KEY NOT NULL,
    owner_id INTEGER REFERENCES accounts,
    name TEXT NOT NULL,
    scale TEXT CHECK (scale IN ('grade', 'rating')),
    deleted_at INTEGER
) STRICT;

CREATE TABLE group_shares (
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (group_id, account_id)
) STRICT;

CREATE TABLE members (
    id BLOB PRIMARY KEY NOT NULL,
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    -- The order added.
    position INTEGER NOT NULL,
    given_name TEXT NOT NULL,
    family_name TEXT NOT NULL,
    rating INTEGER,
    ecf_code TEXT,
    fide_id INTEGER,
    -- A JSON array of strings.
    labels TEXT NOT NULL,
    archived INTEGER NOT NULL
) STRICT;
CREATE INDEX members_by_group ON members (group_id, position);

CREATE TABLE group_avoids (
    id BLOB PRIMARY KEY NOT NULL,
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    position INTEGER NOT NULL,
    strength TEXT NOT NULL CHECK (strength IN ('never', 'if_possible')),
    -- A JSON array of member ids.
    members TEXT NOT NULL
) STRICT;
CREATE INDEX group_avoids_by_group ON group_avoids (group_id, position);

CREATE TABLE tournaments (
    id BLOB PRIMARY KEY NOT NULL,
    -- Decides access only where there is no group.
    owner_id INTEGER REFERENCES accounts,
    group_id BLOB REFERENCES groups ON DELETE CASCADE,
    -- JSON.
    settings TEXT NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0,
    ranked_by_hand INTEGER NOT NULL DEFAULT 0,
    register_saved_for INTEGER,
    paused_at INTEGER,
    seconds_paused INTEGER NOT NULL DEFAULT 0,
    countdown_ends_at INTEGER,
    -- A JSON array of game ids.
    dismissed_calls TEXT NOT NULL DEFAULT '[]',
    last_id INTEGER NOT NULL DEFAULT 0,
    -- Raised by anything that could change one of the tournament's pages.
    revision INTEGER NOT NULL DEFAULT 0,
    share_token TEXT UNIQUE,
    -- No foreign key, as a backup may bring either first. It counts only between two tournaments
    -- that the same people may run.
    playoff_id BLOB,
    in_season INTEGER NOT NULL DEFAULT 1,
    created_at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    deleted_at INTEGER
) STRICT;
CREATE INDEX tournaments_by_group ON tournaments (group_id);
CREATE INDEX tournaments_by_playoff ON tournaments (playoff_id) WHERE playoff_id IS NOT NULL;

-- Inside a tournament a changed row is deleted and written again, so references are checked at commit.

CREATE TABLE entries (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    member_id BLOB REFERENCES members DEFERRABLE INITIALLY DEFERRED,
    -- The place in the ranking, from 0.
    position INTEGER NOT NULL,
    given_name TEXT NOT NULL,
    family_name TEXT NOT NULL,
    rating INTEGER,
    ecf_code TEXT,
    fide_id INTEGER,
    withdrawn INTEGER NOT NULL,
    -- A JSON array of tenths of a point, by round.
    virtual_points TEXT NOT NULL,
    -- A JSON array of entry ids.
    former_ids TEXT NOT NULL,
    PRIMARY KEY (tournament_id, id),
    UNIQUE (member_id, tournament_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE rounds (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL CHECK (number >= 1),
    published INTEGER NOT NULL,
    -- YYYY-MM-DD, in the server's time zone.
    paired_on TEXT NOT NULL,
    -- JSON, of ids and reason codes.
    notes TEXT NOT NULL,
    dead_end INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairings (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    board INTEGER NOT NULL,
    -- JSON, of ids and reason codes.
    reason TEXT NOT NULL,
    colors_swapped INTEGER NOT NULL,
    -- In a knockout, whom the organiser sent through after a draw.
    through_id INTEGER,
    -- The rest is for drop-in play, where a round is a day.
    started_at INTEGER,
    ended_at INTEGER,
    guest_id INTEGER,
    unplayed INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, id),
    FOREIGN KEY (tournament_id, round) REFERENCES rounds DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX pairings_by_round ON pairings (tournament_id, round);
CREATE UNIQUE INDEX one_game_at_a_board ON pairings (tournament_id, round, board) WHERE ended_at IS NULL;

CREATE TABLE games (
    tournament_id BLOB NOT NULL,
    id INTEGER NOT NULL,
    pairing_id INTEGER NOT NULL,
    result TEXT CHECK (result IN ('1-0', '0-1', '=', '+-', '-+', '--', '=-0', '0-=', '0-0')),
    owed INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, id),
    FOREIGN KEY (tournament_id, pairing_id) REFERENCES pairings ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX games_by_pairing ON games (tournament_id, pairing_id);

-- One side of a pairing, or a bye. The key is what keeps anyone from having two at once.
CREATE TABLE seats (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    -- 0, until a drop-in game ends and its pairing's id frees the key for the player's next.
    vacated INTEGER NOT NULL DEFAULT 0,
    pairing_id INTEGER,
    color TEXT CHECK (color IN ('white', 'black')),
    bye_kind TEXT CHECK (bye_kind IN ('pairing', 'full_point', 'half_point', 'zero_point')),
    -- JSON, of ids and reason codes.
    bye_reason TEXT,
    PRIMARY KEY (tournament_id, round, entry_id, vacated),
    UNIQUE (tournament_id, pairing_id, color),
    CHECK ((pairing_id IS NULL) = (color IS NULL)),
    CHECK ((pairing_id IS NULL) <> (bye_kind IS NULL)),
    CHECK ((bye_kind IS NULL) = (bye_reason IS NULL)),
    FOREIGN KEY (tournament_id, pairing_id) REFERENCES pairings ON DELETE CASCADE,
    FOREIGN KEY (tournament_id, round) REFERENCES rounds DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_entry ON seats (tournament_id, entry_id);

CREATE TABLE absences (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entry_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('half_point', 'no_points', 'owes', 'playing_make_up')),
    PRIMARY KEY (tournament_id, entry_id, round),
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- Who is in the room, in drop-in play.
CREATE TABLE presence (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entry_id INTEGER NOT NULL,
    ticket INTEGER NOT NULL,
    -- Unix seconds less the tournament's seconds_paused at the time.
    since INTEGER NOT NULL,
    on_break INTEGER NOT NULL,
    promised_to INTEGER,
    abandoned_with INTEGER,
    PRIMARY KEY (tournament_id, entry_id),
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- Lets whoever holds the token enter results.
CREATE TABLE helper_links (
    tournament_id BLOB PRIMARY KEY NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    token_hash BLOB NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE avoids (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    strength TEXT NOT NULL CHECK (strength IN ('never', 'if_possible')),
    -- A JSON array of entry ids.
    players TEXT NOT NULL,
    PRIMARY KEY (tournament_id, id)
) STRICT, WITHOUT ROWID;

-- A row outlives its group's entry harmlessly: it then adjusts nothing.
CREATE TABLE adjusted_avoids (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    group_avoid_id BLOB NOT NULL,
    -- NULL switches the entry off.
    strength TEXT CHECK (strength IN ('never', 'if_possible')),
    PRIMARY KEY (tournament_id, group_avoid_id)
) STRICT, WITHOUT ROWID;

-- The log. `number` is the revision that the change made.
CREATE TABLE changes (
    tournament_id BLOB NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,
    account_id INTEGER REFERENCES accounts ON DELETE SET NULL,
    by_helper INTEGER NOT NULL DEFAULT 0,
    made_at INTEGER NOT NULL,
    -- JSON, of ids and codes.
    action TEXT NOT NULL,
    -- JSON of the rows before and after, which can hold names. NULL once it can no longer be undone.
    patch TEXT,
    PRIMARY KEY (tournament_id, number)
) STRICT;
CREATE INDEX undoable_changes ON changes (tournament_id, account_id, number) WHERE patch IS NOT NULL;

CREATE VIEW group_access (group_id, account_id) AS
    SELECT id, owner_id FROM groups
    UNION ALL
    SELECT group_id, account_id FROM group_shares;
