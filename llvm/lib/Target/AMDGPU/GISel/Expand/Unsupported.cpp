//===- Unsupported.cpp ----------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds what the hardware cannot do while the IR still names it. Intrinsics
/// that only some processors have are reported when their selection fails.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUInstrInfo.h"
#include "Expansions.h"
#include "GCNSubtarget.h"
#include "GISel/Legalizer/Diagnostics.h"
#include "GISel/Legalizer/InlineAsm.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::AMDGPU;

static bool isWideFloat(const Value *V) {
  Type *Ty = V->getType()->getScalarType();
  return Ty->isFloatingPointTy() && Ty->getScalarSizeInBits() > 64;
}

static bool computesWithWideFloats(Instruction &I) {
  Intrinsic::ID ID = getIntrinsic(I);
  bool Computes = ID ? ID != Intrinsic::fake_use &&
                           ID != Intrinsic::is_fpclass &&
                           !Intrinsic::isTargetIntrinsic(ID)
                     : isa<BinaryOperator, FCmpInst>(I) ||
                           (isa<CastInst>(I) && !isa<BitCastInst>(I));
  return Computes && !isSignOperation(I) &&
         (isWideFloat(&I) || any_of(getInputs(I), isWideFloat));
}

static bool hasRoundingInstruction(const IntrinsicInst &I) {
  auto *Mode =
      cast<MDString>(cast<MetadataAsValue>(I.getArgOperand(1))->getMetadata());
  unsigned From = I.getArgOperand(0)->getType()->getScalarSizeInBits();
  return isNativeFloat(I.getType()) &&
         2 * I.getType()->getScalarSizeInBits() == From &&
         Mode->getString() != "round.tonearestaway";
}

/// Most of these would take a library.
static bool hasNoLowering(const IntrinsicInst &I, const GCNSubtarget &ST) {
  auto IsDouble = [&] {
    return I.getArgOperand(0)->getType()->getScalarType()->isDoubleTy();
  };
  switch (I.getIntrinsicID()) {
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cosh:
  case Intrinsic::sincospi:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
  case Intrinsic::reset_fpenv:
  case Intrinsic::reset_fpmode:
  case Intrinsic::vscale:
    return true;
  case Intrinsic::amdgcn_cluster_id_x:
  case Intrinsic::amdgcn_cluster_id_y:
  case Intrinsic::amdgcn_cluster_id_z:
  case Intrinsic::amdgcn_cluster_workgroup_flat_id:
  case Intrinsic::amdgcn_cluster_workgroup_id_x:
  case Intrinsic::amdgcn_cluster_workgroup_id_y:
  case Intrinsic::amdgcn_cluster_workgroup_id_z:
  case Intrinsic::amdgcn_cluster_workgroup_max_flat_id:
  case Intrinsic::amdgcn_cluster_workgroup_max_id_x:
  case Intrinsic::amdgcn_cluster_workgroup_max_id_y:
  case Intrinsic::amdgcn_cluster_workgroup_max_id_z:
    return !ST.hasClusters();
  case Intrinsic::amdgcn_image_bvh8_intersect_ray:
  case Intrinsic::amdgcn_image_bvh_dual_intersect_ray:
    return !ST.hasBVHDualAndBVH8Insts();
  case Intrinsic::amdgcn_wave_id:
    return !ST.hasArchitectedSGPRs();
  case Intrinsic::fptrunc_round:
    return !hasRoundingInstruction(I);
  case Intrinsic::stackrestore:
  case Intrinsic::stacksave:
    return getDataType(I)->getPointerAddressSpace() !=
           AMDGPUAS::PRIVATE_ADDRESS;
  case Intrinsic::cos:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::pow:
  case Intrinsic::sin:
  case Intrinsic::sincos:
    return IsDouble();
  case Intrinsic::powi:
    return IsDouble() && !isa<ConstantInt>(I.getArgOperand(1));
  default:
    return false;
  }
}

static bool hasBadDataType(const IntrinsicInst &I, const GCNSubtarget &ST) {
  Intrinsic::ID ID = I.getIntrinsicID();
  Type *Ty = getDataType(I);
  if (!Intrinsic::isTargetIntrinsic(ID) || !Intrinsic::isOverloaded(ID) ||
      !Ty->isSized())
    return false;

  unsigned Bits = I.getDataLayout().getTypeSizeInBits(Ty);
  unsigned ElementBits =
      I.getDataLayout().getTypeSizeInBits(Ty->getScalarType());
  bool HoldsChannels =
      (ElementBits == 16 || ElementBits == 32) && Bits <= 4 * ElementBits;
  if (const ImageDimIntrinsicInfo *Image = getImageDimIntrinsicInfo(ID)) {
    const MIMGBaseOpcodeInfo &Info = *getMIMGBaseOpcodeInfo(Image->BaseOpcode);
    return !Info.NoReturn &&
           (Info.Atomic ? Bits != 32 && Bits != 64 : !HoldsChannels);
  }
  switch (classifyBufferAccess(ID)) {
  case BufferAccess::Formatted:
    // A typed store extends a byte, and its format says what to keep.
    return !HoldsChannels &&
           !(Ty->isIntegerTy(8) &&
             Intrinsic::getBaseName(ID).ends_with("tbuffer.store"));
  case BufferAccess::Atomic:
    return (Bits != 32 && Bits != 64) || Ty->isPtrOrPtrVectorTy() ||
           (Ty->isVectorTy() && (Bits != 32 || ElementBits < 16));
  case BufferAccess::Plain:
    return Bits > 8 && Bits != 16 && (Bits % 32 || Bits > 128);
  case BufferAccess::Scalar:
    return Bits > 512 || (Bits < 32 && (!ST.hasScalarSubwordLoads() ||
                                        (Bits != 8 && Bits != 16)));
  case BufferAccess::None:
    // These would take it for half.
    return (ID == Intrinsic::amdgcn_fcmp ||
            Intrinsic::getBaseName(ID).starts_with(
                "llvm.amdgcn.wave.reduce.f")) &&
           I.getArgOperand(0)->getType()->isBFloatTy();
  }
  llvm_unreachable("covered switch");
}

/// Describes an access to memory that no instruction reaches.
static std::string findBadAccess(const Instruction &I, const GCNSubtarget &ST) {
  if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
    return "";
  unsigned Space =
      I.getOperand(isa<StoreInst>(I))->getType()->getPointerAddressSpace();
  bool IsUpdate = !isa<LoadInst, StoreInst>(I);
  bool IsBad =
      Space == AMDGPUAS::BUFFER_RESOURCE ||
      (Space == AMDGPUAS::FLAT_ADDRESS && !ST.hasFlatAddressSpace()) ||
      (Space == AMDGPUAS::REGION_ADDRESS && (!IsUpdate || !ST.hasGDS())) ||
      (isConstantAddressSpace(Space) && IsUpdate);
  return IsBad ? describeOperation(I) + " in address space " + utostr(Space)
               : "";
}

/// Describes the first operand that its constraint cannot take.
static std::string findBadAsmOperand(const CallBase &Call,
                                     const GCNSubtarget &ST, bool ChecksAll) {
  const SITargetLowering &TLI = *ST.getTargetLowering();
  const SIRegisterInfo *TRI = ST.getRegisterInfo();
  const DataLayout &DL = Call.getDataLayout();
  unsigned NextResult = 0;
  for (auto &Operand : TLI.ParseConstraints(DL, TRI, Call)) {
    bool IsResult = Operand.Type == InlineAsm::isOutput && !Operand.isIndirect;
    Type *Ty = Operand.CallOperandVal ? Operand.CallOperandVal->getType()
                                      : Call.getType();
    if (IsResult && Ty->isStructTy())
      Ty = Ty->getStructElementType(NextResult++);
    if ((!IsResult && Operand.Type != InlineAsm::isInput) ||
        Operand.isIndirect || Operand.Codes.size() != 1 ||
        isDigit(Operand.Codes[0][0]))
      continue;

    StringRef Code = Operand.Codes[0];
    bool Fits = true;
    if (isImmediateConstraint(Code)) {
      Fits = !ChecksAll ||
             (!IsResult && getAsmImmediate(*Operand.CallOperandVal, Code, ST));
    } else if (is_contained({TargetLowering::C_Register,
                             TargetLowering::C_RegisterClass},
                            TLI.getConstraintType(Code))) {
      const TargetRegisterClass *Class =
          TLI.getRegForInlineAsmConstraint(TRI, Code, Operand.ConstraintVT)
              .second;
      // SelectionDAG would go on into the registers that follow.
      bool Overflows = Class && Ty->isSized() &&
                       std::get<0>(parseAsmConstraintPhysReg(Code)) &&
                       DL.getTypeSizeInBits(Ty) > TRI->getRegSizeInBits(*Class);
      Fits = !Overflows && (Class || !ChecksAll);
    } else {
      Fits = !ChecksAll ||
             TLI.getConstraintType(Code) != TargetLowering::C_Unknown;
    }
    if (!Fits) {
      std::string Text;
      raw_string_ostream(Text)
          << "inline assembly constraint '" << Code << "' for "
          << (IsResult ? "an output" : "this input") << " of type " << *Ty;
      return Text;
    }
  }
  return "";
}

bool AMDGPU::diagnoseUnsupported(Instruction &I, const GCNSubtarget &ST,
                                 bool ForGlobalISel) {
  std::string What;
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  if (auto *Call = dyn_cast<CallInst>(&I); Call && Call->isInlineAsm())
    What = findBadAsmOperand(*Call, ST, ForGlobalISel);
  else if ((Intrinsic && hasBadDataType(*Intrinsic, ST)) ||
           (ForGlobalISel && (computesWithWideFloats(I) ||
                              (Intrinsic && hasNoLowering(*Intrinsic, ST)))))
    What = describeOperation(I);
  else if (isa<IndirectBrInst>(I))
    What = "a branch to a computed address";
  else if (ForGlobalISel)
    What = findBadAccess(I, ST);
  if (!What.empty())
    reportUnsupported(What, *I.getFunction(), I.getDebugLoc(), ST);
  return !What.empty();
}
