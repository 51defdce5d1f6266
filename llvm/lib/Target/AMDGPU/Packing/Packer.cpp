//===- Packer.cpp ---------------------------------------------------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// First fit, repeated with the items that did not fit moved to the front.
//
//===----------------------------------------------------------------------===//

#include "Packer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;
using namespace llvm::AMDGPU;

static unsigned countRegisters(unsigned Halves) {
  return divideCeil(Halves, 2);
}

namespace {

/// The halves that are in use at each point.
class Timeline {
public:
  explicit Timeline(unsigned Points) : Busy(Points) {}

  HalfSet findFreePositions(const PackedItem &Item) const {
    HalfSet Blocked;
    for (const PackedLane &Lane : Item.Lanes) {
      HalfSet Ever;
      for (auto [Start, End] : Lane.Ranges)
        for (unsigned Point : seq(Start, End))
          Ever |= Busy[Point];
      Ever >>= Lane.Offset;
      for (unsigned I = 0; I != Lane.Width; ++I, Ever >>= 1)
        Blocked |= Ever;
    }
    return Item.Allowed & ~Blocked;
  }

  void occupy(const PackedItem &Item, unsigned Position) {
    for (const PackedLane &Lane : Item.Lanes) {
      HalfSet Halves = ~HalfSet() >> (MaxPackedHalves - Lane.Width)
                                         << (Position + Lane.Offset);
      for (auto [Start, End] : Lane.Ranges)
        for (unsigned Point : seq(Start, End))
          Busy[Point] |= Halves;
    }
  }

private:
  std::vector<HalfSet> Busy;
};

} // namespace

static unsigned countBusyPoints(const PackedItem &Item) {
  unsigned Count = 0;
  for (const PackedLane &Lane : Item.Lanes)
    for (auto [Start, End] : Lane.Ranges)
      Count += End - Start;
  return Count;
}

/// The registers that are live at the fullest point.
static unsigned findPressure(ArrayRef<PackedItem> Items, unsigned Points) {
  std::vector<int> Live(Points + 1);
  for (const PackedItem &Item : Items) {
    for (const PackedLane &Lane : Item.Lanes) {
      for (auto [Start, End] : Lane.Ranges) {
        Live[Start] += Lane.Width;
        Live[End] -= Lane.Width;
      }
    }
  }
  std::partial_sum(Live.begin(), Live.end(), Live.begin());
  return countRegisters(*max_element(Live));
}

static unsigned findStart(const PackedItem &Item) {
  unsigned Start = ~0u;
  for (const PackedLane &Lane : Item.Lanes)
    if (!Lane.Ranges.empty())
      Start = std::min(Start, Lane.Ranges.front().first);
  return Start;
}

static void moveToFront(SmallVectorImpl<unsigned> &Order,
                        function_ref<bool(unsigned)> Moves) {
  auto Reordered = filter_to_vector(Order, Moves);
  copy_if(Order, std::back_inserter(Reordered), std::not_fn(Moves));
  Order = std::move(Reordered);
}

/// The lowest of \p Free that \p Accept takes, or MaxPackedHalves.
static unsigned findLowest(const HalfSet &Free,
                           function_ref<bool(unsigned)> Accept) {
  unsigned Position = 0;
  while (Position != MaxPackedHalves && !(Free[Position] && Accept(Position)))
    ++Position;
  return Position;
}

bool AMDGPU::packItems(MutableArrayRef<PackedItem> Items, unsigned Points,
                       function_ref<bool(unsigned, unsigned)> Accept,
                       function_ref<unsigned(unsigned)> CountWaves) {
  // A round takes longer the more is live, so full functions get fewer.
  constexpr uint64_t MinRounds = 2, MaxRounds = 12, WorkPerPoint = 200;
  unsigned Best = 0;
  uint64_t Work = 1;
  SmallVector<std::pair<unsigned, unsigned>> Starts;
  for (auto [Index, Item] : enumerate(Items)) {
    Best = std::max(Best, countRegisters(Item.Position + Item.Width));
    Work += countBusyPoints(Item);
    Starts.emplace_back(findStart(Item), Index);
  }
  unsigned Pressure = findPressure(Items, Points);
  unsigned Rounds =
      std::clamp(WorkPerPoint * Points / Work, MinRounds, MaxRounds);
  sort(Starts);
  SmallVector<unsigned> Order(make_second_range(Starts));

  bool Improved = false;
  SmallVector<unsigned> Positions(Items.size());
  for (unsigned Round = 0; Round != MaxRounds && Best > Pressure; ++Round) {
    if (Round >= Rounds && CountWaves(Best) == CountWaves(Pressure))
      break;
    moveToFront(Order, [&](unsigned Index) { return Items[Index].IsPinned; });
    Timeline Time(Points);
    unsigned Used = 0;
    for (unsigned Index : Order) {
      const PackedItem &Item = Items[Index];
      unsigned &Position = Positions[Index];
      Position =
          Item.IsPinned
              ? Item.Position
              : findLowest(Time.findFreePositions(Item),
                           [&](unsigned At) { return Accept(Index, At); });
      if (Position != MaxPackedHalves)
        Time.occupy(Item, Position);
      Used = std::max(Used, countRegisters(Position + Item.Width));
    }
    if (Used < Best) {
      Best = Used;
      Improved = true;
      for (auto [Item, Position] : zip_equal(Items, Positions))
        Item.Position = Position;
    }
    moveToFront(Order, [&](unsigned Index) {
      return countRegisters(Positions[Index] + Items[Index].Width) >= Best;
    });
  }
  return Improved;
}
