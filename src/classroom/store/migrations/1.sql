-- "rwx1": tells our files from other programs' databases.
PRAGMA application_id = 0x72777831;

CREATE TABLE rooms (
    code       TEXT PRIMARY KEY,
    created_at INTEGER NOT NULL  -- milliseconds since 1970, as are all times
) STRICT, WITHOUT ROWID;

-- Each room's record, in order. src/store/format.rs gives the meaning of each kind.
CREATE TABLE facts (
    room TEXT    NOT NULL,
    seq  INTEGER NOT NULL,  -- from 0, without gaps
    at   INTEGER NOT NULL,
    kind TEXT    NOT NULL,
    seat INTEGER,
    data TEXT    NOT NULL,
    key  BLOB,              -- SHA-256 of a token or host key
    PRIMARY KEY (room, seq)
) STRICT, WITHOUT ROWID;

CREATE INDEX facts_by_key ON facts (key) WHERE key IS NOT NULL;
