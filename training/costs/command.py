"""What the command lines of the two trainers share."""

import argparse
from collections.abc import Callable

from harness import command_line, costed, files
from harness.costed import Costed
from harness.errors import exit_status
from harness.tools import Tools

# Training programs of every kind that compile quickly: each is built many times.
_PROGRAMS = """
bc bwbasic clipper cliquer depqbf discount giflib gpp gsm htmlcxx jansson
jimtcl jq libconfig lmdb lodepng lz4 lzip mawk muparser mxml ncompress original-awk
potrace qqwing shine snappy soundtouch tinyscheme tinyxml2 tre ucpp voro yajl zlib
zopfli
""".split()


def run(
    parser: argparse.ArgumentParser,
    train: Callable[[list[Costed], argparse.Namespace], object],
) -> int:
    """Trains on the chosen programs, and writes the result to `options.output`."""
    parser.add_argument(
        "programs",
        nargs="*",
        default=_PROGRAMS,
        help=f"names, tags, sets or TOML files (default: {len(_PROGRAMS)} small ones)",
    )
    command_line.add_building(parser)
    options = parser.parse_args()

    def work() -> bool:
        programs = costed.select(options.programs, Tools(options.build_dir))
        files.replace_json(options.output, train(programs, options))
        print(f"wrote {options.output}")
        return True

    return exit_status(work)
