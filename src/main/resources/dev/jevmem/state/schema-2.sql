-- Conversations that the person has erased. Their turns are off the record for good.
CREATE TABLE purged (thread TEXT PRIMARY KEY);

-- How likely a row's text is to steer the agent, which takes the encoder to say.
CREATE TABLE verdicts (key TEXT PRIMARY KEY, steering REAL NOT NULL);

CREATE INDEX turns_by_time ON turns (ts, seq);

-- The history index. All of it is derived from `turns`, and keyed by a turn's `seq`.
CREATE VIRTUAL TABLE history_words USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE history_vectors (seq INTEGER PRIMARY KEY, vectors BLOB NOT NULL);

-- A table of their own, since a search reads all of them. Ids only grow, so it can read just the new.
CREATE TABLE history_sketches (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  seq INTEGER NOT NULL UNIQUE,
  sketches BLOB NOT NULL
);

-- The turns that wait to be indexed: first by their words, then by their meaning.
CREATE TABLE history_unread (seq INTEGER PRIMARY KEY);
CREATE TABLE history_unembedded (seq INTEGER PRIMARY KEY);

CREATE TRIGGER turn_added AFTER INSERT ON turns BEGIN
  INSERT OR IGNORE INTO history_unread VALUES (new.seq);
END;

CREATE TRIGGER turn_changed AFTER UPDATE OF turn, status ON turns
WHEN old.turn ->> 'user' != new.turn ->> 'user'
  OR old.turn ->> 'assistant' IS NOT new.turn ->> 'assistant'
  OR old.turn -> 'answers' != new.turn -> 'answers'
  OR old.status != new.status
BEGIN
  INSERT OR IGNORE INTO history_unread VALUES (new.seq);
END;

INSERT INTO history_unread SELECT seq FROM turns;
