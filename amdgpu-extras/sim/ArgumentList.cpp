//===- ArgumentList.cpp - Kernel arguments from the command line ----------===//

#include "ArgumentList.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace llvm::sim;

using Bytes = std::vector<uint8_t>;

static Expected<Bytes> readElements(ElementType Type, StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return createFileError(Path, File.getError());
  StringRef Data = (*File)->getBuffer();
  if (Data.size() % Type.size())
    return createStringError(
        formatv("the file's {0} bytes are not a whole number of elements",
                Data.size()));
  return Bytes(Data.bytes_begin(), Data.bytes_end());
}

static Expected<Bytes> parseElements(ElementType Type, StringRef Text) {
  if (Text.consume_front("@"))
    return readElements(Type, Text);
  SmallVector<StringRef> Items;
  Text.split(Items, ',');
  Bytes Result(Items.size() * Type.size());
  for (auto [Index, Item] : enumerate(Items)) {
    std::optional<uint64_t> Value = Type.parse(Item.trim());
    if (!Value)
      return createStringError("'" + Item + "' is not a number of that type");
    memcpy(&Result[Index * Type.size()], &*Value, Type.size());
  }
  return Result;
}

/// Parses "COUNT]" into a size in bytes.
static Expected<uint64_t> parseSize(StringRef Text, unsigned ElementSize) {
  uint64_t Count = 0;
  if (!Text.consume_back("]") || Text.getAsInteger(10, Count))
    return createStringError("expected TYPE[COUNT] or TYPE[]=VALUES");
  if (Count > Memory::MaxAllocationSize / ElementSize)
    return createStringError("it is larger than 4 GiB");
  return Count * ElementSize;
}

Expected<KernelArgument> ArgumentList::parse(StringRef Text) {
  KernelArgument Argument;
  if (Text == "null")
    return KernelArgument{KernelArgument::Buffer, {}, 0};
  if (Text.consume_front("local[")) {
    Argument.Kind = KernelArgument::Local;
    if (Error E = parseSize(Text, 1).moveInto(Argument.Number))
      return E;
    return Argument;
  }

  auto [Head, Values] = Text.split('=');
  auto [TypeName, Count] = Head.split('[');
  bool HasValues = Head != Text, IsBuffer = TypeName != Head;
  std::optional<ElementType> Type = ElementType::named(TypeName);
  if (!Type)
    return createStringError("unknown type '" + TypeName +
                             "': use i8 to i64, u8 to u64, f16, f32 or f64");
  if (!HasValues && !IsBuffer)
    return createStringError(
        "expected TYPE=VALUE, TYPE[COUNT] or TYPE[]=VALUES");

  Bytes Data;
  if (HasValues)
    if (Error E = parseElements(*Type, Values).moveInto(Data))
      return E;
  if (!IsBuffer)
    return KernelArgument{KernelArgument::Value, std::move(Data), 0};
  if (!HasValues || Count != "]") {
    uint64_t Size = 0;
    if (Error E = parseSize(Count, Type->size()).moveInto(Size))
      return E;
    if (Data.size() > Size)
      return createStringError("it has more values than elements");
    Data.resize(Size);
  }

  Argument.Kind = KernelArgument::Buffer;
  if (Error E = Mem.allocate("arg" + Twine(Arguments.size()), std::move(Data),
                             Memory::Access::ReadWrite)
                    .moveInto(Argument.Number))
    return E;
  Buffers.push_back({Arguments.size(), *Type});
  return Argument;
}

Error ArgumentList::add(StringRef Text) {
  constexpr size_t MaxQuoted = 60;
  Expected<KernelArgument> Argument = parse(Text);
  if (!Argument)
    return createStringError(formatv(
        "arg{0} '{1}{2}': {3}", Arguments.size(), Text.take_front(MaxQuoted),
        Text.size() > MaxQuoted ? "..." : "", toString(Argument.takeError())));
  Arguments.push_back(std::move(*Argument));
  return Error::success();
}

void ArgumentList::printBuffers(raw_ostream &OS, bool AsHex) const {
  for (const auto &[Index, Type] : Buffers) {
    const Bytes &Data = Mem.nearest(Arguments[Index].Number)->Bytes;
    OS << "arg" << Index << ':';
    for (size_t Offset = 0; Offset != Data.size(); Offset += Type.size()) {
      uint64_t Value = 0;
      memcpy(&Value, &Data[Offset], Type.size());
      OS << ' ';
      if (AsHex)
        OS << format_hex(Value, 2 + 2 * Type.size());
      else
        Type.print(OS, Value);
    }
    OS << '\n';
  }
}
