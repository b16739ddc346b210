ddmin isolate $MORE --good v1 --bad v6 -- sh -c '! grep -x 33 numbers'
