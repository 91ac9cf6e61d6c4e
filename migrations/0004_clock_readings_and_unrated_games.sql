-- What the clean-up has made of the clock, so that one wrong reading deletes nothing. It has one row.
CREATE TABLE clock_readings (
    -- The latest time that there is good reason to trust. NULL until there is one.
    trusted INTEGER,
    -- A reading far from that, which is trusted once the clock has gone a day past it.
    doubted INTEGER
) STRICT;

INSERT INTO clock_readings (trusted) SELECT max(made_at) FROM changes;

-- A game that a rating report gives as W, D or L.
ALTER TABLE games ADD COLUMN is_unrated INTEGER NOT NULL DEFAULT 0;
