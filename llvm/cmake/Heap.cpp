//===-- Heap.cpp - Put the heap of the tools in huge pages ----------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Page faults on the heap are a third of the time for a small kernel. Every
// step here is advice: if one fails, malloc works as it otherwise would.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <cstdlib>

#if defined(__GLIBC__) && defined(__linux__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

static constexpr int HugePage = 2 << 20;
static constexpr int Reserved = 256 << 20;
// Larger blocks get mappings of their own, which free gives back.
static constexpr int LargestInHeap = 4 << 20;

// The priority runs this before LLVM's constructors allocate.
[[gnu::constructor(101)]] static void useHugePages() {
  // Growing the heap by a large step maps address space, but touches none.
  mallopt(M_MMAP_THRESHOLD, LargestInHeap);
  mallopt(M_TRIM_THRESHOLD, 2 * Reserved);
  char *Start = static_cast<char *>(sbrk(0));
  mallopt(M_TOP_PAD, Reserved);
  void *volatile Block = malloc(HugePage);
  free(Block);
  mallopt(M_TOP_PAD, HugePage);
  char *End = static_cast<char *>(sbrk(0));

  // Skip to the first huge page. The filler is never touched or freed.
  uintptr_t Skip = -reinterpret_cast<uintptr_t>(Start) % HugePage;
  if (End - Start >= Reserved &&
      madvise(Start + Skip, End - Start - Skip, MADV_HUGEPAGE) == 0) {
    [[maybe_unused]] static void *volatile Filler = malloc(Skip);
  }
}
#endif
