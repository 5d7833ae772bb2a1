BEGIN TRANSACTION;
CREATE TABLE accounts (
	member_id VARCHAR NOT NULL, 
	claimed_at DATETIME NOT NULL, 
	helped_by VARCHAR, 
	requires_passkey BOOLEAN NOT NULL, 
	operator_signed_in_at DATETIME, 
	CONSTRAINT pk_accounts PRIMARY KEY (member_id), 
	CONSTRAINT fk_accounts_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "accounts" VALUES('mem_example_priya','2026-12-25 13:05:40.237224',NULL,0,'2026-12-25 13:05:40.269773');
INSERT INTO "accounts" VALUES('mem_example_sam','2026-12-25 13:05:42.855256',NULL,0,'2026-12-25 13:05:42.860065');
INSERT INTO "accounts" VALUES('mem_example_maya','2026-12-25 13:05:45.713226',NULL,0,'2026-12-25 13:05:45.724633');
INSERT INTO "accounts" VALUES('mem_example_nora','2026-12-25 13:05:46.874012',NULL,0,'2026-12-25 13:05:46.875916');
INSERT INTO "accounts" VALUES('mem_example_ruth','2026-12-25 13:05:48.237425',NULL,0,'2026-12-25 13:05:48.244457');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE alerts (
	id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	day DATE NOT NULL, 
	due_at DATETIME NOT NULL, 
	downtime BOOLEAN NOT NULL, 
	recipient_ids JSON NOT NULL, 
	on_it VARCHAR, 
	closed_at DATETIME, 
	CONSTRAINT pk_alerts PRIMARY KEY (id), 
	CONSTRAINT fk_alerts_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_alerts_author_id_day UNIQUE (author_id, day)
);
CREATE TABLE alexa_users (
	user_id VARCHAR NOT NULL, 
	person_id VARCHAR NOT NULL, 
	assistant_id VARCHAR, 
	link_changed_at DATETIME, 
	wants_light BOOLEAN NOT NULL, 
	light_changed_at DATETIME, 
	destination_id VARCHAR, 
	CONSTRAINT pk_alexa_users PRIMARY KEY (user_id, person_id), 
	CONSTRAINT fk_alexa_users_assistant_id FOREIGN KEY(assistant_id) REFERENCES assistants (id) ON DELETE SET NULL, 
	CONSTRAINT fk_alexa_users_destination_id FOREIGN KEY(destination_id) REFERENCES destinations (id) ON DELETE SET NULL
);
CREATE TABLE assistants (
	id VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	channel VARCHAR NOT NULL, 
	scopes JSON NOT NULL, 
	audience VARCHAR, 
	client_id VARCHAR, 
	via_operator BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_used_at DATETIME, 
	CONSTRAINT pk_assistants PRIMARY KEY (id), 
	CONSTRAINT fk_assistants_client_id FOREIGN KEY(client_id) REFERENCES oauth_clients (id) ON DELETE CASCADE, 
	CONSTRAINT fk_assistants_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "assistants" VALUES('ast_967cc20b2d4795b0','mem_example_priya','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:39.045174','2026-12-25 13:05:39.045174');
INSERT INTO "assistants" VALUES('ast_56aa5b028b4d3305','mem_example_sam','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:43.935394','2026-12-25 13:05:43.935394');
INSERT INTO "assistants" VALUES('ast_dbc0b43d80f89a2a','mem_example_maya','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:45.435522','2026-12-25 13:05:45.435522');
INSERT INTO "assistants" VALUES('ast_e14c80da4ea847c1','mem_example_nora','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:46.375946','2026-12-25 13:05:46.375946');
INSERT INTO "assistants" VALUES('ast_4d2df75ac46f4d15','mem_example_ruth','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:47.903294','2026-12-25 13:05:47.903294');
INSERT INTO "assistants" VALUES('ast_07dc7f134e15ba36','mem_example_eli','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:50.711434','2026-12-25 13:05:50.711434');
INSERT INTO "assistants" VALUES('ast_52c0c9d382c5db14','mem_example_arun','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2026-12-25 13:05:51.087423','2026-12-25 13:05:51.087423');
CREATE TABLE check_ins (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	words VARCHAR, 
	confidential BOOLEAN NOT NULL, 
	CONSTRAINT fk_check_ins_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_check_ins_id UNIQUE (id)
);
INSERT INTO "check_ins" VALUES(1,'chk_2b507118bcfe49b1','mem_example_ruth','2027-03-08 20:00:00.000000','feeling good today',0);
CREATE TABLE contacts (
	id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	email VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	consent VARCHAR NOT NULL, 
	removed BOOLEAN NOT NULL, 
	CONSTRAINT pk_contacts PRIMARY KEY (id), 
	CONSTRAINT fk_contacts_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_contacts_author_id_email UNIQUE (author_id, email)
);
INSERT INTO "contacts" VALUES('con_ac50089dfc101c77','mem_example_ruth','Jean','jean@example.test','America/New_York','invited',0);
CREATE TABLE deliveries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	message_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	email VARCHAR, 
	destination_id VARCHAR, 
	state VARCHAR NOT NULL, 
	reason VARCHAR, 
	failures INTEGER NOT NULL, 
	failing_since DATETIME, 
	sent_at DATETIME, 
	CONSTRAINT fk_deliveries_destination_id FOREIGN KEY(destination_id) REFERENCES destinations (id) ON DELETE SET NULL, 
	CONSTRAINT fk_deliveries_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE
);
INSERT INTO "deliveries" VALUES(1,'msg_feb0388d9a63eff9','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(2,'msg_f9593dd8e434c5b8','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(3,'msg_5346b2ddf1ba6470','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(4,'msg_5bf35aa624bf2aef','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(5,'msg_381eb4805174e0cc','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(6,'msg_3e578c8234b8bde5','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(7,'msg_5e59ddb36838cba4','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(8,'msg_f1faf5987b51f47b','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(9,'msg_a4027bac59151f42','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(10,'msg_f507781728a9b893','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(11,'msg_b6ebda621a1cafcc','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(12,'msg_b167b94e9376b671','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(13,'msg_51000bba367cc95a','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(14,'msg_fd648b0533347dab','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(15,'msg_5ea9a1a8ca7830e7','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(16,'msg_e3962a1646aa10ec','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
CREATE TABLE delivery_preferences (
	recipient_id VARCHAR NOT NULL, 
	quiet_from TIME, 
	quiet_until TIME, 
	urgent_breaks_quiet BOOLEAN NOT NULL, 
	by_email BOOLEAN NOT NULL, 
	CONSTRAINT pk_delivery_preferences PRIMARY KEY (recipient_id)
);
CREATE TABLE destinations (
	id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	device_id VARCHAR, 
	sealed_address VARCHAR NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_sent_at DATETIME, 
	problem VARCHAR, 
	stopped BOOLEAN NOT NULL, 
	CONSTRAINT pk_destinations PRIMARY KEY (id), 
	CONSTRAINT fk_destinations_device_id FOREIGN KEY(device_id) REFERENCES devices (id) ON DELETE CASCADE, 
	CONSTRAINT uq_destinations_kind_fingerprint UNIQUE (kind, fingerprint)
);
CREATE TABLE devices (
	id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	label VARCHAR NOT NULL, 
	method VARCHAR NOT NULL, 
	via_operator BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_seen_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_devices PRIMARY KEY (id), 
	CONSTRAINT fk_devices_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_devices_hash UNIQUE (hash)
);
INSERT INTO "devices" VALUES('dev_7bcc22221204992b','1efeeda625cd3d45d5997a0a4ec4eeb9079e71f7ca9ba9081841b19bc7de23e3','mem_example_priya','A browser','operator',1,'2026-12-25 13:05:40.269773','2026-12-25 13:05:40.269773','2027-01-01 13:05:40.269773');
INSERT INTO "devices" VALUES('dev_4f62117af3f99e69','23bbca9bc210ab221c40620adb5faa49266af55ea14918fb039f91f95018eb5d','mem_example_sam','A browser','operator',1,'2026-12-25 13:05:42.860065','2026-12-25 13:05:42.860065','2027-01-01 13:05:42.860065');
INSERT INTO "devices" VALUES('dev_c6c9098c50dac93d','7327100bb7fb3f27edeb370fd3e7c6fc2cf12b86320e62d57fa5cc0618f83381','mem_example_maya','A browser','operator',1,'2026-12-25 13:05:45.724633','2026-12-25 13:05:45.724633','2027-01-01 13:05:45.724633');
INSERT INTO "devices" VALUES('dev_27a011c3f98a7c77','a7be4b3a22527963812f65063ac88748bddd6cdd30306f506c7a180304adff20','mem_example_nora','A browser','operator',1,'2026-12-25 13:05:46.875916','2026-12-25 13:05:46.875916','2027-01-01 13:05:46.875916');
INSERT INTO "devices" VALUES('dev_79940c78fc918ad9','1ec5b4a3ea019f4ff9ae66a657fc7d599f12033cc4373b45816d4f2804146ab8','mem_example_ruth','A browser','operator',1,'2026-12-25 13:05:48.244457','2026-12-25 13:05:48.244457','2027-01-01 13:05:48.244457');
CREATE TABLE disclosures (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	author_id VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	recipient_name VARCHAR NOT NULL, 
	about VARCHAR NOT NULL, 
	saying VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	standing BOOLEAN NOT NULL, 
	at DATETIME NOT NULL, 
	message_id VARCHAR, 
	withdrawn BOOLEAN NOT NULL, 
	CONSTRAINT fk_disclosures_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "disclosures" VALUES(1,'mem_example_ruth','mem_example_sarah','Sarah','note_a011f0c8a5555b55','message','The roses are out.',0,'2027-03-08 20:00:00.000000','msg_e3962a1646aa10ec',0);
CREATE TABLE events (
	sequence INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	kind VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	about VARCHAR, 
	actor_id VARCHAR, 
	channel VARCHAR NOT NULL, 
	assistant_name VARCHAR, 
	via_operator BOOLEAN NOT NULL, 
	refusal_code VARCHAR, 
	shared BOOLEAN NOT NULL, 
	readers VARCHAR NOT NULL, 
	CONSTRAINT fk_events_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT uq_events_id UNIQUE (id)
);
INSERT INTO "events" VALUES(1,'ev_a0f020a97563e855','hh_example2','2027-03-08 20:00:00.000000','places_changed','Maya added the place “clinic”.','place_de7fc1b3950516f2','mem_example_maya','system',NULL,0,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(2,'ev_bc899abd7b3f1e00','hh_example2','2027-03-08 20:00:00.000000','task_added','Maya added “take Mum to the clinic” on Thursday 11 March at 10:00 am.','task_53310e29596b3276','mem_example_maya','system',NULL,0,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(3,'ev_0636c4527e4114e9','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: ask Sam: “post the M&S <3 parcel”. Nothing has been sent.','ho_6d428f068a7af5aa','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(4,'ev_87284501289c3b7c','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Sam: “post the M&S <3 parcel”.','ho_6d428f068a7af5aa','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(5,'ev_32c6e34db995027f','hh_example1','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_6d428f068a7af5aa','mem_example_priya','mcp','Test assistant',0,'approval_required',0,'mem_example_priya');
INSERT INTO "events" VALUES(6,'ev_c18319001d1d0d89','hh_example1','2027-03-08 20:00:00.000000','signed_in','Priya signed in through the operator''s link (A browser).',NULL,'mem_example_priya','page',NULL,1,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(7,'ev_7d8fff2ff8666466','hh_example1','2027-03-08 20:00:00.000000','approved','Priya approved: ask Sam: “post the M&S <3 parcel”.','ho_6d428f068a7af5aa','mem_example_priya','page',NULL,1,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(8,'ev_554598a395055688','hh_example1','2027-03-08 20:00:00.000000','invited','Priya asked Sam: “post the M&S <3 parcel”.','ho_6d428f068a7af5aa','mem_example_priya','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(9,'ev_b85438c0384c0563','hh_example1','2027-03-08 20:00:00.000000','signed_in','Sam signed in through the operator''s link (A browser).',NULL,'mem_example_sam','page',NULL,1,NULL,0,'mem_example_sam');
INSERT INTO "events" VALUES(10,'ev_43d932fc0b183d4f','hh_example1','2027-03-08 20:00:00.000000','opened','Sam opened the request.','ho_6d428f068a7af5aa','mem_example_sam','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(11,'ev_c284c311a76b1719','hh_example1','2027-03-08 20:00:00.000000','accepted','Sam accepted “post the M&S <3 parcel”, and now owns it.','ho_6d428f068a7af5aa','mem_example_sam','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(12,'ev_7246019de07be773','hh_example1','2027-03-08 20:00:00.000000','report','Sam reported “post the M&S <3 parcel” done.','ho_6d428f068a7af5aa','mem_example_sam','mcp','Test assistant',0,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(13,'ev_f27c1a833dc8da08','hh_example1','2027-03-08 20:00:00.000000','acknowledge','Priya acknowledged “post the M&S <3 parcel” as done.','ho_6d428f068a7af5aa','mem_example_priya','mcp','Test assistant',0,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(14,'ev_45faae55eea2546e','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: ask Sam: “put the bins out” on Tuesday 9 March at 6:45 am, every week. Nothing has been sent.','ho_a8d28b8f157257a5','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(15,'ev_6e600f534d0e3a84','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Sam: “put the bins out” on Tuesday 9 March at 6:45 am, every week.','ho_a8d28b8f157257a5','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(16,'ev_de007054beb62c11','hh_example1','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_a8d28b8f157257a5','mem_example_priya','mcp','Test assistant',0,'approval_required',0,'mem_example_priya');
INSERT INTO "events" VALUES(17,'ev_63e94298f6ee4253','hh_example1','2027-03-08 20:00:00.000000','approved','Priya approved: ask Sam: “put the bins out” on Tuesday 9 March at 6:45 am, every week.','ho_a8d28b8f157257a5','mem_example_priya','page',NULL,1,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(18,'ev_7b8f4840c88f8ff6','hh_example1','2027-03-08 20:00:00.000000','invited','Priya asked Sam: “put the bins out” on Tuesday 9 March at 6:45 am.','ho_a8d28b8f157257a5','mem_example_priya','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(19,'ev_5de4d48db5dbd935','hh_example1','2027-03-08 20:00:00.000000','opened','Sam opened the request.','ho_a8d28b8f157257a5','mem_example_sam','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(20,'ev_d46b6d7df3acb53e','hh_example1','2027-03-08 20:00:00.000000','accepted','Sam accepted “put the bins out” on Tuesday 9 March at 6:45 am, and now owns it.','ho_a8d28b8f157257a5','mem_example_sam','page',NULL,1,NULL,1,'mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(21,'ev_c541a773fcf6be73','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: ask Sam: “bring the package in”. Nothing has been sent.','ho_3c8882be1d27ca23','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(22,'ev_e877400edd18d9fe','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Sam: “bring the package in”.','ho_3c8882be1d27ca23','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(23,'ev_44181faed4d4b403','hh_example1','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_3c8882be1d27ca23','mem_example_priya','mcp','Test assistant',0,'approval_required',0,'mem_example_priya');
INSERT INTO "events" VALUES(24,'ev_ad0892201958fd91','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am. Nothing has been sent.','ho_e90e8e4ad12556bf','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(25,'ev_602af036460d8efd','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_e90e8e4ad12556bf','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(26,'ev_b2b553dc4e206bc3','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_e90e8e4ad12556bf','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(27,'ev_d984b3d0cb96748c','hh_example2','2027-03-08 20:00:00.000000','signed_in','Maya signed in through the operator''s link (A browser).',NULL,'mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(28,'ev_6421f1a12f99e52e','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_e90e8e4ad12556bf','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(29,'ev_fe5012ddbe4e24d5','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_e90e8e4ad12556bf','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(30,'ev_ad1e0b7ce03e3432','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: a new plan, as Nora is 25 minutes late. Nothing has been sent.','plan_393316de79fc3f92','mem_example_nora','mcp','Test assistant',0,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(31,'ev_8d27d7f9a8a48b77','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: a new plan, as Nora is 25 minutes late.','plan_393316de79fc3f92','mem_example_nora','mcp','Test assistant',0,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(32,'ev_6c8f3118fcf4b2cc','hh_example1','2027-03-08 20:00:00.000000','commit_plan','commit_plan was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','plan_393316de79fc3f92','mem_example_nora','mcp','Test assistant',0,'approval_required',0,'mem_example_nora');
INSERT INTO "events" VALUES(33,'ev_317a35f28c2785c8','hh_example1','2027-03-08 20:00:00.000000','signed_in','Nora signed in through the operator''s link (A browser).',NULL,'mem_example_nora','page',NULL,1,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(34,'ev_f89b2f8f31d55f19','hh_example1','2027-03-08 20:00:00.000000','approved','Nora approved: a new plan, as Nora is 25 minutes late.','plan_393316de79fc3f92','mem_example_nora','page',NULL,1,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(35,'ev_379c1751eb6ac292','hh_example1','2027-03-08 20:00:00.000000','plan_asking','Nora put a new plan to the household. 0 of 1 agreed: waiting for Eli.','plan_393316de79fc3f92','mem_example_nora','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(36,'ev_900ec3c7f39b64e2','hh_example2','2027-03-08 20:00:00.000000','checked_in','Ruth checked in.','chk_2b507118bcfe49b1','mem_example_ruth','mcp','Test assistant',0,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(37,'ev_fdb494f87ae5f2e3','hh_example2','2027-03-08 20:00:00.000000','signed_in','Ruth signed in through the operator''s link (A browser).',NULL,'mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(38,'ev_75e479c12d7f090b','hh_example2','2027-03-08 20:00:00.000000','routine_set','Ruth means to check in by 9:00 am.',NULL,'mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(39,'ev_4ecfbca9bd3d1653','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: let Family Relay tell Maya a fixed sentence. Nothing has been sent.','mem_example_ruth:missed','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(40,'ev_003f8aff0783bb0d','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: let Family Relay tell Maya a fixed sentence.','mem_example_ruth:missed','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(41,'ev_6b640c97c4c53d0d','hh_example2','2027-03-08 20:00:00.000000','approved','Ruth approved: let Family Relay tell Maya a fixed sentence.','mem_example_ruth:missed','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(42,'ev_fbb22715a9fce48a','hh_example2','2027-03-08 20:00:00.000000','standing_given','Ruth gave a standing approval. Until Sunday 6 June 2027, Maya can be told: There is no check-in yet from Ruth.','mem_example_ruth:missed','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(43,'ev_e43b4a9c565d840e','hh_example2','2027-03-08 20:00:00.000000','contact_added','Ruth invited Jean as a contact.',NULL,'mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(44,'ev_e1bf867af822ceab','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: send a message to Sarah. Nothing has been sent.','note_a011f0c8a5555b55','mem_example_ruth','mcp','Test assistant',0,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(45,'ev_9e81507da7ad1d39','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: send a message to Sarah.','note_a011f0c8a5555b55','mem_example_ruth','mcp','Test assistant',0,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(46,'ev_9723f49cbab260b1','hh_example2','2027-03-08 20:00:00.000000','send_notification','send_notification was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','note_a011f0c8a5555b55','mem_example_ruth','mcp','Test assistant',0,'approval_required',0,'mem_example_ruth');
INSERT INTO "events" VALUES(47,'ev_b107ec078dfb74f2','hh_example2','2027-03-08 20:00:00.000000','approved','Ruth approved: send a message to Sarah.','note_a011f0c8a5555b55','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(48,'ev_a7821412128bc7da','hh_example2','2027-03-08 20:00:00.000000','told','Ruth approved a message to Sarah.','note_a011f0c8a5555b55','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_ruth');
INSERT INTO "events" VALUES(49,'ev_e2fb5e41ac45a69a','hh_example2','2027-03-08 20:00:00.000000','told','There was an update about Ruth on your check-ins page.','note_a011f0c8a5555b55','mem_example_ruth','page',NULL,1,NULL,0,'mem_example_sarah');
CREATE TABLE facts (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_facts PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('demo_clock','2027-03-08T20:00:00+00:00');
INSERT INTO "facts" VALUES('key_fingerprint','2f5017b2f86c6b9fd674c9f4747043daa3b9e6f6327df3a968c1134db6c68ec8');
INSERT INTO "facts" VALUES('demo_seeded','yes');
CREATE TABLE feed_addresses (
	member_id VARCHAR NOT NULL, 
	hash VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_feed_addresses PRIMARY KEY (member_id), 
	CONSTRAINT fk_feed_addresses_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_feed_addresses_hash UNIQUE (hash)
);
CREATE TABLE handoffs (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	stage VARCHAR NOT NULL, 
	asker_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	recipient_id VARCHAR, 
	task_id VARCHAR, 
	proposal_id VARCHAR, 
	approved_at DATETIME, 
	terms JSON NOT NULL, 
	receipt JSON, 
	dispute_reason VARCHAR, 
	created_at DATETIME NOT NULL, 
	updated_at DATETIME NOT NULL, 
	CONSTRAINT pk_handoffs PRIMARY KEY (id), 
	CONSTRAINT fk_handoffs_asker_id FOREIGN KEY(asker_id) REFERENCES members (id), 
	CONSTRAINT fk_handoffs_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT fk_handoffs_owner_id FOREIGN KEY(owner_id) REFERENCES members (id), 
	CONSTRAINT fk_handoffs_task_id FOREIGN KEY(task_id) REFERENCES tasks (id)
);
INSERT INTO "handoffs" VALUES('ho_6d428f068a7af5aa','hh_example1','request','acknowledged','mem_example_priya','mem_example_priya','mem_example_sam','task_6788e8fccce6c052','prop_73112d5b034c77d2','2027-03-08 20:00:00.000000','{"title": "post the M&S <3 parcel", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_6d428f068a7af5aa", "request_digest": "9d9ccc2dc6c85812d1d41d48d807d8fa130736b9d533961c14f6934983c98614", "task_id": "task_6788e8fccce6c052", "task_version": 1, "title": "post the M&S <3 parcel", "start": null, "minutes": null, "recipient_id": "mem_example_sam", "recipient_name": "Sam", "original_owner_id": "mem_example_priya", "original_owner_name": "Priya", "expires_at": "2027-03-09T20:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "ujSCe3456l-iqcuA2jIBxEDoVu2-PVRdEjIgEw0-Imc", "signature": "QIhIVj1-j2zFuQksZDA9s0gYznS8Y5a0YFYtRB2qZfK9WHZt23lxBAINVSIQoKgvyFkOt1xnmXxIQqShxha3Dg"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "handoffs" VALUES('ho_a8d28b8f157257a5','hh_example1','request','accepted','mem_example_priya','mem_example_priya','mem_example_sam','task_1dab8eed250ebd4e','prop_ac3371ea2e2e4068','2027-03-08 20:00:00.000000','{"title": "put the bins out", "start": "2027-03-09T06:45:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": []}, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_a8d28b8f157257a5", "request_digest": "f00ad998a3aff57f9e5a746815c3a113ff76ee7598cd788c4b3cf88f1c9b52e2", "task_id": "task_1dab8eed250ebd4e", "task_version": 1, "title": "put the bins out", "start": "2027-03-09T11:45:00Z", "minutes": null, "recipient_id": "mem_example_sam", "recipient_name": "Sam", "original_owner_id": "mem_example_priya", "original_owner_name": "Priya", "expires_at": "2027-03-09T08:45:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "ujSCe3456l-iqcuA2jIBxEDoVu2-PVRdEjIgEw0-Imc", "signature": "th_5uRRThPKAIG2zBoTRgWgmWI6jb9kgZL_N7Qg8TK1q1YxDyK7ISU1iGT-zLP3WnuO3z6MVYfHEj9VD8-ljAQ"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "handoffs" VALUES('ho_3c8882be1d27ca23','hh_example1','request','preview','mem_example_priya','mem_example_priya',NULL,NULL,'prop_5d60f808fb3542d8',NULL,'{"title": "bring the package in", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "handoffs" VALUES('ho_e90e8e4ad12556bf','hh_example2','cover','invited','mem_example_maya','mem_example_maya',NULL,'task_53310e29596b3276','prop_073739ed9c53a9ec','2027-03-08 20:00:00.000000','{"title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000');
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	household_at DATETIME NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,'2026-12-25 13:05:48.813494','2027-03-08 20:00:00.000000');
CREATE TABLE households (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	emergency_number VARCHAR, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_households PRIMARY KEY (id)
);
INSERT INTO "households" VALUES('hh_example1','Home','America/New_York','911',22);
INSERT INTO "households" VALUES('hh_example2','Ruth''s circle','America/New_York','911',2);
CREATE TABLE idempotency_records (
	id INTEGER NOT NULL, 
	member_id VARCHAR NOT NULL, 
	"key" VARCHAR(200) NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	result JSON, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_idempotency_records PRIMARY KEY (id), 
	CONSTRAINT fk_idempotency_records_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_idempotency_records_member_id_key UNIQUE (member_id, "key")
);
INSERT INTO "idempotency_records" VALUES(1,'mem_example_nora','k','33caff2981493624c3c81044a55bf3c93fef3cc93b27ad5185d8253a223cf459',NULL,'2026-12-25 13:05:46.707295');
CREATE TABLE invitations (
	id VARCHAR NOT NULL, 
	handoff_id VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	availability VARCHAR, 
	conditions JSON NOT NULL, 
	invited_at DATETIME, 
	answer_by DATETIME, 
	opened_at DATETIME, 
	CONSTRAINT pk_invitations PRIMARY KEY (id), 
	CONSTRAINT fk_invitations_handoff_id FOREIGN KEY(handoff_id) REFERENCES handoffs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_invitations_member_id FOREIGN KEY(member_id) REFERENCES members (id)
);
INSERT INTO "invitations" VALUES('inv_2c81cdc0461239a8','ho_6d428f068a7af5aa','mem_example_sam',1,'accepted',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_e8688a447fc9c140','ho_a8d28b8f157257a5','mem_example_sam',1,'accepted','free','[]','2027-03-08 20:00:00.000000','2027-03-09 08:45:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_50bd9ca4570e4834','ho_e90e8e4ad12556bf','mem_example_arun',1,'invited','free','[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000',NULL);
INSERT INTO "invitations" VALUES('inv_7312ea2d6dbbe0aa','ho_e90e8e4ad12556bf','mem_example_elena',2,'not_yet','free','[]',NULL,NULL,NULL);
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR NOT NULL, 
	payload JSON NOT NULL, 
	"key" VARCHAR, 
	due_at DATETIME NOT NULL, 
	on_household_clock BOOLEAN NOT NULL, 
	attempts INTEGER NOT NULL
);
INSERT INTO "jobs" VALUES(1,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_9e1f86d7b1acfb0b"}}','remind:task_9e1f86d7b1acfb0b','2027-03-08 20:08:00.000000',1,0);
INSERT INTO "jobs" VALUES(2,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_4e8b0c542078ceb3"}}','remind:task_4e8b0c542078ceb3','2027-03-08 20:20:00.000000',1,0);
INSERT INTO "jobs" VALUES(3,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_31c8727d18989746"}}','remind:task_31c8727d18989746','2027-03-08 20:48:00.000000',1,0);
INSERT INTO "jobs" VALUES(4,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_5bb4b4f8e4db7dc3"}}','remind:task_5bb4b4f8e4db7dc3','2027-03-08 21:20:00.000000',1,0);
INSERT INTO "jobs" VALUES(5,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_f6de8e2e64990011"}}','remind:task_f6de8e2e64990011','2027-03-08 21:13:00.000000',1,0);
INSERT INTO "jobs" VALUES(6,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_976863a63b468cdf"}}','remind:task_976863a63b468cdf','2027-03-08 21:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(7,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_7cd98853cb3b31ef"}}','remind:task_7cd98853cb3b31ef','2027-03-08 21:50:00.000000',1,0);
INSERT INTO "jobs" VALUES(8,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_53310e29596b3276"}}','remind:task_53310e29596b3276','2027-03-11 14:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(9,'upkeep','{}','upkeep','2026-12-25 13:15:38.627665',0,0);
INSERT INTO "jobs" VALUES(10,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_73112d5b034c77d2"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(12,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_73112d5b034c77d2"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(14,'timer','{"household_id": "hh_example1", "timer": "invitation_reminder", "values": {"invitation_id": "inv_2c81cdc0461239a8"}}','nudge:inv_2c81cdc0461239a8','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(19,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_ac3371ea2e2e4068"}}',NULL,'2027-03-09 11:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(21,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_ac3371ea2e2e4068"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(27,'timer','{"household_id": "hh_example1", "timer": "extend_series", "values": {"series_id": "series_17536f621ad72a8a"}}',NULL,'2027-03-15 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(29,'timer','{"household_id": "hh_example1", "timer": "invitation_reminder", "values": {"invitation_id": "inv_e8688a447fc9c140"}}','nudge:inv_e8688a447fc9c140','2027-03-09 02:22:30.000000',1,0);
INSERT INTO "jobs" VALUES(31,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_1dab8eed250ebd4e"}}','remind:task_1dab8eed250ebd4e','2027-03-09 11:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(32,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_769dbee7a579174e"}}','remind:task_769dbee7a579174e','2027-03-16 10:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(33,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_2e9e693e03705442"}}','remind:task_2e9e693e03705442','2027-03-23 10:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(34,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_b35aeacfbe67c9bb"}}','remind:task_b35aeacfbe67c9bb','2027-03-30 10:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(35,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_23621631de859ad1"}}','remind:task_23621631de859ad1','2027-04-06 10:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(37,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_5d60f808fb3542d8"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(39,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_5d60f808fb3542d8"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(40,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_073739ed9c53a9ec"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(42,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_073739ed9c53a9ec"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(44,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_50bd9ca4570e4834"}}','nudge:inv_50bd9ca4570e4834','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(45,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_50bd9ca4570e4834"}','answer:inv_50bd9ca4570e4834','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(46,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_261c2cdab303b9f8"}}',NULL,'2027-03-08 20:42:00.000000',1,0);
INSERT INTO "jobs" VALUES(48,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_261c2cdab303b9f8"}}',NULL,'2027-03-08 20:21:00.000000',1,0);
INSERT INTO "jobs" VALUES(50,'timer','{"household_id": "hh_example1", "timer": "plan_reminder", "values": {"plan_id": "plan_393316de79fc3f92"}}',NULL,'2027-03-08 20:21:00.000000',1,0);
INSERT INTO "jobs" VALUES(51,'timer','{"household_id": "hh_example1", "timer": "plan_expires", "values": {"plan_id": "plan_393316de79fc3f92"}}',NULL,'2027-03-08 20:42:00.000000',1,0);
INSERT INTO "jobs" VALUES(52,'timer','{"household_id": "hh_example2", "timer": "check_in_due", "values": {"author_id": "mem_example_ruth", "day": "2027-03-09"}}','check_in_due:mem_example_ruth','2027-03-09 14:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(53,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_9b88d961f70ba781"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(54,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_9b88d961f70ba781"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(55,'timer','{"household_id": "hh_example2", "timer": "standing_approval_ends", "values": {"approval_id": "stand_6977718788eb7df6"}}',NULL,'2027-06-07 04:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(57,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_5973b090b890fe3c"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(59,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_5973b090b890fe3c"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
CREATE TABLE links (
	hash VARCHAR NOT NULL, 
	purpose VARCHAR NOT NULL, 
	member_id VARCHAR, 
	email VARCHAR, 
	browser_hash VARCHAR, 
	issued_by VARCHAR, 
	next_path VARCHAR, 
	expires_at DATETIME NOT NULL, 
	used_at DATETIME, 
	CONSTRAINT pk_links PRIMARY KEY (hash), 
	CONSTRAINT fk_links_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('493152312ef95ee0cf941de565a6b5c72a656555bb5ad72691f6b782286abe95','operator','mem_example_priya',NULL,NULL,NULL,NULL,'2026-12-25 13:35:39.508708','2026-12-25 13:05:40.202836');
INSERT INTO "links" VALUES('8bd317ae913a863481373f7285b36b5b8d652ab27972dfd4e52a19e07b2aae42','operator','mem_example_sam',NULL,NULL,NULL,NULL,'2026-12-25 13:35:42.618944','2026-12-25 13:05:42.825815');
INSERT INTO "links" VALUES('d03275ad27cee0761bbb3804a06003ec3e08281487298fb4ac1789ef1c74c015','operator','mem_example_maya',NULL,NULL,NULL,NULL,'2026-12-25 13:35:45.637085','2026-12-25 13:05:45.704187');
INSERT INTO "links" VALUES('9081c95d6d6c109169c41918b39cc63a3a003cf27fc2fd73f71d1af0c4f0aedc','operator','mem_example_nora',NULL,NULL,NULL,NULL,'2026-12-25 13:35:46.755214','2026-12-25 13:05:46.858102');
INSERT INTO "links" VALUES('339ade7b50a2ad6b1c81457198a6a046c60594156f9036c56bcc931146441382','operator','mem_example_ruth',NULL,NULL,NULL,NULL,'2026-12-25 13:35:48.139282','2026-12-25 13:05:48.229712');
CREATE TABLE members (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	nicknames JSON NOT NULL, 
	email VARCHAR, 
	time_zone VARCHAR NOT NULL, 
	role VARCHAR NOT NULL, 
	takes_tasks BOOLEAN NOT NULL, 
	drives BOOLEAN NOT NULL, 
	nearby BOOLEAN NOT NULL, 
	collectors JSON, 
	start_place_id VARCHAR, 
	reminder_minutes INTEGER, 
	public_key VARCHAR, 
	removed_at DATETIME, 
	CONSTRAINT pk_members PRIMARY KEY (id), 
	CONSTRAINT fk_members_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT uq_members_email UNIQUE (email)
);
INSERT INTO "members" VALUES('mem_example_priya','hh_example1',0,'Priya','[]','priya@example.test','America/New_York','organiser',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_sam','hh_example1',1,'Sam','[]','sam@example.test','America/New_York','member',1,1,1,NULL,NULL,15,'ujSCe3456l-iqcuA2jIBxEDoVu2-PVRdEjIgEw0-Imc',NULL);
INSERT INTO "members" VALUES('mem_example_nora','hh_example1',2,'Nora','[]','nora@example.test','America/New_York','member',1,1,1,NULL,'place_6843a8d9491aba97',15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_eli','hh_example1',3,'Eli','[]','eli@example.test','America/New_York','member',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_ruth','hh_example2',0,'Ruth','["Mum", "Mom"]','ruth@example.test','America/New_York','member',0,0,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_maya','hh_example2',1,'Maya','[]','maya@example.test','America/New_York','organiser',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_arun','hh_example2',2,'Arun','[]','arun@example.test','America/New_York','member',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_elena','hh_example2',3,'Elena','[]','elena@example.test','America/New_York','member',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_sarah','hh_example2',4,'Sarah','[]','sarah@example.test','America/New_York','member',1,0,0,NULL,NULL,15,NULL,NULL);
CREATE TABLE messages (
	number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	id VARCHAR NOT NULL, 
	household_id VARCHAR, 
	about VARCHAR NOT NULL, 
	recipient_id VARCHAR NOT NULL, 
	recipient_name VARCHAR NOT NULL, 
	topic VARCHAR, 
	time_zone VARCHAR NOT NULL, 
	can_unsubscribe BOOLEAN NOT NULL, 
	subject VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	link VARCHAR, 
	urgent BOOLEAN NOT NULL, 
	keeps_quiet_hours BOOLEAN NOT NULL, 
	counted BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	useless_after DATETIME, 
	CONSTRAINT uq_messages_id UNIQUE (id)
);
INSERT INTO "messages" VALUES(1,'msg_feb0388d9a63eff9','hh_example1','prop_73112d5b034c77d2','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(2,'msg_f9593dd8e434c5b8','hh_example1','inv_2c81cdc0461239a8','mem_example_sam','Sam',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(3,'msg_5346b2ddf1ba6470','hh_example1','ho_6d428f068a7af5aa','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(4,'msg_5bf35aa624bf2aef','hh_example1','task_6788e8fccce6c052','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(5,'msg_381eb4805174e0cc','hh_example1','task_6788e8fccce6c052','mem_example_sam','Sam',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(6,'msg_3e578c8234b8bde5','hh_example1','prop_ac3371ea2e2e4068','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(7,'msg_5e59ddb36838cba4','hh_example1','inv_e8688a447fc9c140','mem_example_sam','Sam',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(8,'msg_f1faf5987b51f47b','hh_example1','ho_a8d28b8f157257a5','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(9,'msg_a4027bac59151f42','hh_example1','prop_5d60f808fb3542d8','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(10,'msg_f507781728a9b893','hh_example2','prop_073739ed9c53a9ec','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(11,'msg_b6ebda621a1cafcc','hh_example2','inv_50bd9ca4570e4834','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(12,'msg_b167b94e9376b671','hh_example1','prop_261c2cdab303b9f8','mem_example_nora','Nora',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(13,'msg_51000bba367cc95a','hh_example1','ho_ee9aaabdc55ee4e5','mem_example_eli','Eli',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(14,'msg_fd648b0533347dab','hh_example2','con_ac50089dfc101c77','con_ac50089dfc101c77','Jean',NULL,'America/New_York',1,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(15,'msg_5ea9a1a8ca7830e7','hh_example2','prop_5973b090b890fe3c','mem_example_ruth','Ruth',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(16,'msg_e3962a1646aa10ec','hh_example2','note_a011f0c8a5555b55','mem_example_sarah','Sarah','history:mem_example_ruth','America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
CREATE TABLE oauth_clients (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	secret_hash VARCHAR, 
	redirect_uris JSON NOT NULL, 
	channel VARCHAR NOT NULL, 
	preregistered BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_oauth_clients PRIMARY KEY (id)
);
CREATE TABLE oauth_codes (
	hash VARCHAR NOT NULL, 
	client_id VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	redirect_uri VARCHAR, 
	scopes JSON NOT NULL, 
	audience VARCHAR, 
	code_challenge VARCHAR NOT NULL, 
	via_operator BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	assistant_id VARCHAR, 
	CONSTRAINT pk_oauth_codes PRIMARY KEY (hash), 
	CONSTRAINT fk_oauth_codes_client_id FOREIGN KEY(client_id) REFERENCES oauth_clients (id) ON DELETE CASCADE, 
	CONSTRAINT fk_oauth_codes_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
CREATE TABLE outages (
	id INTEGER NOT NULL, 
	start DATETIME NOT NULL, 
	"end" DATETIME NOT NULL, 
	CONSTRAINT pk_outages PRIMARY KEY (id)
);
CREATE TABLE passkey_challenges (
	hash VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_passkey_challenges PRIMARY KEY (hash)
);
CREATE TABLE passkeys (
	id VARCHAR NOT NULL, 
	credential_id VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sign_count BIGINT NOT NULL, 
	label VARCHAR NOT NULL, 
	via_operator BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	last_used_at DATETIME, 
	CONSTRAINT pk_passkeys PRIMARY KEY (id), 
	CONSTRAINT fk_passkeys_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_passkeys_credential_id UNIQUE (credential_id)
);
CREATE TABLE places (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	is_home BOOLEAN NOT NULL, 
	CONSTRAINT pk_places PRIMARY KEY (id), 
	CONSTRAINT fk_places_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE
);
INSERT INTO "places" VALUES('place_960a779934b240c5','hh_example1','home',1);
INSERT INTO "places" VALUES('place_6843a8d9491aba97','hh_example1','office',0);
INSERT INTO "places" VALUES('place_4685d6bf1d9bb05b','hh_example1','school',0);
INSERT INTO "places" VALUES('place_07f832598c2cccaf','hh_example1','library',0);
INSERT INTO "places" VALUES('place_bc6fe3f747bc4a82','hh_example1','shop',0);
INSERT INTO "places" VALUES('place_de7fc1b3950516f2','hh_example2','clinic',0);
CREATE TABLE plan_asks (
	id VARCHAR NOT NULL, 
	plan_id VARCHAR NOT NULL, 
	member_id VARCHAR NOT NULL, 
	task_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	receipt JSON, 
	CONSTRAINT pk_plan_asks PRIMARY KEY (id), 
	CONSTRAINT fk_plan_asks_member_id FOREIGN KEY(member_id) REFERENCES members (id), 
	CONSTRAINT fk_plan_asks_plan_id FOREIGN KEY(plan_id) REFERENCES plans (id) ON DELETE CASCADE
);
INSERT INTO "plan_asks" VALUES('ho_ee9aaabdc55ee4e5','plan_393316de79fc3f92','mem_example_eli','task_9e1f86d7b1acfb0b',0,'asked',NULL);
CREATE TABLE plans (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	proposal_id VARCHAR, 
	content JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	approved_at DATETIME, 
	made_revision INTEGER, 
	absent_until DATETIME, 
	CONSTRAINT pk_plans PRIMARY KEY (id), 
	CONSTRAINT fk_plans_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT fk_plans_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE
);
INSERT INTO "plans" VALUES('plan_393316de79fc3f92','hh_example1','mem_example_nora',1,'asking','prop_261c2cdab303b9f8','{"author_id": "mem_example_nora", "facts": [{"kind": "late", "member_id": "mem_example_nora", "task_id": "task_9e1f86d7b1acfb0b", "title": null, "minutes": 25, "start": null, "end": null, "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 22, "best": true, "entries": [{"task_id": "task_9e1f86d7b1acfb0b", "version": 1, "title": "school pickup", "place_id": "place_4685d6bf1d9bb05b", "place": "school", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T20:40:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "Nora is 25 minutes late.", "availability": "free"}, {"task_id": "task_4e8b0c542078ceb3", "version": 1, "title": "library visit", "place_id": "place_07f832598c2cccaf", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:45:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "It makes room for \u201cschool pickup\u201d.", "availability": "free"}, {"task_id": "task_31c8727d18989746", "version": 1, "title": "groceries", "place_id": "place_bc6fe3f747bc4a82", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_5bb4b4f8e4db7dc3", "version": 1, "title": "fold the clothes", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_f6de8e2e64990011", "version": 1, "title": "parcel drop-off", "place_id": "place_bc6fe3f747bc4a82", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_976863a63b468cdf", "version": 1, "title": "video call", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_7cd98853cb3b31ef", "version": 1, "title": "cook dinner", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}], "absences": [{"member_id": "mem_example_nora", "start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:45:00Z", "late_from": "place_6843a8d9491aba97"}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000','2027-03-08 20:00:00.000000',NULL,NULL);
CREATE TABLE proposals (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	subject_id VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	content JSON NOT NULL, 
	digest VARCHAR NOT NULL, 
	state VARCHAR NOT NULL, 
	drafted_by VARCHAR, 
	created_at DATETIME NOT NULL, 
	expires_at DATETIME NOT NULL, 
	approved_at DATETIME, 
	via_operator BOOLEAN NOT NULL, 
	passkey JSON, 
	result JSON, 
	CONSTRAINT pk_proposals PRIMARY KEY (id), 
	CONSTRAINT fk_proposals_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT fk_proposals_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE
);
INSERT INTO "proposals" VALUES('prop_73112d5b034c77d2','hh_example1','mem_example_priya','handoff','ho_6d428f068a7af5aa','ask Sam: “post the M&S <3 parcel”','{"title": "post the M&S <3 parcel", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','c5c5a700b87036ed6e50875e19cb6f185c72181ce3aba0e692c1fb5da3c915dc','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Sam to answer. It is still yours.", "id": "ho_6d428f068a7af5aa", "kind": "request", "stage": "invited", "status": "Waiting for Sam to answer. It is still yours.", "title": "post the M&S <3 parcel", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Priya", "owner": "Priya", "recipient": null, "candidates": [{"id": "mem_example_sam", "name": "Sam", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_6788e8fccce6c052", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:40287/handoffs/ho_6d428f068a7af5aa"}');
INSERT INTO "proposals" VALUES('prop_ac3371ea2e2e4068','hh_example1','mem_example_priya','handoff','ho_a8d28b8f157257a5','ask Sam: “put the bins out” on Tuesday 9 March at 6:45 am, every week','{"title": "put the bins out", "start": "2027-03-09T06:45:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": []}, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','72c30c0be834d26a033f0c8b085d36706367a9bdc4347099a1661d18dd640cc4','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 11:45:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Sam to answer. It is still yours.", "id": "ho_a8d28b8f157257a5", "kind": "request", "stage": "invited", "status": "Waiting for Sam to answer. It is still yours.", "title": "put the bins out", "start": "2027-03-09T06:45:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": []}, "note": null, "asker": "Priya", "owner": "Priya", "recipient": null, "candidates": [{"id": "mem_example_sam", "name": "Sam", "state": "invited", "availability": "free", "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T03:45:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_1dab8eed250ebd4e", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:40287/handoffs/ho_a8d28b8f157257a5"}');
INSERT INTO "proposals" VALUES('prop_5d60f808fb3542d8','hh_example1','mem_example_priya','handoff','ho_3c8882be1d27ca23','ask Sam: “bring the package in”','{"title": "bring the package in", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sam"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','bd0a79d4875244bc49bf88e24cb39485042e66b5339573924dd0a7756cb046b0','waiting','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000',NULL,0,NULL,NULL);
INSERT INTO "proposals" VALUES('prop_073739ed9c53a9ec','hh_example2','mem_example_maya','handoff','ho_e90e8e4ad12556bf','ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am','{"title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','4846b49a568b171d96d0100408b67630837208cc9fa2868f1495e927134a035d','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun to answer. It is still yours.", "id": "ho_e90e8e4ad12556bf", "kind": "cover", "stage": "invited", "status": "Waiting for Arun to answer. It is still yours.", "title": "take Mum to the clinic", "start": "2027-03-11T10:00:00-05:00", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": "free", "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}, {"id": "mem_example_elena", "name": "Elena", "state": "not_yet", "availability": "free", "conditions": [], "delivery": null, "answer_by": null}], "all_at_once": false, "ask_next": false, "task_id": "task_53310e29596b3276", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:40287/handoffs/ho_e90e8e4ad12556bf"}');
INSERT INTO "proposals" VALUES('prop_261c2cdab303b9f8','hh_example1','mem_example_nora','plan','plan_393316de79fc3f92','a new plan, as Nora is 25 minutes late','{"author_id": "mem_example_nora", "facts": [{"kind": "late", "member_id": "mem_example_nora", "task_id": "task_9e1f86d7b1acfb0b", "title": null, "minutes": 25, "start": null, "end": null, "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 22, "best": true, "entries": [{"task_id": "task_9e1f86d7b1acfb0b", "version": 1, "title": "school pickup", "place_id": "place_4685d6bf1d9bb05b", "place": "school", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T20:40:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "Nora is 25 minutes late.", "availability": "free"}, {"task_id": "task_4e8b0c542078ceb3", "version": 1, "title": "library visit", "place_id": "place_07f832598c2cccaf", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:45:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "It makes room for \u201cschool pickup\u201d.", "availability": "free"}, {"task_id": "task_31c8727d18989746", "version": 1, "title": "groceries", "place_id": "place_bc6fe3f747bc4a82", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_5bb4b4f8e4db7dc3", "version": 1, "title": "fold the clothes", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_f6de8e2e64990011", "version": 1, "title": "parcel drop-off", "place_id": "place_bc6fe3f747bc4a82", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_976863a63b468cdf", "version": 1, "title": "video call", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_7cd98853cb3b31ef", "version": 1, "title": "cook dinner", "place_id": "place_960a779934b240c5", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}], "absences": [{"member_id": "mem_example_nora", "start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:45:00Z", "late_from": "place_6843a8d9491aba97"}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','bafb71624fc3259d2684c0245082fb326e5757f960b9441fd0a13c6e8f518afa','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "The plan is approved, and no task has changed yet. 0 of 1 agreed: waiting for Eli.", "id": "plan_393316de79fc3f92", "status": "asking", "author": "Nora", "revision": 22, "proposal_id": "prop_261c2cdab303b9f8", "url": "http://localhost:40287/plans/plan_393316de79fc3f92", "changes": [{"kind": "late", "person": "Nora", "task": null, "minutes": 25, "start": null, "end": null, "title": null, "place": null}], "best": true, "moves": [{"task_id": "task_9e1f86d7b1acfb0b", "title": "school pickup", "before": {"owner": "Nora", "start": "2027-03-08T15:40:00-05:00", "end": "2027-03-08T15:50:00-05:00"}, "after": {"owner": "Eli", "start": "2027-03-08T15:42:00-05:00", "end": "2027-03-08T15:52:00-05:00"}, "reason": "Nora is 25 minutes late.", "agreement": "asked", "availability": "free"}, {"task_id": "task_4e8b0c542078ceb3", "title": "library visit", "before": {"owner": "Eli", "start": "2027-03-08T15:45:00-05:00", "end": "2027-03-08T15:55:00-05:00"}, "after": {"owner": "Eli", "start": "2027-03-08T16:04:00-05:00", "end": "2027-03-08T16:14:00-05:00"}, "reason": "It makes room for \u201cschool pickup\u201d.", "agreement": "not_needed", "availability": null}], "agreed": 0, "agreements_needed": 1, "conflict": [], "offers": []}');
INSERT INTO "proposals" VALUES('prop_9b88d961f70ba781','hh_example2','mem_example_ruth','standing','mem_example_ruth:missed','let Family Relay tell Maya a fixed sentence','{"saying": "missed", "sentence": "There is no check-in yet from Ruth.", "recipient_ids": ["mem_example_maya"], "recipient_names": ["Maya"], "assistant_ids": [], "assistant_names": [], "daily_limit": 1, "last_day": "2027-06-06", "helped_by": null}','e0364a787a7f68f9082e708248bcf757a541ecca4fc51d6929d053b4c19cf8f9','approved',NULL,'2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Until Sunday 6 June 2027, Maya can be told: There is no check-in yet from Ruth."}');
INSERT INTO "proposals" VALUES('prop_5973b090b890fe3c','hh_example2','mem_example_ruth','message','note_a011f0c8a5555b55','send a message to Sarah','{"text": "The roses are out.", "to": [{"id": "mem_example_sarah", "name": "Sarah", "email": null}], "fixed": null}','8d73118c64d860b32fc2eed7fd267a190d0eb621c14315ecd6c8e23bad81df81','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "It''s on its way to Sarah.", "id": "note_a011f0c8a5555b55", "proposal_id": "prop_5973b090b890fe3c", "state": "approved", "text": "The roses are out.", "recipients": ["Sarah"], "standing": false, "deliveries": [{"to": "Sarah", "text": "The roses are out.", "at": "2027-03-08T15:00:00-05:00", "standing": false, "state": "queued", "detail": "on its way"}]}');
CREATE TABLE rate_windows (
	name VARCHAR NOT NULL, 
	used INTEGER NOT NULL, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT pk_rate_windows PRIMARY KEY (name)
);
INSERT INTO "rate_windows" VALUES('tools:mem_example_priya:ast_967cc20b2d4795b0',25,'2026-12-25 13:06:39.126875');
INSERT INTO "rate_windows" VALUES('messages:hh_example1:ordinary',10,'2026-12-26 13:05:39.490567');
INSERT INTO "rate_windows" VALUES('page:fa4f30006dd879dfa73e3395e4ecc406928cea073328cf15a26ad5d401341515',5,'2026-12-25 13:06:40.166141');
INSERT INTO "rate_windows" VALUES('tools:mem_example_sam:ast_56aa5b028b4d3305',25,'2026-12-25 13:06:43.962441');
INSERT INTO "rate_windows" VALUES('tools:mem_example_maya:ast_dbc0b43d80f89a2a',25,'2026-12-25 13:06:45.460686');
INSERT INTO "rate_windows" VALUES('messages:hh_example2:ordinary',5,'2026-12-26 13:05:45.622008');
INSERT INTO "rate_windows" VALUES('tools:mem_example_nora:ast_e14c80da4ea847c1',25,'2026-12-25 13:06:46.414323');
INSERT INTO "rate_windows" VALUES('messages:hh_example1:urgent',1,'2026-12-26 13:05:47.782490');
INSERT INTO "rate_windows" VALUES('tools:mem_example_ruth:ast_4d2df75ac46f4d15',25,'2026-12-25 13:06:47.953048');
INSERT INTO "rate_windows" VALUES('contacts:mem_example_ruth',1,'2026-12-26 13:05:49.667829');
INSERT INTO "rate_windows" VALUES('tools:mem_example_eli:ast_07dc7f134e15ba36',25,'2026-12-25 13:06:50.735355');
INSERT INTO "rate_windows" VALUES('tools:mem_example_arun:ast_52c0c9d382c5db14',25,'2026-12-25 13:06:51.113004');
CREATE TABLE recents (
	member_id VARCHAR NOT NULL, 
	assistant_id VARCHAR NOT NULL, 
	tool VARCHAR NOT NULL, 
	subject_id VARCHAR, 
	sentence VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_recents PRIMARY KEY (member_id, assistant_id), 
	CONSTRAINT fk_recents_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "recents" VALUES('mem_example_priya','ast_967cc20b2d4795b0','send_invitation','ho_3c8882be1d27ca23','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_sam','ast_56aa5b028b4d3305','report_done','ho_6d428f068a7af5aa','You reported post the M&S <3 parcel done.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_maya','ast_dbc0b43d80f89a2a','send_invitation','ho_e90e8e4ad12556bf','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_nora','ast_e14c80da4ea847c1','commit_plan','plan_393316de79fc3f92','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_ruth','ast_4d2df75ac46f4d15','send_notification','note_a011f0c8a5555b55','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
CREATE TABLE routines (
	author_id VARCHAR NOT NULL, 
	deadline TIME, 
	grace_minutes INTEGER NOT NULL, 
	weekdays JSON NOT NULL, 
	paused_from DATE, 
	paused_until DATE, 
	model_may_read_messages BOOLEAN NOT NULL, 
	CONSTRAINT pk_routines PRIMARY KEY (author_id), 
	CONSTRAINT fk_routines_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "routines" VALUES('mem_example_ruth','09:00:00.000000',60,'[0, 1, 2, 3, 4, 5, 6]',NULL,NULL,0);
CREATE TABLE series (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	asker_id VARCHAR, 
	details JSON NOT NULL, 
	rule JSON NOT NULL, 
	first_day DATE NOT NULL, 
	local_time TIME NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	made_until DATE NOT NULL, 
	paused_since DATE, 
	paused_until DATE, 
	ended BOOLEAN NOT NULL, 
	CONSTRAINT pk_series PRIMARY KEY (id), 
	CONSTRAINT fk_series_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT fk_series_owner_id FOREIGN KEY(owner_id) REFERENCES members (id)
);
INSERT INTO "series" VALUES('series_17536f621ad72a8a','hh_example1','mem_example_sam','mem_example_priya','{"title": "put the bins out", "minutes": null, "setup_minutes": 0, "place_id": null, "optional": false, "fixed": false, "needs_driver": false, "needs_nearby": false, "child_id": null, "eligible": null, "needs_cover": false, "time_agreed": true}','{"every": "week", "interval": 1, "weekdays": []}','2027-03-09','06:45:00.000000','America/New_York','2027-04-12',NULL,NULL,0);
CREATE TABLE simulator_turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	member_id VARCHAR NOT NULL, 
	assistant_id VARCHAR NOT NULL, 
	assistant_name VARCHAR NOT NULL, 
	conversation VARCHAR NOT NULL, 
	at DATETIME NOT NULL, 
	text VARCHAR NOT NULL, 
	intent VARCHAR, 
	speech VARCHAR NOT NULL, 
	ended BOOLEAN NOT NULL, 
	calls JSON NOT NULL, 
	state JSON NOT NULL, 
	exchange JSON, 
	CONSTRAINT fk_simulator_turns_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
CREATE TABLE standing_approvals (
	id VARCHAR NOT NULL, 
	author_id VARCHAR NOT NULL, 
	saying VARCHAR NOT NULL, 
	sentence VARCHAR NOT NULL, 
	recipient_ids JSON NOT NULL, 
	assistant_ids JSON NOT NULL, 
	assistant_names JSON NOT NULL, 
	daily_limit INTEGER NOT NULL, 
	last_day DATE NOT NULL, 
	ends_at DATETIME NOT NULL, 
	helped_by VARCHAR, 
	via_operator BOOLEAN NOT NULL, 
	given_at DATETIME NOT NULL, 
	used BOOLEAN NOT NULL, 
	announced BOOLEAN NOT NULL, 
	CONSTRAINT pk_standing_approvals PRIMARY KEY (id), 
	CONSTRAINT fk_standing_approvals_author_id FOREIGN KEY(author_id) REFERENCES members (id) ON DELETE CASCADE, 
	CONSTRAINT uq_standing_approvals_author_id_saying UNIQUE (author_id, saying)
);
INSERT INTO "standing_approvals" VALUES('stand_6977718788eb7df6','mem_example_ruth','missed','There is no check-in yet from Ruth.','["mem_example_maya"]','[]','[]',1,'2027-06-06','2027-06-07 04:00:00.000000',NULL,1,'2027-03-08 20:00:00.000000',0,0);
CREATE TABLE tasks (
	id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	title VARCHAR NOT NULL, 
	owner_id VARCHAR NOT NULL, 
	asker_id VARCHAR, 
	version INTEGER NOT NULL, 
	state VARCHAR NOT NULL, 
	created_at DATETIME NOT NULL, 
	start DATETIME, 
	minutes INTEGER, 
	setup_minutes INTEGER NOT NULL, 
	earliest DATETIME, 
	deadline DATETIME, 
	place_id VARCHAR, 
	"after" JSON NOT NULL, 
	optional BOOLEAN NOT NULL, 
	fixed BOOLEAN NOT NULL, 
	needs_driver BOOLEAN NOT NULL, 
	needs_nearby BOOLEAN NOT NULL, 
	child_id VARCHAR, 
	eligible JSON, 
	series_id VARCHAR, 
	occurs_on DATE, 
	time_agreed BOOLEAN NOT NULL, 
	needs_cover BOOLEAN NOT NULL, 
	stand_in VARCHAR, 
	reported_at DATETIME, 
	CONSTRAINT pk_tasks PRIMARY KEY (id), 
	CONSTRAINT fk_tasks_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT fk_tasks_owner_id FOREIGN KEY(owner_id) REFERENCES members (id), 
	CONSTRAINT fk_tasks_place_id FOREIGN KEY(place_id) REFERENCES places (id) ON DELETE SET NULL, 
	CONSTRAINT fk_tasks_series_id FOREIGN KEY(series_id) REFERENCES series (id)
);
INSERT INTO "tasks" VALUES('task_8c7f701c0e542bcd','hh_example1','laundry','mem_example_eli',NULL,1,'reported','2027-03-08 20:00:00.000000','2027-03-08 19:45:00.000000',15,0,'2027-03-08 19:00:00.000000','2027-03-08 21:00:00.000000','place_960a779934b240c5','[]',0,0,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "tasks" VALUES('task_9e1f86d7b1acfb0b','hh_example1','school pickup','mem_example_nora',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 20:40:00.000000',10,2,'2027-03-08 20:40:00.000000','2027-03-08 21:00:00.000000','place_4685d6bf1d9bb05b','[]',0,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_4e8b0c542078ceb3','hh_example1','library visit','mem_example_eli',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 20:45:00.000000',10,2,'2027-03-08 20:30:00.000000','2027-03-08 21:30:00.000000','place_07f832598c2cccaf','[]',0,0,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_31c8727d18989746','hh_example1','groceries','mem_example_nora',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:15:00.000000',20,0,'2027-03-08 20:30:00.000000','2027-03-08 22:15:00.000000','place_bc6fe3f747bc4a82','[]',0,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_5bb4b4f8e4db7dc3','hh_example1','fold the clothes','mem_example_sam',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:35:00.000000',15,0,'2027-03-08 20:00:00.000000','2027-03-08 23:00:00.000000','place_960a779934b240c5','["task_8c7f701c0e542bcd"]',1,0,0,0,NULL,'["mem_example_sam", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_f6de8e2e64990011','hh_example1','parcel drop-off','mem_example_nora',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:40:00.000000',5,0,'2027-03-08 20:30:00.000000','2027-03-08 22:00:00.000000','place_bc6fe3f747bc4a82','[]',1,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_976863a63b468cdf','hh_example1','video call','mem_example_eli',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 22:00:00.000000',20,0,'2027-03-08 22:00:00.000000','2027-03-08 22:20:00.000000','place_960a779934b240c5','[]',0,1,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_7cd98853cb3b31ef','hh_example1','cook dinner','mem_example_sam',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 22:10:00.000000',40,5,'2027-03-08 21:45:00.000000','2027-03-08 23:00:00.000000','place_960a779934b240c5','["task_31c8727d18989746"]',0,0,0,0,NULL,'["mem_example_sam", "mem_example_nora"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_53310e29596b3276','hh_example2','take Mum to the clinic','mem_example_maya',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-11 15:00:00.000000',90,0,NULL,NULL,'place_de7fc1b3950516f2','[]',0,0,1,1,NULL,NULL,NULL,NULL,1,1,NULL,NULL);
INSERT INTO "tasks" VALUES('task_6788e8fccce6c052','hh_example1','post the M&S <3 parcel','mem_example_sam','mem_example_priya',2,'done','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "tasks" VALUES('task_1dab8eed250ebd4e','hh_example1','put the bins out','mem_example_sam','mem_example_priya',2,'open','2027-03-08 20:00:00.000000','2027-03-09 11:45:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_17536f621ad72a8a','2027-03-09',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_769dbee7a579174e','hh_example1','put the bins out','mem_example_sam','mem_example_priya',2,'open','2027-03-08 20:00:00.000000','2027-03-16 10:45:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_17536f621ad72a8a','2027-03-16',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_2e9e693e03705442','hh_example1','put the bins out','mem_example_sam','mem_example_priya',2,'open','2027-03-08 20:00:00.000000','2027-03-23 10:45:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_17536f621ad72a8a','2027-03-23',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_b35aeacfbe67c9bb','hh_example1','put the bins out','mem_example_sam','mem_example_priya',2,'open','2027-03-08 20:00:00.000000','2027-03-30 10:45:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_17536f621ad72a8a','2027-03-30',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_23621631de859ad1','hh_example1','put the bins out','mem_example_sam','mem_example_priya',2,'open','2027-03-08 20:00:00.000000','2027-04-06 10:45:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_17536f621ad72a8a','2027-04-06',1,0,NULL,NULL);
CREATE TABLE tokens (
	hash VARCHAR NOT NULL, 
	assistant_id VARCHAR NOT NULL, 
	kind VARCHAR NOT NULL, 
	scopes JSON NOT NULL, 
	generation INTEGER NOT NULL, 
	superseded_at DATETIME, 
	expires_at DATETIME, 
	CONSTRAINT pk_tokens PRIMARY KEY (hash), 
	CONSTRAINT fk_tokens_assistant_id FOREIGN KEY(assistant_id) REFERENCES assistants (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('b05a417dcee9e51a030c6dc3a47f6638a0a0b942a1fb5ca89aea06404182d99b','ast_967cc20b2d4795b0','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('cfdca34ea7c26eb4fbf0d525f30c2bdeac190c2b988966501eaa7849cd5c1dd8','ast_56aa5b028b4d3305','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('cff7c6a76731059447df12773c9787631e5010a49b8820ed8b697c61576584cf','ast_dbc0b43d80f89a2a','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('046c048f07871b8d41b88513a5fd3eb51ddd6b97f78d16a391ae6bea6ac35983','ast_e14c80da4ea847c1','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('f44043aab0bf28d4ee4bbf4048b6cf7dde5120a4282fe0edf20f531230ee5dc7','ast_4d2df75ac46f4d15','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('e0a3365ad130bfa658dde4762374dd244e97bde374867aa80fe5da41c18c08f0','ast_07dc7f134e15ba36','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('b31969c44ec2b727f6ca9920de728157a999535c18c1883093eaf09f6a6a1df8','ast_52c0c9d382c5db14','access','["check-ins", "draft", "read"]',0,NULL,NULL);
CREATE TABLE travel (
	from_id VARCHAR NOT NULL, 
	to_id VARCHAR NOT NULL, 
	household_id VARCHAR NOT NULL, 
	minutes INTEGER NOT NULL, 
	CONSTRAINT pk_travel PRIMARY KEY (from_id, to_id), 
	CONSTRAINT fk_travel_from_id FOREIGN KEY(from_id) REFERENCES places (id) ON DELETE CASCADE, 
	CONSTRAINT fk_travel_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT fk_travel_to_id FOREIGN KEY(to_id) REFERENCES places (id) ON DELETE CASCADE
);
INSERT INTO "travel" VALUES('place_960a779934b240c5','place_6843a8d9491aba97','hh_example1',15);
INSERT INTO "travel" VALUES('place_960a779934b240c5','place_4685d6bf1d9bb05b','hh_example1',10);
INSERT INTO "travel" VALUES('place_960a779934b240c5','place_07f832598c2cccaf','hh_example1',8);
INSERT INTO "travel" VALUES('place_960a779934b240c5','place_bc6fe3f747bc4a82','hh_example1',6);
INSERT INTO "travel" VALUES('place_6843a8d9491aba97','place_4685d6bf1d9bb05b','hh_example1',15);
INSERT INTO "travel" VALUES('place_6843a8d9491aba97','place_bc6fe3f747bc4a82','hh_example1',12);
INSERT INTO "travel" VALUES('place_4685d6bf1d9bb05b','place_bc6fe3f747bc4a82','hh_example1',9);
INSERT INTO "travel" VALUES('place_07f832598c2cccaf','place_6843a8d9491aba97','hh_example1',14);
INSERT INTO "travel" VALUES('place_07f832598c2cccaf','place_4685d6bf1d9bb05b','hh_example1',10);
INSERT INTO "travel" VALUES('place_07f832598c2cccaf','place_bc6fe3f747bc4a82','hh_example1',7);
CREATE TABLE wishes (
	recipient_id VARCHAR NOT NULL, 
	declined JSON NOT NULL, 
	weekly_email BOOLEAN NOT NULL, 
	CONSTRAINT pk_wishes PRIMARY KEY (recipient_id)
);
CREATE INDEX ix_jobs_key ON jobs ("key");
CREATE INDEX ix_jobs_kind_on_household_clock_due_at ON jobs (kind, on_household_clock, due_at);
CREATE INDEX ix_outages_end ON outages ("end");
CREATE INDEX ix_events_about ON events (about);
CREATE INDEX ix_events_household_id_sequence ON events (household_id, sequence);
CREATE INDEX ix_members_household_id ON members (household_id);
CREATE INDEX ix_places_household_id ON places (household_id);
CREATE INDEX ix_idempotency_records_created_at ON idempotency_records (created_at);
CREATE INDEX ix_proposals_author_id_state ON proposals (author_id, state);
CREATE INDEX ix_proposals_subject_id ON proposals (subject_id);
CREATE INDEX ix_series_household_id ON series (household_id);
CREATE INDEX ix_travel_household_id ON travel (household_id);
CREATE INDEX ix_tasks_household_id_start_reported_at ON tasks (household_id, start, reported_at);
CREATE INDEX ix_tasks_owner_id_state_start ON tasks (owner_id, state, start);
CREATE INDEX ix_tasks_series_id_occurs_on ON tasks (series_id, occurs_on);
CREATE INDEX ix_handoffs_household_id_stage_updated_at ON handoffs (household_id, stage, updated_at);
CREATE INDEX ix_handoffs_task_id ON handoffs (task_id);
CREATE INDEX ix_invitations_handoff_id ON invitations (handoff_id);
CREATE INDEX ix_invitations_member_id_state ON invitations (member_id, state);
CREATE INDEX ix_assistants_client_id ON assistants (client_id);
CREATE INDEX ix_assistants_member_id ON assistants (member_id);
CREATE INDEX ix_devices_member_id ON devices (member_id);
CREATE INDEX ix_links_member_id ON links (member_id);
CREATE INDEX ix_oauth_codes_member_id ON oauth_codes (member_id);
CREATE INDEX ix_passkeys_member_id ON passkeys (member_id);
CREATE INDEX ix_tokens_assistant_id ON tokens (assistant_id);
CREATE INDEX ix_tokens_expires_at ON tokens (expires_at);
CREATE INDEX ix_messages_about ON messages (about);
CREATE INDEX ix_messages_created_at ON messages (created_at);
CREATE INDEX ix_messages_household_id ON messages (household_id);
CREATE INDEX ix_messages_recipient_id ON messages (recipient_id);
CREATE INDEX ix_destinations_recipient_id ON destinations (recipient_id);
CREATE INDEX ix_deliveries_destination_id ON deliveries (destination_id);
CREATE INDEX ix_deliveries_message_id ON deliveries (message_id);
CREATE INDEX ix_alerts_author_id ON alerts (author_id);
CREATE INDEX ix_check_ins_author_id ON check_ins (author_id);
CREATE INDEX ix_check_ins_author_id_at ON check_ins (author_id, at);
CREATE INDEX ix_contacts_author_id ON contacts (author_id);
CREATE INDEX ix_disclosures_about ON disclosures (about);
CREATE INDEX ix_disclosures_author_id ON disclosures (author_id);
CREATE INDEX ix_disclosures_recipient_id_at ON disclosures (recipient_id, at);
CREATE INDEX ix_standing_approvals_author_id ON standing_approvals (author_id);
CREATE INDEX ix_plans_author_id_number ON plans (author_id, number);
CREATE INDEX ix_plans_household_id_state ON plans (household_id, state);
CREATE INDEX ix_plan_asks_member_id_state ON plan_asks (member_id, state);
CREATE INDEX ix_plan_asks_plan_id ON plan_asks (plan_id);
CREATE INDEX ix_simulator_turns_at ON simulator_turns (at);
CREATE INDEX ix_simulator_turns_member_id ON simulator_turns (member_id);
CREATE INDEX ix_alexa_users_assistant_id ON alexa_users (assistant_id);
CREATE INDEX ix_alexa_users_destination_id ON alexa_users (destination_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('jobs',60);
INSERT INTO "sqlite_sequence" VALUES('events',49);
INSERT INTO "sqlite_sequence" VALUES('messages',16);
INSERT INTO "sqlite_sequence" VALUES('deliveries',16);
INSERT INTO "sqlite_sequence" VALUES('check_ins',1);
INSERT INTO "sqlite_sequence" VALUES('disclosures',1);
COMMIT;
PRAGMA user_version=0;
