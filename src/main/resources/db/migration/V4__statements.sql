create table statement (
  name text primary key,
  connection text not null,
  document json not null,
  -- How often it has been stored.
  version int not null default 1
);
