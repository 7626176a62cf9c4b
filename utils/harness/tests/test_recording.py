"""Recording a build, replaying it, and checking the result."""

from harness import arguments, build, recording, workload
from harness.errors import BenchmarkError, Unavailable
from harness.corpus import Program

from . import support

COMPILE = "$CC -DODD_FACTOR=3 -c main.c steps.c\n"


class RecordingTest(support.TestCase):
    def test_finds_only_the_units_in_the_binary(self) -> None:
        script = """
            echo 'int main(void) { return 1; }' >other.c
            $CC other.c -o conftest
            mkdir out && cd out
            $CC -O3 -g -Werror -MD -MF deps -D ODD_FACTOR=3 -c ../steps.c ../other.c
            ar rc library.a steps.o other.o
            $CC -c ../main.c -o renamed.o
            $CC -s renamed.o library.a -lm -o temporary
            mv temporary ../collatz
        """
        recorded = recording.record(self.program(build=script))
        self.assertEqual(
            [(unit.cwd.name, unit.source, unit.flags) for unit in recorded.units],
            [("out", "../main.c", ()), ("out", "../steps.c", ("-D", "ODD_FACTOR=3"))],
        )
        self.assertEqual(recorded.link_arguments, ("library.a", "-lm"))

    def test_a_replay_with_wrong_output_is_caught(self) -> None:
        recorded = recording.record(self.program())
        right = build.compile_units(recorded, ["-O2"])
        self.assertGreater(workload.run(recorded, build.link(recorded, right)), 0)
        wrong = build.compile_units(recorded, ["-O2", "-DODD_FACTOR=1"])
        with self.assertRaisesRegex(BenchmarkError, "differs from the -O0 build"):
            workload.run(recorded, build.link(recorded, wrong))

    def test_every_run_starts_from_the_prepared_files(self) -> None:
        program = self.program(
            prepare='"$PROGRAM" 10 >file',
            workload='date +%N; "$PROGRAM" 100 >>file',
            check='test "$(echo $(cat file))" = "19 118" && echo fine',
        )
        recorded = recording.record(program)
        for _ in range(2):
            self.assertGreater(workload.run(recorded, recorded.binary), 0)

    def test_own_tests_link_against_the_given_objects(self) -> None:
        script = """
            echo 'int main(void) { return countSteps(27) != 111; }' >test.c
            $CC test.c "$LIBRARY" && ./a.out
        """
        recorded = recording.record(self.program(test=script))
        workload.run_tests(recorded, build.compile_units(recorded, []))
        wrong = build.compile_units(recorded, ["-DODD_FACTOR=1"])
        with self.assertRaisesRegex(BenchmarkError, "'test' script failed"):
            workload.run_tests(recorded, wrong)

    def test_only_a_change_builds_again(self) -> None:
        first = recording.record(self.program())
        self.assertEqual(recording.record(self.program(workload="ls")).tree, first.tree)
        with open(self.folder / "collatz/steps.c", "a") as source:
            source.write("\n")
        self.assertNotEqual(recording.record(self.program()).tree, first.tree)

    def test_errors_name_the_cause(self) -> None:
        shared = "$CC -shared steps.o -o libsteps.so; $CC main.o -L. -lsteps -o collatz"
        for script, cause in (
            ("echo no compiler >&2; false | cat", "status 1\n  no compiler"),
            ("true", "did not make"),
            (COMPILE + shared, "its own libsteps.so statically"),
            ("cp /bin/true collatz", "not compiled and linked by"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(BenchmarkError, cause):
                recording.record(self.program(build=script))

    def test_a_missing_package_is_a_reason_to_skip(self) -> None:
        program = Program("a", self.folder, "", "", "", needs=("dpkg", "not-installed"))
        with self.assertRaisesRegex(Unavailable, "apt-get install not-installed`"):
            recording.record(program)

    def test_languages_and_response_files(self) -> None:
        (self.folder / "more").write_text("-include a.c b.cc")
        words = "a.c @more -x c++ c.inc -xnone d.o -L lib".split()
        parsed = arguments.parse(words, self.folder, "c")
        self.assertEqual(
            parsed.sources, [("a.c", "c"), ("b.cc", "c++"), ("c.inc", "c++")]
        )
        self.assertEqual(parsed.compile_flags, ["-include", "a.c"])
        by_cxx = arguments.parse(["a.c"], self.folder, "c++")
        self.assertEqual(by_cxx.sources, [("a.c", "c++")])
