-- A game as one person played it. It outlasts its table. `record` is the game's record without names, as compressed JSON.
-- `moves` is the length of that record, and `since` the number of moves that had been made when they sat down.
-- `opening` is JSON, for the game with which a lesson opens.
CREATE TABLE games (
    owner TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    game TEXT NOT NULL,
    shared INTEGER NOT NULL,
    lesson INTEGER,
    opening TEXT,
    since INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    at REAL NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (owner, table_id, round, seat)
);

-- A call of the odds. It was made after `step` moves, when the seat had seen `seen` events. `about` is a JSON list,
-- `belief` is a percentage, and `happened` is NULL until the card has turned.
CREATE TABLE calls (
    owner TEXT NOT NULL,
    table_id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    step INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    kind TEXT NOT NULL,
    about TEXT NOT NULL,
    belief INTEGER NOT NULL,
    happened INTEGER,
    PRIMARY KEY (owner, table_id, round, seat, step)
) WITHOUT ROWID;
