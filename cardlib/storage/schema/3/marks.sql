-- `day` is the set's date, as 2026-09-30. `voided` is a JSON list of the places of questions that do not count.
-- `first_seed` is that of the set from which this one was given to another class.
ALTER TABLE sets ADD COLUMN day TEXT;
ALTER TABLE sets ADD COLUMN voided TEXT NOT NULL DEFAULT '[]';
ALTER TABLE sets ADD COLUMN first_seed TEXT;
ALTER TABLE sets ADD COLUMN homework INTEGER NOT NULL DEFAULT 0;  -- its link has been made
UPDATE sets SET day = date(
    coalesce((SELECT min(at) FROM scripts WHERE set_id = sets.id AND source != 'file'), nullif(since, 0)),
    'unixepoch', 'localtime'
);

-- Opening a test used to make an attempt. One with nothing in it stays only where it says that a pupil has handed in.
DELETE FROM scripts WHERE source = 'screen'
AND NOT EXISTS (SELECT 1 FROM script_answers WHERE script_id = scripts.id AND (result != 'blank' OR changed IS NOT NULL))
AND (NOT handed_in OR EXISTS (
    SELECT 1 FROM scripts other WHERE other.set_id = scripts.set_id AND other.owner = scripts.owner
    AND other.source = 'screen' AND other.id < scripts.id
));

-- One pupil's questions for a set. `name` is what its numbers were drawn from, and is a script's `version`.
-- A spare has no owner. `number` ends the code on a printed paper.
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    set_id INTEGER NOT NULL REFERENCES sets ON DELETE CASCADE,
    owner TEXT,
    use TEXT NOT NULL CHECK (use IN ('test', 'homework', 'spare', 'merged')),
    name TEXT NOT NULL,
    number INTEGER
);
CREATE INDEX versions_by_set ON versions (set_id, owner);
ALTER TABLE sets ADD COLUMN numbered INTEGER NOT NULL DEFAULT 0;  -- the highest number that a paper has had

-- `question` is compressed JSON, in every language. `earlier` is what it was before its key was mended.
CREATE TABLE version_questions (
    version_id INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
    place INTEGER NOT NULL,
    wording TEXT NOT NULL,
    question BLOB NOT NULL,
    earlier BLOB,
    PRIMARY KEY (version_id, place)
);
CREATE INDEX questions_by_wording ON version_questions (wording);

-- Format 2 drew a test's numbers from the pupil's name, and an unnamed paper's from '#0'. Those stay.
INSERT INTO versions (set_id, use, name) SELECT id, 'spare', '#0' FROM sets;
INSERT INTO versions (set_id, owner, use, name)
SELECT sets.id, owner, 'test', folded FROM sets JOIN pupils USING (class_id);
INSERT INTO versions (set_id, owner, use, name)
SELECT set_id, owner, iif(min(source = 'file'), 'homework', 'merged'), version FROM scripts WHERE NOT EXISTS (
    SELECT 1 FROM versions WHERE set_id = scripts.set_id AND owner = scripts.owner AND name = scripts.version
) GROUP BY set_id, owner, version;

-- A dropped file. It has an owner once it is filed, and a class while it waits. `work` is the hand-in, compressed, and
-- `added` is JSON: the guess and the pieces that it added to a lesson. Of a file from format 2 only the digest is known.
CREATE TABLE files (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT,
    class_id INTEGER REFERENCES classes ON DELETE CASCADE,
    digest TEXT NOT NULL,
    name TEXT,
    signed TEXT,
    origin TEXT,
    set_id INTEGER REFERENCES sets ON DELETE CASCADE,
    lesson INTEGER,
    at REAL,
    added TEXT,
    work BLOB
);
CREATE INDEX files_by_owner ON files (owner);
CREATE INDEX files_by_digest ON files (digest);
CREATE INDEX files_by_origin ON files (origin);
INSERT INTO files (owner, digest) SELECT owner, digest FROM hand_ins;
DROP TABLE hand_ins;
ALTER TABLE steps ADD COLUMN file_id INTEGER;

-- A script is one attempt, and `id` is its order of arrival. `standing` is 'chosen' by the teacher, or 'passed over'.
-- `released`: its pupil has been shown its solutions. `part_of`: a merge has put it together with another.
ALTER TABLE scripts ADD COLUMN standing TEXT;
ALTER TABLE scripts ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scripts ADD COLUMN released INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scripts ADD COLUMN part_of INTEGER;
ALTER TABLE scripts ADD COLUMN file_id INTEGER REFERENCES files ON DELETE CASCADE;
CREATE INDEX scripts_by_file ON scripts (file_id);
CREATE INDEX scripts_by_owner ON scripts (owner);
UPDATE scripts SET released = 1 WHERE set_id IN (SELECT id FROM sets WHERE state = 'released');

-- In format 2 the latest attempt counted. It goes on counting, unless it was empty or was the latest only by a
-- pupil's clock.
UPDATE scripts SET standing = 'passed over' WHERE EXISTS (
    SELECT 1 FROM scripts later JOIN script_answers ON script_id = later.id
    WHERE later.set_id = scripts.set_id AND later.owner = scripts.owner AND later.id > scripts.id
    AND later.at >= scripts.at AND (result != 'blank' OR changed IS NOT NULL)
);

-- On paper, no mark now means that it has yet to be entered. Format 2 kept a 0 in that way.
UPDATE script_answers SET changed = 0
WHERE changed IS NULL AND script_id IN (SELECT id FROM scripts WHERE source = 'paper');

-- The teacher's mark for an entry that the pupil has since changed. It comes back if they enter the same again.
CREATE TABLE marks_set_aside (
    script_id INTEGER NOT NULL REFERENCES scripts ON DELETE CASCADE,
    place INTEGER NOT NULL,
    given TEXT NOT NULL,
    marks INTEGER NOT NULL,
    PRIMARY KEY (script_id, place, given)
) WITHOUT ROWID;

DROP INDEX script_marks;
CREATE INDEX script_marks ON script_answers (script_id, place, result, marks, changed, mistake);

-- A sentence or a piece of code that has the same name as another of that pupil's, from a file or a merge.
CREATE TABLE other_pieces (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    lesson INTEGER NOT NULL,
    sort TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    at REAL NOT NULL
);

-- A name that was merged into this pupil. `source` was its token, and `record` is JSON with all that undoing it needs.
CREATE TABLE merges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    source TEXT NOT NULL,
    name TEXT NOT NULL,
    record TEXT NOT NULL
);

-- Every kind of question that a lesson has been seen to have. `gone` is the id of the last step before it was missed.
CREATE TABLE lesson_kinds (
    lesson INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    gone INTEGER,
    PRIMARY KEY (lesson, kind)
) WITHOUT ROWID;
