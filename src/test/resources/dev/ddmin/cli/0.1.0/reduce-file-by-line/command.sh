ddmin $MORE --by line --with test.sh in.txt -- sh test.sh {}
