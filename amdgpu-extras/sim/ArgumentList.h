//===- ArgumentList.h - Kernel arguments from the command line ------------===//

#ifndef AMDGPU_SIM_ARGUMENTLIST_H
#define AMDGPU_SIM_ARGUMENTLIST_H

#include "ElementType.h"
#include "Launch.h"

namespace llvm::sim {

class ArgumentList {
public:
  explicit ArgumentList(Memory &Mem) : Mem(Mem) {}

  /// Appends "i32=7", "u32[]=1,2,3", "f32[256]", "u8[]=@FILE", "local[64]" or
  /// "null".
  Error add(StringRef Text);

  ArrayRef<KernelArgument> arguments() const { return Arguments; }

  /// Prints each buffer on one line, as numbers or as their bits.
  void printBuffers(raw_ostream &OS, bool AsHex) const;

private:
  Expected<KernelArgument> parse(StringRef Text);

  struct Buffer {
    size_t Index;
    ElementType Type;
  };

  Memory &Mem;
  std::vector<KernelArgument> Arguments;
  std::vector<Buffer> Buffers;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_ARGUMENTLIST_H
