ddmin $MORE --name in.txt --by line -o out.txt --hangs --timeout 1s - -- sh -c '! grep -q 2 in.txt || sleep 99' < in.txt
