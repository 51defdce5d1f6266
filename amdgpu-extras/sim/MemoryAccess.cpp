//===- MemoryAccess.cpp - Checked reads and writes ------------------------===//

#include "MemoryAccess.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
/// The allocation that a location is in or near.
struct Region {
  MutableArrayRef<uint8_t> Bytes;
  uint64_t Base = 0;
  const Allocation *Global = nullptr;

  bool contains(uint64_t Address, uint64_t Size) const {
    return AddressRange{Base, Bytes.size()}.contains(Address, Size);
  }
};
} // namespace

static Region findRegion(Wave &W, Location At, std::optional<unsigned> Lane) {
  if (At.Where == Space::LDS)
    return {W.Group.LDS};
  if (At.Where == Space::Scratch)
    return {W.scratch(Lane.value_or(0))};
  if (Allocation *Nearest = W.Mem.nearest(At.Address))
    return {Nearest->Bytes, Nearest->Base, Nearest};
  return {};
}

static void reportOutside(Wave &W, StringRef Verb, Location At, unsigned Size,
                          const Region &Near, std::optional<unsigned> Lane) {
  std::string Where = "any allocation";
  if (At.Where == Space::LDS)
    Where = formatv("the workgroup's {0} bytes of LDS", Near.Bytes.size());
  else if (At.Where == Space::Scratch)
    Where = formatv("the lane's {0} bytes of scratch", Near.Bytes.size());
  else if (Near.Global)
    Where += formatv(" (offset {0} in {1}, which has {2} bytes)",
                     int64_t(At.Address - Near.Base), Near.Global->Name,
                     Near.Bytes.size());
  W.fail(formatv("{0}-byte {1} at {2:x} is outside {3}", Size, Verb, At.Address,
                 Where),
         Lane);
}

void sim::readMemory(Wave &W, Location At, void *Into, unsigned Size,
                     std::optional<unsigned> Lane) {
  if (At.Where == Space::OutOfBounds) {
    memset(Into, 0, Size);
    return;
  }
  Region R = findRegion(W, At, Lane);
  uint64_t Offset = At.Address - R.Base;
  if (R.contains(At.Address, Size)) {
    memcpy(Into, &R.Bytes[Offset], Size);
    return;
  }
  memset(Into, UninitializedByte, Size);
  // Compilers may widen a load up to its alignment, past the end of an object.
  if (R.contains(At.Address, 1) && At.Address % PowerOf2Ceil(Size) == 0)
    memcpy(Into, &R.Bytes[Offset], R.Bytes.size() - Offset);
  else
    reportOutside(W, "load", At, Size, R, Lane);
}

uint8_t *sim::locateForWrite(Wave &W, Location At, unsigned Size,
                             std::optional<unsigned> Lane) {
  if (At.Where == Space::OutOfBounds)
    return nullptr;
  Region R = findRegion(W, At, Lane);
  if (!R.contains(At.Address, Size)) {
    reportOutside(W, "store", At, Size, R, Lane);
    return nullptr;
  }
  if (R.Global && !R.Global->isWritable(At.Address, Size)) {
    W.fail(formatv("{0}-byte store at {1:x} is to read-only memory in {2}",
                   Size, At.Address, R.Global->Name),
           Lane);
    return nullptr;
  }
  return &R.Bytes[At.Address - R.Base];
}
