"""Both tables: `python -m benchmarks`."""

import subprocess
import sys

# Apart, since one process must not import both `engine` and `byhand.engine`.
for name in ("engine", "pages"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
