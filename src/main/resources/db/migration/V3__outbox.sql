-- What a receiver has yet to hear. A row goes when it is delivered or given up.
create table notification (
  -- "webhook:<name>" or "mail:<address>". URLs and secrets stay in the settings.
  receiver text not null,
  event text not null,
  subject text not null,
  body text not null,
  tries int not null default 0,
  -- While a node sends it: when another may take over.
  due_at timestamptz not null default now(),
  created_at timestamptz not null default now(),
  primary key (receiver, event)
);

create index notification_due on notification (receiver, due_at);
create index notification_age on notification (receiver, created_at);
