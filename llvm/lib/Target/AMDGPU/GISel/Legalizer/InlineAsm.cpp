//===- InlineAsm.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Immediate operands of inline assembly, as AMDGPUUsage describes them.
//
//===----------------------------------------------------------------------===//

#include "InlineAsm.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace llvm::AMDGPU;

bool AMDGPU::isImmediateConstraint(StringRef Constraint) {
  return is_contained({"I", "J", "A", "B", "C", "DA", "DB"}, Constraint);
}

/// A pair of equal 16-bit values counts as one of them.
static std::optional<APInt> getBits(const Value &V) {
  const auto *Scalar = dyn_cast<Constant>(&V);
  if (auto *Vector = dyn_cast<FixedVectorType>(V.getType()); Vector && Scalar)
    Scalar =
        Vector->getNumElements() == 2 && Vector->getScalarSizeInBits() == 16
            ? Scalar->getSplatValue()
            : nullptr;
  if (const auto *Int = dyn_cast_or_null<ConstantInt>(Scalar))
    return Int->getValue();
  if (const auto *Float = dyn_cast_or_null<ConstantFP>(Scalar))
    return Float->getValue().bitcastToAPInt();
  if (isa_and_nonnull<ConstantPointerNull>(Scalar))
    return APInt(64, 0);
  return std::nullopt;
}

static bool isInlineConstant(const APInt &Bits, const Type &Ty,
                             const GCNSubtarget &ST) {
  bool HasInv2Pi = ST.hasInv2PiInlineImm();
  int64_t Value = Bits.getSExtValue();
  switch (Bits.getBitWidth()) {
  case 16:
    return Ty.isHalfTy()     ? isInlinableLiteralFP16(Value, HasInv2Pi)
           : Ty.isBFloatTy() ? isInlinableLiteralBF16(Value, HasInv2Pi)
                             : isInlinableLiteralI16(Value, HasInv2Pi);
  case 32:
    return isInlinableLiteral32(Value, HasInv2Pi);
  case 64:
    return isInlinableLiteral64(Value, HasInv2Pi);
  default:
    return false;
  }
}

std::optional<int64_t> AMDGPU::getAsmImmediate(const Value &V,
                                               StringRef Constraint,
                                               const GCNSubtarget &ST) {
  std::optional<APInt> Bits = getBits(V);
  if (!Bits || Bits->getBitWidth() > 64)
    return std::nullopt;
  const Type &Ty = *V.getType()->getScalarType();
  int64_t Signed = Bits->getSExtValue();
  bool IsSmall = isInlinableIntLiteral(Signed);
  auto HasInlineWords = [&] {
    APInt Wide = Bits->sext(64);
    return Bits->getBitWidth() < 64
               ? isInlineConstant(*Bits, Ty, ST)
               : isInlineConstant(Wide.trunc(32), Ty, ST) &&
                     isInlineConstant(Wide.extractBits(32, 32), Ty, ST);
  };
  bool Fits = StringSwitch<bool>(Constraint)
                  .Case("I", IsSmall)
                  .Case("J", isInt<16>(Signed))
                  .Case("A", isInlineConstant(*Bits, Ty, ST))
                  .Case("B", isInt<32>(Signed))
                  .Case("C", IsSmall || Bits->isIntN(32))
                  .Case("DA", HasInlineWords())
                  .Default(true);
  if (!Fits)
    return std::nullopt;
  return IsSmall ? Signed : Bits->getZExtValue();
}

namespace {

class AsmLowering : public InlineAsmLowering {
public:
  using InlineAsmLowering::InlineAsmLowering;

  bool lowerAsmOperandForConstraint(Value *V, StringRef Constraint,
                                    std::vector<MachineOperand> &Ops,
                                    MachineIRBuilder &B) const override {
    if (!isImmediateConstraint(Constraint))
      return InlineAsmLowering::lowerAsmOperandForConstraint(V, Constraint, Ops,
                                                             B);
    std::optional<int64_t> Immediate =
        getAsmImmediate(*V, Constraint, B.getMF().getSubtarget<GCNSubtarget>());
    if (Immediate)
      Ops.push_back(MachineOperand::CreateImm(*Immediate));
    return Immediate.has_value();
  }
};

} // namespace

std::unique_ptr<InlineAsmLowering>
AMDGPU::createInlineAsmLowering(const TargetLowering *TLI) {
  return std::make_unique<AsmLowering>(TLI);
}
