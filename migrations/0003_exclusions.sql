-- A player who has left can be outside a draw, or outside the table of an all-play-all.
ALTER TABLE entries ADD COLUMN exclusion TEXT CHECK (exclusion IN ('from_draw', 'from_table'));

-- A draft whose earlier rounds have been corrected since it was paired.
ALTER TABLE rounds ADD COLUMN is_out_of_date INTEGER NOT NULL DEFAULT 0;
