"""The corpus: which modules are made from which Debian packages, and with which flags."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cascade.debian import unpack_package
from cascade.paths import BUILD
from cascade.system import Error, write_if_changed
from cascade.toolchain import wave_sizes

# Without internalisation, clang keeps a second copy of every kernel.
OPENCL = ["-cl-std=CL1.2", "-mllvm", "-amdgpu-internalize-symbols"]
# The projects are of the same age as Debian's HIP, so prefer that to an installed ROCm.
HIP = ["-std=c++17", "--hip-path=/usr"]


@dataclass
class Module:
    name: str
    source: Path
    flags: list[str]
    # If not empty, the module is just these symbols of the source, as glob patterns.
    symbols: tuple[str, ...] = ()


def _defines(text: str) -> list[str]:
    return [f"-D{define}" for define in text.split()]


def _generated(name: str, text: str) -> Path:
    path = BUILD / "corpus" / "sources" / name
    write_if_changed(path, text)
    return path


def _has_images(processor: str) -> bool:
    return not processor.startswith(("gfx94", "gfx95"))


def darktable(processor: str) -> Iterator[Module]:
    """OpenCL photo processing: images and float4 mathematics."""
    folder = unpack_package("darktable", "*/kernels/*") / "usr/share/darktable/kernels"
    flags = [*OPENCL, f"-I{folder}", "-cl-fast-relaxed-math", "-DAMD=1"]
    for source in sorted(folder.glob("*.cl")):
        if _has_images(processor) or not re.search(b"(read|write)_image", source.read_bytes()):
            yield Module(source.stem, source, flags)


@cache
def _clblast_texts() -> list[str]:
    [library] = unpack_package("libclblast1").glob("usr/lib/*/libclblast.so.1")
    texts = set(re.findall(rb"[\t\n\r -~]{400,}", library.read_bytes()))
    return sorted((text.decode() for text in texts), key=lambda text: (len(text), text))


def _clblast_text(pattern: str) -> str:
    """CLBlast's kernels are strings in its library. Return the shortest that matches."""
    for text in _clblast_texts():
        if re.search(pattern, text, re.DOTALL):
            return f"{text}\n"
    raise Error(f"Debian's libclblast1 has no kernel source that matches {pattern}")


def clblast(processor: str) -> Iterator[Module]:
    """OpenCL linear algebra in half, float, double and complex."""

    def module(name: str, precision: int, defines: str, *patterns: str) -> Module:
        text = "".join(map(_clblast_text, [r"GetGroupIDFlat\(\) \{", *patterns]))
        flags = OPENCL + _defines(f"PRECISION={precision} {defines}")
        return Module(name, _generated(f"clblast-{name}.cl", text), flags)

    gemm = "MWG=64 NWG=64 KWG=16 MDIMC=16 NDIMC=16 MDIMA=16 NDIMB=16 KWI=2 VWM=4 VWN=4 SA=1 SB=1"
    gemv = "WPT1=2 WPT2=4 VW2=4 WGS3=32 WPT3=8 VW3=4"
    direct = "WGD=32 MDIMCD=8 NDIMCD=8 MDIMAD=8 NDIMBD=8 KWID=2 VWMD=2 VWND=2"
    for prefix, bits in ("h", 16), ("s", 32), ("d", 64), ("c", 3232):
        yield module(f"{prefix}gemm", bits, gemm, r"InitAccRegisters\(\) \{", "void XgemmUpper")
        yield module(f"{prefix}gemv", bits, gemv, "void XgemvFastRot")
        yield module(f"{prefix}axpy", bits, "WPT=4 VW=4", "void XaxpyFastest")
    yield module("hgemm-direct", 16, direct, "void XgemmDirectNN")
    invert = "void InvertDiagonalBlock.*void TripleMatMul16Part1Lower"
    yield module("sinvert", 32, "ROUTINE_INVERT", invert)
    yield module("ztranspose", 6464, "PADTRA_WPT=2", "void TransposePadMatrixBatched")
    yield module("ddot", 64, "WGS1=128", "void XdotEpilogue")
    yield module("samax", 32, "WGS1=128", "void XamaxEpilogue")
    yield module("zher2", 6464, "ROUTINE_HER2 WPT=2", "void Xher2")
    yield module("him2col", 16, "COPY_DIMX=16", "void Xim2colKernelFlip")
    yield module("scol2im", 32, "COPY_DIMX=16", "void Xcol2imKernelFlip")


def hashcat(processor: str) -> Iterator[Module]:
    """OpenCL hashes and ciphers: huge integer blocks, tables in LDS, real calls."""
    folder = unpack_package("hashcat-data", "*/OpenCL/*") / "usr/share/hashcat/OpenCL"
    flags = [*OPENCL, f"-I{folder}"] + _defines(
        """KERNEL_STATIC INCLUDE_PATH=. XM2S(x)=#x M2S(x)=XM2S(x) VENDOR_ID=1 DEVICE_TYPE=4
        LOCAL_MEM_TYPE=1 VECT_SIZE=1 DGST_R0=0 DGST_R1=3 DGST_R2=2 DGST_R3=1 DGST_ELEM=4
        KERN_TYPE=0 ATTACK_EXEC=11 ATTACK_KERN=1 ATTACK_MODE=1 FIXED_LOCAL_SIZE=8"""
    )
    names = """m00000_a3-optimized m00100_a1-optimized m01700_a1-optimized m03200-pure
        m17400_a1-optimized m14000_a1-pure m00600_a1-optimized m11700_a1-optimized
        m11500_a0-optimized m06100_a1-optimized m00500-optimized markov_le shared"""
    for name in names.split():
        yield Module(name, folder / f"{name}.cl", flags)


ROCPRIM_SOURCE = """\
#include <cstring>
#include <iostream>
#include <hip/hip_runtime.h>
#include <rocprim/functional.hpp>
#include <rocprim/device/device_scan_config.hpp>
#include <rocprim/device/device_{header}.hpp>
using T = {element};
struct Positive {{ __device__ bool operator()(T x) const {{ return x > T(0); }} }};
void run(void *tmp, size_t &bytes, T *in, T *out, int *vin, int *vout, unsigned *u, unsigned n) {{
  (void)rocprim::{function}(tmp, bytes, {arguments});
}}
"""
ROCPRIM_TYPES = {
    "f16": "__half", "f32": "float", "f64": "double", "i8": "signed char", "i16": "short",
    "i64": "long long", "u8": "unsigned char", "u16": "unsigned short", "u32": "unsigned",
}
# Header, element type, function, arguments.
ROCPRIM_CALLS = [
    ("reduce", "f16", "reduce", "in, out, n, rocprim::plus<T>()"),
    ("reduce", "i8", "reduce", "in, out, n, rocprim::maximum<T>()"),
    ("scan", "f32", "inclusive_scan", "in, out, n, rocprim::plus<T>()"),
    ("scan", "i64", "exclusive_scan", "in, out, T(0), n, rocprim::plus<T>()"),
    ("scan_by_key", "f64", "inclusive_scan_by_key", "vin, in, out, n"),
    ("select", "i16", "select", "in, out, u, n, Positive()"),
    ("partition", "f32", "partition", "in, out, u, n, Positive()"),
    ("reduce_by_key", "f32", "reduce_by_key", "vin, in, n, vout, out, u"),
    ("radix_sort", "u32", "radix_sort_keys", "in, out, n"),
    ("merge_sort", "f64", "merge_sort", "in, out, vin, vout, n"),
    ("merge", "u16", "merge", "in, in + n, out, n, n"),
    ("histogram", "u8", "histogram_even", "in, n, u, n, 0, 256"),
    ("segmented_reduce", "f64", "segmented_reduce", "in, out, n, u, u + 1"),
    ("binary_search", "f32", "lower_bound", "in, out, u, n, n"),
    ("adjacent_difference", "i16", "adjacent_difference", "in, out, n"),
]


def rocprim(processor: str) -> Iterator[Module]:
    """HIP parallel primitives: DPP, ballots, LDS, atomics. Each module is one call of the API."""
    include = unpack_package("librocprim-dev") / "usr/include"
    flags = [*HIP, f"-I{include}", "-Wno-missing-template-arg-list-after-template-kw"]
    # It knows only gfx10 as RDNA, and would use gfx9's DPP broadcasts on later processors.
    if 32 in wave_sizes(processor):
        flags.append("-D__gfx1030__=1")
    for header, element, function, arguments in ROCPRIM_CALLS:
        name = f"{header.replace('_', '-')}-{element}"
        text = ROCPRIM_SOURCE.format(
            header=header, element=ROCPRIM_TYPES[element], function=function, arguments=arguments
        )
        yield Module(name, _generated(f"rocprim-{name}.hip", text), flags)


def cycles(processor: str) -> Iterator[Module]:
    """Blender's HIP path tracer: deep divergent control flow, stacks in scratch, calls."""
    package = unpack_package("blender-data", "*/cycles/source/*")
    folder = package / "usr/share/blender/scripts/addons/cycles/source"
    source = _generated("cycles.hip", '#include "kernel/device/hip/kernel.cpp"\n')
    flags = [*HIP, f"-I{folder}", "-ffast-math", "-U__HIP_NO_IMAGE_SUPPORT"]
    flags += _defines("HIPCC CCL_NAMESPACE_BEGIN= CCL_NAMESPACE_END=")
    kernels = {
        "camera": "integrator_reset integrator_init_from_camera",
        "bake": "integrator_init_from_bake",
        "intersect-closest": "integrator_intersect_closest",
        "intersect-shadow": "integrator_intersect_shadow",
        "intersect-subsurface": "integrator_intersect_subsurface",
        "queues": "integrator_*_array integrator_compact_*states prefix_sum",
        "film": "film_convert_*",
        "filter": "adaptive_sampling_* filter_* cryptomatte_postprocess",
    }
    # Only one of the kernels that hold the shader interpreter: each is very slow to compile.
    if _has_images(processor):
        kernels["shade-light"] = "integrator_shade_light"
    for name, patterns in kernels.items():
        symbols = (f"kernel_gpu_{pattern}" for pattern in patterns.split())
        yield Module(name, source, flags, (*symbols, "kernel_params"))


PROJECTS: dict[str, Callable[[str], Iterator[Module]]] = {
    project.__name__: project for project in (darktable, clblast, hashcat, rocprim, cycles)
}
