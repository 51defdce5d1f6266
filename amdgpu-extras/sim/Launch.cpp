//===- Launch.cpp - The amdhsa launch state -------------------------------===//

#include "Launch.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

using namespace llvm::amdhsa;
using namespace llvm::support::endian;

static constexpr uint64_t MaxLDSSize = 64 << 10;
static constexpr uint64_t MaxScratchSize = 256 << 10;
static constexpr uint32_t MaxWorkgroupSize = 1024;

/// The field of a descriptor word that \p Mask covers.
static uint32_t field(uint32_t Word, uint32_t Mask) {
  return (Word & Mask) >> countr_zero(Mask);
}

static uint64_t volume(const Dim3 &Size) {
  return SaturatingMultiply<uint64_t>(uint64_t(Size[0]) * Size[1], Size[2]);
}

Launch::~Launch() {
  for (uint64_t Address : {KernargAddress, PacketAddress, QueueAddress})
    if (Address)
      Mem.release(Address);
}

Dim3 Launch::numWorkgroups() const {
  Dim3 Count;
  for (unsigned D = 0; D != 3; ++D)
    Count[D] = divideCeil(Shape.Grid[D], Shape.Block[D]);
  return Count;
}

Dim3 Launch::workgroupSize(const Dim3 &Id) const {
  Dim3 Size;
  for (unsigned D = 0; D != 3; ++D)
    Size[D] = std::min(Shape.Block[D], Shape.Grid[D] - Id[D] * Shape.Block[D]);
  return Size;
}

uint64_t Launch::scratchSize() const {
  bool IsDynamic = K.Descriptor.kernel_code_properties &
                   KERNEL_CODE_PROPERTY_USES_DYNAMIC_STACK;
  return uint64_t(K.Descriptor.private_segment_fixed_size) +
         (IsDynamic ? Shape.DynamicStackSize : 0);
}

Error Launch::checkShape() const {
  if (!volume(Shape.Grid) || !volume(Shape.Block))
    return createStringError("the grid and the block must not be empty");
  uint32_t Limit = std::min(K.MaxWorkgroupSize, MaxWorkgroupSize);
  if (volume(Shape.Block) > Limit)
    return createStringError(
        formatv("a block of {0} work-items exceeds its limit of {1}",
                volume(Shape.Block), Limit));
  if (K.RequiredWorkgroupSize && *K.RequiredWorkgroupSize != Shape.Block)
    return createStringError(formatv("it requires a block of {0:$[,]}",
                                     iterator_range(*K.RequiredWorkgroupSize)));
  Dim3 Count = numWorkgroups();
  if (Gen == Generation::GFX12 && std::max(Count[1], Count[2]) > 1 << 16)
    return createStringError(
        "this processor numbers at most 65536 workgroups in Y and in Z");
  if (scratchSize() > MaxScratchSize)
    return createStringError(
        formatv("{0} bytes of scratch for each lane exceed the limit of {1}",
                scratchSize(), MaxScratchSize));
  return Error::success();
}

Error Launch::placeExplicit(const Parameter &P,
                            const KernelArgument &Argument) {
  uint64_t Number = Argument.Number;
  if (P.Kind == "dynamic_shared_pointer") {
    if (Argument.Kind != KernelArgument::Local)
      return createStringError("points to LDS: pass local[BYTES]");
    Number = alignTo(LDSSize, P.PointeeAlignment);
    LDSSize = Number + Argument.Number;
  } else if (P.Kind == "global_buffer") {
    if (Argument.Kind != KernelArgument::Buffer)
      return createStringError("is a pointer: pass a buffer, such as u32[64]");
  } else if (P.Kind != "by_value") {
    return createStringError("has the unsupported kind " + P.Kind);
  } else if (Argument.Kind != KernelArgument::Value) {
    return createStringError(formatv(
        "is a value of {0} bytes, not a pointer: pass one such as i32=7",
        P.Size));
  } else if (Argument.Bytes.size() != P.Size) {
    return createStringError(formatv("has {0} bytes, but {1} were given",
                                     P.Size, Argument.Bytes.size()));
  }

  if (Argument.Kind == KernelArgument::Value)
    copy(Argument.Bytes, &Kernarg[P.Offset]);
  else
    memcpy(&Kernarg[P.Offset], &Number, std::min(P.Size, 8U));
  return Error::success();
}

/// The services of a runtime (printf, host calls, the heap) get null pointers.
uint64_t Launch::hiddenValue(StringRef Kind) const {
  Kind.consume_front("hidden_");
  auto [Stem, Axis] = Kind.rsplit('_');
  if (Axis == "x" || Axis == "y" || Axis == "z") {
    unsigned D = Axis.front() - 'x';
    return StringSwitch<uint64_t>(Stem)
        .Case("block_count", Shape.Grid[D] / Shape.Block[D])
        .Case("group_size", Shape.Block[D])
        .Case("remainder", Shape.Grid[D] % Shape.Block[D])
        .Case("global_offset", Shape.GlobalOffset[D])
        .Default(0);
  }
  return StringSwitch<uint64_t>(Kind)
      .Case("grid_dims", Shape.Dimensions)
      .Case("dynamic_lds_size", LDSSize - K.Descriptor.group_segment_fixed_size)
      .Case("private_base", PrivateAperture)
      .Case("shared_base", SharedAperture)
      .Case("queue_ptr", QueueAddress)
      .Default(0);
}

/// An hsa_kernel_dispatch_packet_t.
std::vector<uint8_t> Launch::dispatchPacket() const {
  constexpr uint16_t KernelDispatch = 2;
  std::vector<uint8_t> Packet(64);
  write16le(Packet.data(), KernelDispatch);
  write16le(&Packet[2], Shape.Dimensions);
  for (size_t D = 0; D != 3; ++D) {
    write16le(&Packet[4 + 2 * D], Shape.Block[D]);
    write32le(&Packet[12 + 4 * D], Shape.Grid[D]);
  }
  write32le(&Packet[24], scratchSize());
  write32le(&Packet[28], LDSSize);
  write64le(&Packet[32], K.DescriptorAddress);
  write64le(&Packet[40], KernargAddress);
  return Packet;
}

/// An amd_queue_t, of which code reads only the apertures.
static std::vector<uint8_t> queue() {
  std::vector<uint8_t> Queue(256);
  write32le(&Queue[64], SharedAperture);
  write32le(&Queue[68], PrivateAperture);
  return Queue;
}

Error Launch::allocate(StringRef Name, std::vector<uint8_t> Bytes,
                       uint64_t &Address) {
  // Scalar loads are merged and widened, so leave room for the widest.
  Bytes.resize(Bytes.size() + MaxOperandDwords * sizeof(uint32_t));
  return Mem.allocate(Name, std::move(Bytes), Memory::Access::ReadOnly, 1 << 16)
      .moveInto(Address);
}

Error Launch::prepare(ArrayRef<KernelArgument> Arguments) {
  if (Error E = checkShape())
    return E;
  size_t NumExplicit =
      count_if(K.Parameters, [](const Parameter &P) { return !P.isHidden(); });
  if (Arguments.size() != NumExplicit)
    return createStringError(formatv("it takes {0} argument{1}, but got {2}",
                                     NumExplicit, NumExplicit == 1 ? "" : "s",
                                     Arguments.size()));

  Kernarg.assign(K.KernargSize + 1, 0);
  LDSSize =
      uint64_t(K.Descriptor.group_segment_fixed_size) + Shape.DynamicLDSSize;
  unsigned Index = 0;
  for (const Parameter &P : K.Parameters) {
    if (P.isHidden())
      continue;
    if (Error E = placeExplicit(P, Arguments[Index]))
      return createStringError("arg" + Twine(Index) + " " +
                               toString(std::move(E)));
    ++Index;
  }
  if (LDSSize > MaxLDSSize)
    return createStringError(formatv("{0} bytes of LDS exceed the limit of {1}",
                                     LDSSize, MaxLDSSize));

  if (Error E = allocate("the queue", queue(), QueueAddress))
    return E;
  for (const Parameter &P : K.Parameters)
    if (P.isHidden()) {
      uint64_t Value = hiddenValue(P.Kind);
      memcpy(&Kernarg[P.Offset], &Value, std::min(P.Size, 8U));
    }
  if (Error E = allocate("the kernel's arguments", Kernarg, KernargAddress))
    return E;
  return allocate("the dispatch packet", dispatchPacket(), PacketAddress);
}

void Launch::startWorkgroup(Workgroup &Group, const Dim3 &Id) const {
  Group.LDS.assign(LDSSize, UninitializedByte);
  Group.NumWaves = divideCeil(volume(workgroupSize(Id)), K.waveSize());
  Group.BarrierArrivals = Group.BarrierOpenings = 0;
}

void Launch::setUserSGPRs(Wave &W) const {
  unsigned Next = 0;
  auto Add = [&](uint32_t Property, unsigned Dwords, uint64_t Value) {
    if (K.Descriptor.kernel_code_properties & Property)
      for (unsigned I = 0; I != Dwords; ++I, Value >>= 32)
        W.Scalars[Next++] = Value;
  };
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_BUFFER, 4, 0);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_PTR, 2, PacketAddress);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_QUEUE_PTR, 2, QueueAddress);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_KERNARG_SEGMENT_PTR, 2, KernargAddress);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_DISPATCH_ID, 2, 0);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_FLAT_SCRATCH_INIT, 2, 0);
  Add(KERNEL_CODE_PROPERTY_ENABLE_SGPR_PRIVATE_SEGMENT_SIZE, 1, scratchSize());

  uint32_t Preload = K.Descriptor.kernarg_preload;
  size_t Start = field(Preload, KERNARG_PRELOAD_SPEC_OFFSET);
  size_t Length = field(Preload, KERNARG_PRELOAD_SPEC_LENGTH);
  for (size_t I = Start; I != Start + Length && Next != VCC; ++I, ++Next)
    if (I * 4 < Kernarg.size())
      memcpy(&W.Scalars[Next], &Kernarg[I * 4],
             std::min<size_t>(4, Kernarg.size() - I * 4));
  // The code before that point loads the arguments for firmware that does not.
  if (Length)
    W.PC += 256;
}

void Launch::setSystemSGPRs(Wave &W, const Dim3 &GroupId,
                            unsigned Index) const {
  uint32_t Rsrc2 = K.Descriptor.compute_pgm_rsrc2;
  unsigned Next = field(Rsrc2, COMPUTE_PGM_RSRC2_GFX6_GFX120_USER_SGPR_COUNT);
  if (Gen == Generation::GFX12) {
    W.Scalars[TTMP0 + 7] = GroupId[2] << 16 | (GroupId[1] & 0xffff);
    W.Scalars[TTMP0 + 8] = Index << 25;
    W.Scalars[TTMP0 + 9] = GroupId[0];
  } else {
    for (unsigned D = 0; D != 3; ++D)
      if (Rsrc2 & (COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_ID_X << D))
        W.Scalars[Next++] = GroupId[D];
  }
  if (Rsrc2 & COMPUTE_PGM_RSRC2_ENABLE_SGPR_WORKGROUP_INFO)
    W.Scalars[Next] = uint32_t(Index == 0) << 31 | W.Group.NumWaves;
}

static ModeRegister initialMode(uint32_t Rsrc1, Generation Gen) {
  uint32_t Bits = uint8_t(Rsrc1 >> COMPUTE_PGM_RSRC1_FLOAT_ROUND_MODE_32_SHIFT);
  if (Rsrc1 & COMPUTE_PGM_RSRC1_GFX9_PLUS_FP16_OVFL)
    Bits |= ModeRegister::HalfOverflowClamp;
  if (Gen == Generation::GFX12)
    return {Bits};
  if (Rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_DX10_CLAMP)
    Bits |= ModeRegister::DX10Clamp;
  if (Rsrc1 & COMPUTE_PGM_RSRC1_GFX6_GFX11_ENABLE_IEEE_MODE)
    Bits |= ModeRegister::IEEE;
  return {Bits};
}

void Launch::startWave(Wave &W, const Dim3 &GroupId, unsigned Index) const {
  const kernel_descriptor_t &D = K.Descriptor;
  bool IsGFX9 = Gen == Generation::GFX9;
  unsigned Granule = IsGFX9 || W.NumLanes == 32 ? 8 : 4;
  unsigned Total =
      Granule * (field(D.compute_pgm_rsrc1,
                       COMPUTE_PGM_RSRC1_GRANULATED_WORKITEM_VGPR_COUNT) +
                 1);
  unsigned AccOffset =
      4 *
      (field(D.compute_pgm_rsrc3, COMPUTE_PGM_RSRC3_GFX90A_ACCUM_OFFSET) + 1);
  unsigned VGPRs = IsGFX9 ? std::min(AccOffset, Total) : Total;
  W.reset(VGPRs, Total - VGPRs, scratchSize());
  W.Mode = initialMode(D.compute_pgm_rsrc1, Gen);
  W.PC = W.CurrentPC = K.DescriptorAddress + D.kernel_code_entry_byte_offset;
  setUserSGPRs(W);
  setSystemSGPRs(W, GroupId, Index);

  Dim3 Size = workgroupSize(GroupId);
  unsigned First = Index * W.NumLanes;
  unsigned Active = std::min<unsigned>(W.NumLanes, volume(Size) - First);
  W.write(Operand::scalar(EXEC, 64), maskTrailingOnes<LaneMask>(Active));
  unsigned NumIds =
      field(D.compute_pgm_rsrc2, COMPUTE_PGM_RSRC2_ENABLE_VGPR_WORKITEM_ID) + 1;
  uint32_t IdMask = maskTrailingOnes<uint32_t>(10 * std::min(NumIds, 3U));
  for (unsigned Lane = 0; Lane != Active; ++Lane) {
    unsigned Item = First + Lane, Row = Item / Size[0];
    W.row(0)[Lane] =
        (Item % Size[0] | Row % Size[1] << 10 | Row / Size[1] << 20) & IdMask;
  }
}
