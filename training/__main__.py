"""python -m training DATA: every model, in the order in which they depend on each other."""

import subprocess
import sys

for stage in ("parser", "patterns", "facets", "coreference", "confidence"):
    subprocess.run([sys.executable, "-m", f"training.{stage}", *sys.argv[1:]], check=True)
