-- A school (or house, or club) and a year, as they are shown. Entries have their own copy of these
-- and of the labels, so that the roster never rewrites a finished tournament.
ALTER TABLE members ADD COLUMN school TEXT;
ALTER TABLE members ADD COLUMN year TEXT;
ALTER TABLE entries ADD COLUMN school TEXT;
ALTER TABLE entries ADD COLUMN year TEXT;
-- A JSON array of strings.
ALTER TABLE entries ADD COLUMN labels TEXT NOT NULL DEFAULT '[]';

UPDATE entries SET labels = members.labels FROM members WHERE members.id = entries.member_id;

-- Undo compares an entry with what its patch wrote, so the entries in patches get the labels too.
WITH labelled AS MATERIALIZED (SELECT lower(hex(id)) AS id, labels FROM members WHERE labels <> '[]')
UPDATE changes SET patch = json_set(patch, '$.tournaments[0].facts.entries', (
    SELECT json_group_array(json_insert(entry.value,
        '$[1].before.details', json_object('labels', json(coalesce(was.labels, '[]'))),
        '$[1].after.details', json_object('labels', json(coalesce(became.labels, '[]')))))
    FROM json_each(patch, '$.tournaments[0].facts.entries') entry
    LEFT JOIN labelled was ON was.id = replace(entry.value ->> '$[1].before.member', '-', '')
    LEFT JOIN labelled became ON became.id = replace(entry.value ->> '$[1].after.member', '-', '')))
WHERE json_array_length(patch, '$.tournaments[0].facts.entries') > 0;
