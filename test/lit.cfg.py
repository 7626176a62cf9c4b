"""What lit needs to run Layline's tests. docs/testing.md lists the substitutions."""

import os
import shutil
import sys

import lit.formats

config = globals()["config"]

config.name = "Layline"
config.test_format = lit.formats.ShTest(execute_external=False)
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".test"]
config.excludes = ["Inputs", "scale"]
config.test_source_root = os.path.dirname(__file__)
config.environment["PATH"] = os.pathsep.join([config.llvm_bin_dir, os.environ["PATH"]])

plugin = os.path.join(config.build_dir, "lib", "libLayline.so")
inputs = os.path.join(config.test_source_root, "Inputs")
config.environment["LAYLINE_PLUGIN"] = plugin
config.substitutions += [
    ("%clang", f"clang -fpass-plugin={plugin}"),
    ("%llc", f"llc -load-pass-plugin={plugin} -verify-machineinstrs"),
    ("%opt", f"opt -load-pass-plugin={plugin}"),
    ("%plugin", plugin),
    ("%layline", os.path.join(config.build_dir, "bin", "layline")),
    ("%inputs", inputs),
    ("%same-output", f"{sys.executable} {inputs}/same_output.py"),
    ("%check-sizes", f"{sys.executable} {inputs}/check_sizes.py"),
    ("%check-unwinding", f"{sys.executable} {inputs}/check_unwinding.py"),
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%build-dir", config.build_dir),
    ("%source-dir", config.source_dir),
]

TOOLS = """ccache clang-14 clang-19 distccd dpkg-shlibdeps gdb ld.gold ld.lld
    libtoolize make meson ninja pkg-config"""
for tool in TOOLS.split():
    if shutil.which(tool, path=config.environment["PATH"]):
        config.available_features.add(tool)
if shutil.which("qemu-sparc64") and all(
    os.path.isdir(f"/usr/{machine}-linux-gnu/include/c++")
    for machine in ("i686", "sparc64", "aarch64", "riscv64")
):
    config.available_features.add("all-targets-run")
