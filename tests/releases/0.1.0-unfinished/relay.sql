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
INSERT INTO "accounts" VALUES('mem_example_maya','2027-01-01 01:06:21.731192',NULL,0,'2027-01-01 01:06:21.732510');
INSERT INTO "accounts" VALUES('mem_example_arun','2027-01-01 01:06:21.917351',NULL,0,'2027-01-01 01:06:21.918230');
INSERT INTO "accounts" VALUES('mem_example_elena','2027-01-01 01:06:22.116032',NULL,0,'2027-01-01 01:06:22.116758');
INSERT INTO "accounts" VALUES('mem_example_nora','2027-01-01 01:06:23.561650',NULL,0,'2027-01-01 01:06:23.562543');
INSERT INTO "accounts" VALUES('mem_example_eli','2027-01-01 01:06:23.686987',NULL,0,'2027-01-01 01:06:23.687707');
INSERT INTO "accounts" VALUES('mem_example_priya','2027-01-01 01:06:23.877352',NULL,0,'2027-01-01 01:06:23.878074');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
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
INSERT INTO "assistants" VALUES('ast_c06bc01a4c267ba4','mem_example_maya','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2027-01-01 01:06:21.591703','2027-01-01 01:06:21.591703');
INSERT INTO "assistants" VALUES('ast_139be3bcd17c2bac','mem_example_nora','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2027-01-01 01:06:23.202274','2027-01-01 01:06:23.202274');
INSERT INTO "assistants" VALUES('ast_d1e71e204f4879f2','mem_example_priya','Test assistant','mcp','["check-ins", "draft", "read"]',NULL,NULL,0,'2027-01-01 01:06:23.808370','2027-01-01 01:06:23.808370');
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
INSERT INTO "deliveries" VALUES(1,'msg_039948b8813eff83','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(2,'msg_6374ad66043b0960','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(3,'msg_270afa6826ed22d9','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(4,'msg_077007495ae00fa8','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(5,'msg_a9c69855502efd7a','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(6,'msg_bc148ef782bddf37','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(7,'msg_8773d3c2fbabdfcc','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(8,'msg_6ec95e499773370c','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(9,'msg_8c3d34262c18f9d9','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(10,'msg_a9719d7a54b06801','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(11,'msg_44e5b8c0f5694cde','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(12,'msg_53c7396c094d7031','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(13,'msg_bad54ea376af988f','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(14,'msg_4ad4eb5b0f71a246','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(15,'msg_59932d2ff646aced','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(16,'msg_3f6071911a712adb','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(17,'msg_b9583856713d9e97','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(18,'msg_dd8e7d6172a75259','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(19,'msg_65efbfb993b59ca9','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(20,'msg_ab5bb424605f3595','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(21,'msg_014459826ebd87d3','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(22,'msg_897b2ebfcbfbc62a','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(23,'msg_f7bf2e63727ac5e9','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(24,'msg_6a19877af509a26a','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(25,'msg_5677fcd5aeaffe69','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(26,'msg_6d57bad4e7032a87','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(27,'msg_2200c5eb51ac8026','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(28,'msg_ee26f66eddc01199','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(29,'msg_41e68f9a60cfa966','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(30,'msg_b762765484c7c023','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(31,'msg_4fdc1fb81f7f560a','email',NULL,NULL,'sent',NULL,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "deliveries" VALUES(32,'msg_69346a080c57a663','email',NULL,NULL,'cancelled',NULL,0,NULL,NULL);
INSERT INTO "deliveries" VALUES(33,'msg_16dc573b0e801886','email','sarah@example.test',NULL,'queued',NULL,0,NULL,NULL);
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
INSERT INTO "devices" VALUES('dev_d475715b4f394b35','a99a4471cf1f6620d92701725c5b80178c65d049dc02b713eaa3c33e7adfbd18','mem_example_maya','A browser','operator',1,'2027-01-01 01:06:21.732510','2027-01-01 01:06:21.732510','2027-01-08 01:06:21.732510');
INSERT INTO "devices" VALUES('dev_61792935ba5f3300','84479839b15cd57cde8a01a15e72e9ff421282db839e22fdc583b72043636180','mem_example_arun','A browser','operator',1,'2027-01-01 01:06:21.918230','2027-01-01 01:06:21.918230','2027-01-08 01:06:21.918230');
INSERT INTO "devices" VALUES('dev_cc84d72dfdc0970f','f75e927150b4c4501decf9e7e1d4cf488f924334fd4f707b70f0261591352327','mem_example_elena','A browser','operator',1,'2027-01-01 01:06:22.116758','2027-01-01 01:06:22.116758','2027-01-08 01:06:22.116758');
INSERT INTO "devices" VALUES('dev_b1fb4c7a2859689e','8c34e97612c22b87f92e303abbfe4027f0af483e69edf3b852a42fae099bd1a4','mem_example_nora','A browser','operator',1,'2027-01-01 01:06:23.562543','2027-01-01 01:06:23.562543','2027-01-08 01:06:23.562543');
INSERT INTO "devices" VALUES('dev_7f76c87b616d82ef','ae7f46fb8257ee2c7ec3b4241a87bcb328d59adb7f6336b3072cc42625ddf47e','mem_example_eli','A browser','operator',1,'2027-01-01 01:06:23.687707','2027-01-01 01:06:23.687707','2027-01-08 01:06:23.687707');
INSERT INTO "devices" VALUES('dev_db1acefaa807d8dc','082d124e8aea9f565844eb83b00182e5b4d2cd2c74e3fe7653b39860b8b0a51b','mem_example_priya','A browser','operator',1,'2027-01-01 01:06:23.878074','2027-01-01 01:06:23.878074','2027-01-08 01:06:23.878074');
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
INSERT INTO "events" VALUES(1,'ev_34b962f26f6b6768','hh_example2','2027-03-08 20:00:00.000000','places_changed','Maya added the place “clinic”.','place_8b5ece74c58ce02c','mem_example_maya','system',NULL,0,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(2,'ev_a3bc182777e1392d','hh_example2','2027-03-08 20:00:00.000000','task_added','Maya added “take Mum to the clinic” on Thursday 11 March at 10:00 am.','task_40ec50d696afc70c','mem_example_maya','system',NULL,0,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(3,'ev_939032777cd1de6a','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun: “clear the gutters”. Nothing has been sent.','ho_11ecec986f31f971','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(4,'ev_13d8259f7462a7cf','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun: “clear the gutters”.','ho_11ecec986f31f971','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(5,'ev_5fe40090ec803715','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_11ecec986f31f971','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(6,'ev_88f99c5d312a78f3','hh_example2','2027-03-08 20:00:00.000000','signed_in','Maya signed in through the operator''s link (A browser).',NULL,'mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(7,'ev_14d8a46edee658eb','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun: “clear the gutters”.','ho_11ecec986f31f971','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(8,'ev_6464b5cfc1df7371','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “clear the gutters”.','ho_11ecec986f31f971','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(9,'ev_a22c5daa86e34c9b','hh_example2','2027-03-08 20:00:00.000000','signed_in','Arun signed in through the operator''s link (A browser).',NULL,'mem_example_arun','page',NULL,1,NULL,0,'mem_example_arun');
INSERT INTO "events" VALUES(10,'ev_95057a0a0c4cf544','hh_example2','2027-03-08 20:00:00.000000','opened','Arun opened the request.','ho_11ecec986f31f971','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(11,'ev_2e24a1c977fd5bbb','hh_example2','2027-03-08 20:00:00.000000','declined','Arun declined “clear the gutters”.','ho_11ecec986f31f971','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(12,'ev_45b8d8e5a39a94bb','hh_example2','2027-03-08 20:00:00.000000','arrangement_needed','“clear the gutters” is still Maya''s: another arrangement is needed.','ho_11ecec986f31f971','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(13,'ev_542bf6896ea33ed1','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Elena: “put the bins out” on Tuesday 9 March at 12:00 pm, every week. Nothing has been sent.','ho_9f733d432cb9f432','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(14,'ev_b8ad93dbf212359b','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Elena: “put the bins out” on Tuesday 9 March at 12:00 pm, every week.','ho_9f733d432cb9f432','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(15,'ev_68123af07056953e','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_9f733d432cb9f432','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(16,'ev_10e6abbc4944d88d','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Elena: “put the bins out” on Tuesday 9 March at 12:00 pm, every week.','ho_9f733d432cb9f432','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(17,'ev_849795faaeec8f06','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Elena: “put the bins out” on Tuesday 9 March at 12:00 pm.','ho_9f733d432cb9f432','mem_example_maya','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(18,'ev_6cd302d7bc89c7cd','hh_example2','2027-03-08 20:00:00.000000','signed_in','Elena signed in through the operator''s link (A browser).',NULL,'mem_example_elena','page',NULL,1,NULL,0,'mem_example_elena');
INSERT INTO "events" VALUES(19,'ev_abb0bd98af953888','hh_example2','2027-03-08 20:00:00.000000','opened','Elena opened the request.','ho_9f733d432cb9f432','mem_example_elena','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(20,'ev_91d7e15553827c78','hh_example2','2027-03-08 20:00:00.000000','accepted','Elena accepted “put the bins out” on Tuesday 9 March at 12:00 pm, and now owns it.','ho_9f733d432cb9f432','mem_example_elena','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(21,'ev_13d1af7457e91279','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun: “collect the glasses” on Friday 12 March at 10:00 am. Nothing has been sent.','ho_d83f2ce329cc05fd','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(22,'ev_4022227c4f34a5e8','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun: “collect the glasses” on Friday 12 March at 10:00 am.','ho_d83f2ce329cc05fd','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(23,'ev_d0d2a3493d467283','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_d83f2ce329cc05fd','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(24,'ev_ab0b1485d6062f24','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun: “collect the glasses” on Friday 12 March at 10:00 am.','ho_d83f2ce329cc05fd','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(25,'ev_13774e67c3c2329a','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “collect the glasses” on Friday 12 March at 10:00 am.','ho_d83f2ce329cc05fd','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(26,'ev_9add8fd0d6bd2944','hh_example2','2027-03-08 20:00:00.000000','opened','Arun opened the request.','ho_d83f2ce329cc05fd','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(27,'ev_637e3cdb9b84450a','hh_example2','2027-03-08 20:00:00.000000','accepted','Arun accepted “collect the glasses” on Friday 12 March at 10:00 am, and now owns it.','ho_d83f2ce329cc05fd','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(28,'ev_23c296418debfc7a','hh_example2','2027-03-08 20:00:00.000000','task_added','Maya added “pay the gardener”.','task_41e1f5acac626385','mem_example_maya','mcp','Test assistant',0,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(29,'ev_ec43f0ee8387b099','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am. Nothing has been sent.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(30,'ev_ef09edefaa20c075','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(31,'ev_2eef68c84ef3f15e','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(32,'ev_82842a6e88efa3c7','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_5c1306b084cf7df0','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(33,'ev_e88dbb314ef51bc1','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am.','ho_5c1306b084cf7df0','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(34,'ev_59b5d2543b4a4141','hh_example2','2027-03-08 20:00:00.000000','opened','Arun opened the request.','ho_5c1306b084cf7df0','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(35,'ev_ae2c199a4715a2e4','hh_example2','2027-03-08 20:00:00.000000','accepted','Arun accepted “take Mum to the clinic” on Thursday 11 March at 10:00 am, and now owns it.','ho_5c1306b084cf7df0','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(36,'ev_13c07b11ab5364ee','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: take “take Mum to the clinic” on Thursday 11 March at 10:00 am back from Arun. Nothing has been sent.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(37,'ev_09b8623e0fd2a8d8','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: take “take Mum to the clinic” on Thursday 11 March at 10:00 am back from Arun.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(38,'ev_176085940fa9f215','hh_example2','2027-03-08 20:00:00.000000','withdraw_handoff','withdraw_handoff was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_5c1306b084cf7df0','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(39,'ev_29bbeb8ef5492520','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Elena: “pay the gardener”. Nothing has been sent.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(40,'ev_2751e18b2db658d4','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Elena: “pay the gardener”.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(41,'ev_1f1fa44272effac1','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(42,'ev_be8596490882b986','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Elena: “pay the gardener”.','ho_4cfb47ef9aa167c1','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(43,'ev_2dfe64b706b955ad','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Elena: “pay the gardener”.','ho_4cfb47ef9aa167c1','mem_example_maya','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(44,'ev_503cb3581f018528','hh_example2','2027-03-08 20:00:00.000000','opened','Elena opened the request.','ho_4cfb47ef9aa167c1','mem_example_elena','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(45,'ev_1b1ca2cd8a91df36','hh_example2','2027-03-08 20:00:00.000000','accepted','Elena accepted “pay the gardener”, and now owns it.','ho_4cfb47ef9aa167c1','mem_example_elena','page',NULL,1,NULL,1,'mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(46,'ev_a4ad4602901ce52a','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: take “pay the gardener” back from Elena. Nothing has been sent.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(47,'ev_6168a4f225449687','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: take “pay the gardener” back from Elena.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(48,'ev_b1558c418fd9109e','hh_example2','2027-03-08 20:00:00.000000','withdraw_handoff','withdraw_handoff was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_4cfb47ef9aa167c1','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(49,'ev_6591a4bbd4e6e10a','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: take “take Mum to the clinic” on Thursday 11 March at 10:00 am back from Arun.','ho_5c1306b084cf7df0','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(50,'ev_065c9e8a31bedcc4','hh_example2','2027-03-08 20:00:00.000000','withdrawn','Maya took “take Mum to the clinic” back from Arun.','ho_5c1306b084cf7df0','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(51,'ev_10b35e10c161980e','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: “collect the glasses” on Friday 12 March at 10:00 am: move it to Friday 12 March at 3:00 pm. Nothing has been sent.','task_0f6cf3c3ead4e43a','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(52,'ev_195a190c8c77e033','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: “collect the glasses” on Friday 12 March at 10:00 am: move it to Friday 12 March at 3:00 pm.','task_0f6cf3c3ead4e43a','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(53,'ev_b1322dcff1be0885','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: “collect the glasses” on Friday 12 March at 10:00 am: move it to Friday 12 March at 3:00 pm.','task_0f6cf3c3ead4e43a','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(54,'ev_58e35413fa995698','hh_example2','2027-03-08 20:00:00.000000','task_changed','Maya changed “collect the glasses” on Friday 12 March at 10:00 am: move it to Friday 12 March at 3:00 pm.','task_0f6cf3c3ead4e43a','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(55,'ev_93a3f9aa6fd7445e','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “collect the glasses” on Friday 12 March at 3:00 pm.','ho_537a479cab1db594','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(56,'ev_2a1cf257a11a2fe2','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun, then Elena: “fetch the prescription”. Nothing has been sent.','ho_8b977fc99a1c538e','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(57,'ev_d1f16517b8cbc6aa','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun, then Elena: “fetch the prescription”.','ho_8b977fc99a1c538e','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(58,'ev_1b37fba776e9c727','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_8b977fc99a1c538e','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(59,'ev_70194bdaf24dab7f','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun, then Elena: “fetch the prescription”.','ho_8b977fc99a1c538e','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(60,'ev_28e52a5f293d9490','hh_example2','2027-03-08 20:00:00.000000','ask_next','Maya approved asking the next person if one says no or is silent.','ho_8b977fc99a1c538e','mem_example_maya','page',NULL,1,NULL,1,'mem_example_maya');
INSERT INTO "events" VALUES(61,'ev_e65c752315de9d9e','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun: “fetch the prescription”.','ho_8b977fc99a1c538e','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(62,'ev_b733676399c754d9','hh_example2','2027-03-08 20:00:00.000000','opened','Arun opened the request.','ho_537a479cab1db594','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(63,'ev_ffedd20b3c6fbbc1','hh_example2','2027-03-08 20:00:00.000000','opened','Arun opened the request.','ho_8b977fc99a1c538e','mem_example_arun','page',NULL,1,NULL,1,'mem_example_arun mem_example_maya');
INSERT INTO "events" VALUES(64,'ev_d7253c6ca9aa187c','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Arun and Elena: “water the roses”. Nothing has been sent.','ho_5bb0aa2ff26341f7','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(65,'ev_12ee40093cc96292','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Arun and Elena: “water the roses”.','ho_5bb0aa2ff26341f7','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(66,'ev_726a2b48adc3f130','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_5bb0aa2ff26341f7','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(67,'ev_96356cb4263ab6bb','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Arun and Elena: “water the roses”.','ho_5bb0aa2ff26341f7','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(68,'ev_90027a37140221e7','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Arun and Elena: “water the roses”.','ho_5bb0aa2ff26341f7','mem_example_maya','page',NULL,1,NULL,1,'mem_example_arun mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(69,'ev_55d40e823fe7a5db','hh_example2','2027-03-08 20:00:00.000000','opened','Elena opened the request.','ho_5bb0aa2ff26341f7','mem_example_elena','page',NULL,1,NULL,1,'mem_example_arun mem_example_elena mem_example_maya');
INSERT INTO "events" VALUES(70,'ev_ffe6c281b6cca31b','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: a new plan, as Nora is 25 minutes late. Nothing has been sent.','plan_61f863ff30b7b554','mem_example_nora','mcp','Test assistant',0,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(71,'ev_6da246b7095a9b6f','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: a new plan, as Nora is 25 minutes late.','plan_61f863ff30b7b554','mem_example_nora','mcp','Test assistant',0,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(72,'ev_93797c7020b31094','hh_example1','2027-03-08 20:00:00.000000','commit_plan','commit_plan was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','plan_61f863ff30b7b554','mem_example_nora','mcp','Test assistant',0,'approval_required',0,'mem_example_nora');
INSERT INTO "events" VALUES(73,'ev_c5ea044783e612c9','hh_example1','2027-03-08 20:00:00.000000','signed_in','Nora signed in through the operator''s link (A browser).',NULL,'mem_example_nora','page',NULL,1,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(74,'ev_3b9577f399ee738a','hh_example1','2027-03-08 20:00:00.000000','approved','Nora approved: a new plan, as Nora is 25 minutes late.','plan_61f863ff30b7b554','mem_example_nora','page',NULL,1,NULL,0,'mem_example_nora');
INSERT INTO "events" VALUES(75,'ev_f4a3d7ad0d87c852','hh_example1','2027-03-08 20:00:00.000000','plan_asking','Nora put a new plan to the household. 0 of 1 agreed: waiting for Eli.','plan_61f863ff30b7b554','mem_example_nora','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(76,'ev_3db4d221dc7584d8','hh_example1','2027-03-08 20:00:00.000000','signed_in','Eli signed in through the operator''s link (A browser).',NULL,'mem_example_eli','page',NULL,1,NULL,0,'mem_example_eli');
INSERT INTO "events" VALUES(77,'ev_48a9a5f048e4417c','hh_example1','2027-03-08 20:00:00.000000','plan_accepted','Eli accepted “school pickup” in the plan. 1 of 1 agreed.','plan_61f863ff30b7b554','mem_example_eli','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(78,'ev_a12f225890197df5','hh_example1','2027-03-08 20:00:00.000000','replanned','“school pickup” is now Eli''s, on Monday 8 March at 3:42 pm to 3:52 pm.','task_2ba2874e24ab466f','mem_example_eli','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(79,'ev_e3d53c0145f85b10','hh_example1','2027-03-08 20:00:00.000000','replanned','“library visit” is now on Monday 8 March at 4:04 pm to 4:14 pm, and still Eli''s.','task_222fc6274200883a','mem_example_eli','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(80,'ev_1187b78855d57f74','hh_example1','2027-03-08 20:00:00.000000','plan_in_effect','Nora''s plan took effect.','plan_61f863ff30b7b554','mem_example_eli','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora');
INSERT INTO "events" VALUES(81,'ev_a001ca932b33e2d1','hh_example1','2027-03-08 20:00:00.000000','drafted','Drafted: a new plan, as Sam is out from 3:00 pm until midnight. Nothing has been sent.','plan_d65eb4eb3eea0e3d','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(82,'ev_bd8b2d8bd25d6a9d','hh_example1','2027-03-08 20:00:00.000000','waiting','Waiting for approval: a new plan, as Sam is out from 3:00 pm until midnight.','plan_d65eb4eb3eea0e3d','mem_example_priya','mcp','Test assistant',0,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(83,'ev_8891dffa11efd145','hh_example1','2027-03-08 20:00:00.000000','commit_plan','commit_plan was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','plan_d65eb4eb3eea0e3d','mem_example_priya','mcp','Test assistant',0,'approval_required',0,'mem_example_priya');
INSERT INTO "events" VALUES(84,'ev_355f09199de27ce1','hh_example1','2027-03-08 20:00:00.000000','signed_in','Priya signed in through the operator''s link (A browser).',NULL,'mem_example_priya','page',NULL,1,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(85,'ev_992f7bbdb38035ba','hh_example1','2027-03-08 20:00:00.000000','approved','Priya approved: a new plan, as Sam is out from 3:00 pm until midnight.','plan_d65eb4eb3eea0e3d','mem_example_priya','page',NULL,1,NULL,0,'mem_example_priya');
INSERT INTO "events" VALUES(86,'ev_1767912c00ba5308','hh_example1','2027-03-08 20:00:00.000000','plan_asking','Priya put a new plan to the household. 0 of 2 agreed: waiting for Eli and Nora.','plan_d65eb4eb3eea0e3d','mem_example_priya','page',NULL,1,NULL,1,'mem_example_eli mem_example_nora mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(87,'ev_36a3de784163c65b','hh_example1','2027-03-08 20:00:00.000000','plan_accepted','Nora accepted “cook dinner” in the plan. 1 of 2 agreed: waiting for Eli.','plan_d65eb4eb3eea0e3d','mem_example_nora','page',NULL,1,NULL,1,'mem_example_nora mem_example_priya mem_example_sam');
INSERT INTO "events" VALUES(88,'ev_fd3859a700808986','hh_example2','2027-03-08 20:00:00.000000','drafted','Drafted: ask Sarah: “buy stamps”. Nothing has been sent.','ho_732bf640cab4089c','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(89,'ev_c47e9fec4a7758dc','hh_example2','2027-03-08 20:00:00.000000','waiting','Waiting for approval: ask Sarah: “buy stamps”.','ho_732bf640cab4089c','mem_example_maya','mcp','Test assistant',0,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(90,'ev_b8cf87b393763259','hh_example2','2027-03-08 20:00:00.000000','send_invitation','send_invitation was refused. Nothing has been sent. It needs your approval on the Family Relay page first.','ho_732bf640cab4089c','mem_example_maya','mcp','Test assistant',0,'approval_required',0,'mem_example_maya');
INSERT INTO "events" VALUES(91,'ev_1e03721db43d2344','hh_example2','2027-03-08 20:00:00.000000','approved','Maya approved: ask Sarah: “buy stamps”.','ho_732bf640cab4089c','mem_example_maya','page',NULL,1,NULL,0,'mem_example_maya');
INSERT INTO "events" VALUES(92,'ev_9e6f7268160ce3f5','hh_example2','2027-03-08 20:00:00.000000','invited','Maya asked Sarah: “buy stamps”.','ho_732bf640cab4089c','mem_example_maya','page',NULL,1,NULL,1,'mem_example_maya mem_example_sarah');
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
	updated_at DATETIME NOT NULL, take_back_receipt JSON, 
	CONSTRAINT pk_handoffs PRIMARY KEY (id), 
	CONSTRAINT fk_handoffs_asker_id FOREIGN KEY(asker_id) REFERENCES members (id), 
	CONSTRAINT fk_handoffs_household_id FOREIGN KEY(household_id) REFERENCES households (id) ON DELETE CASCADE, 
	CONSTRAINT fk_handoffs_owner_id FOREIGN KEY(owner_id) REFERENCES members (id), 
	CONSTRAINT fk_handoffs_task_id FOREIGN KEY(task_id) REFERENCES tasks (id)
);
INSERT INTO "handoffs" VALUES('ho_11ecec986f31f971','hh_example2','request','declined','mem_example_maya','mem_example_maya',NULL,'task_944edcee448b7e0d','prop_f8db232f978cc9bd','2027-03-08 20:00:00.000000','{"title": "clear the gutters", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_9f733d432cb9f432','hh_example2','request','accepted','mem_example_maya','mem_example_maya','mem_example_elena','task_79ffbb443da1bab0','prop_220a5f8c8642206e','2027-03-08 20:00:00.000000','{"title": "put the bins out", "start": "2027-03-09T12:00:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": [], "last_day": null}, "note": null, "candidates": ["mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_9f733d432cb9f432", "request_digest": "5cfdebca3d840a9036bf2e3cea2440f1004c25921fe25931d8fa89f543eee5a2", "task_id": "task_79ffbb443da1bab0", "task_version": 1, "title": "put the bins out", "start": "2027-03-09T17:00:00Z", "minutes": null, "recipient_id": "mem_example_elena", "recipient_name": "Elena", "original_owner_id": "mem_example_maya", "original_owner_name": "Maya", "expires_at": "2027-03-09T14:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "qfMTjgQOY0lspHstMFZQTR6TcKjNgbXh73SQfHfjlds", "signature": "HuLT8qqAxz-E_usgRACsuNZqtlMwUbSAk12rfMPPz6xxrn012D1ftWn1yMOD_hARYPpNMYM4McNKR10jtoQCAQ"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_d83f2ce329cc05fd','hh_example2','request','accepted','mem_example_maya','mem_example_maya','mem_example_arun','task_0f6cf3c3ead4e43a','prop_bb72c430884b9afa','2027-03-08 20:00:00.000000','{"title": "collect the glasses", "start": "2027-03-12T15:00:00Z", "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_d83f2ce329cc05fd", "request_digest": "b0a9deeb4b429c5120c9f469c5e59c1ba5edc31306d6c4c5e6148f383042c768", "task_id": "task_0f6cf3c3ead4e43a", "task_version": 1, "title": "collect the glasses", "start": "2027-03-12T15:00:00Z", "minutes": null, "recipient_id": "mem_example_arun", "recipient_name": "Arun", "original_owner_id": "mem_example_maya", "original_owner_name": "Maya", "expires_at": "2027-03-09T20:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "xi3dFY95HxRrRmtOIl8TfR0mBqjFUKR5lBOTq073l0s", "signature": "godc3o9BYFhXZesoZp2Ycdd4WDk1uHwfMP0W3Z6JSD5-90g3CN7WM7S1Yb222z3A9CXh_fX9dNChoL2OocI-DQ"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_5c1306b084cf7df0','hh_example2','cover','withdrawn','mem_example_maya','mem_example_maya','mem_example_arun','task_40ec50d696afc70c','prop_6f6af0c7031f5778','2027-03-08 20:00:00.000000','{"title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_5c1306b084cf7df0", "request_digest": "9909b8a8d2215500398aa951d28f02d16b2971086be5cdcb090671b7b8e81155", "task_id": "task_40ec50d696afc70c", "task_version": 1, "title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "recipient_id": "mem_example_arun", "recipient_name": "Arun", "original_owner_id": "mem_example_maya", "original_owner_name": "Maya", "expires_at": "2027-03-09T20:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "xi3dFY95HxRrRmtOIl8TfR0mBqjFUKR5lBOTq073l0s", "signature": "ZVdlL8u9I-AfbguVViKd7CiskZTV-8PNRJ6PS0534bjY9FZwQER0kW7CUi1GzM0tfkBohYSD-okbCbsGugACDA"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_5c1306b084cf7df0", "request_digest": "19045d93c5bd3a5c3d135925db8188cbdffd69e20919299f2a786cd4ba6da47b", "task_id": "task_40ec50d696afc70c", "task_version": 2, "title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "recipient_id": "mem_example_maya", "recipient_name": "Maya", "original_owner_id": "mem_example_arun", "original_owner_name": "Arun", "expires_at": "2027-03-09T20:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "JLb3BxK1b3nYGtM-a40kNJq6isswq7Wj01tYI92w31I", "signature": "M_KIX7ktjThfAMQK_BcxbOJ0o2Cef3bi_7jnyU6swkl1EC8ZoK6fovxaN40q-Ht8XRkfKb4r7wKJmtliRieUBA"}');
INSERT INTO "handoffs" VALUES('ho_4cfb47ef9aa167c1','hh_example2','cover','accepted','mem_example_maya','mem_example_maya','mem_example_elena','task_41e1f5acac626385','prop_de8b4f7756cd44b3','2027-03-08 20:00:00.000000','{"title": "pay the gardener", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_4cfb47ef9aa167c1", "request_digest": "78be016ef8b9390aab1df12502281b64cdb4702e0160dc91a42d32b5fb6fb491", "task_id": "task_41e1f5acac626385", "task_version": 1, "title": "pay the gardener", "start": null, "minutes": null, "recipient_id": "mem_example_elena", "recipient_name": "Elena", "original_owner_id": "mem_example_maya", "original_owner_name": "Maya", "expires_at": "2027-03-09T20:00:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "qfMTjgQOY0lspHstMFZQTR6TcKjNgbXh73SQfHfjlds", "signature": "if-3bbmfs_kJjH6CYUP9Cp0HLotx13XU0zuOTrv9gF7BkrVjpLhmdYlkcrP4VxN_xx1h9GsxTeBCSuAgd76IDQ"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_537a479cab1db594','hh_example2','change','invited','mem_example_maya','mem_example_arun',NULL,'task_0f6cf3c3ead4e43a','prop_1390db5f8ba0b4a4','2027-03-08 20:00:00.000000','{"title": "collect the glasses", "start": "2027-03-12T15:00:00-05:00", "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": 3, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_8b977fc99a1c538e','hh_example2','request','invited','mem_example_maya','mem_example_maya',NULL,'task_1417a602af0b7869','prop_680687be2f0730b8','2027-03-08 20:00:00.000000','{"title": "fetch the prescription", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": false, "ask_next": true, "task_version": 1, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_5bb0aa2ff26341f7','hh_example2','request','invited','mem_example_maya','mem_example_maya',NULL,'task_b562bd274077a480','prop_57e04915151bd4bd','2027-03-08 20:00:00.000000','{"title": "water the roses", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": true, "ask_next": false, "task_version": 1, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_262ea6ee5dfd5db3','hh_example1','plan','accepted','mem_example_nora','mem_example_nora','mem_example_eli','task_2ba2874e24ab466f','prop_7bf86fef424d78cd','2027-03-08 20:00:00.000000','{"title": "school pickup", "start": "2027-03-08T20:42:00Z", "minutes": 10, "place": "school", "repeat": null, "note": null, "candidates": ["mem_example_eli"], "all_at_once": false, "ask_next": false, "task_version": 3, "was_flagged": false}','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_262ea6ee5dfd5db3", "request_digest": "2e22e0c90cd8fc5c508fd947a0dbe9857b0494447f11253d9fd04cce519f6d96", "task_id": "task_2ba2874e24ab466f", "task_version": 1, "title": "school pickup", "start": "2027-03-08T20:42:00Z", "minutes": 10, "recipient_id": "mem_example_eli", "recipient_name": "Eli", "original_owner_id": "mem_example_nora", "original_owner_name": "Nora", "expires_at": "2027-03-08T20:42:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "0V2fjMBq23DXcaxuRouwbDPEPevOUjrO6OhALYDeSsE", "signature": "w5EoWph4n5ERRMr92idLf9RxcmNGkJd8lo6Xbh1gam_nU0UyM98Fy09fLK6nnADpJ2bDQ6wH9p4yNzW6mBmXBA"}',NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
INSERT INTO "handoffs" VALUES('ho_732bf640cab4089c','hh_example2','request','invited','mem_example_maya','mem_example_maya',NULL,'task_ecccdabfe819f184','prop_1e8a99edd73d6027','2027-03-08 20:00:00.000000','{"title": "buy stamps", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sarah"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}',NULL,NULL,'2027-03-08 20:00:00.000000','2027-03-08 20:00:00.000000',NULL);
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	household_at DATETIME NOT NULL, 
	CONSTRAINT pk_heartbeat PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,'2027-01-01 01:06:21.574103','2027-03-08 20:00:00.000000');
CREATE TABLE households (
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	time_zone VARCHAR NOT NULL, 
	emergency_number VARCHAR, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_households PRIMARY KEY (id)
);
INSERT INTO "households" VALUES('hh_example1','Home','America/New_York','911',12);
INSERT INTO "households" VALUES('hh_example2','Ruth''s circle','America/New_York','911',23);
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
INSERT INTO "idempotency_records" VALUES(1,'mem_example_nora','3bb80fcd269f4a8aba64fd2837f8c4f2','386cc8f988ac8ae6a8ac1c6df572c482bf7ddda1d13c3b54c2e203c9675b70ad',NULL,'2027-01-01 01:06:23.532916');
INSERT INTO "idempotency_records" VALUES(2,'mem_example_priya','a8cee858e0b249bf835637186096a815','f3dc65bbf5b7f6292ea47998e7674d335122cb989d940cc1db26efab972e3a9f',NULL,'2027-01-01 01:06:23.855366');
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
INSERT INTO "invitations" VALUES('inv_67bd0ba9bbdf890d','ho_11ecec986f31f971','mem_example_arun',1,'declined',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_fde218545b370ad6','ho_9f733d432cb9f432','mem_example_elena',1,'accepted','free','[]','2027-03-08 20:00:00.000000','2027-03-09 14:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_990650cccbab4899','ho_d83f2ce329cc05fd','mem_example_arun',1,'accepted','free','[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_fabc3f574eb6ccce','ho_5c1306b084cf7df0','mem_example_arun',1,'accepted','free','[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_d7ca35d515195be8','ho_4cfb47ef9aa167c1','mem_example_elena',1,'accepted',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_b405e0c95946dc7f','ho_537a479cab1db594','mem_example_arun',1,'invited',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_007691e777ae46ba','ho_8b977fc99a1c538e','mem_example_arun',1,'invited',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_61d5830497bb7341','ho_8b977fc99a1c538e','mem_example_elena',2,'not_yet',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "invitations" VALUES('inv_b98c0cbf686f8745','ho_5bb0aa2ff26341f7','mem_example_arun',1,'invited',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000',NULL);
INSERT INTO "invitations" VALUES('inv_7601d9735879ab26','ho_5bb0aa2ff26341f7','mem_example_elena',2,'invited',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000');
INSERT INTO "invitations" VALUES('inv_b3a9662fe056c6b8','ho_262ea6ee5dfd5db3','mem_example_eli',0,'accepted',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000',NULL);
INSERT INTO "invitations" VALUES('inv_3d0ca1041529714f','ho_732bf640cab4089c','mem_example_sarah',1,'invited',NULL,'[]','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000',NULL);
CREATE TABLE jobs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	kind VARCHAR NOT NULL, 
	payload JSON NOT NULL, 
	"key" VARCHAR, 
	due_at DATETIME NOT NULL, 
	on_household_clock BOOLEAN NOT NULL, 
	attempts INTEGER NOT NULL
);
INSERT INTO "jobs" VALUES(3,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_af0837c1a9fd3c9d"}}','remind:task_af0837c1a9fd3c9d','2027-03-08 20:48:00.000000',1,0);
INSERT INTO "jobs" VALUES(4,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_6e3902ceab467ff2"}}','remind:task_6e3902ceab467ff2','2027-03-08 21:20:00.000000',1,0);
INSERT INTO "jobs" VALUES(5,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_34ef43ba91a6a5d0"}}','remind:task_34ef43ba91a6a5d0','2027-03-08 21:13:00.000000',1,0);
INSERT INTO "jobs" VALUES(6,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_1d19a93e08993e22"}}','remind:task_1d19a93e08993e22','2027-03-08 21:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(7,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_1886049f468c4921"}}','remind:task_1886049f468c4921','2027-03-08 21:50:00.000000',1,0);
INSERT INTO "jobs" VALUES(9,'upkeep','{}','upkeep','2027-01-01 01:16:21.571204',0,0);
INSERT INTO "jobs" VALUES(10,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_f8db232f978cc9bd"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(12,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_f8db232f978cc9bd"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(15,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_67bd0ba9bbdf890d"}}','nudge:inv_67bd0ba9bbdf890d','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(17,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_220a5f8c8642206e"}}',NULL,'2027-03-09 17:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(19,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_220a5f8c8642206e"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(25,'timer','{"household_id": "hh_example2", "timer": "extend_series", "values": {"series_id": "series_a35686e5d7dd3c83"}}','extend:series_a35686e5d7dd3c83','2027-03-15 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(28,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_fde218545b370ad6"}}','nudge:inv_fde218545b370ad6','2027-03-09 05:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(29,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_79ffbb443da1bab0"}}','remind:task_79ffbb443da1bab0','2027-03-09 16:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(30,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_bf3a070697f50fec"}}','remind:task_bf3a070697f50fec','2027-03-16 15:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(31,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_1c22f30733294436"}}','remind:task_1c22f30733294436','2027-03-23 15:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(32,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_15ce523ed4f57636"}}','remind:task_15ce523ed4f57636','2027-03-30 15:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(33,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_a905f8b698f2585e"}}','remind:task_a905f8b698f2585e','2027-04-06 15:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(35,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_bb72c430884b9afa"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(37,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_bb72c430884b9afa"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(41,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_990650cccbab4899"}}','nudge:inv_990650cccbab4899','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(44,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_6f6af0c7031f5778"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(46,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_6f6af0c7031f5778"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(49,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_fabc3f574eb6ccce"}}','nudge:inv_fabc3f574eb6ccce','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(52,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_746cc4d7e69b3d83"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(54,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_746cc4d7e69b3d83"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(55,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_de8b4f7756cd44b3"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(57,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_de8b4f7756cd44b3"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(60,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_d7ca35d515195be8"}}','nudge:inv_d7ca35d515195be8','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(62,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_0a16491203b969d2"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(64,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_0a16491203b969d2"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(65,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_40ec50d696afc70c"}}','remind:task_40ec50d696afc70c','2027-03-11 14:30:00.000000',1,0);
INSERT INTO "jobs" VALUES(67,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_1390db5f8ba0b4a4"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(69,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_1390db5f8ba0b4a4"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(70,'timer','{"household_id": "hh_example2", "timer": "task_reminder", "values": {"task_id": "task_0f6cf3c3ead4e43a"}}','remind:task_0f6cf3c3ead4e43a','2027-03-12 19:45:00.000000',1,0);
INSERT INTO "jobs" VALUES(71,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_b405e0c95946dc7f"}','answer:inv_b405e0c95946dc7f','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(73,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_b405e0c95946dc7f"}}','nudge:inv_b405e0c95946dc7f','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(74,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_680687be2f0730b8"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(76,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_680687be2f0730b8"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(77,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_007691e777ae46ba"}','answer:inv_007691e777ae46ba','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(79,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_007691e777ae46ba"}}','nudge:inv_007691e777ae46ba','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(80,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_57e04915151bd4bd"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(82,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_57e04915151bd4bd"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(83,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_b98c0cbf686f8745"}','answer:inv_b98c0cbf686f8745','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(85,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_b98c0cbf686f8745"}}','nudge:inv_b98c0cbf686f8745','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(86,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_7601d9735879ab26"}','answer:inv_7601d9735879ab26','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(88,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_7601d9735879ab26"}}','nudge:inv_7601d9735879ab26','2027-03-09 08:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(89,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_7bf86fef424d78cd"}}',NULL,'2027-03-08 20:42:00.000000',1,0);
INSERT INTO "jobs" VALUES(91,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_7bf86fef424d78cd"}}',NULL,'2027-03-08 20:21:00.000000',1,0);
INSERT INTO "jobs" VALUES(93,'timer','{"household_id": "hh_example1", "timer": "plan_reminder", "values": {"plan_id": "plan_61f863ff30b7b554"}}',NULL,'2027-03-08 20:21:00.000000',1,0);
INSERT INTO "jobs" VALUES(94,'timer','{"household_id": "hh_example1", "timer": "plan_expires", "values": {"plan_id": "plan_61f863ff30b7b554"}}',NULL,'2027-03-08 20:42:00.000000',1,0);
INSERT INTO "jobs" VALUES(96,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_2ba2874e24ab466f"}}','remind:task_2ba2874e24ab466f','2027-03-08 20:15:00.000000',1,0);
INSERT INTO "jobs" VALUES(97,'timer','{"household_id": "hh_example1", "timer": "task_reminder", "values": {"task_id": "task_222fc6274200883a"}}','remind:task_222fc6274200883a','2027-03-08 20:39:00.000000',1,0);
INSERT INTO "jobs" VALUES(99,'timer','{"household_id": "hh_example1", "timer": "proposal_expires", "values": {"proposal_id": "prop_b28634b611df8ae6"}}',NULL,'2027-03-08 21:35:00.000000',1,0);
INSERT INTO "jobs" VALUES(101,'timer','{"household_id": "hh_example1", "timer": "proposal_reminder", "values": {"proposal_id": "prop_b28634b611df8ae6"}}',NULL,'2027-03-08 20:47:30.000000',1,0);
INSERT INTO "jobs" VALUES(104,'timer','{"household_id": "hh_example1", "timer": "plan_reminder", "values": {"plan_id": "plan_d65eb4eb3eea0e3d"}}',NULL,'2027-03-08 20:47:30.000000',1,0);
INSERT INTO "jobs" VALUES(105,'timer','{"household_id": "hh_example1", "timer": "plan_expires", "values": {"plan_id": "plan_d65eb4eb3eea0e3d"}}',NULL,'2027-03-08 21:35:00.000000',1,0);
INSERT INTO "jobs" VALUES(106,'timer','{"household_id": "hh_example2", "timer": "proposal_expires", "values": {"proposal_id": "prop_1e8a99edd73d6027"}}',NULL,'2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(108,'timer','{"household_id": "hh_example2", "timer": "proposal_reminder", "values": {"proposal_id": "prop_1e8a99edd73d6027"}}',NULL,'2027-03-08 21:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(109,'answer_due','{"household_id": "hh_example2", "invitation_id": "inv_3d0ca1041529714f"}','answer:inv_3d0ca1041529714f','2027-03-09 20:00:00.000000',1,0);
INSERT INTO "jobs" VALUES(110,'deliver','{"delivery_id": 33}','delivery:33','2027-01-01 01:06:24.131912',0,0);
INSERT INTO "jobs" VALUES(111,'timer','{"household_id": "hh_example2", "timer": "invitation_reminder", "values": {"invitation_id": "inv_3d0ca1041529714f"}}','nudge:inv_3d0ca1041529714f','2027-03-09 08:00:00.000000',1,0);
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
INSERT INTO "links" VALUES('f6c696c799dad1f41d50ea62f36bd435723eec50c0eaaea1e12ee17dcf41071d','operator','mem_example_maya',NULL,NULL,NULL,NULL,'2027-01-01 01:36:21.668322','2027-01-01 01:06:21.728196');
INSERT INTO "links" VALUES('975c58814304eea424627a626d8bbc34b57995edd1702ec1b0d2a898569b1226','operator','mem_example_arun',NULL,NULL,NULL,NULL,'2027-01-01 01:36:21.903950','2027-01-01 01:06:21.916035');
INSERT INTO "links" VALUES('9be5de21a39943953951e895a273b5c73711f014dc25f00c045a0bf02a831531','operator','mem_example_elena',NULL,NULL,NULL,NULL,'2027-01-01 01:36:22.102647','2027-01-01 01:06:22.114710');
INSERT INTO "links" VALUES('406ae5fdcb6ae4ba24a75714fb96e1e171a5df3ba3e9b1d287171f8f99b9ca62','operator','mem_example_nora',NULL,NULL,NULL,NULL,'2027-01-01 01:36:23.542068','2027-01-01 01:06:23.560560');
INSERT INTO "links" VALUES('d3369be9a071f13ce13f17392b0d88fa8dab52ff2c987d12a487abc871cf0488','operator','mem_example_eli',NULL,NULL,NULL,NULL,'2027-01-01 01:36:23.672832','2027-01-01 01:06:23.685782');
INSERT INTO "links" VALUES('a84cc913dd5b529af02da612c545eeb73022900d40ffb432349dc82a1abc9eca','operator','mem_example_priya',NULL,NULL,NULL,NULL,'2027-01-01 01:36:23.860826','2027-01-01 01:06:23.876418');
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
INSERT INTO "members" VALUES('mem_example_sam','hh_example1',1,'Sam','[]','sam@example.test','America/New_York','member',1,1,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_nora','hh_example1',2,'Nora','[]','nora@example.test','America/New_York','member',1,1,1,NULL,'place_b9268dce88d2900c',15,'Wsz0Ue7V-0_hPZT2kg1BTyFVnWitwX4H27LE4MskALk',NULL);
INSERT INTO "members" VALUES('mem_example_eli','hh_example1',3,'Eli','[]','eli@example.test','America/New_York','member',1,1,1,NULL,NULL,15,'0V2fjMBq23DXcaxuRouwbDPEPevOUjrO6OhALYDeSsE',NULL);
INSERT INTO "members" VALUES('mem_example_ruth','hh_example2',0,'Ruth','["Mum", "Mom"]','ruth@example.test','America/New_York','member',0,0,1,NULL,NULL,15,NULL,NULL);
INSERT INTO "members" VALUES('mem_example_maya','hh_example2',1,'Maya','[]','maya@example.test','America/New_York','organiser',1,1,1,NULL,NULL,15,'JLb3BxK1b3nYGtM-a40kNJq6isswq7Wj01tYI92w31I',NULL);
INSERT INTO "members" VALUES('mem_example_arun','hh_example2',2,'Arun','[]','arun@example.test','America/New_York','member',1,1,1,NULL,NULL,15,'xi3dFY95HxRrRmtOIl8TfR0mBqjFUKR5lBOTq073l0s',NULL);
INSERT INTO "members" VALUES('mem_example_elena','hh_example2',3,'Elena','[]','elena@example.test','America/New_York','member',1,1,1,NULL,NULL,15,'qfMTjgQOY0lspHstMFZQTR6TcKjNgbXh73SQfHfjlds',NULL);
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
INSERT INTO "messages" VALUES(1,'msg_039948b8813eff83','hh_example2','prop_f8db232f978cc9bd','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(2,'msg_6374ad66043b0960','hh_example2','inv_67bd0ba9bbdf890d','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(3,'msg_270afa6826ed22d9','hh_example2','ho_11ecec986f31f971','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(4,'msg_077007495ae00fa8','hh_example2','prop_220a5f8c8642206e','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(5,'msg_a9c69855502efd7a','hh_example2','inv_fde218545b370ad6','mem_example_elena','Elena',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(6,'msg_bc148ef782bddf37','hh_example2','ho_9f733d432cb9f432','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(7,'msg_8773d3c2fbabdfcc','hh_example2','prop_bb72c430884b9afa','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(8,'msg_6ec95e499773370c','hh_example2','inv_990650cccbab4899','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(9,'msg_8c3d34262c18f9d9','hh_example2','ho_d83f2ce329cc05fd','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(10,'msg_a9719d7a54b06801','hh_example2','prop_6f6af0c7031f5778','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(11,'msg_44e5b8c0f5694cde','hh_example2','inv_fabc3f574eb6ccce','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(12,'msg_53c7396c094d7031','hh_example2','ho_5c1306b084cf7df0','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(13,'msg_bad54ea376af988f','hh_example2','prop_746cc4d7e69b3d83','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(14,'msg_4ad4eb5b0f71a246','hh_example2','prop_de8b4f7756cd44b3','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(15,'msg_59932d2ff646aced','hh_example2','inv_d7ca35d515195be8','mem_example_elena','Elena',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(16,'msg_3f6071911a712adb','hh_example2','ho_4cfb47ef9aa167c1','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(17,'msg_b9583856713d9e97','hh_example2','prop_0a16491203b969d2','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(18,'msg_dd8e7d6172a75259','hh_example2','ho_5c1306b084cf7df0','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(19,'msg_65efbfb993b59ca9','hh_example2','prop_1390db5f8ba0b4a4','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(20,'msg_ab5bb424605f3595','hh_example2','inv_b405e0c95946dc7f','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(21,'msg_014459826ebd87d3','hh_example2','prop_680687be2f0730b8','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(22,'msg_897b2ebfcbfbc62a','hh_example2','inv_007691e777ae46ba','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(23,'msg_f7bf2e63727ac5e9','hh_example2','prop_57e04915151bd4bd','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(24,'msg_6a19877af509a26a','hh_example2','inv_b98c0cbf686f8745','mem_example_arun','Arun',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(25,'msg_5677fcd5aeaffe69','hh_example2','inv_7601d9735879ab26','mem_example_elena','Elena',NULL,'America/New_York',0,'','',NULL,0,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(26,'msg_6d57bad4e7032a87','hh_example1','prop_7bf86fef424d78cd','mem_example_nora','Nora',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(27,'msg_2200c5eb51ac8026','hh_example1','ho_262ea6ee5dfd5db3','mem_example_eli','Eli',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(28,'msg_ee26f66eddc01199','hh_example1','plan_61f863ff30b7b554','mem_example_nora','Nora',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(29,'msg_41e68f9a60cfa966','hh_example1','prop_b28634b611df8ae6','mem_example_priya','Priya',NULL,'America/New_York',0,'','',NULL,0,0,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(30,'msg_b762765484c7c023','hh_example1','ho_75c4bd08346d9beb','mem_example_eli','Eli',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(31,'msg_4fdc1fb81f7f560a','hh_example1','ho_ef62c1af97af4e26','mem_example_nora','Nora',NULL,'America/New_York',0,'','',NULL,1,1,1,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(32,'msg_69346a080c57a663','hh_example2','prop_1e8a99edd73d6027','mem_example_maya','Maya',NULL,'America/New_York',0,'','',NULL,0,0,0,'2027-03-08 20:00:00.000000',NULL);
INSERT INTO "messages" VALUES(33,'msg_16dc573b0e801886','hh_example2','inv_3d0ca1041529714f','mem_example_sarah','Sarah',NULL,'America/New_York',0,'Maya is asking you: buy stamps','Maya is asking whether you can do this:

    buy stamps

You have not agreed to it until you accept on your page. Please accept or decline by Tuesday 9 March at 3:00 pm.','http://localhost:41743/approvals#ho_732bf640cab4089c',0,1,0,'2027-03-08 20:00:00.000000',NULL);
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
INSERT INTO "places" VALUES('place_64741337e1ef0de3','hh_example1','home',1);
INSERT INTO "places" VALUES('place_b9268dce88d2900c','hh_example1','office',0);
INSERT INTO "places" VALUES('place_5667d40d6f277cd2','hh_example1','school',0);
INSERT INTO "places" VALUES('place_2b62a216b916e704','hh_example1','library',0);
INSERT INTO "places" VALUES('place_93d477a3c78bb82b','hh_example1','shop',0);
INSERT INTO "places" VALUES('place_8b5ece74c58ce02c','hh_example2','clinic',0);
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
INSERT INTO "plan_asks" VALUES('ho_262ea6ee5dfd5db3','plan_61f863ff30b7b554','mem_example_eli','task_2ba2874e24ab466f',0,'accepted','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_262ea6ee5dfd5db3", "request_digest": "2e22e0c90cd8fc5c508fd947a0dbe9857b0494447f11253d9fd04cce519f6d96", "task_id": "task_2ba2874e24ab466f", "task_version": 1, "title": "school pickup", "start": "2027-03-08T20:42:00Z", "minutes": 10, "recipient_id": "mem_example_eli", "recipient_name": "Eli", "original_owner_id": "mem_example_nora", "original_owner_name": "Nora", "expires_at": "2027-03-08T20:42:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "0V2fjMBq23DXcaxuRouwbDPEPevOUjrO6OhALYDeSsE", "signature": "w5EoWph4n5ERRMr92idLf9RxcmNGkJd8lo6Xbh1gam_nU0UyM98Fy09fLK6nnADpJ2bDQ6wH9p4yNzW6mBmXBA"}');
INSERT INTO "plan_asks" VALUES('ho_75c4bd08346d9beb','plan_d65eb4eb3eea0e3d','mem_example_eli','task_6e3902ceab467ff2',0,'asked',NULL);
INSERT INTO "plan_asks" VALUES('ho_ef62c1af97af4e26','plan_d65eb4eb3eea0e3d','mem_example_nora','task_1886049f468c4921',1,'accepted','{"format": "family-relay/acceptance/1", "acceptance": {"request_id": "ho_ef62c1af97af4e26", "request_digest": "a78001d28c3c116ef339b796497c78843a845134f8c917c8b71987a3b20517ed", "task_id": "task_1886049f468c4921", "task_version": 1, "title": "cook dinner", "start": "2027-03-08T22:10:00Z", "minutes": 40, "recipient_id": "mem_example_nora", "recipient_name": "Nora", "original_owner_id": "mem_example_sam", "original_owner_name": "Sam", "expires_at": "2027-03-08T21:35:00Z", "decision": "accept"}, "signed_at": "2027-03-08T20:00:00Z", "via_operator": true, "passkey": null, "public_key": "Wsz0Ue7V-0_hPZT2kg1BTyFVnWitwX4H27LE4MskALk", "signature": "3ork6iaZuljZ4x-i2VpVtZmb8ovCj8g_XVEd3BEMV5IYOy6qteHcEJo3Yh5DDrjX3VyzdfjwOfJHao-vBPUTAg"}');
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
INSERT INTO "plans" VALUES('plan_61f863ff30b7b554','hh_example1','mem_example_nora',1,'in_effect','prop_7bf86fef424d78cd','{"author_id": "mem_example_nora", "facts": [{"kind": "late", "member_id": "mem_example_nora", "task_id": "task_2ba2874e24ab466f", "title": null, "minutes": 25, "start": null, "end": null, "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 8, "best": true, "entries": [{"task_id": "task_2ba2874e24ab466f", "version": 1, "title": "school pickup", "place_id": "place_5667d40d6f277cd2", "place": "school", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T20:40:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "Nora is 25 minutes late.", "availability": "free"}, {"task_id": "task_222fc6274200883a", "version": 1, "title": "library visit", "place_id": "place_2b62a216b916e704", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:45:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "It makes room for \u201cschool pickup\u201d.", "availability": "free"}, {"task_id": "task_af0837c1a9fd3c9d", "version": 1, "title": "groceries", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_6e3902ceab467ff2", "version": 1, "title": "fold the clothes", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_34ef43ba91a6a5d0", "version": 1, "title": "parcel drop-off", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1d19a93e08993e22", "version": 1, "title": "video call", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1886049f468c4921", "version": 1, "title": "cook dinner", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}], "absences": [{"member_id": "mem_example_nora", "start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:45:00Z", "late_from": "place_b9268dce88d2900c"}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000','2027-03-08 20:00:00.000000',12,'2027-03-08 20:45:00.000000');
INSERT INTO "plans" VALUES('plan_d65eb4eb3eea0e3d','hh_example1','mem_example_priya',1,'asking','prop_b28634b611df8ae6','{"author_id": "mem_example_priya", "facts": [{"kind": "out", "member_id": "mem_example_sam", "task_id": null, "title": null, "minutes": null, "start": "2027-03-08T20:00:00Z", "end": "2027-03-09T00:00:00-05:00", "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 12, "best": true, "entries": [{"task_id": "task_2ba2874e24ab466f", "version": 3, "title": "school pickup", "place_id": "place_5667d40d6f277cd2", "place": "school", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_222fc6274200883a", "version": 2, "title": "library visit", "place_id": "place_2b62a216b916e704", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_af0837c1a9fd3c9d", "version": 1, "title": "groceries", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_6e3902ceab467ff2", "version": 1, "title": "fold the clothes", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "Sam is out.", "availability": "free"}, {"task_id": "task_34ef43ba91a6a5d0", "version": 1, "title": "parcel drop-off", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1d19a93e08993e22", "version": 1, "title": "video call", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1886049f468c4921", "version": 1, "title": "cook dinner", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "Sam is out.", "availability": "free"}], "absences": [{"member_id": "mem_example_sam", "start": "2027-03-08T20:00:00Z", "end": "2027-03-09T00:00:00-05:00", "late_from": null}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','2027-03-08 20:00:00.000000','2027-03-08 21:35:00.000000','2027-03-08 20:00:00.000000',NULL,NULL);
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
INSERT INTO "proposals" VALUES('prop_f8db232f978cc9bd','hh_example2','mem_example_maya','handoff','ho_11ecec986f31f971','ask Arun: “clear the gutters”','{"title": "clear the gutters", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','17e78533ac406fe161b9fcbaf2554fe67957e8a4054c07c9b99e6dd6a7dc3db5','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun to answer. It is still yours.", "id": "ho_11ecec986f31f971", "kind": "request", "stage": "invited", "status": "Waiting for Arun to answer. It is still yours.", "title": "clear the gutters", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_944edcee448b7e0d", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_11ecec986f31f971"}');
INSERT INTO "proposals" VALUES('prop_220a5f8c8642206e','hh_example2','mem_example_maya','handoff','ho_9f733d432cb9f432','ask Elena: “put the bins out” on Tuesday 9 March at 12:00 pm, every week','{"title": "put the bins out", "start": "2027-03-09T12:00:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": [], "last_day": null}, "note": null, "candidates": ["mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','7d6f668c02ded53c867e771551356b06162ead3809b3d25f42bb29e53e8a61c6','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 17:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Elena to answer. It is still yours.", "id": "ho_9f733d432cb9f432", "kind": "request", "stage": "invited", "status": "Waiting for Elena to answer. It is still yours.", "title": "put the bins out", "start": "2027-03-09T12:00:00-05:00", "minutes": null, "place": null, "repeat": {"every": "week", "interval": 1, "weekdays": [], "last_day": null}, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_elena", "name": "Elena", "state": "invited", "availability": "free", "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T09:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_79ffbb443da1bab0", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_9f733d432cb9f432"}');
INSERT INTO "proposals" VALUES('prop_bb72c430884b9afa','hh_example2','mem_example_maya','handoff','ho_d83f2ce329cc05fd','ask Arun: “collect the glasses” on Friday 12 March at 10:00 am','{"title": "collect the glasses", "start": "2027-03-12T10:00:00-05:00", "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','8695a545323421761fd08987456b0da850e5b8f9406470ba6b256d97aad6af62','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun to answer. It is still yours.", "id": "ho_d83f2ce329cc05fd", "kind": "request", "stage": "invited", "status": "Waiting for Arun to answer. It is still yours.", "title": "collect the glasses", "start": "2027-03-12T10:00:00-05:00", "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": "free", "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_0f6cf3c3ead4e43a", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_d83f2ce329cc05fd"}');
INSERT INTO "proposals" VALUES('prop_6f6af0c7031f5778','hh_example2','mem_example_maya','handoff','ho_5c1306b084cf7df0','ask Arun: “take Mum to the clinic” on Thursday 11 March at 10:00 am','{"title": "take Mum to the clinic", "start": "2027-03-11T15:00:00Z", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "candidates": ["mem_example_arun"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','af379450249a6a81ebf6b206b9409435a5e36afff0206cca9203238755e66792','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun to answer. It is still yours.", "id": "ho_5c1306b084cf7df0", "kind": "cover", "stage": "invited", "status": "Waiting for Arun to answer. It is still yours.", "title": "take Mum to the clinic", "start": "2027-03-11T10:00:00-05:00", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": "free", "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_40ec50d696afc70c", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_5c1306b084cf7df0"}');
INSERT INTO "proposals" VALUES('prop_746cc4d7e69b3d83','hh_example2','mem_example_maya','take_back','ho_5c1306b084cf7df0','take “take Mum to the clinic” on Thursday 11 March at 10:00 am back from Arun','{"task_id": "task_40ec50d696afc70c", "task_version": 2, "from": "Arun"}','19045d93c5bd3a5c3d135925db8188cbdffd69e20919299f2a786cd4ba6da47b','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "It is yours now, and we are letting Arun know.", "id": "ho_5c1306b084cf7df0", "kind": "cover", "stage": "withdrawn", "status": "The request is withdrawn. The task is yours.", "title": "take Mum to the clinic", "start": "2027-03-11T10:00:00-05:00", "minutes": 90, "place": "clinic", "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": "Arun", "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "accepted", "availability": "free", "conditions": [], "delivery": null, "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_40ec50d696afc70c", "proposal_id": null, "actions": [], "url": "http://localhost:41743/handoffs/ho_5c1306b084cf7df0"}');
INSERT INTO "proposals" VALUES('prop_de8b4f7756cd44b3','hh_example2','mem_example_maya','handoff','ho_4cfb47ef9aa167c1','ask Elena: “pay the gardener”','{"title": "pay the gardener", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_elena"], "all_at_once": false, "ask_next": false, "task_version": 1, "was_flagged": false}','e362575a105fa998520f49a95b526ed2a62b30c815729f595ca66ff875cfc20b','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Elena to answer. It is still yours.", "id": "ho_4cfb47ef9aa167c1", "kind": "cover", "stage": "invited", "status": "Waiting for Elena to answer. It is still yours.", "title": "pay the gardener", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_elena", "name": "Elena", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_41e1f5acac626385", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_4cfb47ef9aa167c1"}');
INSERT INTO "proposals" VALUES('prop_0a16491203b969d2','hh_example2','mem_example_maya','take_back','ho_4cfb47ef9aa167c1','take “pay the gardener” back from Elena','{"task_id": "task_41e1f5acac626385", "task_version": 2, "from": "Elena"}','e16c2941312bc07c6f0250373b50569651d812513d480fc54c105c20a6e3efdc','waiting','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000',NULL,0,NULL,NULL);
INSERT INTO "proposals" VALUES('prop_1390db5f8ba0b4a4','hh_example2','mem_example_maya','task_change','task_0f6cf3c3ead4e43a','“collect the glasses” on Friday 12 March at 10:00 am: move it to Friday 12 March at 3:00 pm','{"task_id": "task_0f6cf3c3ead4e43a", "task_version": 2, "owner_id": "mem_example_arun", "change": {"details": {"start": "2027-03-12T15:00:00-05:00"}, "cancelled": null, "whole_series": false}, "asks_again": true}','575ca9098cc1c0728df369ed624ad844ea04ac2d4a5c64ef589a699f0f17df20','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "The task is changed. Arun has not agreed to it yet, and is being asked.", "id": "task_0f6cf3c3ead4e43a", "title": "collect the glasses", "owner": "Arun", "owner_id": "mem_example_arun", "asker": "Maya", "start": "2027-03-12T15:00:00-05:00", "minutes": null, "place": null, "state": "open", "reported_at": null, "covered": false, "status": "Arun has not agreed to the new time", "repeat": null, "series_id": null, "version": 3, "applied": true, "proposal_id": null, "approval_url": null}');
INSERT INTO "proposals" VALUES('prop_680687be2f0730b8','hh_example2','mem_example_maya','handoff','ho_8b977fc99a1c538e','ask Arun, then Elena: “fetch the prescription”','{"title": "fetch the prescription", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": false, "ask_next": true, "task_version": null, "was_flagged": false}','c5c68714f182ade0e63755b0085d94a846f9d9ebd80e1aec2eb520bc7ad563e3','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun to answer. It is still yours.", "id": "ho_8b977fc99a1c538e", "kind": "request", "stage": "invited", "status": "Waiting for Arun to answer. It is still yours.", "title": "fetch the prescription", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}, {"id": "mem_example_elena", "name": "Elena", "state": "not_yet", "availability": null, "conditions": [], "delivery": null, "answer_by": null}], "all_at_once": false, "ask_next": true, "task_id": "task_1417a602af0b7869", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_8b977fc99a1c538e"}');
INSERT INTO "proposals" VALUES('prop_57e04915151bd4bd','hh_example2','mem_example_maya','handoff','ho_5bb0aa2ff26341f7','ask Arun and Elena: “water the roses”','{"title": "water the roses", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_arun", "mem_example_elena"], "all_at_once": true, "ask_next": false, "task_version": null, "was_flagged": false}','ce3fb73912769ab437fe616dc648cfb961c4c39cf380c37ac646579ace72f575','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Arun and Elena to answer. It is still yours.", "id": "ho_5bb0aa2ff26341f7", "kind": "request", "stage": "invited", "status": "Waiting for Arun and Elena to answer. It is still yours.", "title": "water the roses", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_arun", "name": "Arun", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}, {"id": "mem_example_elena", "name": "Elena", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": true, "ask_next": false, "task_id": "task_b562bd274077a480", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_5bb0aa2ff26341f7"}');
INSERT INTO "proposals" VALUES('prop_7bf86fef424d78cd','hh_example1','mem_example_nora','plan','plan_61f863ff30b7b554','a new plan, as Nora is 25 minutes late','{"author_id": "mem_example_nora", "facts": [{"kind": "late", "member_id": "mem_example_nora", "task_id": "task_2ba2874e24ab466f", "title": null, "minutes": 25, "start": null, "end": null, "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 8, "best": true, "entries": [{"task_id": "task_2ba2874e24ab466f", "version": 1, "title": "school pickup", "place_id": "place_5667d40d6f277cd2", "place": "school", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T20:40:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "Nora is 25 minutes late.", "availability": "free"}, {"task_id": "task_222fc6274200883a", "version": 1, "title": "library visit", "place_id": "place_2b62a216b916e704", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:45:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "It makes room for \u201cschool pickup\u201d.", "availability": "free"}, {"task_id": "task_af0837c1a9fd3c9d", "version": 1, "title": "groceries", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_6e3902ceab467ff2", "version": 1, "title": "fold the clothes", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_34ef43ba91a6a5d0", "version": 1, "title": "parcel drop-off", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1d19a93e08993e22", "version": 1, "title": "video call", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1886049f468c4921", "version": 1, "title": "cook dinner", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}], "absences": [{"member_id": "mem_example_nora", "start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:45:00Z", "late_from": "place_b9268dce88d2900c"}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','2e22e0c90cd8fc5c508fd947a0dbe9857b0494447f11253d9fd04cce519f6d96','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "The plan is approved, and no task has changed yet. 0 of 1 agreed: waiting for Eli.", "id": "plan_61f863ff30b7b554", "status": "asking", "author": "Nora", "revision": 8, "proposal_id": "prop_7bf86fef424d78cd", "url": "http://localhost:41743/plans/plan_61f863ff30b7b554", "changes": [{"kind": "late", "person": "Nora", "task": null, "minutes": 25, "start": null, "end": null, "title": null, "place": null}], "best": true, "moves": [{"task_id": "task_2ba2874e24ab466f", "title": "school pickup", "before": {"owner": "Nora", "start": "2027-03-08T15:40:00-05:00", "end": "2027-03-08T15:50:00-05:00"}, "after": {"owner": "Eli", "start": "2027-03-08T15:42:00-05:00", "end": "2027-03-08T15:52:00-05:00"}, "reason": "Nora is 25 minutes late.", "agreement": "asked", "availability": "free"}, {"task_id": "task_222fc6274200883a", "title": "library visit", "before": {"owner": "Eli", "start": "2027-03-08T15:45:00-05:00", "end": "2027-03-08T15:55:00-05:00"}, "after": {"owner": "Eli", "start": "2027-03-08T16:04:00-05:00", "end": "2027-03-08T16:14:00-05:00"}, "reason": "It makes room for \u201cschool pickup\u201d.", "agreement": "not_needed", "availability": null}], "agreed": 0, "agreements_needed": 1, "conflict": [], "offers": []}');
INSERT INTO "proposals" VALUES('prop_b28634b611df8ae6','hh_example1','mem_example_priya','plan','plan_d65eb4eb3eea0e3d','a new plan, as Sam is out from 3:00 pm until midnight','{"author_id": "mem_example_priya", "facts": [{"kind": "out", "member_id": "mem_example_sam", "task_id": null, "title": null, "minutes": null, "start": "2027-03-08T20:00:00Z", "end": "2027-03-09T00:00:00-05:00", "place_id": null, "restores": null}], "declined": [], "undoes": null, "verdict": "plan", "revision": 12, "best": true, "entries": [{"task_id": "task_2ba2874e24ab466f", "version": 3, "title": "school pickup", "place_id": "place_5667d40d6f277cd2", "place": "school", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T20:42:00Z", "minutes": 10, "earliest": "2027-03-08T20:40:00Z", "deadline": "2027-03-08T21:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_222fc6274200883a", "version": 2, "title": "library visit", "place_id": "place_2b62a216b916e704", "place": "library", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:04:00Z", "minutes": 10, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T21:30:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_af0837c1a9fd3c9d", "version": 1, "title": "groceries", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:15:00Z", "minutes": 20, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:15:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_6e3902ceab467ff2", "version": 1, "title": "fold the clothes", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T21:35:00Z", "minutes": 15, "earliest": "2027-03-08T20:00:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "Sam is out.", "availability": "free"}, {"task_id": "task_34ef43ba91a6a5d0", "version": 1, "title": "parcel drop-off", "place_id": "place_93d477a3c78bb82b", "place": "shop", "before": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T21:40:00Z", "minutes": 5, "earliest": "2027-03-08T20:30:00Z", "deadline": "2027-03-08T22:00:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1d19a93e08993e22", "version": 1, "title": "video call", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "after": {"owner_id": "mem_example_eli", "start": "2027-03-08T22:00:00Z", "minutes": 20, "earliest": "2027-03-08T22:00:00Z", "deadline": "2027-03-08T22:20:00Z", "state": "open"}, "reason": "", "availability": "unknown"}, {"task_id": "task_1886049f468c4921", "version": 1, "title": "cook dinner", "place_id": "place_64741337e1ef0de3", "place": "home", "before": {"owner_id": "mem_example_sam", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "after": {"owner_id": "mem_example_nora", "start": "2027-03-08T22:10:00Z", "minutes": 40, "earliest": "2027-03-08T21:45:00Z", "deadline": "2027-03-08T23:00:00Z", "state": "open"}, "reason": "Sam is out.", "availability": "free"}], "absences": [{"member_id": "mem_example_sam", "start": "2027-03-08T20:00:00Z", "end": "2027-03-09T00:00:00-05:00", "late_from": null}], "left_alone": [], "conflict": [], "explanation": "", "offers": []}','a78001d28c3c116ef339b796497c78843a845134f8c917c8b71987a3b20517ed','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-08 21:35:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "The plan is approved, and no task has changed yet. 0 of 2 agreed: waiting for Eli and Nora.", "id": "plan_d65eb4eb3eea0e3d", "status": "asking", "author": "Priya", "revision": 12, "proposal_id": "prop_b28634b611df8ae6", "url": "http://localhost:41743/plans/plan_d65eb4eb3eea0e3d", "changes": [{"kind": "out", "person": "Sam", "task": null, "minutes": null, "start": "2027-03-08T15:00:00-05:00", "end": "2027-03-09T00:00:00-05:00", "title": null, "place": null}], "best": true, "moves": [{"task_id": "task_6e3902ceab467ff2", "title": "fold the clothes", "before": {"owner": "Sam", "start": "2027-03-08T16:35:00-05:00", "end": "2027-03-08T16:50:00-05:00"}, "after": {"owner": "Eli", "start": "2027-03-08T16:35:00-05:00", "end": "2027-03-08T16:50:00-05:00"}, "reason": "Sam is out.", "agreement": "asked", "availability": "free"}, {"task_id": "task_1886049f468c4921", "title": "cook dinner", "before": {"owner": "Sam", "start": "2027-03-08T17:10:00-05:00", "end": "2027-03-08T17:50:00-05:00"}, "after": {"owner": "Nora", "start": "2027-03-08T17:10:00-05:00", "end": "2027-03-08T17:50:00-05:00"}, "reason": "Sam is out.", "agreement": "asked", "availability": "free"}], "agreed": 0, "agreements_needed": 2, "conflict": [], "offers": []}');
INSERT INTO "proposals" VALUES('prop_1e8a99edd73d6027','hh_example2','mem_example_maya','handoff','ho_732bf640cab4089c','ask Sarah: “buy stamps”','{"title": "buy stamps", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "candidates": ["mem_example_sarah"], "all_at_once": false, "ask_next": false, "task_version": null, "was_flagged": false}','0281bc0a5e47ae45122861abd84e0a2ffd6e2e848c483220da70fec66d7ac4f5','approved','Test assistant','2027-03-08 20:00:00.000000','2027-03-09 20:00:00.000000','2027-03-08 20:00:00.000000',1,NULL,'{"sentence": "Waiting for Sarah to answer. It is still yours.", "id": "ho_732bf640cab4089c", "kind": "request", "stage": "invited", "status": "Waiting for Sarah to answer. It is still yours.", "title": "buy stamps", "start": null, "minutes": null, "place": null, "repeat": null, "note": null, "asker": "Maya", "owner": "Maya", "recipient": null, "candidates": [{"id": "mem_example_sarah", "name": "Sarah", "state": "invited", "availability": null, "conditions": [], "delivery": "queued", "answer_by": "2027-03-09T15:00:00-05:00"}], "all_at_once": false, "ask_next": false, "task_id": "task_ecccdabfe819f184", "proposal_id": null, "actions": ["edit", "withdraw"], "url": "http://localhost:41743/handoffs/ho_732bf640cab4089c"}');
CREATE TABLE rate_windows (
	name VARCHAR NOT NULL, 
	used INTEGER NOT NULL, 
	ends_at DATETIME NOT NULL, 
	CONSTRAINT pk_rate_windows PRIMARY KEY (name)
);
INSERT INTO "rate_windows" VALUES('tools:mem_example_maya:ast_c06bc01a4c267ba4',25,'2027-01-01 01:07:21.634009');
INSERT INTO "rate_windows" VALUES('messages:hh_example2:ordinary',24,'2027-01-02 01:06:21.665826');
INSERT INTO "rate_windows" VALUES('page:fa4f30006dd879dfa73e3395e4ecc406928cea073328cf15a26ad5d401341515',6,'2027-01-01 01:07:21.725445');
INSERT INTO "rate_windows" VALUES('messages:hh_example2:urgent',1,'2027-01-02 01:06:21.978167');
INSERT INTO "rate_windows" VALUES('tools:mem_example_nora:ast_139be3bcd17c2bac',25,'2027-01-01 01:07:23.206737');
INSERT INTO "rate_windows" VALUES('messages:hh_example1:ordinary',2,'2027-01-02 01:06:23.539843');
INSERT INTO "rate_windows" VALUES('messages:hh_example1:urgent',4,'2027-01-02 01:06:23.648797');
INSERT INTO "rate_windows" VALUES('tools:mem_example_priya:ast_d1e71e204f4879f2',25,'2027-01-01 01:07:23.813173');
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
INSERT INTO "recents" VALUES('mem_example_maya','ast_c06bc01a4c267ba4','send_invitation','ho_732bf640cab4089c','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_nora','ast_139be3bcd17c2bac','commit_plan','plan_61f863ff30b7b554','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
INSERT INTO "recents" VALUES('mem_example_priya','ast_d1e71e204f4879f2','commit_plan','plan_d65eb4eb3eea0e3d','Nothing has been sent. It needs your approval on the Family Relay page first.','2027-03-08 20:00:00.000000');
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
INSERT INTO "series" VALUES('series_a35686e5d7dd3c83','hh_example2','mem_example_elena','mem_example_maya','{"title": "put the bins out", "minutes": null, "setup_minutes": 0, "place_id": null, "optional": false, "fixed": false, "needs_driver": false, "needs_nearby": false, "child_id": null, "eligible": null, "needs_cover": false, "time_agreed": true}','{"every": "week", "interval": 1, "weekdays": [], "last_day": null}','2027-03-09','12:00:00.000000','America/New_York','2027-04-12',NULL,NULL,0);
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
INSERT INTO "tasks" VALUES('task_46a1d2dea4a1265b','hh_example1','laundry','mem_example_eli',NULL,1,'reported','2027-03-08 20:00:00.000000','2027-03-08 19:45:00.000000',15,0,'2027-03-08 19:00:00.000000','2027-03-08 21:00:00.000000','place_64741337e1ef0de3','[]',0,0,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,'2027-03-08 20:00:00.000000');
INSERT INTO "tasks" VALUES('task_2ba2874e24ab466f','hh_example1','school pickup','mem_example_eli','mem_example_nora',3,'open','2027-03-08 20:00:00.000000','2027-03-08 20:42:00.000000',10,2,'2027-03-08 20:40:00.000000','2027-03-08 21:00:00.000000','place_5667d40d6f277cd2','[]',0,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_222fc6274200883a','hh_example1','library visit','mem_example_eli',NULL,2,'open','2027-03-08 20:00:00.000000','2027-03-08 21:04:00.000000',10,2,'2027-03-08 20:30:00.000000','2027-03-08 21:30:00.000000','place_2b62a216b916e704','[]',0,0,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_af0837c1a9fd3c9d','hh_example1','groceries','mem_example_nora',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:15:00.000000',20,0,'2027-03-08 20:30:00.000000','2027-03-08 22:15:00.000000','place_93d477a3c78bb82b','[]',0,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_6e3902ceab467ff2','hh_example1','fold the clothes','mem_example_sam',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:35:00.000000',15,0,'2027-03-08 20:00:00.000000','2027-03-08 23:00:00.000000','place_64741337e1ef0de3','["task_46a1d2dea4a1265b"]',1,0,0,0,NULL,'["mem_example_sam", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_34ef43ba91a6a5d0','hh_example1','parcel drop-off','mem_example_nora',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 21:40:00.000000',5,0,'2027-03-08 20:30:00.000000','2027-03-08 22:00:00.000000','place_93d477a3c78bb82b','[]',1,0,0,0,NULL,'["mem_example_nora", "mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_1d19a93e08993e22','hh_example1','video call','mem_example_eli',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 22:00:00.000000',20,0,'2027-03-08 22:00:00.000000','2027-03-08 22:20:00.000000','place_64741337e1ef0de3','[]',0,1,0,0,NULL,'["mem_example_eli"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_1886049f468c4921','hh_example1','cook dinner','mem_example_sam',NULL,1,'open','2027-03-08 20:00:00.000000','2027-03-08 22:10:00.000000',40,5,'2027-03-08 21:45:00.000000','2027-03-08 23:00:00.000000','place_64741337e1ef0de3','["task_af0837c1a9fd3c9d"]',0,0,0,0,NULL,'["mem_example_sam", "mem_example_nora"]',NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_40ec50d696afc70c','hh_example2','take Mum to the clinic','mem_example_maya',NULL,3,'open','2027-03-08 20:00:00.000000','2027-03-11 15:00:00.000000',90,0,NULL,NULL,'place_8b5ece74c58ce02c','[]',0,0,1,1,NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_944edcee448b7e0d','hh_example2','clear the gutters','mem_example_maya',NULL,1,'open','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,1,NULL,NULL);
INSERT INTO "tasks" VALUES('task_79ffbb443da1bab0','hh_example2','put the bins out','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000','2027-03-09 17:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_a35686e5d7dd3c83','2027-03-09',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_bf3a070697f50fec','hh_example2','put the bins out','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000','2027-03-16 16:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_a35686e5d7dd3c83','2027-03-16',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_1c22f30733294436','hh_example2','put the bins out','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000','2027-03-23 16:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_a35686e5d7dd3c83','2027-03-23',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_15ce523ed4f57636','hh_example2','put the bins out','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000','2027-03-30 16:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_a35686e5d7dd3c83','2027-03-30',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_a905f8b698f2585e','hh_example2','put the bins out','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000','2027-04-06 16:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,'series_a35686e5d7dd3c83','2027-04-06',1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_0f6cf3c3ead4e43a','hh_example2','collect the glasses','mem_example_arun','mem_example_maya',3,'open','2027-03-08 20:00:00.000000','2027-03-12 20:00:00.000000',NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,0,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_41e1f5acac626385','hh_example2','pay the gardener','mem_example_elena','mem_example_maya',2,'open','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,0,NULL,NULL);
INSERT INTO "tasks" VALUES('task_1417a602af0b7869','hh_example2','fetch the prescription','mem_example_maya',NULL,1,'open','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,1,NULL,NULL);
INSERT INTO "tasks" VALUES('task_b562bd274077a480','hh_example2','water the roses','mem_example_maya',NULL,1,'open','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,1,NULL,NULL);
INSERT INTO "tasks" VALUES('task_ecccdabfe819f184','hh_example2','buy stamps','mem_example_maya',NULL,1,'open','2027-03-08 20:00:00.000000',NULL,NULL,0,NULL,NULL,NULL,'[]',0,0,0,0,NULL,NULL,NULL,NULL,1,1,NULL,NULL);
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
INSERT INTO "tokens" VALUES('9bf8ceb015e9ae9e0539213827c2be3103237de621ff34b054d9c37df40e59f4','ast_c06bc01a4c267ba4','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('61bcd0aecff068491aaa514586dd52535e22bd96714d8087a41a160c8f3e4e38','ast_139be3bcd17c2bac','access','["check-ins", "draft", "read"]',0,NULL,NULL);
INSERT INTO "tokens" VALUES('09f7f80abb12e29a17247d42f36db4fb3d80f7db9aa0577a9df58429abba803d','ast_d1e71e204f4879f2','access','["check-ins", "draft", "read"]',0,NULL,NULL);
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
INSERT INTO "travel" VALUES('place_64741337e1ef0de3','place_b9268dce88d2900c','hh_example1',15);
INSERT INTO "travel" VALUES('place_64741337e1ef0de3','place_5667d40d6f277cd2','hh_example1',10);
INSERT INTO "travel" VALUES('place_64741337e1ef0de3','place_2b62a216b916e704','hh_example1',8);
INSERT INTO "travel" VALUES('place_64741337e1ef0de3','place_93d477a3c78bb82b','hh_example1',6);
INSERT INTO "travel" VALUES('place_b9268dce88d2900c','place_5667d40d6f277cd2','hh_example1',15);
INSERT INTO "travel" VALUES('place_b9268dce88d2900c','place_93d477a3c78bb82b','hh_example1',12);
INSERT INTO "travel" VALUES('place_5667d40d6f277cd2','place_93d477a3c78bb82b','hh_example1',9);
INSERT INTO "travel" VALUES('place_2b62a216b916e704','place_b9268dce88d2900c','hh_example1',14);
INSERT INTO "travel" VALUES('place_2b62a216b916e704','place_5667d40d6f277cd2','hh_example1',10);
INSERT INTO "travel" VALUES('place_2b62a216b916e704','place_93d477a3c78bb82b','hh_example1',7);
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
INSERT INTO "sqlite_sequence" VALUES('jobs',111);
INSERT INTO "sqlite_sequence" VALUES('events',92);
INSERT INTO "sqlite_sequence" VALUES('messages',33);
INSERT INTO "sqlite_sequence" VALUES('deliveries',33);
COMMIT;
PRAGMA user_version=0;
