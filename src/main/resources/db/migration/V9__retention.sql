-- A job's row stays. Its chunks, which hold the rejected records, go after a time.
alter table job add reports_removed boolean not null default false;

create index job_with_reports on job (finished_at) where finished_at is not null and not reports_removed;
create index job_by_file on job (cast(file ->> 'id' as uuid)) where file is not null;
create index stored_file_age on stored_file (created_at);
