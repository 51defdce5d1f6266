//===- LowerArithmetic.cpp ------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The scalar unit has no 16-bit integer instructions, and the vector unit has
/// few 64-bit ones.
//
//===----------------------------------------------------------------------===//

#include "BankBuilder.h"
#include "BankLowering.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S16 = BankBuilder::S16;
static constexpr LLT S32 = BankBuilder::S32;
static constexpr LLT S64 = BankBuilder::S64;

static Register reg(const MachineInstr &MI, unsigned OpIdx) {
  return MI.getOperand(OpIdx).getReg();
}

static bool isZero(Register Reg, const BankBuilder &B) {
  std::optional<APInt> Value = B.constantOf(Reg);
  return Value && Value->isZero();
}

/// The extension under which the low half of the wide result is the same.
static unsigned getExtension(const MachineInstr &MI, unsigned OpIdx) {
  switch (MI.getOpcode()) {
  case G_SMIN:
  case G_SMAX:
  case G_ABS:
    return G_SEXT;
  case G_UMIN:
  case G_UMAX:
  case G_LSHR:
    return G_ZEXT;
  case G_ASHR:
    return OpIdx == 1 ? G_SEXT : G_ZEXT;
  case G_SHL:
    return OpIdx == 1 ? G_ANYEXT : G_ZEXT;
  default:
    return G_ANYEXT;
  }
}

static bool widen(MachineInstr &MI, BankBuilder &B) {
  if (!B.isScalarUnit() || B.typeOf(reg(MI, 0)) != S16)
    return false;
  SmallVector<SrcOp, 2> Sources;
  for (unsigned I = 1; I != MI.getNumOperands(); ++I)
    Sources.push_back(B.toWord(reg(MI, I), getExtension(MI, I)));
  B.buildTrunc(reg(MI, 0), B.buildInstr(MI.getOpcode(), {S32}, Sources));
  return true;
}

/// A combine that narrows a shift leaves its amount as wide as it was.
static bool narrowShiftAmount(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Value, Amount] = MI.getFirst3Regs();
  if (B.typeOf(Dst) != S16 || B.typeOf(Amount) != S32)
    return false;
  std::optional<APInt> Known = B.constantOf(Amount);
  B.buildInstr(MI.getOpcode(), {Dst},
               {Value, Known ? B.buildConstant(S16, Known->trunc(16))
                             : B.buildTrunc(S16, Amount)},
               MI.getFlags());
  return true;
}

static bool widenCompare(GICmp &Cmp, BankBuilder &B) {
  if (!B.isScalarUnit() || B.typeOf(Cmp.getLHSReg()) != S16)
    return false;
  unsigned Extension = CmpInst::isSigned(Cmp.getCond()) ? G_SEXT : G_ZEXT;
  Register LHS = B.toWord(Cmp.getLHSReg(), Extension);
  Register RHS = B.toWord(Cmp.getRHSReg(), Extension);
  B.buildICmp(Cmp.getCond(), Cmp.getReg(0), LHS, RHS);
  return true;
}

/// Splits an operation that treats each word of its last two operands alike.
static bool splitByWord(MachineInstr &MI, BankBuilder &B) {
  if (B.sizeOf(reg(MI, 0)) <= (B.isScalarUnit() ? 64 : 32))
    return false;
  unsigned Last = MI.getNumOperands() - 1;
  BankBuilder::Words Left = B.split(reg(MI, Last - 1));
  BankBuilder::Words Right = B.split(reg(MI, Last));
  BankBuilder::Words Results;
  for (auto [L, R] : zip_equal(Left, Right)) {
    // Flags that describe a float would be wrong on half of one.
    auto Word = isa<GSelect>(MI)
                    ? B.buildSelect(S32, reg(MI, 1), L, R)
                    : B.buildInstr(MI.getOpcode(), {S32}, {L, R},
                                   MI.getFlags() & MachineInstr::Disjoint);
    Results.push_back(Word.getReg(0));
  }
  B.join(reg(MI, 0), Results);
  return true;
}

/// Combines make these from packed arithmetic, after the legalizer.
static bool splitSignChange(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, Src] = MI.getFirst2Regs();
  if (B.typeOf(Dst) != LLT::fixed_vector(2, S32))
    return false;
  BankBuilder::Words Elements = B.split(Src);
  for (Register &Element : Elements)
    Element =
        B.buildInstr(MI.getOpcode(), {S32}, {Element}, MI.getFlags()).getReg(0);
  B.join(Dst, Elements);
  return true;
}

static bool isWideVectorOp(const MachineInstr &MI, const BankBuilder &B) {
  return !B.isScalarUnit() && B.typeOf(reg(MI, 1)) == S64;
}

/// Adds or subtracts two pairs of words. \p CarryOut takes the last carry.
static void buildWideAdd(BankBuilder &B, bool IsAdd, Register Dst,
                         const DstOp &CarryOut, ArrayRef<Register> LHS,
                         ArrayRef<Register> RHS) {
  auto Low = B.buildInstr(IsAdd ? G_UADDO : G_USUBO, {S32, B.getBoolType()},
                          {LHS[0], RHS[0]});
  auto High = B.buildInstr(IsAdd ? G_UADDE : G_USUBE, {S32, CarryOut},
                           {LHS[1], RHS[1], Low.getReg(1)});
  B.join(Dst, {Low.getReg(0), High.getReg(0)});
}

static bool splitScalarAdd(MachineInstr &MI, BankBuilder &B) {
  if (!B.isScalarUnit() || B.typeOf(reg(MI, 0)) != S64 ||
      B.getSubtarget().hasScalarAddSub64())
    return false;
  BankBuilder::Words LHS = B.split(reg(MI, 1));
  BankBuilder::Words RHS = B.split(reg(MI, 2));
  buildWideAdd(B, MI.getOpcode() == G_ADD, reg(MI, 0), B.getBoolType(), LHS,
               RHS);
  return true;
}

static Register buildWideningMul(BankBuilder &B, bool IsSigned,
                                 const DstOp &Dst, Register LHS, Register RHS) {
  if (!B.isScalarUnit())
    return B
        .buildInstr(IsSigned ? G_AMDGPU_MAD_I64_I32 : G_AMDGPU_MAD_U64_U32,
                    {Dst, B.getBoolType()}, {LHS, RHS, B.buildConstant(S64, 0)})
        .getReg(0);
  auto Low = B.buildMul(S32, LHS, RHS);
  auto High = B.buildInstr(IsSigned ? G_SMULH : G_UMULH, {S32}, {LHS, RHS});
  return B.buildMergeValues(Dst, {Low.getReg(0), High.getReg(0)}).getReg(0);
}

static bool hasWideMul(const BankBuilder &B) {
  const GCNSubtarget &ST = B.getSubtarget();
  return B.isScalarUnit() ? ST.hasScalarSMulU64() : ST.hasVectorMulU64();
}

static bool splitMul(MachineInstr &MI, BankBuilder &B) {
  if (B.typeOf(reg(MI, 0)) != S64 || hasWideMul(B))
    return false;
  BankBuilder::Words LHS = B.split(reg(MI, 1));
  BankBuilder::Words RHS = B.split(reg(MI, 2));
  BankBuilder::Words Product =
      B.split(buildWideningMul(B, /*IsSigned=*/false, S64, LHS[0], RHS[0]));
  Register CrossTerms;
  for (unsigned I : {0, 1}) {
    if (isZero(LHS[I], B) || isZero(RHS[1 - I], B))
      continue;
    auto Term = B.buildMul(S32, LHS[I], RHS[1 - I]);
    CrossTerms =
        (CrossTerms ? B.buildAdd(S32, CrossTerms, Term) : Term).getReg(0);
  }
  if (CrossTerms)
    Product[1] = B.buildAdd(S32, Product[1], CrossTerms).getReg(0);
  B.join(reg(MI, 0), Product);
  return true;
}

/// A 64-bit multiply whose operands are known to be extended from 32 bits.
static bool lowerExtendedMul(MachineInstr &MI, BankBuilder &B) {
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  if (B.isScalarUnit() && hasWideMul(B)) {
    B.buildMul(Dst, LHS, RHS);
    return true;
  }
  Register Left = B.split(LHS).front();
  Register Right = B.split(RHS).front();
  buildWideningMul(B, MI.getOpcode() == G_AMDGPU_S_MUL_I64_I32, Dst, Left,
                   Right);
  return true;
}

/// The rules keep a signed multiply-add off the scalar unit if its carry is
/// used.
static bool lowerScalarMad(MachineInstr &MI, BankBuilder &B) {
  if (!B.isScalarUnit())
    return false;
  auto [Dst, Carry, LHS, RHS, Addend] = MI.getFirst5Regs();
  BankBuilder::Words Product = B.split(buildWideningMul(
      B, MI.getOpcode() == G_AMDGPU_MAD_I64_I32, S64, LHS, RHS));
  if (isZero(Addend, B)) {
    B.join(Dst, Product);
    B.buildConstant(Carry, 0);
  } else {
    buildWideAdd(B, /*IsAdd=*/true, Dst, Carry, Product, B.split(Addend));
  }
  return true;
}

static bool lowerVectorAbs(MachineInstr &MI, BankBuilder &B) {
  if (B.isScalarUnit())
    return false;
  auto [Dst, Src] = MI.getFirst2Regs();
  B.buildSMax(Dst, Src, B.buildNeg(B.typeOf(Dst), Src));
  return true;
}

static bool splitBitCount(MachineInstr &MI, BankBuilder &B) {
  if (!isWideVectorOp(MI, B))
    return false;
  Register Dst = reg(MI, 0);
  BankBuilder::Words Src = B.split(reg(MI, 1));
  auto Apply = [&](unsigned Opcode, Register Word) {
    return B.buildInstr(Opcode, {S32}, {Word}).getReg(0);
  };

  unsigned Opcode = MI.getOpcode();
  if (Opcode == G_CTPOP || Opcode == G_BITREVERSE) {
    Register Low = Apply(Opcode, Src[0]);
    Register High = Apply(Opcode, Src[1]);
    if (Opcode == G_CTPOP)
      B.buildAdd(Dst, Low, High);
    else
      B.join(Dst, {High, Low});
    return true;
  }

  // The instructions give all ones for zero. Setting bit 5 adds 32 to a count
  // and leaves that value alone, so it loses the minimum.
  bool FromTop = Opcode == G_AMDGPU_FFBH_U32 || Opcode == G_CTLZ_ZERO_UNDEF;
  unsigned Find = FromTop ? G_AMDGPU_FFBH_U32 : G_AMDGPU_FFBL_B32;
  Register Near = Apply(Find, Src[FromTop]);
  Register Far = Apply(Find, Src[!FromTop]);
  B.buildUMin(Dst, Near, B.buildOr(S32, Far, B.constant(32)));
  return true;
}

static void buildScalarBitField(BankBuilder &B, bool IsSigned, Register Dst,
                                Register Src, unsigned Offset, unsigned Width) {
  bool IsWide = B.sizeOf(Dst) == 64;
  unsigned Opcode = IsWide ? (IsSigned ? S_BFE_I64 : S_BFE_U64)
                           : (IsSigned ? S_BFE_I32 : S_BFE_U32);
  MachineRegisterInfo::VRegAttrs Attrs = {
      IsWide ? &SReg_64RegClass : &SReg_32RegClass, B.typeOf(Dst)};
  auto Field = B.buildInstr(Opcode, {Attrs}, {B.buildCopy(Attrs, Src)})
                   .addImm(Width << 16 | Offset)
                   .setOperandDead(3);
  B.buildCopy(Dst, Field);
}

static bool lowerBitField(MachineInstr &MI, BankBuilder &B, bool IsSigned) {
  unsigned First = MI.getNumOperands() - 3;
  Register Dst = reg(MI, 0), Src = reg(MI, First);
  Register Offset = reg(MI, First + 1), Width = reg(MI, First + 2);
  unsigned Size = B.sizeOf(Dst);
  std::optional<APInt> KnownOffset = B.constantOf(Offset);
  std::optional<APInt> KnownWidth = B.constantOf(Width);

  if (B.isScalarUnit() && KnownOffset && KnownWidth) {
    // The intrinsics follow the vector instruction, which wraps the width.
    unsigned WidthMask = isa<GIntrinsic>(MI) ? Size - 1 : 2 * Size - 1;
    buildScalarBitField(B, IsSigned, Dst, Src,
                        KnownOffset->getZExtValue() & (Size - 1),
                        KnownWidth->getZExtValue() & WidthMask);
    return true;
  }
  if (Size == 32)
    return false;

  unsigned ShiftRight = IsSigned ? G_ASHR : G_LSHR;
  Register Field = B.buildInstr(ShiftRight, {S64}, {Src, Offset}).getReg(0);
  if (!KnownWidth || KnownWidth->isZero() || KnownWidth->uge(64)) {
    auto Excess = B.buildSub(S32, B.constant(64), Width);
    B.buildInstr(ShiftRight, {Dst}, {B.buildShl(S64, Field, Excess), Excess});
    return true;
  }

  unsigned Bits = KnownWidth->getZExtValue();
  BankBuilder::Words Parts = B.split(Field);
  Register &Top = Parts[Bits > 32];
  if (unsigned TopBits = Bits % 32)
    Top = IsSigned ? B.buildSExtInReg(S32, Top, TopBits).getReg(0)
                   : B.buildZExtInReg(S32, Top, TopBits).getReg(0);
  if (Bits <= 32)
    Parts[1] = IsSigned ? B.buildAShr(S32, Top, B.constant(31)).getReg(0)
                        : B.constant(0);
  B.join(Dst, Parts);
  return true;
}

bool AMDGPU::lowerArithmetic(MachineInstr &MI, BankBuilder &B) {
  switch (getOperation(MI)) {
  case G_AND:
  case G_OR:
  case G_XOR:
    return widen(MI, B) || splitByWord(MI, B);
  case G_SELECT:
    return splitByWord(MI, B);
  case G_ADD:
  case G_SUB:
    return widen(MI, B) || splitScalarAdd(MI, B);
  case G_MUL:
    return widen(MI, B) || splitMul(MI, B);
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return widen(MI, B) || narrowShiftAmount(MI, B);
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
    return widen(MI, B);
  case G_ABS:
    return widen(MI, B) || lowerVectorAbs(MI, B);
  case G_FNEG:
  case G_FABS:
    return splitSignChange(MI, B);
  case G_ICMP:
    return widenCompare(cast<GICmp>(MI), B);
  case G_AMDGPU_S_MUL_U64_U32:
  case G_AMDGPU_S_MUL_I64_I32:
    return lowerExtendedMul(MI, B);
  case G_AMDGPU_MAD_U64_U32:
  case G_AMDGPU_MAD_I64_I32:
    return lowerScalarMad(MI, B);
  case G_CTPOP:
  case G_BITREVERSE:
  case G_CTLZ_ZERO_UNDEF:
  case G_CTTZ_ZERO_UNDEF:
  case G_AMDGPU_FFBH_U32:
  case G_AMDGPU_FFBL_B32:
    return splitBitCount(MI, B);
  case G_UBFX:
  case intrinsicOp(Intrinsic::amdgcn_ubfe):
    return lowerBitField(MI, B, /*IsSigned=*/false);
  case G_SBFX:
  case intrinsicOp(Intrinsic::amdgcn_sbfe):
    return lowerBitField(MI, B, /*IsSigned=*/true);
  default:
    return false;
  }
}
