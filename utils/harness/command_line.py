"""The options that the commands have in common."""

import argparse
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from . import paths, toolchain
from .subject import LINK_ORDERS
from .timing import Plan


def at_least(minimum: int) -> Callable[[str], int]:
    """The type of an option that is a whole number."""

    def number(text: str) -> int:
        if int(text) < minimum:
            raise argparse.ArgumentTypeError(f"must be at least {minimum}")
        return int(text)

    return number


def add_building(parser: argparse.ArgumentParser) -> None:
    """Adds --build-dir, and --jobs, which takes effect as it is parsed."""
    parser.add_argument(
        "--build-dir",
        type=Path,
        default=paths.BUILD_DIR,
        metavar="DIR",
        help="Layline's build directory (default: build)",
    )
    parser.add_argument(
        "-j",
        "--jobs",
        type=at_least(1),
        action=_SetJobs,
        metavar="N",
        help="default: one for each CPU",
    )


def add_define(add: Callable[..., object]) -> None:
    """Adds the option whose values go to `variants.with_defined`."""
    add(
        "-d",
        "--define",
        action="append",
        default=[],
        metavar="'NAME=[VARIANT] FLAG...'",
        help="one more variant, made from stock or VARIANT by adding flags",
    )


def add_cpu(add: Callable[..., object]) -> None:
    cpus = sorted(os.sched_getaffinity(0))
    add(
        "--cpu",
        type=int,
        choices=cpus,
        default=cpus[-1],
        metavar="N",
        help="the CPU to pin to (default: the last)",
    )


def add_timing(add: Callable[..., object], repeats: int) -> None:
    """Adds the options that `plan` reads."""
    for name, minimum, default, text in (
        ("--orders", 2, 8, "links of each build"),
        ("--repeats", 1, repeats, "runs of each link, of which the best counts"),
    ):
        text += " (default: %(default)s)"
        add(name, type=at_least(minimum), default=default, metavar="N", help=text)
    add(
        "--link-order",
        choices=LINK_ORDERS,
        default="shuffled",
        help="how the links differ (default: shuffled)",
    )
    add_cpu(add)


def plan(options: argparse.Namespace) -> Plan:
    return Plan(options.link_order, options.orders, options.repeats, options.cpu)


def provenance() -> dict[str, str]:
    """What was run and where, for a file of results."""
    return {
        "command": shlex.join(sys.argv),
        "processor": toolchain.processor(),
        "compiler": toolchain.clang_version(),
    }


class _SetJobs(argparse.Action):
    def __call__(
        self, parser: object, namespace: object, jobs: object, option: object = None
    ) -> None:
        os.environ["LAYLINE_JOBS"] = str(jobs)
