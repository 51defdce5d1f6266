//===- Operand.h - A register or constant ---------------------------------===//

#ifndef AMDGPU_SIM_OPERAND_H
#define AMDGPU_SIM_OPERAND_H

#include <cstdint>

namespace llvm::sim {

/// Scalar registers go by their number in the encoding.
enum ScalarRegister : uint8_t {
  VCC = 106,
  TTMP0 = 108,
  M0 = 125,
  EXEC = 126,
  NumScalarRegisters = 128
};

/// Accumulation registers follow the ordinary vector registers.
constexpr unsigned FirstAccRegister = 256;
constexpr unsigned NumVectorRegisters = 512;

/// The widest operand, in registers.
constexpr unsigned MaxOperandDwords = 16;

struct Operand {
  /// A write to Constant is discarded, as one to the null register is.
  enum KindType : uint8_t {
    Absent,
    Constant,
    Scalar,
    Vector,
    SCC,
    VCCZ,
    EXECZ
  };

  KindType Kind = Absent;
  /// Where the value starts in its register, if it is narrower than 32 bits.
  uint8_t Shift = 0;
  uint16_t Bits = 32;
  uint16_t Reg = 0;
  uint64_t Value = 0;

  static Operand constant(uint64_t Value, unsigned Bits = 32) {
    return {Constant, 0, uint16_t(Bits), 0, Value};
  }
  static Operand scalar(unsigned Reg, unsigned Bits = 32) {
    return {Scalar, 0, uint16_t(Bits), uint16_t(Reg), 0};
  }
  static Operand scc() { return {SCC, 0, 32, 0, 0}; }

  explicit operator bool() const { return Kind != Absent; }
  bool isVector() const { return Kind == Vector; }
  unsigned dwords() const { return (Bits + 31) / 32; }

  /// The \p Width bits of this operand that start at bit \p Offset.
  Operand part(unsigned Offset, unsigned Width) const {
    Operand Part = *this;
    Part.Bits = Width;
    Part.Shift = Offset % 32;
    Part.Reg += Offset / 32;
    if (Offset >= 32)
      Part.Value >>= 32;
    return Part;
  }
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_OPERAND_H
