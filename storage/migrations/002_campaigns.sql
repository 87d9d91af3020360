-- Campaigns and weekly reports. Times are milliseconds since 1970, and 0 means "never". Days are YYYY-MM-DD.
-- `repository_id` is GitHub's id of the repository whose configuration names the campaign.
-- A login that a board names and GitHub does not know is in `people` with a negative id.

CREATE TABLE boards (
    repository_id      INTEGER NOT NULL,
    campaign           TEXT NOT NULL,
    host_repository_id INTEGER NOT NULL,  -- where the issue is
    issue              INTEGER NOT NULL,
    PRIMARY KEY (repository_id, campaign)
);

-- Bodies of boards and rosters that docent has read or written lately: the bases of three-way merges.
CREATE TABLE issue_bodies (
    id            INTEGER PRIMARY KEY,
    repository_id INTEGER NOT NULL,  -- where the issue is
    issue         INTEGER NOT NULL,
    origin        TEXT NOT NULL,     -- maintainer, outsider, sending, docent or recovered
    updated_at    INTEGER NOT NULL,
    body          TEXT NOT NULL
);
CREATE INDEX issue_bodies_by_issue ON issue_bodies (repository_id, issue, id);

CREATE TABLE tasks (
    repository_id INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    id            TEXT NOT NULL,
    position      INTEGER NOT NULL,
    title         TEXT NOT NULL,
    paths         TEXT NOT NULL,     -- one a line
    removed       INTEGER NOT NULL,  -- struck or deleted on the board
    stated        TEXT NOT NULL,     -- the status a maintainer or the board gave it
    status        TEXT NOT NULL,     -- follows from `stated`, the claims and the pull requests
    added_at      INTEGER NOT NULL,
    done_at       INTEGER NOT NULL,
    PRIMARY KEY (repository_id, campaign, id)
);

CREATE TABLE task_claims (
    repository_id INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    task          TEXT NOT NULL,
    person_id     INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    stage         TEXT NOT NULL,
    since         INTEGER NOT NULL,
    reminded_at   INTEGER NOT NULL,
    PRIMARY KEY (repository_id, campaign, task, person_id)
);

CREATE TABLE task_pulls (
    repository_id INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    task          TEXT NOT NULL,
    elsewhere     TEXT NOT NULL,     -- owner/name, or '' for the campaign's own repository
    number        INTEGER NOT NULL,
    position      INTEGER NOT NULL,
    author_id     INTEGER NOT NULL,  -- 0 if unknown
    state         TEXT NOT NULL,     -- unknown, open, approved, merged or closed
    partial       INTEGER NOT NULL,
    on_board      INTEGER NOT NULL,
    set_aside     INTEGER NOT NULL,
    opened_at     INTEGER NOT NULL,
    closed_at     INTEGER NOT NULL,
    PRIMARY KEY (repository_id, campaign, task, elsewhere, number)
);
CREATE INDEX task_pulls_by_number ON task_pulls (repository_id, number);

-- Whoever claimed a task, and the authors of its open and merged pull requests.
CREATE VIEW task_claimants AS
    SELECT repository_id, campaign, task, person_id FROM task_claims
    UNION
    SELECT repository_id, campaign, task, author_id FROM task_pulls
    WHERE author_id != 0 AND state IN ('open', 'approved', 'merged') AND NOT set_aside;

CREATE TABLE task_changes (
    id            INTEGER PRIMARY KEY,
    repository_id INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    task          TEXT NOT NULL,
    at            INTEGER NOT NULL,
    actor_id      INTEGER NOT NULL,  -- 0 for docent itself
    action        TEXT NOT NULL,
    detail        TEXT NOT NULL,
    status        TEXT NOT NULL      -- after the change
);
CREATE INDEX task_changes_by_task ON task_changes (repository_id, campaign, task, id);

-- Each pull request whose title has a campaign's marker.
CREATE TABLE campaign_pulls (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    campaign      TEXT NOT NULL,
    tasks         TEXT NOT NULL,  -- as the title names them, one a line
    title         TEXT NOT NULL,
    author_id     INTEGER NOT NULL,
    state         TEXT NOT NULL,
    partial       INTEGER NOT NULL,
    opened_at     INTEGER NOT NULL,
    closed_at     INTEGER NOT NULL,
    PRIMARY KEY (repository_id, number)
);

CREATE TABLE blocked_pulls (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    blocker       INTEGER NOT NULL,
    PRIMARY KEY (repository_id, blocker, number)
);

CREATE TABLE report_periods (
    id            INTEGER PRIMARY KEY,
    repository_id INTEGER NOT NULL,
    first_day     TEXT NOT NULL,
    last_day      TEXT NOT NULL,
    issue         INTEGER NOT NULL,  -- 0 until docent has opened it
    deadline      INTEGER NOT NULL,
    reminded      INTEGER NOT NULL
);
CREATE INDEX report_periods_by_repository ON report_periods (repository_id, first_day);

CREATE TABLE rosters (
    period_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL,
    position  INTEGER NOT NULL,
    listed_as TEXT NOT NULL,     -- the login on the issue, which outlasts a rename
    ticked    INTEGER NOT NULL,  -- by a maintainer's hand
    excused   INTEGER NOT NULL,
    status    TEXT NOT NULL,     -- with `late` and `pull`, follows from the above and report_pulls
    late      INTEGER NOT NULL,
    pull      INTEGER NOT NULL,  -- 0 for none
    PRIMARY KEY (period_id, person_id)
);

CREATE TABLE report_pulls (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    author_id     INTEGER NOT NULL,
    first_day     TEXT NOT NULL,  -- '' if neither the title nor a file name has dates
    last_day      TEXT NOT NULL,
    state         TEXT NOT NULL,
    opened_at     INTEGER NOT NULL,
    PRIMARY KEY (repository_id, number)
);

-- Commands. A thread is followed from the first event docent got for it.
CREATE TABLE followed_threads (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    since         INTEGER NOT NULL,
    PRIMARY KEY (repository_id, number)
);

CREATE TABLE obeyed_comments (
    repository_id INTEGER NOT NULL,
    comment_id    INTEGER NOT NULL,
    thread        INTEGER NOT NULL,
    edited_at     INTEGER NOT NULL,
    commands      TEXT NOT NULL,  -- those its text then had, one a line
    PRIMARY KEY (repository_id, comment_id)
);
CREATE INDEX obeyed_comments_by_thread ON obeyed_comments (repository_id, thread);

-- When each person last gave commands, to keep one person from flooding.
CREATE TABLE command_uses (
    repository_id INTEGER NOT NULL,
    person_id     INTEGER NOT NULL,
    kind          TEXT NOT NULL,
    at            INTEGER NOT NULL
);
CREATE INDEX command_uses_by_person ON command_uses (repository_id, person_id, kind, at);

-- What maintainers have said about a pull request's checks.
CREATE TABLE ignored_rules (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    rule          TEXT NOT NULL,
    PRIMARY KEY (repository_id, number, rule)
);

CREATE TABLE trusted_pulls (
    repository_id INTEGER NOT NULL,
    number        INTEGER NOT NULL,
    PRIMARY KEY (repository_id, number)
);
