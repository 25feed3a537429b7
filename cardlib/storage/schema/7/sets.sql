-- The set came to its class from one that was deleted, with a pupil who had moved.
ALTER TABLE sets ADD COLUMN inherited INTEGER NOT NULL DEFAULT 0;
