"""Descriptions of programs, and their errors."""

from harness import corpus
from harness.errors import BenchmarkError

from . import support

VALID = '[a]\npackage = "aa"\nbuild = "b"\nbinary = "c"\nworkload = "d"\n'


class CorpusTest(support.TestCase):
    def load(self, text: str) -> list[corpus.Program]:
        file = self.folder / "programs.toml"
        file.write_bytes(text.encode())
        return corpus.select([str(file)])

    def test_errors_name_the_file_and_the_cause(self) -> None:
        for text, cause in (
            ("", "describes no program"),
            ("[a", "Expected ']'"),
            ('build = "b"', "must follow a .program. header"),
            (VALID.replace("[a]", "[a5.4]"), "quote a name"),
            (VALID.replace("[a]", '["a/b"]'), "a name is made of"),
            (VALID.replace('binary = "c"', ""), "a: 'binary' is missing"),
            (VALID.replace('"aa"', '"-o x"'), "not the name of a Debian package"),
            (VALID.replace("package", "directory"), "there is no directory"),
            (VALID + 'directory = "collatz"', "either 'package' or 'directory'"),
            (VALID + 'wrkload = ""', "unknown key 'wrkload'"),
            (VALID + "check = 1", "'check' must be a string"),
            (VALID + 'needs = "tcl"', "'needs' must be a list"),
            (VALID + 'targets = ["arm"]', "unknown target 'arm'"),
            (VALID + 'check = "sh $HERE/gone.sh"', "gone.sh, which does not exist"),
        ):
            with self.subTest(cause):
                with self.assertRaisesRegex(BenchmarkError, f"programs.toml.*{cause}"):
                    self.load(text)

    def test_reads_what_windows_saves(self) -> None:
        saved = "\ufeff" + VALID.replace("\n", "\r\n")
        self.assertEqual(self.load(saved), self.load(VALID))

    def test_key_follows_the_files_that_a_script_names(self) -> None:
        program = self.program()
        scripts = (
            '"$HERE/collatz/main.c"',
            "${HERE}/collatz/*.c",
            "$HERE/collatz/steps.c",
        )
        before = [program.script_key(script) for script in scripts]
        (self.folder / "collatz/main.c").write_text("")
        same = [program.script_key(s) == key for s, key in zip(scripts, before)]
        self.assertEqual(same, [False, False, True])

    def test_words_select_each_program_once(self) -> None:
        names = [each.name for each in corpus.select(["lua", "large", "cpython"])]
        self.assertEqual(names, ["lua", "cc1", "cppcheck", "cpython", "postgres"])

    def test_nothing_is_both_trained_and_evaluated_on(self) -> None:
        evaluation, training = map(corpus.load_set, corpus.SETS)
        self.assertGreaterEqual(len(evaluation), 14)
        for key in "name", "package":
            held_out = {getattr(each, key) for each in evaluation}
            self.assertEqual(
                held_out & {getattr(each, key) for each in training}, set()
            )
