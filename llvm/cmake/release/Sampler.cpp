//===-- Sampler.cpp - Record where a program spends its time --------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When preloaded, this appends the program counter to $CASCADE_SAMPLES at short
// intervals. Unlike perf it needs no privilege, so it works in a container.
//
//===----------------------------------------------------------------------===//

#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <fcntl.h>
#include <ucontext.h>
#include <unistd.h>

static constexpr long IntervalInNanoseconds = 100'000;
static int File;

static void record(int, siginfo_t *, void *Context) {
  uint64_t PC = static_cast<ucontext_t *>(Context)->uc_mcontext.gregs[REG_RIP];
  if (write(File, &PC, sizeof(PC)) != sizeof(PC))
    abort();
}

[[gnu::constructor]] static void startSampling() {
  const char *Path = getenv("CASCADE_SAMPLES");
  if (!Path)
    return;
  File = open(Path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);

  struct sigaction Action = {};
  Action.sa_sigaction = record;
  Action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigevent Event = {};
  Event.sigev_notify = SIGEV_SIGNAL;
  Event.sigev_signo = SIGPROF;
  // The clocks of CPU time tick too rarely, so this goes by the wall clock.
  itimerspec Period = {{0, IntervalInNanoseconds}, {0, IntervalInNanoseconds}};
  timer_t Timer;
  if (File < 0 || sigaction(SIGPROF, &Action, nullptr) ||
      timer_create(CLOCK_MONOTONIC, &Event, &Timer) ||
      timer_settime(Timer, 0, &Period, nullptr))
    abort();
}
