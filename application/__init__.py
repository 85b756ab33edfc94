"""The services that commands and pages share: the log, tables, scheduler and accounts."""
