"""Run by an installed copy, outside the checkout, on a file that `scathe new` wrote."""

import json
import sys
from pathlib import Path
from urllib.request import urlopen

import scathe
from scathe.web.app import create_app

package = Path(scathe.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").exists()

schema = Path(sys.argv[1]).read_text("utf-8").splitlines()[0].partition("$schema=")[2]
assert schema.startswith("file:"), schema
with urlopen(schema) as file:
    assert "tables" in json.load(file)["properties"]

client = create_app().test_client()
for path in ("/", "/games/ninja/", "/rulebook.css", "/static/workbench.js"):
    assert client.get(path).status_code == 200, path
print("The installed copy has its schema, types and pages.")
