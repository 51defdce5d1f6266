//===- Operations.h - The results that LLVM specifies ---------------------===//

#ifndef FUNCTION_VALUES_OPERATIONS_H
#define FUNCTION_VALUES_OPERATIONS_H

#include "llvm/IR/Instruction.h"
#include "llvm/IR/Intrinsics.h"

namespace llvm::values {

bool isExactIntrinsic(Intrinsic::ID ID);

/// The result of an instruction that uses neither memory nor pointers, in a
/// workgroup of one work-item. A call's operands leave out the callee.
Constant *evaluate(const Instruction &I, ArrayRef<Constant *> Operands);

} // namespace llvm::values

#endif // FUNCTION_VALUES_OPERATIONS_H
