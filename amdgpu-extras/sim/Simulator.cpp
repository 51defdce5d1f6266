//===- Simulator.cpp - Runs the kernels of a code object ------------------===//

#include "Simulator.h"
#include "Program.h"
#include "Report.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

using namespace llvm;
using namespace llvm::sim;

/// Short enough that a wave which spins on another lets it make progress.
static constexpr uint64_t TimeSlice = 4096;

/// One run of one kernel.
class Simulator::Dispatch {
public:
  Dispatch(Simulator &Sim, const Kernel &K, const Launch &State, Program &Code)
      : Sim(Sim), K(K), State(State), Code(Code),
        Reports(Sim.Object, Code, K.Name) {
    Statistics.Name = K.Name;
  }

  Expected<KernelStatistics> run() {
    Dim3 Count = State.numWorkgroups();
    for (GroupId[2] = 0; GroupId[2] != Count[2]; ++GroupId[2])
      for (GroupId[1] = 0; GroupId[1] != Count[1]; ++GroupId[1])
        for (GroupId[0] = 0; GroupId[0] != Count[0]; ++GroupId[0])
          if (Error E = runWorkgroup())
            return E;
    return Statistics;
  }

private:
  void startWorkgroup();
  Error runWorkgroup();
  Error checkAllEnded();
  void step(Wave &W);
  void runSlice(unsigned Index);

  Simulator &Sim;
  const Kernel &K;
  const Launch &State;
  Program &Code;
  Reporter Reports;
  KernelStatistics Statistics;

  Dim3 GroupId = {};
  Workgroup Group;
  std::deque<Wave> Waves;
  uint64_t Budget = 0;
};

void Simulator::Dispatch::startWorkgroup() {
  State.startWorkgroup(Group, GroupId);
  for (unsigned Index = 0; Index != Group.NumWaves; ++Index) {
    if (Index == Waves.size())
      Waves.emplace_back(Sim.Object.generation(), K.waveSize(), Sim.Mem, Group);
    Waves[Index].ChecksSOffset = Sim.Options.ChecksSOffset;
    State.startWave(Waves[Index], GroupId, Index);
  }
  Statistics.Waves += Group.NumWaves;
  Budget = Sim.Options.MaxInstructions;
}

void Simulator::Dispatch::step(Wave &W) {
  const DecodedInstruction *Next = Code.fetch(W.PC);
  if (!Next) {
    W.fail(formatv("execution left the code, for the address {0:x}", W.PC));
    return;
  }
  W.CurrentPC = W.PC;
  W.PC += Next->Size;
  ++W.Clock;
  ++Statistics.Executed[unsigned(Next->Class)];
  Next->Execute(W);
}

void Simulator::Dispatch::runSlice(unsigned Index) {
  Wave &W = Waves[Index];
  if (!Budget) {
    W.fail(formatv("runaway kernel: a workgroup has not finished after {0} "
                   "instructions (see --max-instructions)",
                   Sim.Options.MaxInstructions));
    return;
  }
  raw_ostream *Trace = Sim.Options.Trace;
  SmallVector<Operand> Written;
  W.WriteLog = Trace ? &Written : nullptr;
  uint64_t Stop = Budget - std::min(Budget, TimeSlice);
  for (; Budget != Stop && W.Status == Wave::Running; --Budget) {
    step(W);
    if (Trace) {
      Reports.trace(*Trace, W, {GroupId, Index}, Written);
      Written.clear();
    }
  }
  W.WriteLog = nullptr;
}

Error Simulator::Dispatch::runWorkgroup() {
  startWorkgroup();
  for (bool AnyRan = true; AnyRan;) {
    AnyRan = false;
    for (unsigned Index = 0; Index != Group.NumWaves; ++Index) {
      Wave &W = Waves[Index];
      if (W.Status == Wave::AtBarrier &&
          Group.BarrierOpenings >= W.AwaitedOpening)
        W.Status = Wave::Running;
      if (W.Status != Wave::Running)
        continue;
      AnyRan = true;
      runSlice(Index);
      if (W.Status == Wave::Faulted)
        return Reports.fault(W, {GroupId, Index});
    }
  }
  return checkAllEnded();
}

/// Hardware stops counting a wave that has ended, which hides such a bug.
Error Simulator::Dispatch::checkAllEnded() {
  auto Find = [&](Wave::StatusType Status) {
    unsigned Index = 0;
    while (Index != Group.NumWaves && Waves[Index].Status != Status)
      ++Index;
    return Index;
  };
  unsigned Waiting = Find(Wave::AtBarrier);
  if (Waiting == Group.NumWaves)
    return Error::success();
  Waves[Waiting].fail(
      formatv("not all waves reach this barrier: wave {0} ended "
              "without it",
              Find(Wave::Ended)));
  return Reports.fault(Waves[Waiting], {GroupId, Waiting});
}

Simulator::Simulator(const CodeObject &Object, Memory &Mem,
                     SimulatorOptions Options)
    : Object(Object), Mem(Mem), Options(Options) {}

Simulator::~Simulator() = default;

Expected<KernelStatistics> Simulator::run(const Kernel &K,
                                          const LaunchShape &Shape,
                                          ArrayRef<KernelArgument> Arguments) {
  Launch State(K, Object.generation(), Shape, Mem);
  if (Error E = State.prepare(Arguments))
    return createStringError("cannot launch kernel '" + K.Name +
                             "': " + toString(std::move(E)));
  std::unique_ptr<Program> &Code = Programs[K.waveSize() == MaxLanes];
  if (!Code)
    Code = std::make_unique<Program>(Object, K.waveSize());
  return Dispatch(*this, K, State, *Code).run();
}
