ddmin bisect $MORE --good v1 --bad v6 --confidence 0.99 --flake-rate 0.0005 --first-parent --oracle 'grep -qx 33 numbers'
