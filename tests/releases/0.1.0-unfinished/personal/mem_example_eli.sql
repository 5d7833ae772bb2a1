BEGIN TRANSACTION;
CREATE TABLE busy_times (
	member_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	start DATETIME NOT NULL, 
	"end" DATETIME NOT NULL, 
	note VARCHAR NOT NULL, 
	PRIMARY KEY (member_id, id), 
	FOREIGN KEY(member_id) REFERENCES profiles (member_id) ON DELETE CASCADE
);
INSERT INTO "busy_times" VALUES('mem_example_eli','busy_70abbc997c324cfc','2027-03-08 20:00:00.000000','2027-03-08 20:30:00.000000','Guitar lesson');
CREATE TABLE entries (
	member_id VARCHAR NOT NULL, 
	source_id VARCHAR NOT NULL, 
	position INTEGER NOT NULL, 
	first_day DATE NOT NULL, 
	last_day DATE NOT NULL, 
	text VARCHAR NOT NULL, 
	PRIMARY KEY (member_id, source_id, position), 
	FOREIGN KEY(member_id) REFERENCES profiles (member_id) ON DELETE CASCADE
);
CREATE TABLE exchanges (
	member_id VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	tool VARCHAR NOT NULL, 
	question JSON NOT NULL, 
	answer JSON NOT NULL, 
	asker VARCHAR, 
	PRIMARY KEY (member_id, number), 
	FOREIGN KEY(member_id) REFERENCES profiles (member_id) ON DELETE CASCADE
);
INSERT INTO "exchanges" VALUES('mem_example_eli',1,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-08T20:00:00Z"}, {"start": "2027-03-08T20:30:00Z", "end": "2027-03-26T04:00:00Z"}], "busy": [{"start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:30:00Z"}], "unknown": [], "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_eli',2,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-08T20:42:00+00:00", "end": "2027-03-08T20:52:00+00:00", "task_id": "task_2ba2874e24ab466f"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_eli',3,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-08T20:00:00Z"}, {"start": "2027-03-08T20:30:00Z", "end": "2027-03-26T04:00:00Z"}], "busy": [{"start": "2027-03-08T20:00:00Z", "end": "2027-03-08T20:30:00Z"}], "unknown": [], "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_eli',4,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-08T21:35:00+00:00", "end": "2027-03-08T21:50:00+00:00", "task_id": "task_6e3902ceab467ff2"}','{"status": "free", "conditions": []}',NULL);
CREATE TABLE profiles (
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sealed_signing_key VARCHAR NOT NULL, 
	conditions JSON NOT NULL, 
	usual_hours JSON, 
	PRIMARY KEY (member_id)
);
INSERT INTO "profiles" VALUES('mem_example_eli','0V2fjMBq23DXcaxuRouwbDPEPevOUjrO6OhALYDeSsE','gAAAAABrNvwMHsxRxP--tj1qThFD2bxTjT-W-InaRUZqcn0YlTcZN1ISu5xLfSQ4M9ssE-s6Rv3gAgc9ubN2gNEPuUREDFf-0Y_LFeXH3ixhB2rpx6UVVzk-pWZAeW-KYfe9IvR9wJym','[]','{"0": [["00:00", "00:00"]], "1": [["00:00", "00:00"]], "2": [["00:00", "00:00"]], "3": [["00:00", "00:00"]], "4": [["00:00", "00:00"]], "5": [["00:00", "00:00"]], "6": [["00:00", "00:00"]]}');
CREATE TABLE sources (
	member_id VARCHAR NOT NULL, 
	id VARCHAR NOT NULL, 
	name VARCHAR NOT NULL, 
	read_at DATETIME NOT NULL, 
	fingerprint VARCHAR NOT NULL, 
	header JSON NOT NULL, 
	sealed_address VARCHAR, 
	problem VARCHAR, 
	doubt VARCHAR, 
	told VARCHAR, 
	PRIMARY KEY (member_id, id), 
	FOREIGN KEY(member_id) REFERENCES profiles (member_id) ON DELETE CASCADE
);
CREATE INDEX ix_entries_member_id_source_id_last_day ON entries (member_id, source_id, last_day);
COMMIT;
PRAGMA user_version=1;
