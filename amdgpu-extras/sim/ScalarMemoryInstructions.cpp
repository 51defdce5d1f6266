//===- ScalarMemoryInstructions.cpp - Scalar loads ------------------------===//

#include "Addressing.h"
#include "Disassembler.h"
#include "Instruction.h"

using namespace llvm;
using namespace llvm::sim;

using Dwords = std::array<uint32_t, MaxOperandDwords>;

static void loadFromBuffer(Wave &W, const Operand &Resource, uint64_t Offset,
                           unsigned Size, Dwords &Data) {
  BufferDescriptor Buffer = readDescriptor(W, Resource);
  unsigned Unit = std::min(Size, 4U);
  for (unsigned Done = 0; Done != Size; Done += Unit)
    if (auto Address = Buffer.scalarAddress(Offset + Done, Unit))
      readMemory(W, {Space::Global, *Address}, &Data[Done / 4], Unit,
                 std::nullopt);
}

Action sim::decodeScalarMemory(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  if (!MI.is(SIInstrFlags::SMRD) || !Name.consume_front("s_"))
    return nullptr;
  bool IsBuffer = Name.consume_front("buffer_");
  std::optional<MemoryMnemonic> Parsed = MemoryMnemonic::parse(Name);
  if (!Parsed || Parsed->Kind != MemoryMnemonic::Load)
    return nullptr;

  Operand Dst = MI.operand(OpName::sdst, std::max(Parsed->Size, 4U) * 8);
  Operand Base = MI.operand(OpName::sbase, 64);
  Operand SOffset = MI.operand(OpName::soffset);
  int64_t Immediate = immediateOffset(MI);
  return [=, Access = *Parsed](Wave &W) {
    Dwords Data = {};
    uint64_t Offset = W.read(SOffset) + Immediate;
    if (!IsBuffer) {
      // The hardware ignores the low bits of a misaligned address.
      uint64_t Address =
          alignDown(W.read(Base) + Offset, std::min(Access.Size, 4U));
      readMemory(W, {Space::Global, Address}, Data.data(), Access.Size,
                 std::nullopt);
    } else if (Immediate < 0) {
      W.fail("a scalar buffer load has a negative immediate offset");
    } else {
      loadFromBuffer(W, Base, Offset, Access.Size, Data);
    }
    Data[0] = Access.extend(Data[0]);
    W.issue(Queue::ScalarMemory, Dst);
    if (Dst.Kind == Operand::Scalar)
      std::copy_n(Data.begin(), Dst.dwords(), &W.Scalars[Dst.Reg]);
  };
}
