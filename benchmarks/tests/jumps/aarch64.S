// In each of 10 turns: a call, and 4 jumps. The loop's own branch jumps 9 times.
	.globl main
	.type main, %function
main:
	mov x9, x30
	mov w10, #10
1:	bl 7f
	cbnz w10, 2f
	nop
2:	tbz w10, #20, 3f
	nop
3:	cbz w10, 1b
	b 4f
	nop
4:	adr x11, 5f
	br x11
	nop
5:	subs w10, w10, #1
	b.ne 1b
	mov w0, #0
	ret x9
7:	ret
	.size main, .-main
