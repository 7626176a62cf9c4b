CFLAGS += -O2 -Werror -MD $(shell pkg-config --cflags $(PACKAGE))
LDLIBS += $(shell pkg-config --libs $(PACKAGE))

main: main.o steps.o
	$(CC) $(CFLAGS) main.o steps.o $(LDLIBS) -o $@

-include main.d steps.d
