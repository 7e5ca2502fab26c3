alter table job
  -- Who asked for its latest retry.
  add retried_by text,
  -- Where a copy's query runs.
  add source_connection text;

-- Each caller has keys of its own.
drop index job_by_key;
create unique index job_by_key on job (idempotency_key, coalesce(started_by, ''))
where idempotency_key is not null;
