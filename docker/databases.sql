-- A psql script, run once by a superuser: Sluice's state, and a database for loads whose role
-- cannot reach the state.
\getenv state_password STATE_PASSWORD
\getenv default_password DEFAULT_PASSWORD

CREATE ROLE sluice_state LOGIN PASSWORD :'state_password';
CREATE ROLE sluice LOGIN PASSWORD :'default_password';
CREATE DATABASE sluice_state OWNER sluice_state;
CREATE DATABASE sluice OWNER sluice;
REVOKE ALL ON DATABASE sluice_state, sluice FROM PUBLIC;
