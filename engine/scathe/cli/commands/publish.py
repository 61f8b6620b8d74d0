"""`scathe publish`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scathe.cli.options import add_ruleset_options, distinct
from scathe.cli.output import say
from scathe.host.files import require_apart, require_free, write_file
from scathe.publishing import contents, packing, runtime
from scathe.publishing.parcels import gather
from scathe.support.wording import listing
from scathe.web import document


def define(parser: ArgumentParser) -> None:
    about = "a bundled id, a rule file, its folder or a bare table; leave out for the first page"
    parser.add_argument("ruleset", nargs="?", metavar="RULESET", help=about)
    about = "the file to write"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html", help=about)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    add_ruleset_options(parser)


def run(arguments: Namespace) -> int:
    output, settings = arguments.output, distinct(arguments, arguments.settings)
    if not arguments.ruleset and (arguments.overlays or settings):
        arguments.usage_error("--with and --set need a RULESET")
    if output.suffix.lower() not in (".html", ".htm"):
        arguments.usage_error(f"a browser will not open '{output}'; end its name in .html")
    require_free(output, overwrite=arguments.force)
    parcel = gather(arguments.ruleset, arguments.overlays, settings) if arguments.ruleset else None
    fetched = runtime.fetched(_tell)
    parts = [document.part(*each) for each in packing.parts(fetched, _tell).items()]
    data = "".join([document.opening(parcel, contents.licences(fetched)), *parts]).encode()
    if arguments.ruleset:
        require_apart(output, [Path(arguments.ruleset)])
    write_file(output, data, overwrite=arguments.force)
    say(f"Wrote {output} ({len(data) / 1e6:.1f} MB). Open it in a browser, send it or host it.")
    if parcel and parcel.files:
        say(f"Anyone who has it can read all of {listing(list(parcel.files))}.")
    return 0


def _tell(text: str) -> None:
    say(text, sys.stderr)
    sys.stderr.flush()
