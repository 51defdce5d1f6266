#!/usr/bin/env python3
"""Checks the compiler with generated kernels. See docs/generated-kernels.md."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "scripts"))
    from kernelgen.cli import main
    sys.exit(main())
