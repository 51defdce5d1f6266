"""Prints the document that headless Chromium makes of a page."""

import os
import sys
import tempfile
from pathlib import Path

from cascade import debian
from cascade.system import run

debian.install(["chromium"])
OPTIONS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]
with tempfile.TemporaryDirectory() as profile:
    page = Path(sys.argv[1]).absolute().as_uri()
    document = run("chromium", *OPTIONS, f"--user-data-dir={profile}", "--dump-dom", page)
sys.stdout.buffer.write(os.fsencode(document))
