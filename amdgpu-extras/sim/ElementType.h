//===- ElementType.h - Numbers as text ------------------------------------===//

#ifndef AMDGPU_SIM_ELEMENTTYPE_H
#define AMDGPU_SIM_ELEMENTTYPE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

namespace llvm::sim {

/// One of i8 to i64, u8 to u64, f16, f32 and f64.
class ElementType {
public:
  static std::optional<ElementType> named(StringRef Name);

  unsigned size() const { return Bits / 8; }

  /// The bits of the number in \p Text, if it is one of this type.
  std::optional<uint64_t> parse(StringRef Text) const;

  /// A float gets the fewest digits that read back as the same value.
  void print(raw_ostream &OS, uint64_t Value) const;

private:
  ElementType(char Kind, unsigned Bits) : Kind(Kind), Bits(Bits) {}

  char Kind;
  unsigned Bits;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_ELEMENTTYPE_H
