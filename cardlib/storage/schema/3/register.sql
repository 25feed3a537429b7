ALTER TABLE classes ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;

-- `listed`: the name that the teacher's list has for a pupil, folded. It outlasts a rename, so that the list can be
-- loaded again, and is NULL for a pupil who came by nickname.
-- `picked_at`: when a browser picked the name while it was free.
ALTER TABLE pupils ADD COLUMN listed TEXT;
ALTER TABLE pupils ADD COLUMN picked_at REAL NOT NULL DEFAULT 0;
