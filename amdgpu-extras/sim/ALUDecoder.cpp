//===- ALUDecoder.cpp - Binds ALU operations to their operands ------------===//
//
// All that differs between the encodings of an operation is resolved here. A
// function that returns no steps does not know the instruction.
//
//===----------------------------------------------------------------------===//

#include "ALUStep.h"
#include "Disassembler.h"
#include "Float.h"
#include "Instruction.h"
#include "Wave.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
/// What LLVM calls the operands of one operation.
struct OperandNames {
  OpName Destination;
  std::array<OpName, 3> Sources;
};
} // namespace

static constexpr OperandNames VectorNames = {
    OpName::vdst, {OpName::src0, OpName::src1, OpName::src2}};
static constexpr OperandNames ScalarNames = {
    OpName::sdst, {OpName::src0, OpName::src1, OpName::src2}};
static constexpr OperandNames DualXNames = {
    OpName::vdstX, {OpName::src0X, OpName::vsrc1X, OpName::vsrc2X}};
static constexpr OperandNames DualYNames = {
    OpName::vdstY, {OpName::src0Y, OpName::vsrc1Y, OpName::vsrc2Y}};

static unsigned modifiers(const MachineInstruction &MI, unsigned Source) {
  static constexpr OpName Names[] = {
      OpName::src0_modifiers, OpName::src1_modifiers, OpName::src2_modifiers};
  return Source < 3 ? MI.imm(Names[Source]) : 0;
}

static const Operation *findOperation(StringRef Prefix, StringRef Rest) {
  return findOperation(SmallString<32>({Prefix, Rest}));
}

static uint32_t signBit(ValueType Type) {
  return bitWidth(Type) == 16 ? 1U << 15 : 1U << 31;
}

static bool isAccumulator(const Operation &Op, unsigned Source) {
  bool EndsInFlag = Op.Sources[Op.NumSources - 1] == ValueType::Flag;
  return Op.has(Operation::ReadsDestination) &&
         Source + 1 + EndsInFlag == Op.NumSources;
}

static bool isLiteral(const Operation &Op, unsigned Source) {
  return (Source == 1 && Op.has(Operation::LiteralSecond)) ||
         (Source == 2 && Op.has(Operation::LiteralThird));
}

/// The step for \p Op with whole registers as operands and no modifiers.
static ALUStep bindOperands(const MachineInstruction &MI, const Operation &Op,
                            const OperandNames &Names) {
  bool OnScalarUnit = MI.mnemonic().starts_with("s_");
  Operand ImplicitFlag =
      OnScalarUnit ? Operand::scc() : Operand::scalar(VCC, MI.NumLanes);
  ALUStep Step;
  Step.Op = Op;
  Step.IsVector = !OnScalarUnit && !MI.mnemonic().starts_with("v_s_");
  Step.Clamps = MI.imm(OpName::clamp);
  Step.OutputScale = MI.imm(OpName::omod);
  if (Op.Result != ValueType::None)
    Step.Destination = MI.operand(Names.Destination, bitWidth(Op.Result));
  if (Op.has(Operation::WritesFlag))
    Step.FlagDestination = !OnScalarUnit && MI.has(OpName::sdst)
                               ? MI.operand(OpName::sdst, MI.NumLanes)
                               : ImplicitFlag;

  const OpName *Next = Names.Sources.begin();
  for (unsigned I = 0; I != Op.NumSources; ++I) {
    ALUSource &S = Step.Sources[I];
    S.Type = Op.Sources[I];
    unsigned Bits = bitWidth(S.Type);
    if (S.Type == ValueType::Flag) {
      bool IsNamed = Next != Names.Sources.end() && MI.has(*Next);
      S.Op = IsNamed ? MI.operand(*Next, MI.NumLanes) : ImplicitFlag;
    } else if (isLiteral(Op, I)) {
      S.Op = Operand::constant(MI.literal(), Bits);
    } else if (isAccumulator(Op, I)) {
      S.Op = Step.Destination;
    } else {
      S.Op = MI.operand(*Next++, Bits);
      // A 32-bit literal is extended as the operand's type asks.
      if (S.Type == ValueType::I64 && isUInt<32>(S.Op.Value))
        S.Op.Value = SignExtend64<32>(S.Op.Value);
    }
  }
  return Step;
}

static ALUStep moveStep(const Operand &To, const Operand &From) {
  ALUStep Step;
  Step.Op = *findOperation("v_mov_b" + std::to_string(To.Bits));
  Step.IsVector = To.isVector();
  Step.Destination = To;
  Step.Sources[0] = {From, Step.Op.Sources[0]};
  return Step;
}

/// Moves whose source or destination is relative to M0.
static ALUSteps decodeRelativeMove(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  auto [Form, Type] = Name.drop_front(strlen("s_movrel")).split('_');
  if (!Type.starts_with("b"))
    return {};
  unsigned Bits = Type == "b64" ? 64 : 32;
  OpName Dst = Name.starts_with("s_") ? OpName::sdst : OpName::vdst;
  ALUStep Step =
      moveStep(MI.operand(Dst, Bits), MI.operand(OpName::src0, Bits));
  Step.Indexed = (Form.contains('s') ? 1 : 0) |
                 (Form.contains('d') ? ALUStep::IndexedDestination : 0);
  return {Step};
}

/// EXEC = source op EXEC, and the destination gets the old or the new EXEC.
static ALUSteps decodeExecUpdate(const MachineInstruction &MI,
                                 StringRef Infix) {
  auto [Before, After] = MI.mnemonic().split(Infix);
  const Operation *Op = findOperation(Before, After);
  if (!Op)
    return {};
  ALUStep ToDestination = bindOperands(MI, *Op, ScalarNames);
  Operand Exec = Operand::scalar(EXEC, bitWidth(Op->Result));
  ToDestination.Sources[1].Op = Exec;
  ALUStep ToExec = ToDestination;
  ToExec.Destination = Exec;
  if (Infix == "_saveexec")
    ToDestination = moveStep(ToDestination.Destination, Exec);
  return {ToDestination, ToExec};
}

static ALUSteps decodeScalar(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  for (StringRef Infix : {"_saveexec", "_wrexec"})
    if (Name.contains(Infix))
      return decodeExecUpdate(MI, Infix);

  bool IsCompareK = Name.consume_front("s_cmpk_");
  const Operation *Op = findOperation(IsCompareK ? "s_cmp_" : "", Name);
  if (!Op)
    return {};
  ALUStep Step = bindOperands(MI, *Op, ScalarNames);
  if (MI.is(SIInstrFlags::SOPK)) {
    bool Unsigned = IsCompareK && !isSigned(Op->Sources[0]);
    Operand K =
        Operand::constant(Unsigned ? int32_t(MI.imm16()) : int16_t(MI.imm16()));
    bool IsMove = Name.contains("movk");
    Step.Sources[0].Op = IsMove ? K : MI.operand(OpName::sdst);
    if (!IsMove)
      Step.Sources[1].Op = K;
  }
  if (Name == "s_cvt_hi_f32_f16")
    Step.Sources[0].Op.Shift = 16;
  return {Step};
}

static void applySignModifiers(ALUSource &S, bool Absolute, bool Negate) {
  S.Clear = Absolute ? signBit(S.Type) : 0;
  S.Flip = Negate ? signBit(S.Type) : 0;
}

static Operand selectField(const Operand &Op, unsigned Select) {
  using namespace AMDGPU::SDWA;
  if (Select <= BYTE_3)
    return Op.part(Select * 8, 8);
  return Select <= WORD_1 ? Op.part((Select - WORD_0) * 16, 16) : Op;
}

static void applySDWA(const MachineInstruction &MI, ALUStep &Step) {
  for (auto [I, Name] :
       enumerate(std::array{OpName::src0_sel, OpName::src1_sel}))
    if (MI.has(Name)) {
      Step.Sources[I].Op = selectField(Step.Sources[I].Op, MI.imm(Name));
      Step.Sources[I].SignExtends = modifiers(MI, I) & SISrcMods::SEXT;
    }
  if (!MI.has(OpName::dst_sel))
    return;
  unsigned Select = MI.imm(OpName::dst_sel);
  Step.Destination = selectField(Step.Destination, Select);
  Step.DestinationRest = Select == AMDGPU::SDWA::DWORD
                             ? ALUStep::Rest::Zero
                             : ALUStep::Rest(MI.imm(OpName::dst_unused));
}

/// Absolute value, negation and op_sel, as the VOP3 encoding has them.
static void applyVOP3(const MachineInstruction &MI, ALUStep &Step) {
  if (Step.Destination.Bits == 16 && (modifiers(MI, 0) & SISrcMods::DST_OP_SEL))
    Step.Destination.Shift = 16;
  for (unsigned I = 0; I != Step.Op.NumSources; ++I) {
    ALUSource &S = Step.Sources[I];
    unsigned Mods = modifiers(MI, I);
    if (isAccumulator(Step.Op, I))
      S.Op = Step.Destination;
    else if (S.Op.Bits == 16 && (Mods & SISrcMods::OP_SEL_0))
      S.Op.Shift = 16;
    applySignModifiers(S, Mods & SISrcMods::ABS, Mods & SISrcMods::NEG);
  }
  if (MI.Gen == Generation::GFX9 && !Step.Op.has(Operation::KeepsOtherHalf) &&
      !Step.Destination.Shift &&
      (!MI.is(SIInstrFlags::VOP3_OPSEL) || MI.mnemonic().contains("legacy")))
    Step.DestinationRest = ALUStep::Rest::Zero;
}

/// The disassembler reads every inline float of a mixed operation as 16 bits.
static void widenInlineFloat(const MachineInstruction &MI, unsigned Source,
                             Operand &Op) {
  using namespace AMDGPU::EncValues;
  unsigned Encoding = (MI.dword(1) >> (9 * Source)) & 511;
  if (Encoding == INLINE_FLOATING_C_MAX)
    Op.Value = toBits(numbers::inv_pif / 2);
  else if (Encoding >= INLINE_FLOATING_C_MIN &&
           Encoding < INLINE_FLOATING_C_MAX)
    Op.Value = toBits(float(Half::fromBits(Op.Value)));
}

/// In v_fma_mix, op_sel_hi marks a 16-bit source, and neg_hi means absolute.
static void applyMix(const MachineInstruction &MI, ALUStep &Step) {
  for (unsigned I = 0; I != Step.Op.NumSources; ++I) {
    ALUSource &S = Step.Sources[I];
    unsigned Mods = modifiers(MI, I);
    S.ConvertsFromHalf = Mods & SISrcMods::OP_SEL_1;
    if (S.ConvertsFromHalf)
      S.Op = S.Op.part(Mods & SISrcMods::OP_SEL_0 ? 16 : 0, 16);
    else
      widenInlineFloat(MI, I, S.Op);
    applySignModifiers(S, Mods & SISrcMods::NEG_HI, Mods & SISrcMods::NEG);
  }
  if (MI.mnemonic().contains("mixhi"))
    Step.Destination.Shift = 16;
}

static void applyDot(const MachineInstruction &MI, ALUStep &Step) {
  for (unsigned I = 0; I != 2; ++I) {
    ALUSource &S = Step.Sources[I];
    unsigned Mods = modifiers(MI, I);
    // Where the sources may be signed or not, neg_lo tells which.
    if (MI.mnemonic().contains("_iu"))
      Step.Op.Variant |= (Mods & SISrcMods::NEG) << I;
    if (!MI.mnemonic().starts_with("v_dot2"))
      continue;
    S.Swizzle = (Mods & SISrcMods::OP_SEL_0 ? ALUSource::LowFromHigh : 0) |
                (Mods & SISrcMods::OP_SEL_1 ? 0 : ALUSource::HighFromLow);
    S.Flip = (Mods & SISrcMods::NEG ? 1U << 15 : 0) |
             (Mods & SISrcMods::NEG_HI ? 1U << 31 : 0);
  }
  applySignModifiers(Step.Sources[2], false, modifiers(MI, 2) & SISrcMods::NEG);
}

/// The low or high half of a packed operation.
static ALUStep packedHalf(const MachineInstruction &MI, const Operation &Op,
                          bool High) {
  ALUStep Step = bindOperands(MI, Op, VectorNames);
  unsigned Bits = bitWidth(Op.Result);
  Step.Destination = Step.Destination.part(High ? Bits : 0, Bits);
  for (unsigned I = 0; I != Op.NumSources; ++I) {
    ALUSource &S = Step.Sources[I];
    unsigned Mods = MI.is(SIInstrFlags::VOP3P) ? modifiers(MI, I)
                                               : unsigned(SISrcMods::OP_SEL_1);
    bool FromHigh = Mods & (High ? SISrcMods::OP_SEL_1 : SISrcMods::OP_SEL_0);
    S.Op = S.Op.part(FromHigh ? Bits : 0, Bits);
    applySignModifiers(S, false,
                       Mods & (High ? SISrcMods::NEG_HI : SISrcMods::NEG));
  }
  return Step;
}

static ALUSteps decodePacked(const MachineInstruction &MI, StringRef Name) {
  if (Name == "mov_b32") {
    auto Half = [&](unsigned I) {
      bool FromHigh = modifiers(MI, I) & SISrcMods::OP_SEL_0;
      return moveStep(
          MI.operand(OpName::vdst).part(I * 32, 32),
          MI.operand(VectorNames.Sources[I]).part(FromHigh * 32, 32));
    };
    return {Half(0), Half(1)};
  }
  const Operation *Op = findOperation("v_", Name);
  if (!Op)
    return {};
  return {packedHalf(MI, *Op, false), packedHalf(MI, *Op, true)};
}

static ALUSteps decodeDual(const MachineInstruction &MI, StringRef NameX) {
  StringRef NameY = MI.text().split(":: v_dual_").second.split(' ').first;
  const Operation *X = findOperation("v_", NameX);
  const Operation *Y = findOperation("v_", NameY);
  if (!X || !Y)
    return {};
  return {bindOperands(MI, *X, DualXNames), bindOperands(MI, *Y, DualYNames)};
}

static ALUSteps decodeVector(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  if (Name.consume_front("v_dual_"))
    return decodeDual(MI, Name);
  if (Name.consume_front("v_pk_"))
    return decodePacked(MI, Name);
  if (Name.consume_front("v_swap_b")) {
    unsigned Bits = Name == "16" ? 16 : 32;
    Operand A = MI.operand(OpName::vdst, Bits),
            B = MI.operand(OpName::src0, Bits);
    return {moveStep(A, B), moveStep(B, A)};
  }

  bool WritesExec = Name.consume_front("v_cmpx_");
  const Operation *Op = findOperation(WritesExec ? "v_cmp_" : "", Name);
  if (!Op)
    return {};
  bool HasScalarResult = Name.starts_with("v_s_") && !MI.has(OpName::vdst);
  ALUStep Step =
      bindOperands(MI, *Op, HasScalarResult ? ScalarNames : VectorNames);
  Step.FlagsToExec = WritesExec;
  if (WritesExec && MI.Gen != Generation::GFX9)
    Step.FlagDestination = {};

  if (Name.starts_with("v_fma_mix"))
    applyMix(MI, Step);
  else if (Name.starts_with("v_dot") && MI.is(SIInstrFlags::VOP3P))
    applyDot(MI, Step);
  else
    applyVOP3(MI, Step);
  if (MI.is(SIInstrFlags::SDWA))
    applySDWA(MI, Step);
  if (MI.has(OpName::byte_sel))
    Step.Sources[0].Op =
        selectField(Step.Sources[0].Op, MI.imm(OpName::byte_sel));
  if (MI.Gen == Generation::GFX9 &&
      (Name.contains("_fp8") || Name.contains("_bf8")))
    Step.Op.Variant |= UnsignedZeroFloat8;
  return {Step};
}

static bool isComplete(const ALUStep &Step) {
  return (Step.Op.Result == ValueType::None || Step.Destination) &&
         all_of(ArrayRef(Step.Sources).take_front(Step.Op.NumSources),
                [](const ALUSource &S) { return bool(S.Op); });
}

Action sim::decodeALU(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  ALUSteps Steps;
  if (Name.drop_front().starts_with("_movrel"))
    Steps = decodeRelativeMove(MI);
  else if (Name.starts_with("s_"))
    Steps = decodeScalar(MI);
  else if (Name.starts_with("v_"))
    Steps = decodeVector(MI);
  if (Steps.empty() || !all_of(Steps, isComplete))
    return nullptr;

  if (MI.has(OpName::dpp_ctrl) || MI.has(OpName::dpp8))
    for (ALUStep &Step : Steps) {
      Step.DPP = decodeDPP(MI);
      if (!Step.DPP)
        return nullptr;
    }
  return [Steps = std::move(Steps)](Wave &W) { execute(W, Steps); };
}
