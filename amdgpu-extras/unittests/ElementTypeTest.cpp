//===- ElementTypeTest.cpp - Numbers as text ------------------------------===//

#include "ElementType.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace llvm::sim;

namespace {

std::string reprinted(StringRef TypeName, StringRef Text) {
  ElementType Type = *ElementType::named(TypeName);
  std::optional<uint64_t> Bits = Type.parse(Text);
  std::string Result = Bits ? "" : "rejected";
  raw_string_ostream OS(Result);
  if (Bits)
    Type.print(OS, *Bits);
  return Result;
}

TEST(ElementType, IntegerLimits) {
  EXPECT_EQ(reprinted("i8", "-128"), "-128");
  EXPECT_EQ(reprinted("i8", "128"), "rejected");
  EXPECT_EQ(reprinted("i8", "0x80"), "-128");
  EXPECT_EQ(reprinted("u8", "-1"), "rejected");
  EXPECT_EQ(reprinted("u8", "010"), "10");
  EXPECT_EQ(reprinted("i64", "-9223372036854775808"), "-9223372036854775808");
  EXPECT_EQ(reprinted("u64", "18446744073709551616"), "rejected");
}

TEST(ElementType, Floats) {
  EXPECT_EQ(reprinted("f32", "0.1"), "0.1");
  EXPECT_EQ(reprinted("f32", "1e5"), "100000");
  EXPECT_EQ(reprinted("f32", "-0"), "-0");
  EXPECT_EQ(reprinted("f32", "-inf"), "-inf");
  EXPECT_EQ(reprinted("f64", "0x1p-1074"), "5e-324");
  EXPECT_EQ(reprinted("f16", "nan"), "nan");
  EXPECT_EQ(reprinted("f16", "1e6"), "rejected");
  EXPECT_EQ(reprinted("f32", "1x"), "rejected");
  EXPECT_EQ(reprinted("f32", ""), "rejected");
}

} // namespace
