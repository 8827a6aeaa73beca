"""Writes this release's model file, which every later one must open. Run it once for each release:

python -m tests.promises.released.write
"""

import shutil
import tempfile
from pathlib import Path

import sportello

HERE = Path(__file__).parent

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(HERE / "project", Path(scratch, "project"))
        print(sportello.train(project).save(HERE / f"{sportello.__version__}.sportello"))
