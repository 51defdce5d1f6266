//===-- Version.cpp - The --version text of the quick build ---------------===//
//
// Part of Cascade, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Debian's name is compiled into its Support library, so replace the printer.
// The layout stays LLVM's, because other tools parse it.
//
//===----------------------------------------------------------------------===//

#include "llvm/Config/llvm-config.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

static void printVersion(raw_ostream &OS) {
  OS << "Cascade LLVM version " LLVM_VERSION_STRING " (Cascade " CASCADE_VERSION
        ")\n  Optimized build.\n";
  sys::printDefaultTargetAndDetectedCPU(OS);
  TargetRegistry::printRegisteredTargetsForVersion(OS);
}

[[gnu::constructor]] static void installVersionPrinter() {
  cl::SetVersionPrinter(printVersion);
}
