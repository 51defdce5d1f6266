//===- OperationTable.cpp - Defines operations by C++ functions -----------===//

#include "OperationTable.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::sim;

void OperationTable::add(const Twine &Names, Operation Op, unsigned Properties,
                         uint32_t Variant) {
  Op.Properties |= Properties;
  Op.Variant = Variant;
  if (Properties & Operation::Reversed)
    std::swap(Op.Sources[0], Op.Sources[1]);
  SmallString<128> Storage;
  for (StringRef Pattern : split(Names.toStringRef(Storage), ' ')) {
    auto [Before, After] = Pattern.split('#');
    SmallString<32> Name({Before, Pattern.contains('#') ? Suffix : "", After});
    Operations[Name] = Op;
  }
}

const Operation *OperationTable::find(StringRef Name) const {
  auto It = Operations.find(Name);
  return It == Operations.end() ? nullptr : &It->second;
}

const Operation *sim::findOperation(StringRef Mnemonic) {
  static const OperationTable Table = [] {
    OperationTable Table;
    addBitOperations(Table);
    addComparisons(Table);
    addConversions(Table);
    addDivisionSteps(Table);
    addDotProducts(Table);
    addFloat8Operations(Table);
    addFloatOperations(Table);
    addIntegerOperations(Table);
    return Table;
  }();
  return Table.find(Mnemonic);
}
