"""What pyproject.toml cannot say: the optional C kernel, and layouts/ as a subpackage."""

import os
from pathlib import Path

from setuptools import Extension, find_packages, setup

KERNEL = Path("publisher/logic/kernel")

setup(
    packages=[*find_packages(include=["publisher", "publisher.*"]), "publisher.layouts"],
    package_dir={"publisher": "publisher", "publisher.layouts": "layouts"},
    include_package_data=False,
    package_data={
        "publisher": ["py.typed", "**/*.pyi", "**/*.toml", "**/*.npz", "studio/static/**/*"],
        "publisher.layouts": ["**/*"],
    },
    exclude_package_data={"": ["*.pyc", "**/*.pyc"]},
    ext_modules=[
        Extension(
            "publisher.logic._kernel",
            sources=sorted(path.as_posix() for path in KERNEL.glob("*.c")),
            depends=sorted(path.as_posix() for path in KERNEL.glob("*.h")),
            extra_compile_args=[] if os.name == "nt" else ["-O3", "-fvisibility=hidden"],
            optional=True,  # without a compiler, Python does the work
            py_limited_api=True,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
