//===- amdgpu-sim.cpp - Runs AMDGPU kernels without a GPU -----------------===//

#include "ArgumentList.h"
#include "Simulator.h"
#include "Statistics.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
enum class SOffset : uint8_t { Checked, Unchecked };

struct CommandLine {
  cl::OptionCategory Category{"Simulator options"};
  cl::cat Ours{Category};
  cl::opt<std::string> File{cl::Positional, cl::Required,
                            cl::desc("FILE.hsaco"), Ours};
  cl::list<std::string> Arguments{cl::Positional, cl::desc("ARG"), Ours};
  cl::list<std::string> Kernels{
      "kernel", cl::value_desc("NAME"), Ours,
      cl::desc("A kernel to run; several run in order on the same arguments")};
  cl::opt<std::string> Grid{"grid", cl::value_desc("X[,Y,Z]"), Ours,
                            cl::desc("Work-items in the whole grid")};
  cl::opt<std::string> Block{"block", cl::value_desc("X[,Y,Z]"), Ours,
                             cl::desc("Work-items in a workgroup")};
  cl::opt<std::string> GlobalOffset{"global-offset", cl::value_desc("X[,Y,Z]"),
                                    cl::init("0"), Ours,
                                    cl::desc("OpenCL's global work offset")};
  cl::opt<unsigned> DynamicLDS{
      "dynamic-lds", cl::value_desc("BYTES"), Ours,
      cl::desc("LDS beyond the kernel's own, for HIP's extern __shared__")};
  cl::opt<unsigned> Stack{
      "stack-size", cl::value_desc("BYTES"),
      cl::init(LaunchShape().DynamicStackSize), Ours,
      cl::desc("Stack for each lane of a kernel whose need is not known")};
  cl::opt<uint64_t> MaxInstructions{
      "max-instructions", cl::value_desc("N"),
      cl::init(SimulatorOptions().MaxInstructions), Ours,
      cl::desc("Stop a workgroup that executes more instructions than this")};
  cl::opt<SOffset> SOffsetReading{
      "soffset", cl::init(SOffset::Checked), Ours,
      cl::desc("Whether a raw buffer's bounds check counts soffset"),
      cl::values(clEnumValN(SOffset::Checked, "checked", "it does (default)"),
                 clEnumValN(SOffset::Unchecked, "unchecked", "it does not"))};
  cl::opt<std::string> Stats{"stats", cl::value_desc("FILE.json"), Ours,
                             cl::desc("Write instruction counts to a file")};
  cl::opt<bool> Trace{
      "trace", Ours,
      cl::desc("Show each instruction and its results on stderr")};
  cl::opt<bool> Hex{"hex", Ours, cl::desc("Print the bits of each element")};
};
} // namespace

static constexpr char Tool[] = "amdgpu-sim";
static constexpr char Overview[] =
    R"(Runs kernels for gfx942, gfx1100 and gfx1201 without a GPU.

  Give one ARG for each of the kernel's parameters:
    i32=7  f32=0.5  f32=1,2,3,4    a value, a vector or a structure
    u32[]=1,2,3  u8[]=@FILE        a buffer with these contents
    f32[256]                       a buffer of zeros
    local[1024]  null              bytes of LDS; a null pointer
  Types: i8 to i64, u8 to u64, f16, f32, f64. Each buffer is printed at the end.
)";

/// Returns how many dimensions \p Option gives.
static Expected<unsigned> parseSizes(const cl::opt<std::string> &Option,
                                     Dim3 &Sizes) {
  if (Option.empty())
    return createStringError("--" + Option.ArgStr + " X[,Y,Z] is required");
  SmallVector<StringRef, 3> Parts;
  StringRef(Option).split(Parts, ',');
  for (auto [Index, Part] : enumerate(Parts))
    if (Index == Sizes.size() || Part.getAsInteger(10, Sizes[Index]))
      return createStringError("--" + Option.ArgStr +
                               " takes one to three 32-bit "
                               "numbers, not '" +
                               Option + "'");
  return Parts.size();
}

static Expected<LaunchShape> parseShape(const CommandLine &Options) {
  LaunchShape Shape;
  Shape.DynamicLDSSize = Options.DynamicLDS;
  Shape.DynamicStackSize = Options.Stack;
  for (auto [Option, Sizes] : {std::pair(&Options.Grid, &Shape.Grid),
                               {&Options.Block, &Shape.Block},
                               {&Options.GlobalOffset, &Shape.GlobalOffset}}) {
    Expected<unsigned> Dimensions = parseSizes(*Option, *Sizes);
    if (!Dimensions)
      return Dimensions.takeError();
    Shape.Dimensions = std::max(Shape.Dimensions, *Dimensions);
  }
  return Shape;
}

static Expected<std::vector<const Kernel *>>
chooseKernels(const CodeObject &Object, ArrayRef<std::string> Names) {
  if (Names.empty() && Object.kernels().size() != 1)
    return createStringError("the file has several kernels; choose with "
                             "--kernel: " +
                             Object.kernelNames());
  std::vector<const Kernel *> Kernels;
  if (Names.empty())
    Kernels.push_back(&Object.kernels().front());
  for (const std::string &Name : Names) {
    Expected<const Kernel &> K = Object.findKernel(Name);
    if (!K)
      return K.takeError();
    Kernels.push_back(&*K);
  }
  return Kernels;
}

static void warnOfPartialWorkgroups(const Kernel &K, const LaunchShape &Shape) {
  auto IsPartial = [&](unsigned D) { return Shape.Grid[D] % Shape.Block[D]; };
  if (K.NeedsUniformWorkgroups &&
      (IsPartial(0) || IsPartial(1) || IsPartial(2)))
    WithColor::warning(errs(), Tool)
        << "kernel '" << K.Name
        << "' was compiled for grids that are a multiple "
        << "of the block, so the sizes that it reads may be wrong\n";
}

static Error run(const CommandLine &Options) {
  auto File = MemoryBuffer::getFile(Options.File);
  if (!File)
    return createFileError(Options.File, File.getError());
  Memory Mem;
  Expected<CodeObject> Object = CodeObject::load(**File, Mem);
  if (!Object)
    return createFileError(Options.File, Object.takeError());
  auto Kernels = chooseKernels(*Object, Options.Kernels);
  if (!Kernels)
    return Kernels.takeError();
  Expected<LaunchShape> Shape = parseShape(Options);
  if (!Shape)
    return Shape.takeError();
  ArgumentList Arguments(Mem);
  for (const std::string &Text : Options.Arguments)
    if (Error E = Arguments.add(Text))
      return E;

  if (Options.Trace)
    errs().SetBuffered();
  Simulator Sim(*Object, Mem,
                {Options.MaxInstructions,
                 Options.SOffsetReading == SOffset::Checked,
                 Options.Trace ? &errs() : nullptr});
  std::vector<KernelStatistics> Statistics;
  for (const Kernel *K : *Kernels) {
    if (Error E = Sim.run(*K, *Shape, Arguments.arguments())
                      .moveInto(Statistics.emplace_back()))
      return E;
    warnOfPartialWorkgroups(*K, *Shape);
  }
  errs().flush();
  Arguments.printBuffers(outs(), Options.Hex);
  if (Options.Stats.empty())
    return Error::success();
  return writeToOutput(Options.Stats, [&](raw_ostream &OS) {
    writeStatistics(OS, Statistics);
    return Error::success();
  });
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  // LLVM's libraries have a --stats of their own.
  if (cl::Option *Theirs = cl::getRegisteredOptions().lookup("stats"))
    Theirs->removeArgument();
  CommandLine Options;
  cl::HideUnrelatedOptions(Options.Category);
  cl::ParseCommandLineOptions(Argc, Argv, Overview);
  if (Error E = run(Options)) {
    WithColor::error(errs(), Tool) << toString(std::move(E)) << '\n';
    return 1;
  }
  return 0;
}
