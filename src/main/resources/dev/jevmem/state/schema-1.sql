-- Times are epoch milliseconds.
CREATE TABLE settings (key TEXT PRIMARY KEY, value NOT NULL);

CREATE TABLE cursors (
  log TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  due INTEGER NOT NULL,
  position INTEGER NOT NULL,
  inode TEXT NOT NULL,
  preceding TEXT NOT NULL,
  parser TEXT NOT NULL
);

CREATE TABLE turns (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  ts INTEGER NOT NULL,
  thread TEXT NOT NULL,
  log TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  echo TEXT NOT NULL,
  maybe_copy INTEGER NOT NULL,
  status TEXT NOT NULL,
  off_record INTEGER NOT NULL,
  stage TEXT NOT NULL,
  outcome TEXT,
  undo TEXT,
  turn TEXT NOT NULL
);
CREATE INDEX turns_waiting ON turns (stage, ts, seq) WHERE stage != 'DONE';
CREATE INDEX turns_by_thread ON turns (thread, ts, seq);
CREATE INDEX turns_by_echo ON turns (echo);

-- The rows that a turn saved, or found to say the same already.
CREATE TABLE turn_rows (
  row TEXT NOT NULL,
  turn TEXT NOT NULL,
  saved INTEGER NOT NULL,
  PRIMARY KEY (row, turn)
);
CREATE INDEX turn_rows_by_turn ON turn_rows (turn);

CREATE TABLE reverts (
  thread TEXT NOT NULL,
  log TEXT NOT NULL,
  from_ordinal INTEGER NOT NULL,
  PRIMARY KEY (thread, log)
);

CREATE TABLE retired (row TEXT PRIMARY KEY);
CREATE TABLE withdrawn (row TEXT PRIMARY KEY, ts INTEGER NOT NULL);
CREATE TABLE aliases (alias TEXT PRIMARY KEY);
CREATE TABLE pauses (began INTEGER NOT NULL, ended INTEGER);
CREATE TABLE worktrees (path TEXT PRIMARY KEY);
CREATE TABLE embeddings (key TEXT PRIMARY KEY, vector BLOB NOT NULL);

-- What the person said of a decision. A later label for the same subject replaces the earlier.
CREATE TABLE labels (subject TEXT PRIMARY KEY, ts INTEGER NOT NULL, label TEXT NOT NULL);

-- Requests to remote services, without their content.
CREATE TABLE calls (
  ts INTEGER NOT NULL,
  purpose TEXT NOT NULL,
  model TEXT NOT NULL,
  millis INTEGER NOT NULL,
  cached INTEGER NOT NULL,
  tokens INTEGER NOT NULL,
  usd REAL NOT NULL,
  error TEXT NOT NULL
);
CREATE TABLE answers (seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, answer TEXT NOT NULL);
