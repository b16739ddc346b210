ddmin bisect $MORE --good v1 --bad v6 --isolate --oracle 'grep -qx 33 numbers'
