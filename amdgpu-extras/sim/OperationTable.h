//===- OperationTable.h - Defines operations by C++ functions -------------===//
//
// The parameter and return types of a function say what the operation's
// operands are. The loop over lanes is generated around it.
//
//===----------------------------------------------------------------------===//

#ifndef AMDGPU_SIM_OPERATIONTABLE_H
#define AMDGPU_SIM_OPERATIONTABLE_H

#include "Float.h"
#include "Operation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/Twine.h"
#include <algorithm>
#include <limits>

namespace llvm::sim {

// Parameters of these types come last, and stand for no operand.
struct LaneId {
  unsigned Value;
};
struct IEEEMode {
  bool Value;
};
struct Variant {
  uint32_t Value;
};

/// A result with a flag.
template <typename T> struct Flagged {
  T Value;
  bool Flag;
};

/// An integer result before it is cut to \p T, which wraps, or saturates under
/// the clamp modifier. The flag tells that it did not fit.
template <typename T> struct Exact {
  using Wide = std::conditional_t<sizeof(T) == 8, __int128_t, int64_t>;
  Exact(Wide Value) : Value(Value), Flag(Value != T(Value)) {}
  Exact(Wide Value, bool Flag) : Value(Value), Flag(Flag) {}
  Wide Value;
  bool Flag;
};

template <typename To, typename From> To saturate(From X) {
  return std::clamp<From>(X, std::numeric_limits<To>::min(),
                          std::numeric_limits<To>::max());
}

namespace lanes {

template <typename T> inline constexpr ValueType TypeOf = ValueType::None;
template <> inline constexpr ValueType TypeOf<bool> = ValueType::Flag;
template <> inline constexpr ValueType TypeOf<uint16_t> = ValueType::U16;
template <> inline constexpr ValueType TypeOf<int16_t> = ValueType::I16;
template <> inline constexpr ValueType TypeOf<uint32_t> = ValueType::U32;
template <> inline constexpr ValueType TypeOf<int32_t> = ValueType::I32;
template <> inline constexpr ValueType TypeOf<uint64_t> = ValueType::U64;
template <> inline constexpr ValueType TypeOf<int64_t> = ValueType::I64;
template <> inline constexpr ValueType TypeOf<Half> = ValueType::F16;
template <> inline constexpr ValueType TypeOf<float> = ValueType::F32;
template <> inline constexpr ValueType TypeOf<double> = ValueType::F64;
template <typename T> inline constexpr ValueType TypeOf<Flagged<T>> = TypeOf<T>;
template <typename T> inline constexpr ValueType TypeOf<Exact<T>> = TypeOf<T>;

template <typename T, size_t Index> T load(const LaneInputs &In, size_t Lane) {
  if constexpr (std::is_same_v<T, LaneId>) {
    return {unsigned(Lane)};
  } else if constexpr (std::is_same_v<T, IEEEMode>) {
    return {In.IEEE};
  } else if constexpr (std::is_same_v<T, Variant>) {
    return {In.Variant};
  } else {
    const uint32_t *Row = In.Sources[Index];
    uint64_t Bits = Row[Lane];
    if constexpr (sizeof(T) == 8 && !std::is_same_v<T, Half>)
      Bits |= uint64_t(Row[MaxLanes + Lane]) << 32;
    if constexpr (std::is_integral_v<T>)
      return T(Bits);
    else
      return fromBits<T>(Bits);
  }
}

template <typename T> void store(LaneOutputs &Out, size_t Lane, T X, bool) {
  if constexpr (std::is_same_v<T, bool>) {
    Out.Flags[Lane] = X;
  } else if constexpr (std::is_integral_v<T>) {
    Out.Values[Lane] = std::make_unsigned_t<T>(X);
    if constexpr (sizeof(T) == 8)
      Out.Values[MaxLanes + Lane] = uint64_t(X) >> 32;
  } else {
    store(Out, Lane, toBits(X), false);
  }
}

template <typename T>
void store(LaneOutputs &Out, size_t Lane, Flagged<T> X, bool) {
  store(Out, Lane, X.Value, false);
  Out.Flags[Lane] = X.Flag;
}

template <typename T>
void store(LaneOutputs &Out, size_t Lane, Exact<T> X, bool Saturate) {
  store(Out, Lane, Saturate ? saturate<T>(X.Value) : T(X.Value), false);
  Out.Flags[Lane] = X.Flag;
}

template <typename R, typename... Params> struct Signature {
  template <typename Fn, size_t... Index>
  [[gnu::always_inline]] static void run(Fn Body, const LaneInputs In,
                                         LaneOutputs &__restrict Out,
                                         std::index_sequence<Index...>) {
    for (size_t Lane = 0; Lane != In.NumLanes; ++Lane)
      store(Out, Lane, Body(load<Params, Index>(In, Lane)...), In.Saturate);
  }

  template <typename Fn>
  [[gnu::always_inline]] static void run(Fn Body, const LaneInputs &In,
                                         LaneOutputs &Out) {
    run(Body, In, Out, std::index_sequence_for<Params...>());
  }

  static Operation describe(void (*Compute)(const LaneInputs &,
                                            LaneOutputs &)) {
    Operation Op;
    Op.Compute = Compute;
    if (TypeOf<R> == ValueType::Flag)
      Op.Properties = Operation::WritesFlag;
    else
      Op.Result = TypeOf<R>;
    for (ValueType Type : {TypeOf<Params>...})
      if (Type != ValueType::None)
        Op.Sources[Op.NumSources++] = Type;
    return Op;
  }
};

template <typename R, typename... Params>
Signature<R, Params...> signatureOf(R (*)(Params...));

} // namespace lanes

/// The operation that applies the function \p Body to each lane.
template <auto Body> Operation lanewise() {
  using Signature = decltype(lanes::signatureOf(Body));
  return Signature::describe([](const LaneInputs &In, LaneOutputs &Out) {
    Signature::run(Body, In, Out);
  });
}

/// The same for a lambda without captures.
template <typename Fn> Operation lanewise(Fn Lambda) {
  using Signature = decltype(lanes::signatureOf(+Lambda));
  static const Fn Body = Lambda;
  return Signature::describe([](const LaneInputs &In, LaneOutputs &Out) {
    Signature::run(Body, In, Out);
  });
}

class OperationTable {
public:
  /// Defines each of the space-separated \p Names, with any '#' in them
  /// replaced by the current suffix.
  void add(const Twine &Names, Operation Op, unsigned Properties = 0,
           uint32_t Variant = 0);

  template <typename Fn>
  void add(const Twine &Names, Fn Lambda, unsigned Properties = 0) {
    add(Names, lanewise(Lambda), Properties);
  }

  template <auto Body> void add(const Twine &Names, unsigned Properties = 0) {
    add(Names, lanewise<Body>(), Properties);
  }

  void setSuffix(StringRef NewSuffix) { Suffix = NewSuffix; }

  const Operation *find(StringRef Name) const;

private:
  StringMap<Operation> Operations;
  StringRef Suffix;
};

void addBitOperations(OperationTable &Table);
void addComparisons(OperationTable &Table);
void addConversions(OperationTable &Table);
void addDivisionSteps(OperationTable &Table);
void addDotProducts(OperationTable &Table);
void addFloat8Operations(OperationTable &Table);
void addFloatOperations(OperationTable &Table);
void addIntegerOperations(OperationTable &Table);

} // namespace llvm::sim

#endif // AMDGPU_SIM_OPERATIONTABLE_H
