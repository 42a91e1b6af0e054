-- A fact about a round names it, and one that deals a secret names the game.
-- src/store/legacy.rs fills these in for older facts, in this same transaction.
ALTER TABLE facts ADD COLUMN round INTEGER;
ALTER TABLE facts ADD COLUMN game TEXT;

-- Finds a room's current host key without reading its record.
CREATE INDEX host_keys ON facts (room, seq) WHERE kind = 'host';

-- A deleted room keeps its row until its facts, and any stray copies of them, have been wiped.
ALTER TABLE rooms ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;
