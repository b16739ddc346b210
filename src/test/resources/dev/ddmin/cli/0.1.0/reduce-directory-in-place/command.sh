ddmin $MORE --in-place --by line --oracle test.sh proj
