//===- Kernel.h - A kernel's metadata -------------------------------------===//

#ifndef AMDGPU_SIM_KERNEL_H
#define AMDGPU_SIM_KERNEL_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"
#include "llvm/Support/Error.h"
#include <array>
#include <optional>
#include <string>
#include <vector>

namespace llvm::sim {

using Dim3 = std::array<uint32_t, 3>;

struct Parameter {
  /// The metadata's value kind: by_value, global_buffer, hidden_grid_dims...
  std::string Kind;
  uint32_t Offset = 0;
  uint32_t Size = 0;
  uint32_t PointeeAlignment = 1;

  bool isHidden() const { return StringRef(Kind).starts_with("hidden_"); }
};

struct Kernel {
  std::string Name;
  std::string DescriptorSymbol;
  std::vector<Parameter> Parameters;
  uint32_t KernargSize = 0;
  uint32_t MaxWorkgroupSize = 0;
  std::optional<Dim3> RequiredWorkgroupSize;
  bool NeedsUniformWorkgroups = false;

  // The loader fills these in from the descriptor's symbol.
  amdhsa::kernel_descriptor_t Descriptor = {};
  uint64_t DescriptorAddress = 0;

  unsigned waveSize() const {
    return Descriptor.kernel_code_properties &
                   amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32
               ? 32
               : 64;
  }
};

/// Reads the kernels that a MsgPack metadata note lists.
Expected<std::vector<Kernel>> parseKernelMetadata(StringRef Note);

} // namespace llvm::sim

#endif // AMDGPU_SIM_KERNEL_H
