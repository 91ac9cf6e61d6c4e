-- The bin, and the newest tournament, are found without reading every other.
CREATE INDEX binned_tournaments ON tournaments (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX tournaments_by_age ON tournaments (created_at, changed_at);
