//===- Machine.cpp - One wave that runs assembly text ---------------------===//

#include "Machine.h"
#include "Disassembler.h"
#include "Instruction.h"
#include "TargetInfo/AMDGPUTargetInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCParser/MCAsmParser.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include <numeric>

using namespace llvm;
using namespace llvm::sim;

namespace {
class ByteStreamer : public MCStreamer {
public:
  ByteStreamer(MCContext &Context, const MCCodeEmitter &Emitter)
      : MCStreamer(Context), Emitter(Emitter) {}

  void emitInstruction(const MCInst &Inst,
                       const MCSubtargetInfo &STI) override {
    SmallVector<MCFixup> Fixups;
    Emitter.encodeInstruction(Inst, Bytes, Fixups, STI);
  }
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}

  SmallVector<char> Bytes;

private:
  const MCCodeEmitter &Emitter;
};
} // namespace

static StringRef processorOf(Generation Gen) {
  return Gen == GFX9 ? "gfx942" : Gen == GFX11 ? "gfx1100" : "gfx1201";
}

template <typename T> static std::unique_ptr<T> own(T *Object) {
  return std::unique_ptr<T>(Object);
}

static std::vector<uint8_t> assemble(StringRef Text, Generation Gen,
                                     unsigned NumLanes) {
  LLVMInitializeAMDGPUAsmParser();
  const Target &GCN = getTheGCNTarget();
  Triple TT("amdgcn-amd-amdhsa");
  MCTargetOptions Options;
  auto Registers = own(GCN.createMCRegInfo(TT));
  auto AsmInfo = own(GCN.createMCAsmInfo(*Registers, TT, Options));
  auto Subtarget = own(GCN.createMCSubtargetInfo(
      TT, processorOf(Gen), subtargetFeatures(Gen, NumLanes)));
  auto Instructions = own(GCN.createMCInstrInfo());
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBufferCopy(Text), SMLoc());
  MCContext Context(TT, AsmInfo.get(), Registers.get(), Subtarget.get(),
                    &Sources);
  auto FileInfo = own(GCN.createMCObjectFileInfo(Context, /*PIC=*/false));
  Context.setObjectFileInfo(FileInfo.get());
  auto Emitter = own(GCN.createMCCodeEmitter(*Instructions, Context));
  ByteStreamer Streamer(Context, *Emitter);
  GCN.createNullTargetStreamer(Streamer);
  auto Parser = own(createMCAsmParser(Sources, Context, Streamer, *AsmInfo));
  auto TargetParser =
      own(GCN.createMCAsmParser(*Subtarget, *Parser, *Instructions, Options));
  Parser->setTargetParser(*TargetParser);
  EXPECT_FALSE(Parser->Run(/*NoInitialTextSection=*/false)) << Text.str();
  return {Streamer.Bytes.begin(), Streamer.Bytes.end()};
}

Machine::Machine(Generation Gen, unsigned NumLanes)
    : W(Gen, NumLanes, Mem, Group) {
  Group.LDS.resize(1024);
  W.reset(/*VGPRs=*/32, /*AGPRs=*/8, /*ScratchBytesPerLane=*/16);
  W.Mode.Bits = 0xf0 | ModeRegister::IEEE | ModeRegister::DX10Clamp;
  W.write(Operand::scalar(EXEC, 64), W.allLanes());
  std::iota(W.row(0), W.row(1), 0);
}

std::string Machine::tryRun(StringRef Assembly) {
  Disassembler Decoder(processorOf(W.Gen), W.Gen, W.NumLanes);
  std::vector<uint8_t> Bytes = assemble(Assembly, W.Gen, W.NumLanes);
  for (ArrayRef<uint8_t> Left = Bytes;
       !Left.empty() && W.Status == Wave::Running;) {
    DecodedInstruction Next = decode(Decoder, Left);
    Next.Execute(W);
    Left = Left.drop_front(Next.Size);
  }
  return W.FirstFault.Message;
}

Machine &Machine::with(const Values &Inputs) {
  for (auto [Index, Value] : enumerate(Inputs))
    std::fill_n(W.row(Index + 1), MaxLanes, Value);
  return *this;
}

uint64_t Machine::allocate(const Values &Dwords) {
  std::vector<uint8_t> Bytes(Dwords.size() * 4);
  memcpy(Bytes.data(), Dwords.data(), Bytes.size());
  uint64_t Address =
      cantFail(Mem.allocate("the buffer", Bytes, Memory::Access::ReadWrite));
  W.write(Operand::scalar(0, 64), Address);
  return Address;
}

Machine::Values Machine::contents(uint64_t Address) {
  const std::vector<uint8_t> &Bytes = Mem.nearest(Address)->Bytes;
  Values Dwords(Bytes.size() / 4);
  memcpy(Dwords.data(), Bytes.data(), Bytes.size());
  return Dwords;
}

Machine::Values Machine::lanes(unsigned Reg,
                               const std::vector<unsigned> &Lanes) {
  Values Result;
  for (unsigned Lane : Lanes)
    Result.push_back(v(Reg, Lane));
  return Result;
}
