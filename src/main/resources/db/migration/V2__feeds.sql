create table feed (
  name text primary key,
  -- Requests to run now are numbered. A run answers those that were made before it began.
  asked bigint not null default 0,
  answered bigint not null default 0,
  answered_well bigint not null default 0,
  waiting text,
  last_run timestamptz,
  last_outcome text,
  last_error text,
  last_job uuid,
  -- The idempotency key of a URL's job. It changes once that job has loaded, or is given up.
  job_key uuid not null default gen_random_uuid(),
  -- Digests of the file that is in the table, and of the request that the validators belong to.
  loaded text,
  request text,
  etag text,
  last_modified text
);

create view feed_lane as select * from scheduled_task where task_name like 'feed:%';
