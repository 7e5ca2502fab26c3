-- Each step of a transaction is a row of job, so that it holds its file, has its place in a queue
-- and keeps its plan, counts and chunks as any job does. Only the transaction's row is scheduled.
alter table job
  add parent uuid references job on delete cascade,
  -- From 1.
  add step int,
  add phase text not null default 'pending',
  add rows_affected bigint,
  add started_by text,
  -- Not all work has a file or a table, and a transaction is in queues only through its steps.
  alter file drop not null,
  alter table_key drop not null,
  alter queue drop not null;

create index job_steps on job (parent, step) where parent is not null;
create index job_by_starter on job (started_by, id) where started_by is not null;

drop index job_by_table;
create index job_by_table on job (table_key, coalesce(parent, id));

-- The steps change in the same statement as their transaction, so its attempt fences them too.
create function lead_steps() returns trigger language plpgsql as $$
begin
  update job set state = new.state, turn = new.turn, attempt = new.attempt,
    started_at = new.started_at, finished_at = new.finished_at,
    held_file = case when new.finished_at is null then held_file end,
    in_doubt = in_doubt and new.finished_at is null,
    failure_code = new.failure_code, failure_message = new.failure_message
  where parent = new.id;
  return null;
end $$;

create trigger lead_steps after update of state, attempt on job
for each row when (new.queue is null and (old.finished_at is null or new.finished_at is null))
execute function lead_steps();
