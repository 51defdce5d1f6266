//===- Comparisons.cpp - Comparisons and float classes --------------------===//

#include "OperationTable.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
/// A condition is the set of relations under which it holds.
enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };
} // namespace

template <typename T> static bool compare(T A, T B, Variant Condition) {
  unsigned Relation =
      (A < B ? Less : 0) | (A == B ? Equal : 0) | (A > B ? Greater : 0);
  return (Relation ? Relation : unsigned(Unordered)) & Condition.Value;
}

/// The mask's bits: signaling NaN, quiet NaN, then the classes from negative
/// infinity up to positive infinity.
template <typename T, typename Mask> static bool isInClass(T X, Mask Classes) {
  if (isNaN(X))
    return Classes & (isSignaling(X) ? 1 : 2);
  unsigned Magnitude = 2;
  if (isInfinite(X))
    Magnitude = 3;
  else if (biasedExponent(X) == 0)
    Magnitude = X != 0;
  return (Classes >> (isNegative(X) ? 5 - Magnitude : 6 + Magnitude)) & 1;
}

/// \p Conditions are in the order of their sets of relations.
static void addConditions(OperationTable &Table, const Operation &Compare,
                          std::initializer_list<StringRef> Conditions) {
  uint32_t Relations = 0;
  for (StringRef Name : Conditions)
    Table.add("v_cmp_" + Name + "_# s_cmp_" + Name + "_#", Compare, 0,
              Relations++);
}

template <typename T>
static void addInteger(OperationTable &Table, StringRef Suffix) {
  Operation Compare = lanewise<compare<T>>();
  Table.setSuffix(Suffix);
  addConditions(Table, Compare, {"f", "lt", "eq", "le", "gt", "ne", "ge", "t"});
  Table.add("s_cmp_lg_#", Compare, 0, Less | Greater);
}

template <typename T, typename Mask>
static void addFloat(OperationTable &Table, StringRef Suffix) {
  Operation Compare = lanewise<compare<T>>();
  Table.setSuffix(Suffix);
  addConditions(Table, Compare,
                {"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge",
                 "nlg", "ngt", "nle", "neq", "nlt", "t"});
  Table.add("v_cmp_tru_#", Compare, 0, Less | Equal | Greater | Unordered);
  Table.add<isInClass<T, Mask>>("v_cmp_class_#",
                                Operation::KeepsDenormalInputs);
}

void sim::addComparisons(OperationTable &Table) {
  addInteger<uint16_t>(Table, "u16");
  addInteger<int16_t>(Table, "i16");
  addInteger<uint32_t>(Table, "u32");
  addInteger<int32_t>(Table, "i32");
  addInteger<uint64_t>(Table, "u64");
  addInteger<int64_t>(Table, "i64");
  addFloat<Half, uint16_t>(Table, "f16");
  addFloat<float, uint32_t>(Table, "f32");
  addFloat<double, uint32_t>(Table, "f64");
}
