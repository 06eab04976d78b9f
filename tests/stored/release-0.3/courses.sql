BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('7');
CREATE TABLE "answers" (
	session INTEGER NOT NULL, 
	step INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	choice TEXT NOT NULL, 
	is_exam BOOLEAN NOT NULL, 
	milliseconds INTEGER, 
	answered_at DOUBLE NOT NULL, 
	PRIMARY KEY (session, step), 
	FOREIGN KEY(session) REFERENCES sessions (number) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "answers" VALUES(1,1,'name 0','1',0,1500,1.79868778446225857734e+09);
INSERT INTO "answers" VALUES(1,2,'name 1','0',0,1500,1.79868778449053621287e+09);
INSERT INTO "answers" VALUES(1,3,'name 8','0',1,1500,1.79868778453642654416e+09);
INSERT INTO "answers" VALUES(1,4,'name 16','1',1,1500,1.79868778456455469128e+09);
INSERT INTO "answers" VALUES(1,5,'name 11','0',1,1500,1.79868778458312535278e+09);
INSERT INTO "answers" VALUES(1,6,'name 17','1',1,1500,1.798687784595246315e+09);
INSERT INTO "answers" VALUES(1,7,'name 14','1',1,1500,1.7986877846182670593e+09);
INSERT INTO "answers" VALUES(1,8,'name 12','0',1,1500,1.7986877846322507858e+09);
INSERT INTO "answers" VALUES(2,1,'name 0','0',0,1500,1.79868778474979734423e+09);
INSERT INTO "answers" VALUES(2,2,'name 1','1',0,1500,1.79868778477405524256e+09);
INSERT INTO "answers" VALUES(2,3,'name 2','1',1,1500,1.7986877848069052696e+09);
INSERT INTO "answers" VALUES(2,4,'name 5','0',1,1500,1.79868778483315277095e+09);
INSERT INTO "answers" VALUES(2,5,'name 4','1',1,1500,1.79868778484309959414e+09);
INSERT INTO "answers" VALUES(2,6,'name 11','1',1,1500,1.79868778486626267436e+09);
INSERT INTO "answers" VALUES(2,7,'name 17','0',1,1500,1.79868778488324904444e+09);
INSERT INTO "answers" VALUES(2,8,'name 10','0',1,1500,1.79868778491242575648e+09);
INSERT INTO "answers" VALUES(3,1,'name 0','1',0,1500,1.79868778498800778388e+09);
INSERT INTO "answers" VALUES(3,2,'name 1','0',0,1500,1.79868778502330279355e+09);
INSERT INTO "answers" VALUES(3,3,'name 9','1',1,1500,1.79868778504146409032e+09);
INSERT INTO "answers" VALUES(3,4,'name 17','1',1,1500,1.79868778506312966339e+09);
INSERT INTO "answers" VALUES(3,5,'name 4','0',1,1500,1.79868778516928791997e+09);
INSERT INTO "answers" VALUES(3,6,'name 7','0',1,1500,1.79868778518841767309e+09);
INSERT INTO "answers" VALUES(3,7,'name 2','0',1,1500,1.79868778522324180603e+09);
INSERT INTO "answers" VALUES(3,8,'name 10','1',1,1500,1.79868778523730731009e+09);
INSERT INTO "answers" VALUES(4,1,'name 0','1',0,1500,1.79868778529744172091e+09);
INSERT INTO "answers" VALUES(5,1,'name 0','1',0,1500,1798687785.36942);
INSERT INTO "answers" VALUES(5,2,'name 1','0',0,1500,1.79868778540447664263e+09);
INSERT INTO "answers" VALUES(5,3,'name 14','1',1,1500,1.79868778543352556224e+09);
INSERT INTO "answers" VALUES(5,4,'name 15','1',1,1500,1.79868778545025300979e+09);
INSERT INTO "answers" VALUES(6,1,'name 0','1',0,1500,1798687785.94871);
INSERT INTO "answers" VALUES(6,2,'name 1','0',0,1500,1.79868778597654247288e+09);
INSERT INTO "answers" VALUES(6,3,'name 14','1',1,1500,1.79868778599643182759e+09);
INSERT INTO "answers" VALUES(6,4,'name 3','0',1,1500,1.79868778601077151293e+09);
INSERT INTO "answers" VALUES(6,5,'name 8','0',1,1500,1.79868778601960086827e+09);
INSERT INTO "answers" VALUES(6,6,'name 16','1',1,1500,1.7986877860272352695e+09);
INSERT INTO "answers" VALUES(6,7,'name 9','1',1,1500,1.79868778603368449208e+09);
INSERT INTO "answers" VALUES(6,8,'name 7','0',1,1500,1.79868778604437065129e+09);
CREATE TABLE checks (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	course TEXT NOT NULL, 
	id TEXT NOT NULL, 
	learner INTEGER NOT NULL, 
	label INTEGER NOT NULL, 
	answer INTEGER, 
	at DOUBLE NOT NULL, 
	image INTEGER, 
	project TEXT, 
	task BIGINT, 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE, 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
CREATE TABLE course_messages (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	course TEXT NOT NULL, 
	learner INTEGER, 
	kind TEXT NOT NULL, 
	url TEXT, 
	body TEXT, 
	created_at DOUBLE NOT NULL, 
	due_at DOUBLE, 
	taken_until DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	error TEXT, 
	UNIQUE (id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE, 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
INSERT INTO "course_messages" VALUES(1,'msg_session_823217cb094efc5f3991821c734e933c','bdb5a0311a05f1dfebf579e98a83b2d3',1,'webhook',NULL,'{"course":"bdb5a0311a05f1dfebf579e98a83b2d3","learner":"passed","name":"Łucja","cohort":"spring","verified":true,"status":"passed","certificate":{"passed_at":"2026-12-31T03:29:44.632251Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"823217cb094efc5f3991821c734e933c","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T03:29:44.632251Z","url":"/sessions/823217cb094efc5f3991821c734e933c"}',1.79868778464983773233e+09,1.79868782551606702811e+09,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(2,'msg_session_34fc53698bee9c5ff26bf057bc849e80','bdb5a0311a05f1dfebf579e98a83b2d3',2,'webhook',NULL,'{"course":"bdb5a0311a05f1dfebf579e98a83b2d3","learner":"failed","name":null,"cohort":null,"verified":true,"status":"failed","certificate":null,"attempts_left":2,"summary":"They missed the mark in this exam. They hold no valid pass.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"34fc53698bee9c5ff26bf057bc849e80","kind":"full","exam_verdict":"missed_the_mark","result":{"score":0.0,"right":0,"asked":6,"interval":[0.0,0.3903],"passed":false,"classes":{"blue":{"right":0,"asked":3,"false_alarms":3},"red":{"right":0,"asked":3,"false_alarms":3}},"practise":["blue","red"],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T03:29:44.912426Z","url":"/sessions/34fc53698bee9c5ff26bf057bc849e80"}',1.79868778491486763955e+09,1.79868782548851323128e+09,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(3,'msg_session_51284dc91673219758945fe624562fcf','bdb5a0311a05f1dfebf579e98a83b2d3',3,'webhook',NULL,'{"course":"bdb5a0311a05f1dfebf579e98a83b2d3","learner":"guest-b7bf7a22ddf3","name":"Guest","cohort":null,"verified":false,"status":"passed","certificate":{"passed_at":"2026-12-31T03:29:45.237307Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"51284dc91673219758945fe624562fcf","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T03:29:45.237307Z","url":"/sessions/51284dc91673219758945fe624562fcf"}',1.79868778523961830133e+09,1.79868782556325125694e+09,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(4,'msg_score_854c98341eafc3baa21a1be6e98db8f2','bdb5a0311a05f1dfebf579e98a83b2d3',6,'lti-score','http://127.0.0.1:45221/columns/class-a','{"platform":{"id":"6c18961e74f9f798c6c021b3bb44e74a","name":null,"issuer":"http://127.0.0.1:45221","client_id":"client-1","login_url":"http://127.0.0.1:45221/authorise","token_url":"http://127.0.0.1:45221/token","token_audience":null,"keys_url":"http://127.0.0.1:45221/keys","deployment_ids":["deployment-1"]},"user_id":"learner-1","percent":100.0,"at":"2026-12-31T03:29:46.044371Z"}',1.79868778604727864263e+09,1.79868780076932334899e+09,0.0,2,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(5,'msg_session_f3b45a9c7853f82392b090da7b35c2c4','bdb5a0311a05f1dfebf579e98a83b2d3',6,'webhook',NULL,'{"course":"bdb5a0311a05f1dfebf579e98a83b2d3","learner":"lti-87fb5be7b80ad4385c6e","name":"Learner 1","cohort":"lti-aa9e72c24fd08eb9eb28","verified":true,"status":"passed","certificate":{"passed_at":"2026-12-31T03:29:46.044371Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"f3b45a9c7853f82392b090da7b35c2c4","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T03:29:46.044371Z","url":"/sessions/f3b45a9c7853f82392b090da7b35c2c4"}',1.79868778604784202573e+09,1.79868780048298263548e+09,0.0,2,'127.0.0.1: no connection could be made.');
CREATE TABLE course_versions (
	course TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	changes TEXT NOT NULL, 
	"before" TEXT NOT NULL, 
	job TEXT, 
	key_digest TEXT, 
	body_digest TEXT, 
	PRIMARY KEY (course, version), 
	UNIQUE (course, key_digest), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "course_versions" VALUES('bdb5a0311a05f1dfebf579e98a83b2d3',2,1.7986877863368153572e+09,'{"max_practice":50}','{"max_practice": 60}',NULL,NULL,NULL);
CREATE TABLE courses (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	job TEXT NOT NULL, 
	key_digest TEXT, 
	revision INTEGER NOT NULL, 
	record TEXT NOT NULL, 
	enrolled INTEGER NOT NULL, graded_revision INTEGER DEFAULT '-1' NOT NULL, graded_version INTEGER DEFAULT '0' NOT NULL, grading_until DOUBLE DEFAULT '0' NOT NULL, 
	UNIQUE (owner, key_digest), 
	UNIQUE (id)
);
INSERT INTO "courses" VALUES(1,'bdb5a0311a05f1dfebf579e98a83b2d3','us','3714b8931eb194010b4cd24188711242',NULL,3,'{"id":"bdb5a0311a05f1dfebf579e98a83b2d3","owner":"us","created_at":1798687782.881608,"rules":{"job":"3714b8931eb194010b4cd24188711242","guide":{"title":"草","introduction":null,"classes":{},"images":{},"marks":{}},"tutor":"fixed","feedback":"full","max_practice":50,"exam":{"size":6,"pass_mark":0.8,"class_pass_mark":null,"attempts":3,"critical":[],"valid_days":null,"review":false},"callback_url":"http://127.0.0.1:1/hook","return_url":null,"metadata":null,"study":null},"secret":"b1880e178a4cb0707b2e5fd89ba94d4599ba4677f9c11aee8f91573b21612da4","body_digest":null,"status":"ready","version":2,"bank_folder":"courses/bdb5a0311a05f1dfebf579e98a83b2d3/bank-0a0b5fe35b2a25c8","classes":["blue","red"],"questions":6,"warnings":[{"code":"attempts_repeat_images","detail":"Only 2 of the 3 attempts can use images that the learner has not seen, since the bank has only 8 exam images of ''blue''. Add images to the dataset, or run the job with a smaller ''budget'' or larger ''holdout''. You can also lower ''exam.size'' or ''exam.attempts''."}],"error":null,"pending":null,"drawing":[]}',6,3,2,0.0);
INSERT INTO "courses" VALUES(2,'b00a400cfea4f5509647b91580a07720','us','3714b8931eb194010b4cd24188711242',NULL,0,'{"id":"b00a400cfea4f5509647b91580a07720","owner":"us","created_at":1798687795.7474113,"rules":{"job":"3714b8931eb194010b4cd24188711242","guide":{"title":null,"introduction":null,"classes":{},"images":{},"marks":{}},"tutor":"adaptive","feedback":"full","max_practice":60,"exam":{"size":null,"pass_mark":0.8,"class_pass_mark":null,"attempts":3,"critical":[],"valid_days":null,"review":false},"callback_url":null,"return_url":null,"metadata":null,"study":null},"secret":"b228995f0e34ff05d84989bec2e715b18b114a22d1184250cc1e8a708bd4d0b2","body_digest":null,"status":"preparing","version":1,"bank_folder":null,"classes":[],"questions":null,"warnings":[],"error":null,"pending":null,"drawing":[]}',0,-1,1,0.0);
CREATE TABLE difficulties (
	course TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	answers INTEGER NOT NULL, 
	made_at DOUBLE NOT NULL, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (course), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "difficulties" VALUES('bdb5a0311a05f1dfebf579e98a83b2d3',2,35,1.79868779586924576758e+09,'{"format_version": 1, "ease": [1.792, 1.611, 1.395, 1.583, 1.404, 1.299, 1.204, 1.571, 1.654, 1.654, 1.311, 1.315, 1.486, 1.508, 1.54, 1.536, 1.557, 1.379, 1.532, 1.588, 1.686, 1.529, 1.23, 1.489, 1.372, 1.38, 1.328, 1.482, 1.331, 1.51, 1.442, 1.377], "asked": [6, 5, 2, 1, 2, 1, 0, 2, 2, 2, 2, 2, 1, 0, 2, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "classes": [0.188, 0.187], "confusions": []}');
CREATE TABLE gold_tasks (
	course TEXT NOT NULL, 
	project TEXT NOT NULL, 
	task BIGINT NOT NULL, 
	image INTEGER NOT NULL, 
	PRIMARY KEY (course, project, task), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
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
	score DOUBLE, id_key TEXT DEFAULT '' NOT NULL, changed_at DOUBLE DEFAULT '0' NOT NULL, is_in_doubt BOOLEAN DEFAULT 0 NOT NULL, token_version INTEGER DEFAULT '0' NOT NULL, extra_attempts INTEGER DEFAULT '0' NOT NULL, revoked_at DOUBLE, revoked_before DOUBLE, renewed_at DOUBLE, expires_at DOUBLE, metadata TEXT, return_url TEXT, language TEXT, link TEXT, typed_id TEXT, return_code TEXT, revoked TEXT, refresher TEXT, 
	UNIQUE (course, id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "learners" VALUES(1,'bdb5a0311a05f1dfebf579e98a83b2d3','passed','Łucja','spring',NULL,0,NULL,NULL,1.79868778434766101838e+09,'passed',1.0,'passed',1.7986877846322507858e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(2,'bdb5a0311a05f1dfebf579e98a83b2d3','failed',NULL,NULL,NULL,0,NULL,NULL,1.79868778468381333357e+09,'failed',0.0,'failed',1.79868778491242575648e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(3,'bdb5a0311a05f1dfebf579e98a83b2d3','guest-b7bf7a22ddf3','Guest',NULL,NULL,1,NULL,NULL,1.7986877849473683834e+09,'passed',1.0,'guest-b7bf7a22ddf3',1.79868778523730731009e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'e7a24c3f7680b46593ff6c3c',NULL,'PYEZU-F52U7',NULL,NULL);
INSERT INTO "learners" VALUES(4,'bdb5a0311a05f1dfebf579e98a83b2d3','practising',NULL,NULL,NULL,0,NULL,NULL,1.79868778527416491508e+09,'started',NULL,'practising',1.79868778529744172091e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(5,'bdb5a0311a05f1dfebf579e98a83b2d3','in_exam',NULL,NULL,NULL,0,NULL,NULL,1.79868778532455277441e+09,'started',NULL,'in_exam',1.79868778543352556224e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(6,'bdb5a0311a05f1dfebf579e98a83b2d3','lti-87fb5be7b80ad4385c6e','Learner 1','lti-aa9e72c24fd08eb9eb28',NULL,0,NULL,NULL,1.79868778592127656935e+09,'passed',1.0,'lti-87fb5be7b80ad4385c6e',1.79868778604437065129e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE links (
	id TEXT NOT NULL, 
	course TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	learners INTEGER NOT NULL, 
	max_learners INTEGER NOT NULL, 
	is_revoked BOOLEAN NOT NULL, role TEXT DEFAULT 'learner' NOT NULL, cohort TEXT, language TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('e7a24c3f7680b46593ff6c3c','bdb5a0311a05f1dfebf579e98a83b2d3',1.79868778427327156068e+09,1,1000,0,'learner',NULL,NULL);
CREATE TABLE lti_platforms (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	client_id TEXT NOT NULL, 
	record TEXT NOT NULL, former_deployments TEXT DEFAULT '[]' NOT NULL, is_removed BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (issuer, client_id)
);
INSERT INTO "lti_platforms" VALUES('6c18961e74f9f798c6c021b3bb44e74a','us','http://127.0.0.1:45221','client-1','{"id":"6c18961e74f9f798c6c021b3bb44e74a","name":null,"issuer":"http://127.0.0.1:45221","client_id":"client-1","login_url":"http://127.0.0.1:45221/authorise","token_url":"http://127.0.0.1:45221/token","token_audience":null,"keys_url":"http://127.0.0.1:45221/keys","deployment_ids":["deployment-1"]}','[]',0);
CREATE TABLE lti_users (
	learner INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	line_item TEXT, return_url TEXT, 
	PRIMARY KEY (learner), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE, 
	FOREIGN KEY(platform) REFERENCES lti_platforms (id) ON DELETE CASCADE
);
INSERT INTO "lti_users" VALUES(6,'6c18961e74f9f798c6c021b3bb44e74a','learner-1','http://127.0.0.1:45221/columns/class-a',NULL);
CREATE TABLE recoveries (
	learner INTEGER NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (learner), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
CREATE TABLE regrades (
	learner INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	outcome TEXT NOT NULL, 
	PRIMARY KEY (learner, version, outcome), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
CREATE TABLE removals (
	course TEXT NOT NULL, 
	due_at DOUBLE NOT NULL, 
	PRIMARY KEY (course)
);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE sessions (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id TEXT NOT NULL, 
	learner INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	tutor TEXT NOT NULL, 
	tutor_version INTEGER NOT NULL, 
	body_digest TEXT, 
	started_at DOUBLE NOT NULL, 
	exam TEXT, 
	finished_at DOUBLE, is_first BOOLEAN DEFAULT 0 NOT NULL, changed_at DOUBLE DEFAULT '0' NOT NULL, question TEXT, verdict TEXT, more INTEGER, version INTEGER, marks_digest INTEGER, 
	UNIQUE (id), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES(1,'823217cb094efc5f3991821c734e933c',1,'full','fixed',1,NULL,1.79868778435951018335e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[8,16,11,17,14,12]}',1.7986877846322507858e+09,1,1.7986877846322507858e+09,NULL,'passed',NULL,1,1194463938);
INSERT INTO "sessions" VALUES(2,'34fc53698bee9c5ff26bf057bc849e80',2,'full','fixed',1,NULL,1.79868778470228767398e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[2,5,4,11,17,10]}',1.79868778491242575648e+09,1,1.79868778491242575648e+09,NULL,'failed',NULL,1,419468220);
INSERT INTO "sessions" VALUES(3,'51284dc91673219758945fe624562fcf',3,'full','fixed',1,NULL,1.79868778495312094684e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[9,17,4,7,2,10]}',1.79868778523730731009e+09,1,1.79868778523730731009e+09,NULL,'passed',NULL,1,1633061816);
INSERT INTO "sessions" VALUES(4,'32431ff0bab6dcda0995453497031804',4,'full','fixed',1,NULL,1.79868778527509427071e+09,NULL,NULL,1,1.79868778529744172091e+09,'name 1',NULL,NULL,NULL,NULL);
INSERT INTO "sessions" VALUES(5,'a0a6c6caeaf86ee1a59132fccd9663af',5,'full','fixed',1,NULL,1.79868778532540750502e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[14,15,8,3,6,12]}',NULL,1,1.79868778545025300979e+09,'name 8',NULL,NULL,1,NULL);
INSERT INTO "sessions" VALUES(6,'f3b45a9c7853f82392b090da7b35c2c4',6,'full','fixed',1,NULL,1798687785.92518,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[14,3,8,16,9,7]}',1.79868778604437065129e+09,1,1.79868778604437065129e+09,NULL,'passed',NULL,1,253931587);
CREATE TABLE waiting_courses (
	course TEXT NOT NULL, 
	PRIMARY KEY (course), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "waiting_courses" VALUES('b00a400cfea4f5509647b91580a07720');
CREATE TABLE watches (
	course TEXT NOT NULL, 
	project TEXT NOT NULL, 
	id TEXT NOT NULL, 
	token TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	title TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	read_until DOUBLE NOT NULL, 
	due_at DOUBLE NOT NULL, 
	last_success_at DOUBLE, 
	last_error TEXT, 
	PRIMARY KEY (course, project), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
CREATE INDEX ix_links_course ON links (course);
CREATE INDEX ix_learners_in_order ON learners (course, number);
CREATE INDEX ix_sessions_learner ON sessions (learner);
CREATE INDEX ix_lti_platforms_owner ON lti_platforms (owner);
CREATE INDEX ix_learners_by_key ON learners (course, id_key);
CREATE INDEX ix_learners_return_code ON learners (return_code);
CREATE INDEX ix_learners_expires_at ON learners (expires_at);
CREATE INDEX ix_course_messages_due_at ON course_messages (due_at);
CREATE INDEX ix_course_messages_learner ON course_messages (learner);
CREATE INDEX ix_course_messages_waiting ON course_messages (course, due_at);
CREATE INDEX ix_course_versions_job ON course_versions (job);
CREATE UNIQUE INDEX ix_checks_by_id ON checks (course, id);
CREATE INDEX ix_checks_in_order ON checks (learner, at);
CREATE INDEX ix_checks_by_task ON checks (course, project, task);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('courses',2);
INSERT INTO "sqlite_sequence" VALUES('learners',6);
INSERT INTO "sqlite_sequence" VALUES('sessions',6);
INSERT INTO "sqlite_sequence" VALUES('course_messages',5);
COMMIT;
