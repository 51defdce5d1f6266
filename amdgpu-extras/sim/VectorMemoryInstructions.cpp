//===- VectorMemoryInstructions.cpp - Loads, stores and atomics -----------===//
//
// Global, flat, scratch, buffer and LDS instructions differ only in their
// addressing and in the counters that they use.
//
//===----------------------------------------------------------------------===//

#include "ALUStep.h"
#include "Addressing.h"
#include "Disassembler.h"
#include "Instruction.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
class VectorAccess {
public:
  VectorAccess(const MachineInstruction &MI, const MemoryMnemonic &Access);
  void operator()(Wave &W) const;

private:
  using Dwords = std::array<uint32_t, 4>;

  void bindData(const MachineInstruction &MI);
  void issue(Wave &W, const LaneLocations &Locations) const;
  void load(Wave &W, unsigned Piece, unsigned Lane, Location At) const;
  void store(Wave &W, unsigned Piece, unsigned Lane, Location At) const;
  void update(Wave &W, unsigned Lane, Location At) const;
  void writeResult(Wave &W, unsigned Piece, unsigned Lane,
                   const Dwords &Value) const;

  unsigned pieceDwords() const { return divideCeil(Address.PieceSize, 4); }

  MemoryMnemonic Access;
  Addressing Address;
  Operand Result;
  /// The data of each piece of a store, or the operands of an atomic.
  SmallVector<Operand, Addressing::MaxPieces> Data;
  int64_t Immediate;
  bool IsLDS;
  bool IsFlat;
};
} // namespace

VectorAccess::VectorAccess(const MachineInstruction &MI,
                           const MemoryMnemonic &Access)
    : Access(Access), Address(decodeAddressing(MI, Access)),
      Immediate(immediateOffset(MI)), IsLDS(MI.is(SIInstrFlags::DS)),
      IsFlat(MI.mnemonic().starts_with("flat_")) {
  bindData(MI);
}

void VectorAccess::bindData(const MachineInstruction &MI) {
  unsigned PieceBits = Access.IsD16 ? 16 : pieceDwords() * 32;
  unsigned Start = Access.IsHigh ? 16 : 0;
  if (MI.hasResult() && !Access.LoadsToLDS)
    Result = MI.operand(MI.has(OpName::vdst) ? OpName::vdst : OpName::vdata)
                 .part(Start, PieceBits * Address.NumPieces);
  if (Access.Kind == MemoryMnemonic::Load)
    return;

  unsigned Count =
      Access.AtomicOp ? Access.AtomicOp->NumSources - 1 : Address.NumPieces;
  unsigned Bits = std::min(PieceBits, std::max(Address.PieceSize * 8, 16U));
  for (unsigned I = 0; I != Count; ++I)
    Data.push_back(
        IsLDS ? MI.operand(I ? OpName::data1 : OpName::data0).part(Start, Bits)
              : MI.operand(OpName::vdata).part(Start + I * PieceBits, Bits));
  if (Access.ComparesFirst)
    std::swap(Data[0], Data[1]);
}

/// A flat access counts in both queues, but its result comes only through those
/// that its lanes use.
void VectorAccess::issue(Wave &W, const LaneLocations &Locations) const {
  bool UsesLDS = IsLDS, UsesMemory = !IsLDS;
  if (IsFlat && Result) {
    UsesMemory = false;
    forEachLane(W.exec(), [&](unsigned Lane) {
      (Locations[Lane].Where == Space::LDS ? UsesLDS : UsesMemory) = true;
    });
  }
  if (UsesMemory)
    W.issueToMemory(Result);
  else if (UsesLDS)
    W.issue(Queue::LDS, Result);
  if (IsFlat && !UsesMemory)
    W.Loads.issue(Queue::VectorMemory, {});
  if (IsFlat && (UsesMemory || !UsesLDS))
    W.Loads.issue(Queue::LDS, UsesLDS ? Result : Operand());
}

void VectorAccess::writeResult(Wave &W, unsigned Piece, unsigned Lane,
                               const Dwords &Value) const {
  if (Access.IsD16) {
    uint32_t &Register = W.row(Result.Reg)[Lane];
    Register = (Register & ~(0xffffU << Result.Shift)) | (Value[0] & 0xffff)
                                                             << Result.Shift;
    return;
  }
  for (unsigned I = 0; I != pieceDwords(); ++I)
    W.row(Result.Reg + Piece * pieceDwords() + I)[Lane] = Value[I];
}

void VectorAccess::load(Wave &W, unsigned Piece, unsigned Lane,
                        Location At) const {
  Dwords Value = {};
  readMemory(W, At, Value.data(), Address.PieceSize, Lane);
  Value[0] = Access.extend(Value[0]);
  if (!Access.LoadsToLDS) {
    writeResult(W, Piece, Lane, Value);
    return;
  }
  Location To = {Space::LDS, Lo_32(uint16_t(W.Scalars[M0]) + Immediate +
                                   int64_t(Lane) * 4)};
  if (uint8_t *Bytes = locateForWrite(W, To, 4, Lane))
    memcpy(Bytes, Value.data(), 4);
}

static std::array<uint32_t, 4> laneOf(Wave &W, const Operand &Op,
                                      unsigned Lane) {
  std::array<uint32_t, 4> Value = {};
  for (unsigned I = 0; I != Op.dwords(); ++I)
    Value[I] = W.row(Op.Reg + I)[Lane] >> Op.Shift;
  return Value;
}

void VectorAccess::store(Wave &W, unsigned Piece, unsigned Lane,
                         Location At) const {
  if (uint8_t *Bytes = locateForWrite(W, At, Address.PieceSize, Lane))
    memcpy(Bytes, laneOf(W, Data[Piece], Lane).data(), Address.PieceSize);
}

void VectorAccess::update(Wave &W, unsigned Lane, Location At) const {
  if (At.Address % Access.Size)
    W.fail(formatv("{0}-byte atomic access at {1:x} is misaligned", Access.Size,
                   At.Address),
           Lane);
  uint64_t Old = 0;
  if (uint8_t *Bytes = locateForWrite(W, At, Access.Size, Lane)) {
    memcpy(&Old, Bytes, Access.Size);
    SmallVector<uint64_t, 3> Sources = {Old};
    for (const Operand &Op : Data) {
      Dwords Value = laneOf(W, Op, Lane);
      Sources.push_back(Make_64(Value[1], Value[0]));
    }
    uint64_t New = evaluate(*Access.AtomicOp, Sources);
    memcpy(Bytes, &New, Access.Size);
  }
  if (Result)
    writeResult(W, 0, Lane, {Lo_32(Old), Hi_32(Old)});
}

void VectorAccess::operator()(Wave &W) const {
  // The result may overwrite the address, so find every piece first.
  std::array<LaneLocations, Addressing::MaxPieces> Locations;
  for (unsigned Piece = 0; Piece != Address.NumPieces; ++Piece)
    Address.Locate(W, Piece, Locations[Piece]);
  for (const Operand &Op : Data)
    W.readRows(Op);
  issue(W, Locations[0]);

  forEachLane(W.exec(), [&](unsigned Lane) {
    for (unsigned Piece = 0; Piece != Address.NumPieces; ++Piece) {
      Location At = Locations[Piece][Lane];
      if (Access.Kind == MemoryMnemonic::Load)
        load(W, Piece, Lane, At);
      else if (Access.Kind == MemoryMnemonic::Store)
        store(W, Piece, Lane, At);
      else
        update(W, Lane, At);
    }
  });
}

Action sim::decodeVectorMemory(const MachineInstruction &MI) {
  using namespace SIInstrFlags;
  if (!MI.is(FLAT | MUBUF | DS) || MI.imm(OpName::gds) ||
      MI.opcodeName().contains("_TFE"))
    return nullptr;
  std::optional<MemoryMnemonic> Access =
      MemoryMnemonic::parse(MI.mnemonic().split('_').second);
  if (!Access)
    return nullptr;
  Access->LoadsToLDS |= MI.is(MUBUF) && MI.opcodeName().contains("_LDS_");
  return VectorAccess(MI, *Access);
}
