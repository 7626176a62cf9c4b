// Takes 1,149 jumps and makes 61 calls. Comments give each part's jumps.

  .globl main
  .type main, @function
main:
  save %sp, -192, %sp
  mov 1000, %l0
1:subcc %l0, 1, %l0
  bne 1b                // 999
   nop
  mov 10, %l0
1:subcc %l0, 1, %l0
  bne,a 1b              // 9; only these run the delay slot.
   nop
  mov 9, %l0
1:brnz %l0, 1b          // 9
   dec %l0
  ba,a 1f               // 1
  unimp
1:ba 1f                 // 1
   nop
  unimp
1:rd %pc, %l0
  jmp %l0 + 16          // 1
   nop
  unimp

  mov 10, %l0
1:subcc %l0, 1, %l0
  .p2alignl 13, 0x01000000
  .fill 2047, 4, 0x01000000
  bne 1b                // 9, with the delay slot on the next page.
   nop

  call descend          // 120, and no call or return.
   mov 60, %o0
  ret
   restore %g0, 0, %o0

// Deep enough for register window traps, before jumps and in their delay slots.
descend:
  save %sp, -192, %sp
  brz %i0, 1f           // Once.
   nop
  call descend
   sub %i0, 1, %o0
  cmp %i0, 60
  be 2f                 // Once.
   nop
  ba,a 1f               // 59 times.
2:ret
   restore
1:brnz %i0, 3f          // 59 times.
   restore
  nop
3:retl
   nop
  .size main, . - main
