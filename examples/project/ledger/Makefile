ledger: $(wildcard src/*.c) $(wildcard include/*.h)
	$(CC) -Iinclude -Werror=implicit -Werror=return-type -o $@ $(filter %.c,$^)
