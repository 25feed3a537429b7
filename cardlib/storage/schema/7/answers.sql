-- When the pupil gave it, in a test on screen or in homework on the server. A copy keeps it. Any other answer has 0.
ALTER TABLE script_answers ADD COLUMN given_at REAL NOT NULL DEFAULT 0;
