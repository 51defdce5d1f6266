//===- function-values.cpp - Checks compiled kernels against their IR -----===//

#include "Interpreter.h"
#include "Kernels.h"
#include "Simulator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::values;

static cl::opt<std::string> Source(cl::Positional, cl::Required,
                                   cl::desc("FILE.ll"));
static cl::opt<std::string> Compiled(cl::Positional, cl::desc("[FILE.hsaco]"));
static cl::list<std::string> Functions("function", cl::value_desc("NAME"),
                                       cl::desc("Take only these functions"));
static cl::opt<unsigned> Seed("seed", cl::desc("Chooses the inputs"));
static cl::opt<bool> Mutate("mutate",
                            cl::desc("Change each function a little"));
static cl::opt<unsigned> Count("inputs", cl::init(48),
                               cl::desc("Runs of each kernel"));

static constexpr char Overview[] =
    R"(With FILE.ll alone, prints its functions as kernels. With those kernels and
  their code object, prints a line for each: its name, a tab, and then "ok",
  "undefined" if no input has a known result, or what is wrong.
)";

static std::vector<Case> findCases(const Function &Kernel) {
  Inputs Values(Kernel, Seed);
  std::vector<Case> Cases;
  for (unsigned Try = 0; Try != 3 * Count && Cases.size() != Count; ++Try)
    if (std::optional<Case> Found = interpret(Kernel, Values))
      Cases.push_back(std::move(*Found));
  return Cases;
}

static bool hasKnownResult(const Case &C) {
  return !C.NaNs.empty() ||
         any_of(C.Written, [](auto &Byte) { return Byte.second.has_value(); });
}

static std::string hexWord(ArrayRef<uint8_t> Region, uint64_t Offset) {
  return formatv("{0:x8}", support::endian::read32le(&Region[Offset]));
}

/// \p Wanted starts as the region before the run.
static Error compare(const Case &C, MutableArrayRef<uint8_t> Wanted,
                     ArrayRef<uint8_t> Found) {
  for (auto [Offset, Byte] : C.Written)
    Wanted[Offset] = Byte.value_or(Found[Offset]);
  for (auto [Offset, Format] : C.NaNs) {
    APInt Bits(APFloat::getSizeInBits(*Format), 0);
    LoadIntFromMemory(Bits, &Found[Offset], Bits.getBitWidth() / 8);
    if (!APFloat(*Format, Bits).isNaN())
      StoreIntToMemory(APFloat::getQNaN(*Format).bitcastToAPInt(),
                       &Wanted[Offset], Bits.getBitWidth() / 8);
  }
  if (Found.equals(Wanted))
    return Error::success();
  uint64_t Word = alignDown(mismatch(Found, Wanted).first - Found.begin(), 4);
  return createStringError(
      formatv("wrong value at {0}: {1} for {2}, after reading {3}", Word,
              hexWord(Found, Word), hexWord(Wanted, Word),
              make_pointee_range(C.Drawn)));
}

static Error check(const sim::Kernel &Kernel, ArrayRef<Case> Cases,
                   sim::Simulator &Device, sim::Memory &Memory) {
  std::vector<uint8_t> Before(Cases.size() * RegionBytes, 0xa5);
  for (auto [Number, C] : enumerate(Cases))
    for (auto [Offset, Byte] : C.Read)
      Before[Number * RegionBytes + Offset] = Byte;
  uint64_t Buffer = cantFail(
      Memory.allocate("regions", Before, sim::Memory::Access::ReadWrite));
  sim::LaunchShape Shape;
  Shape.Grid[0] = Cases.size();
  Shape.DynamicStackSize = 0;
  sim::KernelArgument Argument{sim::KernelArgument::Buffer, {}, Buffer};
  Error Fault = Device.run(Kernel, Shape, Argument).takeError();
  std::vector<uint8_t> After = std::move(Memory.nearest(Buffer)->Bytes);
  Memory.release(Buffer);
  for (size_t Number = 0; !Fault && Number != Cases.size(); ++Number)
    Fault = compare(
        Cases[Number],
        MutableArrayRef(Before).slice(Number * RegionBytes, RegionBytes),
        ArrayRef(After).slice(Number * RegionBytes, RegionBytes));
  return Fault;
}

static void checkAll(const Module &M, ExitOnError &Exit) {
  auto File = Exit(errorOrToExpected(MemoryBuffer::getFile(Compiled)));
  sim::Memory Memory;
  sim::CodeObject Object = Exit(sim::CodeObject::load(*File, Memory));
  sim::Simulator Device(Object, Memory, {/*MaxInstructions=*/5'000'000});
  for (const sim::Kernel &Kernel : Object.kernels()) {
    const Function *F = M.getFunction(Kernel.Name);
    if (!F)
      Exit(createStringError(Source + " has no kernel " + Kernel.Name));
    std::vector<Case> Cases = findCases(*F);
    std::string Verdict = "undefined";
    if (any_of(Cases, hasKnownResult)) {
      Error Fault = check(Kernel, Cases, Device, Memory);
      Verdict = Fault ? toString(std::move(Fault)) : "ok";
    }
    replace(Verdict, '\n', ' ');
    outs() << Kernel.Name << '\t' << Verdict << '\n';
  }
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(Argc, Argv, Overview);
  ExitOnError Exit("function-values: ");
  LLVMContext Context;
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseIRFile(Source, Diagnostic, Context);
  if (!M)
    Diagnostic.print(Argv[0], errs());
  if (!M || verifyModule(*M, &errs()))
    return 1;
  if (!Compiled.empty()) {
    checkAll(*M, Exit);
    return 0;
  }
  makeKernels(*M, Seed, Mutate, [](StringRef Name) {
    // The assembler and the report cannot take every name.
    return !Name.empty() && all_of(Name, [](char C) {
      return isAlnum(C) || C == '_' || C == '.';
    }) && (Functions.empty() || is_contained(Functions, Name));
  });
  outs() << *M;
  return 0;
}
