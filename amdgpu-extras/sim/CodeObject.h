//===- CodeObject.h - Loads a linked code object --------------------------===//

#ifndef AMDGPU_SIM_CODEOBJECT_H
#define AMDGPU_SIM_CODEOBJECT_H

#include "Kernel.h"
#include "Memory.h"
#include "Processor.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <memory>

namespace llvm::sim {

/// A code object that has been placed in device memory and relocated.
class CodeObject {
public:
  /// \p File must outlive the result.
  static Expected<CodeObject> load(MemoryBufferRef File, Memory &Mem);

  StringRef processor() const { return Processor; }
  Generation generation() const { return Gen; }
  ArrayRef<Kernel> kernels() const { return Kernels; }
  /// The kernels' names, for a message.
  std::string kernelNames() const;
  Expected<const Kernel &> findKernel(StringRef Name) const;

  /// The device address of the file's address 0.
  uint64_t base() const { return Base; }
  AddressRange codeRange() const { return CodeRange; }
  ArrayRef<uint8_t> code() const { return Code; }

  /// "function+0x10", or nothing.
  std::string symbolAt(uint64_t Address) const;
  /// "file:line:column", or nothing if there is no debug information.
  std::string sourceLineAt(uint64_t Address) const;

private:
  class Loader;

  struct Function {
    StringRef Name;
    uint64_t Address;
  };

  MemoryBufferRef File;
  StringRef Processor;
  Generation Gen = Generation::GFX9;
  uint64_t Base = 0;
  AddressRange CodeRange;
  ArrayRef<uint8_t> Code;
  std::vector<Kernel> Kernels;
  std::vector<Function> Functions;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_CODEOBJECT_H
