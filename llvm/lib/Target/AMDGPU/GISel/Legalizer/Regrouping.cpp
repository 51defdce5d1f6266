//===- Regrouping.cpp -----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Bitcasts, memory accesses and indexing for types that no register holds.
//
//===----------------------------------------------------------------------===//

#include "Lowerings.h"
#include "Words.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static constexpr LLT S32 = LLT::scalar(32);

void AMDGPU::lowerBitcastByWords(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Src] = MI.getFirst2Regs();
  unpackWords(Dst, packWords(Src, B), B);
}

/// Covers exactly the bytes of \p Access: up to four words at a time, then two
/// bytes, then one.
static void forEachPiece(
    GLoadStore &Access, MachineIRBuilder &B,
    function_ref<void(unsigned Offset, Register Address, MachineMemOperand &)>
        Visit) {
  Register Base = Access.getPointerReg();
  LLT OffsetTy = LLT::scalar(B.getMRI()->getType(Base).getSizeInBits());
  unsigned Bytes = Access.getMemSize().getValue();
  for (unsigned Offset = 0; Offset != Bytes;) {
    unsigned Left = Bytes - Offset;
    LLT Ty = Left >= 4 ? LLT::scalarOrVector(
                             ElementCount::getFixed(std::min(Left / 4, 4u)), 32)
                       : LLT::scalar(Left >= 2 ? 16 : 8);
    Register Address;
    B.materializeObjectPtrOffset(Address, Base, OffsetTy, Offset);
    Visit(Offset, Address,
          *B.getMF().getMachineMemOperand(&Access.getMMO(), Offset, Ty));
    Offset += Ty.getSizeInBytes();
  }
}

void AMDGPU::lowerLoadByWords(MachineInstr &MI, MachineIRBuilder &B) {
  auto &Load = cast<GAnyLoad>(MI);
  WordList Words;
  forEachPiece(Load, B, [&](unsigned Offset, Register Address, auto &MMO) {
    LLT Ty = MMO.getMemoryType();
    if (Ty.getSizeInBits() >= 32) {
      append_range(Words,
                   getElements(B.buildLoad(Ty, Address, MMO).getReg(0), B));
      return;
    }
    auto Tail = B.buildLoadInstr(TargetOpcode::G_ZEXTLOAD, S32, Address, MMO);
    if (Offset % 4) {
      auto High = B.buildShl(S32, Tail, B.buildConstant(S32, 16));
      Tail = B.buildOr(S32, Words.pop_back_val(), High);
    }
    Words.push_back(Tail.getReg(0));
  });

  Register Dst = Load.getDstReg();
  MachineRegisterInfo &MRI = *B.getMRI();
  LLT MemoryTy = Load.getMMO().getMemoryType();
  if (MemoryTy.getSizeInBits() == MRI.getType(Dst).getSizeInBits()) {
    unpackWords(Dst, Words, B);
    return;
  }
  Register Narrow = MRI.createGenericVirtualRegister(MemoryTy);
  unpackWords(Narrow, Words, B);
  B.buildExtOrTrunc(isa<GSExtLoad>(MI)   ? TargetOpcode::G_SEXT
                    : isa<GZExtLoad>(MI) ? TargetOpcode::G_ZEXT
                                         : TargetOpcode::G_ANYEXT,
                    Dst, Narrow);
}

void AMDGPU::lowerStoreByWords(MachineInstr &MI, MachineIRBuilder &B) {
  auto &Store = cast<GStore>(MI);
  Register Value = Store.getValueReg();
  LLT MemoryTy = Store.getMMO().getMemoryType();
  if (MemoryTy.getSizeInBits() < B.getMRI()->getType(Value).getSizeInBits())
    Value = B.buildTrunc(MemoryTy, Value).getReg(0);
  WordList Words = packWords(Value, B);

  forEachPiece(Store, B, [&](unsigned Offset, Register Address, auto &MMO) {
    LLT Ty = MMO.getMemoryType();
    Register Piece = Words[Offset / 4];
    if (Ty.isVector())
      Piece = B.buildBuildVector(
                   Ty, ArrayRef(Words).slice(Offset / 4, Ty.getNumElements()))
                  .getReg(0);
    else if (Offset % 4)
      Piece = B.buildLShr(S32, Piece, B.buildConstant(S32, 16)).getReg(0);
    B.buildStore(Piece, Address, MMO);
  });
}

/// Atomic accesses have patterns only for integers.
void AMDGPU::lowerAccessAsInteger(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto &Access = cast<GMemOperation>(MI);
  unsigned Bits = MRI.getType(Access.getReg(0)).getSizeInBits();
  LLT Ty = Bits > 64 ? LLT::fixed_vector(Bits / 32, 32) : LLT::scalar(Bits);
  MachineMemOperand &MMO =
      *B.getMF().getMachineMemOperand(&Access.getMMO(), 0, Ty);
  auto Cast = [&](Register Dst, Register Src) {
    unpackWords(Dst, packWords(Src, B), B);
    return Dst;
  };
  auto AsInteger = [&](unsigned Index) {
    return Cast(MRI.createGenericVirtualRegister(Ty), Access.getReg(Index));
  };

  Register Pointer = Access.getReg(1);
  if (isa<GStore>(MI)) {
    B.buildStore(AsInteger(0), Pointer, MMO);
    return;
  }
  SmallVector<SrcOp, 3> Sources = {Pointer};
  for (unsigned I = 2; I != MI.getNumExplicitOperands(); ++I)
    Sources.push_back(AsInteger(I));
  Cast(Access.getReg(0), B.buildInstr(MI.getOpcode(), {Ty}, Sources)
                             .addMemOperand(&MMO)
                             .getReg(0));
}

void AMDGPU::lowerIndexingByElements(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Vector] = MI.getFirst2Regs();
  LLT Ty = B.getMRI()->getType(Vector).getElementType();
  Register Index = MI.getOperand(MI.getNumOperands() - 1).getReg();
  std::optional<ValueAndVReg> Known =
      getIConstantVRegValWithLookThrough(Index, *B.getMRI());
  auto Choose = [&](unsigned I, Register IfIndexed, Register Otherwise) {
    if (Known)
      return Known->Value == I ? IfIndexed : Otherwise;
    auto Word = B.buildZExtOrTrunc(S32, Index);
    auto IsIndexed = B.buildICmp(CmpInst::ICMP_EQ, LLT::scalar(1), Word,
                                 B.buildConstant(S32, I));
    return B.buildSelect(Ty, IsIndexed, IfIndexed, Otherwise).getReg(0);
  };

  SmallVector<Register, 8> Elements = getElements(Vector, B);
  if (auto *Insert = dyn_cast<GInsertVectorElement>(&MI)) {
    for (auto [I, Element] : enumerate(Elements))
      Element = Choose(I, Insert->getElementReg(), Element);
    B.buildBuildVector(Dst, Elements);
    return;
  }
  Register Result = Elements[0];
  for (unsigned I : seq<unsigned>(1, Elements.size()))
    Result = Choose(I, Elements[I], Result);
  B.buildCopy(Dst, Result);
}
