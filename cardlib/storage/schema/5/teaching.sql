-- `route` is JSON, which `routes.py` describes. `section`: where the lesson last opened is held.
ALTER TABLE classes ADD COLUMN route TEXT;
ALTER TABLE classes ADD COLUMN section INTEGER;

-- One question for a whole class. `question` is as in `version_questions`. `asked`: pupils were called to answer it.
-- `shown` counts what the board shows beside it: 1 is the spread of answers, and each after that a step of its solution.
-- `closed`: it takes no more answers.
CREATE TABLE class_questions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    question BLOB NOT NULL,
    kind TEXT NOT NULL,
    asked INTEGER NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0,
    closed INTEGER NOT NULL DEFAULT 0
);

-- `entry` is JSON, as it was typed in `language`. These count towards skills, and give no mark.
CREATE TABLE class_answers (
    owner TEXT NOT NULL,
    question_id INTEGER NOT NULL REFERENCES class_questions ON DELETE CASCADE,
    entry TEXT NOT NULL,
    language TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    mistake TEXT,
    at REAL NOT NULL,
    PRIMARY KEY (owner, question_id)
);
CREATE INDEX class_answers_by_question ON class_answers (question_id);

-- What fills a class's projector, until the class is next called. `what` is JSON.
CREATE TABLE boards (
    class_id INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE,
    call INTEGER NOT NULL,
    what TEXT NOT NULL
);
