"""The jump counter, against programs whose count is known."""

import shutil
import subprocess
from pathlib import Path

from comparing import jumps
from harness import build, process, recording, toolchain
from harness.tests import support
from harness.toolchain import AARCH64, IA32, RISCV64, SPARC, X86_64, Target

COUNTER = "lib/libLaylineJumps.so"


class JumpsTest(support.TestCase):
    def count(self, target: Target, source: str, workload: str) -> jumps.Counts:
        support.needs_built(COUNTER)
        if not shutil.which(target.qemu):
            self.skipTest(f"there is no {target.qemu}")
        assembly = Path(__file__).with_name("jumps") / source
        program = self.program(
            build=f"$CC -no-pie -DODD_FACTOR=3 steps.c {assembly} -o collatz",
            workload=workload,
        )
        recorded = recording.record(program, target)
        main = self.folder / "main.o"
        process.run(
            [*toolchain.driver("clang", "c", target), "-c", assembly, "-o", main]
        )
        binary = build.link(recorded, [])
        return jumps.count(recorded, binary, [main], support.BUILD_DIR / COUNTER)

    def test_ia32_without_the_static_c_library(self) -> None:
        self.assertEqual(self.count(IA32, "x86.S", '"$PROGRAM"; echo')[:2], (1020, 1))

    def test_sparc(self) -> None:
        counts = self.count(SPARC, "sparc.S", '"$PROGRAM"; echo')
        self.assertEqual(counts[:2], (1149, 61))

    def test_aarch64(self) -> None:
        counts = self.count(AARCH64, "aarch64.S", '"$PROGRAM"; echo')
        self.assertEqual(counts[:2], (49, 10))

    def test_riscv(self) -> None:
        counts = self.count(RISCV64, "riscv.S", '"$PROGRAM"; echo')
        self.assertEqual(counts[:2], (49, 20))

    def test_x86_64_over_two_processes(self) -> None:
        twice = '"$PROGRAM"; "$PROGRAM"; echo'
        counts = self.count(X86_64, "x86.S", twice)
        # A dynamic binary is all its own code, so the call in _start counts too.
        self.assertEqual(counts[:2], (2 * 1020, 2 * 2))
        # Ten turns over a page of padding are most of it.
        self.assertAlmostEqual(counts.instructions, 2 * 47_000, delta=2_000)

    def test_refuses_to_run_without_its_options(self) -> None:
        support.needs_built(COUNTER)
        command: list[str | Path] = [
            X86_64.qemu,
            "-plugin",
            support.BUILD_DIR / COUNTER,
        ]
        done = subprocess.run([*command, "/bin/true"], capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("needs counts=FILE", done.stderr)
