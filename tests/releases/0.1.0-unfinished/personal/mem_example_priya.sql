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
INSERT INTO "exchanges" VALUES('mem_example_priya',1,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [], "busy": [], "unknown": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-26T04:00:00Z"}], "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_priya',2,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [], "busy": [], "unknown": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-26T04:00:00Z"}], "conditions": []}',NULL);
CREATE TABLE profiles (
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sealed_signing_key VARCHAR NOT NULL, 
	conditions JSON NOT NULL, 
	usual_hours JSON, 
	PRIMARY KEY (member_id)
);
INSERT INTO "profiles" VALUES('mem_example_priya','1rF5lar75caSRreA_S3VQuoIPnkk7kzdo9082oVk6Gc','gAAAAABrNvwPI831YCdeFIAtR6YQamoIUEd8GNAdxXXOUI_9frAIWm50ka9ixFt1WwlVuYCQUHNWcXf6gZ-WAZdg47hm75KsTXeUO3VAQkJDyNnmRqAZk6uTqgsybLvd-be9xi_7Ve4C','[]',NULL);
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
