//===- LoadTracker.h - Which registers still await a load -----------------===//
//
// Loads take effect at once in the simulator. This tracks whether hardware
// would have been sure to finish them, given the waits that the wave executed.
//
//===----------------------------------------------------------------------===//

#ifndef AMDGPU_SIM_LOADTRACKER_H
#define AMDGPU_SIM_LOADTRACKER_H

#include "Operand.h"
#include <algorithm>
#include <array>

namespace llvm::sim {

/// Vector memory and LDS operations each finish in the order of their issue.
/// Scalar loads finish in any order.
enum class Queue : uint8_t { VectorMemory, LDS, ScalarMemory };

class LoadTracker {
public:
  /// Records an operation that will write \p Result, which may be absent.
  void issue(Queue Q, const Operand &Result) {
    State &S = Queues[unsigned(Q)];
    ++S.Issued;
    if (Result.Kind != Operand::Scalar && Result.Kind != Operand::Vector)
      return;
    auto [Begin, End] = halves(Result);
    std::fill(&S.Writer[Begin], &S.Writer[End], S.Issued);
    S.LastWriter = S.Issued;
    AnyPending = true;
  }

  /// Waits until at most \p Count operations are outstanding.
  void wait(Queue Q, unsigned Count) {
    State &S = Queues[unsigned(Q)];
    if (Count <= S.Issued && (Q != Queue::ScalarMemory || Count == 0))
      S.Finished = std::max(S.Finished, S.Issued - Count);
    AnyPending = std::any_of(Queues.begin(), Queues.end(), [](const State &S) {
      return S.LastWriter > S.Finished;
    });
  }

  void waitForAll() {
    for (Queue Q : {Queue::VectorMemory, Queue::LDS, Queue::ScalarMemory})
      wait(Q, 0);
  }

  bool anyPending() const { return AnyPending; }

  bool isPending(Queue Q, const Operand &Reg) const {
    const State &S = Queues[unsigned(Q)];
    auto [Begin, End] = halves(Reg);
    return std::any_of(&S.Writer[Begin], &S.Writer[End],
                       [&](uint64_t Writer) { return Writer > S.Finished; });
  }

private:
  /// A 16-bit load leaves the other half of its register free to use.
  static std::pair<unsigned, unsigned> halves(const Operand &Reg) {
    unsigned First = Reg.Reg * 32 + Reg.Shift;
    return {First / 16, (First + Reg.Bits + 15) / 16};
  }

  /// Operations are numbered from 1 in the order of their issue.
  struct State {
    uint64_t Issued = 0;
    uint64_t Finished = 0;
    uint64_t LastWriter = 0;
    std::array<uint64_t, 2 * (NumVectorRegisters + MaxOperandDwords)> Writer =
        {};
  };

  std::array<State, 3> Queues;
  bool AnyPending = false;
};

} // namespace llvm::sim

#endif // AMDGPU_SIM_LOADTRACKER_H
