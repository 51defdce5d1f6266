//===- CrossLaneTest.cpp - DPP and lane operations ------------------------===//

#include "Machine.h"

using namespace llvm;
using namespace llvm::sim;

namespace {
using Values = Machine::Values;

/// Lanes 0, 1, 15, 16 and 40 of v1, which starts as 99, while lane 2 is off.
Values shuffled(Generation Gen, const std::string &Assembly) {
  Machine M(Gen);
  M.with({99}).run("s_bitset0_b32 exec_lo, 2\n" + Assembly + "\n s_waitcnt 0");
  return M.lanes(1, {0, 1, 15, 16, 40});
}

Values dpp(Generation Gen, const std::string &Control) {
  return shuffled(Gen, "v_mov_b32_dpp v1, v0 " + Control);
}

TEST(CrossLane, DPPControls) {
  EXPECT_EQ(dpp(GFX9, "quad_perm:[1,3,0,0]"), Values({1, 3, 12, 17, 41}));
  EXPECT_EQ(dpp(GFX9, "row_shr:1"), Values({99, 0, 14, 99, 39}));
  EXPECT_EQ(dpp(GFX9, "row_ror:1"), Values({15, 0, 14, 31, 39}));
  EXPECT_EQ(dpp(GFX9, "wave_shr:1"), Values({99, 0, 14, 15, 39}));
  EXPECT_EQ(dpp(GFX9, "row_mirror"), Values({15, 14, 0, 31, 39}));
  EXPECT_EQ(dpp(GFX9, "row_bcast:15 row_mask:0xa"),
            Values({99, 99, 99, 15, 99}));
  EXPECT_EQ(dpp(GFX9, "row_bcast:31 row_mask:0xc"),
            Values({99, 99, 99, 99, 31}));
  EXPECT_EQ(dpp(GFX11, "row_xmask:4 bank_mask:0x1"),
            Values({4, 5, 99, 20, 99}));
  EXPECT_EQ(dpp(GFX11, "row_share:3"), Values({3, 3, 3, 19, 35}));
}

TEST(CrossLane, DPPWithNothingToRead) {
  EXPECT_EQ(dpp(GFX11, "row_shl:1"), Values({1, 99, 99, 17, 41}));
  EXPECT_EQ(dpp(GFX11, "row_shl:1 bound_ctrl:1"), Values({1, 0, 0, 17, 41}));
  EXPECT_EQ(dpp(GFX11, "row_shl:1 fi:1"), Values({1, 2, 99, 17, 41}));
  EXPECT_EQ(dpp(GFX11, "dpp8:[7,2,0,0,0,0,0,1]"), Values({7, 0, 9, 23, 47}));
  EXPECT_EQ(dpp(GFX11, "dpp8:[7,2,0,0,0,0,0,1] fi:1"),
            Values({7, 2, 9, 23, 47}));
}

TEST(CrossLane, DPPShufflesTheFirstSourceOfAReversedOperation) {
  EXPECT_EQ(shuffled(GFX12, "v_subrev_nc_u32_e64_dpp v1, v0, v1 row_share:1"),
            Values({98, 98, 98, 82, 66}));
}

TEST(CrossLane, Permlane) {
  EXPECT_EQ(shuffled(GFX11, "v_permlanex16_b32 v1, v0, 0x53, -1"),
            Values({19, 21, 31, 3, 63}));
  EXPECT_EQ(
      shuffled(GFX12, "v_mov_b32 v2, 4\n v_permlane16_var_b32 v1, v0, v2"),
      Values({4, 4, 4, 20, 36}));
  EXPECT_EQ(shuffled(GFX11, "v_permlane64_b32 v1, v0"),
            Values({32, 33, 47, 48, 8}));
}

TEST(CrossLane, ThroughLDS) {
  std::string Pull =
      "v_lshlrev_b32 v2, 2, v0\n ds_bpermute_b32 v1, v2, v0 offset:100";
  EXPECT_EQ(shuffled(GFX9, Pull), Values({25, 26, 40, 41, 1}));
  EXPECT_EQ(shuffled(GFX11, Pull), Values({25, 26, 8, 9, 33}));
  EXPECT_EQ(
      shuffled(GFX9,
               "v_lshlrev_b32 v2, 2, v0\n ds_permute_b32 v1, v2, v0 offset:52"),
      Values({51, 52, 0, 3, 27}));
  EXPECT_EQ(shuffled(GFX9, "ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,16)"),
            Values({16, 17, 31, 0, 56}));
}

TEST(CrossLane, SingleLanes) {
  Machine M(GFX9);
  M.run(
      "s_mov_b64 exec, 0x30\n v_readfirstlane_b32 s0, v0\n v_writelane_b32 v0, "
      "s0, 63\n v_readlane_b32 s1, v0, 63\n v_mbcnt_lo_u32_b32 v1, exec_lo, 7");
  EXPECT_EQ(M.s(1), 4U);
  EXPECT_EQ(M.lanes(1, {4, 5}), Values({7, 8}));
}

} // namespace
