"""`parlour serve` and its fellow commands, run as an operator runs them."""

import os
import signal
import socket
import stat

import pytest

from config.management.commands import serve
from tests.support.ports import free_port
from tests.support.servers import ProcessServer


def only_line(result):
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line


def test_serve_needs_no_set_up_and_keeps_its_key(sqlite_server):
    server = sqlite_server
    server.start(from_nothing=True)
    key = server.folder / "data" / "secret-key"
    first = key.read_text()
    assert f"Parlour is at {server.url}/" in server.log
    assert "createsuperuser" in server.log
    assert server.http.get("/static/admin/css/base.css").status_code == 200
    assert "DEBUG" not in server.http.get("/nothing").text
    if os.name == "posix":
        assert not any(stat.S_IMODE(each.stat().st_mode) & 0o077 for each in key.parent.iterdir())

    assert "REDIS_URL" in only_line(server.manage("serve", "--port", free_port()))
    assert server.manage("seed_demo").returncode == 0
    assert key.read_text() == first

    server.process.send_signal(signal.SIGTERM)
    server.process.wait()
    assert "ERROR" not in server.log


@pytest.mark.parametrize(
    ("command", "printed"),
    [
        ("", "seed_demo"),
        ("help", "seed_demo"),
        ("help serve", "--workers"),
        ("study --help", "export"),
        ("--version", "."),
    ],
)
def test_asking_for_help_makes_no_data_folder(sqlite_server, command, printed):
    result = sqlite_server.manage(*command.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert printed in result.stdout
    assert not (sqlite_server.folder / "data").exists()


def test_a_mistyped_command_makes_no_data_folder(sqlite_server):
    result = sqlite_server.manage("srve")
    assert result.returncode == 1
    assert "Unknown command: 'srve'. Did you mean serve?" in result.stderr
    assert not (sqlite_server.folder / "data").exists()


def test_ctrl_c_in_a_command_gets_one_line(sqlite_server):
    result = sqlite_server.manage("shell", "--no-imports", "-c", "raise KeyboardInterrupt")
    assert (result.returncode, result.stderr) == (130, "parlour: interrupted\n")


def test_a_port_in_use_gets_one_line(sqlite_server):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = sqlite_server.manage("serve", "--port", port)
    assert f"cannot listen on 127.0.0.1 port {port}" in only_line(result)


@pytest.mark.parametrize(
    ("variable", "value", "cause"),
    [
        ("PARLOUR_DATA", "{folder}/file/data", "cannot write to the data folder"),
        ("DATABASE_URL", "postgresql://ann:secret@127.0.0.1:{port}/x", "cannot use the database"),
        ("DATABASE_URL", "mysql://ann:secret@localhost/x", "DATABASE_URL"),
        ("PARLOUR_URL", "example.org", "PARLOUR_URL"),
        ("PARLOUR_URL", "https://[example.org", "PARLOUR_URL"),
        ("PARLOUR_URL", "https://example.org/games/", "sub-path"),
    ],
)
def test_a_bad_setting_gets_one_line(tmp_path, variable, value, cause):
    (tmp_path / "file").touch()
    server = ProcessServer(tmp_path, {variable: value.format(folder=tmp_path, port=free_port())})
    line = only_line(server.manage("serve"))
    assert cause in line
    assert "secret" not in line


def test_small_frames_are_not_held_back_whatever_the_event_loop():
    with serve.Command().listen("127.0.0.1", 0) as listener:
        client = socket.create_connection(listener.getsockname())
        with client, listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
