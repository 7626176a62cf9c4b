// In each of 10 turns: two calls, and 4 jumps. The loop's own branch jumps 9 times.
	.globl main
	.type main, %function
main:
	mv t2, ra
	li a2, 10
1:	jal 7f
	lla t1, 7f
	c.jalr t1
	c.bnez a2, 2f
	nop
2:	bgt a2, zero, 3f
	nop
3:	c.beqz a2, 1b
	c.j 4f
	nop
4:	lla t1, 5f
	c.jr t1
	nop
5:	addi a2, a2, -1
	bnez a2, 1b
	li a0, 0
	mv ra, t2
7:	ret
	.size main, .-main
