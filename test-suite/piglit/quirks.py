"""Mistakes in piglit's tests that go unnoticed under its own runner, and how we bear with them."""

from fnmatch import fnmatch

# Older compilers only warned of the pointer conversions in some generated tests.
COMPILER_FLAGS = ["-Wno-incompatible-pointer-types"]

# These run past the end of a buffer, which a runtime's rounded-up allocations hide.
_OVERRUN = [
    "bswap.cl", "clz-optimizations.cl", "constant-load.cl", "pyrit-wpa-psk.cl", "vload/vload*"
]
_SLACK_BYTES = 4096

# These expect a NaN where C99 and OpenCL give a number: copysign(-4, nan), fmod(3, inf), lgamma(0),
# tgamma(0), 4 / 0. piglit's comparison accepts any value for an expected NaN.
_WRONG_NAN = [
    "builtin/math/builtin-float-copysign-*", "builtin/math/builtin-float-fmod-*",
    "builtin/math/builtin-float-[lt]gamma*", "fdiv-modifiers-*",
]


def slack_bytes(file: str) -> int:
    """What to add to the end of each buffer."""
    return _SLACK_BYTES if any(fnmatch(file, pattern) for pattern in _OVERRUN) else 0


def nan_matches_anything(file: str) -> bool:
    return any(fnmatch(file, pattern) for pattern in _WRONG_NAN)


def needs_single_item_groups(file: str, case: str) -> bool:
    """The work-items of these cases race for one local variable, and leave the group size open."""
    return file.startswith("builtin/math/") and "_local " in case
