"""A PostgreSQL cluster of the tests' own, started from the installed binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from functools import partial
from pathlib import Path

import psycopg
import pytest


def missing(what):
    """Skips the test, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _binaries():
    on_path = shutil.which("initdb")
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or (
        on_path and [Path(on_path)]
    )
    if not found:
        missing("PostgreSQL (initdb)")
    return found[-1].resolve().parent


@pytest.fixture(scope="session")
def postgres_cluster():
    binaries, port = _binaries(), free_port()
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="sandayi-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [binaries / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run("initdb", "-U", "sandayi", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        options = f"-p {port} -k {folder} -c listen_addresses=127.0.0.1"
        run("pg_ctl", "-o", options, "-l", f"{folder}/log", "-w", "start")
        yield f"postgresql://sandayi@127.0.0.1:{port}"
        run("pg_ctl", "-m", "immediate", "-w", "stop")


def new_postgres_database(cluster):
    name = f"club_{uuid.uuid4().hex}"
    with psycopg.connect(f"{cluster}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{cluster}/{name}"


@pytest.fixture(params=["sqlite", "postgresql"])
def new_database(request):
    """Makes an empty database and gives its URL; None stands for SQLite."""
    if request.param == "sqlite":
        return lambda: None
    return partial(new_postgres_database, request.getfixturevalue("postgres_cluster"))


@pytest.fixture
def database_url(new_database):
    return new_database()
