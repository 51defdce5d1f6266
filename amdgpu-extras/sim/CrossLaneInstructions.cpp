//===- CrossLaneInstructions.cpp - Instructions that read other lanes -----===//

#include "Disassembler.h"
#include "Instruction.h"
#include "LaneShuffle.h"
#include "MemoryAccess.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::sim;

static void writeLanes(uint32_t *Row, LaneMask Lanes, const uint32_t *Values) {
  forEachLane(Lanes, [&](unsigned Lane) { Row[Lane] = Values[Lane]; });
}

/// One lane of an operand of any kind.
static uint32_t readLane(Wave &W, const Operand &Op, unsigned Lane) {
  return Op.isVector() ? W.readRows(Op)[Lane] : W.read(Op);
}

static void shuffleInto(Wave &W, const LaneShuffle &Shuffle, const Operand &Src,
                        uint32_t *Row) {
  std::array<uint32_t, MaxLanes> Values;
  LaneMask Lanes = Shuffle.apply(W.exec(), W.readRows(Src), Values.data());
  writeLanes(Row, Lanes, Values.data());
}

/// The result of an instruction of the LDS unit has to be waited for.
static void issueResult(Wave &W, const Operand &Dst, const uint32_t *Values,
                        LaneMask Lanes) {
  W.issue(Queue::LDS, Dst);
  writeLanes(W.row(Dst.Reg), Lanes, Values);
}

static void shuffleThroughLDS(Wave &W, const LaneShuffle &Shuffle,
                              const Operand &Src, const Operand &Dst) {
  std::array<uint32_t, MaxLanes> Values;
  LaneMask Lanes = Shuffle.apply(W.exec(), W.readRows(Src), Values.data());
  issueResult(W, Dst, Values.data(), Lanes);
}

/// Each lane reads from its own row of 16 lanes, or from the neighbouring one.
static Action decodeRowPermute(const MachineInstruction &MI, bool OtherRow) {
  Operand Dst = MI.operand(OpName::vdst), Src = MI.operand(OpName::src0),
          Low = MI.operand(OpName::src1), High = MI.operand(OpName::src2);
  bool PerLane = MI.mnemonic().contains("_var");
  bool Inactive = MI.imm(OpName::src0_modifiers) & SISrcMods::OP_SEL_0;
  bool Zeroes = MI.imm(OpName::src1_modifiers) & SISrcMods::OP_SEL_0;
  return [=](Wave &W) {
    uint64_t Selects = PerLane ? 0 : Make_64(W.read(High), W.read(Low));
    LaneShuffle Shuffle = LaneShuffle::of(W.NumLanes, [&](unsigned Lane) {
      unsigned Select =
          PerLane ? readLane(W, Low, Lane) : Selects >> (Lane % 16 * 4);
      return ((Lane & ~15U) ^ (OtherRow ? 16 : 0)) | (Select & 15);
    });
    Shuffle.ReadsInactiveLanes = Inactive;
    Shuffle.ZeroesInvalid = Zeroes;
    shuffleInto(W, Shuffle, Src, W.writeRows(Dst));
  };
}

static unsigned swizzledLane(unsigned Lane, unsigned Pattern) {
  unsigned Group = Lane & 32, Mask = Pattern & 31, Low = Lane & 31;
  if (Pattern >= 0xe000) {
    unsigned Reversed = reverseBits(Low) >> 27;
    return Group | (Reversed >> popcount(Mask)) | (Low & Mask);
  }
  if (Pattern >= 0xc000) {
    unsigned Amount = (Pattern >> 5) & 31;
    unsigned Rotated = Pattern & 0x400 ? Low - Amount : Low + Amount;
    return Group | (Low & Mask) | (Rotated & ~Mask & 31);
  }
  if (Pattern & 0x8000)
    return quadPermute(Lane, Pattern);
  return Group | ((((Low & Mask) | Pattern >> 5) ^ Pattern >> 10) & 31);
}

/// ds_bpermute pulls from the lane that an address names; ds_permute pushes.
static Action decodePermute(const MachineInstruction &MI) {
  Operand Dst = MI.operand(OpName::vdst), Address = MI.operand(OpName::addr),
          Data = MI.operand(OpName::data0);
  uint32_t Offset = MI.imm(OpName::offset);
  // On gfx11 each half of a 64-lane wave keeps to itself.
  unsigned Span = MI.Gen == Generation::GFX11 ? 32 : MI.NumLanes;
  bool Pushes = MI.mnemonic() == "ds_permute_b32";
  bool Inactive = MI.mnemonic().contains("_fi_");
  return [=](Wave &W) {
    const uint32_t *Addresses = W.readRows(Address);
    auto Named = [&](unsigned Lane) {
      return Lane / Span * Span + (Addresses[Lane] + Offset) / 4 % Span;
    };
    LaneShuffle Shuffle = LaneShuffle::of(W.NumLanes, Named);
    Shuffle.ReadsInactiveLanes = Inactive;
    if (Pushes) {
      Shuffle.From.fill(LaneShuffle::NoLane);
      forEachLane(W.exec(), [&](unsigned Lane) {
        Shuffle.From[Named(Lane)] = int8_t(Lane);
      });
    }
    shuffleThroughLDS(W, Shuffle, Data, Dst);
  };
}

/// The whole wave adds or subtracts its number of active lanes at one address.
static Action decodeAppend(const MachineInstruction &MI, int Step) {
  Operand Dst = MI.operand(OpName::vdst);
  uint32_t Offset = MI.imm(OpName::offset);
  return [=](Wave &W) {
    uint32_t Address = uint16_t(W.Scalars[M0]) + Offset;
    uint8_t *Counter =
        locateForWrite(W, {Space::LDS, Address}, 4, std::nullopt);
    if (!Counter)
      return;
    std::array<uint32_t, MaxLanes> Old;
    Old.fill(support::endian::read32le(Counter));
    support::endian::write32le(Counter, Old[0] + Step * popcount(W.exec()));
    issueResult(W, Dst, Old.data(), W.exec());
  };
}

Action sim::decodeCrossLane(const MachineInstruction &MI) {
  StringRef Name = MI.mnemonic();
  Operand Dst = MI.operand(OpName::vdst), Src = MI.operand(OpName::src0),
          Select = MI.operand(OpName::src1);
  if (Name == "v_readfirstlane_b32")
    return [=](Wave &W) {
      W.write(Dst, readLane(W, Src, W.exec() ? countr_zero(W.exec()) : 0));
    };
  if (Name == "v_readlane_b32")
    return [=](Wave &W) {
      W.write(Dst, readLane(W, Src, W.read(Select) % W.NumLanes));
    };
  if (Name == "v_writelane_b32")
    return [=](Wave &W) {
      W.writeRows(Dst)[W.read(Select) % W.NumLanes] = W.read(Src);
    };
  if (Name == "v_permlane16_b32" || Name == "v_permlane16_var_b32")
    return decodeRowPermute(MI, /*OtherRow=*/false);
  if (Name == "v_permlanex16_b32" || Name == "v_permlanex16_var_b32")
    return decodeRowPermute(MI, /*OtherRow=*/true);
  if (Name == "v_permlane64_b32") {
    LaneShuffle Swap =
        LaneShuffle::of(MaxLanes, [](unsigned Lane) { return Lane ^ 32; });
    Swap.ReadsInactiveLanes = true;
    return [=](Wave &W) {
      if (W.NumLanes == MaxLanes)
        shuffleInto(W, Swap, Src, W.writeRows(Dst));
    };
  }

  if (MI.imm(OpName::gds))
    return nullptr;
  if (Name == "ds_swizzle_b32") {
    unsigned Pattern = MI.imm(OpName::offset);
    LaneShuffle Shuffle = LaneShuffle::of(MI.NumLanes, [&](unsigned Lane) {
      return swizzledLane(Lane, Pattern);
    });
    Operand Data = MI.operand(OpName::addr);
    return [=](Wave &W) { shuffleThroughLDS(W, Shuffle, Data, Dst); };
  }
  if (Name == "ds_permute_b32" || Name.starts_with("ds_bpermute"))
    return decodePermute(MI);
  if (Name == "ds_append" || Name == "ds_consume")
    return decodeAppend(MI, Name == "ds_append" ? 1 : -1);
  return nullptr;
}
