ddmin $MORE --in-place --algorithm ddmin --by line,line --match all --match 'th.ee' --no-match none --exit-code 3 --with test.sh in.txt -- sh test.sh {}
