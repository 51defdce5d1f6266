//===- Report.cpp - Fault reports and traces ------------------------------===//

#include "Report.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::sim;

Error Reporter::fault(const Wave &W, const WaveId &Id) const {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << formatv("{0}\n  in kernel {1}, workgroup ({2:$[,]}), wave {3}, ",
                W.FirstFault.Message, KernelName, iterator_range(Id.Group),
                Id.Index);
  if (W.FirstFault.Lane)
    OS << "lane " << *W.FirstFault.Lane;
  else
    OS << formatv("lanes {0:x}", W.exec());

  OS << formatv("\n  at {0:x}", W.CurrentPC - Object.base());
  if (std::string Symbol = Object.symbolAt(W.CurrentPC); !Symbol.empty())
    OS << " <" << Symbol << '>';
  OS << ": " << Code.disassemble(W.CurrentPC);
  if (std::string Line = Object.sourceLineAt(W.CurrentPC); !Line.empty())
    OS << "\n  from " << Line;
  return createStringError(Text);
}

void Reporter::trace(raw_ostream &OS, Wave &W, const WaveId &Id,
                     ArrayRef<Operand> Written) const {
  OS << formatv("({0:$[,]}) wave {1} {2:x}: {3}\n", iterator_range(Id.Group),
                Id.Index, W.CurrentPC - Object.base(),
                Code.disassemble(W.CurrentPC));
  for (const Operand &Op : Written)
    for (unsigned I = 0; I != Op.dwords(); ++I) {
      Operand Reg = Op.part(I * 32, 32);
      OS << "    " << registerName(Reg) << " =";
      if (Reg.isVector())
        forEachLane(W.exec(), [&](unsigned Lane) {
          OS << formatv(" {0:x-}", W.row(Reg.Reg)[Lane]);
        });
      else
        OS << formatv(" {0:x-}", W.Scalars[Reg.Reg]);
      OS << '\n';
    }
}
