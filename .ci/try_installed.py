"""Runs the installed demo in an empty folder, and fetches a page in each language from it."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import urlopen

command = [Path(sys.executable).with_name("sandayi"), "demo", "--port", "0", "--lang", "en"]
with (
    tempfile.TemporaryDirectory() as folder,
    subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as demo,
):
    try:
        announcement = next(line for line in demo.stdout if line.startswith("The site is at"))
        site = re.search(r"http://\S+", announcement)[0]
        home = urlopen(f"{site}/?lang=zh").read().decode()
        assert "排行榜" in home, "the Chinese catalogues are missing"
        for path in re.findall(r'href="(/static/[^"]+|/hands/h[^"]+)"', home):
            assert urlopen(site + path).read()
    finally:
        demo.terminate()
assert demo.returncode == 0, f"the demo ended with status {demo.returncode}"
print("The installed demo works.")
