//===- BufferTest.cpp - Buffer addressing and bounds ----------------------===//

#include "BufferDescriptor.h"
#include "Float.h"
#include "Machine.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
using Values = Machine::Values;

constexpr uint32_t Bound = 0x27000, RawMode = 3U << 28;

/// Eight dwords, 10 to 17, with their descriptor in s[0:3]; four active lanes,
/// and their byte offsets in v1.
struct Buffer : Machine {
  Buffer(Generation Gen, uint32_t NumRecords, uint32_t Word3 = Bound | RawMode,
         uint32_t Stride = 0)
      : Machine(Gen), Address(allocate({10, 11, 12, 13, 14, 15, 16, 17})) {
    W.Scalars[1] |= Stride << 16;
    W.Scalars[2] = NumRecords;
    W.Scalars[3] = Word3;
    W.Scalars[4] = 0;
    run("s_mov_b64 exec, 15\n v_lshlrev_b32 v1, 2, v0");
  }
  Values load(const std::string &Assembly, unsigned Reg = 2) {
    return run(Assembly).lanes(Reg, {0, 1, 2, 3});
  }
  uint64_t Address;
};

class EveryProcessor : public testing::TestWithParam<Generation> {};
INSTANTIATE_TEST_SUITE_P(Buffer, EveryProcessor,
                         testing::Values(GFX9, GFX11, GFX12));

TEST_P(EveryProcessor, WideLoadsAreCheckedDwordByDword) {
  StringRef Load = "buffer_load_dwordx2 v[2:3], v1, s[0:3], s4 offen";
  EXPECT_EQ(Buffer(GetParam(), 14).load(Load.str(), 2),
            Values({10, 11, 12, 0}));
  EXPECT_EQ(Buffer(GetParam(), 14).load(Load.str(), 3), Values({11, 12, 0, 0}));
}

TEST_P(EveryProcessor, TheImmediateWrapsButLaterDwordsDoNot) {
  std::string Before =
      "v_mov_b32 v1, -4\n buffer_load_dwordx2 v[2:3], v1, s[0:3], s4 offen";
  EXPECT_EQ(Buffer(GetParam(), 32).run(Before + " offset:4").v(3), 11U);
  EXPECT_EQ(Buffer(GetParam(), 32).run(Before).v(3), 0U);
}

TEST_P(EveryProcessor, BothReadingsOfSOffset) {
  std::string Load =
      "s_mov_b32 s4, 8\n buffer_load_dword v2, v1, s[0:3], s4 offen";
  EXPECT_EQ(Buffer(GetParam(), 12).load(Load), Values({12, 0, 0, 0}));
  Buffer Unchecked(GetParam(), 12);
  Unchecked.W.ChecksSOffset = false;
  EXPECT_EQ(Unchecked.load(Load), Values({12, 13, 14, 0}));
}

TEST_P(EveryProcessor, StructuredAccessChecksTheIndex) {
  EXPECT_EQ(Buffer(GetParam(), 3, Bound, 8)
                .load("v_mov_b32 v1, 4\n buffer_load_dword v2, v[0:1], s[0:3], "
                      "s4 idxen offen"),
            Values({11, 13, 15, 0}));
}

TEST_P(EveryProcessor, StoresOutOfBoundsVanish) {
  Buffer B(GetParam(), 8);
  B.run("buffer_store_dword v0, v1, s[0:3], s4 offen");
  EXPECT_EQ(B.contents(B.Address), Values({0, 1, 12, 13, 14, 15, 16, 17}));
}

TEST_P(EveryProcessor, FormatZeroIsUnbound) {
  EXPECT_EQ(Buffer(GetParam(), 32, RawMode)
                .load("buffer_load_dword v2, v1, s[0:3], s4 offen"),
            Values({0, 0, 0, 0}));
}

TEST_P(EveryProcessor, BoundsBeyondTheAllocationStillFault) {
  EXPECT_NE(Buffer(GetParam(), 64)
                .tryRun("buffer_load_dword v2, v1, s[0:3], s4 offen offset:20"),
            "");
}

TEST_P(EveryProcessor, ScalarLoadChecksTheStartOfEachDword) {
  Buffer B(GetParam(), 10, 0);
  B.run("s_buffer_load_dwordx4 s[4:7], s[0:3], 4");
  EXPECT_EQ(Values({B.s(4), B.s(5), B.s(6), B.s(7)}), Values({11, 12, 0, 0}));
}

TEST(Buffer, Atomics) {
  Buffer B(GFX11, 8);
  EXPECT_EQ(B.load("v_mov_b32 v2, 5\n buffer_atomic_add_u32 v2, v1, s[0:3], 0 "
                   "offen glc"),
            Values({10, 11, 0, 0}));
  EXPECT_EQ(B.contents(B.Address), Values({15, 16, 12, 13, 14, 15, 16, 17}));
}

TEST(Buffer, CheckModes) {
  std::string Load = "buffer_load_b32 v2, v0, s[0:3], 0 idxen offset:4";
  EXPECT_EQ(Buffer(GFX11, 2, Bound, 4).load(Load), Values({0, 0, 0, 0}));
  EXPECT_EQ(Buffer(GFX11, 2, Bound | 1U << 28, 4).load(Load),
            Values({11, 12, 0, 0}));
  EXPECT_EQ(Buffer(GFX11, 2, Bound | 2U << 28, 4).load(Load),
            Values({11, 12, 13, 14}));
}

TEST(Buffer, Swizzle) {
  BufferDescriptor Swizzled(GFX11, {0x1000, 1U << 30 | 16 << 16, 100, Bound});
  EXPECT_EQ(Swizzled.address({/*Offset=*/4, /*SOffset=*/0, /*Index=*/9}, true),
            0x1000U + 8 * (16 + 4) + 4);
}

TEST(Buffer, Formats) {
  // BUF_FMT_32_FLOAT, with the selects 1 and X.
  Buffer Selected(GFX11, 8, RawMode | 22 << 12 | 4 << 3 | 1);
  EXPECT_EQ(
      Selected.load("buffer_load_format_xy v[2:3], v1, s[0:3], 0 offen", 3),
      Values({10, 11, 0, 0}));
  EXPECT_EQ(Selected.v(2, 3), toBits(1.F));

  EXPECT_EQ(Buffer(GFX9, 32)
                .run("tbuffer_load_format_x v2, off, s[0:3], 0 "
                     "format:[BUF_DATA_FORMAT_8,BUF_NUM_FORMAT_USCALED]")
                .v(2),
            toBits(10.F));
  Buffer Stored(GFX12, 32);
  Stored.with({0, toBits(-2.F), toBits(0.25F)})
      .run("tbuffer_store_format_xy v[2:3], off, s[0:3], null "
           "format:[BUF_FMT_16_16_SNORM]");
  EXPECT_EQ(Stored.contents(Stored.Address)[0], 0x20008001U);
}

} // namespace
