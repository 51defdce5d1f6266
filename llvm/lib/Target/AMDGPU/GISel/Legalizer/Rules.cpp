//===- Rules.cpp ----------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The table of special cases.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"
#include "GCNSubtarget.h"
#include "Lowerings.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

static bool isWideScalar(LLT Ty) {
  return Ty.isScalar() && Ty.getSizeInBits() > 64;
}

static bool hasRegisterClass(LLT Ty) {
  return SIRegisterInfo::getSGPRClassForBitWidth(Ty.getSizeInBits());
}

static bool hasOddElements(LLT Ty) {
  return Ty.isVector() &&
         !is_contained({8u, 16u, 32u, 64u}, Ty.getScalarSizeInBits());
}

static bool isWideResult(const LegalityQuery &Query) {
  return isWideScalar(Query.Types[0]);
}

static bool isOddWideResult(const LegalityQuery &Query) {
  return isWideResult(Query) && !isPowerOf2_32(Query.Types[0].getSizeInBits());
}

static bool isWideSource(const LegalityQuery &Query) {
  return isWideScalar(Query.Types[1]);
}

static bool isOddHighMultiply(const LegalityQuery &Query) {
  LLT Ty = Query.Types[0];
  unsigned Width = Ty.getSizeInBits();
  return Ty.isScalar() && Width > 16 &&
         (!isPowerOf2_32(Width) || (Query.Opcode == G_SMULH && Width > 32));
}

static bool isSignedCarryOfWords(const LegalityQuery &Query) {
  return (Query.Opcode == G_SADDE || Query.Opcode == G_SSUBE) &&
         Query.Types[0] == S32;
}

static bool isOddPointerMask(const LegalityQuery &Query) {
  return Query.Types[0].isVector() || Query.Types[0].getSizeInBits() > 64;
}

static bool isOddExtension(const LegalityQuery &Query) {
  unsigned From = Query.Types[1].getSizeInBits();
  LLT To = Query.Types[0];
  if (To.isScalar() && To.getSizeInBits() < 64)
    return To.getSizeInBits() != 16 && To.getSizeInBits() != 32 && From <= 32;
  return isOddWideResult(Query) && (From <= 32 || From % 32 == 0);
}

static bool isOddBitcast(const LegalityQuery &Query) {
  return any_of(Query.Types, [](LLT Ty) {
    unsigned Bits = Ty.getSizeInBits();
    return (Bits > 16 && (Bits % 32 || !hasRegisterClass(Ty))) ||
           (hasOddElements(Ty) && Ty.getScalarSizeInBits() != 128);
  });
}

static bool isAtomic(const LegalityQuery &Query) {
  return Query.MMODescrs[0].Ordering != AtomicOrdering::NotAtomic;
}

static bool isAtomicOnNonInteger(const LegalityQuery &Query) {
  LLT Ty = Query.Types[0];
  return isAtomic(Query) && !Ty.isScalar() &&
         !(Ty.isVector() && Ty.getElementType() == S32 &&
           Ty.getNumElements() > 2);
}

static bool isOddAccess(const LegalityQuery &Query) {
  LLT Ty = Query.Types[0], MemoryTy = Query.MMODescrs[0].MemoryTy;
  unsigned Bits = MemoryTy.getSizeInBits();
  if (isAtomic(Query))
    return false;
  if (!Ty.isVector())
    return Bits > 32 && (!hasRegisterClass(Ty) || Bits != Ty.getSizeInBits());
  return hasOddElements(Ty) ||
         (Ty.isPointerVector() && !isPowerOf2_32(Ty.getNumElements())) ||
         (Bits > 64 && Bits % 32);
}

static bool isUnsignedHighMultiply64(const LegalityQuery &Query) {
  return Query.Opcode == G_UMULH && Query.Types[0] == S64;
}

static bool isOddIndexing(const LegalityQuery &Query) {
  LLT Ty = Query.Types[Query.Opcode == G_EXTRACT_VECTOR_ELT];
  return hasOddElements(Ty) ||
         (Ty.getScalarSizeInBits() == 64 && Ty.getSizeInBits() > 1024);
}

namespace {

struct SpecialCase {
  /// AMDGPULegalizerInfo gives some opcodes one set of rules, which belongs to
  /// the first of them. That one has to come first here too.
  SmallVector<unsigned, 4> Opcodes;
  bool (*Applies)(const LegalityQuery &);
  void (*Lower)(MachineInstr &, MachineIRBuilder &);
};

} // namespace

static ArrayRef<SpecialCase> getSpecialCases() {
  static const SpecialCase Cases[] = {
      {{G_CTLZ, G_CTTZ}, isWideSource, lowerWideBitCount},
      {{G_CTLZ_ZERO_UNDEF}, isWideSource, lowerWideBitCount},
      {{G_CTTZ_ZERO_UNDEF}, isWideSource, lowerWideBitCount},
      {{G_CTPOP}, isWideSource, lowerWideBitCount},
      {{G_BITREVERSE}, isWideResult, lowerWideBitReverse},
      {{G_BSWAP}, isWideResult, lowerWideBitReverse},
      {{G_UMULH, G_SMULH}, isOddHighMultiply, lowerHighMultiply},
      {{G_UMULH}, isUnsignedHighMultiply64, lowerHighMultiplyByWords},
      {{G_UADDO, G_SADDE, G_SSUBE}, isSignedCarryOfWords, lowerSignedCarry},
      {{G_PTRMASK}, isOddPointerMask, lowerPointerMask},
      {{G_SEXT, G_ZEXT, G_ANYEXT}, isOddExtension, lowerWideExtension},
      {{G_CONSTANT_FOLD_BARRIER},
       [](const LegalityQuery &) { return true; },
       [](MachineInstr &MI, MachineIRBuilder &B) {
         B.buildCopy(MI.getOperand(0), MI.getOperand(1));
       }},
      {{G_FCONSTANT}, isWideResult, lowerWideFloatConstant},
      {{G_BITCAST}, isOddBitcast, lowerBitcastByWords},
      {{G_LOAD}, isOddAccess, lowerLoadByWords},
      {{G_SEXTLOAD, G_ZEXTLOAD}, isOddAccess, lowerLoadByWords},
      {{G_STORE}, isOddAccess, lowerStoreByWords},
      {{G_LOAD}, isAtomicOnNonInteger, lowerAccessAsInteger},
      {{G_STORE}, isAtomicOnNonInteger, lowerAccessAsInteger},
      {{G_ATOMICRMW_XCHG}, isAtomicOnNonInteger, lowerAccessAsInteger},
      {{G_ATOMIC_CMPXCHG}, isAtomicOnNonInteger, lowerAccessAsInteger},
      {{G_EXTRACT_VECTOR_ELT}, isOddIndexing, lowerIndexingByElements},
      {{G_INSERT_VECTOR_ELT}, isOddIndexing, lowerIndexingByElements},
  };
  return Cases;
}

/// Whether the first type is a vector that is best taken one element at a time.
static bool isOddVector(const LegalityQuery &Query) {
  LLT Ty = Query.Types[0];
  return hasOddElements(Ty) ||
         (Ty.isPointerVector() && !isPowerOf2_32(Ty.getNumElements())) ||
         (Ty.isVector() && Ty.getScalarSizeInBits() >= 32 &&
          !hasRegisterClass(Ty) && Ty.getSizeInBits() % 512);
}

/// These take an instruction with two offsets.
template <bool IsVector>
static bool isUnalignedLocalPair(const LegalityQuery &Query) {
  return Query.Types[0] == (IsVector ? LLT::fixed_vector(2, 32) : S64) &&
         Query.Types[1].getAddressSpace() == AMDGPUAS::LOCAL_ADDRESS &&
         Query.MMODescrs[0].MemoryTy.getSizeInBits() == 64 &&
         Query.MMODescrs[0].AlignInBits < 64 && !isAtomic(Query);
}

void AMDGPU::addLeadingRules(LegalizerInfo &Info, const GCNSubtarget &ST) {
  for (const SpecialCase &Case : getSpecialCases())
    Info.getActionDefinitionsBuilder(Case.Opcodes[0]).customIf(Case.Applies);

  for (unsigned Opcode : {G_IMPLICIT_DEF, G_PHI})
    Info.getActionDefinitionsBuilder(Opcode).scalarizeIf(isOddVector, 0);
  Info.getActionDefinitionsBuilder(G_PTR_ADD).scalarize(0);
  // G_FCOPYSIGN owns the rules that these share. Lowering a whole vector ends
  // in a copy, which nothing legalizes if the sum is unused.
  Info.getActionDefinitionsBuilder(G_FCOPYSIGN)
      .scalarizeIf(
          [](const LegalityQuery &Query) {
            return (Query.Opcode == G_SADDO || Query.Opcode == G_SSUBO) &&
                   Query.Types[0].isVector();
          },
          0);

  // Splitting leaves a remainder that little else can handle. Widening adds
  // only dead code.
  for (unsigned Opcode : {G_AND, G_CONSTANT, G_SELECT, G_SEXT_INREG})
    Info.getActionDefinitionsBuilder(Opcode).widenScalarIf(
        isOddWideResult, LegalizeMutations::widenScalarOrEltToNextPow2(0));

  for (unsigned Opcode : {G_ADD, G_MUL})
    Info.getActionDefinitionsBuilder(Opcode).widenScalarIf(
        [](const LegalityQuery &Query) {
          LLT Ty = Query.Types[0];
          return isOddWideResult(Query) && Ty.getSizeInBits() % 32 == 0 &&
                 !hasRegisterClass(Ty);
        },
        LegalizeMutations::widenScalarOrEltToNextPow2(0));
  Info.getActionDefinitionsBuilder(G_UADDO).widenScalarIf(
      [](const LegalityQuery &Query) {
        return Query.Types[0].isScalar() && Query.Types[0].getSizeInBits() % 32;
      },
      LegalizeMutations::widenScalarOrEltToNextPow2(0, 32));

  Info.getActionDefinitionsBuilder(G_FFREXP).minScalarIf(
      LegalityPredicates::scalarWiderThan(0, 16), 1, S32);

  if (!ST.hasUsableDSOffset())
    for (unsigned Opcode : {G_LOAD, G_STORE})
      Info.getActionDefinitionsBuilder(Opcode)
          .scalarizeIf(isUnalignedLocalPair<true>, 0)
          .narrowScalarIf(isUnalignedLocalPair<false>,
                          LegalizeMutations::changeTo(0, S32));

  // Other types are expanded in IR.
  Info.getActionDefinitionsBuilder({G_FPTOSI_SAT, G_FPTOUI_SAT})
      .legalFor({{S32, S32}, {S32, S64}})
      .scalarize(0);
}

bool AMDGPU::applyLeadingRule(MachineInstr &MI, MachineIRBuilder &B) {
  for (const SpecialCase &Case : getSpecialCases()) {
    if (!is_contained(Case.Opcodes, MI.getOpcode()))
      continue;
    // For these opcodes, the first two operands have the first two types.
    SmallVector<LLT, 2> Types;
    for (const MachineOperand &Op :
         make_range(MI.operands_begin(), MI.operands_begin() + 2))
      Types.push_back(Op.isReg() ? B.getMRI()->getType(Op.getReg()) : LLT());
    SmallVector<LegalityQuery::MemDesc, 1> Accesses;
    for (const MachineMemOperand *MMO : MI.memoperands())
      Accesses.emplace_back(*MMO);
    if (Case.Applies({MI.getOpcode(), Types, Accesses})) {
      Case.Lower(MI, B);
      MI.eraseFromParent();
      return true;
    }
  }
  return false;
}
