//===- ALUTest.cpp - Encodings, modifiers and modes -----------------------===//

#include "Float.h"
#include "Machine.h"

using namespace llvm;
using namespace llvm::sim;

namespace {

/// Runs \p Assembly with \p Inputs from v1 on, and returns v1.
uint32_t v1(Generation Gen, StringRef Assembly,
            const Machine::Values &Inputs = {}) {
  return Machine(Gen).with(Inputs).run(Assembly).v(1);
}

uint32_t f(float X) { return toBits(X); }

TEST(ALU, InactiveLanesKeepTheirValuesAndGiveNoFlags) {
  Machine M(GFX9);
  M.with({7}).run("s_mov_b64 exec, 6\n v_add_co_u32 v1, vcc, -1, v0");
  EXPECT_EQ(M.lanes(1, {0, 1, 2, 3}), Machine::Values({7, 0, 1, 7}));
  EXPECT_EQ(M.s(VCC), 6U);
}

TEST(ALU, Wave32LeavesTheUpperHalfOfAMask) {
  Machine M(GFX11, 32);
  M.run("s_mov_b32 vcc_hi, 9\n v_cmp_gt_u32 vcc_lo, 3, v0\n v_cmpx_lt_u32 29, "
        "v0");
  EXPECT_EQ(M.s(VCC), 7U);
  EXPECT_EQ(M.s(VCC + 1), 9U);
  EXPECT_EQ(M.W.exec(), 0xc0000000U);
}

TEST(ALU, MedianOrdersZeros) {
  Machine M(GFX9);
  M.with({0x80000000}).run("v_med3_f32 v1, v1, 0, -1.0");
  EXPECT_EQ(M.lanes(1, {0}), Machine::Values({0x80000000}));
}

TEST(ALU, SaveExec) {
  Machine M(GFX9);
  M.run("s_mov_b64 exec, 12\n s_andn2_saveexec_b64 s[2:3], 10");
  EXPECT_EQ(M.s(2), 12U);
  EXPECT_EQ(M.W.exec(), 2U);
  M.run("s_andn1_saveexec_b64 s[2:3], 2");
  EXPECT_FALSE(M.W.SCC);
}

TEST(ALU, ScalarConditionCode) {
  auto SCC = [](StringRef Assembly) {
    return Machine(GFX9).run(Assembly).W.SCC;
  };
  EXPECT_TRUE(SCC("s_add_i32 s0, 0x7fffffff, 1"));
  EXPECT_FALSE(SCC("s_add_u32 s0, 0x7fffffff, 1"));
  EXPECT_TRUE(SCC("s_lshl4_add_u32 s0, 0x10000000, 0"));
  EXPECT_TRUE(SCC("s_movk_i32 s0, 0xffff\n s_cmpk_eq_i32 s0, 0xffff"));
  EXPECT_FALSE(SCC("s_movk_i32 s0, 0xffff\n s_cmpk_eq_u32 s0, 0xffff"));
}

TEST(ALU, LiteralsExtendByOperandType) {
  EXPECT_EQ(Machine(GFX11).run("s_lshr_b64 s[0:1], 0x80000000, 0").s(1), 0U);
  EXPECT_EQ(Machine(GFX11).run("s_ashr_i64 s[0:1], 0x80000000, 0").s(1), ~0U);
}

TEST(ALU, WideShiftTakesItsValueFromAScalarPair) {
  Machine M(GFX9);
  M.with({32}).run(
      "s_mov_b32 s0, 0\n s_mov_b32 s1, 5\n v_lshrrev_b64 v[2:3], v1, s[0:1]");
  EXPECT_EQ(M.v(2), 5U);
}

TEST(ALU, SixteenBitResultsAndTheOtherHalf) {
  EXPECT_EQ(v1(GFX9, "v_add_u16 v1, 1, v1", {0xaaaa0002}), 3U);
  EXPECT_EQ(v1(GFX9, "v_mad_u16 v1, v1, 2, 1", {0xaaaa0002}), 0xaaaa0005U);
  EXPECT_EQ(v1(GFX9, "v_mad_u16 v1, v1, 2, 1 op_sel:[1,0,0,1]", {0x30002}),
            0x70002U);
  EXPECT_EQ(v1(GFX11, "v_add_nc_u16 v1.l, v1.h, 1", {0x50002}), 0x50006U);
  EXPECT_EQ(v1(GFX11, "v_fmac_f16 v1.h, v1.l, v1.l", {0x3c004000}),
            0x45004000U);
  EXPECT_EQ(v1(GFX11, "v_swap_b16 v1.l, v1.h", {0x10002}), 0x20001U);
}

TEST(ALU, SDWA) {
  StringRef Move = "v_mov_b32_sdwa v1, sext(v2) dst_sel:BYTE_1 dst_unused:";
  Machine::Values In = {0x11223344, 0x80000000};
  EXPECT_EQ(v1(GFX9, Move.str() + "UNUSED_PAD src0_sel:BYTE_3", In), 0x8000U);
  EXPECT_EQ(v1(GFX9, Move.str() + "UNUSED_SEXT src0_sel:BYTE_3", In),
            0xffff8000U);
  EXPECT_EQ(v1(GFX9, Move.str() + "UNUSED_PRESERVE src0_sel:BYTE_3", In),
            0x11228044U);
  EXPECT_EQ(
      v1(GFX9,
         "v_sub_u32_sdwa v1, sext(v2), v1 src0_sel:WORD_1 src1_sel:BYTE_0", In),
      0xffff8000U - 0x44);
}

TEST(ALU, Packed) {
  EXPECT_EQ(v1(GFX11,
               "v_pk_sub_u16 v1, v1, v2 op_sel:[1,0] op_sel_hi:[0,1] clamp",
               {0x90002, 0x30004}),
            5U);
  EXPECT_EQ(v1(GFX9, "v_pk_add_f16 v1, v1, 1.0 op_sel_hi:[1,0] neg_hi:[1,0]",
               {0x40004000}),
            0xbc004200U);
  Machine M(GFX9);
  M.with({0, f(2), f(3)})
      .run("v_pk_mul_f32 v[2:3], v[2:3], 4.0 op_sel:[1,0] op_sel_hi:[0,0]");
  EXPECT_EQ(M.v(2), f(12));
  EXPECT_EQ(M.v(3), f(8));
}

TEST(ALU, MixedPrecision) {
  EXPECT_EQ(
      v1(GFX9,
         "v_fma_mix_f32 v1, -v1, v2, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]",
         {0x40000000, f(3)}),
      f(-5));
  EXPECT_EQ(v1(GFX11, "v_fma_mixhi_f16 v1, |v2|, v2, 0", {7, f(-2)}),
            0xc4000007U);
}

TEST(ALU, DualIssueReadsBeforeItWrites) {
  Machine M(GFX11, 32);
  M.with({f(2), f(3)})
      .run("v_dual_fmamk_f32 v1, v2, 0x41200000, v2 :: v_dual_mov_b32 v2, v1");
  EXPECT_EQ(M.v(1), f(33));
  EXPECT_EQ(M.v(2), f(2));
}

TEST(ALU, DotProducts) {
  EXPECT_EQ(v1(GFX11, "v_dot4_i32_iu8 v1, v1, v2, 1 neg_lo:[1,0,0]",
               {0x02ff, 0x03ff}),
            uint32_t(-255 + 6 + 1));
  EXPECT_EQ(v1(GFX9, "v_dot2_f32_f16 v1, v1, v1, 1.0", {0x40004200}), f(14));
  EXPECT_EQ(v1(GFX9, "v_dot8c_i32_i4 v1, v2, v2", {10, 0xf2}), 15U);
}

TEST(ALU, Clamp) {
  EXPECT_EQ(v1(GFX9, "v_add_f32 v1, v1, v1 clamp", {f(0.75)}), f(1));
  EXPECT_EQ(v1(GFX12, "v_add_f32 v1, v1, v1 clamp", {0x7fc00000}), 0U);
  EXPECT_EQ(v1(GFX9, "v_sub_i32 v1, v1, 1 clamp", {0x80000000}), 0x80000000U);
}

TEST(ALU, OutputModifierNeedsItsMode) {
  std::string Double = "v_add_f32 v1, v1, v1 mul:2";
  EXPECT_EQ(v1(GFX9, Double, {f(1)}), f(2));
  EXPECT_EQ(
      v1(GFX9, "s_setreg_imm32_b32 hwreg(HW_REG_MODE), 0\n" + Double, {f(1)}),
      f(4));
}

TEST(ALU, RoundingModes) {
  auto Sum = [](StringRef Mode, float X) {
    return v1(GFX11, "s_round_mode " + Mode.str() + "\n v_add_f32 v1, v1, v2",
              {f(X), f(X * 0x1p-30F)});
  };
  EXPECT_EQ(Sum("0", 1), f(1));
  EXPECT_EQ(Sum("1", 1), f(1) + 1);
  EXPECT_EQ(Sum("2", -1), f(-1) + 1);
  EXPECT_EQ(Sum("3", -1), f(-1));
  EXPECT_EQ(v1(GFX11, "s_round_mode 12\n v_cvt_f16_f32 v1.l, v2", {0, f(1e6)}),
            0x7bffU);
}

TEST(ALU, DenormalModes) {
  auto Product = [](StringRef Mode, uint32_t A, float B) {
    return v1(GFX11, "s_denorm_mode " + Mode.str() + "\n v_mul_f32 v1, v1, v2",
              {A, f(B)});
  };
  EXPECT_EQ(Product("1", 0x400000, 2), 0x800000U);
  EXPECT_EQ(Product("2", 0x400000, 2), 0U);
  EXPECT_EQ(Product("1", 0x800000, 0.5), 0U);
  EXPECT_EQ(Product("2", 0x800000, 0.5), 0x400000U);
  EXPECT_EQ(v1(GFX11, "v_rcp_f32 v1, v1", {0x400000}), 0x7f800000U);
}

TEST(ALU, SignalingNaNInMinimum) {
  Machine::Values In = {0x7f800001, f(1)};
  EXPECT_EQ(v1(GFX11, "v_min_f32 v1, v1, v2", In), 0x7fc00001U);
  EXPECT_EQ(v1(GFX12, "v_min_num_f32 v1, v1, v2", In), f(1));
  EXPECT_EQ(v1(GFX12, "v_minimum_f32 v1, v1, v2", In), 0x7fc00001U);
}

TEST(ALU, ScalarFloat) {
  Machine M(GFX12, 32);
  M.run("s_mov_b32 s0, 0x44000000\n s_cvt_hi_f32_f16 s1, s0\n s_fmaak_f32 s2, "
        "s1, s1, 0x41100000\n v_s_sqrt_f32 s3, s2");
  EXPECT_EQ(M.s(3), f(5));
}

TEST(ALU, EightBitFloatsDifferByProcessor) {
  EXPECT_EQ(v1(GFX9, "v_cvt_f32_fp8_sdwa v1, v1 src0_sel:BYTE_1", {0x4000}),
            f(1));
  EXPECT_EQ(v1(GFX12, "v_cvt_f32_fp8 v1, v1 byte_sel:1", {0x4000}), f(2));
  EXPECT_EQ(v1(GFX9, "v_cvt_pk_bf8_f32 v1, 1.0, 2.0 op_sel:[0,0,1]", {7}),
            0x44400007U);
  EXPECT_EQ(Machine(GFX9)
                .with({0x40480000})
                .run("v_cvt_pk_f32_fp8_sdwa v[2:3], v1 src0_sel:WORD_1")
                .v(3),
            f(1));
}

TEST(ALU, IndexedRegisters) {
  EXPECT_EQ(v1(GFX11, "s_mov_b32 m0, 1\n v_movrels_b32 v1, v2", {0, 5, 6}), 6U);
  EXPECT_EQ(v1(GFX9,
               "s_set_gpr_idx_on 1, gpr_idx(DST)\n v_mov_b32 v0, v2\n "
               "s_set_gpr_idx_off",
               {0, 5}),
            5U);
  EXPECT_EQ(Machine(GFX9).run("s_mov_b32 m0, 2\n s_movreld_b32 s1, 9").s(3),
            9U);
}

TEST(ALU, Faults) {
  EXPECT_EQ(Machine(GFX9).tryRun("v_mov_b32 v32, 0"),
            "v32 is beyond the registers that the kernel descriptor allocates");
  EXPECT_EQ(Machine(GFX11, 32).tryRun(
                "v_wmma_f32_16x16x16_f16 v[0:7], v[8:15], v[8:15], v[0:7]"),
            "unsupported instruction v_wmma_f32_16x16x16_f16");
}

TEST(Half, EveryValueSurvivesWidening) {
  for (uint32_t Bits = 0; Bits != 0x10000; ++Bits)
    ASSERT_EQ(Half::fromBits(Bits).toBits(), Bits);
}

} // namespace
