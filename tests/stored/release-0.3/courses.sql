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
INSERT INTO "answers" VALUES(1,1,'name 0','1',0,1500,1.79868102562326908112e+09);
INSERT INTO "answers" VALUES(1,2,'name 1','0',0,1500,1.79868102574838328354e+09);
INSERT INTO "answers" VALUES(1,3,'name 11','0',1,1500,1.79868102582474446299e+09);
INSERT INTO "answers" VALUES(1,4,'name 12','0',1,1500,1.7986810258928217888e+09);
INSERT INTO "answers" VALUES(1,5,'name 16','1',1,1500,1.79868102592469692227e+09);
INSERT INTO "answers" VALUES(1,6,'name 3','0',1,1500,1.79868102593651938434e+09);
INSERT INTO "answers" VALUES(1,7,'name 14','1',1,1500,1.79868102598631739619e+09);
INSERT INTO "answers" VALUES(1,8,'name 9','1',1,1500,1.79868102603536272054e+09);
INSERT INTO "answers" VALUES(2,1,'name 0','0',0,1500,1.79868102624526286122e+09);
INSERT INTO "answers" VALUES(2,2,'name 1','1',0,1500,1.79868102640554332729e+09);
INSERT INTO "answers" VALUES(2,3,'name 11','1',1,1500,1.79868102654698753355e+09);
INSERT INTO "answers" VALUES(2,4,'name 3','1',1,1500,1798681026.6206);
INSERT INTO "answers" VALUES(2,5,'name 17','0',1,1500,1.7986810266697297096e+09);
INSERT INTO "answers" VALUES(2,6,'name 10','0',1,1500,1.79868102672068881989e+09);
INSERT INTO "answers" VALUES(2,7,'name 12','1',1,1500,1.79868102676299786569e+09);
INSERT INTO "answers" VALUES(2,8,'name 9','0',1,1500,1.79868102680309581756e+09);
INSERT INTO "answers" VALUES(3,1,'name 0','1',0,1500,1.7986810270233867168e+09);
INSERT INTO "answers" VALUES(3,2,'name 1','0',0,1500,1.79868102708752512926e+09);
INSERT INTO "answers" VALUES(3,3,'name 13','0',1,1500,1.79868102713093566897e+09);
INSERT INTO "answers" VALUES(3,4,'name 4','0',1,1500,1.79868102718360638615e+09);
INSERT INTO "answers" VALUES(3,5,'name 6','1',1,1500,1.79868102729655265806e+09);
INSERT INTO "answers" VALUES(3,6,'name 10','1',1,1500,1.79868102739716529845e+09);
INSERT INTO "answers" VALUES(3,7,'name 2','0',1,1500,1.79868102745649766915e+09);
INSERT INTO "answers" VALUES(3,8,'name 9','1',1,1500,1.79868102751733708382e+09);
INSERT INTO "answers" VALUES(4,1,'name 0','1',0,1500,1.79868102767781853673e+09);
INSERT INTO "answers" VALUES(5,1,'name 0','1',0,1500,1.79868102771862554555e+09);
INSERT INTO "answers" VALUES(5,2,'name 1','0',0,1500,1.79868102772880840301e+09);
INSERT INTO "answers" VALUES(5,3,'name 8','0',1,1500,1.79868102774487113957e+09);
INSERT INTO "answers" VALUES(5,4,'name 11','0',1,1500,1.79868102775859069826e+09);
INSERT INTO "answers" VALUES(6,1,'name 0','1',0,1500,1.79868102858357620243e+09);
INSERT INTO "answers" VALUES(6,2,'name 1','0',0,1500,1.79868102860254454617e+09);
INSERT INTO "answers" VALUES(6,3,'name 9','1',1,1500,1798681028.62298);
INSERT INTO "answers" VALUES(6,4,'name 15','1',1,1500,1.79868102866142892835e+09);
INSERT INTO "answers" VALUES(6,5,'name 13','0',1,1500,1798681028.69709);
INSERT INTO "answers" VALUES(6,6,'name 17','1',1,1500,1.79868102872459793093e+09);
INSERT INTO "answers" VALUES(6,7,'name 2','0',1,1500,1.79868102876142311099e+09);
INSERT INTO "answers" VALUES(6,8,'name 7','0',1,1500,1.7986810287956898212e+09);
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
INSERT INTO "course_messages" VALUES(1,'msg_session_1c1909123f82942ae1f73c2d1c5792dc','0bfdb193955fdd18892c2dce1da6d25a',1,'webhook',NULL,'{"course":"0bfdb193955fdd18892c2dce1da6d25a","learner":"passed","name":"Łucja","cohort":"spring","verified":true,"status":"passed","certificate":{"passed_at":"2026-12-31T01:37:06.035363Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"1c1909123f82942ae1f73c2d1c5792dc","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T01:37:06.035363Z","url":"/sessions/1c1909123f82942ae1f73c2d1c5792dc"}',1.79868102605537581446e+09,1798681070.99378,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(2,'msg_session_bfbb4ee473f185ec93c67891269fcb3c','0bfdb193955fdd18892c2dce1da6d25a',2,'webhook',NULL,'{"course":"0bfdb193955fdd18892c2dce1da6d25a","learner":"failed","name":null,"cohort":null,"verified":true,"status":"failed","certificate":null,"attempts_left":2,"summary":"They missed the mark in this exam. They hold no valid pass.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"bfbb4ee473f185ec93c67891269fcb3c","kind":"full","exam_verdict":"missed_the_mark","result":{"score":0.0,"right":0,"asked":6,"interval":[0.0,0.3903],"passed":false,"classes":{"blue":{"right":0,"asked":3,"false_alarms":3},"red":{"right":0,"asked":3,"false_alarms":3}},"practise":["blue","red"],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T01:37:06.803096Z","url":"/sessions/bfbb4ee473f185ec93c67891269fcb3c"}',1.79868102683630418777e+09,1.79868107113268041615e+09,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(3,'msg_session_382ce1e08e5fc44ddab5d75eadae06d2','0bfdb193955fdd18892c2dce1da6d25a',3,'webhook',NULL,'{"course":"0bfdb193955fdd18892c2dce1da6d25a","learner":"guest-269c4296fb2b","name":"Guest","cohort":null,"verified":false,"status":"passed","certificate":{"passed_at":"2026-12-31T01:37:07.517337Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"382ce1e08e5fc44ddab5d75eadae06d2","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T01:37:07.517337Z","url":"/sessions/382ce1e08e5fc44ddab5d75eadae06d2"}',1798681027.59301,1.79868107114128112787e+09,0.0,3,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(4,'msg_score_66d0e77af7acfd2c87f6a1e6618be0a3','0bfdb193955fdd18892c2dce1da6d25a',6,'lti-score','http://127.0.0.1:40381/columns/class-a','{"platform":{"id":"e4314c6848aab4a61d5b630aca678e15","name":null,"issuer":"http://127.0.0.1:40381","client_id":"client-1","login_url":"http://127.0.0.1:40381/authorise","token_url":"http://127.0.0.1:40381/token","token_audience":null,"keys_url":"http://127.0.0.1:40381/keys","deployment_ids":["deployment-1"]},"user_id":"learner-1","percent":100.0,"at":"2026-12-31T01:37:08.795690Z"}',1.79868102880281519884e+09,1.79868104651429224017e+09,0.0,2,'127.0.0.1: no connection could be made.');
INSERT INTO "course_messages" VALUES(5,'msg_session_09250229d0287236620221e824dc40ed','0bfdb193955fdd18892c2dce1da6d25a',6,'webhook',NULL,'{"course":"0bfdb193955fdd18892c2dce1da6d25a","learner":"lti-5f832b66aa7fa01e85f6","name":"Learner 1","cohort":"lti-102cc55b4a2d1a43d63e","verified":true,"status":"passed","certificate":{"passed_at":"2026-12-31T01:37:08.795690Z","version":1,"expires_at":null,"revoked":null},"attempts_left":2,"summary":"They met the mark in this exam. They hold a pass, from 2026-12-31.","metadata":null,"learner_metadata":null,"type":"session.finished","id":"09250229d0287236620221e824dc40ed","kind":"full","exam_verdict":"met_the_mark","result":{"score":1.0,"right":6,"asked":6,"interval":[0.6097,1.0],"passed":true,"classes":{"blue":{"right":3,"asked":3,"false_alarms":0},"red":{"right":3,"asked":3,"false_alarms":0}},"practise":[],"version":1,"attempt_returned":false},"arm":null,"finished_at":"2026-12-31T01:37:08.795690Z","url":"/sessions/09250229d0287236620221e824dc40ed"}',1.79868102880347537995e+09,1798681045.91419,0.0,2,'127.0.0.1: no connection could be made.');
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
INSERT INTO "course_versions" VALUES('0bfdb193955fdd18892c2dce1da6d25a',2,1.79868102916492247586e+09,'{"max_practice":50}','{"max_practice": 60}',NULL,NULL,NULL);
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
INSERT INTO "courses" VALUES(1,'0bfdb193955fdd18892c2dce1da6d25a','us','2aad45c31bdfaea7ec2f54b34737a313',NULL,3,'{"id":"0bfdb193955fdd18892c2dce1da6d25a","owner":"us","created_at":1798681023.3009865,"rules":{"job":"2aad45c31bdfaea7ec2f54b34737a313","guide":{"title":"草","introduction":null,"classes":{},"images":{},"marks":{}},"tutor":"fixed","feedback":"full","max_practice":50,"exam":{"size":6,"pass_mark":0.8,"class_pass_mark":null,"attempts":3,"critical":[],"valid_days":null,"review":false},"callback_url":"http://127.0.0.1:1/hook","return_url":null,"metadata":null,"study":null},"secret":"1a18c2c7a82e3ae2296624e7c2891d046ee22f477c1b539dc339bd52bc3cd9ac","body_digest":null,"status":"ready","version":2,"bank_folder":"courses/0bfdb193955fdd18892c2dce1da6d25a/bank-70acd684891df6c4","classes":["blue","red"],"questions":6,"warnings":[{"code":"attempts_repeat_images","detail":"Only 2 of the 3 attempts can use images that the learner has not seen, since the bank has only 8 exam images of ''blue''. Add images to the dataset, or run the job with a smaller ''budget'' or larger ''holdout''. You can also lower ''exam.size'' or ''exam.attempts''."}],"error":null,"pending":null,"drawing":[]}',6,3,2,0.0);
INSERT INTO "courses" VALUES(2,'1866bdee6749a3d33b6c7fd800f65fb3','us','2aad45c31bdfaea7ec2f54b34737a313',NULL,0,'{"id":"1866bdee6749a3d33b6c7fd800f65fb3","owner":"us","created_at":1798681041.4144218,"rules":{"job":"2aad45c31bdfaea7ec2f54b34737a313","guide":{"title":null,"introduction":null,"classes":{},"images":{},"marks":{}},"tutor":"adaptive","feedback":"full","max_practice":60,"exam":{"size":null,"pass_mark":0.8,"class_pass_mark":null,"attempts":3,"critical":[],"valid_days":null,"review":false},"callback_url":null,"return_url":null,"metadata":null,"study":null},"secret":"5bd796ccee16ef8c530fe53fa645e071df5d18af9010e6319e759ca6729df384","body_digest":null,"status":"preparing","version":1,"bank_folder":null,"classes":[],"questions":null,"warnings":[],"error":null,"pending":null,"drawing":[]}',0,-1,1,0.0);
CREATE TABLE difficulties (
	course TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	answers INTEGER NOT NULL, 
	made_at DOUBLE NOT NULL, 
	snapshot TEXT NOT NULL, 
	PRIMARY KEY (course), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "difficulties" VALUES('0bfdb193955fdd18892c2dce1da6d25a',2,35,1.79868104171300196647e+09,'{"format_version": 1, "ease": [1.794, 1.615, 1.593, 1.435, 1.562, 1.45, 1.263, 1.536, 1.581, 1.541, 1.317, 1.321, 1.348, 1.598, 1.499, 1.582, 1.517, 1.342, 1.594, 1.539, 1.69, 1.532, 1.237, 1.492, 1.376, 1.386, 1.332, 1.489, 1.338, 1.513, 1.445, 1.384], "asked": [6, 5, 2, 2, 1, 0, 1, 1, 0, 4, 2, 2, 2, 2, 1, 1, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], "classes": [0.187, 0.186], "confusions": []}');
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
	score DOUBLE, id_key TEXT DEFAULT '' NOT NULL, changed_at DOUBLE DEFAULT '0' NOT NULL, is_in_doubt BOOLEAN DEFAULT 0 NOT NULL, token_version INTEGER DEFAULT '0' NOT NULL, extra_attempts INTEGER DEFAULT '0' NOT NULL, revoked_at DOUBLE, renewed_at DOUBLE, expires_at DOUBLE, metadata TEXT, return_url TEXT, language TEXT, link TEXT, typed_id TEXT, return_code TEXT, revoked TEXT, refresher TEXT, 
	UNIQUE (course, id), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "learners" VALUES(1,'0bfdb193955fdd18892c2dce1da6d25a','passed','Łucja','spring',NULL,0,NULL,NULL,1.79868102549141454689e+09,'passed',1.0,'passed',1.79868102603536272054e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(2,'0bfdb193955fdd18892c2dce1da6d25a','failed',NULL,NULL,NULL,0,NULL,NULL,1.79868102613540506362e+09,'failed',0.0,'failed',1.79868102680309581756e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(3,'0bfdb193955fdd18892c2dce1da6d25a','guest-269c4296fb2b','Guest',NULL,NULL,1,NULL,NULL,1.79868102690738701824e+09,'passed',1.0,'guest-269c4296fb2b',1.79868102751733708382e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,'a563d20f85dd7bd1ef0c3606',NULL,'2485K-N5D8E',NULL,NULL);
INSERT INTO "learners" VALUES(4,'0bfdb193955fdd18892c2dce1da6d25a','practising',NULL,NULL,NULL,0,NULL,NULL,1.79868102764657163614e+09,'started',NULL,'practising',1.79868102767781853673e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(5,'0bfdb193955fdd18892c2dce1da6d25a','in_exam',NULL,NULL,NULL,0,NULL,NULL,1.79868102769433045387e+09,'started',NULL,'in_exam',1.79868102774487113957e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "learners" VALUES(6,'0bfdb193955fdd18892c2dce1da6d25a','lti-5f832b66aa7fa01e85f6','Learner 1','lti-102cc55b4a2d1a43d63e',NULL,0,NULL,NULL,1.79868102851979351042e+09,'passed',1.0,'lti-5f832b66aa7fa01e85f6',1.7986810287956898212e+09,0,0,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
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
INSERT INTO "links" VALUES('a563d20f85dd7bd1ef0c3606','0bfdb193955fdd18892c2dce1da6d25a',1.7986810253486683369e+09,1,1000,0,'learner',NULL,NULL);
CREATE TABLE lti_platforms (
	id TEXT NOT NULL, 
	owner TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	client_id TEXT NOT NULL, 
	record TEXT NOT NULL, former_deployments TEXT DEFAULT '[]' NOT NULL, is_removed BOOLEAN DEFAULT 0 NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (issuer, client_id)
);
INSERT INTO "lti_platforms" VALUES('e4314c6848aab4a61d5b630aca678e15','us','http://127.0.0.1:40381','client-1','{"id":"e4314c6848aab4a61d5b630aca678e15","name":null,"issuer":"http://127.0.0.1:40381","client_id":"client-1","login_url":"http://127.0.0.1:40381/authorise","token_url":"http://127.0.0.1:40381/token","token_audience":null,"keys_url":"http://127.0.0.1:40381/keys","deployment_ids":["deployment-1"]}','[]',0);
CREATE TABLE lti_users (
	learner INTEGER NOT NULL, 
	platform TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	line_item TEXT, return_url TEXT, 
	PRIMARY KEY (learner), 
	FOREIGN KEY(learner) REFERENCES learners (number) ON DELETE CASCADE, 
	FOREIGN KEY(platform) REFERENCES lti_platforms (id) ON DELETE CASCADE
);
INSERT INTO "lti_users" VALUES(6,'e4314c6848aab4a61d5b630aca678e15','learner-1','http://127.0.0.1:40381/columns/class-a',NULL);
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
INSERT INTO "sessions" VALUES(1,'1c1909123f82942ae1f73c2d1c5792dc',1,'full','fixed',1,NULL,1.79868102552160763745e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[11,12,16,3,14,9]}',1.79868102603536272054e+09,1,1.79868102603536272054e+09,NULL,'passed',NULL,1,639853364);
INSERT INTO "sessions" VALUES(2,'bfbb4ee473f185ec93c67891269fcb3c',2,'full','fixed',1,NULL,1.79868102615510964395e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[11,3,17,10,12,9]}',1.79868102680309581756e+09,1,1.79868102680309581756e+09,NULL,'failed',NULL,1,848734687);
INSERT INTO "sessions" VALUES(3,'382ce1e08e5fc44ddab5d75eadae06d2',3,'full','fixed',1,NULL,1.79868102694376611706e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[13,4,6,10,2,9]}',1.79868102751733708382e+09,1,1.79868102751733708382e+09,NULL,'passed',NULL,1,1181457280);
INSERT INTO "sessions" VALUES(4,'d856a4ce2e3d03adeb20bbb853ec01af',4,'full','fixed',1,NULL,1.79868102764745950699e+09,NULL,NULL,1,1.79868102767781853673e+09,'name 1',NULL,NULL,NULL,NULL);
INSERT INTO "sessions" VALUES(5,'384650984025f0626dff4f44a40c9e83',5,'full','fixed',1,NULL,1.79868102769508171083e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[8,11,5,14,3,17]}',NULL,1,1.79868102775859069826e+09,'name 5',NULL,NULL,1,NULL);
INSERT INTO "sessions" VALUES(6,'09250229d0287236620221e824dc40ed',6,'full','fixed',1,NULL,1.79868102853699159625e+09,'{"pass_mark":0.8,"class_pass_mark":null,"critical":[],"valid_days":null,"images":[9,15,13,17,2,7]}',1.7986810287956898212e+09,1,1.7986810287956898212e+09,NULL,'passed',NULL,1,1582756700);
CREATE TABLE waiting_courses (
	course TEXT NOT NULL, 
	PRIMARY KEY (course), 
	FOREIGN KEY(course) REFERENCES courses (id) ON DELETE CASCADE
);
INSERT INTO "waiting_courses" VALUES('1866bdee6749a3d33b6c7fd800f65fb3');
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
CREATE INDEX ix_course_messages_waiting ON course_messages (course, due_at);
CREATE INDEX ix_course_messages_learner ON course_messages (learner);
CREATE INDEX ix_course_messages_due_at ON course_messages (due_at);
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
