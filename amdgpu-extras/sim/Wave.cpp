//===- Wave.cpp - The state of one wave -----------------------------------===//

#include "Wave.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

Wave::Wave(Generation Gen, unsigned NumLanes, Memory &Mem, Workgroup &Group)
    : Gen(Gen), NumLanes(NumLanes), Mem(Mem), Group(Group),
      // Not zeroed, so that rows which the kernel lacks cost no memory.
      Vectors(new uint32_t[size_t(NumVectorRegisters + MaxOperandDwords) *
                           MaxLanes]) {}

void Wave::reset(unsigned VGPRs, unsigned AGPRs, uint32_t ScratchBytesPerLane) {
  constexpr size_t RowBytes = MaxLanes * sizeof(uint32_t);
  NumVGPRs = std::min(VGPRs, FirstAccRegister);
  NumAGPRs = std::min(AGPRs, NumVectorRegisters - FirstAccRegister);
  memset(row(0), UninitializedByte, NumVGPRs * RowBytes);
  memset(row(FirstAccRegister), UninitializedByte, NumAGPRs * RowBytes);
  memset(Scalars.data(), UninitializedByte, sizeof(Scalars));
  Scratch.assign(size_t(ScratchBytesPerLane) * NumLanes, UninitializedByte);
  Loads.waitForAll();
  Status = Running;
  Clock = AwaitedOpening = 0;
  SCC = IndexesVGPRs = false;
}

uint64_t Wave::readCondition(const Operand &Op) {
  switch (Op.Kind) {
  case Operand::SCC:
    return SCC;
  case Operand::VCCZ:
    return !read(Operand::scalar(VCC, NumLanes));
  case Operand::EXECZ:
    return !exec();
  case Operand::Vector:
    fail("a scalar operand is in the vector register " + registerName(Op));
    return 0;
  default:
    return 0;
  }
}

void Wave::checkSlowly(const Operand &Op, std::optional<Queue> OrderedAfter) {
  if (!isAllocated(Op)) {
    fail(registerName(Op) +
         " is beyond the registers that the kernel descriptor allocates");
    return;
  }
  auto Check = [&](Queue Q, StringRef Load) {
    if (Q != OrderedAfter && Loads.isPending(Q, Op))
      fail(registerName(Op) + " is used before its " + Load +
           " load has been waited for");
  };
  if (Op.isVector()) {
    Check(Queue::VectorMemory, "vector memory");
    Check(Queue::LDS, "LDS");
  } else {
    Check(Queue::ScalarMemory, "scalar");
  }
}

void Wave::issue(Queue Q, const Operand &Result) {
  if (Result.Kind == Operand::Scalar || Result.Kind == Operand::Vector) {
    // A load may overwrite an earlier one that is sure to finish first.
    checkSlowly(Result,
                Q == Queue::ScalarMemory ? std::nullopt : std::optional(Q));
    noteWrite(Result);
  }
  Loads.issue(Q, Result);
}

void Wave::fail(const Twine &Message, std::optional<unsigned> Lane) {
  if (Status != Faulted)
    FirstFault = {Message.str(), Lane};
  Status = Faulted;
}

std::string sim::registerName(const Operand &Op) {
  unsigned First = Op.Reg;
  StringRef Prefix = Op.isVector() ? "v" : "s";
  if (Op.isVector() && First >= FirstAccRegister) {
    Prefix = "a";
    First -= FirstAccRegister;
  } else if (!Op.isVector() && First == M0) {
    return "m0";
  } else if (!Op.isVector() && (First / 2 == VCC / 2 || First >= EXEC)) {
    StringRef Half = First % 2 ? "_hi" : "_lo";
    return ((First < EXEC ? "vcc" : "exec") + (Op.Bits > 32 ? "" : Half)).str();
  } else if (!Op.isVector() && First >= TTMP0) {
    Prefix = "ttmp";
    First -= TTMP0;
  }
  if (Op.dwords() == 1)
    return formatv("{0}{1}", Prefix, First);
  return formatv("{0}[{1}:{2}]", Prefix, First, First + Op.dwords() - 1);
}
