//===- BufferFormat.cpp - The element formats of typed buffers ------------===//

#include "BufferFormat.h"
#include "Float.h"
#include "SIDefines.h"
#include "Utils/AMDGPUAsmUtils.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::sim;

/// The ISA guide's name, such as "16_16_SNORM".
static std::string formatName(Generation Gen, unsigned Format) {
  using namespace AMDGPU::MTBUFFormat;
  if (Gen == Generation::GFX9)
    return (DfmtSymbolic[Format & 15].drop_front(strlen("BUF_DATA_FORMAT_")) +
            NfmtSymbolicVI[(Format >> 4) & 7].drop_front(
                strlen("BUF_NUM_FORMAT")))
        .str();
  if (Format > AMDGPU::UfmtGFX11::UFMT_LAST)
    return "";
  return UfmtSymbolicGFX11[Format].drop_front(strlen("BUF_FMT_")).str();
}

std::optional<BufferFormat> BufferFormat::decode(Generation Gen,
                                                 unsigned Format) {
  static constexpr StringLiteral Kinds[] = {
      "UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT", "FLOAT"};
  std::string Name = formatName(Gen, Format);
  SmallVector<StringRef> Words(split(Name, '_'));
  if (Words.size() < 2)
    return std::nullopt;
  const StringLiteral *Kind = find(Kinds, Words.pop_back_val());
  unsigned Bits = 0;
  if (Kind == std::end(Kinds) || !all_equal(Words) ||
      !to_integer(Words[0], Bits))
    return std::nullopt;
  return BufferFormat{KindType(Kind - Kinds), unsigned(Words.size()), Bits};
}

static bool isSigned(BufferFormat::KindType Kind) {
  return Kind == BufferFormat::SNorm || Kind == BufferFormat::SScaled ||
         Kind == BufferFormat::SInt;
}

static double largest(const BufferFormat &F) {
  return isSigned(F.Kind) ? maxIntN(F.Bits) : maxUIntN(F.Bits);
}

uint32_t BufferFormat::one() const {
  return Kind == UInt || Kind == SInt ? 1 : toBits(1.F);
}

uint32_t BufferFormat::toRegister(uint32_t Stored) const {
  if (Kind == Float)
    return Bits == 16 ? toBits(float(Half::fromBits(Stored))) : Stored;
  int64_t Value = isSigned(Kind) ? SignExtend64(Stored, Bits) : Stored;
  if (Kind == UInt || Kind == SInt)
    return Value;
  if (Kind == UScaled || Kind == SScaled)
    return toBits(float(Value));
  return toBits(float(std::max(double(Value) / largest(*this), -1.0)));
}

uint32_t BufferFormat::toStored(uint32_t Register) const {
  if (Kind == Float)
    return Bits == 16 ? Half(fromBits<float>(Register)).toBits() : Register;
  double Max = largest(*this), Min = isSigned(Kind) ? -Max - 1 : 0;
  double Value = fromBits<float>(Register);
  if (Kind == UInt || Kind == SInt)
    Value = Kind == SInt ? double(int32_t(Register)) : double(Register);
  else if (Kind == UNorm || Kind == SNorm)
    Value = std::rint(std::max(Value, -1.0) * Max);
  return isNaN(Value) ? 0 : int64_t(std::clamp(Value, Min, Max));
}
