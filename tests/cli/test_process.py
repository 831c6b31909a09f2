"""The command as a real process: signals, pipes, full disks, consoles and caps on memory."""

import os
import signal
import subprocess
import sys
import time
import zlib

import pikepdf
import pytest

from publisher.cli import COMMANDS

resource = pytest.importorskip("resource", reason="these tests use POSIX signals and limits")

pytestmark = pytest.mark.slow

BITPRESS = [sys.executable, "-m", "publisher"]
LONG = ["generate", "--count", "5000000", "--seed", "1"]


def run(words, cwd, limit=None, **options):
    cap = limit and (lambda: resource.setrlimit(limit[0], (limit[1], limit[1])))
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([*BITPRESS, *words.split()], cwd=cwd, preexec_fn=cap, **options)


def unnamed_files(folder):
    """Without them, a kill leaves a hidden scratch file."""
    try:
        os.close(os.open(folder, os.O_TMPFILE | os.O_RDWR))
    except (AttributeError, OSError):
        return False
    return True


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        BITPRESS + LONG, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_job_harms_no_file(tmp_path, stop):
    (tmp_path / "p.txt").write_text("earlier")
    with subprocess.Popen(
        [*BITPRESS, *LONG[:3], "-o", "p.txt"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith(b"Seed")
        time.sleep(0.5)
        process.send_signal(stop)
        assert process.stderr.read() == b""
    assert process.returncode == (-stop if stop == signal.SIGKILL else 130)
    assert (tmp_path / "p.txt").read_text() == "earlier"
    left = (
        tmp_path.iterdir()
        if stop != signal.SIGKILL or unnamed_files(tmp_path)
        else tmp_path.glob("[!.]*")
    )
    assert [path.name for path in left] == ["p.txt"]


@pytest.mark.parametrize("job", ["generate --count 20000", "book --count 1", "column --count 1"])
def test_a_full_disk_harms_no_file(tmp_path, job):
    (tmp_path / "out.pdf").write_text("earlier")
    done = run(f"{job} --seed 1 -o out.pdf", tmp_path, (resource.RLIMIT_FSIZE, 10_000))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("out.pdf", "earlier")
    ]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
def test_standard_output_on_a_full_disk(tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = run("generate --seed 1", tmp_path, stdout=full)
    assert (done.returncode, done.stderr) == (2, b"Error: the output: No space left on device.\n")


def test_a_folder_that_cannot_be_written(bitpress, tmp_path):
    (tmp_path / "file").touch()
    result = bitpress("generate", "-o", "file/p.txt")
    assert (result.exit_code, "Cannot write file/p.txt" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        ("generate --size 99999", b"from 4 to 32"),
        ("generate --count 99999999999", b"10,000,000"),
        ("book --count 99999999999", b"10,000"),
        ("column --count 99999999999", b"10,000"),
        ("worksheet --pupils 99999999", b"1500"),
        ("check huge.txt", b"100 MB"),
        ("solve huge.txt", b"100 MB"),
        ("book huge.txt", b"100 MB"),
        ("preflight huge.txt", b"100 MB"),
        ("worksheet --roster huge.txt", b"100 MB"),
    ],
)
def test_limits_under_a_cap_on_memory(tmp_path, job, message):
    with (tmp_path / "huge.txt").open("wb") as huge:
        huge.truncate(5 * 2**30)  # sparse, so it takes no room
    done = run(job, tmp_path, (resource.RLIMIT_AS, 600 * 2**20))
    assert done.returncode == 2
    assert message in done.stdout + done.stderr


@pytest.mark.parametrize("job", ["check", "preflight"])
def test_the_limit_holds_for_a_pdf_once_unzipped(tmp_path, job):
    pdf = pikepdf.new()
    pdf.add_blank_page().obj.Contents = pdf.make_stream(
        zlib.compress(b"q Q " * 26_000_000, 1), Filter=pikepdf.Name.FlateDecode
    )
    pdf.save(tmp_path / "swollen.pdf")
    done = run(f"{job} swollen.pdf", tmp_path, (resource.RLIMIT_AS, 600 * 2**20))
    assert done.returncode == 2
    assert b"once unzipped" in done.stdout + done.stderr


def test_a_long_file_without_grids_is_refused_by_its_opening(bitpress, tmp_path):
    (tmp_path / "log.txt").write_text("The train was late again today.\n" * 100_000)
    done = bitpress("check", "log.txt")
    assert done.exit_code == 2
    assert "first 500,000 characters" in done.output


def test_a_console_without_unicode(tmp_path):
    env = os.environ | {"PYTHONIOENCODING": "ascii", "LC_ALL": "C", "PYTHONUTF8": "0"}
    done = run("solve 6x6-easy-1 --steps --lang fr", tmp_path, env=env)
    assert (done.returncode, done.stderr) == (0, b"")


def test_version_names_the_engine(tmp_path, kernel):
    assert b"(C kernel)" in run("--version", tmp_path).stdout
    assert (
        b"(Python)"
        in run("--version", tmp_path, env=os.environ | {"BITPRESS_KERNEL": "python"}).stdout
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(bitpress, name):
    assert f"bitpress {name}" in bitpress(name, "--help").stdout.partition("Example")[2]
