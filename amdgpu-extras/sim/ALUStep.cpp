//===- ALUStep.cpp - An operation bound to its operands -------------------===//

#include "ALUStep.h"
#include "Float.h"
#include "Wave.h"
#include <cfenv>
#include <cstring>

using namespace llvm;
using namespace llvm::sim;

static constexpr std::array<uint32_t, 32> LaneBits = [] {
  std::array<uint32_t, 32> Bits = {};
  for (unsigned I = 0; I != 32; ++I)
    Bits[I] = 1U << I;
  return Bits;
}();

/// Sets each lane to all ones or to zero, in a form that vectorizes.
static void expandMask(LaneMask Mask, unsigned NumLanes, uint32_t *Row) {
  for (unsigned First = 0; First < NumLanes; First += 32, Mask >>= 32)
    for (unsigned I = 0; I != 32; ++I)
      Row[First + I] = uint32_t(Mask) & LaneBits[I] ? ~0U : 0;
}

static LaneMask packFlags(const LaneOutputs &Out, unsigned NumLanes) {
  LaneMask Mask = 0;
  for (unsigned First = 0; First != NumLanes; First += 8) {
    uint64_t Bytes = 0;
    memcpy(&Bytes, &Out.Flags[First], 8);
    // The product gathers the low bit of each byte in its top byte.
    Mask |= (Bytes * 0x0102040810204080 >> 56) << First;
  }
  return Mask;
}

template <typename Fn>
static void mapRow(uint32_t *Row, unsigned NumLanes, Fn Map) {
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
    Row[Lane] = Map(Row[Lane]);
}

/// Replaces the bits of each lane's float of type \p T.
template <typename T, typename Fn>
static void mapFloats(uint32_t *Rows, unsigned NumLanes, Fn Map) {
  using Bits = typename Format<T>::Bits;
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane) {
    if constexpr (sizeof(Bits) == 8) {
      uint64_t Result = Map(Make_64(Rows[MaxLanes + Lane], Rows[Lane]));
      Rows[Lane] = Lo_32(Result);
      Rows[MaxLanes + Lane] = Hi_32(Result);
    } else {
      Rows[Lane] = Bits(Map(Bits(Rows[Lane])));
    }
  }
}

/// Calls \p Visit with a value of the C++ type that stands for \p Type.
template <typename Fn> static void withFloatType(ValueType Type, Fn Visit) {
  if (Type == ValueType::F16)
    Visit(Half());
  else if (Type == ValueType::F32)
    Visit(float());
  else
    Visit(double());
}

static void flushDenormals(ValueType Type, uint32_t *Rows, unsigned NumLanes) {
  withFloatType(Type, [&](auto Tag) {
    using F = Format<decltype(Tag)>;
    mapFloats<decltype(Tag)>(Rows, NumLanes, [](auto X) {
      return X & F::Infinity ? X : X & F::Sign;
    });
  });
}

static bool flushesInput(const Wave &W, const Operation &Op, ValueType Type) {
  return isFloat(Type) && !Op.has(Operation::KeepsDenormalInputs) &&
         (Op.has(Operation::FlushesDenormals) ||
          W.Mode.flushesInputs(Type == ValueType::F32));
}

static bool isField(const ALUSource &S) {
  return S.Op.Shift || S.Op.Bits < bitWidth(S.Type);
}

static bool hasModifiers(const ALUSource &S) {
  return isField(S) || (S.Swizzle | S.Clear | S.Flip);
}

static void modifySource(const Wave &W, const ALUSource &S, uint32_t *Rows,
                         unsigned NumLanes) {
  if (isField(S)) {
    unsigned Up = 32 - S.Op.Bits - S.Op.Shift, Down = 32 - S.Op.Bits;
    if (S.SignExtends)
      mapRow(Rows, NumLanes,
             [=](uint32_t X) { return int32_t(X << Up) >> Down; });
    else
      mapRow(Rows, NumLanes, [=](uint32_t X) { return X << Up >> Down; });
  }
  if (S.Swizzle)
    mapRow(Rows, NumLanes, [&](uint32_t X) {
      return (S.Swizzle & ALUSource::LowFromHigh ? X >> 16 : X & 0xffff) |
             (S.Swizzle & ALUSource::HighFromLow ? X << 16 : X & 0xffff0000);
    });
  if (S.ConvertsFromHalf) {
    if (W.Mode.flushesInputs(/*IsF32=*/false))
      flushDenormals(ValueType::F16, Rows, NumLanes);
    mapRow(Rows, NumLanes,
           [](uint32_t X) { return toBits(float(Half::fromBits(X))); });
  }
  if (S.Clear | S.Flip)
    mapRow(Rows + (S.Op.Bits > 32 ? MaxLanes : 0), NumLanes,
           [Keep = ~S.Clear, Flip = S.Flip](uint32_t X) {
             return (X & Keep) ^ Flip;
           });
}

namespace {
/// Runs one step: compute() reads and calculates, commit() writes.
class StepRunner {
public:
  void compute(Wave &W, const ALUStep &Step);
  void commit(Wave &W, const ALUStep &Step);

private:
  const uint32_t *fetch(Wave &W, const ALUStep &Step, unsigned Index);
  void modifyResult(Wave &W, const ALUStep &Step);
  void writeVector(Wave &W, const ALUStep &Step);

  unsigned NumLanes;
  LaneMask Writes;
  std::array<LaneValues, MaxSources> Staged;
  LaneOutputs Out;
};
} // namespace

const uint32_t *StepRunner::fetch(Wave &W, const ALUStep &Step,
                                  unsigned Index) {
  const ALUSource &S = Step.Sources[Index];
  uint32_t *Rows = Staged[Index].data();
  if (S.Type == ValueType::Flag) {
    expandMask(W.read(S.Op), NumLanes, Rows);
    return Rows;
  }

  bool Flushes = flushesInput(W, Step.Op, S.Type);
  bool Shuffles = Index == 0 && Step.DPP;
  bool PerLane = S.Op.isVector() && Step.IsVector;
  if (PerLane) {
    const uint32_t *Register = W.readRows(S.Op);
    if (!Flushes && !Shuffles && !hasModifiers(S))
      return Register;
    for (size_t Row = 0; Row != S.Op.dwords() * MaxLanes; Row += MaxLanes) {
      memcpy(Rows + Row, Register + Row, MaxLanes * sizeof(uint32_t));
      if (Shuffles)
        Writes = Step.DPP->apply(W.exec(), Register + Row, Rows + Row);
    }
  } else {
    uint64_t Value = W.read(S.Op);
    Rows[0] = Lo_32(Value);
    Rows[MaxLanes] = Hi_32(Value);
  }

  unsigned Distinct = PerLane ? NumLanes : 1;
  if (hasModifiers(S))
    modifySource(W, S, Rows, Distinct);
  if (Flushes)
    flushDenormals(S.Type, Rows, Distinct);
  if (Distinct != NumLanes) {
    std::fill_n(Rows, MaxLanes, uint32_t(Rows[0]));
    if (S.Op.Bits > 32)
      std::fill_n(Rows + MaxLanes, MaxLanes, uint32_t(Rows[MaxLanes]));
  }
  return Rows;
}

void StepRunner::modifyResult(Wave &W, const ALUStep &Step) {
  ValueType Type = Step.Op.Result;
  uint32_t *Rows = Out.Values.data();
  bool IsGFX12 = W.Gen == Generation::GFX12;
  bool Flushes = W.Mode.flushesResults(Type == ValueType::F32);
  // Before gfx12 the output modifier is ignored where it would break IEEE
  // rules.
  bool Scales = Step.OutputScale &&
                (IsGFX12 || (Flushes && !(W.Mode.Bits & ModeRegister::IEEE)));
  if (Type == ValueType::F16 && (W.Mode.Bits & ModeRegister::HalfOverflowClamp))
    W.fail("the mode FP16_OVFL is not supported");

  if (Scales || Step.Clamps)
    withFloatType(Type, [&](auto Tag) {
      using T = decltype(Tag);
      bool ZeroesNaN = IsGFX12 || (W.Mode.Bits & ModeRegister::DX10Clamp);
      T Factor = Step.OutputScale == 3 ? 0.5 : 1 << Step.OutputScale;
      mapFloats<T>(Rows, NumLanes, [&](auto Bits) {
        T X = fromBits<T>(Bits);
        if (Scales)
          X = X == 0 ? 0 : X * Factor;
        if (Step.Clamps && (X <= 0 || X > 1 || (ZeroesNaN && isNaN(X))))
          X = X > 1 ? 1 : 0;
        return toBits(X);
      });
    });
  if (Flushes || Scales || Step.Op.has(Operation::FlushesDenormals))
    flushDenormals(Type, Rows, NumLanes);
}

void StepRunner::compute(Wave &W, const ALUStep &Step) {
  const Operation &Op = Step.Op;
  NumLanes = Step.IsVector ? W.NumLanes : 1;
  Writes = W.exec();
  LaneInputs In;
  In.NumLanes = NumLanes;
  In.Variant = Op.Variant;
  In.Saturate = Step.Clamps;
  In.IEEE = W.Gen != Generation::GFX12 && (W.Mode.Bits & ModeRegister::IEEE);
  for (unsigned I = 0; I != Op.NumSources; ++I)
    In.Sources[I] = fetch(W, Step, I);
  if (Op.has(Operation::Reversed))
    std::swap(In.Sources[0], In.Sources[1]);
  if (!isFloat(Op.Result)) {
    Op.Compute(In, Out);
    return;
  }

  static constexpr int Directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD,
                                       FE_TOWARDZERO};
  unsigned Rounding = W.Mode.rounding(Op.Result == ValueType::F32);
  if (Rounding)
    fesetround(Directions[Rounding]);
  Op.Compute(In, Out);
  modifyResult(W, Step);
  if (Rounding)
    fesetround(FE_TONEAREST);
}

void StepRunner::writeVector(Wave &W, const ALUStep &Step) {
  Operand Dst = Step.Destination;
  uint32_t Field = ~0U;
  if (Dst.Bits < 32) {
    unsigned Up = 32 - Dst.Bits, Down = Up - Dst.Shift;
    bool Extends = Step.DestinationRest == ALUStep::Rest::SignExtend;
    mapRow(Out.Values.data(), NumLanes, [=](uint32_t X) {
      return Extends ? uint32_t(int32_t(X << Up) >> Down) & (~0U << Dst.Shift)
                     : X << Up >> Down;
    });
    if (Step.DestinationRest == ALUStep::Rest::Keep)
      Field = ~0U << Up >> Down;
    else
      Dst = Dst.part(0, 32);
  }

  uint32_t *Register = W.writeRows(Dst);
  size_t End = size_t(Dst.dwords()) * MaxLanes;
  if (Field == ~0U && Writes == W.allLanes()) {
    for (size_t Row = 0; Row != End; Row += MaxLanes)
      memcpy(Register + Row, &Out.Values[Row], MaxLanes * sizeof(uint32_t));
    return;
  }
  std::array<uint32_t, MaxLanes> Active;
  expandMask(Writes, NumLanes, Active.data());
  for (size_t Row = 0; Row != End; Row += MaxLanes)
    for (size_t Lane = 0, Count = NumLanes; Lane != Count; ++Lane) {
      uint32_t &Old = Register[Row + Lane];
      Old ^= (Old ^ Out.Values[Row + Lane]) & Active[Lane] & Field;
    }
}

void StepRunner::commit(Wave &W, const ALUStep &Step) {
  if (!Step.IsVector) {
    uint64_t Value = 0;
    if (Step.Op.Result != ValueType::None) {
      Value = Make_64(Step.Destination.Bits > 32 ? Out.Values[MaxLanes] : 0,
                      Out.Values[0]);
      W.write(Step.Destination, Value);
    }
    if (Step.Op.has(Operation::TestsResult))
      W.SCC = Value != 0;
    else if (Step.FlagDestination)
      W.write(Step.FlagDestination, Out.Flags[0]);
    return;
  }

  if (Step.Destination.isVector())
    writeVector(W, Step);
  if (Step.FlagDestination || Step.FlagsToExec) {
    LaneMask Flags = packFlags(Out, NumLanes) & Writes;
    W.write(Step.FlagDestination, Flags);
    if (Step.FlagsToExec)
      W.write(Operand::scalar(EXEC, NumLanes), Flags);
  }
}

/// As on hardware, a source that is out of range reads the first register, and
/// a write that is out of range is dropped.
static ALUStep applyIndex(const Wave &W, ALUStep Step) {
  uint32_t Index = W.Scalars[M0];
  bool ByMode = !Step.Indexed;
  if (ByMode) {
    Step.Indexed = (Index >> 12) & 15;
    Index &= 0xff;
  }
  auto Move = [&](Operand &Op) {
    if (Op.Kind != Operand::Vector && (ByMode || Op.Kind != Operand::Scalar))
      return true;
    Op.Reg += std::min(Index, NumVectorRegisters);
    return W.isAllocated(Op);
  };
  for (unsigned I = 0; I != 3; ++I)
    if (((Step.Indexed >> I) & 1) && !Move(Step.Sources[I].Op))
      Step.Sources[I].Op.Reg = 0;
  if ((Step.Indexed & ALUStep::IndexedDestination) && !Move(Step.Destination))
    Step.Destination = Operand::constant(0);
  return Step;
}

static void run(Wave &W, ArrayRef<ALUStep> Steps) {
  std::array<StepRunner, 2> Runners;
  for (size_t I = 0; I != Steps.size(); ++I)
    Runners[I].compute(W, Steps[I]);
  for (size_t I = 0; I != Steps.size(); ++I)
    Runners[I].commit(W, Steps[I]);
}

void sim::execute(Wave &W, ArrayRef<ALUStep> Steps) {
  if (!W.IndexesVGPRs && !Steps.front().Indexed) {
    run(W, Steps);
    return;
  }
  ALUSteps Moved;
  for (const ALUStep &Step : Steps)
    Moved.push_back(applyIndex(W, Step));
  run(W, Moved);
}

uint64_t sim::evaluate(const Operation &Op, ArrayRef<uint64_t> Sources) {
  std::array<LaneValues, MaxSources> Rows;
  LaneInputs In;
  In.Variant = Op.Variant;
  for (size_t I = 0; I != Sources.size(); ++I) {
    Rows[I][0] = Lo_32(Sources[I]);
    Rows[I][MaxLanes] = Hi_32(Sources[I]);
    In.Sources[I] = Rows[I].data();
  }
  if (Op.has(Operation::Reversed))
    std::swap(In.Sources[0], In.Sources[1]);
  LaneOutputs Out;
  Op.Compute(In, Out);
  if (Op.Result == ValueType::None)
    return Out.Flags[0];
  return Make_64(bitWidth(Op.Result) == 64 ? Out.Values[MaxLanes] : 0,
                 Out.Values[0]);
}
