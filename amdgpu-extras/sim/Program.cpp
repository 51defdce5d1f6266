//===- Program.cpp - Decodes instructions on first use --------------------===//

#include "Program.h"
#include "Disassembler.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

Program::Program(const CodeObject &Object, unsigned NumLanes)
    : Object(Object), Decoder(std::make_unique<Disassembler>(
                          Object.processor(), Object.generation(), NumLanes)),
      Decoded(Object.code().size() / 4) {}

Program::~Program() = default;

std::unique_ptr<DecodedInstruction> Program::decodeAt(uint64_t Offset) const {
  return std::make_unique<DecodedInstruction>(
      decode(*Decoder, Object.code().drop_front(Offset)));
}

std::string Program::disassemble(uint64_t PC) const {
  if (!Object.codeRange().contains(PC, 4))
    return "(not code)";
  ArrayRef<uint8_t> Bytes =
      Object.code().drop_front(PC - Object.codeRange().Begin);
  if (auto MI = Decoder->disassemble(Bytes))
    return MI->text().str();
  return formatv(".long {0:x8}", support::endian::read32le(Bytes.data()));
}
