"""Throw-away database servers on loopback, from the installed programs."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from textwrap import dedent
from uuid import uuid4

from sportello.core.errors import SportelloError
from sportello.store.database import Database


def find_program(name):
    """Debian keeps the servers' programs off the PATH, and `.ci/run` puts MySQL in the venv."""
    postgresql = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [Path(sys.prefix, "mysql", "bin"), *postgresql, "/usr/sbin"]
    return shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))


class DatabaseServer:
    """`with Server() as server:` runs one. `tls` is a certificate and its key, as PEM bytes."""

    may_be_root = False

    def __init__(self, *, durable=False, tls=None):
        self.durable = durable
        self.folder = Path(tempfile.mkdtemp(prefix="sportello-database-"))
        self.data = self.folder / "data"
        self.process = None
        self.tls = tls
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        for name, content in zip(("cert.pem", "key.pem"), tls or (), strict=False):
            (self.folder / name).write_bytes(content)
            (self.folder / name).chmod(0o600)
        self.is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self.user = "nobody" if self.is_root and not self.may_be_root else None
        if self.user:
            for path in (self.folder, *self.folder.iterdir()):
                shutil.chown(path, self.user)

    @classmethod
    def is_installed(cls):
        return bool(find_program(cls.program))

    def __enter__(self):
        try:
            self.install()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def install(self):
        if self._spawn(self.install_command()).wait():
            raise RuntimeError(self.log())

    def url(self, name, user=None):
        return f"{self.scheme}://{user or self.admin}@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        name = f"test_{uuid4().hex[:12]}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def execute(self, *statements, url=None):
        database = Database(url or self.url(self.admin_database))
        try:
            with database.reading() as connection:
                cursor = connection.connection.cursor()  # Outside any transaction.
                for statement in statements:
                    cursor.execute(statement)
        finally:
            database.close()

    def start(self):
        self.process = self._spawn(self.serve_command())
        deadline = time.monotonic() + 120
        while True:
            try:
                return self.execute("SELECT 1")
            except SportelloError:
                if self.process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(self.log()) from None
                time.sleep(0.1)

    def stop(self):
        """As a crash would: the server recovers from its journal at the next start."""
        if self.process:
            self.process.send_signal(getattr(signal, self.crash_signal))
            self.process.wait()
            self.process = None

    def restart(self):
        self.stop()
        self.start()

    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8", errors="replace")

    def _spawn(self, command):
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.folder, user=self.user
            )


class PostgreSQL(DatabaseServer):
    program, scheme, admin, admin_database = "postgres", "postgresql", "postgres", "postgres"
    crash_signal = "SIGQUIT"

    def install_command(self):
        flags = "--username=postgres --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync"
        return [find_program("initdb"), *flags.split(), self.data]

    def serve_command(self):
        settings = ["listen_addresses=127.0.0.1", f"port={self.port}", "unix_socket_directories="]
        if not self.durable:
            settings += ["fsync=off", "shared_buffers=16MB"]
        if self.tls:
            settings += ["ssl=on", "ssl_cert_file=../cert.pem", "ssl_key_file=../key.pem"]
        return [find_program(self.program), "-D", self.data, *(f"--{each}" for each in settings)]


class MariaDB(DatabaseServer):
    program, scheme, admin, admin_database = "mariadbd", "mariadb", "root", "mysql"
    crash_signal = "SIGKILL"

    def install_command(self):
        flags = ["--auth-root-authentication-method=normal", "--skip-test-db"]
        return [find_program("mariadb-install-db"), *self._storage(), *flags]

    def serve_command(self):
        flags = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.folder}/sock"]
        if self.tls:
            flags += [f"--ssl-cert={self.folder}/cert.pem", f"--ssl-key={self.folder}/key.pem"]
        return [find_program(self.program), *self._storage(), "--skip-name-resolve", *flags]

    def _storage(self):
        flags = ["--no-defaults", f"--datadir={self.data}", f"--tmpdir={self.folder}"]
        if not self.durable:
            flags += ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=2"]
            flags += ["--debug-no-sync", "--innodb-file-per-table=0"]
        return flags


class MySQL(DatabaseServer):
    program, scheme, admin, admin_database = "mysqld", "mysql", "root", "mysql"
    crash_signal = "SIGKILL"
    may_be_root = True  # "nobody" may be unable to reach the checkout.

    @classmethod
    def is_installed(cls):
        """MariaDB links the same name to its own program."""
        return Path(find_program(cls.program) or "").resolve().name == cls.program

    def install_command(self):
        return [*self._storage(), "--initialize-insecure", "--auto-generate-certs=OFF"]

    def serve_command(self):
        flags = ["--bind-address=127.0.0.1", f"--port={self.port}", f"--socket={self.folder}/sock"]
        if self.tls:
            flags += [f"--ssl-cert={self.folder}/cert.pem", f"--ssl-key={self.folder}/key.pem"]
        return [*self._storage(), "--mysqlx=OFF", "--auto-generate-certs=OFF", *flags]

    def _storage(self):
        flags = ["--no-defaults", f"--datadir={self.data}", f"--tmpdir={self.folder}"]
        if not self.durable:
            flags += ["--innodb-flush-method=nosync", "--innodb-flush-log-at-trx-commit=2"]
            flags += ["--skip-log-bin", "--innodb-doublewrite=0", "--innodb-file-per-table=0"]
            flags += ["--performance-schema=OFF", "--innodb-log-writer-threads=OFF"]
        return [find_program(self.program), *flags, *["--user=root"] * self.is_root]


class PgBouncer(DatabaseServer):
    """In transaction mode, and changing sessions as often as it can, in front of `postgresql`."""

    program, scheme, admin, admin_database = "pgbouncer", "postgresql", "postgres", "postgres"
    crash_signal = "SIGKILL"

    def __init__(self, postgresql):
        super().__init__()
        self.postgresql = postgresql

    def install(self):
        (self.folder / "users").write_text('"postgres" ""', encoding="utf-8")
        settings = f"""
            [databases]
            * = host=127.0.0.1 port={self.postgresql.port}
            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = {self.port}
            unix_socket_dir =
            auth_type = trust
            auth_file = users
            pool_mode = transaction
            default_pool_size = 4
            server_round_robin = 1
            server_idle_timeout = 2
            server_login_retry = 1
        """
        (self.folder / "pgbouncer.ini").write_text(dedent(settings), encoding="utf-8")

    def serve_command(self):
        return [find_program(self.program), "pgbouncer.ini"]

    def new_database(self, options=""):
        return self.url(self.postgresql.new_database(options).rpartition("/")[2])


SERVERS = {"postgresql": PostgreSQL, "mariadb": MariaDB, "mysql": MySQL}
