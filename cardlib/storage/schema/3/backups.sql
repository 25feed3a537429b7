-- In a backup: the files of the teacher's own lessons. In the data file: those that have yet to be written out.
-- `path` is inside the teacher's folder, as "en/51-two-reds.ipynb". A file is not `served` if it lay in the data folder
-- while `--notebooks` named another.
CREATE TABLE lesson_files (
    path TEXT NOT NULL,
    served INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (path, served)
);
