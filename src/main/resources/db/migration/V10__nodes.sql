-- The running processes. Each renews its row every second.
create table node (
  id uuid primary key,
  heard_at timestamptz not null,
  -- Since when it has been heard without a break.
  heard_since timestamptz not null
);
