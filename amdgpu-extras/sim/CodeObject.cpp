//===- CodeObject.cpp - Loads a linked code object ------------------------===//

#include "CodeObject.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Object/ELF.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

using ELFT = object::ELF64LE;
using ELFFile = object::ELFFile<ELFT>;

static constexpr uint64_t ImageAlignment = 1 << 16;

static Error damaged(const Twine &Why) {
  return createStringError("truncated or damaged code object: " + Why);
}

static Error damaged(Error Cause) {
  return damaged(toString(std::move(Cause)));
}

class CodeObject::Loader {
public:
  Loader(const ELFFile &Elf, Memory &Mem, CodeObject &Object)
      : Elf(Elf), Mem(Mem), Object(Object) {}

  Error run() {
    if (Error E = checkHeader())
      return E;
    if (Error E = Elf.sections().moveInto(Sections))
      return damaged(std::move(E));
    if (Error E = Elf.program_headers().moveInto(Segments))
      return damaged(std::move(E));
    if (Error E = mapSegments())
      return E;
    for (const ELFT::Shdr &Section : Sections)
      if (Error E = readSection(Section))
        return E;
    return readDescriptors();
  }

private:
  Error checkHeader();
  Error mapSegments();
  Error readSection(const ELFT::Shdr &Section);
  Error readSymbols(const ELFT::Shdr &Table);
  Error readNotes(const ELFT::Shdr &Section);
  Error relocate(const ELFT::Shdr &Section);
  Expected<uint64_t> symbolAddress(const ELFT::Shdr &Section, uint32_t Index);
  Error readDescriptors();

  bool inImage(uint64_t Offset, uint64_t Size) const {
    return AddressRange{0, Image.size()}.contains(Offset, Size);
  }

  const ELFFile &Elf;
  Memory &Mem;
  CodeObject &Object;
  ELFT::ShdrRange Sections;
  ELFT::PhdrRange Segments;
  MutableArrayRef<uint8_t> Image;
  StringMap<uint64_t> Symbols;
};

Error CodeObject::Loader::checkHeader() {
  const ELFT::Ehdr &Header = Elf.getHeader();
  if (!Header.checkMagic() || Header.getFileClass() != ELF::ELFCLASS64 ||
      Header.e_machine != ELF::EM_AMDGPU)
    return createStringError("an ELF file for another machine, not for AMDGPU");
  if (Header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    return createStringError("not compiled for the triple amdgcn-amd-amdhsa");
  if (Header.e_type != ELF::ET_DYN)
    return createStringError("not linked: run 'ld.lld -shared' on it first");

  switch (Header.e_flags & ELF::EF_AMDGPU_MACH) {
  case ELF::EF_AMDGPU_MACH_AMDGCN_GFX942:
    Object.Processor = "gfx942";
    Object.Gen = Generation::GFX9;
    return Error::success();
  case ELF::EF_AMDGPU_MACH_AMDGCN_GFX1100:
    Object.Processor = "gfx1100";
    Object.Gen = Generation::GFX11;
    return Error::success();
  case ELF::EF_AMDGPU_MACH_AMDGCN_GFX1201:
    Object.Processor = "gfx1201";
    Object.Gen = Generation::GFX12;
    return Error::success();
  default:
    return createStringError("compiled for an unsupported processor: use "
                             "gfx942, gfx1100 or gfx1201");
  }
}

Error CodeObject::Loader::mapSegments() {
  auto Loadable = make_filter_range(
      Segments, [](const ELFT::Phdr &S) { return S.p_type == ELF::PT_LOAD; });
  uint64_t Size = 0;
  for (const ELFT::Phdr &S : Loadable) {
    if (S.p_filesz > S.p_memsz || S.p_offset > Elf.getBufSize() ||
        S.p_filesz > Elf.getBufSize() - S.p_offset)
      return damaged("a segment lies outside the file");
    if (S.p_memsz && !AddressRange{0, Memory::MaxAllocationSize}.contains(
                         S.p_vaddr, S.p_memsz))
      return damaged("a segment lies beyond 4 GiB");
    if (S.p_memsz)
      Size = std::max<uint64_t>(Size, S.p_vaddr + S.p_memsz);
  }

  if (Error E = Mem.allocate("the code object", std::vector<uint8_t>(Size),
                             Memory::Access::ReadOnly, ImageAlignment)
                    .moveInto(Object.Base))
    return E;
  Allocation &Loaded = *Mem.nearest(Object.Base);
  Image = Loaded.Bytes;
  for (const ELFT::Phdr &S : Loadable) {
    if (!S.p_memsz)
      continue;
    std::copy_n(Elf.base() + S.p_offset, S.p_filesz, &Image[S.p_vaddr]);
    AddressRange Range{Object.Base + S.p_vaddr, S.p_memsz};
    if (S.p_flags & ELF::PF_W)
      Loaded.Writable.push_back(Range);
    if (S.p_flags & ELF::PF_X) {
      Object.CodeRange = Range;
      Object.Code = Image.slice(S.p_vaddr, S.p_memsz);
    }
  }
  return Error::success();
}

Error CodeObject::Loader::readSection(const ELFT::Shdr &Section) {
  switch (Section.sh_type) {
  case ELF::SHT_SYMTAB:
  case ELF::SHT_DYNSYM:
    return readSymbols(Section);
  case ELF::SHT_NOTE:
    return readNotes(Section);
  case ELF::SHT_RELA:
    return Section.sh_flags & ELF::SHF_ALLOC ? relocate(Section)
                                             : Error::success();
  default:
    return Error::success();
  }
}

Error CodeObject::Loader::readSymbols(const ELFT::Shdr &Table) {
  StringRef Names;
  ELFT::SymRange Entries;
  if (Error E = Elf.getStringTableForSymtab(Table).moveInto(Names))
    return damaged(std::move(E));
  if (Error E = Elf.symbols(&Table).moveInto(Entries))
    return damaged(std::move(E));
  for (const ELFT::Sym &Symbol : Entries) {
    StringRef Name;
    if (Error E = Symbol.getName(Names).moveInto(Name))
      return damaged(std::move(E));
    if (Symbol.getType() == ELF::STT_FUNC)
      Object.Functions.push_back({Name, Object.Base + Symbol.st_value});
    else if (Symbol.isDefined())
      Symbols[Name] = Symbol.st_value;
  }
  return Error::success();
}

Error CodeObject::Loader::readNotes(const ELFT::Shdr &Section) {
  if (!AddressRange{0, Elf.getBufSize()}.contains(Section.sh_offset,
                                                  Section.sh_size))
    return damaged("a note lies outside the file");
  SmallVector<StringRef, 1> Notes;
  Error Failure = Error::success();
  for (const ELFT::Note &Note : Elf.notes(Section, Failure))
    if (Note.getName() == "AMDGPU" && Note.getType() == ELF::NT_AMDGPU_METADATA)
      Notes.push_back(Note.getDescAsStringRef(4));
  if (Failure)
    return damaged(std::move(Failure));

  // Each object that was linked in brings a note of its own.
  for (StringRef Note : Notes) {
    Expected<std::vector<Kernel>> Kernels = parseKernelMetadata(Note);
    if (!Kernels)
      return Kernels.takeError();
    append_range(Object.Kernels, *Kernels);
  }
  return Error::success();
}

Expected<uint64_t> CodeObject::Loader::symbolAddress(const ELFT::Shdr &Section,
                                                     uint32_t Index) {
  if (Section.sh_link >= Sections.size())
    return damaged("relocations have no symbol table");
  const ELFT::Shdr &Table = Sections[Section.sh_link];
  const ELFT::Sym *Symbol = nullptr;
  if (Error E = Elf.getEntry<ELFT::Sym>(Table, Index).moveInto(Symbol))
    return damaged(std::move(E));
  if (Symbol->isDefined())
    return Symbol->st_value + (Symbol->isAbsolute() ? 0 : Object.Base);
  if (Symbol->getBinding() == ELF::STB_WEAK)
    return 0;

  StringRef Names, Name;
  if (Error E = Elf.getStringTableForSymtab(Table).moveInto(Names))
    return damaged(std::move(E));
  if (Error E = Symbol->getName(Names).moveInto(Name))
    return damaged(std::move(E));
  return createStringError("undefined symbol '" + Name + "'");
}

Error CodeObject::Loader::relocate(const ELFT::Shdr &Section) {
  ELFT::RelaRange Relocations;
  if (Error E = Elf.relas(Section).moveInto(Relocations))
    return damaged(std::move(E));
  for (const ELFT::Rela &Relocation : Relocations) {
    uint32_t Type = Relocation.getType(/*isMips64EL=*/false);
    uint64_t Target = Object.Base;
    if (Type == ELF::R_AMDGPU_ABS64) {
      if (Error E = symbolAddress(Section, Relocation.getSymbol(false))
                        .moveInto(Target))
        return E;
    } else if (Type != ELF::R_AMDGPU_RELATIVE64) {
      return createStringError("unsupported relocation " +
                               Elf.getRelocationTypeName(Type));
    }
    if (!inImage(Relocation.r_offset, 8))
      return damaged("a relocation lies outside the segments");
    support::endian::write64le(&Image[Relocation.r_offset],
                               Target + Relocation.r_addend);
  }
  return Error::success();
}

Error CodeObject::Loader::readDescriptors() {
  if (Object.Kernels.empty())
    return createStringError("the code object has no kernels");
  for (Kernel &K : Object.Kernels) {
    auto It = Symbols.find(K.DescriptorSymbol);
    if (It == Symbols.end() || !inImage(It->second, sizeof(K.Descriptor)))
      return damaged("kernel '" + K.Name + "' has no descriptor");
    memcpy(&K.Descriptor, &Image[It->second], sizeof(K.Descriptor));
    K.DescriptorAddress = Object.Base + It->second;
  }
  return Error::success();
}

Expected<CodeObject> CodeObject::load(MemoryBufferRef File, Memory &Mem) {
  StringRef Bytes = File.getBuffer();
  file_magic Magic = identify_magic(Bytes);
  if (Magic == file_magic::offload_bundle ||
      Magic == file_magic::offload_bundle_compressed)
    return createStringError("an offload bundle, not a code object: compile "
                             "with --no-gpu-bundle-output");
  if (!Bytes.starts_with(ELF::ElfMagic))
    return createStringError("not a code object: it has no ELF header");
  Expected<ELFFile> Elf = ELFFile::create(Bytes);
  if (!Elf)
    return damaged(Elf.takeError());

  CodeObject Object;
  Object.File = File;
  if (Error E = Loader(*Elf, Mem, Object).run())
    return E;
  return Object;
}

Expected<const Kernel &> CodeObject::findKernel(StringRef Name) const {
  for (const Kernel &K : Kernels)
    if (K.Name == Name)
      return K;
  return createStringError("no kernel named '" + Name +
                           "'; the file has: " + kernelNames());
}

std::string CodeObject::kernelNames() const {
  return join(
      map_range(Kernels, [](const Kernel &K) { return StringRef(K.Name); }),
      ", ");
}

std::string CodeObject::symbolAt(uint64_t Address) const {
  const Function *Best = nullptr;
  for (const Function &F : Functions)
    if (F.Address <= Address && (!Best || F.Address > Best->Address))
      Best = &F;
  if (!Best)
    return "";
  return formatv("{0}+{1:x}", Best->Name, Address - Best->Address);
}

std::string CodeObject::sourceLineAt(uint64_t Address) const {
  auto Object =
      expectedToOptional(object::ObjectFile::createELFObjectFile(File));
  if (!Object)
    return "";
  // Damaged debug information only costs the report its source line.
  std::unique_ptr<DWARFContext> Dwarf = DWARFContext::create(
      **Object, DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
      consumeError, consumeError);
  std::optional<DILineInfo> Line = Dwarf->getLineInfoForAddress(
      {Address - Base, object::SectionedAddress::UndefSection});
  if (!Line || !Line->Line)
    return "";
  return formatv("{0}:{1}:{2}", Line->FileName, Line->Line, Line->Column);
}
