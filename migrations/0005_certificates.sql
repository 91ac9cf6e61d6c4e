-- What a group puts on its certificates. Empty words are the usual ones.
ALTER TABLE groups ADD COLUMN certificate_title TEXT NOT NULL DEFAULT '';
ALTER TABLE groups ADD COLUMN certificate_message TEXT NOT NULL DEFAULT '';
ALTER TABLE groups ADD COLUMN certificate_signer TEXT NOT NULL DEFAULT '';
-- A PNG or a JPEG.
ALTER TABLE groups ADD COLUMN logo BLOB;
