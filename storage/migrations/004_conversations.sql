-- Times are milliseconds since 1970.

-- Findings that a maintainer dropped for one pull request. In `findings` they are 'withdrawn'.
CREATE TABLE dismissals (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    finding_id    TEXT NOT NULL,
    rule          TEXT NOT NULL,
    person_id     INTEGER NOT NULL,            -- In people.
    reason        TEXT NOT NULL,               -- May be empty.
    at            INTEGER NOT NULL,
    PRIMARY KEY (repository_id, number, finding_id)
);

-- docent resolved the thread of its comment. A person may have opened it again.
ALTER TABLE findings ADD COLUMN resolved INTEGER NOT NULL DEFAULT 0;

-- As obeyed_comments, for reviews and their comments, which GitHub numbers apart.
CREATE TABLE obeyed_review_posts (
    repository_id INTEGER NOT NULL,
    post          TEXT NOT NULL,               -- 'review:ID' or 'line:ID'
    commands      TEXT NOT NULL,               -- Those its text last had, one a line.
    PRIMARY KEY (repository_id, post)
) WITHOUT ROWID;

-- How long a pull request has waited, and those that are older than the installation.
ALTER TABLE pulls ADD COLUMN moved_at INTEGER NOT NULL DEFAULT 0;     -- Opened, pushed to or marked ready.
ALTER TABLE pulls ADD COLUMN verdict_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pulls ADD COLUMN only_listed INTEGER NOT NULL DEFAULT 0;  -- No event has concerned it.
UPDATE pulls SET moved_at = max(created_at, min(updated_at, coalesce(
    (SELECT updated_at FROM checks WHERE (repository_id, number) = (pulls.repository_id, pulls.number)), 0)));
CREATE INDEX task_changes_by_actor ON task_changes (actor_id);
CREATE INDEX task_changes_by_detail ON task_changes (detail COLLATE NOCASE);

-- For an edit that docent overwrote, the text that it differs from by that edit alone. The origin 'unplaced'
-- is an edit of a text that docent has not met.
ALTER TABLE issue_bodies ADD COLUMN base TEXT NOT NULL DEFAULT '';
UPDATE issue_bodies SET base = coalesce((
    SELECT written.body FROM issue_bodies AS written
    WHERE written.repository_id = issue_bodies.repository_id AND written.issue = issue_bodies.issue
        AND written.origin = 'docent' AND written.id < issue_bodies.id
    ORDER BY written.id DESC LIMIT 1), '')
WHERE origin = 'recovered';

-- Until when a write that got no clear answer may still land. 0 if the job never had one.
ALTER TABLE jobs ADD COLUMN settled_at INTEGER NOT NULL DEFAULT 0;
-- Nothing that the job made on GitHub is older.
ALTER TABLE jobs ADD COLUMN since INTEGER NOT NULL DEFAULT 0;
-- Its payload was emptied to save room.
ALTER TABLE jobs ADD COLUMN pruned INTEGER NOT NULL DEFAULT 0;
UPDATE jobs SET pruned = 1 WHERE state = 'done' AND kind = 'keep-comment' AND payload = '';
-- The repository whose docent.yml had a mistake when this delivery was handled, or 0.
ALTER TABLE jobs ADD COLUMN awaits_config INTEGER NOT NULL DEFAULT 0;
CREATE INDEX jobs_awaiting_config ON jobs (awaits_config) WHERE awaits_config != 0;

-- It has more commands than those listed, which wait for a docent.yml to be mended.
ALTER TABLE obeyed_comments ADD COLUMN held INTEGER NOT NULL DEFAULT 0;

-- The last delivery that was acknowledged and is not stored: the end of what a restore lost.
ALTER TABLE sweeps ADD COLUMN lost_until INTEGER NOT NULL DEFAULT 0;

-- Empty, except while /readyz tries whether there is room for a delivery.
CREATE TABLE probes (body BLOB NOT NULL);

-- The account's name when DOCENT_ALLOWED_OWNERS last listed it, which outlasts a rename.
ALTER TABLE installations ADD COLUMN admitted_as TEXT NOT NULL DEFAULT '' COLLATE NOCASE;
UPDATE installations SET admitted_as = account;

-- Whose pull request was checked longest ago.
CREATE TABLE check_turns (
    person_id INTEGER PRIMARY KEY,
    turn      INTEGER NOT NULL
);
CREATE INDEX check_turns_in_order ON check_turns (turn);

-- The writes to GitHub of the last hour.
CREATE TABLE recent_writes (
    installation_id INTEGER NOT NULL,
    at              INTEGER NOT NULL
);
CREATE INDEX recent_writes_of_installation ON recent_writes (installation_id, at);
-- It may use the last of the hourly budget.
ALTER TABLE jobs ADD COLUMN is_result INTEGER NOT NULL DEFAULT 0;

-- The commits that docent made with `/fix`.
CREATE TABLE fix_commits (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    id            TEXT NOT NULL,
    parent        TEXT NOT NULL,
    PRIMARY KEY (repository_id, number, id)
) WITHOUT ROWID;

-- Only on a server that offers automatic environments. Requirements are one a line.
CREATE TABLE dependency_consents (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    head          TEXT NOT NULL,
    seen_at       INTEGER NOT NULL,            -- When docent learnt of that head.
    added         TEXT,                        -- What it adds; NULL until it is checked.
    allowed_head  TEXT NOT NULL DEFAULT '',    -- The head at the last /ok-to-test.
    allowed       TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (repository_id, number)
) WITHOUT ROWID;
-- One task a line: those in which a merged pull request left work, and those beyond its author's max_claims.
ALTER TABLE campaign_pulls ADD COLUMN unfinished TEXT NOT NULL DEFAULT '';
ALTER TABLE campaign_pulls ADD COLUMN over_cap TEXT NOT NULL DEFAULT '';

-- The title that counts, for a pull request that was retitled after its merge.
CREATE TABLE merged_titles (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    title         TEXT NOT NULL,
    edited_at     INTEGER NOT NULL,            -- When a maintainer wrote it; 0 for the one that was merged.
    PRIMARY KEY (repository_id, number)
);

CREATE INDEX running_checks ON checks (updated_at) WHERE state = 'running';

-- The default branch, as docent last audited it.
CREATE TABLE watches (
    repository_id INTEGER PRIMARY KEY,
    due_at        INTEGER NOT NULL,            -- When to look again.
    head          TEXT NOT NULL DEFAULT '',
    inputs        TEXT NOT NULL DEFAULT '',    -- A digest of the settings and the environment.
    checked_at    INTEGER NOT NULL DEFAULT 0,
    whole_at      INTEGER NOT NULL DEFAULT 0,  -- When every example last ran.
    trouble       TEXT NOT NULL DEFAULT ''     -- Why the last audit gave nothing: a message as JSON.
);
CREATE TABLE watched_files (
    repository_id   INTEGER NOT NULL,
    path            TEXT NOT NULL,
    in_library      INTEGER NOT NULL,          -- It is no test, benchmark or script.
    unannotated     INTEGER NOT NULL,
    unconverted     INTEGER NOT NULL,
    without_example INTEGER NOT NULL,
    PRIMARY KEY (repository_id, path)
) WITHOUT ROWID;
CREATE TABLE watched_failures (
    repository_id INTEGER NOT NULL,
    id            TEXT NOT NULL,
    path          TEXT NOT NULL,
    symbol        TEXT NOT NULL,
    finding       TEXT NOT NULL,               -- JSON
    since         TEXT NOT NULL,               -- The first commit at which it was seen.
    since_at      INTEGER NOT NULL,
    earlier_head  TEXT NOT NULL,               -- The commit that was audited before that, if any.
    PRIMARY KEY (repository_id, id)
) WITHOUT ROWID;
CREATE INDEX watched_failures_by_path ON watched_failures (repository_id, path);
-- What was not checked there.
CREATE TABLE watched_gaps (
    repository_id INTEGER NOT NULL,
    path          TEXT NOT NULL,               -- Empty if it concerns the whole audit.
    reason        TEXT NOT NULL,               -- JSON
    PRIMARY KEY (repository_id, path, reason)
) WITHOUT ROWID;
-- Each `/sync --audit` that waits for its audit.
CREATE TABLE row_requests (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    repository_id INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    paths         TEXT NOT NULL                -- One a line. None for all.
);
