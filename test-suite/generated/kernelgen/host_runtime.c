// Runs the kernels of a module one work-item at a time, and writes their slices
// to stdout.
//
// usage: INPUT_FILE BLOCK WORKGROUPS FIRST_SLICE SLICE_BYTES [reversed]

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern void *const host_kernels[];
void host_launch(void *Kernel, char *Out, const char *In);

enum { MaxInput = 1 << 16, MaxDescriptors = 1 << 16, MaxAccess = 64 };

typedef struct {
  char *Base;
  uint64_t Stride, Records;
} Descriptor;

static Descriptor Descriptors[MaxDescriptors];
static uint32_t DescriptorCount, Item, Group;
static bool Reversed;

void host_check(bool Undefined, uint32_t Line) {
  if (Undefined) {
    fprintf(stderr, "undefined behaviour at line %u\n", Line);
    exit(1);
  }
}

// Memory that the kernel has not written differs between the two orders.
void host_scribble(char *Memory, uint64_t Size) {
  memset(Memory, Reversed ? 0x5b : 0xa6, Size);
}

uint32_t host_workitem(void) { return Item; }
uint32_t host_workgroup(void) { return Group; }

// The lane's number and the other lanes' votes differ between the two orders.
uint32_t host_mbcnt(uint32_t Mask, uint32_t Base) { return Reversed ? 37 : 2; }

uint64_t host_ballot(bool Vote) {
  uint64_t Own = 1ull << host_mbcnt(-1, 0);
  return (Vote ? Own : 0) | (Reversed ? ~Own : 0);
}

Descriptor *host_descriptor(char *Base, uint16_t Stride, uint64_t Records) {
  if (DescriptorCount == MaxDescriptors)
    abort();
  Descriptors[DescriptorCount] = (Descriptor){Base, Stride, Records};
  return &Descriptors[DescriptorCount++];
}

static _Alignas(MaxAccess) char Nowhere[MaxAccess];

// Out of bounds, the access goes to fresh zeros.
char *host_point(const Descriptor *D, uint32_t Index, uint32_t Offset,
                 uint32_t Size) {
  if (Index < D->Records &&
      (uint64_t)Offset + Size <= (D->Stride ? D->Stride : D->Records))
    return D->Base + Index * D->Stride + Offset;
  return memset(Nowhere, 0, sizeof Nowhere);
}

char *host_buffer(const Descriptor *D, uint32_t Index, uint32_t Offset,
                  uint32_t ScalarOffset, uint64_t Size, uint32_t Line) {
  char *Place = host_point(D, Index, Offset, ScalarOffset + Size);
  if (Place != Nowhere)
    return Place + ScalarOffset;
  // Processors, or their guides, differ on every other way of being outside.
  host_check(D->Stride || Offset < D->Records, Line);
  return Place;
}

uint32_t host_ubfe(uint32_t Value, uint32_t Start, uint32_t Width) {
  return Value >> (Start & 31) & ((1u << (Width & 31)) - 1);
}

uint32_t host_sbfe(int32_t Value, uint32_t Start, uint32_t Width) {
  uint32_t Sign = 1u << (Width & 31) >> 1;
  return (host_ubfe(Value >> (Start & 31), 0, Width) ^ Sign) - Sign;
}

int host_main(int Count, char **Arguments) {
  static _Alignas(64) char In[MaxInput];
  FILE *File = fopen(Arguments[1], "rb");
  if (!File || !fread(In, 1, sizeof In, File)) {
    perror(Arguments[1]);
    return 1;
  }
  uint32_t Block = atoi(Arguments[2]), Items = Block * atoi(Arguments[3]);
  size_t First = atoi(Arguments[4]), Slice = atoi(Arguments[5]);
  Reversed = Count > 6;

  size_t Kernels = 0;
  while (host_kernels[Kernels])
    ++Kernels;
  char *Out = calloc(First + Kernels * Slice, 1);
  for (size_t K = 0; K < Kernels; ++K)
    for (uint32_t I = 0; I < Items; ++I) {
      uint32_t Id = Reversed ? Items - 1 - I : I;
      Item = Id % Block;
      Group = Id / Block;
      DescriptorCount = 0;
      host_launch(host_kernels[K], Out, In);
    }
  return fwrite(Out + First, Slice, Kernels, stdout) != Kernels ||
         fflush(stdout);
}
