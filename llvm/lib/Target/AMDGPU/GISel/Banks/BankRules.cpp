//===- BankRules.cpp ------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The table of scalar forms and the table of scalar operands.
//
//===----------------------------------------------------------------------===//

#include "BankRules.h"
#include "AMDGPU.h"
#include "AMDGPUInstrInfo.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace llvm::AMDGPU;

#define INTRINSIC(Name) intrinsicOp(Intrinsic::amdgcn_##Name)

namespace {

enum TypeSet : uint8_t {
  Bits16 = 1,
  Bits32 = 2,
  Bits64 = 4,
  OtherTypes = 8,
  AnyType = Bits16 | Bits32 | Bits64 | OtherTypes,
};

using Feature = bool (GCNSubtarget::*)() const;
using Condition = bool (*)(const MachineInstr &, const GCNSubtarget &);
using Operations = std::initializer_list<unsigned>;

struct Rule {
  ScalarForm Form = ScalarForm::None;
  /// An optional scalar form takes only operands of these types, and booleans.
  uint8_t Types = AnyType;
  Feature Requires = nullptr;
  Condition When = nullptr;
  OperandNeeds Needs;
};

class RuleTable {
public:
  RuleTable() {
    addScalarForms();
    addScalarOperands();
  }

  const Rule &get(const MachineInstr &MI) const {
    auto It = Rules.find(getOperation(MI));
    return It == Rules.end() ? Default : It->second;
  }

private:
  void addScalarForms();
  void addScalarOperands();

  void optional(Operations Ops, uint8_t Types, Feature Requires = nullptr,
                Condition When = nullptr) {
    for (unsigned Op : Ops)
      Rules[Op] = {ScalarForm::Optional, Types, Requires, When, {}};
  }

  void scalarOnly(Operations Ops) {
    for (unsigned Op : Ops)
      Rules[Op].Form = ScalarForm::Only;
  }

  void need(uint32_t OperandNeeds::*Kind,
            std::initializer_list<unsigned> Indices, Operations Ops) {
    for (unsigned Op : Ops)
      for (unsigned Index : Indices)
        Rules[Op].Needs.*Kind |= 1u << Index;
  }

  DenseMap<unsigned, Rule> Rules;
  Rule Default;
};

} // namespace

static const MachineRegisterInfo &getMRI(const MachineInstr &MI) {
  return MI.getMF()->getRegInfo();
}

static bool isScalarCompare(const MachineInstr &MI, const GCNSubtarget &ST) {
  const auto &Cmp = cast<GICmp>(MI);
  unsigned Size = getMRI(MI).getType(Cmp.getLHSReg()).getSizeInBits();
  return Size <= 32 || (Size == 64 && ICmpInst::isEquality(Cmp.getCond()) &&
                        ST.hasScalarCompareEq64());
}

bool AMDGPU::fitsScalarLoad(const MachineInstr &MI, const GCNSubtarget &ST) {
  if (!MI.hasOneMemOperand())
    return false;
  const MachineMemOperand &MMO = cast<GAnyLoad>(MI).getMMO();
  unsigned AS = getMRI(MI).getType(MI.getOperand(1).getReg()).getAddressSpace();
  if (!isExtendedGlobalAddrSpace(AS) || MMO.isAtomic())
    return false;

  uint64_t Bytes = MMO.getSize().getValue();
  uint64_t MinAlign =
      ST.hasScalarSubwordLoads() ? std::min<uint64_t>(Bytes, 4) : 4;
  bool IsInKnownWord = !MMO.getPointerInfo().V.isNull() &&
                       MMO.getBaseAlign() >= 4 &&
                       (MMO.getOffset() & 3) + Bytes <= 4;
  return MMO.getAlign() >= MinAlign || IsInKnownWord;
}

/// The scalar cache is not coherent with stores, so the memory must not have
/// changed since the kernel started.
static bool isScalarLoad(const MachineInstr &MI, const GCNSubtarget &ST) {
  if (!fitsScalarLoad(MI, ST))
    return false;
  const MachineMemOperand &MMO = cast<GAnyLoad>(MI).getMMO();
  unsigned AS = getMRI(MI).getType(MI.getOperand(1).getReg()).getAddressSpace();
  return isConstantAddressSpace(AS) ||
         (!MMO.isVolatile() &&
          (MMO.isInvariant() || MMO.getFlags() & MONoClobber));
}

/// The scalar instruction wants both in one operand, which only pays if that
/// is a constant.
static bool hasConstantField(const MachineInstr &MI, const GCNSubtarget &) {
  return all_of(drop_begin(MI.explicit_operands(), MI.getNumOperands() - 2),
                [&](const MachineOperand &Op) {
                  return getIConstantVRegVal(Op.getReg(), getMRI(MI));
                });
}

static bool hasUnusedCarry(const MachineInstr &MI, const GCNSubtarget &) {
  return getMRI(MI).use_nodbg_empty(MI.getOperand(1).getReg());
}

void RuleTable::addScalarForms() {
  // Moving and regrouping bits.
  optional({COPY,
            G_PHI,
            G_FREEZE,
            G_ASSERT_ZEXT,
            G_ASSERT_SEXT,
            G_ASSERT_ALIGN,
            G_CONSTANT_FOLD_BARRIER,
            G_BITCAST,
            G_INTTOPTR,
            G_PTRTOINT,
            G_TRUNC,
            G_ANYEXT,
            G_ZEXT,
            G_SEXT,
            G_SEXT_INREG,
            G_MERGE_VALUES,
            G_UNMERGE_VALUES,
            G_BUILD_VECTOR,
            G_BUILD_VECTOR_TRUNC,
            G_CONCAT_VECTORS,
            G_EXTRACT,
            G_INSERT,
            G_EXTRACT_VECTOR_ELT,
            G_INSERT_VECTOR_ELT,
            G_SELECT},
           AnyType);

  // Integers. Packed arithmetic is one vector instruction but five scalar ones.
  optional({G_AND, G_OR, G_XOR, G_FNEG, G_FABS}, AnyType);
  optional({G_ADD, G_SUB, G_MUL, G_SHL, G_LSHR, G_ASHR},
           Bits16 | Bits32 | Bits64);
  optional({G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABS}, Bits16 | Bits32);
  optional({G_PTR_ADD, G_PTRMASK, G_UADDO, G_USUBO, G_UADDE, G_USUBE, G_CTPOP,
            G_BITREVERSE, G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF,
            G_AMDGPU_FFBH_U32, G_AMDGPU_FFBL_B32, G_AMDGPU_S_MUL_U64_U32,
            G_AMDGPU_S_MUL_I64_I32},
           Bits32 | Bits64);
  optional({INTRINSIC(sffbh)}, Bits32);
  optional({G_UMULH, G_SMULH}, Bits32, &GCNSubtarget::hasScalarMulHiInsts);
  optional({G_AMDGPU_MAD_U64_U32}, AnyType, &GCNSubtarget::hasScalarMulHiInsts);
  optional({G_AMDGPU_MAD_I64_I32}, AnyType, &GCNSubtarget::hasScalarMulHiInsts,
           hasUnusedCarry);
  optional({G_UBFX, G_SBFX, INTRINSIC(ubfe), INTRINSIC(sbfe)}, Bits32 | Bits64,
           nullptr, hasConstantField);
  optional({G_ICMP}, AnyType, nullptr, isScalarCompare);

  // Floats.
  optional({G_FADD, G_FSUB, G_FMUL, G_FMA, G_STRICT_FADD, G_STRICT_FSUB,
            G_STRICT_FMUL, G_STRICT_FMA, G_FFLOOR, G_FCEIL, G_INTRINSIC_TRUNC,
            G_INTRINSIC_ROUNDEVEN, G_FMINNUM, G_FMAXNUM, G_FMINIMUM, G_FMAXIMUM,
            G_FCMP, G_FPTRUNC, G_FPEXT},
           Bits16 | Bits32, &GCNSubtarget::hasSALUFloatInsts);
  optional({G_FPTOSI, G_FPTOUI, G_SITOFP, G_UITOFP}, Bits32,
           &GCNSubtarget::hasSALUFloatInsts);
  optional({INTRINSIC(cvt_pkrtz)}, AnyType, &GCNSubtarget::hasSALUFloatInsts);
  optional({G_FSQRT, G_FEXP2, G_FLOG2, INTRINSIC(sqrt), INTRINSIC(exp2),
            INTRINSIC(log), INTRINSIC(rcp), INTRINSIC(rsq)},
           Bits16 | Bits32, &GCNSubtarget::hasPseudoScalarTrans);

  // Memory.
  optional({G_LOAD, G_ZEXTLOAD, G_SEXTLOAD}, AnyType, nullptr, isScalarLoad);
  optional({G_AMDGPU_S_BUFFER_LOAD, G_AMDGPU_S_BUFFER_LOAD_UBYTE,
            G_AMDGPU_S_BUFFER_LOAD_SBYTE, G_AMDGPU_S_BUFFER_LOAD_USHORT,
            G_AMDGPU_S_BUFFER_LOAD_SSHORT},
           AnyType);

  // Constants and the state of the wave.
  scalarOnly({G_CONSTANT,
              G_FCONSTANT,
              G_IMPLICIT_DEF,
              G_FRAME_INDEX,
              G_GLOBAL_VALUE,
              G_BLOCK_ADDR,
              G_READCYCLECOUNTER,
              G_READSTEADYCOUNTER,
              G_DYN_STACKALLOC,
              G_AMDGPU_WAVE_ADDRESS,
              intrinsicOp(Intrinsic::returnaddress),
              INTRINSIC(s_getpc),
              INTRINSIC(groupstaticsize),
              INTRINSIC(reloc_constant),
              INTRINSIC(s_getreg),
              INTRINSIC(s_memtime),
              INTRINSIC(s_memrealtime),
              INTRINSIC(s_get_waveid_in_workgroup),
              INTRINSIC(s_sendmsg_rtn),
              INTRINSIC(pops_exiting_wave_id),
              INTRINSIC(s_barrier_signal_isfirst),
              INTRINSIC(s_get_barrier_state),
              INTRINSIC(s_get_named_barrier_state)});

  // One value out of many lanes.
  scalarOnly({G_AMDGPU_READANYLANE, G_AMDGPU_COPY_SCC_VCC,
              INTRINSIC(readfirstlane), INTRINSIC(readlane), INTRINSIC(ballot),
              INTRINSIC(icmp), INTRINSIC(fcmp), INTRINSIC(if_break),
              INTRINSIC(s_quadmask), INTRINSIC(s_wqm),
              INTRINSIC(s_bitreplicate)});
  Operations Reductions = {
      INTRINSIC(wave_reduce_add),  INTRINSIC(wave_reduce_sub),
      INTRINSIC(wave_reduce_min),  INTRINSIC(wave_reduce_max),
      INTRINSIC(wave_reduce_umin), INTRINSIC(wave_reduce_umax),
      INTRINSIC(wave_reduce_and),  INTRINSIC(wave_reduce_or),
      INTRINSIC(wave_reduce_xor),  INTRINSIC(wave_reduce_fadd),
      INTRINSIC(wave_reduce_fsub), INTRINSIC(wave_reduce_fmin),
      INTRINSIC(wave_reduce_fmax)};
  scalarOnly(Reductions);
  need(&OperandNeeds::Any, {2}, Reductions);
}

void RuleTable::addScalarOperands() {
  constexpr auto FirstLane = &OperandNeeds::FirstLane;
  constexpr auto Waterfall = &OperandNeeds::Waterfall;
  constexpr auto Any = &OperandNeeds::Any;

  // Descriptors and soffset. Images are in getOperandNeeds.
  need(Waterfall, {1, 4},
       {G_AMDGPU_BUFFER_LOAD,
        G_AMDGPU_BUFFER_LOAD_UBYTE,
        G_AMDGPU_BUFFER_LOAD_SBYTE,
        G_AMDGPU_BUFFER_LOAD_USHORT,
        G_AMDGPU_BUFFER_LOAD_SSHORT,
        G_AMDGPU_BUFFER_LOAD_TFE,
        G_AMDGPU_BUFFER_LOAD_UBYTE_TFE,
        G_AMDGPU_BUFFER_LOAD_SBYTE_TFE,
        G_AMDGPU_BUFFER_LOAD_USHORT_TFE,
        G_AMDGPU_BUFFER_LOAD_SSHORT_TFE,
        G_AMDGPU_BUFFER_LOAD_FORMAT,
        G_AMDGPU_BUFFER_LOAD_FORMAT_TFE,
        G_AMDGPU_BUFFER_LOAD_FORMAT_D16,
        G_AMDGPU_TBUFFER_LOAD_FORMAT,
        G_AMDGPU_TBUFFER_LOAD_FORMAT_D16,
        G_AMDGPU_BUFFER_STORE,
        G_AMDGPU_BUFFER_STORE_BYTE,
        G_AMDGPU_BUFFER_STORE_SHORT,
        G_AMDGPU_BUFFER_STORE_FORMAT,
        G_AMDGPU_BUFFER_STORE_FORMAT_D16,
        G_AMDGPU_TBUFFER_STORE_FORMAT,
        G_AMDGPU_TBUFFER_STORE_FORMAT_D16});
  need(Waterfall, {2, 5},
       {G_AMDGPU_BUFFER_ATOMIC_SWAP, G_AMDGPU_BUFFER_ATOMIC_ADD,
        G_AMDGPU_BUFFER_ATOMIC_SUB, G_AMDGPU_BUFFER_ATOMIC_SMIN,
        G_AMDGPU_BUFFER_ATOMIC_UMIN, G_AMDGPU_BUFFER_ATOMIC_SMAX,
        G_AMDGPU_BUFFER_ATOMIC_UMAX, G_AMDGPU_BUFFER_ATOMIC_AND,
        G_AMDGPU_BUFFER_ATOMIC_OR, G_AMDGPU_BUFFER_ATOMIC_XOR,
        G_AMDGPU_BUFFER_ATOMIC_INC, G_AMDGPU_BUFFER_ATOMIC_DEC,
        G_AMDGPU_BUFFER_ATOMIC_SUB_CLAMP_U32,
        G_AMDGPU_BUFFER_ATOMIC_COND_SUB_U32, G_AMDGPU_BUFFER_ATOMIC_FADD,
        G_AMDGPU_BUFFER_ATOMIC_FMIN, G_AMDGPU_BUFFER_ATOMIC_FMAX});
  need(Waterfall, {3, 6}, {G_AMDGPU_BUFFER_ATOMIC_CMPSWAP});
  need(Waterfall, {1},
       {G_AMDGPU_S_BUFFER_LOAD, G_AMDGPU_S_BUFFER_LOAD_UBYTE,
        G_AMDGPU_S_BUFFER_LOAD_SBYTE, G_AMDGPU_S_BUFFER_LOAD_USHORT,
        G_AMDGPU_S_BUFFER_LOAD_SSHORT});
  Operations RawToLDS = {INTRINSIC(raw_buffer_load_lds),
                         INTRINSIC(raw_ptr_buffer_load_lds)};
  Operations StructToLDS = {INTRINSIC(struct_buffer_load_lds),
                            INTRINSIC(struct_ptr_buffer_load_lds)};
  need(Waterfall, {1, 5}, RawToLDS);
  need(Waterfall, {1, 6}, StructToLDS);

  // Call targets and register indices.
  need(Waterfall, {1}, {G_SI_CALL});
  need(Waterfall, {2}, {G_EXTRACT_VECTOR_ELT});
  need(Waterfall, {3}, {G_INSERT_VECTOR_ELT});

  // Values for M0.
  need(FirstLane, {1},
       {INTRINSIC(ds_gws_sema_v), INTRINSIC(ds_gws_sema_p),
        INTRINSIC(ds_gws_sema_release_all), INTRINSIC(s_ttracedata),
        INTRINSIC(s_barrier_join), INTRINSIC(s_wakeup_barrier)});
  need(FirstLane, {1, 2},
       {INTRINSIC(s_barrier_init), INTRINSIC(s_barrier_signal_var)});
  need(FirstLane, {2}, RawToLDS);
  need(FirstLane, {2}, StructToLDS);
  need(FirstLane, {2},
       {INTRINSIC(ds_ordered_add), INTRINSIC(ds_ordered_swap),
        INTRINSIC(ds_gws_init), INTRINSIC(ds_gws_barrier),
        INTRINSIC(ds_gws_sema_br), INTRINSIC(ds_append), INTRINSIC(ds_consume),
        INTRINSIC(s_sendmsg), INTRINSIC(s_sendmsghalt), INTRINSIC(load_to_lds),
        INTRINSIC(global_load_lds), INTRINSIC(lds_direct_load),
        INTRINSIC(s_get_barrier_state), INTRINSIC(s_get_named_barrier_state)});
  need(FirstLane, {4},
       {INTRINSIC(lds_param_load), INTRINSIC(cluster_load_b32),
        INTRINSIC(cluster_load_b64), INTRINSIC(cluster_load_b128)});
  need(FirstLane, {5},
       {INTRINSIC(interp_mov), INTRINSIC(interp_p1),
        INTRINSIC(cluster_load_async_to_lds_b8),
        INTRINSIC(cluster_load_async_to_lds_b32),
        INTRINSIC(cluster_load_async_to_lds_b64),
        INTRINSIC(cluster_load_async_to_lds_b128)});
  need(FirstLane, {6}, {INTRINSIC(interp_p2), INTRINSIC(interp_p1_f16)});
  need(FirstLane, {7}, {INTRINSIC(interp_p2_f16)});
  need(FirstLane, {8}, {INTRINSIC(exp_row)});

  // Lane numbers and masks.
  need(FirstLane, {3}, {INTRINSIC(readlane), INTRINSIC(permlane_idx_gen)});
  need(FirstLane, {2, 3}, {INTRINSIC(writelane)});
  need(FirstLane, {4, 5}, {INTRINSIC(permlane16), INTRINSIC(permlanex16)});
  need(FirstLane, {3, 4},
       {INTRINSIC(permlane_bcast), INTRINSIC(permlane_up),
        INTRINSIC(permlane_down), INTRINSIC(permlane_xor)});
  need(FirstLane, {2},
       {INTRINSIC(inverse_ballot), INTRINSIC(s_bitreplicate),
        INTRINSIC(s_quadmask), INTRINSIC(s_wqm)});

  // Other operands of scalar instructions.
  need(FirstLane, {0}, {G_STACKRESTORE});
  need(FirstLane, {0, 2}, {G_AMDGPU_S_BUFFER_PREFETCH});
  need(FirstLane, {1},
       {G_AMDGPU_COPY_SCC_VCC, G_AMDGPU_COPY_VCC_SCC, INTRINSIC(s_sleep_var),
        INTRINSIC(init_exec_from_input)});
  need(FirstLane, {2}, {INTRINSIC(s_setreg)});
  need(FirstLane, {1, 2},
       {INTRINSIC(s_prefetch_data), INTRINSIC(tensor_load_to_lds_d2),
        INTRINSIC(tensor_store_from_lds_d2)});
  need(FirstLane, {1, 2, 3, 4},
       {INTRINSIC(tensor_load_to_lds), INTRINSIC(tensor_store_from_lds)});

  need(Any, {0}, {G_BRCOND, G_PREFETCH});
  need(Any, {1}, {G_DYN_STACKALLOC, INTRINSIC(end_cf)});
  need(Any, {2}, {INTRINSIC(readfirstlane), INTRINSIC(readlane)});
  need(Any, {3}, {INTRINSIC(if_break)});
}

static const Rule &getRule(const MachineInstr &MI) {
  static const RuleTable Table;
  return Table.get(MI);
}

Bank AMDGPU::getBank(Register Reg, const MachineRegisterInfo &MRI) {
  if (Reg.isVirtual())
    if (const RegisterBank *Assigned = MRI.getRegBankOrNull(Reg))
      return static_cast<Bank>(Assigned->getID());

  const auto &TRI =
      *static_cast<const SIRegisterInfo *>(MRI.getTargetRegisterInfo());
  const TargetRegisterClass *RC = TRI.getRegClassForReg(MRI, Reg);
  if (RC && SIRegisterInfo::hasVectorRegisters(RC))
    return SIRegisterInfo::isAGPRClass(RC) ? Bank::Accumulator : Bank::Vector;
  return MRI.getType(Reg) == LLT::scalar(1) ? Bank::LaneMask : Bank::Scalar;
}

void AMDGPU::setBank(Register Reg, Bank NewBank, MachineRegisterInfo &MRI) {
  const RegisterBankInfo &RBI = *MRI.getMF().getSubtarget().getRegBankInfo();
  MRI.setRegBank(Reg, RBI.getRegBank(static_cast<unsigned>(NewBank)));
}

bool AMDGPU::isGenericReg(Register Reg, const MachineRegisterInfo &MRI) {
  return Reg.isVirtual() && !MRI.getRegClassOrNull(Reg);
}

unsigned AMDGPU::getOperation(const MachineInstr &MI) {
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    return intrinsicOp(Call->getIntrinsicID());
  return MI.getOpcode();
}

bool AMDGPU::isInvariantValue(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_CONSTANT:
  case G_FCONSTANT:
  case G_IMPLICIT_DEF:
  case G_FRAME_INDEX:
    return true;
  default:
    return false;
  }
}

static uint8_t classifyType(LLT Ty) {
  if (Ty.isVector())
    return OtherTypes;
  switch (Ty.getSizeInBits()) {
  case 1:
    return 0;
  case 16:
    return Bits16;
  case 32:
    return Bits32;
  case 64:
    return Bits64;
  default:
    return OtherTypes;
  }
}

ScalarForm AMDGPU::getScalarForm(const MachineInstr &MI,
                                 const GCNSubtarget &ST) {
  const Rule &R = getRule(MI);
  if (R.Form != ScalarForm::Optional)
    return R.Form;

  if (R.Types != AnyType)
    for (const MachineOperand &Op : MI.explicit_operands())
      if (Op.isReg() &&
          classifyType(getMRI(MI).getType(Op.getReg())) & ~R.Types)
        return ScalarForm::None;
  if ((R.Requires && !(ST.*R.Requires)()) || (R.When && !R.When(MI, ST)))
    return ScalarForm::None;
  return ScalarForm::Optional;
}

static bool usesAccumulators(const GIntrinsic &MI, const GCNSubtarget &ST) {
  if (!ST.hasMAIInsts())
    return false;
  StringRef Name = Intrinsic::getBaseName(MI.getIntrinsicID());
  if (!Name.starts_with("llvm.amdgcn.mfma.") &&
      !Name.starts_with("llvm.amdgcn.smfmac."))
    return false;
  unsigned Words = getMRI(MI).getType(MI.getReg(0)).getSizeInBits() / 32;
  const auto &Info = *MI.getMF()->getInfo<SIMachineFunctionInfo>();
  return !ST.hasGFX90AInsts() || Info.selectAGPRFormMFMA(Words);
}

/// Processors that reach global memory by buffer instructions can put a scalar
/// pointer in the descriptor.
static bool takesScalarPointer(const MachineInstr &MI, const GCNSubtarget &ST) {
  if (ST.useFlatForGlobal() ||
      !(isa<GLoadStore>(MI) || MI.getOpcode() == G_AMDGPU_ATOMIC_CMPXCHG ||
        SIInstrInfo::isGenericAtomicRMWOpcode(MI.getOpcode())))
    return false;
  // The patterns for these have no such form.
  if (isa<GLoadStore>(MI) && cast<GLoadStore>(MI).isAtomic())
    return false;
  auto [ValueTy, PointerTy] = MI.getFirst2LLTs();
  return isExtendedGlobalAddrSpace(PointerTy.getAddressSpace()) &&
         ValueTy.getSizeInBits() <= 128;
}

OperandNeeds AMDGPU::getOperandNeeds(const MachineInstr &MI,
                                     const GCNSubtarget &ST) {
  OperandNeeds Needs = getRule(MI).Needs;
  switch (MI.getOpcode()) {
  case G_AMDGPU_INTRIN_IMAGE_LOAD:
  case G_AMDGPU_INTRIN_IMAGE_LOAD_D16:
  case G_AMDGPU_INTRIN_IMAGE_LOAD_NORET:
  case G_AMDGPU_INTRIN_IMAGE_STORE:
  case G_AMDGPU_INTRIN_IMAGE_STORE_D16: {
    const ImageDimIntrinsicInfo &Info =
        *getImageDimIntrinsicInfo(AMDGPU::getIntrinsicID(MI));
    unsigned FirstArgument = MI.getNumExplicitDefs() + 1;
    Needs.Waterfall = 1u << (FirstArgument + Info.RsrcIndex);
    if (getMIMGBaseOpcodeInfo(Info.BaseOpcode)->Sampler)
      Needs.Waterfall |= 1u << (FirstArgument + Info.SampIndex);
    break;
  }
  case G_AMDGPU_BVH_INTERSECT_RAY:
    Needs.Waterfall = 1u << (MI.getNumExplicitOperands() - 2);
    break;
  case G_AMDGPU_BVH8_INTERSECT_RAY:
  case G_AMDGPU_BVH_DUAL_INTERSECT_RAY:
    Needs.Waterfall = 1u << (MI.getNumExplicitOperands() - 1);
    break;
  case G_INTRINSIC_CONVERGENT:
    if (usesAccumulators(cast<GIntrinsic>(MI), ST))
      Needs.Accumulator = 1u << 0 | 1u << 4;
    break;
  default:
    if (takesScalarPointer(MI, ST))
      Needs.Any = 1u << 1;
  }
  return Needs;
}

DenseSet<Register> AMDGPU::findControlMasks(const MachineFunction &MF) {
  SmallVector<Register> Worklist;
  for (const MachineBasicBlock &MBB : MF) {
    for (const MachineInstr &MI : MBB) {
      unsigned Op = getOperation(MI);
      if (Op == SI_LOOP)
        Worklist.push_back(MI.getOperand(0).getReg());
      else if (Op == SI_ELSE || Op == INTRINSIC(end_cf))
        Worklist.push_back(MI.getOperand(1).getReg());
      else if (Op == INTRINSIC(if_break))
        Worklist.push_back(MI.getOperand(3).getReg());
    }
  }

  DenseSet<Register> Masks;
  while (!Worklist.empty()) {
    Register Mask = Worklist.pop_back_val();
    if (!Mask.isVirtual() || !Masks.insert(Mask).second)
      continue;
    const MachineInstr &Def = *MF.getRegInfo().getVRegDef(Mask);
    if (Def.isPHI() || Def.isCopy())
      for (const MachineOperand &Use : Def.all_uses())
        Worklist.push_back(Use.getReg());
  }
  return Masks;
}
