// Loading OpenSSL and brotli takes 2 ms, which most runs would spend for nothing. So the command does not link them.
//
// The library calls their functions as usual. cmake/WriteLazyStubs.cmake defines each as a stub that jumps through an
// Import, with that Import's address in r11. The first jump arrives at tickloop_first_call, and later ones go straight
// to the real function.

#ifdef __x86_64__

#include <dlfcn.h>

#include <atomic>
#include <stdexcept>
#include <string>

namespace tickloop::cli {

struct Import {
  std::atomic<void*> target;
  const char* library;
  const char* name;
};

/// Any thread may call. The exception reaches the stub's caller, and the next call tries again.
extern "C" [[gnu::used, gnu::visibility("hidden")]] void* tickloop_bind_import(Import& import) {
  void* const library = dlopen(import.library, RTLD_NOW);
  void* const function = library != nullptr ? dlsym(library, import.name) : nullptr;
  if (function == nullptr) throw std::runtime_error(std::string("Cannot load ") + dlerror());
  import.target = function;
  return function;
}

}  // namespace tickloop::cli

// Keeps every register that can carry an argument while the import is bound, then goes on to the function.
asm(R"(
  .pushsection .text
  .globl tickloop_first_call
  .hidden tickloop_first_call
  .type tickloop_first_call, @function
tickloop_first_call:
  .cfi_startproc
  endbr64
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
    push %\register
    .cfi_adjust_cfa_offset 8
  .endr
  sub $128, %rsp
  .cfi_adjust_cfa_offset 128
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups %xmm\n, 16 * \n(%rsp)
  .endr

  mov %r11, %rdi
  call tickloop_bind_import
  mov %rax, %r11

  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    movups 16 * \n(%rsp), %xmm\n
  .endr
  add $128, %rsp
  .cfi_adjust_cfa_offset -128
  .irp register, rax, r9, r8, rcx, rdx, rsi, rdi
    pop %\register
    .cfi_adjust_cfa_offset -8
  .endr
  jmp *%r11
  .cfi_endproc
  .popsection
)");

#endif
