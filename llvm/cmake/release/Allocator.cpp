//===-- Allocator.cpp - A fast operator new for small objects -------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most of a compiler's objects are small, and come and go in bursts that
// overflow malloc's cache. Here each size has slabs of its own, and each thread
// a free list for each size, so there is no lock, header or coalescing. Slabs
// are never given back. Large objects, and all once the arena is full or if it
// cannot be mapped, go to malloc.
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/MemAlloc.h"
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <sys/mman.h>

static constexpr size_t Step = __STDCPP_DEFAULT_NEW_ALIGNMENT__;
static constexpr size_t LargestSmall = 512;
static constexpr size_t SlabSize = 8 << 10;
static constexpr size_t NumSlabs = 32 << 10;
static constexpr size_t HugePage = 2 << 20;

namespace {
struct FreeBlock {
  FreeBlock *Next;
};
} // namespace

// Null until the constructor has run, and if it fails.
static char *Arena;
static size_t ArenaSize;
static std::atomic<size_t> SlabsTaken;
// The size of each slab's blocks, in steps.
static uint8_t SlabSteps[NumSlabs];
static thread_local FreeBlock *FreeLists[LargestSmall / Step + 1];

[[gnu::constructor(101)]] static void mapArena() {
  size_t Size = NumSlabs * SlabSize;
  void *Start = mmap(nullptr, Size + HugePage, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start == MAP_FAILED)
    return;
  Arena = static_cast<char *>(Start) +
          -reinterpret_cast<uintptr_t>(Start) % HugePage;
  ArenaSize = Size;
  madvise(Arena, Size, MADV_HUGEPAGE);
}

/// Returns a list of the blocks of a new slab, or null if there is none.
[[gnu::noinline]] static FreeBlock *takeSlab(size_t Steps) {
  size_t Slab = SlabsTaken.fetch_add(1, std::memory_order_relaxed);
  if (Slab >= ArenaSize / SlabSize)
    return nullptr;
  SlabSteps[Slab] = Steps;
  size_t Size = Steps * Step;
  FreeBlock *List = nullptr;
  for (size_t Left = SlabSize / Size; Left; --Left)
    List = new (Arena + Slab * SlabSize + (Left - 1) * Size) FreeBlock{List};
  return List;
}

void *operator new(size_t Size) {
  // Zero wraps around, and so goes to malloc.
  if (Size - 1 < LargestSmall) {
    size_t Steps = (Size + Step - 1) / Step;
    FreeBlock *&List = FreeLists[Steps];
    if (FreeBlock *Block = List ? List : takeSlab(Steps)) {
      List = Block->Next;
      return Block;
    }
  }
  return llvm::safe_malloc(Size);
}

void operator delete(void *Block) noexcept {
  uintptr_t Offset =
      reinterpret_cast<uintptr_t>(Block) - reinterpret_cast<uintptr_t>(Arena);
  if (Offset >= ArenaSize)
    return free(Block);
  FreeBlock *&List = FreeLists[SlabSteps[Offset / SlabSize]];
  List = new (Block) FreeBlock{List};
}

// The library's other forms call the two above, except for the aligned ones,
// which LLVM's tables use whatever their alignment.

void operator delete(void *Block, size_t) noexcept { operator delete(Block); }

void *operator new(size_t Size, std::align_val_t Alignment) {
  if (size_t(Alignment) <= Step)
    return operator new(Size);
  void *Block;
  if (posix_memalign(&Block, size_t(Alignment), Size))
    llvm::report_bad_alloc_error("Allocation failed");
  return Block;
}

void operator delete(void *Block, std::align_val_t) noexcept {
  operator delete(Block);
}
