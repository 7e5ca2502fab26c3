-- Who brought the file, such as key:nightly. A caller with limits sees only its own files.
alter table stored_file add owner text;
