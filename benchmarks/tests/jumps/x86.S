// Takes 1,020 jumps and makes one call, on x86-64 and on IA-32. Comments give
// each part's jumps.

#ifdef __x86_64__
#define AX %rax
#define DI %rdi
#define SP %rsp
#else
#define AX %eax
#define DI %edi
#define SP %esp
#endif

  .globl main
  .type main, @function
main:
  push DI
  mov $1000, %ecx
1:dec %ecx
  jnz 1b                // 999
  mov $10, %ecx
1:loop 1b               // 9
  jmp 1f                // 1, though it lands where it would have fallen to.
1:call 2f               // Neither this nor its return.
  lea 1f, AX
  notrack jmp *AX       // 1
2:ret

1:sub $64, SP           // qemu runs each step of a `rep` as a block.
  mov SP, DI
  mov $64, %ecx
  rep stosb
  add $64, SP

  mov $10, %ecx
1:dec %ecx
  .p2align 12           // Blocks end here without a jump, and one jump lies
  .fill 4093, 1, 0x90   // across two pages.
  jnz 1b                // 9

  xor %eax, %eax
  jnz main
  jz 1f                 // 1
  ud2
1:pop DI
  ret
  .size main, . - main
