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
INSERT INTO "exchanges" VALUES('mem_example_elena',1,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-09T17:00:00+00:00", "end": "2027-03-09T17:30:00+00:00"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_elena',2,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-09T17:00:00+00:00", "end": "2027-03-09T17:30:00+00:00", "task_id": "task_79ffbb443da1bab0"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_elena',3,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-16T16:00:00+00:00", "end": "2027-03-16T16:30:00+00:00", "task_id": "task_bf3a070697f50fec"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_elena',4,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-04-06T16:00:00+00:00", "end": "2027-04-06T16:30:00+00:00", "task_id": "task_a905f8b698f2585e"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_elena',5,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-23T16:00:00+00:00", "end": "2027-03-23T16:30:00+00:00", "task_id": "task_1c22f30733294436"}','{"status": "free", "conditions": []}',NULL);
INSERT INTO "exchanges" VALUES('mem_example_elena',6,'2027-03-08 20:00:00.000000','check_availability','{"start": "2027-03-30T16:00:00+00:00", "end": "2027-03-30T16:30:00+00:00", "task_id": "task_15ce523ed4f57636"}','{"status": "free", "conditions": []}',NULL);
CREATE TABLE profiles (
	member_id VARCHAR NOT NULL, 
	public_key VARCHAR NOT NULL, 
	sealed_signing_key VARCHAR NOT NULL, 
	conditions JSON NOT NULL, 
	usual_hours JSON, 
	PRIMARY KEY (member_id)
);
INSERT INTO "profiles" VALUES('mem_example_elena','qfMTjgQOY0lspHstMFZQTR6TcKjNgbXh73SQfHfjlds','gAAAAABrNvwMqblsSGCUJjYlt4F8Xdz5YRpTaIi3uefAh5heBVYK3Ld76-JYjkQPCN7ub_bccbb3zuvBUKlpRKP2UchWNtvRF7FrzcSuLc32AxwhdyJMYcBW6t0YOm8BviwYrJfeOFvP','[]','{"0": [["00:00", "00:00"]], "1": [["00:00", "00:00"]], "2": [["00:00", "00:00"]], "3": [["00:00", "00:00"]], "4": [["00:00", "00:00"]], "5": [["00:00", "00:00"]], "6": [["00:00", "00:00"]]}');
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
