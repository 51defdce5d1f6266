//===- Statistics.cpp - Writes instruction counts as JSON -----------------===//

#include "Statistics.h"
#include "llvm/Support/JSON.h"
#include <numeric>

using namespace llvm;
using namespace llvm::sim;

static constexpr std::array<StringLiteral, NumInstructionClasses> ClassNames = {
    "salu",    "valu",   "branch", "smem",    "global", "flat",
    "scratch", "buffer", "lds",    "control", "wait"};

static void writeKernel(json::OStream &JSON, const KernelStatistics &Kernel) {
  const auto &Counts = Kernel.Executed;
  JSON.attribute("name", json::fixUTF8(Kernel.Name));
  JSON.attribute("instructions",
                 std::accumulate(Counts.begin(), Counts.end(), uint64_t(0)) -
                     Counts[unsigned(InstructionClass::Wait)]);
  JSON.attribute("waves", Kernel.Waves);
  JSON.attributeObject("classes", [&] {
    for (auto [Name, Count] : zip_equal(ClassNames, Counts))
      JSON.attribute(Name, Count);
  });
}

void sim::writeStatistics(raw_ostream &OS, ArrayRef<KernelStatistics> Kernels) {
  json::OStream JSON(OS, /*IndentSize=*/2);
  JSON.object([&] {
    JSON.attributeArray("kernels", [&] {
      for (const KernelStatistics &Kernel : Kernels)
        JSON.object([&] { writeKernel(JSON, Kernel); });
    });
  });
  OS << '\n';
}
