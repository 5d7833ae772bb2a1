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
INSERT INTO "busy_times" VALUES('mem_example_nora','busy_46fce067158c0f4e','2027-03-08 14:00:00.000000','2027-03-08 20:20:00.000000','Work');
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
INSERT INTO "exchanges" VALUES('mem_example_nora',1,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [{"start": "2027-03-08T20:20:00Z", "end": "2027-03-26T04:00:00Z"}], "busy": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-08T20:20:00Z"}], "unknown": [], "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_nora',2,'2027-03-08 20:00:00.000000','free_windows','{"start": "2027-03-08T14:00:00+00:00", "end": "2027-03-26T04:00:00+00:00"}','{"free": [{"start": "2027-03-08T20:20:00Z", "end": "2027-03-26T04:00:00Z"}], "busy": [{"start": "2027-03-08T14:00:00Z", "end": "2027-03-08T20:20:00Z"}], "unknown": [], "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_nora',3,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-08T22:10:00+00:00", "end": "2027-03-08T22:50:00+00:00", "task_id": "task_1886049f468c4921"}','{"status": "free", "conditions": []}',NULL);
CREATE TABLE profiles (
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sealed_signing_key VARCHAR NOT NULL, 
	conditions JSON NOT NULL, 
	usual_hours JSON, 
	PRIMARY KEY (member_id)
);
INSERT INTO "profiles" VALUES('mem_example_nora','Wsz0Ue7V-0_hPZT2kg1BTyFVnWitwX4H27LE4MskALk','gAAAAABrNvwMiaClrEZudWE7YX0SjFNwbyebxAZYqxBvw4Uhq9jgax4EY9BUp0CG5OURoedenvfacl5M4M9jyQhMsCBAgmaahJ8fO-JJT5Pm9bobC4QJgJq_Wcr7wtBIMlOoetA6zQtQ','[]','{"0": [["00:00", "00:00"]], "1": [["00:00", "00:00"]], "2": [["00:00", "00:00"]], "3": [["00:00", "00:00"]], "4": [["00:00", "00:00"]], "5": [["00:00", "00:00"]], "6": [["00:00", "00:00"]]}');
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
