"""Jinja2, set up so that users' text stays text and a template reaches nothing else."""

import traceback
import unicodedata
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

import jinja2
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from publisher.errors import BitpressError
from publisher.layout import Layout
from publisher.paths import read_file


class _Loader(jinja2.BaseLoader):
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, None]:
        path = self._layout.find(template)
        if not any(path.resolve().is_relative_to(each.resolve()) for each in self._layout.folders):
            raise BitpressError(
                f"A template asks for {template}, which lies outside the layout. Copy it in."
            )
        if not path.is_file():
            raise jinja2.TemplateNotFound(template)
        return read_file(path).decode("utf-8-sig"), str(path), None


class _Compiled(jinja2.BytecodeCache):
    """Kept in memory for the next job. Jinja compiles a template again if its text has changed."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


class _Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """A font's path, say, would let a template read and write any file."""
        return not isinstance(obj, PurePath) and super().is_safe_attribute(obj, attr, value)


class Templates:
    def __init__(self, layout: Layout) -> None:
        self._jinja = _Sandbox(
            loader=_Loader(layout),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # optimising takes longer than it saves
            bytecode_cache=_COMPILED,
        )
        self._jinja.filters["pt"] = lambda length: f"{length:.3f}pt"

    def render(self, name: str, values: Mapping[str, Any]) -> str:
        try:
            return unicodedata.normalize("NFC", self._jinja.get_template(name).render(values))
        except BitpressError:
            raise
        except Exception as error:  # a user's template can raise anything
            frames = traceback.extract_tb(error.__traceback__)
            places = [
                f"{f.filename}, line {f.lineno}" for f in frames if f.filename.endswith(".html")
            ]
            absent = isinstance(error, jinja2.TemplateNotFound)
            cause = f"no such template: {error}" if absent else str(error)
            raise BitpressError(
                f"{places[-1] if places else name}: {cause.rstrip('.')}. Mend the template, or "
                "delete it from your layout to use the built-in one."
            ) from error
