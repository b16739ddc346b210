ddmin $MORE --by line --signal TERM proj -- sh -c '[ "$(cat a.txt sub/* | grep -cxE "7|20|33")" != 3 ] || kill $$'
