"""The statements of a kernel. Each is defined for all operands, and guards them where needed."""

from . import (buffers, calls, control, floats, inputs, integers, memory, moves, vectors,
               fat_pointers, idioms)

__all__ = ["buffers", "calls", "control", "fat_pointers", "floats", "idioms", "inputs", "integers",
           "memory", "moves", "vectors"]
