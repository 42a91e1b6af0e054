-- Format 4 has new kinds of fact. Its number is what keeps versions that would not understand those
-- facts from opening the file.

-- About how much of the file a group takes, since all groups together have a share of it. It is NULL
-- for a class. A group's next commit replaces this first estimate with that of src/room/usage.rs.
ALTER TABLE rooms ADD COLUMN group_bytes INTEGER;
UPDATE rooms
SET group_bytes = (SELECT sum(48 + length(data) + 128 * (key IS NOT NULL)) FROM facts WHERE room = code)
WHERE EXISTS (SELECT 1 FROM facts WHERE room = code AND seq = 1 AND kind = 'group');
