"""The main tables: `python -m benchmarks`."""

import subprocess
import sys

for name in ("engine", "pages", "interactions"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
