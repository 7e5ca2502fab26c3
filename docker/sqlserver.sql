-- A sqlcmd script that can be run again and again: a database, and a login that owns it.
IF SUSER_ID('sluice') IS NULL CREATE LOGIN sluice WITH PASSWORD = '$(MSSQL_PASSWORD)';
IF DB_ID('sluice') IS NULL CREATE DATABASE sluice;
GO
IF EXISTS (SELECT 1 FROM sys.databases WHERE name = 'sluice' AND is_read_committed_snapshot_on = 0)
BEGIN
  ALTER AUTHORIZATION ON DATABASE::sluice TO sluice;
  ALTER DATABASE sluice SET READ_COMMITTED_SNAPSHOT ON WITH ROLLBACK IMMEDIATE;
END
GO
