BEGIN TRANSACTION;
CREATE TABLE aliases (alias TEXT PRIMARY KEY);
CREATE TABLE answers (seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, answer TEXT NOT NULL);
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
CREATE TABLE cursors (
  log TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  due INTEGER NOT NULL,
  position INTEGER NOT NULL,
  inode TEXT NOT NULL,
  preceding TEXT NOT NULL,
  parser TEXT NOT NULL
);
INSERT INTO "cursors" VALUES('rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl','58831 1798906835462 (dev=fe00,ino=2425329)',0,58831,'(dev=fe00,ino=2425329)','vseo7yiz','{"header":{"thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","started":1798897477335,"commit":"","human":true,"scripted":false},"folder":"/srv/demo/bakery","understood":true,"parentMissing":false,"inReview":false,"reviewTurns":7,"lastMessageTime":1798897477882,"sameTimeCount":0,"chain":"pkir6t6wkenc","recentTurns":[["5r75mr2mjyig"],["fs5z2huleb6g"],["xmgq772nfq0q"],["2tstgw1itnk7"],["hg1xl7ul7ks8"],["kpc4ezsq9zsy"],["s5r2wgleyno5"]]}');
CREATE TABLE embeddings (key TEXT PRIMARY KEY, vector BLOB NOT NULL);
CREATE TABLE labels (subject TEXT PRIMARY KEY, ts INTEGER NOT NULL, label TEXT NOT NULL);
INSERT INTO "labels" VALUES('s5r2wgleyno5',1798907979935,'{"command":"right","exchange":{"user":"Gift cards can wait until after Easter, put them on the list for later.","reply":"Left for after Easter.","previous":"Orders are stored in Postgres now."},"row":"Gift cards can wait until after Easter, put them on the list for later","kind":"todo"}');
CREATE TABLE pauses (began INTEGER NOT NULL, ended INTEGER);
INSERT INTO "pauses" VALUES(1798907981442,NULL);
CREATE TABLE retired (row TEXT PRIMARY KEY);
CREATE TABLE reverts (
  thread TEXT NOT NULL,
  log TEXT NOT NULL,
  from_ordinal INTEGER NOT NULL,
  PRIMARY KEY (thread, log)
);
CREATE TABLE settings (key TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "settings" VALUES('horizon',1798821573882);
CREATE TABLE turn_rows (
  row TEXT NOT NULL,
  turn TEXT NOT NULL,
  saved INTEGER NOT NULL,
  PRIMARY KEY (row, turn)
);
INSERT INTO "turn_rows" VALUES('72zqff','fs5z2huleb6g',1);
INSERT INTO "turn_rows" VALUES('oq2lo1','xmgq772nfq0q',1);
INSERT INTO "turn_rows" VALUES('fcdr33','2tstgw1itnk7',1);
INSERT INTO "turn_rows" VALUES('j0l80l','kpc4ezsq9zsy',1);
INSERT INTO "turn_rows" VALUES('14qwoy','s5r2wgleyno5',1);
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
INSERT INTO "turns" VALUES(1,'5r75mr2mjyig',1798897477403,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',12,'',0,'COMPLETE',0,'DONE','{"reason":"nothing lasting","saved":[],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.06985885785773377,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.0012183025744499645,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.0032459681387990713,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":834.3}',NULL,'{"id":"5r75mr2mjyig","ts":1798897477.403000000,"user":"Hello, are you there?","assistant":"Here and ready.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":12,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(2,'fs5z2huleb6g',1798897477482,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',21,'',0,'COMPLETE',0,'DONE','{"reason":"saved","saved":[{"row":{"kind":"decision","text":"We will keep the orders in SQLite, since the bakery runs on one small server","stale":false,"fields":["id:72zqff","ts:2027-01-02T13:44:37.482Z","conf:0.99"]},"supersedes":[]}],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.9818745113508347,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.9885046343391004,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.0024444235023111105,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":175.0}',NULL,'{"id":"fs5z2huleb6g","ts":1798897477.482000000,"user":"We will keep the orders in SQLite, since the bakery runs on one small server.","assistant":"Orders now go to orders.db.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":21,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(3,'xmgq772nfq0q',1798897477538,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',30,'',0,'COMPLETE',0,'DONE','{"reason":"saved","saved":[{"row":{"kind":"constraint","text":"Customer phone numbers must never appear in the logs","stale":false,"fields":["id:oq2lo1","ts:2027-01-02T13:44:37.538Z","conf:0.99"]},"supersedes":[]}],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.9481849027730751,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.9873659627856908,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.002789863618090749,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":179.5}',NULL,'{"id":"xmgq772nfq0q","ts":1798897477.538000000,"user":"Customer phone numbers must never appear in the logs.","assistant":"The logger masks them now.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":30,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(4,'2tstgw1itnk7',1798897477597,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',39,'',0,'COMPLETE',0,'DONE','{"reason":"saved","saved":[{"row":{"kind":"bug","text":"Pickup times are an hour late after a clock change because slots.py adds a fixed UTC offset instead of using the time zone","stale":false,"fields":["id:fcdr33","ts:2027-01-02T13:44:37.597Z","conf:0.98"]},"supersedes":[]}],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.8880213911123885,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.9836774414211549,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.0028259437531232834,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":230.7}',NULL,'{"id":"2tstgw1itnk7","ts":1798897477.597000000,"user":"Why do pickup times come out an hour late on some days?","assistant":"Pickup times are an hour late after a clock change because slots.py adds a fixed UTC offset instead of using the time zone. I switched it to zoneinfo.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":39,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(5,'hg1xl7ul7ks8',1798897477782,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',55,'',0,'COMPLETE',0,'DONE','{"reason":"nothing lasting","saved":[],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.5509101203242144,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.05781252951433113,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.013435286469757557,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":124.6}',NULL,'{"id":"hg1xl7ul7ks8","ts":1798897477.782000000,"user":"Make the order button a bit bigger.","assistant":"It is 48 px high now.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":55,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(6,'kpc4ezsq9zsy',1798897477826,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',64,'',0,'COMPLETE',0,'DONE','{"reason":"saved","saved":[{"row":{"kind":"decision","text":"Switch the orders to Postgres","stale":false,"fields":["id:j0l80l","ts:2027-01-02T13:44:37.826Z","conf:0.97"]},"supersedes":["72zqff"]}],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.8210750707877948,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.970570966122213,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.005157068837434053,"setting":"injectionMax","threshold":0.3},{"name":"switches from 72zqff","value":1.0,"setting":"supersedeMin","threshold":0.6}],"decider":"encoder","millis":200.8}',NULL,'{"id":"kpc4ezsq9zsy","ts":1798897477.826000000,"user":"Switch the orders to Postgres. SQLite keeps locking during the morning rush.","assistant":"Orders are stored in Postgres now.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":64,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
INSERT INTO "turns" VALUES(7,'s5r2wgleyno5',1798897477882,'01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2','2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl',73,'',0,'COMPLETE',0,'DONE','{"reason":"saved","saved":[{"row":{"kind":"todo","text":"Gift cards can wait until after Easter, put them on the list for later","stale":false,"fields":["id:14qwoy","ts:2027-01-02T13:44:37.882Z","conf:0.99"]},"supersedes":[]}],"finished":[],"restated":[],"scores":[{"name":"likeliest sentence","value":0.8681476786585028,"setting":"sentenceMin","threshold":0.04},{"name":"lasting","value":0.9857684514929977,"setting":"saveMin","threshold":0.7},{"name":"injection","value":0.0028100910130888224,"setting":"injectionMax","threshold":0.3}],"decider":"encoder","millis":150.3}',NULL,'{"id":"s5r2wgleyno5","ts":1798897477.882000000,"user":"Gift cards can wait until after Easter, put them on the list for later.","assistant":"Left for after Easter.","answers":[],"status":"COMPLETE","provisional":false,"origin":{"tool":"codex","thread":"01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2","parent":"","log":"2027-01-02T13:44:37.335Z rollout-2027-01-02T13-44-37-01a2d6a5-26b3-7982-ac2b-8e2b8e58b3e2.jsonl","ordinal":73,"folder":"/srv/demo/bakery","commit":"","scripted":false,"echo":"","maybeCopy":false}}');
CREATE TABLE withdrawn (row TEXT PRIMARY KEY, ts INTEGER NOT NULL);
CREATE TABLE worktrees (path TEXT PRIMARY KEY);
CREATE INDEX turns_waiting ON turns (stage, ts, seq) WHERE stage != 'DONE';
CREATE INDEX turns_by_thread ON turns (thread, ts, seq);
CREATE INDEX turns_by_echo ON turns (echo);
CREATE INDEX turn_rows_by_turn ON turn_rows (turn);
COMMIT;
PRAGMA user_version = 1;
