-- Catching up on deliveries that never arrived. Times are milliseconds since 1970.

-- One row, from the first time that GitHub's list of deliveries was read.
CREATE TABLE sweeps (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    first_at INTEGER NOT NULL,
    last_at  INTEGER NOT NULL
);

CREATE TABLE missed_deliveries (
    guid         TEXT PRIMARY KEY,
    attempt_id   INTEGER NOT NULL,           -- GitHub's id of an attempt, by which it is asked for again.
    delivered_at INTEGER NOT NULL,
    asked        INTEGER NOT NULL DEFAULT 0,
    ask_at       INTEGER NOT NULL DEFAULT 0
);

-- For the dashboard.
CREATE INDEX blocked_pulls_by_number ON blocked_pulls (repository_id, number);
