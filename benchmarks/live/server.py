"""The `sandayi` command, less the rooms' limit on tables, which would hide a host's ceiling."""

from application.rooms import service
from sandayi.cli import main

if __name__ == "__main__":
    service.MOST_TABLES = 100_000
    main()
