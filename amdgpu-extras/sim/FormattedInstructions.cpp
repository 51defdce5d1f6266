//===- FormattedInstructions.cpp - Buffer accesses that convert -----------===//

#include "Addressing.h"
#include "BufferFormat.h"
#include "Disassembler.h"
#include "Instruction.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
class FormattedAccess {
public:
  FormattedAccess(const MachineInstruction &MI, unsigned Channels)
      : Operands(MI), Data(MI.operand(OpName::vdata, Channels * 32)),
        IsLoad(MI.hasResult()) {
    if (MI.is(SIInstrFlags::MTBUF))
      OwnFormat = MI.imm(OpName::format);
  }

  void operator()(Wave &W) const;

private:
  void load(Wave &W, const BufferDescriptor &Buffer, const BufferFormat &Format,
            unsigned Lane, Location At) const;
  void store(Wave &W, const BufferFormat &Format, unsigned Lane,
             Location At) const;

  BufferOperands Operands;
  Operand Data;
  bool IsLoad;
  /// A typed instruction overrides the descriptor's format and channel selects.
  std::optional<unsigned> OwnFormat;
};
} // namespace

void FormattedAccess::load(Wave &W, const BufferDescriptor &Buffer,
                           const BufferFormat &Format, unsigned Lane,
                           Location At) const {
  constexpr unsigned SelectOne = 1, SelectX = 4, Alpha = 3;
  std::array<uint8_t, 16> Element;
  readMemory(W, At, Element.data(), Format.size(), Lane);
  for (unsigned Channel = 0; Channel != Data.dwords(); ++Channel) {
    unsigned Select =
        OwnFormat ? SelectX + Channel : Buffer.channelSelect(Channel);
    unsigned Component = Select - SelectX;
    uint32_t Value = 0;
    if (Component < Format.Components) {
      memcpy(&Value, &Element[Component * Format.Bits / 8], Format.Bits / 8);
      Value = Format.toRegister(Value);
    } else if (Select == SelectOne || Component == Alpha) {
      Value = Format.one();
    }
    W.row(Data.Reg + Channel)[Lane] = Buffer.isBound() ? Value : 0;
  }
}

void FormattedAccess::store(Wave &W, const BufferFormat &Format, unsigned Lane,
                            Location At) const {
  if (Format.Components > Data.dwords())
    return W.fail(
        "a store of fewer components than its format has is not supported");
  uint8_t *Bytes = locateForWrite(W, At, Format.size(), Lane);
  for (unsigned I = 0; Bytes && I != Format.Components; ++I) {
    uint32_t Stored = Format.toStored(W.row(Data.Reg + I)[Lane]);
    memcpy(Bytes + I * Format.Bits / 8, &Stored, Format.Bits / 8);
  }
}

void FormattedAccess::operator()(Wave &W) const {
  BufferDescriptor Buffer = Operands.descriptor(W);
  unsigned Id = OwnFormat.value_or(Buffer.format());
  std::optional<BufferFormat> Format = Buffer.isBound() && W.exec()
                                           ? BufferFormat::decode(W.Gen, Id)
                                           : BufferFormat();
  if (!Format)
    return W.fail(formatv("unsupported buffer format {0}", Id));

  LaneLocations Locations;
  Operands.locate(W, 0, Format->size(), Locations);
  if (!IsLoad)
    W.readRows(Data);
  W.issueToMemory(IsLoad ? Data : Operand());
  forEachLane(W.exec(), [&](unsigned Lane) {
    if (IsLoad)
      load(W, Buffer, *Format, Lane, Locations[Lane]);
    else
      store(W, *Format, Lane, Locations[Lane]);
  });
}

Action sim::decodeFormatted(const MachineInstruction &MI) {
  auto [Verb, Channels] = MI.mnemonic().split("_format_");
  if (!MI.is(SIInstrFlags::MUBUF | SIInstrFlags::MTBUF) ||
      !Channels.starts_with("x") || Verb.contains("d16") ||
      MI.opcodeName().contains("_TFE") || MI.opcodeName().contains("_LDS_"))
    return nullptr;
  return FormattedAccess(MI, Channels.size());
}
