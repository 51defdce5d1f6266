//===- Kernel.cpp - A kernel's metadata -----------------------------------===//

#include "Kernel.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"

using namespace llvm;
using namespace llvm::sim;

using msgpack::DocNode;
using msgpack::Type;

static constexpr uint32_t MaxKernargSize = 1 << 24;

static DocNode *field(DocNode &Map, StringRef Key, Type Kind) {
  if (Map.isEmpty() || !Map.isMap())
    return nullptr;
  auto It = Map.getMap().find(Key);
  bool Found = It != Map.getMap().end() && !It->second.isEmpty() &&
               It->second.getKind() == Kind;
  return Found ? &It->second : nullptr;
}

static uint32_t number(DocNode &Map, StringRef Key, uint32_t Default = 0) {
  DocNode *Node = field(Map, Key, Type::UInt);
  return Node ? Node->getUInt() : Default;
}

static std::string text(DocNode &Map, StringRef Key) {
  DocNode *Node = field(Map, Key, Type::String);
  return Node ? Node->getString().str() : "";
}

static std::vector<DocNode> elements(DocNode &Map, StringRef Key) {
  DocNode *Node = field(Map, Key, Type::Array);
  if (!Node)
    return {};
  return {Node->getArray().begin(), Node->getArray().end()};
}

static Error malformed(const Twine &Why) {
  return createStringError("malformed kernel metadata: " + Why);
}

static Expected<Kernel> parseKernel(DocNode &Node) {
  Kernel K;
  K.Name = text(Node, ".name");
  K.DescriptorSymbol = text(Node, ".symbol");
  if (K.Name.empty() || K.DescriptorSymbol.empty())
    return malformed("a kernel has no name or no symbol");
  K.KernargSize = number(Node, ".kernarg_segment_size");
  if (K.KernargSize > MaxKernargSize)
    return malformed("the arguments of '" + K.Name + "' are too large");
  K.MaxWorkgroupSize = number(Node, ".max_flat_workgroup_size", 1024);
  K.NeedsUniformWorkgroups = number(Node, ".uniform_work_group_size");

  std::vector<DocNode> Required = elements(Node, ".reqd_workgroup_size");
  if (Required.size() == 3) {
    Dim3 &Size = K.RequiredWorkgroupSize.emplace();
    for (unsigned I = 0; I != 3; ++I) {
      if (Required[I].isEmpty() || Required[I].getKind() != Type::UInt)
        return malformed("a workgroup size is not a number");
      Size[I] = Required[I].getUInt();
    }
  }

  for (DocNode &Arg : elements(Node, ".args")) {
    Parameter P{text(Arg, ".value_kind"), number(Arg, ".offset"),
                number(Arg, ".size"),
                std::max(number(Arg, ".pointee_align"), 1U)};
    if (uint64_t(P.Offset) + P.Size > K.KernargSize)
      return malformed("an argument of '" + K.Name +
                       "' lies outside its argument segment");
    K.Parameters.push_back(std::move(P));
  }
  return K;
}

/// The document reader orders map keys, which it can do only for scalars.
static bool hasOnlyStringKeys(StringRef Note) {
  struct Level {
    uint64_t Left;
    bool IsMap;
  };
  SmallVector<Level> Open = {{1, false}};
  msgpack::Reader Reader(Note);
  while (!Open.empty()) {
    if (!Open.back().Left) {
      Open.pop_back();
      continue;
    }
    msgpack::Object Object;
    if (!expectedToOptional(Reader.read(Object)).value_or(false))
      return false;
    bool IsKey = Open.back().Left-- % 2 == 0 && Open.back().IsMap;
    if (IsKey && Object.Kind != Type::String)
      return false;
    if (Object.Kind == Type::Map)
      Open.push_back({Object.Length * 2, true});
    else if (Object.Kind == Type::Array)
      Open.push_back({Object.Length, false});
  }
  return true;
}

Expected<std::vector<Kernel>> sim::parseKernelMetadata(StringRef Note) {
  msgpack::Document Document;
  if (!hasOnlyStringKeys(Note) || !Document.readFromBlob(Note, /*Multi=*/false))
    return malformed("the note is not valid MsgPack");
  std::vector<Kernel> Kernels;
  for (DocNode &Node : elements(Document.getRoot(), "amdhsa.kernels"))
    if (Error E = parseKernel(Node).moveInto(Kernels.emplace_back()))
      return E;
  return Kernels;
}
