BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE answers (
	session INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	image INTEGER NOT NULL, 
	answer INTEGER NOT NULL, 
	is_right BOOLEAN NOT NULL, 
	is_exam BOOLEAN NOT NULL, 
	milliseconds INTEGER, 
	answered_at DOUBLE NOT NULL, 
	next_image INTEGER, 
	PRIMARY KEY (session, step), 
	FOREIGN KEY(session) REFERENCES sessions (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "answers" VALUES(1,1,0,0,1,0,1500,1.79822800585798883441e+09,3);
INSERT INTO "answers" VALUES(1,2,3,1,1,0,1500,1.79822800587656474115e+09,1);
INSERT INTO "answers" VALUES(1,3,1,0,1,1,1500,1.79822800595709919929e+09,4);
INSERT INTO "answers" VALUES(1,4,4,1,1,1,1500,1.79822800601138782505e+09,NULL);
INSERT INTO "answers" VALUES(2,1,0,1,0,0,1500,1.79822800616532230372e+09,3);
INSERT INTO "answers" VALUES(2,2,3,0,0,0,1500,1.79822800621510863307e+09,4);
CREATE TABLE courses (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	job TEXT NOT NULL, 
	key_digest TEXT, 
	revision INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	enrolled INTEGER NOT NULL, 
	UNIQUE (owner, key_digest), 
	UNIQUE (id)
);
INSERT INTO "courses" VALUES(1,'d091427a0be300594a5485fc74c2dfa8','us','e3cb7b555531401489a16b46201e2304',NULL,1,'{"id":"d091427a0be300594a5485fc74c2dfa8","owner":"us","created_at":1798228002.8522382,"rules":{"job":"e3cb7b555531401489a16b46201e2304","guide":{"title":"草","introduction":null,"classes":{},"images":{}},"tutor":"fixed","feedback":"full","max_practice":60,"exam":{"size":2,"pass_mark":0.8,"class_pass_mark":null,"attempts":1},"callback_url":"http://127.0.0.1:1/hook","return_url":null,"metadata":null,"study":{"arms":[{"name":"x","job":"e3cb7b555531401489a16b46201e2304","tutor":"fixed","feedback":"full"},{"name":"y","job":"e3cb7b555531401489a16b46201e2304","tutor":"fixed","feedback":"full"}],"completion_code":"C0DE","consent":null,"seed":3012640004}},"secret":"f4776c5b907a65d286deec2a3acf2a3f97f7fe0697e24da3d3e2aa7677997388","body_digest":null,"status":"ready","bank_folder":"courses/d091427a0be300594a5485fc74c2dfa8/bank-1","classes":["a","b"],"questions":2,"warnings":[],"error":null}',2);
CREATE TABLE learners (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course TEXT NOT NULL, 
	id TEXT NOT NULL, 
	name TEXT, 
	cohort TEXT, 
	arm INTEGER, 
	came_by_link BOOLEAN NOT NULL, 
	prolific TEXT, 
	consented_at DOUBLE, 
	started_at DOUBLE NOT NULL, 
	status TEXT NOT NULL, 
	score DOUBLE, 
	UNIQUE (course, id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "learners" VALUES(1,'d091427a0be300594a5485fc74c2dfa8','finished',NULL,NULL,0,1,'{"pid":"finished","study_id":null,"session_id":null}',NULL,1.79822800573438715938e+09,'passed',1.0);
INSERT INTO "learners" VALUES(2,'d091427a0be300594a5485fc74c2dfa8','halfway','Łucja',NULL,0,0,NULL,NULL,1.79822800612299156181e+09,'started',NULL);
CREATE TABLE links (
	id TEXT NOT NULL, 
	course TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	learners INTEGER NOT NULL, 
	max_learners INTEGER NOT NULL, 
	is_revoked BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('a410c9adf1b6ae68cebfabd8','d091427a0be300594a5485fc74c2dfa8',1.79822800560540604596e+09,1,1000,0);
CREATE TABLE messages (
	id TEXT NOT NULL, 
	session INTEGER NOT NULL, 
	message TEXT, 
	is_queued BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(session) REFERENCES sessions (number) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES('msg_session_fcad513fa8e804cc09adecbe17eb3e14',1,'{"format_version":1,"owner":"us","id":"msg_session_fcad513fa8e804cc09adecbe17eb3e14","url":"http://127.0.0.1:1/hook","body":"{\"type\":\"session.finished\",\"id\":\"fcad513fa8e804cc09adecbe17eb3e14\",\"course\":\"d091427a0be300594a5485fc74c2dfa8\",\"learner\":\"finished\",\"name\":null,\"kind\":\"full\",\"status\":\"passed\",\"result\":{\"score\":1.0,\"right\":2,\"asked\":2,\"interval\":[0.3424,1.0],\"passed\":true,\"classes\":{\"a\":{\"right\":1,\"asked\":1},\"b\":{\"right\":1,\"asked\":1}}},\"arm\":\"x\",\"finished_at\":\"2026-12-25T19:46:46.011388Z\",\"url\":\"/sessions/fcad513fa8e804cc09adecbe17eb3e14\",\"metadata\":null}","kind":"webhook","tries":0,"job_id":null,"request_id":null}',0);
CREATE TABLE removals (
	course TEXT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (course)
);
CREATE TABLE sessions (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	learner INTEGER NOT NULL, 
	place INTEGER NOT NULL, 
	chain TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	tutor TEXT NOT NULL, 
	tutor_version INTEGER NOT NULL, 
	body_digest TEXT, 
	started_at DOUBLE NOT NULL, 
	first_image INTEGER, 
	exam TEXT, 
	exam_started_at DOUBLE, 
	finished_at DOUBLE, 
	UNIQUE (id), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES(1,'fcad513fa8e804cc09adecbe17eb3e14',1,0,'fcad513fa8e804cc09adecbe17eb3e14','full','fixed',1,NULL,1.79822800575074768069e+09,0,'[1, 4]',1.79822800587656474115e+09,1.79822800601138782505e+09);
INSERT INTO "sessions" VALUES(2,'2459bc37fc16bdedfe3300f37129d5a6',2,0,'2459bc37fc16bdedfe3300f37129d5a6','full','fixed',1,NULL,1.79822800612463331226e+09,0,'[4, 1]',1.79822800621510863307e+09,NULL);
CREATE INDEX ix_links_course ON links (course);
CREATE INDEX ix_learners_in_order ON learners (course, number);
CREATE INDEX ix_sessions_learner ON sessions (learner);
CREATE INDEX ix_messages_session ON messages (session);
CREATE INDEX ix_messages_is_queued ON messages (is_queued);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('courses',1);
INSERT INTO "sqlite_sequence" VALUES('learners',2);
INSERT INTO "sqlite_sequence" VALUES('sessions',2);
COMMIT;
