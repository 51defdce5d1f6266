//===- BufferDescriptor.cpp - Addresses and bounds of buffers -------------===//

#include "BufferDescriptor.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

static uint32_t bits(uint32_t Word, unsigned High, unsigned Low) {
  return (Word >> Low) & maskTrailingOnes<uint32_t>(High - Low + 1);
}

BufferDescriptor::BufferDescriptor(Generation Gen,
                                   const std::array<uint32_t, 4> &Words)
    : Gen(Gen), Base(Make_64(bits(Words[1], 15, 0), Words[0])),
      Stride(bits(Words[1], 29, 16)), ScalarStride(Stride),
      NumRecords(Words[2]), IndexStride(8 << bits(Words[3], 22, 21)),
      Selects(bits(Words[3], 11, 0)), AddsLane(bits(Words[3], 23, 23)),
      SelectedCheck(Check(bits(Words[3], 29, 28))) {
  uint32_t Swizzle = bits(Words[1], 31, 30);
  if (Gen == Generation::GFX9) {
    uint32_t DataFormat = bits(Words[3], 18, 15);
    ElementSize = Swizzle & 2 ? 4 : 0;
    Format = bits(Words[3], 14, 12) << 4 | DataFormat;
    IsBound = DataFormat || AddsLane;
    if (AddsLane)
      Stride |= DataFormat << 14;
    return;
  }
  ElementSize = Swizzle ? 2 << Swizzle : 0;
  Format = bits(Words[3], 17, 12);
  IsBound = Format || AddsLane;
  if (Gen == Generation::GFX12) {
    static constexpr uint32_t Scales[] = {1, 4, 8, 32};
    Stride *= Scales[bits(Words[3], 19, 18)];
  }
}

BufferDescriptor::Check
BufferDescriptor::checkFor(const BufferAccess &Access) const {
  bool SwizzlesRecords = ElementSize && Stride;
  if (Gen != Generation::GFX9)
    return SelectedCheck == Check::Raw && SwizzlesRecords
               ? Check::IndexAndOffset
               : SelectedCheck;
  if (AddsLane && !Access.Index)
    return Check::None;
  return (Access.Index && Stride) || SwizzlesRecords ? Check::Index
                                                     : Check::Raw;
}

std::optional<uint64_t> BufferDescriptor::address(const BufferAccess &Access,
                                                  bool ChecksSOffset) const {
  uint64_t Index = Access.Index.value_or(0) + (AddsLane ? Access.Lane : 0);
  uint64_t End = Access.Offset + Access.Size;
  bool InBounds = true;
  switch (checkFor(Access)) {
  case Check::IndexAndOffset:
    InBounds = Index < NumRecords && End <= Stride;
    break;
  case Check::Index:
    InBounds = Index < NumRecords;
    break;
  case Check::NotEmpty:
    InBounds = NumRecords != 0;
    break;
  case Check::Raw:
    InBounds = End + (ChecksSOffset ? Access.SOffset : 0) <= NumRecords;
    break;
  case Check::None:
    break;
  }
  if (!InBounds || !IsBound)
    return std::nullopt;
  if (!ElementSize)
    return Base + Access.SOffset + Index * Stride + Access.Offset;

  bool SwizzlesSOffset = Gen == Generation::GFX12;
  uint64_t Offset =
      SwizzlesSOffset ? Lo_32(Access.Offset + Access.SOffset) : Access.Offset;
  return Base + (SwizzlesSOffset ? 0 : Access.SOffset) +
         IndexStride *
             (Index / IndexStride * Stride + alignDown(Offset, ElementSize)) +
         Index % IndexStride * ElementSize + Offset % ElementSize;
}

std::optional<uint64_t> BufferDescriptor::scalarAddress(uint64_t Offset,
                                                        unsigned Size) const {
  Offset = alignDown(Offset, Size);
  if (Offset >= uint64_t(std::max(ScalarStride, 1U)) * NumRecords)
    return std::nullopt;
  return alignDown(Base, Size) + Offset;
}
