//===- ElementType.cpp - Numbers as text ----------------------------------===//

#include "ElementType.h"
#include "Float.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include <charconv>

using namespace llvm;
using namespace llvm::sim;

std::optional<ElementType> ElementType::named(StringRef Name) {
  unsigned Bits = 0;
  if (!is_contained({"i8", "i16", "i32", "i64", "u8", "u16", "u32", "u64",
                     "f16", "f32", "f64"},
                    Name) ||
      Name.drop_front().getAsInteger(10, Bits))
    return std::nullopt;
  return ElementType(Name.front(), Bits);
}

static std::optional<uint64_t> parseFloat(StringRef Text, unsigned Bits) {
  APFloat Value(Bits == 16   ? APFloat::IEEEhalf()
                : Bits == 32 ? APFloat::IEEEsingle()
                             : APFloat::IEEEdouble());
  auto Status = expectedToOptional(
      Value.convertFromString(Text, RoundingMode::NearestTiesToEven));
  if (!Status || (*Status & APFloat::opOverflow))
    return std::nullopt;
  return Value.bitcastToAPInt().getZExtValue();
}

std::optional<uint64_t> ElementType::parse(StringRef Text) const {
  if (Kind == 'f')
    return parseFloat(Text, Bits);
  bool Negative = Text.consume_front("-");
  bool IsHex = Text.consume_front_insensitive("0x");
  uint64_t Magnitude = 0;
  if (Text.getAsInteger(IsHex ? 16 : 10, Magnitude))
    return std::nullopt;
  // Hexadecimal gives the bits, so it may set the sign.
  uint64_t Limit = Kind == 'u' || IsHex ? maxUIntN(Bits) : maxIntN(Bits);
  if (Negative)
    Limit = Kind == 'u' ? 0 : uint64_t(maxIntN(Bits)) + 1;
  if (Magnitude > Limit)
    return std::nullopt;
  return (Negative ? -Magnitude : Magnitude) & maxUIntN(Bits);
}

/// Plain digits wherever they stay short, so that 100000 is not 1e+05.
template <typename T> static void printShortest(raw_ostream &OS, T Value) {
  if (isNaN(Value)) {
    OS << "nan";
    return;
  }
  bool IsPlain =
      Value == 0 || (std::abs(Value) >= T(1e-4) && std::abs(Value) < 1e16);
  std::array<char, 48> Text;
  char *End = std::to_chars(Text.begin(), Text.end(), Value,
                            IsPlain ? std::chars_format::fixed
                                    : std::chars_format::scientific)
                  .ptr;
  OS.write(Text.data(), End - Text.data());
}

void ElementType::print(raw_ostream &OS, uint64_t Value) const {
  if (Kind == 'u')
    OS << Value;
  else if (Kind == 'i')
    OS << SignExtend64(Value, Bits);
  else if (Bits == 64)
    printShortest(OS, fromBits<double>(Value));
  else
    printShortest(OS, Bits == 32 ? fromBits<float>(Value)
                                 : float(Half::fromBits(Value)));
}
