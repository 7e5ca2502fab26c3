-- Documents are json, not jsonb, wherever they hold a user's text: only json can store \u0000.

create table table_schema (
  name text not null,
  version int not null,
  document json not null,
  created_at timestamptz not null default now(),
  primary key (name, version)
);

create table stored_file (
  id uuid primary key,
  name text,
  bytes bigint not null,
  sha256 text not null,
  created_at timestamptz not null default now()
);

create sequence job_turn;

create table job (
  id uuid primary key,
  state text not null default 'queued',
  -- What to load. The file's description outlives the file, which only an unfinished job holds.
  file json not null,
  held_file uuid references stored_file deferrable initially deferred,
  lane text not null,
  submission json not null,
  idempotency_key text,
  first_request text,
  rejects_of uuid,
  -- Its place in the queue of its table. The keys are in lower case.
  connection text not null,
  namespace_key text,
  table_key text not null,
  -- The table's key again, or empty where all tables of the connection share one queue.
  queue text not null,
  turn bigint not null default nextval('job_turn'),
  -- The latest unfinished job before it on that table. Without one, it is scheduled.
  behind uuid,
  -- Every write of a running load is fenced by attempt and journal_writes.
  attempt int not null default 0,
  journal_writes bigint not null default 0,
  tries int not null default 0,
  plan json,
  in_doubt boolean not null default false,
  committed_chunks int not null default 0,
  rows_read bigint not null default 0,
  rows_rejected bigint not null default 0,
  rows_skipped bigint not null default 0,
  rows_loaded bigint not null default 0,
  rows_updated bigint not null default 0,
  share double precision not null default 0,
  rows_per_second bigint not null default 0,
  waiting text,
  -- On an unfinished job: how it is to end, unless the target proves that it has loaded.
  failure_code text,
  failure_message text,
  failure_suggestions text not null default '[]',
  created_at timestamptz not null,
  started_at timestamptz,
  finished_at timestamptz
);

create unique index job_by_key on job (idempotency_key) where idempotency_key is not null;
create index job_by_state on job (state, id);
create index job_by_connection on job (connection, id);
create index job_by_table on job (table_key, id);
create index job_by_original on job (rejects_of, id) where rejects_of is not null;
create index job_queue on job (connection, queue, turn) where finished_at is null;
create index job_behind on job (behind) where behind is not null;
create index job_held_file on job (held_file) where held_file is not null;

create table attempt (
  job uuid not null references job on delete cascade,
  number int not null,
  started_at timestamptz not null,
  finished_at timestamptz,
  failure_code text,
  failure_message text,
  primary key (job, number)
);

create table chunk (
  job uuid not null references job on delete cascade,
  index int not null,
  revised boolean not null,
  first_line bigint not null,
  last_line bigint not null,
  read int not null,
  rejected int not null,
  skipped bigint not null,
  updated int not null,
  retry boolean not null,
  -- [{column, code, count}]
  faults jsonb not null,
  rejections bytea not null,
  primary key (job, index, revised)
);

-- The rejections arrive compressed.
alter table chunk alter rejections set storage external;

create view latest_chunk as
select * from chunk c
where not exists (
  select from chunk r where r.job = c.job and r.index = c.index and r.revised > c.revised);

-- The layout is db-scheduler's.
create table scheduled_task (
  task_name text not null,
  task_instance text not null,
  task_data bytea,
  execution_time timestamptz not null,
  picked boolean not null default false,
  picked_by text,
  last_success timestamptz,
  last_failure timestamptz,
  consecutive_failures int,
  last_heartbeat timestamptz,
  version bigint not null default 1,
  priority smallint,
  primary key (task_instance, task_name)
);

create index scheduled_task_due on scheduled_task (execution_time);

-- Each lane has a scheduler and threads of its own, and sees only its tasks.
create view small_lane as select * from scheduled_task where task_name = 'small_lane';
create view large_lane as select * from scheduled_task where task_name = 'large_lane';
create view tidy_lane as select * from scheduled_task where task_name = 'tidy_lane';

-- If asked, lets this transaction commit without waiting for the disk.
create function commit_lazily(asked boolean) returns boolean language plpgsql as $$
begin
  if asked then
    perform set_config('synchronous_commit', 'off', true);
  end if;
  return asked;
end $$;

-- Losing a pick or a heartbeat in a crash does no harm.
create function pick_lazily() returns trigger language plpgsql as $$
begin
  perform commit_lazily(new.picked);
  return new;
end $$;

create trigger pick_lazily before update on scheduled_task
for each row execute function pick_lazily();
