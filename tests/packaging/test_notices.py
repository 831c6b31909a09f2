"""The build of a download must stop at a licence that it does not know."""

import importlib
from pathlib import Path

import pytest


@pytest.fixture
def gather(tmp_path, monkeypatch):
    """The notices of a wheel that has this metadata and these libraries."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "packaging")
    notices, origins = map(importlib.import_module, ["notices", "origins"])
    everywhere = origins.distributions
    monkeypatch.setattr(origins, "distributions", lambda: everywhere(path=[str(tmp_path)]))

    def gather(metadata, libraries=(), text=b"The terms of Widget."):
        files = {"widget.py": b"", **dict(libraries)}
        files["widget-1.dist-info/METADATA"] = f"Name: widget\nVersion: 1\n{metadata}\n".encode()
        files |= {"widget-1.dist-info/LICENSE": text} if text else {}
        files["widget-1.dist-info/RECORD"] = "".join(f"{name},,\n" for name in files).encode()
        (tmp_path / "widget-1.dist-info").mkdir()
        for name, content in files.items():
            (tmp_path / name).write_bytes(content)
        origins._python_packages.cache_clear()
        return notices.notices([tmp_path / "widget.py"], [tmp_path / name for name in libraries])

    return gather


@pytest.mark.parametrize(
    "metadata",
    [
        "License-Expression: MIT",
        "License-Expression: GPL-2.0-only OR (MIT AND Zlib)",
        "License: see the file\nClassifier: License :: OSI Approved :: MIT License",
    ],
)
def test_a_known_licence_is_passed_on(gather, metadata):
    assert "The terms of Widget." in gather(metadata)


@pytest.mark.parametrize(
    "metadata",
    [
        "License-Expression: GPL-3.0-or-later",
        "License-Expression: MIT AND CC-BY-NC-4.0",
        "License-Expression: (MIT OR Zlib) AND AGPL-3.0-only",
        "License-Expression: GPL-3.0-only\nClassifier: License :: OSI Approved :: MIT License",
        "License: Free for research",
        "Summary: It names no licence",
    ],
)
def test_any_other_stops_the_build(gather, metadata):
    with pytest.raises(SystemExit, match="widget: "):
        gather(metadata)


def test_a_licence_needs_its_text(gather):
    with pytest.raises(SystemExit, match="no licence text"):
        gather("License: MIT", text=None)


def test_a_wheels_libraries_are_listed(gather):
    lesser = b"\0libavcodec license: LGPL version 2.1 or later\0"
    text = gather("License: MIT", {"libavcodec-e863e0e1.so.63": lesser, "libde265-0.dll": b""})
    assert "libavcodec-e863e0e1.so.63: LGPL-2.1" in text and "libde265-0.dll: LGPL-3.0" in text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("libx264.164.dylib", b""),
        ("libreadline.so.8", b""),
        ("libavcodec.61.dylib", b"\0libavcodec license: GPL version 3 or later\0"),
    ],
)
def test_a_free_wheel_does_not_excuse_what_it_holds(gather, name, content):
    with pytest.raises(SystemExit, match=name):
        gather("License: MIT", {name: content})
