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
INSERT INTO "exchanges" VALUES('mem_example_maya',1,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-11T15:00:00+00:00", "end": "2027-03-11T16:30:00+00:00", "task_id": "task_40ec50d696afc70c"}','{"status": "free", "conditions": []}',NULL);
CREATE TABLE profiles (
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sealed_signing_key VARCHAR NOT NULL, 
	conditions JSON NOT NULL, 
	usual_hours JSON, 
	PRIMARY KEY (member_id)
);
INSERT INTO "profiles" VALUES('mem_example_maya','JLb3BxK1b3nYGtM-a40kNJq6isswq7Wj01tYI92w31I','gAAAAABrNvwMBQiiYDNQ8XGhJOBCh_eZql5AN_hVFRFZX3qO2goOcmUaxs7evlfWF8MNu4Gh0wITXsuQg95pbxl7N-98BAzOnKoRcLWe5JPQEH2kB1y20YgYm0RuhST30ymUGtn5Q2EI','[]','{"0": [["00:00", "00:00"]], "1": [["00:00", "00:00"]], "2": [["00:00", "00:00"]], "3": [["00:00", "00:00"]], "4": [["00:00", "00:00"]], "5": [["00:00", "00:00"]], "6": [["00:00", "00:00"]]}');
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
