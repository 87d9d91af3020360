-- Times are milliseconds since 1970. People, repositories and installations have GitHub's ids.

CREATE TABLE deliveries (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    guid        TEXT NOT NULL UNIQUE,
    event       TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    sorted      INTEGER NOT NULL DEFAULT 0  -- It has become a job, or was dropped.
);
CREATE INDEX deliveries_unsorted ON deliveries (id) WHERE NOT sorted;

-- Apart from the delivery, so that marking one sorted does not write its body again.
CREATE TABLE delivery_bodies (
    delivery_id INTEGER PRIMARY KEY REFERENCES deliveries ON DELETE CASCADE,
    body        TEXT NOT NULL
);

-- Event jobs, checks and the outbox.
CREATE TABLE jobs (
    id              INTEGER PRIMARY KEY AUTOINCREMENT,
    queue           TEXT NOT NULL CHECK (queue IN ('event', 'check', 'write')),
    kind            TEXT NOT NULL,
    installation_id INTEGER NOT NULL,
    repository_id   INTEGER NOT NULL,           -- 0 for an event of a whole installation.
    number          INTEGER NOT NULL,           -- The issue or pull request, or 0.
    key             TEXT NOT NULL,
    priority        INTEGER NOT NULL,           -- The lowest goes first.
    state           TEXT NOT NULL DEFAULT 'pending'
                    CHECK (state IN ('pending', 'running', 'parked', 'failed', 'done')),
    asked_again     INTEGER NOT NULL DEFAULT 0, -- While it was running.
    starts          INTEGER NOT NULL DEFAULT 0,
    failures        INTEGER NOT NULL DEFAULT 0,
    interruptions   INTEGER NOT NULL DEFAULT 0, -- How often the process died while it ran.
    remote_id       INTEGER NOT NULL DEFAULT 0, -- What it created on GitHub.
    delivery        TEXT NOT NULL,              -- The guid of the delivery that led to it, for the log.
    error           TEXT NOT NULL DEFAULT '',
    asked_at        INTEGER NOT NULL,
    run_at          INTEGER NOT NULL,
    payload         TEXT NOT NULL,
    UNIQUE (repository_id, number, queue, kind, key)
);
CREATE INDEX jobs_next ON jobs (state, queue, repository_id, priority, id);

-- Whose turn it is: the repository that was served longest ago goes first.
CREATE TABLE lanes (
    queue           TEXT NOT NULL,
    repository_id   INTEGER NOT NULL,
    installation_id INTEGER NOT NULL,
    turn            INTEGER NOT NULL DEFAULT 0,
    finished_at     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (queue, repository_id)
) WITHOUT ROWID;
CREATE INDEX lanes_of_installation ON lanes (queue, installation_id, finished_at);

CREATE TABLE installations (
    id      INTEGER PRIMARY KEY,
    account TEXT NOT NULL,
    state   TEXT NOT NULL CHECK (state IN ('active', 'suspended', 'removed'))
);

CREATE TABLE repositories (
    id              INTEGER PRIMARY KEY,
    installation_id INTEGER NOT NULL,
    full_name       TEXT NOT NULL COLLATE NOCASE,
    default_branch  TEXT NOT NULL,
    private         INTEGER NOT NULL,
    archived        INTEGER NOT NULL,
    active          INTEGER NOT NULL,          -- 0 while docent cannot reach it. Show it nowhere then.
    config          TEXT NOT NULL DEFAULT ''   -- The last docent.yml that had no mistake.
);
CREATE INDEX repositories_by_name ON repositories (full_name);

CREATE TABLE people (
    id    INTEGER PRIMARY KEY,
    login TEXT NOT NULL COLLATE NOCASE,
    seen_at INTEGER NOT NULL                   -- A login that was given up belongs to who had it last.
);
CREATE INDEX people_by_login ON people (login);

CREATE TABLE greetings (
    repository_id INTEGER NOT NULL,
    person_id     INTEGER NOT NULL,
    PRIMARY KEY (repository_id, person_id)
) WITHOUT ROWID;

CREATE TABLE pulls (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    title         TEXT NOT NULL,
    author_id     INTEGER NOT NULL,            -- In people.
    state         TEXT NOT NULL CHECK (state IN ('open', 'closed', 'merged')),
    draft         INTEGER NOT NULL,
    head          TEXT NOT NULL,
    -- What its human reviewers last decided, and whether that was about the present head.
    verdict       TEXT NOT NULL DEFAULT '' CHECK (verdict IN ('', 'approved', 'changes_requested')),
    verdict_head  TEXT NOT NULL DEFAULT '',
    created_at    INTEGER NOT NULL,
    updated_at    INTEGER NOT NULL,
    closed_at     INTEGER,
    PRIMARY KEY (repository_id, number)
);
CREATE INDEX pulls_by_author ON pulls (author_id);
CREATE INDEX pulls_by_head ON pulls (repository_id, head);

-- The latest check of each pull request.
CREATE TABLE checks (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    reruns_asked  INTEGER NOT NULL DEFAULT 0,
    reruns_made   INTEGER NOT NULL DEFAULT 0,
    serial        INTEGER NOT NULL DEFAULT 0,  -- Counts its check runs on GitHub.
    head          TEXT NOT NULL DEFAULT '',
    state         TEXT NOT NULL DEFAULT 'none'
                  CHECK (state IN ('none', 'running', 'held', 'success', 'neutral', 'failure', 'cancelled')),
    inputs        TEXT NOT NULL DEFAULT '',    -- A digest of everything that decided the result.
    reports       INTEGER NOT NULL DEFAULT 0,  -- How many reviews it has had.
    updated_at    INTEGER NOT NULL DEFAULT 0,
    report        TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (repository_id, number)
);

-- Every finding that a pull request ever had.
CREATE TABLE findings (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    id            TEXT NOT NULL,
    rule          TEXT NOT NULL,
    severity      TEXT NOT NULL CHECK (severity IN ('error', 'note')),
    path          TEXT NOT NULL,
    line          INTEGER NOT NULL,
    -- 'withdrawn': its rule or its file was switched off, so nobody knows whether it was fixed.
    status        TEXT NOT NULL CHECK (status IN ('open', 'fixed', 'withdrawn')),
    returned      INTEGER NOT NULL,            -- It went and came back.
    status_head   TEXT NOT NULL,               -- The commit at which it got this status.
    seen_head     TEXT NOT NULL,               -- The last commit at which it was found.
    found_at      INTEGER NOT NULL,
    changed_at    INTEGER NOT NULL,
    review        TEXT NOT NULL,               -- The marker of the review that carries it, or is about to.
    said          INTEGER NOT NULL,            -- That review is known to be on GitHub.
    comment_id    INTEGER NOT NULL,
    layout        TEXT NOT NULL,               -- How its comment was laid out.
    comment_digest TEXT NOT NULL,
    finding       TEXT NOT NULL,
    PRIMARY KEY (repository_id, number, id)
);

-- How long checks took, for the metrics: a count for each whole number of seconds, rounded up.
CREATE TABLE check_times (
    seconds      INTEGER PRIMARY KEY,
    count        INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL              -- Their sum.
);
