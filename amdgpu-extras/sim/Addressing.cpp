//===- Addressing.cpp - Where each lane's access goes ---------------------===//

#include "Addressing.h"
#include "Disassembler.h"

using namespace llvm;
using namespace llvm::sim;

/// The rows of an address operand, or zeros if it is absent.
static const uint32_t *rowsOrZeros(Wave &W, const Operand &Op) {
  static constexpr LaneValues Zeros = {};
  return Op.isVector() ? W.readRows(Op) : Zeros.data();
}

int64_t sim::immediateOffset(const MachineInstruction &MI) {
  int64_t Offset = MI.imm(OpName::offset);
  if (!MI.is(SIInstrFlags::FLAT))
    return Offset;
  if (MI.Gen == Generation::GFX12)
    return SignExtend64<24>(Offset);
  return MI.mnemonic().starts_with("flat_") ? Offset & 0xfff
                                            : SignExtend64<13>(Offset);
}

BufferDescriptor sim::readDescriptor(Wave &W, const Operand &Registers) {
  std::array<uint32_t, 4> Words;
  for (unsigned I = 0; I != Words.size(); ++I)
    Words[I] = W.read(Registers.part(I * 32, 32));
  return {W.Gen, Words};
}

static Addressing addressLDS(const MachineInstruction &MI,
                             const MemoryMnemonic &Access) {
  Operand Base = MI.operand(OpName::addr);
  std::array<int64_t, 2> Offsets = {immediateOffset(MI)};
  if (Access.PairStride)
    Offsets = {MI.imm(OpName::offset0) * Access.PairStride,
               MI.imm(OpName::offset1) * Access.PairStride};
  return {Access.PairStride ? 2U : 1U, Access.Size,
          [=, AddsLane = Access.AddsLane](Wave &W, unsigned Piece,
                                          LaneLocations &Out) {
            const uint32_t *Bases = rowsOrZeros(W, Base);
            forEachLane(W.exec(), [&](unsigned Lane) {
              uint32_t Start =
                  AddsLane ? uint16_t(W.Scalars[M0]) + Lane * 4 : Bases[Lane];
              Out[Lane] = {Space::LDS, Lo_32(Start + Offsets[Piece])};
            });
          }};
}

static Addressing addressScratch(const MachineInstruction &MI,
                                 const MemoryMnemonic &Access) {
  Operand Uniform = MI.operand(OpName::saddr),
          PerLane = MI.operand(OpName::vaddr);
  int64_t Offset = immediateOffset(MI);
  return {1, Access.Size, [=](Wave &W, unsigned, LaneLocations &Out) {
            uint64_t Base = W.read(Uniform) + Offset;
            const uint32_t *Rows = rowsOrZeros(W, PerLane);
            forEachLane(W.exec(), [&](unsigned Lane) {
              Out[Lane] = {Space::Scratch, Lo_32(Base + Rows[Lane])};
            });
          }};
}

/// The aperture is chosen before the immediate offset is added.
static Location flatLocation(uint64_t Base, int64_t Offset) {
  if (Hi_32(Base) == SharedAperture)
    return {Space::LDS, Lo_32(Base + Offset)};
  if (Hi_32(Base) == PrivateAperture)
    return {Space::Scratch, Lo_32(Base + Offset)};
  return {Space::Global, Base + Offset};
}

static Addressing addressFlatOrGlobal(const MachineInstruction &MI,
                                      const MemoryMnemonic &Access) {
  Operand Uniform = MI.operand(OpName::saddr, 64);
  Operand PerLane = MI.operand(OpName::vaddr, Uniform ? 32 : 64);
  int64_t Offset = immediateOffset(MI);
  bool IsFlat = MI.mnemonic().starts_with("flat_");
  unsigned LaneStride = Access.AddsLane ? 4 : 0;
  return {1, Access.Size, [=](Wave &W, unsigned, LaneLocations &Out) {
            uint64_t Base = W.read(Uniform);
            const uint32_t *Rows = rowsOrZeros(W, PerLane);
            forEachLane(W.exec(), [&](unsigned Lane) {
              uint64_t Address =
                  Uniform ? Base + Rows[Lane] + uint64_t(Lane) * LaneStride
                          : Make_64(Rows[MaxLanes + Lane], Rows[Lane]);
              Out[Lane] = IsFlat ? flatLocation(Address, Offset)
                                 : Location{Space::Global, Address + Offset};
            });
          }};
}

BufferOperands::BufferOperands(const MachineInstruction &MI)
    : Resource(MI.operand(OpName::srsrc)), SOffset(MI.operand(OpName::soffset)),
      Immediate(immediateOffset(MI)) {
  bool HasBoth = MI.opcodeName().contains("_BOTHEN");
  Operand VAddr = MI.operand(OpName::vaddr);
  if (HasBoth || MI.opcodeName().contains("_IDXEN"))
    Index = VAddr;
  if (HasBoth || MI.opcodeName().contains("_OFFEN"))
    Offset = VAddr.part(HasBoth ? 32 : 0, 32);
}

void BufferOperands::locate(Wave &W, unsigned Start, unsigned Size,
                            LaneLocations &Out) const {
  BufferDescriptor Buffer = descriptor(W);
  const uint32_t *Indices = rowsOrZeros(W, Index);
  const uint32_t *Offsets = rowsOrZeros(W, Offset);
  BufferAccess Access;
  Access.SOffset = W.read(SOffset);
  Access.Size = Size;
  forEachLane(W.exec(), [&](unsigned Lane) {
    Access.Lane = Lane;
    Access.Offset = uint64_t(Offsets[Lane] + Immediate) + Start;
    if (Index)
      Access.Index = Indices[Lane];
    std::optional<uint64_t> Address = Buffer.address(Access, W.ChecksSOffset);
    Out[Lane] = {Address ? Space::Global : Space::OutOfBounds,
                 Address.value_or(0)};
  });
}

static Addressing addressBuffer(const MachineInstruction &MI,
                                const MemoryMnemonic &Access) {
  unsigned Size = Access.AtomicOp ? Access.Size : std::min(Access.Size, 4U);
  return {Access.Size / Size, Size,
          [Size, Operands = BufferOperands(MI)](Wave &W, unsigned Piece,
                                                LaneLocations &Out) {
            Operands.locate(W, Piece * Size, Size, Out);
          }};
}

Addressing sim::decodeAddressing(const MachineInstruction &MI,
                                 const MemoryMnemonic &Access) {
  if (MI.is(SIInstrFlags::DS))
    return addressLDS(MI, Access);
  if (MI.is(SIInstrFlags::MUBUF))
    return addressBuffer(MI, Access);
  if (MI.mnemonic().starts_with("scratch_"))
    return addressScratch(MI, Access);
  return addressFlatOrGlobal(MI, Access);
}
