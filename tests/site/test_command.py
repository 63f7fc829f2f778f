"""The `killbique` command, as an operator runs it."""

import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.metadata import version

import pytest
from django.core.exceptions import ImproperlyConfigured

from killbique_site.database.address import django_database
from tests.support.servers import Server


@pytest.fixture
def fresh():
    with closing(Server()) as never_started:
        yield never_started


def refusal(server, *arguments, **env):
    done = server.run(*arguments, env=env, check=False)
    assert done.returncode == 1
    [line] = done.stderr.replace("Preparing the database...\n", "").splitlines()
    return line


@pytest.mark.parametrize(
    "arguments", [["help"], ["createsuperuser", "--help"], ["draw_tables", "--help"], ["typo"]]
)
def test_a_command_that_needs_no_data_makes_none(fresh, arguments):
    done = fresh.run(*arguments, check=False)
    assert done.returncode == (arguments == ["typo"])
    assert not fresh.cluster.folder.exists()


def test_the_version_is_ours(fresh):
    assert fresh.run("--version").stdout == version("killbique") + "\n"


def test_commands_started_together_on_a_new_folder_share_one_database_and_one_key(fresh):
    script = "User.objects.create_user('{}'); from django.conf import settings; print(settings.SECRET_KEY)"
    with ThreadPoolExecutor() as pool:
        keys = set(pool.map(lambda name: fresh.run("shell", "-c", script.format(name)).stdout, "ab"))
    assert fresh.cluster.postmaster() is None
    key = fresh.cluster.folder / "secret_key"
    assert [said.split()[-1] for said in keys] == [key.read_text()]
    assert stat.S_IMODE(key.stat().st_mode) == 0o600
    with fresh.cluster.in_use():
        assert fresh.sql("SELECT username FROM games_user ORDER BY 1") == [("a",), ("b",)]


def test_a_port_in_use_gets_one_line_before_any_database_is_made(fresh):
    # Another Kill Bique holds its port this way, which must not let us share it.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(fresh, "serve", "--port", str(port))
    assert not fresh.cluster.files.exists()


def test_an_unreachable_database_gets_one_line_without_its_password(fresh):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ada:hunter2@127.0.0.1:{deaf.getsockname()[1]}/club"
        line = refusal(fresh, "serve", "--port", "0", DATABASE_URL=url)
    assert "Can't connect to DATABASE_URL" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KILLBIQUE_RATE_LIMITS", "maybe"),
        ("KILLBIQUE_TRUSTED_PROXIES", "nginx"),
        ("KILLBIQUE_DATA_DIR", "/dev/null/data"),
    ],
)
def test_a_bad_setting_gets_one_line_that_names_it(fresh, name, value):
    assert name in refusal(fresh, "serve", "--port", "0", **{name: value})


def test_more_workers_than_the_database_has_room_for_are_refused(fresh, postgres):
    line = refusal(fresh, "serve", "--port", "0", "--workers", "99", DATABASE_URL=postgres.new_database())
    assert "max_connections" in line


@pytest.mark.parametrize("kind", ["role", "database"])
def test_a_roles_or_a_databases_own_connection_limit_counts_too(fresh, postgres, kind):
    url = fresh.database_url = postgres.new_database()
    name = django_database(url)["NAME"]
    fresh.sql(f"CREATE USER {name}; ALTER {kind} {name} CONNECTION LIMIT 20")
    url = url.replace("killbique@", f"{name}@")
    line = refusal(fresh, "serve", "--port", "0", "--workers", "2", DATABASE_URL=url)
    assert f"the {kind}'s CONNECTION LIMIT" in line


def test_dbshell_needs_no_psql_on_the_path_and_follows_no_other_projects_service(fresh):
    env = {"PATH": str(fresh.folder), "PGSERVICE": "none"}
    assert fresh.run("dbshell", "--", "-Atc", "SELECT current_database()", env=env).stdout == "killbique\n"


def test_a_database_user_who_may_not_make_tables_gets_one_line(fresh, postgres):
    url = fresh.database_url = postgres.new_database(migrated=False)
    fresh.sql("CREATE USER reader; REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    line = refusal(fresh, "serve", "--port", "0", DATABASE_URL=url.replace("killbique@", "reader@"))
    assert "permission denied for schema public" in line


def test_an_address_is_read_as_psql_reads_it():
    assert django_database("postgres://ada:p%40ss@[::1]:6543/my%20club?sslmode=require") == {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": "my club",
        "USER": "ada",
        "PASSWORD": "p@ss",
        "HOST": "::1",
        "PORT": "6543",
        "OPTIONS": {"sslmode": "require"},
    }


@pytest.mark.parametrize("url", ["sqlite:///db", "postgres://host", "postgres://a:50%zz@h/db", "nonsense"])
def test_a_malformed_address_is_refused_without_being_repeated(url):
    with pytest.raises(ImproperlyConfigured, match=r"^DATABASE_URL must look like \S+$"):
        django_database(url)
