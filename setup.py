"""Has CMake build the extension and the programs for a wheel. The rest is in pyproject.toml."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent


def cmake(*arguments: object) -> None:
    environment = {**os.environ, "CCACHE_BASEDIR": str(ROOT)}
    subprocess.run(["cmake", *map(str, arguments)], cwd=ROOT, env=environment, check=True)


class BuildWithCMake(build_ext):
    def run(self) -> None:
        # ./run wheel has a build already.
        if "AMK_WHEEL_FROM" in os.environ:
            self.build_in(os.environ["AMK_WHEEL_FROM"])
            return
        # Beside build/, paths to the sources read the same, so the compiler cache serves both.
        with tempfile.TemporaryDirectory(prefix=".build-", dir=ROOT) as folder:
            cmake(
                *("--preset=default", "-B", folder, "-DAMK_TESTS=OFF", "-DAMK_PYTHON_PACKAGE=ON"),
                f"-DAMK_PYTHON={sys.executable}",
                # A conda environment holds the libraries as well as the interpreter.
                f"-DCMAKE_PREFIX_PATH={sys.base_prefix}",
                "-DCMAKE_INSTALL_RPATH_USE_LINK_PATH=ON",
            )
            self.build_in(folder)

    def build_in(self, folder: str) -> None:
        package = Path(self.build_lib, "amk").resolve()
        cmake("--build", folder, "--parallel", os.cpu_count() or 1, "--target", "python_package")
        cmake("--install", folder, "--component", "wheel", "--strip", "--prefix", package)


setup(
    version=re.findall(r"project\(amk VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("amk._core", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/wheel"}},
)
