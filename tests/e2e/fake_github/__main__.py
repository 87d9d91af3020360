"""Usage: python -m fake_github FOLDER CONTRACT. Writes its URL to FOLDER/url, and serves until killed."""

import sys
from pathlib import Path

from .server import Server

folder, contract = map(Path, sys.argv[1:])
server = Server(folder, contract)
(folder / "url.new").write_text(server.hub.url)
(folder / "url.new").rename(folder / "url")
server.serve_forever()
