ddmin isolate $MORE --passing old --by line,token --oracle 'grep -qx 33 sub/c.txt' proj
