-- `led`: when the teacher last called, paused or held the class. `invited`: when joining was last opened.
ALTER TABLE classes ADD COLUMN led REAL NOT NULL DEFAULT 0;
ALTER TABLE classes ADD COLUMN invited REAL NOT NULL DEFAULT 0;

-- The words with which a pupil signs in at a school's address, with a space between them.
ALTER TABLE pupils ADD COLUMN pass TEXT;

-- `due`: the last day for homework that is done on the server, as 2026-09-30. `taking`: it takes answers.
ALTER TABLE sets ADD COLUMN due TEXT;
ALTER TABLE sets ADD COLUMN taking INTEGER NOT NULL DEFAULT 0;

-- Only such homework has `answered`, the time of its latest answer. Its `source` is 'file', as all homework's is.
ALTER TABLE scripts ADD COLUMN answered REAL;

-- A name from a class list that waits for the teacher to say who it is. `nth` is 2 for the second of that name.
-- `alike` is JSON: the token and the listed name of each pupil whom it resembled.
CREATE TABLE doubts (
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    folded TEXT NOT NULL,
    nth INTEGER NOT NULL,
    name TEXT NOT NULL,
    alike TEXT NOT NULL,
    UNIQUE (class_id, folded, nth)
);
