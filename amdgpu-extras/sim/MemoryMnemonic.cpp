//===- MemoryMnemonic.cpp - What a memory instruction's name says ---------===//

#include "MemoryMnemonic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace llvm::sim;

static unsigned dataSize(StringRef Word) {
  unsigned Number = 0;
  if (Word.consume_front("dwordx"))
    return to_integer(Word, Number) ? Number * 4 : 0;
  if (StringRef("bui").contains(Word.front()) &&
      to_integer(Word.drop_front(), Number))
    return Number / 8;
  return StringSwitch<unsigned>(Word)
      .Cases({"byte", "ubyte", "sbyte"}, 1)
      .Cases({"short", "ushort", "sshort"}, 2)
      .Case("dword", 4)
      .Default(0);
}

static std::optional<MemoryMnemonic>
parseTransfer(MemoryMnemonic::KindType Kind, StringRef Name) {
  MemoryMnemonic M;
  M.Kind = Kind;
  unsigned Stride = Name.consume_front("2st64") ? 64 : Name.consume_front("2");
  for (StringRef Word : split(Name.drop_front(), '_')) {
    if (Word.empty())
      return std::nullopt;
    if (Word == "d16") {
      M.IsD16 = true;
    } else if (Word == "hi") {
      M.IsHigh = true;
    } else if (Word == "2addr" || Word == "stride64") {
      Stride = Word == "2addr" ? 1 : 64;
    } else if (Word == "addtid") {
      M.AddsLane = true;
    } else if (Word == "lds" && Kind == MemoryMnemonic::Load) {
      M.LoadsToLDS = true;
    } else if (unsigned Size = dataSize(Word)) {
      M.Size = Size;
      M.SignExtends =
          Word.front() == 'i' || Word == "sbyte" || Word == "sshort";
    } else {
      return std::nullopt;
    }
  }
  M.PairStride = Stride * M.Size;
  return M.Size ? std::optional(M) : std::nullopt;
}

/// gfx9 leaves the type out of the names of integer atomics.
static std::string withType(StringRef Name) {
  StringRef Width = Name.consume_back("_x2") ? "64" : "32";
  if (Name.contains('_'))
    return Name.str();
  if (Name.ends_with("min") || Name.ends_with("max"))
    return (Name.drop_front() + (Name.front() == 's' ? "_i" : "_u") + Width)
        .str();
  bool IsBitwise = is_contained({"and", "or", "xor", "swap", "cmpswap"}, Name);
  return (Name + (IsBitwise ? "_b" : "_u") + Width).str();
}

static std::optional<MemoryMnemonic> parseAtomic(StringRef Name) {
  MemoryMnemonic M;
  M.Kind = MemoryMnemonic::Atomic;
  Name.consume_front("atomic_");
  auto [Before, After] = Name.split("_rtn");
  std::string Typed = withType((Before + After).str());
  auto [Verb, Type] = StringRef(Typed).rsplit('_');
  M.ComparesFirst = Verb == "cmpst";
  Verb = StringSwitch<StringRef>(Verb)
             .Cases({"cmpst", "cmpstore"}, "cmpswap")
             .Cases({"wrxchg", "storexchg"}, "swap")
             .Default(Verb);
  M.AtomicOp = findOperation(("atomic_" + Verb + "_" + Type).str());
  if (!M.AtomicOp)
    return std::nullopt;
  M.Size = bitWidth(M.AtomicOp->Result) / 8;
  return M;
}

std::optional<MemoryMnemonic> MemoryMnemonic::parse(StringRef Name) {
  if (Name.empty() || Name == "load" || Name == "store")
    return std::nullopt;
  if (Name.consume_front("load") || Name.consume_front("read"))
    return parseTransfer(Load, Name);
  if (!Name.starts_with("storexchg") &&
      (Name.consume_front("store") || Name.consume_front("write")))
    return parseTransfer(Store, Name);
  return parseAtomic(Name);
}

uint32_t MemoryMnemonic::extend(uint32_t Dword) const {
  if (Size >= 4)
    return Dword;
  return SignExtends ? SignExtend32(Dword, Size * 8)
                     : Dword & maskTrailingOnes<uint32_t>(Size * 8);
}
