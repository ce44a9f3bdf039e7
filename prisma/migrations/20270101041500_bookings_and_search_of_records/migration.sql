CREATE TABLE "booking" (
    "project_id" UUID NOT NULL,
    "user_id" UUID NOT NULL,
    "start_date" DATE NOT NULL,
    "end_date" DATE NOT NULL,

    CONSTRAINT "booking_pkey" PRIMARY KEY ("project_id","user_id"),
    CONSTRAINT booking_period CHECK (start_date <= end_date)
);

CREATE INDEX "booking_user_id_idx" ON "booking"("user_id");

ALTER TABLE booking ADD CONSTRAINT booking_project_fkey
  FOREIGN KEY (project_id) REFERENCES project (id) ON DELETE CASCADE;
COMMENT ON CONSTRAINT booking_project_fkey ON booking IS 'sql-only';

ALTER TABLE booking ADD CONSTRAINT booking_user_fkey
  FOREIGN KEY (user_id) REFERENCES app_user (id) ON DELETE CASCADE;
COMMENT ON CONSTRAINT booking_user_fkey ON booking IS 'sql-only';

INSERT INTO booking
SELECT project_id, user_id, start_date, end_date FROM project_member WHERE start_date IS NOT NULL;

ALTER TABLE project_member DROP COLUMN start_date, DROP COLUMN end_date;

CREATE FUNCTION record_search_text(parts text[])
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN array_to_string(parts, ' · ');

CREATE INDEX log_entry_search ON log_entry
  USING gin (record_search_text(ARRAY[command, remark, tool, tester] || targets) gin_trgm_ops);

CREATE INDEX clean_up_item_search ON clean_up_item
  USING gin (record_search_text(ARRAY[name, place, remark]) gin_trgm_ops);

CREATE FUNCTION predecessor_search_text(name text, note text, content jsonb)
RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN concat_ws(
  E'\n\n', content #>> '{texts,generalDescription}', content #>> '{texts,risksDescription}',
  content #>> '{texts,recommendations}', note, name
);

CREATE INDEX predecessor_search ON predecessor
  USING gin (predecessor_search_text(name, note, content) gin_trgm_ops);
