"""Both tables: `python -m benchmarks`."""

import subprocess
import sys

for name in ("engine", "pages"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
