-- An event's sections are tournaments of one group. It is in the bin while all of them are.
CREATE TABLE events (
    id BLOB PRIMARY KEY NOT NULL,
    group_id BLOB NOT NULL REFERENCES groups ON DELETE CASCADE,
    name TEXT NOT NULL,
    share_token TEXT UNIQUE,
    -- JSON.
    prizes TEXT NOT NULL,
    across TEXT NOT NULL CHECK (across IN ('best_of_all', 'sum_of_sections')),
    has_overall INTEGER NOT NULL,
    shows_schools INTEGER NOT NULL
) STRICT;
CREATE INDEX events_by_group ON events (group_id);

-- No foreign key, as Undo can take an event away from a section that is in the bin.
ALTER TABLE tournaments ADD COLUMN event_id BLOB;
-- What prizes and helper links know the section by.
ALTER TABLE tournaments ADD COLUMN section_number INTEGER;
CREATE INDEX tournaments_by_event ON tournaments (event_id) WHERE event_id IS NOT NULL;

-- A player who has withdrawn to play in another section.
ALTER TABLE entries ADD COLUMN has_moved INTEGER NOT NULL DEFAULT 0;

-- Lets its holder take the register, check players in and pause, as well as enter results.
ALTER TABLE helper_links ADD COLUMN runs_room INTEGER NOT NULL DEFAULT 0;

CREATE TABLE event_helper_links (
    token_hash BLOB PRIMARY KEY NOT NULL,
    event_id BLOB NOT NULL REFERENCES events ON DELETE CASCADE,
    -- A JSON array of section numbers. An empty one covers them all.
    sections TEXT NOT NULL,
    runs_room INTEGER NOT NULL,
    expires_at INTEGER NOT NULL,
    made_by INTEGER REFERENCES accounts ON DELETE CASCADE
) STRICT;
CREATE INDEX event_helper_links_by_event ON event_helper_links (event_id);

-- The name that a helper gave.
ALTER TABLE changes ADD COLUMN helper_name TEXT;
