include ../Makefile.global
all: postgres
postgres: a.o b.o c.o main.o
	$(CC) $^ -o $@
%.o: %.c
	echo $< >>"$$COMPILED"
	$(CC) -c $<
install: all
	mkdir -p "$(prefix)/bin"
	cp postgres "$(prefix)/bin"
