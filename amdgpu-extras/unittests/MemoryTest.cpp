//===- MemoryTest.cpp - Loads, stores, atomics and waits ------------------===//

#include "Machine.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
using Values = Machine::Values;

/// One active lane, a buffer in s[0:1], and v1 = 0.
struct OneLane : Machine {
  explicit OneLane(Generation Gen)
      : Machine(Gen), Buffer(allocate({0x8281, 2, 3})) {
    with({0}).run("s_mov_b64 exec, 1");
  }
  uint64_t Buffer;
};

TEST(Memory, NarrowLoads) {
  OneLane M(GFX11);
  M.with({0, 0x1111})
      .run("global_load_d16_hi_i8 v2, v1, s[0:1] offset:1\n global_load_u16 "
           "v3, v1, s[0:1]");
  EXPECT_EQ(M.v(2), 0xff821111U);
  EXPECT_EQ(M.v(3), 0x8281U);
}

TEST(Memory, OnlyAlignedLoadsMayPassTheEnd) {
  EXPECT_EQ(OneLane(GFX9).tryRun("s_load_dwordx4 s[4:7], s[0:1], 0"), "");
  EXPECT_NE(OneLane(GFX9).tryRun("s_load_dwordx4 s[4:7], s[0:1], 4"), "");
  EXPECT_NE(OneLane(GFX9).tryRun("global_store_dwordx4 v1, v[4:7], s[0:1]"),
            "");
  EXPECT_NE(OneLane(GFX9).tryRun("global_load_dword v2, v1, s[0:1] offset:-4"),
            "");
}

TEST(Memory, FlatReachesLDSAndScratch) {
  Machine M(GFX11);
  M.with({4, 4}).run(R"(
    s_mov_b64 s[0:1], src_private_base
    v_mov_b32 v3, s1
    flat_store_b32 v[2:3], v0 offset:4
    scratch_load_b32 v4, off, off offset:8
    s_mov_b64 s[0:1], src_shared_base
    v_mov_b32 v3, s1
    flat_atomic_add_u32 v[2:3], v1
    ds_load_b32 v5, v2)");
  EXPECT_EQ(M.v(4, 37), 37U);
  EXPECT_EQ(M.v(5), 256U);
}

TEST(Memory, PairedLDS) {
  OneLane M(GFX9);
  M.with({0, 5, 6}).run("ds_write2st64_b32 v1, v2, v3 offset1:1\n ds_read2_b32 "
                        "v[4:5], v1 offset0:64");
  EXPECT_EQ(M.v(4), 6U);
  EXPECT_EQ(M.v(5), 5U);
}

TEST(Memory, CompareAndSwapOperandOrder) {
  EXPECT_EQ(
      OneLane(GFX9).with({0, 9}).run("ds_cmpst_b32 v1, v1, v2").Group.LDS[0],
      9);
  EXPECT_EQ(OneLane(GFX11)
                .with({0, 9})
                .run("ds_cmpstore_b32 v1, v2, v1")
                .Group.LDS[0],
            9);
  OneLane M(GFX9);
  M.with({4, 9, 2}).run("global_atomic_cmpswap v4, v1, v[2:3], s[0:1] sc0");
  EXPECT_EQ(M.v(4), 2U);
  EXPECT_EQ(M.contents(M.Buffer), Values({0x8281, 9, 3}));
}

TEST(Memory, MisalignedAtomic) {
  EXPECT_NE(
      OneLane(GFX9).tryRun("ds_add_u64 v1, v[2:3] offset:4").find("misaligned"),
      std::string::npos);
}

TEST(Memory, LoadIntoLDS) {
  OneLane M(GFX9);
  M.run("s_mov_b32 m0, 16\n global_load_lds_dword v1, s[0:1] offset:8");
  EXPECT_EQ(M.Group.LDS[24], 3);
}

TEST(Waits, VectorLoadsFinishInOrder) {
  std::string Loads = "global_load_b32 v2, v1, s[0:1]\n global_load_b32 v3, "
                      "v1, s[0:1]\n s_wait_loadcnt 1\n";
  EXPECT_EQ(OneLane(GFX12).tryRun(Loads + "v_mov_b32 v4, v2"), "");
  EXPECT_EQ(OneLane(GFX12).tryRun(Loads + "v_mov_b32 v4, v3"),
            "v3 is used before its vector memory load has been waited for");
  EXPECT_NE(OneLane(GFX12).tryRun(Loads + "v_mov_b32 v3, 0"), "");
}

TEST(Waits, StoresShareTheCounterOnlyOnGFX9) {
  StringRef Code = "global_load_dword v2, v1, s[0:1]\n global_store_dword v1, "
                   "v1, s[0:1]\n s_waitcnt vmcnt(1)\n v_mov_b32 v4, v2";
  EXPECT_EQ(OneLane(GFX9).tryRun(Code), "");
  EXPECT_NE(OneLane(GFX11).tryRun(Code), "");
}

TEST(Waits, ScalarLoadsNeedAWaitForZero) {
  std::string Loads = "s_load_b32 s4, s[0:1]\n s_load_b32 s5, s[0:1]\n";
  EXPECT_EQ(
      OneLane(GFX11).tryRun(Loads + "s_waitcnt lgkmcnt(1)\n s_mov_b32 s6, s4"),
      "s4 is used before its scalar load has been waited for");
  EXPECT_EQ(
      OneLane(GFX11).tryRun(Loads + "s_waitcnt lgkmcnt(0)\n s_mov_b32 s6, s4"),
      "");
}

TEST(Waits, LDSHasItsOwnCounter) {
  EXPECT_EQ(OneLane(GFX12).tryRun("ds_load_b32 v2, v1\n s_wait_kmcnt 0\n "
                                  "s_wait_loadcnt 0\n ds_store_b32 v1, v2"),
            "v2 is used before its LDS load has been waited for");
}

} // namespace
