-- Marks the files of this database, so that no other Sluice takes them for its own leftovers.
create table installation (id uuid primary key);
insert into installation values (gen_random_uuid());

-- A file that arrives in pieces. Once it is whole, a stored_file has the same id.
create table upload (
  id uuid primary key,
  owner text,
  name text,
  metadata text,
  bytes bigint not null,
  received bigint not null default 0,
  -- The state of the SHA-256 after the received bytes.
  digest bytea not null,
  -- The one request that may add to it.
  writer uuid,
  -- Null once it is whole, and -infinity while its pieces are being deleted.
  expires_at timestamptz
);
create index on upload (expires_at) where expires_at is not null;

create table upload_piece (
  upload uuid not null references upload,
  start bigint not null,
  bytes bigint not null,
  -- Its name in the store.
  id uuid not null unique,
  primary key (upload, start)
);
