/* Keeps together the code that every run starts with: constructors, options and
   the registration of passes. Spread over the whole program, it would make each
   run map a third of it. */
OVERWRITE_SECTIONS {
  .text : {
    *(.text.startup .text.startup.*)
    *(.text._Z*initialize*Pass* .text.LLVMInitialize*)
    *(.text._ZN4llvm2cl*)
    *(.text._ZNSt*call_once* .text._ZZNSt9once_flag*)
    *(.text .text.*)
  }
}
