BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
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
INSERT INTO "answers" VALUES(1,1,0,1,1,0,1500,1.79867679847876882556e+09,1);
INSERT INTO "answers" VALUES(1,2,1,0,1,0,1500,1.79867679849831628804e+09,20);
INSERT INTO "answers" VALUES(1,3,20,1,1,1,1500,1.79867679852454495428e+09,18);
INSERT INTO "answers" VALUES(1,4,18,1,1,1,1500,1.79867679854449319843e+09,16);
INSERT INTO "answers" VALUES(1,5,16,1,1,1,1500,1.79867679856144809715e+09,11);
INSERT INTO "answers" VALUES(1,6,11,0,1,1,1500,1.79867679858057141306e+09,7);
INSERT INTO "answers" VALUES(1,7,7,0,1,1,1500,1.79867679859858560563e+09,9);
INSERT INTO "answers" VALUES(1,8,9,0,1,1,1500,1.79867679861832046508e+09,NULL);
INSERT INTO "answers" VALUES(2,1,0,0,0,0,1500,1.79867679873778104782e+09,1);
INSERT INTO "answers" VALUES(2,2,1,1,0,0,1500,1.79867679876987648012e+09,10);
INSERT INTO "answers" VALUES(2,3,10,1,0,1,1500,1.79867679880053544039e+09,12);
INSERT INTO "answers" VALUES(2,4,12,1,0,1,1500,1.79867679883363270764e+09,16);
INSERT INTO "answers" VALUES(2,5,16,0,0,1,1500,1.79867679884964418407e+09,20);
INSERT INTO "answers" VALUES(2,6,20,0,0,1,1500,1.79867679886450505255e+09,7);
INSERT INTO "answers" VALUES(2,7,7,1,0,1,1500,1.79867679887912583353e+09,14);
INSERT INTO "answers" VALUES(2,8,14,0,0,1,1500,1.79867679892977404589e+09,NULL);
INSERT INTO "answers" VALUES(3,1,0,1,1,0,1500,1.79867679905800437927e+09,1);
INSERT INTO "answers" VALUES(3,2,1,0,1,0,1500,1.79867679908227562899e+09,6);
INSERT INTO "answers" VALUES(3,3,6,0,1,1,1500,1.79867679911324214936e+09,16);
INSERT INTO "answers" VALUES(3,4,16,1,1,1,1500,1.79867679912747383116e+09,10);
INSERT INTO "answers" VALUES(3,5,10,0,1,1,1500,1.7986767991494569778e+09,9);
INSERT INTO "answers" VALUES(3,6,9,0,1,1,1500,1.79867679916203808791e+09,20);
INSERT INTO "answers" VALUES(3,7,20,1,1,1,1500,1.79867679917720127112e+09,19);
INSERT INTO "answers" VALUES(3,8,19,1,1,1,1500,1.79867679919315814974e+09,NULL);
INSERT INTO "answers" VALUES(4,1,0,1,1,0,1500,1.79867679929036927222e+09,1);
INSERT INTO "answers" VALUES(5,1,0,1,1,0,1500,1.79867679933321547502e+09,1);
INSERT INTO "answers" VALUES(5,2,1,0,1,0,1500,1.79867679934956598277e+09,14);
INSERT INTO "answers" VALUES(5,3,14,1,1,1,1500,1.79867679937425041201e+09,11);
INSERT INTO "answers" VALUES(5,4,11,0,1,1,1500,1.79867679938883066178e+09,8);
INSERT INTO "answers" VALUES(6,1,0,1,1,0,1500,1.79867680031652545924e+09,1);
INSERT INTO "answers" VALUES(6,2,1,0,1,0,1500,1.79867680033417773246e+09,17);
INSERT INTO "answers" VALUES(6,3,17,1,1,1,1500,1.79867680035135269161e+09,9);
INSERT INTO "answers" VALUES(6,4,9,0,1,1,1500,1.79867680036862540244e+09,21);
INSERT INTO "answers" VALUES(6,5,21,1,1,1,1500,1.79867680038447761529e+09,6);
INSERT INTO "answers" VALUES(6,6,6,0,1,1,1500,1.79867680040720105171e+09,8);
INSERT INTO "answers" VALUES(6,7,8,0,1,1,1500,1.79867680042545223235e+09,18);
INSERT INTO "answers" VALUES(6,8,18,1,1,1,1500,1.79867680045111656183e+09,NULL);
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
INSERT INTO "courses" VALUES(1,'152aef2dcabe7db2a57d17879b48135e','us','8370e93735c5e871188e968d9f2f57ba',NULL,1,'{"id":"152aef2dcabe7db2a57d17879b48135e","owner":"us","created_at":1798676795.9650085,"rules":{"job":"8370e93735c5e871188e968d9f2f57ba","guide":{"title":"草","introduction":null,"classes":{},"images":{}},"tutor":"fixed","feedback":"full","max_practice":60,"exam":{"size":6,"pass_mark":0.8,"class_pass_mark":null,"attempts":3},"callback_url":"http://127.0.0.1:1/hook","return_url":null,"metadata":null,"study":null},"secret":"fb0e0cc74335efea8bf0f6b3bc39d622df4d341f88c4d0e6a241f48113bb146f","body_digest":null,"status":"ready","bank_folder":"courses/152aef2dcabe7db2a57d17879b48135e/bank-read-1","classes":["blue","red"],"questions":6,"warnings":[{"code":"attempts_repeat_images","detail":"Only 2 of the 3 attempts can use images that the learner has not seen, since the bank holds out only 8 of ''blue''. Add images to the dataset, or run the job with a larger ''holdout''. You can also lower ''exam.size'' or ''exam.attempts''."}],"error":null}',6);
INSERT INTO "courses" VALUES(2,'e5598fc85327cf3616040487e77c7681','us','8370e93735c5e871188e968d9f2f57ba',NULL,0,'{"id":"e5598fc85327cf3616040487e77c7681","owner":"us","created_at":1798676809.0931392,"rules":{"job":"8370e93735c5e871188e968d9f2f57ba","guide":{"title":null,"introduction":null,"classes":{},"images":{}},"tutor":"adaptive","feedback":"full","max_practice":60,"exam":{"size":24,"pass_mark":0.8,"class_pass_mark":null,"attempts":3},"callback_url":null,"return_url":null,"metadata":null,"study":null},"secret":"6bc2e9879e1f0a5fcef8b4546ff0ebab107702afe268affa4bf98a1d351cd363","body_digest":null,"status":"preparing","bank_folder":null,"classes":[],"questions":null,"warnings":[],"error":null}',0);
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
INSERT INTO "learners" VALUES(1,'152aef2dcabe7db2a57d17879b48135e','passed','Łucja','spring',NULL,0,NULL,NULL,1.79867679842763376237e+09,'passed',1.0);
INSERT INTO "learners" VALUES(2,'152aef2dcabe7db2a57d17879b48135e','failed',NULL,NULL,NULL,0,NULL,NULL,1.79867679868807125087e+09,'failed',0.0);
INSERT INTO "learners" VALUES(3,'152aef2dcabe7db2a57d17879b48135e','guest-1039e8e2a8b4','Guest',NULL,NULL,1,NULL,NULL,1.79867679899527454371e+09,'passed',1.0);
INSERT INTO "learners" VALUES(4,'152aef2dcabe7db2a57d17879b48135e','practising',NULL,NULL,NULL,0,NULL,NULL,1.7986767992492554188e+09,'started',NULL);
INSERT INTO "learners" VALUES(5,'152aef2dcabe7db2a57d17879b48135e','in_exam',NULL,NULL,NULL,0,NULL,NULL,1.7986767993148026466e+09,'started',NULL);
INSERT INTO "learners" VALUES(6,'152aef2dcabe7db2a57d17879b48135e','lti-d32d5890b1f5f25fd63c','Learner 1','lti-f645295f1dc42bf1a720',NULL,0,NULL,NULL,1.79867680026100301747e+09,'passed',1.0);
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
INSERT INTO "links" VALUES('01b4b17bd9e44e9ede9207f3','152aef2dcabe7db2a57d17879b48135e',1.79867679837791728976e+09,1,1000,0);
CREATE TABLE lti_platforms (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	client_id TEXT NOT NULL, 
	record TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (issuer, client_id)
);
INSERT INTO "lti_platforms" VALUES('e2e98e01b53edaa978514a169e4b7bc7','us','http://127.0.0.1:42493','client-1','{"id":"e2e98e01b53edaa978514a169e4b7bc7","name":null,"issuer":"http://127.0.0.1:42493","client_id":"client-1","login_url":"http://127.0.0.1:42493/authorise","token_url":"http://127.0.0.1:42493/token","keys_url":"http://127.0.0.1:42493/keys","deployment_ids":["deployment-1"]}');
CREATE TABLE lti_users (
	learner INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	line_item TEXT, 
	PRIMARY KEY (learner), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE, 
	FOREIGN KEY(platform) REFERENCES lti_platforms (id) ON DELETE CASCADE
);
INSERT INTO "lti_users" VALUES(6,'e2e98e01b53edaa978514a169e4b7bc7','learner-1','http://127.0.0.1:42493/columns/class-a');
CREATE TABLE messages (
	id TEXT NOT NULL, 
	session INTEGER NOT NULL, 
	message TEXT, 
	is_queued BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(session) REFERENCES sessions (number) ON DELETE CASCADE
);
INSERT INTO "messages" VALUES('msg_session_e4699c74a31eff49939d7dbbde93d2a4',1,NULL,1);
INSERT INTO "messages" VALUES('msg_session_2508e1702bb5078da379f2dfa1567d8e',2,NULL,1);
INSERT INTO "messages" VALUES('msg_session_a327aeba8865d4af80f6c2397ef2cafc',3,NULL,1);
INSERT INTO "messages" VALUES('msg_session_72734185e1388371aab21c3a4531c5fa',6,NULL,1);
INSERT INTO "messages" VALUES('msg_score_72734185e1388371aab21c3a4531c5fa',6,NULL,1);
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
INSERT INTO "sessions" VALUES(1,'e4699c74a31eff49939d7dbbde93d2a4',1,0,'e4699c74a31eff49939d7dbbde93d2a4','full','fixed',1,NULL,1.79867679843098163608e+09,0,'[20, 18, 16, 11, 7, 9]',1.79867679849831628804e+09,1.79867679861832046508e+09);
INSERT INTO "sessions" VALUES(2,'2508e1702bb5078da379f2dfa1567d8e',2,0,'2508e1702bb5078da379f2dfa1567d8e','full','fixed',1,NULL,1.79867679869611811634e+09,0,'[10, 12, 16, 20, 7, 14]',1.79867679876987648012e+09,1.79867679892977404589e+09);
INSERT INTO "sessions" VALUES(3,'a327aeba8865d4af80f6c2397ef2cafc',3,0,'a327aeba8865d4af80f6c2397ef2cafc','full','fixed',1,NULL,1.79867679899625110629e+09,0,'[6, 16, 10, 9, 20, 19]',1.79867679908227562899e+09,1.79867679919315814974e+09);
INSERT INTO "sessions" VALUES(4,'3d2862efb4fad87b3528f66374f65fe3',4,0,'3d2862efb4fad87b3528f66374f65fe3','full','fixed',1,NULL,1.7986767992500722408e+09,0,NULL,NULL,NULL);
INSERT INTO "sessions" VALUES(5,'1917c51fe10717e2f2464ee1c8e63925',5,0,'1917c51fe10717e2f2464ee1c8e63925','full','fixed',1,NULL,1.79867679931560373301e+09,0,'[14, 11, 8, 19, 13, 20]',1.79867679934956598277e+09,NULL);
INSERT INTO "sessions" VALUES(6,'72734185e1388371aab21c3a4531c5fa',6,0,'72734185e1388371aab21c3a4531c5fa','full','fixed',1,NULL,1.79867680026743531227e+09,0,'[17, 9, 21, 6, 8, 18]',1.79867680033417773246e+09,1.79867680045111656183e+09);
CREATE INDEX ix_links_course ON links (course);
CREATE INDEX ix_learners_in_order ON learners (course, number);
CREATE INDEX ix_sessions_learner ON sessions (learner);
CREATE INDEX ix_messages_is_queued ON messages (is_queued);
CREATE INDEX ix_messages_session ON messages (session);
CREATE INDEX ix_lti_platforms_owner ON lti_platforms (owner);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('courses',2);
INSERT INTO "sqlite_sequence" VALUES('learners',6);
INSERT INTO "sqlite_sequence" VALUES('sessions',6);
COMMIT;
